/* Inference for sequences. */
#ifndef SARD_OPS_COLLECTION_ITEMS_H
#define SARD_OPS_COLLECTION_ITEMS_H

#include "ir/infer.h"

/* Checks an input's kind, as far as it is known. */
Status check_kind(const Infer *in, int index, ValueKind kind);

/* Sets output 0 to a sequence of exactly these tensors. */
Status infer_sequence_of(Infer *in, DType dtype, const Facts *each, int64_t count);
/* Sets output 0 to a sequence of tensors like `item`. `length` may be NULL, if it is not known. */
Status infer_sequence_like(Infer *in, const Facts *item, const Dim *length);

/* What holds of any item of a collection. */
Status infer_any_item(const Infer *in, const Facts *collection, Facts *item);
/* The facts of each item, or NULL if they are not known. */
const Facts *known_items(const Facts *sequence, int64_t *count);

#endif
