/* Finds attention's keys and values where a decoder's cache has them, behind the nodes that would
 * copy them for each token. */
#include "cpu/lower.h"
#include "rewrite/match.h"

#include <string.h>

enum { QUERY, KEY, VALUE, MASK };
enum { RANK = 4, GROUP_AXIS = 2 };

/* Transpose(Cast(source), perm), with or without the Cast. */
typedef struct Operand {
    Value *source;
    IntList perm;
    bool is_cast, is_transposed_before_cast;
} Operand;

static Operand peel(Value *value) {
    Operand operand = {value, layout_order(LAYOUT_PLAIN, RANK)};
    for (;;) {
        IntList inner;
        Value *transposed = match_transpose(operand.source, &inner);
        Value *cast = operand.is_cast ? NULL : match_input(operand.source, "Cast", 0);
        if (!transposed && !cast)
            return operand;
        for (int axis = 0; transposed && axis < RANK; axis++)
            operand.perm.at[axis] = inner.at[operand.perm.at[axis]];
        operand.is_transposed_before_cast |= transposed && operand.is_cast;
        operand.is_cast |= cast != NULL;
        operand.source = transposed ? transposed : cast;
    }
}

/* Whether `split` is `x` with one more axis behind the heads. */
static bool adds_group_axis(const Facts *x, const Facts *split) {
    if (x->rank != RANK || split->rank != RANK + 1)
        return false;
    for (int axis = 0; axis < RANK; axis++)
        if (!dim_equal(x->dims[axis], split->dims[axis + (axis >= GROUP_AXIS)]))
            return false;
    return true;
}

/* A grouped-query model repeats each head of [batch, heads, positions, size] by Unsqueeze, Expand
 * and Reshape. Looks through those, and gives the number of repeats. */
static int64_t peel_repeats(Operand *operand) {
    IntList heads_first = layout_order(LAYOUT_HEADS_FIRST, RANK);
    Value *wide = match_input(operand->source, "Reshape", 0);
    Value *narrow = match_input(wide, "Expand", 0);
    Value *heads = narrow && narrow->producer && node_has_trait(narrow->producer, OP_VIEW)
                       ? narrow->producer->inputs[0]
                       : NULL;
    if (!heads || !adds_group_axis(&heads->facts, &narrow->facts) ||
        !adds_group_axis(&heads->facts, &wide->facts) || !dim_is_fixed(heads->facts.dims[1]) ||
        !dim_is_fixed(wide->facts.dims[GROUP_AXIS]) ||
        memcmp(operand->perm.at, heads_first.at, RANK * sizeof *heads_first.at) != 0)
        return 1;
    int64_t repeats = wide->facts.dims[GROUP_AXIS].constant;
    DimList repeated = facts_shape(&heads->facts);
    repeated.at[1].constant *= repeats;
    if (!facts_same_shape(&(Facts){.rank = RANK, .dims = repeated.at}, &operand->source->facts))
        return 1;
    operand->source = heads;
    return repeats;
}

static Value *build_operand(Builder *b, const Operand *operand) {
    return build_transpose(b, build_cast(b, operand->source, SARD_FLOAT32), operand->perm.at);
}

Refusal find_cached_operands(Builder *b, const Node *node, Value **results) {
    if (!node_is(node, "ai.sard.Attention"))
        return "it is not attention";
    Operand keys = peel(node->inputs[KEY]), values = peel(node->inputs[VALUE]);
    Operand shared_keys = keys, shared_values = values;
    int64_t group = peel_repeats(&shared_keys);
    Attrs attrs = node->attrs;
    if (group > 1 && group == peel_repeats(&shared_values) && !node_attr(node, "group")) {
        keys = shared_keys;
        values = shared_values;
        attrs = attrs_with(b, node, attr_int("group", group));
    } else if (!keys.is_transposed_before_cast && !values.is_transposed_before_cast) {
        return "nothing copies its keys and values without need";
    }
    Value *key = build_operand(b, &keys), *value = build_operand(b, &values);
    results[0] = OP_WITH(b, "ai.sard.Attention", attrs, node->inputs[QUERY], key, value,
                         node_input(node, MASK));
    return APPLIED;
}
