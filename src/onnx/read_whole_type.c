/* Reads a TypeProto in full, for the attributes that hold one. */
#include "onnx/reader.h"

typedef struct TypeFields {
    sard_type type;
    LIST(sard_dim) dims;
    Bytes element;
} TypeFields;

static Status read_size_field(Reader *reader, const Field *field, void *target) {
    sard_dim *dim = target;
    if (field->tag == VARINT(DIM_VALUE))
        dim->size = (int64_t)field->number;
    return field->tag == BYTES(DIM_PARAM) ? read_string(reader, field, &dim->name) : SARD_OK;
}

static Status read_sizes_field(Reader *reader, const Field *field, void *target) {
    TypeFields *fields = target;
    sard_dim dim = {-1, NULL};
    if (field->tag != BYTES(SHAPE_DIM))
        return SARD_OK;
    TRY(read_message(reader, field->payload, read_size_field, &dim));
    TRY_MEMORY(LIST_PUSH(reader->arena, &fields->dims, dim), reader->error);
    return SARD_OK;
}

/* The five kinds share their field numbers: a map's key lies where a tensor's element type does. */
static Status read_part_field(Reader *reader, const Field *field, void *target) {
    TypeFields *fields = target;
    sard_type *type = &fields->type;
    bool is_tensor = type->kind == SARD_TYPE_TENSOR || type->kind == SARD_TYPE_SPARSE_TENSOR;
    if (field->tag == VARINT(TENSOR_TYPE_ELEMENT) && field->number <= INT16_MAX)
        type->dtype = (DType)field->number;
    if (is_tensor && field->tag == BYTES(TENSOR_TYPE_SHAPE)) {
        TRY(read_message(reader, field->payload, read_sizes_field, fields));
        type->shape = (sard_shape){fields->dims.items, fields->dims.count};
    }
    if (!is_tensor &&
        field->tag == BYTES(type->kind == SARD_TYPE_MAP ? MAP_VALUE : CONTAINER_ELEMENT))
        fields->element = field->payload;
    return SARD_OK;
}

static Status read_kind_field(Reader *reader, const Field *field, void *target) {
    static const sard_type_kind KINDS[] = {SARD_TYPE_TENSOR, SARD_TYPE_SEQUENCE, SARD_TYPE_MAP,
                                           SARD_TYPE_SPARSE_TENSOR, SARD_TYPE_OPTIONAL};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (field->tag == BYTES(KINDS[i])) {
            *(TypeFields *)target =
                (TypeFields){.type = {.kind = KINDS[i], .shape = SARD_ANY_SHAPE}};
            return read_message(reader, field->payload, read_part_field, target);
        }
    }
    return SARD_OK;
}

Status read_whole_type(Reader *reader, Bytes message, const sard_type **type) {
    for (int depth = 0; depth < DEEPEST_NESTING; depth++) {
        TypeFields fields = {0};
        TRY(read_message(reader, message, read_kind_field, &fields));
        sard_type *level = arena_copy(reader->arena, &fields.type, sizeof fields.type);
        TRY_MEMORY(level, reader->error);
        *type = level;
        if (!fields.element.size)
            return SARD_OK;
        type = &level->element;
        message = fields.element;
    }
    return FAIL(reader->error, SARD_UNSUPPORTED, "a type nests deeper than the limit of %d",
                DEEPEST_NESTING);
}
