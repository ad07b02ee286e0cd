/* Drops the nodes that print, which other runtimes lack. */
#include "ir/prints.h"

#include "rewrite/stages.h"

static Refusal drop_print(Builder *b, const Node *node, Value **results) {
    (void)b;
    results[0] = node->inputs[0];
    return APPLIED;
}

const Rule DROP_PRINTS = {"drop-prints", PRINT_OPERATOR, drop_print,
                          "Drops PrintTensor, which other runtimes lack."};
