/* Dropout and BatchNormalization behave one way in a training step and another in inference. A step
 * runs them as the file or the options say; evaluation always runs them in inference mode. */
#ifndef SARD_TRAIN_MODES_H
#define SARD_TRAIN_MODES_H

#include "ir/builder.h"
#include "ir/model.h"
#include <sard/train.h>

typedef struct Modes {
    sard_mode dropout, batchnorm;
    sard_optional_float dropout_rate;
} Modes;

/* Variables that random nodes draw by. */
typedef struct Randomness {
    const Tensor *dropout_key, *noise_key; /* uint64 scalars */
    const Tensor *piece; /* NULL for a whole batch; else its first example, and how many it has */
} Randomness;

/* Of ONNX or of ai.graphcore. */
bool is_batch_norm(const Node *node);
bool is_dropout(const Node *node);

enum { NORM_MEAN = 3, NORM_VARIANCE, NORM_INPUTS }; /* among the inputs of BatchNormalization */

bool uses_batch_statistics(const Node *node, sard_mode mode);

Status enter_training_mode(Graph **graph, const Modes *modes, const Randomness *randomness,
                           Error *error);
Status enter_inference_mode(Graph **graph, Error *error);

/* In a graph as it was imported: replaces each of `statistics` with its value after all the nodes
 * that update it. */
void advance_statistics(Builder *b, sard_mode mode, Value **statistics, size_t count);

/* How many nodes of a model's graph are in training mode, whatever is fed. */
size_t count_training_nodes(const Graph *graph);
/* The model with those in inference mode. */
Status inference_model(const Model *model, Model **switched, Error *error);

#endif
