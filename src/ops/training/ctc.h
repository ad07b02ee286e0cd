/* What ai.sard.Ctc shares with its expansion, and with the decoder. */
#ifndef SARD_OPS_TRAINING_CTC_H
#define SARD_OPS_TRAINING_CTC_H

#include "ir/builder.h"
#include <math.h>

enum { CTC_SCORES, CTC_LABELS, CTC_FRAMES, CTC_LABEL_COUNTS };

static inline double log_sum(double a, double b) {
    return a == -INFINITY ? b : b == -INFINITY ? a : MAX(a, b) + log1p(exp(-fabs(a - b)));
}

void expand_ctc(Builder *b, const Node *node, Value **results);

#endif
