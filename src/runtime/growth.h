/* Values that grow in place from run to run, as a decoder's cache does. They are stored with the
 * axis that grows first, so that what a run joins on lies behind what is there. */
#ifndef SARD_RUNTIME_GROWTH_H
#define SARD_RUNTIME_GROWTH_H

#include "ir/op.h"

enum { DOES_NOT_GROW = -1 };

/* Memory from claimed_buffer, or none. */
typedef struct Room {
    void *memory;
    size_t bytes;
} Room;

/* A request's last `count` feeds, each of which is followed by the fetch as far from the end. Those
 * that grow are fed, and come out, as they are stored. */
typedef struct Growth {
    size_t count;
    const int *axes; /* in the model's order of axes; or DOES_NOT_GROW */
    /* Where each fetch may be written. If the feed lies there, it stays as it is. The run replaces
     * a room that is too small, and the requester frees both. */
    Room *rooms;
} Growth;

/* The axis along which `output` is `input` with more joined on behind, or DOES_NOT_GROW. The graph
 * has been normalised. */
int growing_axis(const Value *output, const char *input);

/* Axis i of the stored value is the model's axis at[i]; or, with `is_inverse`, the reverse. */
IntList growth_order(int axis, int rank, bool is_inverse);
/* The same data, with the sizes in that order. */
Tensor shape_in_order(const Tensor *tensor, const IntList *order);

/* Has the normalised graph take and give the values that grow as they are stored. `inputs` are the
 * feeds that `growth` counts. */
Status store_for_growth(Graph **graph, const Growth *growth, const sard_feed *inputs, Error *error);

/* A Concat on the first axis, whose output lies in a room. */
extern const Op APPEND_OP;
size_t append_room(const Node *append);
Status room_reserve(Room *room, size_t bytes, Error *error);

#endif
