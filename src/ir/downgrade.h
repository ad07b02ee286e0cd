/* For an operator's `differs_at` and `downgrade`.
 *
 * `downgrade` may build other operators as usual, in their newest spelling: each is converted in
 * turn. Its own operator it builds with build_respelled, as the older opset spells it. */
#ifndef SARD_IR_DOWNGRADE_H
#define SARD_IR_DOWNGRADE_H

#include "ir/builder.h"
#include "ir/schema.h"

/* Whether going to `opset` takes the node across a change that came with the opset `since`. */
static inline bool node_crosses(const Node *node, int opset, int since) {
    return (node->opset < since) != (opset < since);
}

/* Whether any input or output is of that kind. */
bool node_handles(const Node *node, ValueKind kind);
/* For the operators that pass on values of any kind, which got sequences first and optionals later.
 */
bool passes_later_collections(const Node *node, int opset, int sequences_since);

/* Adds the node at `opset`, with other inputs. `changes` take the place of the attributes of their
 * names, and the defaults that the opset lacks are left out. */
void build_respelled(Builder *b, const Node *node, int opset, Attrs changes, Value *const *inputs,
                     int input_count, Value **results);

/* Among the changes: leaves the attribute out. */
static inline Attr attr_omitted(const char *name) {
    return (Attr){.name = name};
}

/* An input as an attribute, which is omitted if the input is, or is empty. The builder fails unless
 * it is a constant. */
Attr attr_from_ints(Builder *b, const char *name, const Value *input);
Attr attr_from_int(Builder *b, const char *name, const Value *input);
Attr attr_from_float(Builder *b, const char *name, const Value *input);

/* `given` has an element for each of `axes`, `parts` times over. Gives the same for every axis of
 * x, with the element of `fill` that is at the same place, or its only one, for the others. */
Value *build_for_all_axes(Builder *b, const Value *x, const Attr *axes, Value *given, Value *fill,
                          int parts);

/* Whether the attribute has its default value in `from`, and `to` lacks it. */
bool attr_is_needless(const Attr *attr, const Schema *from, const Schema *to);
Status check_attrs_exist(Attrs attrs, const Schema *schema, Error *error);

#endif
