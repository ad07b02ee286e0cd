/* Looking back from a value at how it was computed. Every function takes NULL and gives NULL or
 * false for it, so matches chain without a check at each link. */
#ifndef SARD_REWRITE_MATCH_H
#define SARD_REWRITE_MATCH_H

#include "ir/graph.h"

/* Input `index` of the value's producer, if that is the operator `name`. */
Value *match_input(const Value *value, const char *name, int index);

/* Whether it is a one-element constant equal to `expected`, to float32's precision. */
bool match_number(const Value *value, double expected);

/* For `x name constant` in either order, where the one-element constant leaves the rank as it is:
 * gives x and the constant. */
Value *match_with_scalar(const Value *value, const char *name, double *scalar);

/* Peels multiplications and divisions by scalars off the value, folding them into `*factor`. */
Value *match_scaled(Value *value, double *factor);

/* The input of a Transpose, and its permutation. */
Value *match_transpose(const Value *value, IntList *perm);
bool perm_is_identity(const IntList *perm);
bool perm_swaps_last_axes(const IntList *perm);
IntList perm_inverse(const IntList *perm);

/* A list that older opsets have as the attribute `name`, and newer ones as input `index`. It is
 * empty if the node has neither; false if it is not known. */
bool match_list(const Node *node, const char *name, int index, IntList *list);

/* The axes that a node of the Reduce family reduces, if they are known. */
bool match_reduced_axes(const Node *node, uint32_t *axes);

#endif
