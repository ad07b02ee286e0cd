/* Reads a SparseTensorProto. */
#include "ir/sparse.h"
#include "onnx/reader.h"

typedef struct SparseFields {
    SparseForm form;
    Sizes dims;
    KeptFields unknown;
} SparseFields;

static Status read_sparse_field(Reader *reader, const Field *field, void *target) {
    SparseFields *fields = target;
    switch (field->tag) {
    case BYTES(SPARSE_VALUES):
        return read_tensor(reader, field->payload, &fields->form.values);
    case BYTES(SPARSE_INDICES):
        return read_tensor(reader, field->payload, &fields->form.indices);
    case VARINT(SPARSE_DIMS):
    case BYTES(SPARSE_DIMS):
        return read_sizes(reader, field, &fields->dims);
    default:
        return keep_field(reader, field, &fields->unknown);
    }
}

Status read_sparse_tensor(Reader *reader, Bytes message, const StoredTensor **stored) {
    SparseFields *fields = NEW(reader->arena, SparseFields);
    TRY_MEMORY(fields, reader->error);
    TRY(read_message(reader, message, read_sparse_field, fields));
    const StoredTensor *values = fields->form.values;
    if (!values)
        return READ_FAIL(reader, "a sparse tensor has no values");
    fields->form.unknown = fields->unknown.bytes;
    Status status = sparse_expand(&fields->form, (int64_t)fields->dims.count, fields->dims.items,
                                  reader->arena, (StoredTensor **)stored, reader->error);
    if (status != SARD_OK)
        error_add_context(reader->error, "sparse tensor '%s'", values->name ? values->name : "");
    return status;
}
