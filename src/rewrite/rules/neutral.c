/* Nodes that give back an input because of what their other inputs are. */
#include "rewrite/model_rules.h"

static const struct {
    const char *name;
    double neutral;
    bool commutes;
} ARITHMETIC[] = {{"Add", 0, true}, {"Sub", 0},       {"Mul", 1, true}, {"Div", 1},
                  {"Pow", 1},       {"And", 1, true}, {"Or", 0, true}};

static bool is_all(const Value *value, double number) {
    const Tensor *data = value->facts.data;
    return data && dtype_is(data->dtype, TYPES_ANY) && tensor_count(data) > 0 &&
           tensor_real_at(data, 0) == number && tensor_is_uniform(data);
}

static bool lists_only(const Node *node, const char *name, int index, int64_t number) {
    IntList list;
    bool holds = match_list(node, name, index, &list);
    for (int i = 0; holds && i < list.count; i++)
        holds = list.at[i] == number;
    return holds;
}

/* The input that is the result, provided that it has the result's shape. */
static Value *unchanged_if_same_shape(const Node *node) {
    for (size_t i = 0; i < COUNT_OF(ARITHMETIC); i++)
        for (int side = 0; node_is(node, ARITHMETIC[i].name) && side <= ARITHMETIC[i].commutes;
             side++)
            if (is_all(node->inputs[1 - side], ARITHMETIC[i].neutral))
                return node->inputs[side];
    if (node_is(node, "Where"))
        return is_all(node->inputs[0], 1)   ? node->inputs[1]
               : is_all(node->inputs[0], 0) ? node->inputs[2]
                                            : NULL;
    bool keeps_order = node_is(node, "Tile") || node_is(node, "Split") ||
                       (node_is(node, "Slice") && lists_only(node, "steps", 4, 1)) ||
                       (node_is(node, "Pad") && lists_only(node, "pads", 1, 0));
    return keeps_order ? node->inputs[0] : NULL;
}

/* These need no shapes. */
static bool only_copies(const Node *node) {
    const Value *input = node_input(node, 0);
    if (node_is(node, "Cast") || node_is(node, "CastLike"))
        return input->facts.dtype != SARD_UNDEFINED &&
               input->facts.dtype == node->outputs[0]->facts.dtype;
    return node_is(node, "Identity") ||
           (node->input_count == 1 && (node_is(node, "Concat") || node_is(node, "Sum")));
}

static Refusal drop_neutral(Builder *b, const Node *node, Value **results) {
    (void)b;
    if (node->output_count != 1)
        return "it has several outputs";
    bool is_copy = only_copies(node);
    Value *input = is_copy ? node->inputs[0] : unchanged_if_same_shape(node);
    if (!is_copy && !(input && facts_same_shape(&input->facts, &node->outputs[0]->facts)))
        return "the node may change its input";
    results[0] = input;
    return APPLIED;
}

static Refusal drop_dropout(Builder *b, const Node *node, Value **results) {
    const Value *mode = node_input(node, 2);
    if ((mode && !is_all(mode, 0)) || !rule_needs_one_output(b, node))
        return "it may be in training mode, or its mask is read";
    for (int i = 0; i < node->output_count; i++)
        results[i] = node->inputs[0];
    return APPLIED;
}

const Rule DROP_NEUTRAL = {
    "drop-neutral", NULL, drop_neutral,
    "Drops x + 0, x * 1, a Slice of everything, a Pad of nothing and the like."};
const Rule DROP_DROPOUT = {"drop-dropout", "Dropout", drop_dropout,
                           "Drops a Dropout that is not in training mode."};
