#include "ops/training/ctc.h"

void expand_ctc(Builder *b, const Node *node, Value **results) {
    (void)node;
    results[0] = results[1] = builder_fail(b, SARD_UNSUPPORTED, "CTC cannot be exported");
}
