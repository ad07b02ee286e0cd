/* Cast, to and from strings. */
#ifndef SARD_OPS_ELEMENTWISE_CAST_TEXT_H
#define SARD_OPS_ELEMENTWISE_CAST_TEXT_H

#include "ir/eval.h"

Status cast_to_text(const Eval *e, const Tensor *numbers, const Tensor *strings);
/* `numbers` is float64, int64 or uint64. A string that is not a number is an error. */
Status cast_from_text(const Eval *e, const Tensor *strings, const Tensor *numbers);

#endif
