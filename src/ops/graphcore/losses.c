/* The losses of ai.graphcore. */
#include "ops/graphcore/composite.h"

typedef enum Reduction { SUM, MEAN, NONE } Reduction;

static Reduction reduction_of(Builder *b, const Node *node) {
    int choice;
    require_choice(b, node, "reduction", (const char *[]){"Sum", "Mean", "None", NULL}, &choice);
    return (Reduction)choice;
}

static Value *reduced(Builder *b, Value *terms, Reduction how) {
    uint32_t axes = how == NONE ? 0 : axis_range(0, terms->facts.rank);
    return build_reduce(b, how == MEAN ? "ReduceMean" : "ReduceSum", terms, axes, false);
}

static void expand_identity(Builder *b, const Node *node, Value **results) {
    results[0] = reduced(b, node->inputs[0], reduction_of(b, node));
}

static void expand_l1(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0];
    require(b, x->facts.rank > 0, "its input X cannot be a scalar");
    results[0] = OP(b, "Mul", reduced(b, OP(b, "Abs", x), reduction_of(b, node)),
                    build_scalar_like(b, x, float_setting(node, "lambda")));
}

static Value *at_least_one(Builder *b, Value *count, DType dtype) {
    return OP(b, "Max", build_cast(b, count, dtype), build_scalar(b, dtype, 1));
}

static Value *log_likelihoods(Builder *b, const Node *node, Value *labels) {
    Value *scores = node->inputs[0], *last = INTS(b, scores->facts.rank - 1);
    Value *picked = OP_WITH(b, "GatherElements", ATTRS(attr_int("axis", scores->facts.rank - 1)),
                            scores, OP(b, "Unsqueeze", labels, last));
    picked = build_widened(b, OP(b, "Squeeze", picked, last));
    if (int_setting(node, "inputIsLogProbability"))
        return picked;
    double least = scores->facts.dtype == SARD_FLOAT16 ? 6.104e-5 : 1e-7;
    return OP(b, "Log", OP(b, "Max", picked, build_scalar_like(b, picked, least)));
}

static void expand_nll(Builder *b, const Node *node, Value **results) {
    const Facts *scores = &node->inputs[0]->facts;
    Reduction how = reduction_of(b, node);
    if (!require(b, scores->rank > 0, "its probabilities need an axis of classes") ||
        !require_shape(b, node, 1, scores->rank - 1, scores->dims))
        return;
    Value *labels = build_cast(b, node->inputs[1], SARD_INT64), *loss;
    if (node_attr(node, "ignoreIndex")) {
        /* By way of the labels' type, so that -1 is also the largest unsigned label. */
        Value *ignored = build_cast(b, build_int(b, int_setting(node, "ignoreIndex")),
                                    node->inputs[1]->facts.dtype);
        Value *is_ignored = OP(b, "Equal", labels, build_cast(b, ignored, SARD_INT64));
        Value *terms =
            OP(b, "Neg",
               log_likelihoods(b, node, OP(b, "Where", is_ignored, build_int(b, 0), labels)));
        terms = OP(b, "Where", is_ignored, build_scalar_like(b, terms, 0), terms);
        loss = reduced(b, terms, how == NONE ? NONE : SUM);
        Value *kept = reduced(b, build_cast(b, OP(b, "Not", is_ignored), SARD_INT64), SUM);
        loss = how == MEAN ? OP(b, "Div", loss, at_least_one(b, kept, loss->facts.dtype)) : loss;
    } else {
        loss = reduced(b, OP(b, "Neg", log_likelihoods(b, node, labels)), how);
    }
    results[0] = build_cast(b, loss, scores->dtype);
}

static void expand_ctc(Builder *b, const Node *node, Value **results) {
    enum { SCORES, TARGETS, FRAMES, TARGET_LENGTHS };
    static const int64_t BATCH_FIRST[] = {1, 0, 2};
    Value *const *x = node->inputs, *found[2];
    Reduction how = reduction_of(b, node);
    int64_t asked = int_setting(node, "outDataType");
    DType dtype = asked ? (DType)asked : x[SCORES]->facts.dtype;
    if (!require_rank(b, node, SCORES, 3) ||
        !require(b, (uint64_t)asked < 64 && dtype_is(dtype, TYPES_FLOAT),
                 "its outDataType must be a float type"))
        return;
    build_node(b, "ai.sard.Ctc",
               ATTRS(attr_string("target", "targets"),
                     attr_int("blank", int_setting(node, "blank")),
                     attr_int("zero_infinity", int_setting(node, "zeroInfinity"))),
               VALUES(build_transpose(b, build_widened(b, x[SCORES]), BATCH_FIRST),
                      build_cast(b, x[TARGETS], SARD_INT64), build_cast(b, x[FRAMES], SARD_INT64),
                      build_cast(b, x[TARGET_LENGTHS], SARD_INT64)),
               found, 2);
    Value *losses = found[0], *slope = build_transpose(b, found[1], BATCH_FIRST);
    if (how == MEAN) {
        Value *lengths = at_least_one(b, x[TARGET_LENGTHS], losses->facts.dtype);
        Value *examples = build_cast(b, build_sizes(b, losses, 0, 1), losses->facts.dtype);
        losses = OP(b, "Div", losses, lengths);
        slope =
            OP(b, "Div", slope, OP(b, "Unsqueeze", OP(b, "Mul", lengths, examples), INTS(b, 1)));
    }
    results[0] = build_cast(b, reduced(b, losses, how), dtype);
    if (node->output_count > 1)
        results[1] = build_cast(b, slope, dtype);
}

OPERATORS(graphcore_losses) = {
    {COMPOSITE(IdentityLoss, expand_identity), .roles = {ROLE_OPERAND}},
    {COMPOSITE(L1, expand_l1), .roles = {ROLE_OPERAND}},
    {COMPOSITE(Nll, expand_nll), .roles = {ROLE_OPERAND}},
    {COMPOSITE(Ctc, expand_ctc), .roles = {ROLE_OPERAND}},
    END_OF_OPERATORS,
};
