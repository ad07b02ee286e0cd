/* What the operators of ai.graphcore share. Their schemas are written in
 * tools/operator_generator/graphcore.py, which also makes their typed calls.
 *
 * Most are composites: nothing but an expansion, which checks the node as it goes, and from which
 * the outputs are inferred. So it may not read the facts of the node's outputs. */
#ifndef SARD_OPS_GRAPHCORE_COMPOSITE_H
#define SARD_OPS_GRAPHCORE_COMPOSITE_H

#include "ir/body.h"
#include "ir/infer.h"
#include "ir/prints.h"
#include "ops/graphcore/generated/schemas.h"

#define GRAPHCORE(type) .name = GRAPHCORE_DOMAIN "." #type, .oldest = 1, .schema = &GRAPHCORE_##type
#define COMPOSITE(type, expansion) GRAPHCORE(type), .infer = infer_by_expanding, .expand = expansion

/* The outputs stay unknown if the expansion needs sizes that are not fixed yet. */
Status infer_by_expanding(Infer *in);

/* The attribute, or else its schema's default. */
int64_t int_setting(const Node *node, const char *name);
double float_setting(const Node *node, const char *name);
const char *string_setting(const Node *node, const char *name);

/* These fail the builder unless something holds, and give whether all is still well. */
bool require(Builder *b, bool holds, const char *format, ...) PRINTF_LIKE(3);
bool require_rank(Builder *b, const Node *node, int input, int rank);
bool require_shape(Builder *b, const Node *node, int input, int rank, const Dim *dims);
bool require_axis(Builder *b, int64_t axis, int rank, int *normalised);
/* Without repeats. `attr` may be NULL, for none. */
bool require_axes(Builder *b, const Attr *attr, int rank, uint32_t *mask);
/* The place of a string attribute's value among `choices`, which end with NULL. */
bool require_choice(Builder *b, const Node *node, const char *name, const char *const *choices,
                    int *choice);

/* 0, 1, ... up to the one element of `count`. */
Value *build_count(Builder *b, Value *count);
/* Elements first to end - 1 along an axis. */
Value *build_between(Builder *b, Value *x, int axis, Value *first, Value *end);
Value *build_gather(Builder *b, Value *x, int axis, Value *indices);
Value *build_joined(Builder *b, Value *const *vectors, int count);
#define JOIN(b, ...) build_joined(b, VALUES(__VA_ARGS__))

#endif
