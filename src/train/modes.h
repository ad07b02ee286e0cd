/* Dropout and BatchNormalization behave one way in a training step and another in inference. A step
 * runs them as the file says; evaluation always runs them in inference mode. */
#ifndef SARD_TRAIN_MODES_H
#define SARD_TRAIN_MODES_H

#include "ir/graph.h"

/* Makes Dropout draw from `key`, a uint64 scalar that the trainer changes for each step. */
Status enter_training_mode(Graph **graph, const Tensor *key, Error *error);
Status enter_inference_mode(Graph **graph, Error *error);

/* For a node that updates the running statistic at input `index`, the output that replaces it. */
const Value *updated_statistic(const Node *node, int index);

#endif
