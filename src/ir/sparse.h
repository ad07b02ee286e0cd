/* Sparse tensors. A file holds the values and indices; everything else sees a dense constant. */
#ifndef SARD_IR_SPARSE_H
#define SARD_IR_SPARSE_H

#include "ir/attr.h"

typedef struct SparseForm {
    const StoredTensor *values; /* a vector */
    /* Ascending: a vector of row-major positions, or a row of coordinates for each value. May be
     * NULL if there are no values. */
    const StoredTensor *indices;
    Bytes unknown;
} SparseForm;

/* Checks the form, and gives the dense tensor that is saved in it. The form must outlive that. */
Status sparse_expand(const SparseForm *form, int64_t rank, const int64_t *shape, Arena *arena,
                     StoredTensor **dense, Error *error);

#endif
