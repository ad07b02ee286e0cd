/* Reverse-mode differentiation, as a transform that appends nodes to a sorted graph. */
#ifndef SARD_REWRITE_REVERSE_H
#define SARD_REWRITE_REVERSE_H

#include "ir/builder.h"

/* Sets gradients[i] to the gradient for wrt[i], given that of `of`; NULL where `of` does not depend
 * on it. A path that cannot be differentiated is an error that names the node. */
Status differentiate(Builder *b, Value *of, Value *seed, const ValueList *wrt, Value **gradients);

/* Grad.through_body. */
void differentiate_body(Builder *b, const Graph *body, Value *const *sources, Value *const *dy,
                        const bool *needs, Value **dx);

#endif
