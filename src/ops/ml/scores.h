/* What classifiers and regressors share: rows of features in, scores and labels out.
 *
 * ONNX leaves open what becomes of a single score. Converters write for ONNX Runtime, so its
 * conventions hold here. */
#ifndef SARD_OPS_ML_SCORES_H
#define SARD_OPS_ML_SCORES_H

#include "ops/ml/lists.h"

/* Numbered as TreeEnsemble does. */
typedef enum Transform {
    TRANSFORM_NONE,
    TRANSFORM_SOFTMAX,
    TRANSFORM_LOGISTIC,
    TRANSFORM_SOFTMAX_ZERO,
    TRANSFORM_PROBIT,
} Transform;

/* How a lone score s becomes those of two classes. */
typedef enum Rival { RIVAL_COMPLEMENT /* 1 - s */, RIVAL_NEGATION /* -s */ } Rival;

Status read_transform(const Node *node, Transform *transform, Error *error);
/* The class labels, of which there must be some. */
Status read_labels(const Prepare *p, Tensor *labels);

/* Checks that input 0 is a row or a matrix of `features` columns, unless that is negative. Gives
 * the last output `width` scores a row, and the first a label a row if there are `labels`. */
Status infer_scores(Infer *in, int64_t features, const Tensor *labels, DType dtype, int64_t width);

/* Transforms one row. Only the probit touches a lone score. */
void transform_scores(Transform transform, double *scores, int64_t count);
/* The same, as nodes, for a matrix. */
Value *build_transform(Builder *b, Transform transform, Value *scores);
/* What is left of a transform for two scores that were made of one. */
Transform pair_transform(Transform transform);
/* Turns scores[0] into the transformed scores of the negative and the positive class. Whatever
 * the rival, the logistic takes it for a margin, and the probit for a probability. */
void pair_scores(Transform transform, Rival rival, double *scores);
/* The place of the first greatest. */
int64_t best_score(const double *scores, int64_t count);
/* Input 0 as a float32 matrix. */
Value *build_feature_rows(Builder *b, const Node *node);

#endif
