/* Spelling a node at another opset, where that changes its form alone. */
#include "rewrite/model_pass.h"

#include "ir/downgrade.h"
#include <string.h>

/* Operators whose older versions differ only in taking lists as attributes of the same names. */
static bool took_lists_as_attributes(const Node *node) {
    return !strncmp(node->type, "Reduce", strlen("Reduce")) || node_is(node, "Squeeze") ||
           node_is(node, "Unsqueeze") || node_is(node, "Slice");
}

static bool has_newest_meaning(const Op *op, int opset) {
    return op && opset >= op->oldest && opset >= op->newest_since;
}

/* `attrs` is the node's own array, with room for them. */
static bool lists_to_attributes(Builder *b, const Schema *schema, Node *node, Attr *attrs) {
    for (int i = 1; i < node->input_count; i++) {
        IntList list;
        if (!node->inputs[i])
            continue;
        if (!facts_ints(&node->inputs[i]->facts, &list) || !list.count)
            return false;
        const int64_t *kept = arena_copy(b->graph->arena, list.at, sizeof list.at);
        if (!builder_check_memory(b, kept != NULL))
            return false;
        attrs[node->attrs.count++] = attr_ints(schema->inputs[i].name, list.count, kept);
    }
    node->input_count = 1;
    return true;
}

static bool convert(Builder *b, const Schema *from, const Schema *to, Node *node, int opset) {
    bool moves_lists = !has_newest_meaning(node->op, opset);
    if (!has_newest_meaning(node->op, node->opset) ||
        (moves_lists && !took_lists_as_attributes(node)))
        return false;
    Attrs given = node->attrs;
    Attr *attrs = NEW_ARRAY(b->graph->arena, Attr, given.count + (size_t)node->input_count);
    if (!builder_check_memory(b, attrs != NULL))
        return false;
    node->attrs = (Attrs){attrs, 0};
    for (size_t i = 0; i < given.count; i++)
        if (!attr_is_needless(&given.items[i], from, to))
            attrs[node->attrs.count++] = given.items[i];
    Error ignored;
    return (!moves_lists || lists_to_attributes(b, from, node, attrs)) &&
           schema_check(to, node, &ignored) == SARD_OK;
}

bool respell(Builder *b, Node *node, int opset) {
    /* The builder leaves the domain out of the nodes that it makes. */
    if (domain_is_onnx(node->domain) && node->op && strchr(node->op->name, '.'))
        return false;
    if (!domain_is_onnx(node->domain) || node->opset == opset)
        return true;
    const Schema *from = node_schema(node), *to = schema_find(node->type, opset);
    Node spelled = *node;
    if (!from || !to || (from != to && !convert(b, from, to, &spelled, opset)))
        return false;
    *node = spelled;
    node->opset = opset;
    return true;
}
