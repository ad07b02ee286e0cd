/* Looks through sequences and optionals whose items are known, as exporters write them for a split
 * or a list. What is left is tensors, which fuse and have their places planned. */
#include "ir/body.h"
#include "rewrite/stages.h"

static int64_t known_length(const Value *sequence) {
    const Items *items = sequence->facts.kind == VALUE_SEQUENCE ? sequence->facts.items : NULL;
    return items && items->each ? items->length.constant : -1;
}

static bool list_parts(Builder *b, const Node *node, int count, Value **items) {
    Value *x = node->inputs[0], *split = node_input(node, 1);
    int64_t axis = node_int(node, "axis", 0), lengths[MOST_ITEMS_KNOWN];
    const Facts *each = node->outputs[0]->facts.items->each;
    bool drops_axis = each[0].rank < x->facts.rank;
    if (split && split->facts.rank == 1) {
        split = build_cast(b, split, SARD_INT64);
    } else {
        for (int i = 0; i < count; i++)
            lengths[i] = drops_axis ? 1 : facts_dim(&each[i], (int)axis).constant;
        split = build_ints(b, count, lengths);
    }
    build_node(b, "Split", ATTRS(attr_int("axis", axis)), VALUES(x, split), items, count);
    for (int i = 0; drops_axis && i < count; i++)
        items[i] = OP(b, "Squeeze", items[i], INTS(b, axis));
    return true;
}

/* `items` has room for known_length of them. */
static bool list_items(Builder *b, const Value *sequence, Value **items) {
    int count = (int)known_length(sequence);
    const Node *node = sequence->producer;
    for (; count > 0 && node_is(node, "SequenceInsert") && !node_input(node, 2);
         node = node->inputs[0]->producer)
        items[--count] = node->inputs[1];
    if (count > 0 && node_is(node, "SplitToSequence"))
        return list_parts(b, node, count, items);
    for (int i = 0; i < count && node_is(node, "SequenceConstruct"); i++)
        items[i] = node->inputs[i];
    return count == 0 || node_is(node, "SequenceConstruct");
}

static Refusal take_item(Builder *b, const Node *node, Value **results) {
    Value *items[MOST_ITEMS_KNOWN];
    IntList position;
    int64_t count = known_length(node->inputs[0]);
    if (count < 1 || !facts_ints(&node->inputs[1]->facts, &position) || position.at[0] < -count ||
        position.at[0] >= count || !list_items(b, node->inputs[0], items))
        return "the item is not known";
    results[0] = items[position.at[0] < 0 ? position.at[0] + count : position.at[0]];
    return APPLIED;
}

static Refusal join_items(Builder *b, const Node *node, Value **results) {
    Value *items[MOST_ITEMS_KNOWN];
    int64_t count = known_length(node->inputs[0]), axis = node_int(node, "axis", 0);
    if (count < 1 || node->inputs[0]->facts.rank == UNKNOWN_RANK ||
        !list_items(b, node->inputs[0], items))
        return "the items are not known";
    for (int i = 0; node_int(node, "new_axis", 0) && i < count; i++)
        items[i] = OP(b, "Unsqueeze", items[i], INTS(b, axis));
    results[0] = build_concat(b, (int)axis, items, (int)count);
    return APPLIED;
}

static Refusal unwrap_optional(Builder *b, const Node *node, Value **results) {
    (void)b;
    Value *given = node->inputs[0];
    const Node *wrapper = produced_by(given, "Optional");
    if (wrapper ? !node_input(wrapper, 0)
                : given->facts.kind == VALUE_OPTIONAL || facts_are_untyped(&given->facts))
        return "the optional may be empty";
    results[0] = wrapper ? wrapper->inputs[0] : given;
    return APPLIED;
}

static Refusal drop_identity(Builder *b, const Node *node, Value **results) {
    (void)b;
    if (node->inputs[0]->facts.kind == VALUE_TENSOR)
        return "it is of a tensor";
    results[0] = node->inputs[0];
    return APPLIED;
}

const Rule TAKE_KNOWN_ITEM = {"take-known-item", "SequenceAt", take_item,
                              "Takes an item from the tensors that a sequence was made of."};
const Rule JOIN_KNOWN_ITEMS = {"join-known-items", "ConcatFromSequence", join_items,
                               "Makes a Concat of a ConcatFromSequence whose items are known."};
const Rule UNWRAP_OPTIONAL = {"unwrap-optional", "OptionalGetElement", unwrap_optional,
                              "Takes the value that an optional was made of."};
const Rule DROP_COLLECTION_IDENTITY = {"drop-collection-identity", "Identity", drop_identity};
