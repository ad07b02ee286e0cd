/* Running a node's `infer`, and the helpers that `infer` functions share. */
#ifndef SARD_IR_INFER_H
#define SARD_IR_INFER_H

#include "ir/op.h"

/* Checks the node against its schema and sets its outputs' facts. They stay unknown if an input's
 * type or rank is. An error names the node. */
Status node_infer(Node *node, Graph *graph, Error *error);
/* Puts the node and its inputs' shapes in front of the message. */
void error_name_node(Error *error, const Node *node, const Facts *const *inputs);

#define INFER_FAIL(in, ...) FAIL((in)->error, SARD_INVALID_MODEL, __VA_ARGS__)

/* NULL if the input is omitted. */
const Facts *infer_input(const Infer *in, int index);

/* These set output `index`, and do nothing if the node has no such output. */
Status infer_output(Infer *in, int index, DType dtype, int rank, const Dim *dims);
Status infer_output_like(Infer *in, int index, const Facts *like);
/* For sizes that depend on data. Inference runs again when the data is there. */
Status infer_output_unsized(Infer *in, int index, DType dtype, int rank);
/* The shape is the contents of the integer vector `shape`, as far as they are known. */
Status infer_output_shaped_by(Infer *in, int index, DType dtype, const Facts *shape);
/* Records the elements of an output that is already set, if it is a small integer tensor. */
Status infer_contents(Infer *in, int index, const DimList *contents);

/* A whole `infer`: the output has the type and shape of input 0. */
Status infer_like_input(Infer *in);
/* For a view: passes input 0's contents on to output 0. */
Status infer_same_contents(Infer *in);

/* The length of a vector of sizes or axes; UNKNOWN_RANK if that is not fixed. */
Status infer_vector_length(const Infer *in, const Facts *vector, int *length);
/* Broadcasts `shape` with another, in place. */
Status infer_broadcast(const Infer *in, DimList *shape, int rank, const Dim *dims);
Status infer_broadcast_inputs(const Infer *in, DimList *shape);
/* Checks that `facts` broadcasts to a shape without enlarging it. */
Status infer_broadcasts_to(const Infer *in, const Facts *facts, int rank, const Dim *dims);
/* Checks that `facts` may have exactly this shape. */
Status infer_same_shape(const Infer *in, const Facts *facts, int rank, const Dim *dims);
/* Checks an axis, and counts a negative one from the end. */
Status infer_axis(const Infer *in, int64_t axis, int rank, int *normalised);
/* The same for a list without repeats; gives one bit for each axis. */
Status infer_axes(const Infer *in, const IntList *axes, int rank, uint32_t *mask);
/* A list that is the attribute `name` before opset `input_since`, and an input from then on. */
typedef enum ListState { LIST_ABSENT, LIST_KNOWN, LIST_UNKNOWN } ListState;
Status infer_list(const Infer *in, const char *name, int input_since, int index, IntList *list,
                  ListState *state);

/* For an axis that `infer` has checked. */
static inline int normalised_axis(int64_t axis, int rank) {
    return (int)(axis < 0 ? axis + rank : axis);
}

#endif
