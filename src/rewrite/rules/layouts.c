/* Converters from channels-last frameworks wrap each layer in Transposes, which then stand on both
 * sides of every activation. */
#include "ir/schema.h"
#include "rewrite/model_rules.h"

#include <string.h>

/* It bounds the recursion too. */
enum { MOST_NODES_BETWEEN = 16, MOST_OPERANDS = 3 };

/* The elementwise nodes before a Transpose, readers first. */
typedef struct Region {
    IntList perm;
    const Node *nodes[MOST_NODES_BETWEEN];
    Value *rebuilt[MOST_NODES_BETWEEN];
    int count;
    bool cancels;
} Region;

static Value *before_inverse(const Value *value, const IntList *perm) {
    IntList own, wanted = perm_inverse(perm);
    Value *source = match_transpose(value, &own);
    return source && own.count == wanted.count &&
                   !memcmp(own.at, wanted.at, (size_t)own.count * sizeof *own.at)
               ? source
               : NULL;
}

static int place_of(const Region *region, const Node *node) {
    int place = 0;
    while (place < region->count && region->nodes[place] != node)
        place++;
    return place;
}

static bool is_elementwise(const Node *node, int rank) {
    const Schema *schema = node ? node_schema(node) : NULL;
    return schema && !schema_attr(schema, "axis") && node_has_trait(node, OP_ELEMENTWISE) &&
           node->op->effect == EFFECT_NONE && node->output_count == 1 &&
           node->input_count <= MOST_OPERANDS && node->outputs[0]->facts.rank == rank;
}

/* Whether the value can be had transposed at no cost. */
static bool extend(Region *region, const Value *value) {
    if (!value || value->facts.rank == 0 || value->facts.data)
        return true;
    if (before_inverse(value, &region->perm))
        return region->cancels = true;
    const Node *node = value->producer;
    if (place_of(region, node) < region->count)
        return true;
    if (!is_elementwise(node, region->perm.count) || region->count == MOST_NODES_BETWEEN)
        return false;
    region->nodes[region->count++] = node;
    for (int i = 0; i < node->input_count; i++)
        if (!extend(region, node->inputs[i]))
            return false;
    return true;
}

static bool is_closed(Builder *b, const Region *region) {
    for (int place = 0; place < region->count; place++) {
        const Value *value = region->nodes[place]->outputs[0];
        size_t reads = place == 0;
        for (int reader = 0; reader < region->count; reader++)
            for (int i = 0; i < region->nodes[reader]->input_count; i++)
                reads += region->nodes[reader]->inputs[i] == value;
        if (rule_readers(b, value) > reads)
            return false;
    }
    return true;
}

/* The new nodes fold. */
static Value *transposed_constant(Builder *b, Value *value, const IntList *perm) {
    if (tensor_count(value->facts.data) == 1)
        return value;
    int missing = perm->count - value->facts.rank;
    Value *whole =
        missing ? OP(b, "Unsqueeze", value, build_axes(b, axis_range(0, missing))) : value;
    return build_transpose(b, whole, perm->at);
}

static Value *transposed(Builder *b, Region *region, Value *value) {
    if (!value || value->facts.rank == 0)
        return value;
    if (value->facts.data)
        return transposed_constant(b, value, &region->perm);
    int place = place_of(region, value->producer);
    if (place == region->count)
        return before_inverse(value, &region->perm);
    const Node *node = region->nodes[place];
    if (!region->rebuilt[place]) {
        Value *inputs[MOST_OPERANDS];
        for (int i = 0; i < node->input_count; i++)
            inputs[i] = transposed(b, region, node->inputs[i]);
        region->rebuilt[place] = build_variant(b, node, node->attrs, inputs, node->input_count);
    }
    return region->rebuilt[place];
}

static Refusal cancel_transposes(Builder *b, const Node *node, Value **results) {
    Region region = {0};
    Value *x = match_transpose(node->outputs[0], &region.perm);
    if (!x || !extend(&region, x) || !region.cancels || !region.count || !is_closed(b, &region))
        return "the input is not computed elementwise, for it alone, from the inverse Transpose";
    results[0] = transposed(b, &region, x);
    return APPLIED;
}

const Rule CANCEL_TRANSPOSES = {"cancel-transposes", "Transpose", cancel_transposes,
                                "Drops inverse Transposes around elementwise nodes."};
