/* Finds the valid nodes that sard cannot run or differentiate, by trying them. */
#ifndef SARD_TRAIN_LIMITS_H
#define SARD_TRAIN_LIMITS_H

#include "edit/parameters.h"
#include "ir/problems.h"

/* `graph` comes from validate_model. Gradients are for the parameters and the float inputs. */
Status find_limits(const Graph *graph, const ParameterList *parameters, Problems *problems,
                   Error *error);

#endif
