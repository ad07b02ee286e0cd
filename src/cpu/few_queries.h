/* Attention for a decoder's step, where reading the keys and values is all of the cost. */
#ifndef SARD_CPU_FEW_QUERIES_H
#define SARD_CPU_FEW_QUERIES_H

#include "cpu/kernel.h"

/* Of an operand that is [example, position, head, size] to the operator, however it is stored. */
typedef struct HeadStrides {
    int64_t example, position, head;
    int64_t group; /* so many heads of the queries share each of its own */
} HeadStrides;

/* Of the queries, the keys or the values, where the queries are the input `first`. */
HeadStrides head_strides(const Setup *setup, int first, int which);

/* `head` is one of the queries'. */
static inline int64_t head_offset(const HeadStrides *strides, int64_t example, int64_t head) {
    return example * strides->example + head / strides->group * strides->head;
}

bool has_few_queries(const Setup *setup);
/* Sets setup->run too. */
Status bind_few_queries(Setup *setup);

#endif
