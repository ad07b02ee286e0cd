/* Joining steps of a binding into one, so that a back end can run them together. The members move
 * up to the first of them, and the steps between them run afterwards. */
#ifndef SARD_RUNTIME_JOIN_H
#define SARD_RUNTIME_JOIN_H

#include "runtime/plan.h"

enum { MAX_JOINED = 12 };

/* Pure steps, by their rising indices in the binding. */
typedef struct Members {
    size_t at[MAX_JOINED];
    int count;
} Members;

static inline const Tensor *bound_tensor(const Binding *binding, const Value *value) {
    return &binding->slots[value->id]->tensor;
}

/* The index of the step from `first` up to `end` that writes the value, or what it is a view of; or
 * `end` if there is none. */
size_t find_writer(const Binding *binding, const Value *value, size_t first, size_t end);

/* Whether anything but the members reads this output of one of them. */
bool value_escapes(const Binding *binding, const Members *members, const Value *value);

/* The joined step's node lists what it reads from outside, and the outputs that escape. The other
 * outputs get no place in memory. The members after the first become steps without a node. */
void join_steps(Binding *binding, const Members *members, Step joined);
/* Removes those. */
void close_up_steps(Binding *binding);

#endif
