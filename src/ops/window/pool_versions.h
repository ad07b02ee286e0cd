/* Converting MaxPool, AveragePool and LpPool to older opsets. */
#ifndef SARD_OPS_WINDOW_POOL_VERSIONS_H
#define SARD_OPS_WINDOW_POOL_VERSIONS_H

#include "ir/builder.h"

bool pool_differs_at(const Node *node, int opset);
void pool_downgrade(Builder *b, const Node *node, int opset, Value **results);

#define POOL_VERSIONS .differs_at = pool_differs_at, .downgrade = pool_downgrade

#endif
