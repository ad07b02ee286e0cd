#include "train/reverse.h"

#include "train/quantized_paths.h"

typedef struct Walk {
    Builder *builder;
    bool *varies;      /* by value id: a float that depends on something in `wrt` */
    Value **gradients; /* by value id: the sum so far */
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

static bool are_known(Value *const *values, int count) {
    for (int i = 0; i < count; i++)
        if (values[i] && !facts_are_known(&values[i]->facts))
            return false;
    return true;
}

static void run_rule(const Grad *grad) {
    const Node *node = grad->node;
    if (!node->op->grad)
        builder_fail(grad->builder, SARD_UNSUPPORTED, "sard has no gradient for this operator");
    else if (!are_known(node->inputs, node->input_count) ||
             !are_known(node->outputs, node->output_count))
        builder_fail(grad->builder, SARD_UNSUPPORTED,
                     "it cannot be differentiated, since a rank depends on data");
    else
        node->op->grad(grad);
}

static void step_back(Walk *walk, const Node *node) {
    Builder *b = walk->builder;
    Value **dy = NEW_ARRAY(b->graph->arena, Value *, node->output_count);
    Value **dx = NEW_ARRAY(b->graph->arena, Value *, node->input_count);
    bool *needs = NEW_ARRAY(b->graph->arena, bool, node->input_count), is_reached = false;
    if (!builder_check_memory(b, dy && dx && needs))
        return;
    for (int i = 0; i < node->output_count; i++) {
        dy[i] = walk->gradients[node->outputs[i]->id];
        is_reached |= dy[i] != NULL;
    }
    if (!is_reached)
        return;
    for (int i = 0; i < node->input_count; i++)
        needs[i] = node->inputs[i] && walk->varies[node->inputs[i]->id];
    b->origin = node;
    run_rule(&(Grad){b, node, dy, needs, dx});
    for (int i = 0; i < node->input_count; i++) {
        Value **sum = needs[i] ? &walk->gradients[node->inputs[i]->id] : NULL;
        if (sum && !dx[i])
            builder_fail(b, SARD_UNSUPPORTED, "sard has no gradient for its input %d", i);
        else if (sum)
            *sum = *sum ? OP(b, "Add", *sum, dx[i]) : dx[i];
    }
    b->origin = NULL;
}

Status differentiate(Builder *b, Value *of, Value *seed, const ValueList *wrt, Value **gradients) {
    TRY(b->status);
    const Graph *graph = b->graph;
    size_t forward_count = graph->nodes.count;
    Walk walk = {b, NEW_ARRAY(graph->arena, bool, graph->values.count),
                 NEW_ARRAY(graph->arena, Value *, graph->values.count)};
    TRY_MEMORY(walk.varies && walk.gradients, b->error);
    for (size_t i = 0; i < wrt->count; i++)
        walk.varies[wrt->items[i]->id] = true;
    for (size_t i = 0; i < forward_count; i++)
        mark_varying(&walk, graph->nodes.items[i]);
    if (may_be_float(of) &&
        !builder_check(b, check_quantized_paths(graph, walk.varies, of, b->error)))
        return b->status;

    walk.gradients[of->id] = walk.varies[of->id] ? seed : NULL;
    b->phase = PHASE_BACKWARD;
    for (size_t i = forward_count; i-- > 0 && b->status == SARD_OK;)
        step_back(&walk, graph->nodes.items[i]);
    for (size_t i = 0; i < wrt->count; i++)
        gradients[i] = walk.gradients[wrt->items[i]->id];
    return b->status;
}
