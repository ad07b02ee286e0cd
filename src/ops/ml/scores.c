#include "ops/ml/scores.h"

#include <inttypes.h>
#include <math.h>

/* SOFTMAX_ZERO leaves out the scores that are no further than this from zero. */
static const double NEARLY_ZERO = 1e-7;
/* PROBIT is not the exact quantile: ONNX's reference and ONNX Runtime both take Winitzki's
 * approximation of the inverse error function, with these constants. */
static const double WINITZKI_A = 0.147, WINITZKI_SHIFT = 2 / (3.14159 * 0.147);

Status read_transform(const Node *node, Transform *transform, Error *error) {
    int choice;
    TRY(read_choice(node, "post_transform", "NONE",
                    NAMES("NONE", "SOFTMAX", "LOGISTIC", "SOFTMAX_ZERO", "PROBIT"), &choice,
                    error));
    *transform = (Transform)choice;
    return SARD_OK;
}

Status read_labels(const Prepare *p, Tensor *labels) {
    TRY(first_list(p, NAMES("classlabels_strings", "classlabels_ints", "classlabels_int64s"),
                   labels));
    return labels->shape[0] ? SARD_OK : PREPARE_FAIL(p, "it has no class labels");
}

Status infer_scores(Infer *in, int64_t features, const Tensor *labels, DType dtype, int64_t width) {
    const Facts *x = in->inputs[0];
    if (x->rank != 1 && x->rank != 2)
        return INFER_FAIL(in, "its input must have rank 1 or 2");
    if (features >= 0 && dim_differ(facts_dim(x, -1), dim_of(features)))
        return INFER_FAIL(in, "it takes %" PRId64 " features a row", features);
    Dim shape[] = {x->rank == 2 ? x->dims[0] : dim_of(1), dim_of(width)};
    if (labels)
        TRY(infer_output(in, 0, labels->dtype, 1, shape));
    return infer_output(in, labels != NULL, dtype, 2, shape);
}

int64_t best_score(const double *scores, int64_t count) {
    int64_t best = 0;
    for (int64_t i = 1; i < count; i++)
        best = scores[i] > scores[best] ? i : best;
    return best;
}

static double probit(double p) {
    double logarithm = log(4 * p * (1 - p)), v = WINITZKI_SHIFT + logarithm / 2;
    return copysign(sqrt(2 * (sqrt(v * v - logarithm / WINITZKI_A) - v)), p - 0.5);
}

static void softmax(double *scores, int64_t count, bool skips_zeros) {
    double top = scores[best_score(scores, count)], sum = 0;
    for (int64_t i = 0; i < count; i++) {
        scores[i] = skips_zeros && fabs(scores[i]) <= NEARLY_ZERO ? 0 : exp(scores[i] - top);
        sum += scores[i];
    }
    for (int64_t i = 0; i < count; i++)
        scores[i] /= sum;
}

void transform_scores(Transform transform, double *scores, int64_t count) {
    for (int64_t i = 0; transform == TRANSFORM_PROBIT && i < count; i++)
        scores[i] = probit(scores[i]);
    if (count < 2)
        return;
    for (int64_t i = 0; transform == TRANSFORM_LOGISTIC && i < count; i++)
        scores[i] = 1 / (1 + exp(-scores[i]));
    if (transform == TRANSFORM_SOFTMAX || transform == TRANSFORM_SOFTMAX_ZERO)
        softmax(scores, count, transform == TRANSFORM_SOFTMAX_ZERO);
}

Transform pair_transform(Transform transform) {
    return transform == TRANSFORM_LOGISTIC || transform == TRANSFORM_PROBIT ? transform
                                                                            : TRANSFORM_NONE;
}

void pair_scores(Transform transform, Rival rival, double *scores) {
    bool is_probability = transform == TRANSFORM_PROBIT ||
                          (rival == RIVAL_COMPLEMENT && transform != TRANSFORM_LOGISTIC);
    scores[1] = scores[0];
    scores[0] = is_probability - scores[1];
    transform_scores(pair_transform(transform), scores, 2);
}

static Value *real(Builder *b, double value) {
    return build_scalar(b, SARD_FLOAT32, value);
}

static Value *build_probit(Builder *b, Value *p) {
    Value *spread = OP(b, "Mul", OP(b, "Mul", p, real(b, 4)), OP(b, "Sub", real(b, 1), p));
    Value *logarithm = OP(b, "Log", spread);
    Value *v = OP(b, "Add", OP(b, "Mul", logarithm, real(b, 0.5)), real(b, WINITZKI_SHIFT));
    /* sqrt(v*v + t) - v, written so that nothing cancels where t is small. */
    Value *t = OP(b, "Div", OP(b, "Abs", logarithm), real(b, WINITZKI_A));
    Value *root = OP(b, "Sqrt", OP(b, "Add", OP(b, "Mul", v, v), t));
    Value *square = OP(b, "Div", OP(b, "Mul", t, real(b, 2)), OP(b, "Add", root, v));
    return OP(b, "Mul", OP(b, "Sign", OP(b, "Sub", p, real(b, 0.5))), OP(b, "Sqrt", square));
}

Value *build_transform(Builder *b, Transform transform, Value *scores) {
    if (transform == TRANSFORM_PROBIT)
        return build_probit(b, scores);
    if (transform == TRANSFORM_NONE || scores->facts.rank != 2 || dim_is(scores->facts.dims[1], 1))
        return scores;
    if (transform == TRANSFORM_SOFTMAX_ZERO)
        scores = OP(b, "Where", OP(b, "Greater", OP(b, "Abs", scores), real(b, NEARLY_ZERO)),
                    scores, real(b, -INFINITY));
    return OP(b, transform == TRANSFORM_LOGISTIC ? "Sigmoid" : "Softmax", scores);
}

Value *build_feature_rows(Builder *b, const Node *node) {
    Value *x = build_cast(b, node->inputs[0], SARD_FLOAT32);
    return x->facts.rank == 1 ? OP(b, "Unsqueeze", x, INTS(b, 0)) : x;
}
