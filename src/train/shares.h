/* A piece's share of its batch's loss: the shares add up to the loss, as their gradients do.
 *
 * A loss is sums over the examples, scaled by factors such as one over the number of labels. A
 * share keeps the piece's own sums, and takes the factors from the whole batch. */
#ifndef SARD_TRAIN_SHARES_H
#define SARD_TRAIN_SHARES_H

#include "train/examples.h"

enum { MOST_COUNTS = 64 };

typedef struct Share {
    Value *loss;
    /* Sums over the examples that need no weight, as float64 scalars. `totals` holds each one's sum
     * over all pieces. */
    ValueList counts;
    /* If the loss is not of that form, the node that shows it. The share is then the piece's own
     * loss, times `fraction`. */
    const Node *doubted;
} Share;

/* `fraction` is the piece's part of the examples, and `totals` has MOST_COUNTS elements. Both are
 * float64 variables. */
Share build_share(Builder *b, const Examples *examples, Value *loss, Value *fraction,
                  Value *totals);

#endif
