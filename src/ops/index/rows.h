/* What the gathers and scatters share. Each turns its indices into the offsets of rows in the
 * indexed tensor; the rows then move the same way for all of them. */
#ifndef SARD_OPS_INDEX_ROWS_H
#define SARD_OPS_INDEX_ROWS_H

#include "ir/builder.h"
#include "ir/eval.h"

typedef struct Rows {
    int64_t *offsets; /* in elements, and all in range */
    int64_t count, length;
} Rows;

typedef enum Reduction {
    REDUCE_NONE,
    REDUCE_ADD,
    REDUCE_MUL,
    REDUCE_MAX,
    REDUCE_MIN,
    REDUCE_MEAN
} Reduction;

/* Finds the rows of `data` that the node's input 1 names. */
typedef Status (*RowFinder)(const Eval *e, const Tensor *data, Rows *rows);

/* Whole slices along the node's axis, as in Gather. */
Status find_slices(const Eval *e, const Tensor *data, Rows *rows);
/* Single elements, as in GatherElements. */
Status find_elements(const Eval *e, const Tensor *data, Rows *rows);
/* Slices named by tuples of coordinates, as in GatherND. */
Status find_tuples(const Eval *e, const Tensor *data, Rows *rows);

/* The slices at `count` positions along an axis, which the caller has checked. */
Status rows_along_axis(const Eval *e, const Tensor *data, int axis, const int64_t *positions,
                       int64_t count, Rows *rows);
void rows_gather(Pool *pool, const Rows *rows, const Tensor *data, const Tensor *packed);
/* Takes any reduction but the mean. All but REDUCE_NONE need a type that sard computes with. */
void rows_scatter(const Rows *rows, Reduction reduction, const Tensor *packed, const Tensor *data);
/* Sets `data`, which is made of whole rows, to the sums of the rows that go there. */
void rows_sum(Pool *pool, const Rows *rows, const Tensor *packed, const Tensor *data);

/* These check inputs 0 and 1, the data and the indices, and give the shape that they select. */
Status infer_selected_elements(const Infer *in, DimList *shape);
Status infer_selected_tuples(const Infer *in, DimList *shape);

#endif
