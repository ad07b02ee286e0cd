/* The graphs that a trainer runs. A step maps (weights, state, batch) to (loss, new weights, new
 * state), and Assign nodes tell the planner to put the new where the old was. */
#include "rewrite/reverse.h"
#include "rewrite/stages.h"
#include "runtime/session.h"
#include "train/fetches.h"
#include "train/modes.h"
#include "train/trainer.h"

static void add_output(Builder *b, Value *value) {
    builder_check_memory(b, graph_add_output(b->graph, value, NULL));
}

static Status simplify(Graph **graph, Error *error) {
    TRY(normalise(graph, error));
    return fuse(graph, error);
}

static Status import_losses(const Trainer *trainer, Import *import, ValueList roots,
                            LossTerm **terms) {
    *terms = NEW_ARRAY(import->builder->graph->arena, LossTerm, trainer->losses.count);
    TRY_MEMORY(*terms, import->builder->error);
    return build_losses(import, &trainer->losses, roots, *terms);
}

/* The forward pass in training mode. Its outputs are the loss and then `kept`, values of the model,
 * which is how they are found again after the rewrites. */
static Status make_forward(const Trainer *trainer, Import *import, ValueList kept, Graph **graph) {
    Builder *b = import->builder;
    LossTerm *terms;
    TRY(import_losses(trainer, import, kept, &terms));
    add_output(b, build_total_loss(b, &trainer->losses, terms));
    for (size_t i = 0; i < kept.count; i++)
        add_output(b, copy_of(&import->copier, kept.items[i]));
    TRY(b->status);
    TRY(enter_training_mode(graph, &trainer->random_key_tensor, b->error));
    return simplify(graph, b->error);
}

/* Takes the graph's outputs away, for new ones to be added. */
static Status take_outputs(Graph *graph, Value ***outputs, Error *error) {
    *outputs = NEW_ARRAY(graph->arena, Value *, graph->outputs.count);
    TRY_MEMORY(*outputs, error);
    for (size_t i = 0; i < graph->outputs.count; i++)
        (*outputs)[i] = graph->outputs.items[i].value;
    graph->outputs.count = 0;
    return SARD_OK;
}

/* outputs[0] is the loss, and the next `count` are what to differentiate by. */
static Status add_backward(Builder *b, Value **outputs, size_t count, Value ***gradients) {
    *gradients = NEW_ARRAY(b->graph->arena, Value *, count);
    TRY_MEMORY(*gradients, b->error);
    return differentiate(b, outputs[0], build_scalar_like(b, outputs[0], 1),
                         &(ValueList){outputs + 1, count}, *gradients);
}

static void add_update(Builder *b, const Trainer *trainer, const Trained *trained, Update update) {
    double own_lr = trained->optimizer->settings[SETTING_LR],
           common_lr = trainer->position.first_lr;
    if (own_lr != common_lr)
        update.lr = OP(b, "Mul", update.lr, build_scalar_like(b, update.lr, own_lr / common_lr));
    for (int i = 0; i < MAX_STATE; i++)
        update.state[i] = trained->state[i] ? build_variable(b, trained->state[i]) : NULL;
    Update old = update;
    build_update(b, trained->optimizer, &update);
    for (int i = 0; i < MAX_STATE; i++)
        if (old.state[i])
            add_output(b, OP(b, "ai.sard.Assign", old.state[i], update.state[i]));
    add_output(b, OP(b, "ai.sard.Assign", old.weight, update.weight));
}

/* A weight that the loss does not depend on is left alone, as PyTorch leaves it. */
static void add_updates(Builder *b, const Trainer *trainer, Value **weights, Value **gradients) {
    Update update = {build_variable(b, &trainer->rate_tensor),
                     build_variable(b, &trainer->step_tensor)};
    size_t outputs_before = b->graph->outputs.count;
    /* A gradient can be another weight itself, as that of a in a * b is. */
    for (size_t i = 0; i < trainer->weights.count; i++)
        gradients[i] = gradients[i] ? OP(b, "ai.sard.Snapshot", gradients[i]) : NULL;
    b->phase = PHASE_UPDATE;
    if (trainer->clip_norm != 0)
        clip_gradients(b, gradients, trainer->weights.count, trainer->clip_norm);
    for (size_t i = 0; i < trainer->weights.count; i++) {
        update.weight = weights[i];
        update.gradient = gradients[i];
        if (gradients[i])
            add_update(b, trainer, &trainer->weights.items[i], update);
    }
    if (b->graph->outputs.count == outputs_before)
        builder_fail(b, SARD_INVALID_ARGUMENT,
                     "the loss depends on none of the trained parameters");
}

static bool list_weights(const Trainer *trainer, Arena *arena, ValueList *list) {
    for (size_t i = 0; i < trainer->weights.count; i++)
        if (!LIST_PUSH(arena, list, (Value *)trainer->weights.items[i].value))
            return false;
    return true;
}

static Status make_step(const Trainer *trainer, sard_names names, Import *import, Graph **graph) {
    Arena *arena = (*graph)->arena;
    Error *error = import->builder->error;
    ValueList kept = {0};
    StepFetches fetches;
    TRY_MEMORY(list_weights(trainer, arena, &kept), error);
    TRY(resolve_step_fetches(import, names, &kept, &fetches));
    for (size_t i = 0; i < trainer->statistics.count; i++) {
        const Trained *statistic = &trainer->statistics.items[i];
        TRY_MEMORY(LIST_PUSH(arena, &kept, (Value *)statistic->value) &&
                       LIST_PUSH(arena, &kept, (Value *)statistic->next),
                   error);
    }
    TRY(make_forward(trainer, import, kept, graph));

    Value **outputs, **gradients;
    TRY(take_outputs(*graph, &outputs, error));
    Builder b = builder_on(*graph, error);
    add_output(&b, OP(&b, "ai.sard.RequireFinite", outputs[0]));
    TRY(add_backward(&b, outputs, fetches.differentiated, &gradients));
    add_step_fetches(&b, &fetches, outputs + 1, gradients);
    add_updates(&b, trainer, outputs + 1, gradients);
    Value **statistics = outputs + 1 + trainer->weights.count + names.count;
    for (size_t i = 0; i < trainer->statistics.count; i++)
        add_output(&b, OP(&b, "ai.sard.Assign", statistics[2 * i], statistics[2 * i + 1]));
    TRY(b.status);
    return graph_prune(*graph, error);
}

static Status resolve_wrt(const Trainer *trainer, sard_names names, Import *import,
                          ValueList *wrt) {
    Builder *b = import->builder;
    TRY_MEMORY(names.count || list_weights(trainer, b->graph->arena, wrt), b->error);
    return resolve_gradients(import, names, wrt);
}

static Status make_gradients(const Trainer *trainer, sard_names names, Import *import,
                             Graph **graph) {
    Error *error = import->builder->error;
    ValueList wrt = {0};
    Value **outputs, **gradients;
    TRY(resolve_wrt(trainer, names, import, &wrt));
    TRY(make_forward(trainer, import, wrt, graph));
    TRY(take_outputs(*graph, &outputs, error));
    Builder b = builder_on(*graph, error);
    TRY(add_backward(&b, outputs, wrt.count, &gradients));
    for (size_t i = 0; i < wrt.count; i++)
        add_output(&b, gradients[i] ? gradients[i] : build_filled_like(&b, outputs[1 + i], 0));
    TRY(b.status);
    return graph_prune(*graph, error);
}

static Status import_evaluation(const Trainer *trainer, Import *import) {
    Builder *b = import->builder;
    LossTerm *terms;
    TRY(import_losses(trainer, import, (ValueList){0}, &terms));
    for (size_t i = 0; i < trainer->losses.count; i++) {
        add_output(b, terms[i].sum);
        add_output(b, terms[i].weight);
        add_output(b, terms[i].correct ? terms[i].correct : build_int(b, 0));
        add_output(b, terms[i].labels ? terms[i].labels : build_int(b, 0));
    }
    return b->status;
}

Status make_training_graph(void *owner, const Request *request, Import *import, Graph **graph) {
    const Trainer *trainer = owner;
    import->model = trainer->model;
    import->overrides = trainer->overrides;
    import->extra_inputs = trainer->targets;
    if (request->purpose == FOR_STEP)
        return make_step(trainer, request->fetches, import, graph);
    if (request->purpose == FOR_GRADIENTS)
        return make_gradients(trainer, request->fetches, import, graph);
    TRY(request->purpose == FOR_EVALUATION ? import_evaluation(trainer, import)
                                           : import_fetches(import, request->fetches));
    TRY(enter_inference_mode(graph, import->builder->error));
    return simplify(graph, import->builder->error);
}
