#include "rewrite/quantized_paths.h"

#include "ir/infer.h"

bool is_quantizer(const Node *node) {
    return node_has_trait(node, OP_QUANTIZES) ||
           dtype_is(node->outputs[0]->facts.dtype, TYPES_NARROW_FLOAT);
}

/* Whether the derivative would be zero even if the input had stayed a float. */
static bool ends_path(const Node *node, const Value *input) {
    DType result = node->outputs[0]->facts.dtype;
    bool truncates = dtype_is(input->facts.dtype, TYPES_FLOAT) && dtype_is(result, TYPES_INTEGER);
    return node_has_trait(node, OP_FLAT) || node_is(node, "Shape") || node_is(node, "Size") ||
           result == SARD_BOOL || (truncates && !is_quantizer(node) && node->output_count == 1);
}

static const Node *quantizer_behind(const Node *node, const bool *varies, const Node **behind) {
    for (int i = 0; i < node_read_count(node); i++) {
        const Value *input = node->inputs[i];
        if (input && behind[input->id] && !ends_path(node, input))
            return behind[input->id];
        if (input && varies[input->id] && is_quantizer(node))
            return node;
    }
    return NULL;
}

Status check_quantized_paths(const Graph *graph, const bool *varies, const Value *of,
                             Error *error) {
    const Node **behind = NEW_ARRAY(graph->arena, const Node *, graph->values.count);
    TRY_MEMORY(behind, error);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const Node *node = graph->nodes.items[i];
        const Node *quantizer = node->output_count ? quantizer_behind(node, varies, behind) : NULL;
        for (int output = 0; output < node->output_count; output++)
            behind[node->outputs[output]->id] = quantizer;
    }
    if (!behind[of->id])
        return SARD_OK;
    Status status = FAIL(error, SARD_UNSUPPORTED,
                         "sard has no gradient through the values that it quantizes; it has one "
                         "where they are dequantized at once, or scaled after a dynamic product");
    error_name_node(error, behind[of->id], NULL);
    return status;
}
