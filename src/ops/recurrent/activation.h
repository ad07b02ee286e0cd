/* The activation functions that a recurrent layer names in its attributes. */
#ifndef SARD_OPS_RECURRENT_ACTIVATION_H
#define SARD_OPS_RECURRENT_ACTIVATION_H

#include "ir/builder.h"

enum { MOST_ACTIVATIONS = 6 };

typedef struct Activation {
    const struct ActivationKind *kind;
    double alpha, beta;
} Activation;

/* `defaults` are one direction's, and end in NULL. Gives those of the first direction, then those
 * of the second. */
Status read_activations(const Node *node, const char *const *defaults, int directions,
                        Activation *activations, Error *error);
/* Whether they are the defaults, in every direction. */
bool are_default_activations(const Activation *activations, const char *const *defaults,
                             int directions);
Value *build_activation(Builder *b, Activation activation, Value *x);

#endif
