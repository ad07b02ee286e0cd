/* A user's expansion and gradient. As with a pattern's replacement, the callback draws on the
 * public builder of a draft's subgraph, and what it drew is then copied into the graph being built.
 */
#include "api/custom.h"

#include "api/builder.h"
#include "ir/body.h"
#include "ir/deep.h"
#include "ir/gradients.h"

/* Custom operators may expand into each other, and by mistake into themselves. */
enum { DEEPEST_EXPANSION = 16 };

static _Thread_local int open_sketches;

typedef struct Sketch {
    sard_builder *draft, *builder;
    const Node *node;
    ValueList sources; /* what the inputs of the builder's graph stand for */
    Error *error;
} Sketch;

/* New nodes are named after the one that they stand for, and get its annotations. */
static Status take_after_node(const Sketch *sketch) {
    const Node *node = sketch->node;
    Arena *arena = sketch->builder->graph->arena;
    Attr *attrs = NEW_ARRAY(arena, Attr, node->attrs.count);
    Node *annotations = NEW(arena, Node);
    TRY_MEMORY(attrs && annotations &&
                   LIST_PUSH(arena, &sketch->draft->draft->annotations, annotations),
               sketch->error);
    *annotations = (Node){.type = "annotation", .attrs = {attrs, 0}};
    for (size_t i = 0; i < node->attrs.count; i++)
        if (attr_is_annotation(&node->attrs.items[i]))
            attrs[annotations->attrs.count++] = node->attrs.items[i];
    sard_builder_push_scope(sketch->builder, node->name && *node->name ? node->name : node->type);
    return SARD_OK;
}

/* Whatever it gives, close_sketch follows. */
static Status open_sketch(Sketch *sketch, const Node *node, Symbols *symbols, Error *error) {
    *sketch = (Sketch){sard_builder_new(0), .node = node, .error = error};
    if (++open_sketches > DEEPEST_EXPANSION)
        return FAIL(error, SARD_INVALID_MODEL, "custom operators keep expanding into each other");
    sketch->builder = sard_builder_subgraph(sketch->draft);
    TRY_MEMORY(sketch->builder, error);
    sketch->builder->graph->symbols = symbols;
    return take_after_node(sketch);
}

static void close_sketch(Sketch *sketch) {
    sard_builder_free(sketch->draft);
    open_sketches--;
}

static Status new_values(const Sketch *sketch, int count, Value ***values) {
    *values = NEW_ARRAY(sketch->builder->graph->arena, Value *, count);
    TRY_MEMORY(*values, sketch->error);
    return SARD_OK;
}

static Status add_stand_in(Sketch *sketch, const Facts *facts, Value **stand_in) {
    *stand_in = facts ? sard_typed_input(sketch->builder, "input", NULL) : NULL;
    TRY_MEMORY(*stand_in || !facts, sketch->error);
    if (facts)
        (*stand_in)->facts = *facts;
    return SARD_OK;
}

static Status add_stand_ins(Sketch *sketch, Value *const *values, int count, Value ***stand_ins) {
    TRY(new_values(sketch, count, stand_ins));
    for (int i = 0; i < count; i++) {
        TRY(add_stand_in(sketch, values[i] ? &values[i]->facts : NULL, &(*stand_ins)[i]));
        TRY_MEMORY(!values[i] ||
                       LIST_PUSH(sketch->builder->graph->arena, &sketch->sources, values[i]),
                   sketch->error);
    }
    return SARD_OK;
}

static bool lacks_operator(const Node *node) {
    return !node->op;
}

/* `inputs` is how many the graph had before the callback, which gave `reason`. */
static Status check_drawing(const Sketch *sketch, size_t inputs, const char *reason) {
    const Draft *draft = sketch->draft->draft;
    const Graph *graph = sketch->builder->graph;
    if (draft->status != SARD_OK)
        return FAIL(sketch->error, draft->status, "%s", draft->error.message);
    if (reason)
        return FAIL(sketch->error, SARD_INVALID_MODEL, "%s", reason);
    if (graph->inputs.count != inputs || graph->outputs.count || graph->captures.count)
        return FAIL(sketch->error, SARD_INVALID_MODEL,
                    "its callback may not add inputs, outputs or parameters");
    if (graph_holds(graph, lacks_operator))
        return FAIL(sketch->error, SARD_UNSUPPORTED,
                    "its callback adds a function, or an operator that sard lacks");
    return SARD_OK;
}

/* `like` may be NULL. */
static Status add_result(const Sketch *sketch, Value *result, const Value *like, const char *what,
                         int index) {
    if (!result || !builder_owns(sketch->builder, result))
        return FAIL(sketch->error, SARD_INVALID_MODEL, "its %s %d is no value of its builder", what,
                    index);
    if (like && facts_contradict(&like->facts, &result->facts))
        return FAIL(sketch->error, SARD_INVALID_MODEL, "its %s %d is %s, but must be %s", what,
                    index, facts_text(&result->facts).text, facts_text(&like->facts).text);
    TRY_MEMORY(graph_add_output(sketch->builder->graph, result, NULL), sketch->error);
    return SARD_OK;
}

/* `expected` may be NULL. */
static Status draw_expansion(const Sketch *sketch, Value **inputs, Value *const *expected) {
    const Node *node = sketch->node;
    const sard_operator *definition = definition_of(node);
    size_t stand_ins = sketch->builder->graph->inputs.count;
    Value **outputs;
    TRY(new_values(sketch, node->output_count, &outputs));
    sard_expand_call call = {node,
                             sketch->builder,
                             inputs,
                             (size_t)node->input_count,
                             outputs,
                             (size_t)node->output_count,
                             definition->user};
    TRY(check_drawing(sketch, stand_ins, definition->expand(&call)));
    for (int i = 0; i < node->output_count; i++)
        TRY(add_result(sketch, outputs[i], expected ? expected[i] : NULL, "expansion's output", i));
    return SARD_OK;
}

static Status infer_from_sketch(Sketch *sketch, Infer *in) {
    Value **inputs;
    TRY(open_sketch(sketch, in->node, in->symbols, in->error));
    TRY(new_values(sketch, in->input_count, &inputs));
    for (int i = 0; i < in->input_count; i++)
        TRY(add_stand_in(sketch, in->inputs[i], &inputs[i]));
    TRY(draw_expansion(sketch, inputs, NULL));
    for (int i = 0; i < in->output_count; i++) {
        const Facts *facts = &sketch->builder->graph->outputs.items[i].value->facts;
        if (facts->kind != VALUE_TENSOR)
            return INFER_FAIL(in, "its expansion's output %d must be a tensor", i);
        TRY(infer_output(in, i, facts->dtype, facts->rank, facts->dims));
    }
    return SARD_OK;
}

Status custom_infer_by_expanding(Infer *in) {
    Sketch sketch;
    Status status = infer_from_sketch(&sketch, in);
    close_sketch(&sketch);
    return status;
}

/* The copies borrow names, attributes and constants from the draft. */
static Status copy_drawing(const Sketch *sketch, Builder *b, Value **results) {
    TRY_MEMORY(model_hold(sketch->draft->draft->model, b->graph->arena), b->error);
    inline_body(b, sketch->builder->graph, sketch->sources.items, results);
    return b->status;
}

/* An error that the builder has already names its own node. */
static void finish_sketch(Sketch *sketch, Builder *b, Status status) {
    if (status != SARD_OK && b->status == SARD_OK)
        error_name_node(b->error, sketch->node, NULL);
    builder_check(b, status);
    close_sketch(sketch);
}

static Status expand_by_sketch(Sketch *sketch, Builder *b, const Node *node, Value **results) {
    Value **inputs;
    TRY(open_sketch(sketch, node, b->graph->symbols, b->error));
    TRY(add_stand_ins(sketch, node->inputs, node->input_count, &inputs));
    TRY(draw_expansion(sketch, inputs, node->outputs));
    return copy_drawing(sketch, b, results);
}

void custom_expand(Builder *b, const Node *node, Value **results) {
    Sketch sketch;
    for (int i = 0; i < node->output_count; i++)
        results[i] = &b->placeholder;
    if (b->status == SARD_OK)
        finish_sketch(&sketch, b, expand_by_sketch(&sketch, b, node, results));
}

static Status add_seeds(Sketch *sketch, const Grad *g, Value ***dy) {
    Value **seeds;
    TRY(new_values(sketch, g->node->output_count, &seeds));
    for (int i = 0; i < g->node->output_count; i++) {
        Value *output = g->node->outputs[i];
        seeds[i] = g->dy[i];
        if (!seeds[i] && dtype_is(output->facts.dtype, TYPES_FLOAT))
            seeds[i] = build_zero_gradient(g->builder, output);
    }
    TRY(g->builder->status);
    return add_stand_ins(sketch, seeds, g->node->output_count, dy);
}

static Status differentiate_by_sketch(Sketch *sketch, const Grad *g) {
    const Node *node = g->node;
    const sard_operator *definition = definition_of(node);
    Value **inputs, **outputs, **dy, **dx, **results;
    TRY(open_sketch(sketch, node, g->builder->graph->symbols, g->builder->error));
    TRY(add_stand_ins(sketch, node->inputs, node->input_count, &inputs));
    TRY(add_stand_ins(sketch, node->outputs, node->output_count, &outputs));
    TRY(add_seeds(sketch, g, &dy));
    TRY(new_values(sketch, node->input_count, &dx));
    TRY(new_values(sketch, node->input_count, &results));
    sard_grad_call call = {node,    sketch->builder,
                           inputs,  (size_t)node->input_count,
                           outputs, (size_t)node->output_count,
                           dy,      g->needs,
                           dx,      definition->user};
    TRY(check_drawing(sketch, sketch->sources.count, definition->grad(&call)));
    for (int i = 0; i < node->input_count; i++)
        if (g->needs[i] && dx[i])
            TRY(add_result(sketch, dx[i], node->inputs[i], "gradient for input", i));
    TRY(copy_drawing(sketch, g->builder, results));
    for (int i = 0; i < node->input_count; i++)
        g->dx[i] = g->needs[i] && dx[i] ? *results++ : NULL;
    return SARD_OK;
}

void custom_grad(const Grad *g) {
    Sketch sketch;
    if (g->builder->status == SARD_OK)
        finish_sketch(&sketch, g->builder, differentiate_by_sketch(&sketch, g));
}
