/* Reads an AttributeProto. */
#include "onnx/reader.h"

#include <string.h>

/* Every kind is collected, since the field that says which one counts comes last. */
typedef struct AttrFields {
    const char *name, *string;
    uint64_t declared_kind, integer;
    AttrKind last_kind; /* for the oldest files, which declare none */
    uint32_t real_bits;
    Bytes tensor, graph;
    LIST(uint32_t) reals;
    LIST(int64_t) ints;
    NameList strings;
    KeptFields encoded;
} AttrFields;

static Status read_list(Reader *reader, const Field *field, AttrKind kind, AttrFields *fields) {
    WireReader wire = {.rest = field->payload};
    WireType type = kind == ATTR_INTS ? WIRE_VARINT : WIRE_FIXED32;
    fields->last_kind = kind;
    for (uint64_t number; wire_next_number(&wire, type, &number);)
        TRY_MEMORY(kind == ATTR_INTS ? LIST_PUSH(reader->arena, &fields->ints, (int64_t)number)
                                     : LIST_PUSH(reader->arena, &fields->reals, (uint32_t)number),
                   reader->error);
    return wire.is_broken ? READ_FAIL(reader, "an attribute's list is damaged") : SARD_OK;
}

static Status read_plain_field(Reader *reader, const Field *field, AttrFields *fields) {
    const char *item;
    switch (field->tag) {
    case BYTES(ATTRIBUTE_NAME):
        return read_string(reader, field, &fields->name);
    case VARINT(ATTRIBUTE_TYPE):
        fields->declared_kind = field->number;
        return SARD_OK;
    case TAG(ATTRIBUTE_F, WIRE_FIXED32):
        fields->last_kind = ATTR_FLOAT;
        fields->real_bits = (uint32_t)field->number;
        return SARD_OK;
    case VARINT(ATTRIBUTE_I):
        fields->last_kind = ATTR_INT;
        fields->integer = field->number;
        return SARD_OK;
    case BYTES(ATTRIBUTE_S):
        fields->last_kind = ATTR_STRING;
        return read_string(reader, field, &fields->string);
    case TAG(ATTRIBUTE_FLOATS, WIRE_FIXED32):
    case BYTES(ATTRIBUTE_FLOATS):
        return read_list(reader, field, ATTR_FLOATS, fields);
    case VARINT(ATTRIBUTE_INTS):
    case BYTES(ATTRIBUTE_INTS):
        return read_list(reader, field, ATTR_INTS, fields);
    case BYTES(ATTRIBUTE_STRINGS):
        fields->last_kind = ATTR_STRINGS;
        TRY(read_string(reader, field, &item));
        TRY_MEMORY(LIST_PUSH(reader->arena, &fields->strings, item), reader->error);
        return SARD_OK;
    default:
        return SARD_OK;
    }
}

static Status read_attr_field(Reader *reader, const Field *field, void *target) {
    AttrFields *fields = target;
    if (field->tag == BYTES(ATTRIBUTE_T)) {
        fields->last_kind = ATTR_TENSOR;
        fields->tensor = field->payload;
    } else if (field->tag == BYTES(ATTRIBUTE_G)) {
        fields->last_kind = ATTR_GRAPH;
        fields->graph = field->payload;
    } else {
        TRY(read_plain_field(reader, field, fields));
        TRY(keep_field(reader, field, &fields->encoded));
    }
    return SARD_OK;
}

static Status read_subgraph(Reader *reader, Bytes message, const Graph **subgraph) {
    if (reader->depth == DEEPEST_NESTING)
        return FAIL(reader->error, SARD_UNSUPPORTED, "subgraphs nest deeper than the limit of %d",
                    DEEPEST_NESTING);
    Graph *graph = graph_new(reader->arena, reader->model->graph->symbols);
    TRY_MEMORY(graph, reader->error);
    *subgraph = graph;
    reader->depth++;
    Status status = read_graph(reader, message, graph);
    reader->depth--;
    return status;
}

static Status select_value(Reader *reader, const AttrFields *fields, Attr *attr) {
    switch (attr->kind) {
    case ATTR_FLOAT:
        memcpy(&attr->real, &fields->real_bits, sizeof attr->real);
        return SARD_OK;
    case ATTR_INT:
        attr->integer = (int64_t)fields->integer;
        return SARD_OK;
    case ATTR_STRING:
        attr->string = fields->string;
        return SARD_OK;
    case ATTR_TENSOR:
        return read_tensor(reader, fields->tensor, &attr->tensor);
    case ATTR_GRAPH:
        return read_subgraph(reader, fields->graph, &attr->graph);
    case ATTR_FLOATS:
        attr->count = fields->reals.count;
        attr->reals = arena_copy(reader->arena, fields->reals.items, attr->count * sizeof(float));
        return attr->reals ? SARD_OK : FAIL_MEMORY(reader->error);
    case ATTR_INTS:
        attr->count = fields->ints.count;
        attr->ints = fields->ints.items;
        return SARD_OK;
    case ATTR_STRINGS:
        attr->count = fields->strings.count;
        attr->strings = fields->strings.items;
        return SARD_OK;
    default:
        return SARD_OK; /* kept as it was encoded */
    }
}

Status read_attr(Reader *reader, Bytes message, Attr *attr) {
    AttrFields fields = {.string = ""};
    TRY(read_message(reader, message, read_attr_field, &fields));
    if (!fields.name)
        return READ_FAIL(reader, "an attribute has no name");
    *attr = (Attr){
        .name = fields.name,
        .kind = fields.declared_kind ? (AttrKind)MIN(fields.declared_kind, INT16_MAX)
                                     : fields.last_kind,
        .encoded = fields.encoded.bytes,
    };
    return select_value(reader, &fields, attr);
}
