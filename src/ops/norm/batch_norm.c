#include "ir/downgrade.h"
#include "ops/norm/moments.h"

enum { X, SCALE, BIAS, MEAN, VARIANCE };
enum { IS_TEST_UNTIL = 6, TRAINING_MODE_SINCE = 14, TRAINING_OUTPUTS = 3 };

static bool is_training(const Node *node) {
    if (node->opset <= IS_TEST_UNTIL)
        return !node_int(node, "is_test", 0);
    return node->opset < TRAINING_MODE_SINCE ? node->output_count > 1
                                             : node_int(node, "training_mode", 0) != 0;
}

/* Before opset 9, spatial = 0 gives each element of a sample statistics of its own. */
static bool is_per_channel(const Node *node) {
    return node_int(node, "spatial", 1);
}

/* After Y, means and variances alternate: the running ones, then in old opsets the batch's. */
static int statistic_of(int output) {
    return MEAN + (output - 1) % 2;
}

static Status infer(Infer *in) {
    const Facts *x = in->inputs[X];
    if (x->rank < 1)
        return INFER_FAIL(in, "its input needs a batch axis");
    if (in->output_count > 1 && !is_training(in->node))
        return INFER_FAIL(in, "it gives running statistics only in training mode");
    Dim one_channel = dim_of(1);
    for (int i = SCALE; i <= VARIANCE; i++)
        TRY(infer_same_shape(in, in->inputs[i], is_per_channel(in->node) ? 1 : x->rank - 1,
                             x->rank > 1 ? x->dims + 1 : &one_channel));
    for (int i = 1; i < in->output_count; i++)
        TRY(infer_output_like(in, i, in->inputs[statistic_of(i)]));
    return infer_like_input(in);
}

static Value *aligned(Builder *b, const Node *node, Value *parameter) {
    return is_per_channel(node) ? build_per_channel(b, parameter, node->inputs[X]->facts.rank)
                                : parameter;
}

static Value *with_running_statistics(Builder *b, const Node *node) {
    Value *const *x = node->inputs, *wide = build_widened(b, x[X]);
    DType dtype = wide->facts.dtype;
    Value *factor = build_affine(
        b, build_inverse_deviation(b, node, build_cast(b, x[VARIANCE], dtype)), x[SCALE], NULL);
    Value *offset =
        OP(b, "Sub", build_cast(b, x[BIAS], dtype), build_affine(b, factor, x[MEAN], NULL));
    return build_affine(b, wide, aligned(b, node, factor), aligned(b, node, offset));
}

static Value *moving_average(Builder *b, const Node *node, Value *running, Value *current) {
    double momentum = node_float(node, "momentum", 0.9F);
    Value *kept = OP(b, "Mul", build_cast(b, running, current->facts.dtype),
                     build_scalar_like(b, current, momentum));
    return build_affine(b, current, build_scalar_like(b, current, 1 - momentum), kept);
}

static Value *with_batch_statistics(Builder *b, const Node *node, Value **results) {
    Value *const *x = node->inputs;
    uint32_t spatial_axes = is_per_channel(node) ? axis_range(2, x[X]->facts.rank) : 0;
    Moments m = build_moments(b, node, x[X], axis_range(0, 1) | spatial_axes);
    for (int i = 1; i < node->output_count; i++) {
        Value *running = x[statistic_of(i)];
        Value *current =
            build_reshape_like(b, statistic_of(i) == MEAN ? m.mean : m.variance, running);
        results[i] = build_cast(b, i <= 2 ? moving_average(b, node, running, current) : current,
                                running->facts.dtype);
    }
    Value *factor = build_affine(b, m.inverse_deviation, aligned(b, node, x[SCALE]), NULL);
    return build_affine(b, m.centred, factor, aligned(b, node, x[BIAS]));
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *y = is_training(node) ? with_batch_statistics(b, node, results)
                                 : with_running_statistics(b, node);
    results[0] = build_cast(b, y, node->inputs[X]->facts.dtype);
}

static bool differs_at(const Node *node, int opset) {
    return node_crosses(node, opset, IS_TEST_UNTIL + 1) ||
           (is_training(node) && node_crosses(node, opset, TRAINING_MODE_SINCE));
}

static void upgrade(Builder *b, const Node *node, Value **results) {
    if (!is_per_channel(node) || node->output_count > TRAINING_OUTPUTS) {
        expand(b, node, results);
        return;
    }
    Value *outputs[TRAINING_OUTPUTS];
    build_node(b, "BatchNormalization",
               ATTRS(attr_float("epsilon", node_float(node, "epsilon", 1e-5F)),
                     attr_float("momentum", node_float(node, "momentum", 0.9F)),
                     attr_int("training_mode", is_training(node))),
               node->inputs, node->input_count, outputs, is_training(node) ? TRAINING_OUTPUTS : 1);
    for (int i = 0; i < node->output_count; i++)
        results[i] = outputs[i];
}

OPERATORS(batch_norm) = {
    {.name = "BatchNormalization",
     .oldest = 1,
     .roles = {[SCALE] = ROLE_WEIGHT, ROLE_WEIGHT, ROLE_STATISTIC, ROLE_STATISTIC},
     .infer = infer,
     .upgrade = upgrade,
     .differs_at = differs_at,
     .expand = expand},
    END_OF_OPERATORS,
};
