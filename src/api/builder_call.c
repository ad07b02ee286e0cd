/* The public builder: adding a whole model, or a loss. */
#include "api/builder.h"

#include "edit/stored.h"
#include "rewrite/stages.h"
#include "train/loss.h"

static Status bind_input(sard_builder *builder, const Graph *graph, sard_binding given,
                         Value **map) {
    Value *input;
    if (!given.name || !given.value)
        return BUILD_FAIL(builder, "each input of a call needs a name and a value");
    TRY(graph_require(graph, given.name, &input, builder_error(builder)));
    const Port *port = ports_find(&graph->inputs, input);
    if (!port || map[input->id])
        return BUILD_FAIL(builder, "'%s' is %s", given.name,
                          port ? "given twice" : "not an input of the called model");
    if (facts_contradict(&given.value->facts, &port->declared->facts))
        return BUILD_FAIL(builder, "the called model's input '%s' is %s, but '%s' is %s",
                          given.name, facts_text(&port->declared->facts).text, given.value->name,
                          facts_text(&given.value->facts).text);
    return builder_local(builder, given.value, &map[input->id]);
}

/* The main graph's value for a constant of a called model, added by the first call. Its mark says
 * whether it is trained, since the exporter's hints stay behind. */
static Status share_weight(sard_builder *builder, const Value *source, bool is_parameter,
                           Value **map) {
    sard_builder *main = builder->draft->main;
    Arena *arena = main->graph->arena;
    const StoredTensor *stored = stored_tensor(source);
    Value **shared = &map[source->id];
    if (*shared)
        return SARD_OK;
    if (builder->function)
        return BUILD_FAIL(builder, "a function cannot call a model that has weights");
    *shared = map_get(&builder->draft->called_weights, &stored, sizeof stored);
    if (*shared && builder_owns(main, *shared))
        return SARD_OK;
    StoredTensor *marked = arena_copy(arena, stored, sizeof *stored);
    const void *key = arena_copy(arena, &stored, sizeof stored);
    BUILD_MEMORY(builder, marked && key);
    if (dtype_is(stored->tensor.dtype, TYPES_FLOAT))
        BUILD_MEMORY(builder, metadata_set(&marked->metadata, arena, TRAINABLE_KEY,
                                           is_parameter ? "1" : "0"));
    TRY(builder_add_stored(main, source->name, marked, shared));
    BUILD_MEMORY(builder,
                 map_put(&builder->draft->called_weights, arena, key, sizeof stored, *shared));
    return SARD_OK;
}

static Status splice_model(sard_builder *builder, const sard_model *model, sard_bindings inputs,
                           Value **outputs, size_t output_count) {
    Arena *arena = builder->graph->arena;
    const Model *inlined;
    TRY(model_inline(model->model, arena, &inlined, builder_error(builder)));
    const Graph *graph = inlined->graph;
    Value **map = NEW_ARRAY(arena, Value *, graph->values.count);
    BUILD_MEMORY(builder, map);
    for (size_t i = 0; i < inputs.count; i++)
        TRY(bind_input(builder, graph, inputs.items[i], map));
    for (size_t i = 0; i < model->parameters.count; i++)
        TRY(share_weight(builder, model->parameters.items[i].value, true, map));
    for (size_t i = 0; !builder->function && i < graph->initializers.count; i++)
        TRY(share_weight(builder, graph->initializers.items[i], false, map));
    Model *built = builder->draft->model;
    built->ir_version = MAX(built->ir_version, MIN(inlined->ir_version, DEFAULT_IR_VERSION));
    TRY(builder_splice(builder, graph, output_count, map));
    for (size_t i = 0; i < output_count; i++)
        outputs[i] = map[graph->outputs.items[i].value->id];
    return SARD_OK;
}

static Status call_model(sard_builder *builder, const sard_model *model, sard_bindings inputs,
                         Value **outputs, size_t output_count) {
    REQUIRE(model, builder_error(builder));
    REQUIRE(outputs, builder_error(builder));
    if (inputs.count)
        REQUIRE(inputs.items, builder_error(builder));
    if (output_count > model->model->graph->outputs.count)
        return BUILD_FAIL(builder, "the called model has %zu outputs, not %zu",
                          model->model->graph->outputs.count, output_count);
    Mark mark = builder_mark(builder);
    return builder_undo_if(splice_model(builder, model, inputs, outputs, output_count), builder,
                           &mark);
}

void sard_call(sard_builder *builder, const sard_model *model, sard_bindings inputs,
               sard_value **outputs, size_t output_count) {
    BUILD_STEP(builder, call_model(builder, model, inputs, outputs, output_count));
    builder_clear_if_failed(builder, outputs, output_count);
}

/* A graph of standard ONNX whose output is the loss. Its inputs bear the names of the builder's
 * values, or of the targets that are still to be added. */
static Status make_loss_graph(sard_builder *builder, const LossList *losses, Graph **graph) {
    Arena *arena = builder->graph->arena;
    LossTerm *terms = NEW_ARRAY(arena, LossTerm, losses->count);
    *graph = graph_new(arena, builder->graph->symbols);
    BUILD_MEMORY(builder, terms && *graph);
    Builder b = builder_on(*graph, builder_error(builder));
    Import import = {.builder = &b};
    TRY(copier_init(&import.copier, &b, builder->graph));
    ValueList roots = {0};
    BUILD_MEMORY(builder, list_loss_roots(losses, arena, &roots));
    for (size_t i = 0; i < roots.count; i++) {
        const Value *read = roots.items[i];
        if (!facts_are_known(&read->facts))
            return BUILD_FAIL(builder, "a loss needs the type and rank of '%s'", read->name);
        if (!import.copier.copies[read->id])
            import.copier.copies[read->id] = build_stand_in(&b, read);
    }
    TRY(build_loss_terms(&import, losses, terms));
    builder_check_memory(&b, graph_add_output(*graph, build_total_loss(&b, losses, terms), NULL));
    TRY(b.status);
    return standardise(graph, b.error);
}

static Status splice_loss(sard_builder *builder, const LossList *losses, Value **total) {
    Graph *graph;
    TRY(make_loss_graph(builder, losses, &graph));
    Value **map = NEW_ARRAY(graph->arena, Value *, graph->values.count);
    BUILD_MEMORY(builder, map);
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const Value *input = graph->inputs.items[i].value;
        map[input->id] = graph_find(builder->graph, input->name);
        if (!map[input->id])
            TRY(builder_add_input(builder, input->name,
                                  type_of_facts(&input->facts, true, &(TypeSpace){0}),
                                  &map[input->id]));
    }
    TRY(builder_splice(builder, graph, 1, map));
    *total = map[graph->outputs.items[0].value->id];
    return SARD_OK;
}

static Status add_loss(sard_builder *builder, const sard_loss *loss, Value **total) {
    LossTerms terms;
    LossList losses = {0};
    if (!builder_is_main(builder))
        return BUILD_FAIL(builder, "a loss belongs in the main graph");
    TRY(read_losses(loss, &terms, builder_error(builder)));
    TRY(resolve_losses(builder->draft->model, terms.at, terms.count, builder->graph->arena, &losses,
                       builder_error(builder)));
    Mark mark = builder_mark(builder);
    return builder_undo_if(splice_loss(builder, &losses, total), builder, &mark);
}

sard_value *sard_add_loss(sard_builder *builder, const sard_loss *loss) {
    Value *total = NULL;
    return BUILD_RESULT(builder, add_loss(builder, loss, &total), total);
}
