/* A model's gradient, as a model of standard ONNX. */
#ifndef SARD_TRAIN_GRAD_MODEL_H
#define SARD_TRAIN_GRAD_MODEL_H

#include "train/loss.h"

#define GRADIENT_PREFIX "Gradient___"

/* As sard_grad, whose header describes the result. */
Status grad_model(const Model *model, const sard_loss *terms, size_t term_count, sard_names wrt,
                  Model **result, Error *error);

/* The value of that name, which must hold floats. */
Status find_differentiable(const Model *model, const char *name, Value **value, Error *error);

#endif
