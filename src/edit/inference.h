/* How a file says that Dropout and BatchNormalization train, and the edit that stops them. */
#ifndef SARD_EDIT_INFERENCE_H
#define SARD_EDIT_INFERENCE_H

#include "ir/builder.h"
#include "ir/model.h"
#include <sard/train.h>

enum { DROPOUT_RATIO = 1, DROPOUT_MODE };
enum { NORM_MEAN = 3, NORM_VARIANCE, NORM_INPUTS }; /* among the inputs of BatchNormalization */
enum { IS_TEST_UNTIL = 6 };

/* Of ONNX or of ai.graphcore. */
bool is_batch_norm(const Node *node);
bool is_dropout(const Node *node);

bool uses_batch_statistics(const Node *node, sard_mode mode);
/* A BatchNormalization in that mode, as its own opset spells it. Its outputs are unset. */
Node batch_norm_in_mode(Builder *b, const Node *node, bool is_training);
/* The running statistic that stands for one of its further outputs in inference mode. */
Value *statistic_behind(const Node *node, int output);

/* How many nodes of a model's graph and its bodies are in training mode, whatever is fed. */
size_t count_training_nodes(const Graph *graph);
/* The model with those in inference mode. */
Status inference_model(const Model *model, Model **switched, Error *error);

#endif
