/* What Scan shares with its gradient, and with its first version, which has a batch axis. */
#ifndef SARD_OPS_CONTROL_SCAN_H
#define SARD_OPS_CONTROL_SCAN_H

#include "ir/builder.h"
#include "ops/control/bodies.h"

enum { SCAN_UNBATCHED_SINCE = 9 };

/* An axis or a direction. */
int64_t scan_setting(const Node *node, const char *name, int index);
Carried scan_carried(const Node *node);

/* One step's part of a scanned input. `length` becomes the best known number of steps. */
Status infer_slice(const Infer *in, const Facts *whole, int64_t axis, Facts *slice, Dim *length);

void grad_scan(const Grad *g);

Status infer_batched_scan(Infer *in);
void upgrade_batched_scan(Builder *b, const Node *node, Value **results);

#endif
