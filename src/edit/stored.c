#include "edit/stored.h"

#include <string.h>

const StoredTensor *stored_tensor(const Value *value) {
    const Node *constant = produced_by(value, "Constant");
    const Attr *attr = constant && !constant->is_inlined ? node_attr(constant, "value") : NULL;
    return attr && attr->kind == ATTR_TENSOR ? attr->tensor : value->initializer;
}

bool holds_same_data(const Tensor *a, const Tensor *b) {
    return a->dtype == b->dtype && tensor_same_shape(a, b) &&
           (!tensor_bytes(a) || a->data == b->data || !memcmp(a->data, b->data, tensor_bytes(a)));
}

bool is_same_constant(const Value *a, const Value *b) {
    return stored_tensor(a) && stored_tensor(b) && !strcmp(a->name, b->name) &&
           holds_same_data(&stored_tensor(a)->tensor, &stored_tensor(b)->tensor);
}

StoredTensor *edit_stored_tensor(Graph *graph, Value *value) {
    StoredTensor *copy = arena_copy(graph->arena, stored_tensor(value), sizeof *copy);
    if (!copy || value->initializer) {
        value->initializer = copy ? copy : value->initializer;
        return copy;
    }
    Attrs *attrs = &value->producer->attrs;
    Attr *items = attrs_copy(graph->arena, *attrs, 0);
    if (!items)
        return NULL;
    items[attrs_find(*attrs, "value") - attrs->items].tensor = copy;
    attrs->items = items;
    return copy;
}

bool add_initializer_to(Model *model, Graph *graph, Value *value, const StoredTensor *stored) {
    model->ir_version = MAX(model->ir_version, IR_WITH_PLAIN_INITIALIZERS);
    value->initializer = stored;
    return stored && LIST_PUSH(&model->arena, &graph->initializers, value);
}

bool add_initializer(Model *model, Value *value, const StoredTensor *stored) {
    return add_initializer_to(model, model->graph, value, stored);
}
