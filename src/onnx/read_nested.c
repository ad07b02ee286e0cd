/* A field that sard keeps without modelling it may hold tensors whose data is in another file. That
 * data is brought into the field, so that the model can be saved anywhere. */
#include "onnx/reader.h"

/* A graph, a node and an attribute for each level of subgraphs, and what lies around them. */
enum { DEEPEST_MESSAGE = 200 };

/* Every way to a tensor from a field of a model that sard does not model. */
static const struct {
    MessageKind parent;
    int field;
    MessageKind child;
} NESTING[] = {
    {IN_MODEL, MODEL_TRAINING_INFO, IN_TRAINING_INFO},
    {IN_TRAINING_INFO, TRAINING_INITIALIZATION, IN_GRAPH},
    {IN_TRAINING_INFO, TRAINING_ALGORITHM, IN_GRAPH},
    {IN_GRAPH, GRAPH_NODE, IN_NODE},
    {IN_GRAPH, GRAPH_INITIALIZER, IN_TENSOR},
    {IN_GRAPH, GRAPH_SPARSE_INITIALIZER, IN_SPARSE_TENSOR},
    {IN_NODE, NODE_ATTRIBUTE, IN_ATTRIBUTE},
    {IN_ATTRIBUTE, ATTRIBUTE_T, IN_TENSOR},
    {IN_ATTRIBUTE, ATTRIBUTE_TENSORS, IN_TENSOR},
    {IN_ATTRIBUTE, ATTRIBUTE_G, IN_GRAPH},
    {IN_ATTRIBUTE, ATTRIBUTE_GRAPHS, IN_GRAPH},
    {IN_ATTRIBUTE, ATTRIBUTE_SPARSE_TENSOR, IN_SPARSE_TENSOR},
    {IN_ATTRIBUTE, ATTRIBUTE_SPARSE_TENSORS, IN_SPARSE_TENSOR},
    {IN_SPARSE_TENSOR, SPARSE_VALUES, IN_TENSOR},
    {IN_SPARSE_TENSOR, SPARSE_INDICES, IN_TENSOR},
};

typedef struct Inliner {
    MessageKind kind;
    int depth;
    WireWriter *out;
    bool *has_changed;
} Inliner;

static MessageKind kind_of(MessageKind parent, const Field *field) {
    for (size_t i = 0; i < COUNT_OF(NESTING); i++)
        if (NESTING[i].parent == parent && BYTES(NESTING[i].field) == field->tag)
            return NESTING[i].child;
    return IN_OTHER;
}

static Status inline_tensor(Reader *reader, Bytes message, WireWriter *out) {
    const StoredTensor *stored;
    TRY(read_tensor(reader, message, &stored));
    WireReader wire = {.rest = message};
    for (Field field; wire_next_field(&wire, &field);)
        if (field.tag != BYTES(TENSOR_EXTERNAL_DATA) && field.tag != VARINT(TENSOR_DATA_LOCATION))
            wire_write_raw(out, field.whole);
    wire_write_bytes(out, TENSOR_RAW_DATA,
                     (Bytes){stored->tensor.data, tensor_bytes(&stored->tensor)});
    wire_write_varint(out, TENSOR_DATA_LOCATION, LOCATION_INLINE);
    return SARD_OK;
}

static Status inline_field(Reader *reader, const Field *field, void *target) {
    Inliner inner = *(const Inliner *)target;
    inner.kind = kind_of(inner.kind, field);
    if (inner.kind == IN_OTHER ||
        (inner.kind == IN_TENSOR &&
         wire_find(field->payload, VARINT(TENSOR_DATA_LOCATION)).number != LOCATION_EXTERNAL)) {
        wire_write_raw(inner.out, field->whole);
        return SARD_OK;
    }
    if (++inner.depth > DEEPEST_MESSAGE)
        return FAIL(reader->error, SARD_UNSUPPORTED, "messages nest deeper than the limit of %d",
                    DEEPEST_MESSAGE);
    *inner.has_changed |= inner.kind == IN_TENSOR;
    OpenMessage message = wire_open(inner.out, (int)(field->tag >> 3));
    TRY(inner.kind == IN_TENSOR ? inline_tensor(reader, field->payload, inner.out)
                                : read_message(reader, field->payload, inline_field, &inner));
    wire_close(inner.out, message);
    return SARD_OK;
}

static Status keep_inlined(Reader *reader, MessageKind parent, Field field, Arena *scratch,
                           KeptFields *kept) {
    bool has_changed = false;
    WireWriter out = {.arena = scratch};
    TRY(inline_field(reader, &field, &(Inliner){parent, 0, &out, &has_changed}));
    TRY_MEMORY(!out.is_out_of_memory, reader->error);
    if (has_changed) {
        uint8_t *joined = arena_buffer(reader->arena, out.size);
        TRY_MEMORY(joined, reader->error);
        field.whole = wire_join(&out, joined);
    }
    return keep_field(reader, &field, kept);
}

Status keep_nested_field(Reader *reader, MessageKind parent, const Field *field, KeptFields *kept) {
    if (kind_of(parent, field) == IN_OTHER)
        return keep_field(reader, field, kept);
    Arena scratch = {0};
    Status status = keep_inlined(reader, parent, *field, &scratch, kept);
    arena_free(&scratch);
    return status;
}
