#include "rewrite/reverse.h"

#include "ir/body.h"
#include "ir/gradients.h"
#include "ir/prints.h"
#include "rewrite/quantized_paths.h"
#include "rewrite/stages.h"

typedef struct Walk {
    Builder *builder;
    bool *varies;      /* by value id: a float that depends on something in `wrt` */
    Value **gradients; /* by value id: the sum so far */
    bool *is_guarded;  /* by value id: a Softmax's output that IsNaN reads */
} Walk;

static bool may_be_float(const Value *value) {
    return value->facts.dtype == SARD_UNDEFINED || dtype_is(value->facts.dtype, TYPES_FLOAT);
}

static void mark_varying(Walk *walk, const Node *node) {
    bool varies = false;
    for (int i = 0; i < node_read_count(node); i++)
        varies |= node->inputs[i] && walk->varies[node->inputs[i]->id];
    for (int i = 0; varies && !node_has_trait(node, OP_FLAT) && i < node->output_count; i++)
        walk->varies[node->outputs[i]->id] = may_be_float(node->outputs[i]);
}

/* Exporters replace the NaN that Softmax gives for a row that is wholly masked. The row's gradient
 * is then zero, but its formula would give NaN. */
static void mark_guarded(Walk *walk, const Node *node) {
    if (!node_is(node, "IsNaN"))
        return;
    const Value *tested = node->inputs[0];
    while (produced_by(tested, "ai.sard.WatchGradient") ||
           produced_by(tested, "ai.sard.CheckFinite") || produced_by(tested, "ai.sard.Tap"))
        tested = tested->producer->inputs[0];
    if (produced_by(tested, "Softmax"))
        walk->is_guarded[tested->id] = true;
}

static bool are_known(Value *const *values, int count) {
    for (int i = 0; i < count; i++)
        if (values[i] && values[i]->facts.kind == VALUE_TENSOR &&
            !facts_are_known(&values[i]->facts))
            return false;
    return true;
}

static void run_rule(const Grad *grad) {
    const Node *node = grad->node;
    if (!node_has_trait(node, OP_INFERS_FROM_LESS) &&
        !(are_known(node->inputs, node->input_count) &&
          are_known(node->outputs, node->output_count)))
        builder_fail(grad->builder, SARD_UNSUPPORTED,
                     "it cannot be differentiated, since a rank depends on data");
    else if (!node->op->grad)
        builder_fail(grad->builder, SARD_UNSUPPORTED, "sard has no gradient for this operator%s%s",
                     node->op->no_grad ? ": " : "", node->op->no_grad ? node->op->no_grad : "");
    else
        node->op->grad(grad);
}

static void step_back(Walk *walk, const Node *node) {
    Builder *b = walk->builder;
    int reads = node_read_count(node);
    Value **dy = NEW_ARRAY(b->graph->arena, Value *, node->output_count);
    Value **dx = NEW_ARRAY(b->graph->arena, Value *, reads);
    bool *needs = NEW_ARRAY(b->graph->arena, bool, reads), is_reached = false;
    if (!builder_check_memory(b, dy && dx && needs))
        return;
    for (int i = 0; i < node->output_count; i++) {
        dy[i] = walk->gradients[node->outputs[i]->id];
        is_reached |= dy[i] != NULL;
    }
    if (!is_reached)
        return;
    for (int i = 0; i < reads; i++)
        needs[i] = node->inputs[i] && walk->varies[node->inputs[i]->id];
    b->origin = node;
    run_rule(&(Grad){b, node, dy, needs, dx, differentiate_body});
    if (walk->is_guarded[node->outputs[0]->id] && dx[0])
        dx[0] =
            OP(b, "Where", OP(b, "IsNaN", node->outputs[0]), build_scalar_like(b, dx[0], 0), dx[0]);
    for (int i = 0; i < reads; i++) {
        Value **sum = needs[i] ? &walk->gradients[node->inputs[i]->id] : NULL;
        if (sum && !dx[i])
            builder_fail(b, SARD_UNSUPPORTED, "sard has no gradient for its input %d", i);
        else if (sum)
            *sum = build_gradient_sum(b, *sum, dx[i]);
    }
    b->origin = NULL;
}

/* `seeds` go with `of`, and may be NULL for zero. */
static Status walk_back(Builder *b, const ValueList *of, Value *const *seeds, const ValueList *wrt,
                        Value **gradients) {
    TRY(b->status);
    const Graph *graph = b->graph;
    size_t forward_count = graph->nodes.count;
    Walk walk = {b, NEW_ARRAY(graph->arena, bool, graph->values.count),
                 NEW_ARRAY(graph->arena, Value *, graph->values.count),
                 NEW_ARRAY(graph->arena, bool, graph->values.count)};
    TRY_MEMORY(walk.varies && walk.gradients && walk.is_guarded, b->error);
    for (size_t i = 0; i < wrt->count; i++)
        walk.varies[wrt->items[i]->id] = true;
    for (size_t i = 0; i < forward_count; i++) {
        mark_varying(&walk, graph->nodes.items[i]);
        mark_guarded(&walk, graph->nodes.items[i]);
    }
    for (size_t i = 0; i < of->count; i++)
        if (seeds[i] && may_be_float(of->items[i]) &&
            !builder_check(b, check_quantized_paths(graph, walk.varies, of->items[i], b->error)))
            return b->status;

    b->phase = PHASE_BACKWARD;
    for (size_t i = 0; i < of->count; i++) {
        Value **sum = &walk.gradients[of->items[i]->id];
        *sum = walk.varies[of->items[i]->id] ? build_gradient_sum(b, *sum, seeds[i]) : NULL;
    }
    for (size_t i = forward_count; i-- > 0 && b->status == SARD_OK;)
        step_back(&walk, graph->nodes.items[i]);
    for (size_t i = 0; i < wrt->count; i++)
        gradients[i] = walk.gradients[wrt->items[i]->id];
    return b->status;
}

Status differentiate(Builder *b, Value *of, Value *seed, const ValueList *wrt, Value **gradients) {
    return walk_back(b, &(ValueList){&of, 1}, &seed, wrt, gradients);
}

/* A body is computed again for its gradient, and would draw other numbers then. */
static Status refuse_randomness(const Graph *graph, Error *error) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const Node *node = graph->nodes.items[i];
        if (node->op->effect == EFFECT_RANDOM)
            return FAIL(error, SARD_UNSUPPORTED,
                        "sard cannot differentiate a subgraph that holds the random %s",
                        node_text(node).text);
        for (Subgraphs walk = {node}; next_subgraph(&walk);)
            TRY(refuse_randomness(walk.graph, error));
    }
    return SARD_OK;
}

/* Makes the graph take `dy` behind its inputs, and give the gradients that it finds instead of its
 * outputs. Sets found[i] for each input that has one, and appends to `given` what it now takes. */
static Status turn_around(Graph *graph, Value *const *dy, const bool *needs, ValueList *given,
                          Value **found, Error *error) {
    Builder b = builder_on(graph, error);
    ValueList of = {0}, wrt = {0};
    Value **seeds = build_value_array(&b, graph->outputs.count);
    Value **gradients = build_value_array(&b, given->count);
    size_t sources = given->count;
    for (size_t i = 0; i < sources; i++)
        TRY_MEMORY(!needs[i] || LIST_PUSH(graph->arena, &wrt, graph->inputs.items[i].value), error);
    for (size_t i = 0; i < graph->outputs.count && b.status == SARD_OK; i++) {
        seeds[i] = dy[i] ? build_source(&b, &dy[i]->facts) : NULL;
        TRY_MEMORY(LIST_PUSH(graph->arena, &of, graph->outputs.items[i].value), error);
        TRY_MEMORY(!dy[i] || (graph_add_input(graph, seeds[i], NULL) &&
                              LIST_PUSH(graph->arena, given, dy[i])),
                   error);
    }
    TRY(walk_back(&b, &of, seeds, &wrt, gradients));
    graph->outputs = (PortList){0};
    for (size_t i = 0; i < sources; i++) {
        found[i] = needs[i] ? *gradients++ : NULL;
        TRY_MEMORY(!found[i] || graph_add_output(graph, found[i], NULL), error);
    }
    return SARD_OK;
}

static Status build_body_gradient(Builder *b, const Graph *body, Value *const *sources,
                                  Value *const *dy, const bool *needs, Value **dx) {
    size_t count = (size_t)body_source_count(body);
    ValueList given = {(Value **)sources, count, count};
    Graph *graph;
    TRY(normalised_body(body, sources, b->graph, &graph, b->error));
    TRY(fuse(&graph, b->error));
    TRY(refuse_randomness(graph, b->error));
    size_t forward_count = graph->nodes.count;
    TRY(turn_around(graph, dy, needs, &given, dx, b->error));
    for (size_t i = 0; i < forward_count; i++)
        TRY_MEMORY(node_edit_deep(graph->nodes.items[i], &SILENCE_PRINTS, graph->arena), b->error);
    TRY(fuse(&graph, b->error));
    Value **results = build_value_array(b, graph->outputs.count);
    TRY(b->status);
    inline_body(b, graph, given.items, results);
    for (size_t i = 0; i < count; i++)
        dx[i] = dx[i] ? *results++ : NULL;
    return b->status;
}

void differentiate_body(Builder *b, const Graph *body, Value *const *sources, Value *const *dy,
                        const bool *needs, Value **dx) {
    if (b->status == SARD_OK &&
        !builder_check(b, build_body_gradient(b, body, sources, dy, needs, dx)))
        for (int i = 0; i < body_source_count(body); i++)
            dx[i] = NULL;
}
