/* LinearClassifier and LinearRegressor. */
#include "ops/ml/scores.h"

#include <inttypes.h>

typedef struct Linear {
    int64_t features, scores;
    Transform transform;
    Tensor labels; /* of a classifier */
} Linear;

static Status finish(Prepare *p, Linear *linear) {
    int64_t weights = list_length(p->node, "coefficients");
    if (linear->scores < 1 || weights == 0 || weights % linear->scores != 0)
        return PREPARE_FAIL(p, "its %" PRId64 " coefficients do not make %" PRId64 " rows", weights,
                            linear->scores);
    linear->features = weights / linear->scores;
    if (list_length(p->node, "intercepts"))
        TRY(check_list_length(p->node, "intercepts", linear->scores, p->error));
    TRY(read_transform(p->node, &linear->transform, p->error));
    p->tables = arena_copy(p->arena, linear, sizeof *linear);
    TRY_MEMORY(p->tables, p->error);
    return SARD_OK;
}

static Value *raw_scores(Builder *b, const Node *node) {
    const Linear *linear = node_tables(node);
    Value *weights = build_swap_last_axes(b, build_list(b, node, "coefficients", linear->scores));
    Value *scores = OP(b, "MatMul", build_feature_rows(b, node), weights);
    return list_length(node, "intercepts")
               ? OP(b, "Add", scores, build_list(b, node, "intercepts", 0))
               : scores;
}

static Status prepare_regressor(Prepare *p) {
    return finish(p, &(Linear){.scores = node_int(p->node, "targets", 1)});
}

static Status infer_regressor(Infer *in) {
    const Linear *linear = node_tables(in->node);
    return infer_scores(in, linear->features, NULL, SARD_FLOAT32, linear->scores);
}

static void expand_regressor(Builder *b, const Node *node, Value **results) {
    const Linear *linear = node_tables(node);
    results[0] = build_transform(b, linear->transform, raw_scores(b, node));
}

/* One intercept means one score, which is that of the second of two classes. */
static Status prepare_classifier(Prepare *p) {
    Linear linear = {0};
    TRY(read_labels(p, &linear.labels));
    linear.scores = linear.labels.shape[0];
    if (linear.scores == 2 && list_length(p->node, "intercepts") == 1)
        linear.scores = 1;
    return finish(p, &linear);
}

static Status infer_classifier(Infer *in) {
    const Linear *linear = node_tables(in->node);
    return infer_scores(in, linear->features, &linear->labels, SARD_FLOAT32,
                        linear->labels.shape[0]);
}

static void expand_classifier(Builder *b, const Node *node, Value **results) {
    const Linear *linear = node_tables(node);
    Value *scores = raw_scores(b, node), *ranked = scores;
    Transform transform = linear->transform;
    if (linear->scores < linear->labels.shape[0]) {
        Value *complement = OP(b, "Sub", build_scalar(b, SARD_FLOAT32, 1), scores);
        ranked = build_concat(b, 1, VALUES(OP(b, "Neg", scores), scores));
        scores = transform == TRANSFORM_LOGISTIC ? ranked
                                                 : build_concat(b, 1, VALUES(complement, scores));
        transform = pair_transform(transform);
    }
    Value *best = OP_WITH(b, "ArgMax", ATTRS(attr_int("axis", 1), attr_int("keepdims", 0)), ranked);
    results[0] = OP(b, "Gather", build_constant(b, &linear->labels), best);
    results[1] = build_transform(b, transform, scores);
}

OPERATORS(linear_model) = {
    {.name = "ai.onnx.ml.LinearRegressor",
     .prepare = prepare_regressor,
     .infer = infer_regressor,
     .expand = expand_regressor},
    {.name = "ai.onnx.ml.LinearClassifier",
     .prepare = prepare_classifier,
     .infer = infer_classifier,
     .expand = expand_classifier},
    END_OF_OPERATORS,
};
