/* What Scan shares with its first version, in which everything has a batch axis in front. */
#ifndef SARD_OPS_CONTROL_SCAN_H
#define SARD_OPS_CONTROL_SCAN_H

#include "ir/builder.h"

enum { SCAN_UNBATCHED_SINCE = 9 };

/* One step's part of a scanned input. `length` becomes the best known number of steps. */
Status infer_slice(const Infer *in, const Facts *whole, int64_t axis, Facts *slice, Dim *length);

Status infer_batched_scan(Infer *in);
void upgrade_batched_scan(Builder *b, const Node *node, Value **results);

#endif
