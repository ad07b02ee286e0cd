/* Encodes a ModelProto, inline or with external data. */
#include "ir/function.h"
#include "ir/sparse.h"
#include "onnx/fields.h"
#include "onnx/writer.h"

enum { EXTERNAL_ALIGNMENT = 4096 };

static void write_graph(Writer *writer, int field, const Graph *graph);

static void write_property(WireWriter *wire, int field, Property property) {
    OpenMessage message = wire_open(wire, field);
    wire_write_string(wire, PROPERTY_KEY, property.key);
    wire_write_string(wire, PROPERTY_VALUE, property.value);
    wire_close(wire, message);
}

static void write_metadata(WireWriter *wire, int field, const Metadata *metadata) {
    for (size_t i = 0; i < metadata->count; i++)
        write_property(wire, field, metadata->items[i]);
}

static bool is_external(const DataFile *file, const StoredTensor *stored) {
    size_t bytes = tensor_bytes(&stored->tensor);
    if (!file || !bytes || stored->tensor.dtype == SARD_STRING)
        return false;
    return bytes >= file->smallest ||
           (file->chosen && map_get(file->chosen, &stored, sizeof(StoredTensor *)));
}

static void write_external_data(Writer *writer, Bytes data) {
    static const uint8_t PADDING[EXTERNAL_ALIGNMENT];
    WireWriter *wire = &writer->wire;
    wire_write_raw(&writer->data, (Bytes){PADDING, -writer->data.size % EXTERNAL_ALIGNMENT});
    const char *offset = arena_format(wire->arena, "%zu", writer->data.size);
    const char *length = arena_format(wire->arena, "%zu", data.size);
    wire->is_out_of_memory |= !offset || !length;
    write_property(wire, TENSOR_EXTERNAL_DATA, (Property){"location", writer->file->name});
    write_property(wire, TENSOR_EXTERNAL_DATA, (Property){"offset", offset});
    write_property(wire, TENSOR_EXTERNAL_DATA, (Property){"length", length});
    wire_write_varint(wire, TENSOR_DATA_LOCATION, LOCATION_EXTERNAL);
    wire_write_raw(&writer->data, data);
}

static void write_inline_data(WireWriter *wire, const StoredTensor *stored) {
    const Tensor *tensor = &stored->tensor;
    if (stored->typed_data.data) {
        wire_write_raw(wire, stored->typed_data);
    } else if (tensor->dtype == SARD_STRING) {
        const String *strings = tensor->data;
        for (int64_t i = 0; i < tensor_count(tensor); i++)
            wire_write_bytes(wire, TENSOR_STRING_DATA,
                             (Bytes){(const uint8_t *)strings[i].data, strings[i].size});
    } else {
        wire_write_bytes(wire, TENSOR_RAW_DATA, (Bytes){tensor->data, tensor_bytes(tensor)});
    }
    if (stored->has_location)
        wire_write_varint(wire, TENSOR_DATA_LOCATION, LOCATION_INLINE);
}

static void write_sizes(WireWriter *wire, int field, const Tensor *tensor) {
    for (int axis = 0; axis < tensor->rank; axis++)
        wire_write_varint(wire, field, (uint64_t)tensor->shape[axis]);
}

static void write_tensor(Writer *writer, int field, const StoredTensor *stored, const char *name) {
    WireWriter *wire = &writer->wire;
    const Tensor *tensor = &stored->tensor;
    OpenMessage message = wire_open(wire, field);
    write_sizes(wire, TENSOR_DIMS, tensor);
    wire_write_varint(wire, TENSOR_DATA_TYPE, tensor->dtype);
    wire_write_string(wire, TENSOR_NAME, name);
    if (is_external(writer->file, stored))
        write_external_data(writer, (Bytes){tensor->data, tensor_bytes(tensor)});
    else
        write_inline_data(wire, stored);
    write_metadata(wire, TENSOR_METADATA, &stored->metadata);
    wire_write_raw(wire, stored->unknown);
    wire_close(wire, message);
}

/* Its parts stay inline, since ONNX's own loader looks for no external data there. */
static void write_sparse_tensor(Writer *writer, int field, const StoredTensor *stored,
                                const char *name) {
    const SparseForm *form = stored->sparse;
    const DataFile *file = writer->file;
    StoredTensor values = *form->values;
    values.metadata = stored->metadata;
    OpenMessage message = wire_open(&writer->wire, field);
    writer->file = NULL;
    write_tensor(writer, SPARSE_VALUES, &values, name);
    if (form->indices)
        write_tensor(writer, SPARSE_INDICES, form->indices, form->indices->name);
    writer->file = file;
    write_sizes(&writer->wire, SPARSE_DIMS, &stored->tensor);
    wire_write_raw(&writer->wire, form->unknown);
    wire_close(&writer->wire, message);
}

static void write_attr_fields(WireWriter *wire, const Attr *attr) {
    wire_write_string(wire, ATTRIBUTE_NAME, attr->name);
    wire_write_varint(wire, ATTRIBUTE_TYPE, attr->kind);
    wire_write_string(wire, ATTRIBUTE_REFERENCE, attr->reference);
    if (attr->reference)
        return;
    if (attr->kind == ATTR_FLOAT)
        wire_write_float(wire, ATTRIBUTE_F, attr->real);
    if (attr->kind == ATTR_INT)
        wire_write_varint(wire, ATTRIBUTE_I, (uint64_t)attr->integer);
    if (attr->kind == ATTR_STRING)
        wire_write_string(wire, ATTRIBUTE_S, attr->string);
    for (size_t i = 0; i < attr->count; i++) {
        if (attr->kind == ATTR_FLOATS)
            wire_write_float(wire, ATTRIBUTE_FLOATS, attr->reals[i]);
        if (attr->kind == ATTR_INTS)
            wire_write_varint(wire, ATTRIBUTE_INTS, (uint64_t)attr->ints[i]);
        if (attr->kind == ATTR_STRINGS)
            wire_write_string(wire, ATTRIBUTE_STRINGS, attr->strings[i]);
    }
}

static void write_given_shape(WireWriter *wire, sard_shape shape) {
    OpenMessage message = wire_open(wire, TENSOR_TYPE_SHAPE);
    for (size_t axis = 0; axis < shape.count; axis++) {
        OpenMessage dim = wire_open(wire, SHAPE_DIM);
        if (shape.items[axis].size >= 0)
            wire_write_varint(wire, DIM_VALUE, (uint64_t)shape.items[axis].size);
        wire_write_string(wire, DIM_PARAM, shape.items[axis].name);
        wire_close(wire, dim);
    }
    wire_close(wire, message);
}

static void write_type(WireWriter *wire, int field, const sard_type *type) {
    OpenMessage message = wire_open(wire, field), inner = wire_open(wire, (int)type->kind);
    if (type->dtype != SARD_UNDEFINED)
        wire_write_varint(wire, TENSOR_TYPE_ELEMENT, type->dtype);
    if (type->element)
        write_type(wire, type->kind == SARD_TYPE_MAP ? MAP_VALUE : CONTAINER_ELEMENT,
                   type->element);
    else if (type->shape.count != SARD_ANY_SHAPE.count)
        write_given_shape(wire, type->shape);
    wire_close(wire, inner);
    wire_close(wire, message);
}

static void write_attr_objects(Writer *writer, const Attr *attr) {
    bool is_list = attr_kind_is_list(attr->kind);
    for (size_t i = 0; i < attr_count_of(attr, ATTR_TENSOR); i++) {
        const StoredTensor *stored = attr_object(attr, i);
        write_tensor(writer, is_list ? ATTRIBUTE_TENSORS : ATTRIBUTE_T, stored, stored->name);
    }
    for (size_t i = 0; i < attr_count_of(attr, ATTR_GRAPH); i++)
        write_graph(writer, is_list ? ATTRIBUTE_GRAPHS : ATTRIBUTE_G, attr_object(attr, i));
    for (size_t i = 0; i < attr_count_of(attr, ATTR_SPARSE_TENSOR); i++) {
        const StoredTensor *stored = attr_object(attr, i);
        write_sparse_tensor(writer, is_list ? ATTRIBUTE_SPARSE_TENSORS : ATTRIBUTE_SPARSE_TENSOR,
                            stored, stored->name);
    }
    for (size_t i = 0; !attr->encoded.size && i < attr_count_of(attr, ATTR_TYPE); i++)
        write_type(&writer->wire, is_list ? ATTRIBUTE_TYPE_PROTOS : ATTRIBUTE_TP,
                   attr_object(attr, i));
}

static void write_attr(Writer *writer, int field, const Attr *attr) {
    OpenMessage message = wire_open(&writer->wire, field);
    if (attr->encoded.size)
        wire_write_raw(&writer->wire, attr->encoded);
    else
        write_attr_fields(&writer->wire, attr);
    write_attr_objects(writer, attr);
    wire_close(&writer->wire, message);
}

static void write_node(Writer *writer, int field, const Node *node) {
    WireWriter *wire = &writer->wire;
    OpenMessage message = wire_open(wire, field);
    for (int i = 0; i < node->input_count; i++)
        wire_write_string(wire, NODE_INPUT, node->inputs[i] ? node->inputs[i]->name : "");
    for (int i = 0; i < node->output_count; i++)
        wire_write_string(wire, NODE_OUTPUT, node->outputs[i]->name);
    wire_write_string(wire, NODE_NAME, node->name);
    wire_write_string(wire, NODE_OP_TYPE, node->type);
    for (size_t i = 0; i < node->attrs.count; i++)
        write_attr(writer, NODE_ATTRIBUTE, &node->attrs.items[i]);
    wire_write_string(wire, NODE_DOMAIN, node->domain);
    write_metadata(wire, NODE_METADATA, &node->metadata);
    wire_write_raw(wire, node->unknown);
    wire_close(wire, message);
}

/* A size that is neither fixed nor just a name is written as unknown. */
static void write_shape(WireWriter *wire, const Facts *facts) {
    OpenMessage shape = wire_open(wire, TENSOR_TYPE_SHAPE);
    for (int axis = 0; axis < facts->rank; axis++) {
        OpenMessage dim = wire_open(wire, SHAPE_DIM);
        if (dim_is_fixed(facts->dims[axis]))
            wire_write_varint(wire, DIM_VALUE, (uint64_t)facts->dims[axis].constant);
        wire_write_string(wire, DIM_PARAM, dim_name(facts->dims[axis]));
        wire_close(wire, dim);
    }
    wire_close(wire, shape);
}

/* Facts do not know the type of a map's keys, so they cannot spell one. */
static bool facts_spell_type(const Facts *facts) {
    return facts->dtype != SARD_UNDEFINED && facts->kind < VALUE_MAP &&
           facts->item_kind < VALUE_MAP;
}

static void write_type_of(WireWriter *wire, int field, Facts facts) {
    static const int FIELDS[] = {TYPE_TENSOR, TYPE_SEQUENCE, TYPE_OPTIONAL};
    OpenMessage type = wire_open(wire, field), inner = wire_open(wire, FIELDS[facts.kind]);
    if (facts.kind == VALUE_TENSOR) {
        wire_write_varint(wire, TENSOR_TYPE_ELEMENT, facts.dtype);
        if (facts.rank != UNKNOWN_RANK)
            write_shape(wire, &facts);
    } else {
        facts.kind = facts.item_kind;
        facts.item_kind = VALUE_TENSOR;
        write_type_of(wire, CONTAINER_ELEMENT, facts);
    }
    wire_close(wire, inner);
    wire_close(wire, type);
}

static void write_value_info(WireWriter *wire, int field, const char *name, const Facts *facts) {
    OpenMessage message = wire_open(wire, field);
    wire_write_string(wire, VALUE_INFO_NAME, name);
    if (facts_spell_type(facts))
        write_type_of(wire, VALUE_INFO_TYPE, *facts);
    wire_close(wire, message);
}

/* An edit may have given the value another name, or another type, since it was read. */
static void rewrite_declaration(WireWriter *wire, int field, const char *name,
                                const Declaration *declared) {
    OpenMessage message = wire_open(wire, field);
    WireReader reader = {.rest = declared->encoded};
    for (Field old; wire_next_field(&reader, &old);) {
        if (old.tag == BYTES(VALUE_INFO_NAME))
            wire_write_string(wire, VALUE_INFO_NAME, name);
        else if (old.tag != BYTES(VALUE_INFO_TYPE) || !declared->type)
            wire_write_raw(wire, old.whole);
    }
    if (declared->type)
        write_type(wire, VALUE_INFO_TYPE, declared->type);
    wire_close(wire, message);
}

static void write_declaration(WireWriter *wire, int field, const char *name,
                              const Declaration *declared) {
    if (declared->encoded.size) {
        rewrite_declaration(wire, field, name, declared);
    } else if (declared->type) {
        OpenMessage message = wire_open(wire, field);
        wire_write_string(wire, VALUE_INFO_NAME, name);
        write_type(wire, VALUE_INFO_TYPE, declared->type);
        wire_close(wire, message);
    } else {
        write_value_info(wire, field, name, &declared->facts);
    }
}

static void write_ports(WireWriter *wire, int field, const PortList *ports) {
    for (size_t i = 0; i < ports->count; i++) {
        Port port = ports->items[i];
        if (port.declared)
            write_declaration(wire, field, port.value->name, port.declared);
        else
            write_value_info(wire, field, port.value->name, &port.value->facts);
    }
}

static void write_graph(Writer *writer, int field, const Graph *graph) {
    WireWriter *wire = &writer->wire;
    OpenMessage message = wire_open(wire, field);
    for (size_t i = 0; i < graph->nodes.count; i++)
        write_node(writer, GRAPH_NODE, graph->nodes.items[i]);
    wire_write_string(wire, GRAPH_NAME, graph->name);
    for (size_t i = 0; i < graph->initializers.count; i++) {
        const Value *value = graph->initializers.items[i];
        if (value->initializer->sparse)
            write_sparse_tensor(writer, GRAPH_SPARSE_INITIALIZER, value->initializer, value->name);
        else
            write_tensor(writer, GRAPH_INITIALIZER, value->initializer, value->name);
    }
    write_ports(wire, GRAPH_INPUT, &graph->inputs);
    write_ports(wire, GRAPH_OUTPUT, &graph->outputs);
    for (size_t i = 0; i < graph->hints.count; i++)
        write_declaration(wire, GRAPH_VALUE_INFO, graph->hints.items[i]->name,
                          graph->hints.items[i]);
    wire_write_raw(wire, graph->unknown);
    wire_close(wire, message);
}

static void write_opsets(WireWriter *wire, int field, const OpsetList *opsets) {
    for (size_t i = 0; i < opsets->count; i++) {
        OpenMessage message = wire_open(wire, field);
        wire_write_string(wire, OPSET_DOMAIN, opsets->items[i].domain);
        wire_write_varint(wire, OPSET_VERSION, (uint64_t)opsets->items[i].version);
        wire_close(wire, message);
    }
}

static void write_function(Writer *writer, const Function *function) {
    WireWriter *wire = &writer->wire;
    const Graph *body = function->body;
    OpenMessage message = wire_open(wire, MODEL_FUNCTIONS);
    wire_write_string(wire, FUNCTION_NAME, function->name);
    for (size_t i = 0; i < body->inputs.count; i++)
        wire_write_string(wire, FUNCTION_INPUT, body->inputs.items[i].value->name);
    for (size_t i = 0; i < body->outputs.count; i++)
        wire_write_string(wire, FUNCTION_OUTPUT, body->outputs.items[i].value->name);
    for (int i = 0; i < function->schema.attr_count; i++) {
        const SchemaAttr *formal = &function->schema.attrs[i];
        if (formal->fallback)
            write_attr(writer, FUNCTION_ATTRIBUTE_PROTO, formal->fallback);
        else
            wire_write_string(wire, FUNCTION_ATTRIBUTE, formal->name);
    }
    for (size_t i = 0; i < body->nodes.count; i++)
        write_node(writer, FUNCTION_NODE, body->nodes.items[i]);
    write_opsets(wire, FUNCTION_OPSET_IMPORT, &function->opsets);
    wire_write_string(wire, FUNCTION_DOMAIN, function->domain);
    wire_write_string(wire, FUNCTION_OVERLOAD, function->overload);
    wire_write_raw(wire, function->unknown);
    wire_close(wire, message);
}

Status encode_node(const Node *node, const DataFile *file, Arena *arena, Writer *writer,
                   Error *error) {
    *writer = (Writer){.wire.arena = arena, .data.arena = arena, .file = file};
    write_node(writer, GRAPH_NODE, node);
    TRY_MEMORY(!writer->wire.is_out_of_memory && !writer->data.is_out_of_memory, error);
    return SARD_OK;
}

Status encode_model(const Model *model, const DataFile *file, Arena *arena, Writer *writer,
                    Error *error) {
    *writer = (Writer){.wire.arena = arena, .data.arena = arena, .file = file};
    WireWriter *wire = &writer->wire;
    if (model->ir_version)
        wire_write_varint(wire, MODEL_IR_VERSION, (uint64_t)model->ir_version);
    wire_write_string(wire, MODEL_PRODUCER_NAME, model->is_from_file ? NULL : "sard");
    wire_write_raw(wire, model->unknown);
    write_graph(writer, MODEL_GRAPH, model->graph);
    write_opsets(wire, MODEL_OPSET_IMPORT, &model->opsets);
    for (size_t i = 0; i < model->functions.count; i++)
        write_function(writer, model->functions.items[i]);
    write_metadata(wire, MODEL_METADATA, &model->metadata);
    TRY_MEMORY(!wire->is_out_of_memory && !writer->data.is_out_of_memory, error);
    return SARD_OK;
}
