/* NegativeLogLikelihoodLoss and SoftmaxCrossEntropyLoss, on scores [batch, classes, ...]. */
#include "ir/builder.h"
#include "ir/infer.h"

#include <string.h>

enum { SCORES, LABELS, WEIGHTS };
enum { CLASS_AXIS = 1 };

static bool reduces_by(const Node *node, const char *reduction) {
    return !strcmp(node_string(node, "reduction", "mean"), reduction);
}

static Status infer(Infer *in) {
    const Facts *scores = in->inputs[SCORES], *weights = infer_input(in, WEIGHTS);
    bool keeps_shape = reduces_by(in->node, "none");
    if (!keeps_shape && !reduces_by(in->node, "sum") && !reduces_by(in->node, "mean"))
        return INFER_FAIL(in, "reduction must be 'none', 'sum' or 'mean', not '%s'",
                          node_string(in->node, "reduction", ""));
    if (scores->rank <= CLASS_AXIS)
        return INFER_FAIL(in, "its scores need a batch axis and a class axis");
    DimList shape = {0};
    for (int axis = 0; axis < scores->rank; axis++)
        if (axis != CLASS_AXIS)
            shape.at[shape.count++] = scores->dims[axis];
    TRY(infer_same_shape(in, in->inputs[LABELS], shape.count, shape.at));
    if (weights)
        TRY(infer_same_shape(in, weights, 1, &scores->dims[CLASS_AXIS]));
    TRY(infer_output(in, 0, scores->dtype, keeps_shape ? shape.count : 0, shape.at));
    return infer_output_like(in, 1, scores);
}

typedef struct Labels {
    Attr ignore_index;
    Value *checked, *is_ignored;
    Value *classes; /* with class 0 in place of an ignored label */
} Labels;

static Labels labels_of(Builder *b, const Node *node) {
    Value *given = node->inputs[LABELS];
    Labels labels = {attr_int("ignore_index", node_int(node, "ignore_index", INT64_MIN))};
    labels.checked = OP_WITH(
        b, "ai.sard.CheckLabels",
        ATTRS(labels.ignore_index, attr_string("target", given->name ? given->name : "labels")),
        build_cast(b, given, SARD_INT64),
        build_sizes(b, node->inputs[SCORES], CLASS_AXIS, CLASS_AXIS + 1));
    labels.is_ignored = OP(b, "Equal", labels.checked, build_int(b, labels.ignore_index.integer));
    labels.classes = OP(b, "Where", labels.is_ignored, build_int(b, 0), labels.checked);
    return labels;
}

/* `losses` has one element for each label, which is zero if that is ignored. */
static Value *weigh_and_reduce(Builder *b, const Node *node, const Labels *labels, Value *losses) {
    Value *by_class = node_input(node, WEIGHTS);
    Value *weights = OP(b, "Where", labels->is_ignored, build_scalar_like(b, losses, 0),
                        by_class ? OP(b, "Gather", build_widened(b, by_class), labels->classes)
                                 : build_scalar_like(b, losses, 1));
    uint32_t axes = reduces_by(node, "none") ? 0 : axis_range(0, node->inputs[LABELS]->facts.rank);
    Value *loss = build_reduce(b, "ReduceSum", by_class ? OP(b, "Mul", losses, weights) : losses,
                               axes, false);
    if (reduces_by(node, "mean"))
        loss = OP(b, "Div", loss, build_reduce(b, "ReduceSum", weights, axes, false));
    return build_cast(b, loss, node->inputs[SCORES]->facts.dtype);
}

static void expand_likelihood(Builder *b, const Node *node, Value **results) {
    Labels labels = labels_of(b, node);
    Value *scores = build_widened(b, node->inputs[SCORES]), *axis = INTS(b, CLASS_AXIS);
    Value *picked = OP_WITH(b, "GatherElements", ATTRS(attr_int("axis", CLASS_AXIS)), scores,
                            OP(b, "Unsqueeze", labels.classes, axis));
    Value *losses = OP(b, "Where", labels.is_ignored, build_scalar_like(b, scores, 0),
                       OP(b, "Neg", OP(b, "Squeeze", picked, axis)));
    results[0] = weigh_and_reduce(b, node, &labels, losses);
}

static void expand_cross_entropy(Builder *b, const Node *node, Value **results) {
    Labels labels = labels_of(b, node);
    Value *scores = node->inputs[SCORES];
    int64_t classes_last[MAX_RANK] = {0};
    for (int axis = CLASS_AXIS, last = scores->facts.rank - 1; axis <= last; axis++)
        classes_last[axis] = axis < last ? axis + 1 : CLASS_AXIS;
    Value *losses =
        OP_WITH(b, "ai.sard.CrossEntropy", ATTRS(labels.ignore_index),
                build_transpose(b, build_widened(b, scores), classes_last), labels.checked);
    results[0] = weigh_and_reduce(b, node, &labels, losses);
    if (node->output_count > 1)
        results[1] = OP_WITH(b, "LogSoftmax", ATTRS(attr_int("axis", CLASS_AXIS)), scores);
}

OPERATORS(class_loss) = {
    {.name = "NegativeLogLikelihoodLoss",
     .oldest = 12,
     .infer = infer,
     .expand = expand_likelihood},
    {.name = "SoftmaxCrossEntropyLoss",
     .oldest = 12,
     .infer = infer,
     .expand = expand_cross_entropy},
    END_OF_OPERATORS,
};
