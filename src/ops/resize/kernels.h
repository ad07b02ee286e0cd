/* The reference kernels of Resize and of its gradient. */
#ifndef SARD_OPS_RESIZE_KERNELS_H
#define SARD_OPS_RESIZE_KERNELS_H

#include "ir/op.h"

Status eval_resize(const Eval *e);
Status eval_resize_grad(const Eval *e);

#endif
