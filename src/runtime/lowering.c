#include "runtime/lowering.h"

#include "ir/infer.h"
#include "rewrite/match.h"
#include "rewrite/stages.h"
#include "runtime/program.h"

#include <string.h>

/* The source node's own inference, on its inputs as the operator orders their axes. */
typedef struct Unlaid {
    Infer in;
    const Facts *inputs[MAX_KERNEL_INPUTS];
    Facts facts[MAX_LAID_OUT], output;
    Dim dims[MAX_LAID_OUT][MAX_RANK];
} Unlaid;

static Status infer_source(const Infer *in, Unlaid *unlaid) {
    const Lowered *lowered = in->node->payload;
    for (int i = 0; i < in->input_count; i++) {
        unlaid->inputs[i] = in->inputs[i];
        if (i >= MAX_LAID_OUT || lowered->inputs[i] == LAYOUT_PLAIN)
            continue;
        IntList order = layout_order(lowered->inputs[i], in->inputs[i]->rank);
        for (int axis = 0; axis < order.count; axis++)
            unlaid->dims[i][order.at[axis]] = in->inputs[i]->dims[axis];
        unlaid->facts[i] =
            (Facts){.dtype = in->inputs[i]->dtype, .rank = order.count, .dims = unlaid->dims[i]};
        unlaid->inputs[i] = &unlaid->facts[i];
    }
    unlaid->in = *in;
    unlaid->in.node = lowered->source;
    unlaid->in.inputs = unlaid->inputs;
    unlaid->in.outputs = &unlaid->output;
    return lowered->source->op->infer(&unlaid->in);
}

static Status infer_lowered(Infer *in) {
    Unlaid unlaid;
    TRY(infer_source(in, &unlaid));
    const Lowered *lowered = in->node->payload;
    IntList order = layout_order(lowered->output, unlaid.output.rank);
    Dim dims[MAX_RANK];
    for (int axis = 0; axis < order.count; axis++)
        dims[axis] = unlaid.output.dims[order.at[axis]];
    if (in->output_count > 1) /* beside a weight's gradient, that of its bias */
        TRY(infer_output(in, 1, unlaid.output.dtype, 1, dims));
    return infer_output(in, 0, lowered->dtype ? lowered->dtype : unlaid.output.dtype, order.count,
                        dims);
}

static double lowered_flops(const Infer *in) {
    const Op *op = ((const Lowered *)in->node->payload)->source->op;
    Unlaid unlaid;
    return op->flops && infer_source(in, &unlaid) == SARD_OK ? op->flops(&unlaid.in) : 0;
}

const Op LOWERED_OP = {.name = "ai.sard.Lowered", .infer = infer_lowered, .flops = lowered_flops};

Value *build_lowered(Builder *b, const Node *node, const Lowered *lowered, Value **inputs,
                     int input_count) {
    Node like = *node;
    like.op = &LOWERED_OP;
    like.inputs = inputs;
    like.input_count = input_count;
    like.payload = arena_copy(b->graph->arena, lowered, sizeof *lowered);
    Value *result;
    builder_check_memory(b, like.payload != NULL);
    build_like(b, &like, &result);
    return result;
}

/* A swap is its own inverse. */
static bool undoes_swap(const IntList *perm, Layout swap) {
    IntList order = layout_order(swap, perm->count);
    return !memcmp(perm->at, order.at, (size_t)perm->count * sizeof *perm->at);
}

/* Channels-last is a kernel's demand. Swapped axes are its offer, so that no Transpose need run. */
Value *lay_out(Builder *b, Value *input, Layout *layout) {
    if (*layout == LAYOUT_CHANNELS_LAST)
        return build_channels_last(b, input);
    IntList perm;
    Value *source = match_transpose(input, &perm);
    if (source && *layout != LAYOUT_PLAIN && perm.count >= 2) {
        if (*layout == LAYOUT_HEADS_FIRST && undoes_swap(&perm, LAYOUT_POSITIONS_FIRST))
            *layout = LAYOUT_POSITIONS_FIRST;
        if (undoes_swap(&perm, *layout))
            return source;
    }
    *layout = LAYOUT_PLAIN;
    return input;
}

/* The gradient of a weight that is stored transposed: (A B)' = B' A'. Only there, since a product
 * that has other readers would be computed twice. */
static Refusal transpose_product(Builder *b, const Node *node, Value **results) {
    IntList perm;
    const Node *product = produced_by(match_transpose(node->outputs[0], &perm), "MatMul");
    if (!product || product->phase != PHASE_BACKWARD || !perm_swaps_last_axes(&perm) ||
        MIN(product->inputs[0]->facts.rank, product->inputs[1]->facts.rank) < 2)
        return "it does not swap the last axes of a gradient's product";
    Value *left = build_swap_last_axes(b, product->inputs[1]);
    results[0] = OP(b, "MatMul", left, build_swap_last_axes(b, product->inputs[0]));
    return APPLIED;
}

/* A product or two cost far less than a general power. */
static Refusal small_power(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0], *exponent = node->inputs[1];
    double power;
    if (x->facts.dtype != SARD_FLOAT32 || !facts_scalar(&exponent->facts, &power) ||
        exponent->facts.rank > x->facts.rank)
        return "it does not raise a float32 to one constant power";
    if (power == 1)
        results[0] = x;
    else if (power == -1)
        results[0] = OP(b, "Reciprocal", x);
    else if (power == 2 || power == 3)
        results[0] = OP(b, "Mul", x, power == 2 ? x : OP(b, "Mul", x, x));
    else if (exponent->facts.dtype != SARD_FLOAT32 && (float)power == power)
        results[0] = OP(b, "Pow", x, build_scalar_like(b, x, power));
    else
        return "the power is a general one";
    return APPLIED;
}

/* A program broadcasts its operands for free, if another one has the full shape. */
static Refusal absorb_expand(Builder *b, const Node *node, Value **results) {
    Value *inputs[MAX_SOURCES];
    bool has_expand = false, has_full = false;
    if (!node_has_trait(node, OP_ELEMENTWISE) || !node_is_programmable(node))
        return "it is not part of a program";
    for (int i = 0; i < node->input_count; i++) {
        Value *narrow = match_input(node->inputs[i], "Expand", 0);
        inputs[i] = narrow ? narrow : node->inputs[i];
        has_expand |= narrow != NULL;
        has_full |= !narrow && facts_same_shape(&inputs[i]->facts, &node->outputs[0]->facts);
    }
    if (!has_expand || !has_full)
        return "no operand is expanded to the shape of another";
    Value *result;
    rebuild_with(b, node, inputs, &result);
    if (!facts_same_shape(&result->facts, &node->outputs[0]->facts))
        return "the operator does not broadcast that operand";
    results[0] = result;
    return APPLIED;
}

static const Rule TRANSPOSE_PRODUCT = {"transpose-product", "Transpose", transpose_product};
static const Rule SMALL_POWER = {"small-power", "Pow", small_power};
static const Rule ABSORB_EXPAND = {"absorb-expand", NULL, absorb_expand};

Status prepare_lowering(Graph **graph, Error *error) {
    static RuleList RULES = {&MERGE_TRANSPOSES, &TRANSPOSE_PRODUCT, &SMALL_POWER, &ABSORB_EXPAND,
                             NULL};
    return rewrite(graph, RULES, NULL, error);
}
