#include "rewrite/match.h"

#include "ir/builder.h"
#include "ir/infer.h"
#include <math.h>

/* Every node of a chain is matched in turn, so following a long one to its end is quadratic. */
enum { MOST_SCALES_PEELED = 8 };

Value *match_input(const Value *value, const char *name, int index) {
    const Node *node = produced_by(value, name);
    return node ? node_input(node, index) : NULL;
}

bool match_number(const Value *value, double expected) {
    double number;
    return value && facts_scalar(&value->facts, &number) &&
           fabs(number - expected) <= 1e-7 * fabs(expected);
}

static Value *beside_scalar(const Node *node, int side, double *scalar) {
    Value *other = node->inputs[1 - side];
    const Facts *constant = &node->inputs[side]->facts;
    return constant->rank <= other->facts.rank && facts_scalar(constant, scalar) ? other : NULL;
}

Value *match_with_scalar(const Value *value, const char *name, double *scalar) {
    const Node *node = produced_by(value, name);
    if (!node || node->input_count != 2)
        return NULL;
    Value *other = beside_scalar(node, 1, scalar);
    return other ? other : beside_scalar(node, 0, scalar);
}

Value *match_scaled(Value *value, double *factor) {
    for (int peeled = 0; peeled < MOST_SCALES_PEELED; peeled++) {
        double scalar;
        const Node *division = produced_by(value, "Div");
        Value *inner = division ? beside_scalar(division, 1, &scalar)
                                : match_with_scalar(value, "Mul", &scalar);
        if (!inner || !dtype_is(inner->facts.dtype, TYPES_FLOAT))
            return value;
        *factor = division ? *factor / scalar : *factor * scalar;
        value = inner;
    }
    return value;
}

Value *match_transpose(const Value *value, IntList *perm) {
    const Node *node = produced_by(value, "Transpose");
    if (!node || !facts_are_known(&value->facts))
        return NULL;
    const Attr *attr = node_attr(node, "perm");
    perm->count = value->facts.rank;
    for (int axis = 0; axis < perm->count; axis++)
        perm->at[axis] = attr ? attr->ints[axis] : perm->count - 1 - axis;
    return node->inputs[0];
}

static bool keeps_axes_before(const IntList *perm, int end) {
    for (int axis = 0; axis < end; axis++)
        if (perm->at[axis] != axis)
            return false;
    return true;
}

bool perm_is_identity(const IntList *perm) {
    return keeps_axes_before(perm, perm->count);
}

bool perm_swaps_last_axes(const IntList *perm) {
    return keeps_axes_before(perm, perm->count - 2) && !perm_is_identity(perm);
}

IntList perm_inverse(const IntList *perm) {
    IntList inverse = {.count = perm->count};
    for (int axis = 0; axis < perm->count; axis++)
        inverse.at[perm->at[axis]] = axis;
    return inverse;
}

bool match_list(const Node *node, const char *name, int index, IntList *list) {
    const Attr *attr = node ? node_attr(node, name) : NULL;
    if (!node || (attr && attr->count > MAX_CONTENTS))
        return false;
    for (list->count = 0; attr && list->count < (int)attr->count; list->count++)
        list->at[list->count] = attr->ints[list->count];
    return !node_input(node, index) || facts_ints(&node->inputs[index]->facts, list);
}

bool match_reduced_axes(const Node *node, uint32_t *axes) {
    IntList listed;
    if (!match_list(node, "axes", 1, &listed) || !facts_are_known(&node->outputs[0]->facts))
        return false;
    int rank = node->inputs[0]->facts.rank;
    *axes = listed.count || node_int(node, "noop_with_empty_axes", 0) ? 0 : axis_range(0, rank);
    for (int i = 0; i < listed.count; i++)
        *axes |= 1U << normalised_axis(listed.at[i], rank);
    return true;
}
