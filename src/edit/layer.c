#include "edit/layer.h"

#include "edit/parameters.h"
#include "edit/stored.h"
#include "rewrite/match.h"
#include <string.h>

/* Looks back through what only converts or rearranges a weight. */
static Value *stored_source(Value *value) {
    while (value && !stored_tensor(value)) {
        const Node *node = value->producer;
        bool passes = node && (node_has_trait(node, OP_REARRANGES) ||
                               text_ends_with(node->type, "uantizeLinear"));
        value = passes ? node_input(node, 0) : NULL;
    }
    return value;
}

static bool is_microsoft(const Node *node, const char *type) {
    return node->domain && !strcmp(node->domain, "com.microsoft") && !strcmp(node->type, type);
}

/* Dynamic quantization: Cast(product of integers) * scales. A convolution may add its bias first.
 */
static Node *match_integer_product(const Value *output) {
    for (int side = 0; side < 2; side++) {
        const Value *integers = match_input(match_input(output, "Mul", side), "Cast", 0);
        if (match_input(integers, "Add", 0))
            integers = match_input(integers, "Add", 0);
        Node *node = integers ? integers->producer : NULL;
        if (node && (!strcmp(node->type, "MatMulInteger") || !strcmp(node->type, "ConvInteger")))
            return node;
    }
    return NULL;
}

static Value *unquantized(const Value *value) {
    const Node *node = value ? value->producer : NULL;
    return node && !strcmp(node->type, "DynamicQuantizeLinear") ? node_input(node, 0) : NULL;
}

static bool read_sizes(Layer *layer) {
    const Node *node = layer->node;
    const Facts *weight = &node->inputs[1]->facts;
    if (is_microsoft(node, "MatMulNBits")) {
        layer->inputs = node_int(node, "K", 0);
        layer->outputs = node_int(node, "N", 0);
        return true;
    }
    if (!facts_are_known(weight) || !facts_shape_is_fixed(weight) ||
        (layer->is_convolution ? weight->rank < 3 || node_int(node, "group", 1) != 1
                               : weight->rank != 2))
        return false;
    bool outputs_lead = layer->is_convolution || node_int(node, "transB", 0);
    layer->inputs = weight->dims[outputs_lead].constant;
    layer->outputs = weight->dims[!outputs_lead].constant;
    return true;
}

bool match_layer(Value *output, Layer *layer) {
    Node *integer = match_integer_product(output), *node = integer ? integer : output->producer;
    if (!node)
        return false;
    *layer = (Layer){
        .node = node,
        .weight = stored_source(node_input(node, 1)),
        .input = integer ? unquantized(node_input(node, 0)) : node_input(node, 0),
        .output = output,
        .is_convolution = node_is(node, "Conv") || (integer && !strcmp(node->type, "ConvInteger")),
        .is_quantized = integer || is_microsoft(node, "MatMulNBits") ||
                        is_microsoft(node, "DynamicQuantizeMatMul"),
    };
    bool is_product = layer->is_convolution || layer->is_quantized || node_is(node, "MatMul") ||
                      node_is(node, "Gemm");
    return is_product && layer->weight && layer->input && read_sizes(layer) && layer->inputs > 0 &&
           layer->outputs > 0 && dtype_is(layer_weight_like(layer, 1).dtype, TYPES_FLOAT);
}

const char *layer_module(Editor *e, const Layer *layer) {
    /* A weight that is shared, or quantized, says less about this layer than the node does. */
    const Use *first = e->uses.first[layer->weight->id];
    bool is_own = first && !first->next && is_dotted_name(layer->weight->name);
    Use use = {layer->node, 1, NULL, &e->uses};
    const char *path = is_own ? "" : path_of_use(&use, &e->scratch);
    if (path && !*path)
        path = layer_path(&e->uses, layer->weight, &e->scratch);
    if (!builder_check_memory(&e->b, path != NULL))
        return "";
    const char *end = strstr(path, ".weight");
    const char *module = end ? arena_string(&e->scratch, path, (size_t)(end - path)) : path;
    return builder_check_memory(&e->b, module != NULL) ? module : "";
}

Tensor layer_weight_like(const Layer *layer, int64_t outputs) {
    const Facts *weight = &layer->node->inputs[1]->facts;
    DType dtype = layer->input->facts.dtype ? layer->input->facts.dtype : weight->dtype;
    if (!layer->is_convolution)
        return (Tensor){dtype, 2, {layer->inputs, outputs}};
    Tensor like = {dtype, weight->rank, {outputs}};
    for (int axis = 1; axis < like.rank; axis++)
        like.shape[axis] = weight->dims[axis].constant;
    return like;
}

Value *build_layer(Editor *e, const Layer *layer, Value *weight, Value *bias) {
    Builder *b = &e->b;
    Value *x = layer->input;
    if (layer->is_convolution)
        return OP_WITH(b, "Conv", layer->node->attrs, x, weight, bias);
    if (node_int(layer->node, "transA", 0))
        x = OP(b, "Transpose", x);
    Value *product = OP(b, "MatMul", x, weight);
    return bias ? OP(b, "Add", product, bias) : product;
}

bool match_adapter(const Value *output, Adapter *adapter) {
    const Value *scaled = match_input(output, "Add", 1), *update = match_input(scaled, "Mul", 0);
    const char *product = produced_by(update, "Conv") ? "Conv" : "MatMul";
    const Value *scale = match_input(scaled, "Mul", 1);
    *adapter = (Adapter){match_input(output, "Add", 0),
                         match_input(match_input(update, product, 0), product, 1),
                         match_input(update, product, 1)};
    return adapter->base && adapter->down && stored_tensor(adapter->down) &&
           metadata_get(&stored_tensor(adapter->down)->metadata, ADAPTER_KEY) && adapter->up &&
           stored_tensor(adapter->up) && scale && facts_scalar(&scale->facts, &adapter->scale);
}
