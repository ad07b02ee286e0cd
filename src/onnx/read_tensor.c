/* Reads a TensorProto. */
#include "onnx/reader.h"

#include <inttypes.h>
#include <string.h>

typedef struct TensorFields {
    StoredTensor *stored;
    int64_t dtype;
    Sizes dims;
    Bytes raw;
    KeptFields typed, unknown;
    Metadata external;
    bool is_external;
} TensorFields;

Status read_sizes(Reader *reader, const Field *field, Sizes *sizes) {
    WireReader wire = {.rest = field->payload};
    for (uint64_t size; wire_next_number(&wire, WIRE_VARINT, &size);)
        TRY_MEMORY(LIST_PUSH(reader->arena, sizes, (int64_t)size), reader->error);
    return wire.is_broken ? READ_FAIL(reader, "a tensor's shape is damaged") : SARD_OK;
}

static bool is_typed_data(uint64_t number) {
    return (number >= TENSOR_FLOAT_DATA && number <= TENSOR_INT64_DATA) ||
           number == TENSOR_DOUBLE_DATA || number == TENSOR_UINT64_DATA;
}

static Status read_tensor_field(Reader *reader, const Field *field, void *target) {
    TensorFields *fields = target;
    switch (field->tag) {
    case VARINT(TENSOR_DIMS):
    case BYTES(TENSOR_DIMS):
        return read_sizes(reader, field, &fields->dims);
    case VARINT(TENSOR_DATA_TYPE):
        fields->dtype = (int64_t)field->number;
        return SARD_OK;
    case BYTES(TENSOR_NAME):
        return read_string(reader, field, &fields->stored->name);
    case BYTES(TENSOR_RAW_DATA):
        fields->raw = field->payload;
        return SARD_OK;
    case BYTES(TENSOR_EXTERNAL_DATA):
        return read_property(reader, field, &fields->external);
    case VARINT(TENSOR_DATA_LOCATION):
        fields->is_external = field->number == LOCATION_EXTERNAL;
        fields->stored->has_location = true;
        return SARD_OK;
    case BYTES(TENSOR_METADATA):
        return read_property(reader, field, &fields->stored->metadata);
    default:
        return keep_field(reader, field,
                          is_typed_data(field->tag >> 3) ? &fields->typed : &fields->unknown);
    }
}

TypedLayout typed_layout(DType dtype) {
    int bits = dtype_bits(dtype);
    if (dtype == SARD_FLOAT32 || dtype == SARD_COMPLEX64)
        return (TypedLayout){TENSOR_FLOAT_DATA, WIRE_FIXED32, 32};
    if (dtype == SARD_FLOAT64 || dtype == SARD_COMPLEX128)
        return (TypedLayout){TENSOR_DOUBLE_DATA, WIRE_FIXED64, 64};
    if (dtype == SARD_UINT32 || dtype == SARD_UINT64)
        return (TypedLayout){TENSOR_UINT64_DATA, WIRE_VARINT, bits};
    if (dtype == SARD_INT64)
        return (TypedLayout){TENSOR_INT64_DATA, WIRE_VARINT, bits};
    /* Types that divide a byte come packed into bytes already. */
    return (TypedLayout){TENSOR_INT32_DATA, WIRE_VARINT, 8 % bits == 0 ? 8 : bits};
}

size_t typed_count(const Tensor *tensor) {
    return (size_t)divide_up(tensor_count(tensor) * dtype_bits(tensor->dtype),
                             typed_layout(tensor->dtype).bits);
}

static Status decode_strings(Reader *reader, Bytes typed, Tensor *tensor) {
    LIST(String) strings = {0};
    WireReader fields = {.rest = typed};
    for (Field field; wire_next_field(&fields, &field);) {
        String string = {(const char *)field.payload.data, field.payload.size};
        if (field.tag == BYTES(TENSOR_STRING_DATA))
            TRY_MEMORY(LIST_PUSH(reader->arena, &strings, string), reader->error);
    }
    if (strings.count != (size_t)tensor_count(tensor))
        return READ_FAIL(reader, "its shape %s needs %" PRId64 " strings, but it has %zu",
                         tensor_shape_text(tensor).text, tensor_count(tensor), strings.count);
    tensor->data = strings.count ? (void *)strings.items : "";
    return SARD_OK;
}

/* Floats nearly always come as one packed field, whose bytes are those of raw_data. */
static bool borrow_typed(Bytes typed, Tensor *tensor) {
    TypedLayout layout = typed_layout(tensor->dtype);
    WireReader fields = {.rest = typed};
    Field field;
    if (layout.wire == WIRE_VARINT || !wire_next_field(&fields, &field) || fields.rest.size ||
        field.tag != BYTES(layout.field) || field.payload.size != tensor_bytes(tensor))
        return false;
    tensor->data = (void *)field.payload.data;
    return true;
}

static Status decode_typed(Reader *reader, Bytes typed, Tensor *tensor) {
    if (tensor->dtype == SARD_STRING)
        return decode_strings(reader, typed, tensor);
    if (borrow_typed(typed, tensor))
        return SARD_OK;
    TypedLayout layout = typed_layout(tensor->dtype);
    size_t size = tensor_bytes(tensor), expected = typed_count(tensor), count = 0;
    /* Each number takes a byte at least, so a false shape cannot ask for much memory. */
    uint8_t *data = expected <= typed.size ? NEW_ARRAY(reader->arena, uint8_t, size) : NULL;
    TRY_MEMORY(data || expected > typed.size, reader->error);
    WireReader fields = {.rest = typed};
    for (Field field; wire_next_field(&fields, &field);) {
        WireReader numbers = {.rest = field.payload};
        uint64_t number;
        for (; field.tag >> 3 == layout.field && wire_next_number(&numbers, layout.wire, &number);
             count++)
            if (data && count < expected)
                packed_set(data, count, layout.bits, number);
    }
    if (count != expected)
        return READ_FAIL(reader, "its shape %s needs %zu numbers, but it has %zu",
                         tensor_shape_text(tensor).text, expected, count);
    tensor->data = data;
    return SARD_OK;
}

static Status resolve_data(Reader *reader, TensorFields *fields) {
    Tensor *tensor = &fields->stored->tensor;
    DType dtype =
        fields->dtype > 0 && fields->dtype <= INT16_MAX ? (DType)fields->dtype : SARD_UNDEFINED;
    if (dtype != SARD_STRING && !dtype_bits(dtype))
        return READ_FAIL(reader, "its data type, %" PRId64 ", is not known", fields->dtype);
    TRY(tensor_init(tensor, dtype, (int64_t)fields->dims.count, fields->dims.items, reader->error));
    if (dtype == SARD_STRING && (fields->is_external || fields->raw.size))
        return READ_FAIL(reader, "strings cannot be stored as raw or external data");
    if (fields->is_external)
        TRY(read_external_data(reader, &fields->external, tensor_bytes(tensor), &fields->raw));
    if (!fields->raw.size && is_packed_by_popart(reader, fields->typed.bytes, tensor))
        return unpack_popart(reader, fields->typed.bytes, tensor);
    if (dtype == SARD_STRING || !fields->raw.data ||
        (!fields->raw.size && fields->typed.bytes.size)) {
        /* Not NULL even when empty, so that saving knows there was no raw_data. */
        fields->stored->typed_data =
            fields->typed.bytes.size ? fields->typed.bytes : (Bytes){(const uint8_t *)"", 0};
        return decode_typed(reader, fields->typed.bytes, tensor);
    }
    if (fields->raw.size != tensor_bytes(tensor))
        return READ_FAIL(reader, "%s %s takes %zu bytes, but it has %zu", dtype_name(dtype),
                         tensor_shape_text(tensor).text, tensor_bytes(tensor), fields->raw.size);
    tensor->data = (void *)fields->raw.data;
    return SARD_OK;
}

Status read_tensor(Reader *reader, Bytes message, const StoredTensor **stored) {
    TensorFields fields = {.stored = NEW(reader->arena, StoredTensor)};
    TRY_MEMORY(fields.stored, reader->error);
    TRY(read_message(reader, message, read_tensor_field, &fields));
    fields.stored->unknown = fields.unknown.bytes;
    Status status = resolve_data(reader, &fields);
    if (status != SARD_OK)
        error_add_context(reader->error, "tensor '%s'",
                          fields.stored->name ? fields.stored->name : "");
    *stored = fields.stored;
    return status;
}
