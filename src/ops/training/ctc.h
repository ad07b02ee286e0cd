/* What ai.sard.Ctc shares with its expansion. */
#ifndef SARD_OPS_TRAINING_CTC_H
#define SARD_OPS_TRAINING_CTC_H

#include "ir/builder.h"

enum { CTC_SCORES, CTC_LABELS, CTC_FRAMES, CTC_LABEL_COUNTS };

void expand_ctc(Builder *b, const Node *node, Value **results);

#endif
