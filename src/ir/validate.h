/* Checks a whole model against ONNX's rules. Shapes in value_info are hints, and go unchecked. */
#ifndef SARD_IR_VALIDATE_H
#define SARD_IR_VALIDATE_H

#include "ir/model.h"
#include "ir/problems.h"

/* Adds what is invalid, and the operators and opsets that sard lacks. `*inferred` is a sorted copy
 * of the graph in `arena`, in which a node's outputs have facts only if all is well with it. */
Status validate_model(const Model *model, Problems *problems, Arena *arena, Graph **inferred,
                      Error *error);

#endif
