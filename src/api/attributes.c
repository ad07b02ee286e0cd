/* Reading the attributes of a node. */
#include "api/api.h"

#include "ir/schema.h"
#include "ir/sparse.h"

const sard_node *sard_value_node(const sard_value *value) {
    return value ? value->producer : NULL;
}

const char *sard_node_attribute(const sard_node *node, size_t index) {
    return node && index < node->attrs.count ? node->attrs.items[index].name : NULL;
}

bool sard_node_has_attribute(const sard_node *node, const char *name) {
    return node && name && node_attr(node, name);
}

/* The node's own, or else the default. */
static const Attr *attr_or_default(const Node *node, const char *name) {
    if (!node || !name)
        return NULL;
    const Attr *attr = node_attr(node, name);
    const Schema *schema = attr ? NULL : node_schema(node);
    const SchemaAttr *formal = schema ? schema_attr(schema, name) : NULL;
    return formal ? formal->fallback : attr;
}

sard_attribute_kind sard_node_attribute_kind(const sard_node *node, const char *name) {
    const Attr *attr = attr_or_default(node, name);
    if (!attr || attr->kind > ATTR_TYPES)
        return SARD_ATTRIBUTE_UNSET;
    return attr->reference ? SARD_ATTRIBUTE_REFERENCE : (sard_attribute_kind)attr->kind;
}

size_t sard_node_attribute_count(const sard_node *node, const char *name) {
    const Attr *attr = attr_or_default(node, name);
    return attr ? attr_count_of(attr, attr_item_kind(attr->kind)) : 0;
}

Status fail_unset_attribute(const Node *node, const char *name, Error *error) {
    enum { MOST_COMPARED = 64 };
    const Schema *schema = node_schema(node);
    if (schema && schema_attr(schema, name))
        return FAIL(error, SARD_INVALID_ARGUMENT, "%s: its attribute '%s' is not set",
                    node_text(node).text, name);
    const char *names[MOST_COMPARED];
    size_t count = 0;
    for (; count < MIN(node->attrs.count, MOST_COMPARED); count++)
        names[count] = node->attrs.items[count].name;
    for (int i = 0; schema && i < schema->attr_count && count < MOST_COMPARED; i++)
        if (!node_attr(node, schema->attrs[i].name))
            names[count++] = schema->attrs[i].name;
    return FAIL(error, SARD_INVALID_ARGUMENT, "%s: it has no attribute '%s'; nearest: %s",
                node_text(node).text, name, nearest_names(name, names, count).text);
}

static Status find_item(const Node *node, const char *name, AttrKind kind, size_t index,
                        const void *value, const Attr **attr, Error *error) {
    REQUIRE(node, error);
    REQUIRE(name, error);
    REQUIRE(value, error);
    *attr = attr_or_default(node, name);
    if (!*attr)
        return fail_unset_attribute(node, name, error);
    if ((*attr)->reference)
        return FAIL(error, SARD_INVALID_ARGUMENT, "%s: its attribute '%s' is the function's '%s'",
                    node_text(node).text, name, (*attr)->reference);
    if (attr_item_kind((*attr)->kind) != kind)
        return FAIL(error, SARD_INVALID_ARGUMENT, "%s: its attribute '%s' is %s, not %s",
                    node_text(node).text, name, attr_kind_name((*attr)->kind),
                    attr_kind_name(kind));
    if (index >= attr_count_of(*attr, kind))
        return FAIL(error, SARD_INVALID_ARGUMENT, "%s: its attribute '%s' has no item %zu",
                    node_text(node).text, name, index);
    return SARD_OK;
}

static sard_sparse_tensor sparse_view(const StoredTensor *dense) {
    static const Tensor NO_INDICES = {.dtype = SARD_INT64, .rank = 1, .data = ""};
    const StoredTensor *indices = dense->sparse->indices;
    return (sard_sparse_tensor){&dense->sparse->values->tensor,
                                indices ? &indices->tensor : &NO_INDICES, dense->tensor.rank,
                                dense->tensor.shape};
}

/* `value` points to what the getter of that kind stores. */
static Status get_item(const Node *node, const char *name, AttrKind kind, size_t index, void *value,
                       Error *error) {
    const Attr *attr;
    TRY(find_item(node, name, kind, index, value, &attr, error));
    if (kind == ATTR_INT)
        *(int64_t *)value = attr->kind == kind ? attr->integer : attr->ints[index];
    else if (kind == ATTR_FLOAT)
        *(double *)value = attr->kind == kind ? attr->real : attr->reals[index];
    else if (kind == ATTR_TENSOR)
        *(const Tensor **)value = &((const StoredTensor *)attr_object(attr, index))->tensor;
    else if (kind == ATTR_SPARSE_TENSOR)
        *(sard_sparse_tensor *)value = sparse_view(attr_object(attr, index));
    else
        *(const void **)value = attr_object(attr, index);
    return SARD_OK;
}

sard_status sard_node_get_int(const sard_node *node, const char *name, size_t index, int64_t *value,
                              sard_error **error) {
    RETURN_CHECKED(get_item(node, name, ATTR_INT, index, value, &failure));
}

sard_status sard_node_get_float(const sard_node *node, const char *name, size_t index,
                                double *value, sard_error **error) {
    RETURN_CHECKED(get_item(node, name, ATTR_FLOAT, index, value, &failure));
}

sard_status sard_node_get_string(const sard_node *node, const char *name, size_t index,
                                 const char **value, sard_error **error) {
    RETURN_CHECKED(get_item(node, name, ATTR_STRING, index, value, &failure));
}

sard_status sard_node_get_tensor(const sard_node *node, const char *name, size_t index,
                                 const sard_tensor **value, sard_error **error) {
    RETURN_CHECKED(get_item(node, name, ATTR_TENSOR, index, value, &failure));
}

sard_status sard_node_get_graph(const sard_node *node, const char *name, size_t index,
                                const sard_graph **value, sard_error **error) {
    RETURN_CHECKED(get_item(node, name, ATTR_GRAPH, index, value, &failure));
}

sard_status sard_node_get_sparse_tensor(const sard_node *node, const char *name, size_t index,
                                        sard_sparse_tensor *value, sard_error **error) {
    RETURN_CHECKED(get_item(node, name, ATTR_SPARSE_TENSOR, index, value, &failure));
}

sard_status sard_node_get_type(const sard_node *node, const char *name, size_t index,
                               const sard_type **value, sard_error **error) {
    RETURN_CHECKED(get_item(node, name, ATTR_TYPE, index, value, &failure));
}

static const Graph *graph_of(const sard_graph *graph) {
    static const Graph EMPTY = {0};
    return graph ? graph : &EMPTY;
}

static const Value *port_at(const PortList *ports, size_t index) {
    return index < ports->count ? ports->items[index].value : NULL;
}

const char *sard_graph_name(const sard_graph *graph) {
    return graph_of(graph)->name ? graph_of(graph)->name : "";
}

const sard_value *sard_graph_input(const sard_graph *graph, size_t index) {
    return port_at(&graph_of(graph)->inputs, index);
}

const sard_value *sard_graph_output(const sard_graph *graph, size_t index) {
    return port_at(&graph_of(graph)->outputs, index);
}

const sard_value *sard_graph_initializer(const sard_graph *graph, size_t index) {
    const ValueList *values = &graph_of(graph)->initializers;
    return index < values->count ? values->items[index] : NULL;
}

const sard_node *sard_graph_node(const sard_graph *graph, size_t index) {
    const NodeList *nodes = &graph_of(graph)->nodes;
    return index < nodes->count ? nodes->items[index] : NULL;
}
