/* The values and gradients that a caller asks a trainer for by name. */
#ifndef SARD_TRAIN_FETCHES_H
#define SARD_TRAIN_FETCHES_H

#include "runtime/import.h"

/* Appends the values to `wrt`, and has the import keep each from folding or merging away. */
Status resolve_gradients(Import *import, sard_names names, ValueList *wrt);

typedef struct StepFetches {
    size_t *places; /* by name: where it is among the kept values */
    size_t count;
    size_t differentiated; /* for a place below this, the gradient is meant */
} StepFetches;

/* Appends one value for each name to `kept`, first those whose gradient is asked for. */
Status resolve_step_fetches(Import *import, sard_names names, ValueList *kept,
                            StepFetches *fetches);
/* Adds one output for each name, safe from the updates that follow. Both arrays go by place. */
void add_step_fetches(Builder *b, const StepFetches *fetches, Value *const *kept,
                      Value *const *gradients);

#endif
