/* MaxPool's gradient needs of the input only which tap each window chose, and so does the gradient
 * of a Relu before it, once that is applied to the pooled image. So the forward pass notes the
 * choices, and the far larger input need not be kept or read again. */
#include "cpu/lower.h"

#include "ir/infer.h"
#include "rewrite/match.h"

static Status infer_choices(Infer *in) {
    TRY(op_find("MaxPool")->infer(in));
    in->outputs[0].dtype = SARD_UINT16;
    return SARD_OK;
}

static Status infer_routed(Infer *in) {
    const Facts *choices = in->inputs[1];
    TRY(infer_same_shape(in, in->inputs[0], choices->rank, choices->dims));
    return infer_output_shaped_by(in, 0, in->inputs[0]->dtype, in->inputs[2]);
}

static const Op CHOICES_OP = {.name = "ai.sard.MaxPoolChoices", .infer = infer_choices};
/* The gradient as its kernel takes it: of dy, the choices and the input's shape. */
static const Op ROUTED_OP = {.name = "ai.sard.MaxPoolGrad", .infer = infer_routed};

/* By the id of a pool's input. */
typedef struct Pooled {
    const Node *gradient;
    Value *maxima, *choices; /* in the new graph, once the pool has been met */
} Pooled;

static bool is_tuned_gradient(const Node *node) {
    return node_is(node, "ai.sard.MaxPoolGrad") && find_kernel(node);
}

static Value *build_as(Builder *b, const Node *node, const Op *op, Value **inputs, int count) {
    Node like = *node;
    like.op = op;
    like.type = op == &CHOICES_OP ? "MaxPoolChoices" : node->type;
    like.inputs = inputs;
    like.input_count = count;
    like.output_count = 1;
    Value *result;
    build_like(b, &like, &result);
    return result;
}

static void copy_pool(Copier *copier, const Node *node, Pooled *pooled) {
    copy_node(copier, node);
    if (!pooled->gradient || !attrs_equal(node->attrs, pooled->gradient->attrs))
        return;
    pooled->maxima = copy_of(copier, node->outputs[0]);
    pooled->choices =
        build_as(copier->builder, node, &CHOICES_OP, VALUES(copy_of(copier, node->inputs[0])));
}

static Value *build_gradient(Copier *copier, const Node *node, const Pooled *pooled) {
    Builder *b = copier->builder;
    Value *x = copy_of(copier, node->inputs[1]), *choices = pooled->choices;
    if (!choices || !attrs_equal(node->attrs, pooled->gradient->attrs))
        choices = build_as(b, node, &CHOICES_OP, VALUES(x));
    return build_as(b, node, &ROUTED_OP,
                    VALUES(copy_of(copier, node->inputs[0]), choices, build_shape(b, x)));
}

/* Gate(dy, a, b) passes dy where a > b. Gives NULL unless it compares a pool's input with a number.
 */
static Value *gate_before_routing(Copier *copier, const Node *gate, const Pooled *all) {
    const Node *routed = copy_of(copier, gate->inputs[0])->producer;
    for (int side = 1; routed && routed->op == &ROUTED_OP && side <= 2; side++) {
        const Pooled *pooled = &all[gate->inputs[side]->id];
        const Value *bound = gate->inputs[3 - side];
        if (pooled->choices != routed->inputs[1] || bound->facts.rank != 0)
            continue;
        Value *inputs[] = {routed->inputs[0], pooled->maxima, pooled->maxima}, *gated;
        inputs[3 - side] = copy_of(copier, bound);
        rebuild_with(copier->builder, gate, inputs, &gated);
        return build_as(copier->builder, routed, &ROUTED_OP,
                        VALUES(gated, routed->inputs[1], routed->inputs[2]));
    }
    return NULL;
}

Status note_pool_choices(Graph **graph, Error *error) {
    const Graph *source = *graph;
    Pooled *all = NULL;
    for (size_t i = 0; i < source->nodes.count; i++) {
        const Node *node = source->nodes.items[i];
        if (!is_tuned_gradient(node))
            continue;
        all = all ? all : NEW_ARRAY(source->arena, Pooled, source->values.count);
        TRY_MEMORY(all, error);
        all[node->inputs[1]->id].gradient = node;
    }
    if (!all)
        return SARD_OK;
    Builder b;
    Copier copier;
    TRY(start_copy(&copier, &b, graph, error));
    for (size_t i = 0; i < source->nodes.count; i++) {
        const Node *node = source->nodes.items[i];
        Value *made = NULL;
        if (is_tuned_gradient(node))
            made = build_gradient(&copier, node, &all[node->inputs[1]->id]);
        else if (node_is(node, "ai.sard.Gate"))
            made = gate_before_routing(&copier, node, all);
        if (made)
            copier.copies[node->outputs[0]->id] = made;
        else if (node_is(node, "MaxPool"))
            copy_pool(&copier, node, &all[node->inputs[0]->id]);
        else
            copy_node(&copier, node);
    }
    return copy_outputs(&copier, source);
}
