/* Attention for a decoder's step, where reading the keys and values is all of the cost. */
#ifndef SARD_CPU_FEW_QUERIES_H
#define SARD_CPU_FEW_QUERIES_H

#include "cpu/kernel.h"

/* Of an operand that is [example, position, head, size] to the operator, however it is stored. */
typedef struct HeadStrides {
    int64_t example, position, head;
} HeadStrides;

HeadStrides head_strides(const Tensor *operand, Layout layout);

bool has_few_queries(const Setup *setup);
/* Sets setup->run too. */
Status bind_few_queries(Setup *setup);

#endif
