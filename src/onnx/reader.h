/* What the files that read ONNX share. */
#ifndef SARD_ONNX_READER_H
#define SARD_ONNX_READER_H

#include "ir/model.h"
#include "ir/problems.h"
#include "onnx/fields.h"
#include "onnx/wire.h"

typedef struct Reader {
    Arena *arena;
    Model *model;     /* NULL when reading a lone tensor */
    const char *path; /* NULL when reading from memory */
    Map data_files;   /* location -> Bytes */
    int depth;        /* of subgraphs */
    Map functions;
    const struct Function *function; /* whose body is being read, or NULL */
    Problems *problems;              /* with names, which do not stop the reading */
    Error *error;
} Reader;

#define READ_FAIL(reader, ...) FAIL((reader)->error, SARD_INVALID_MODEL, __VA_ARGS__)

/* Calls `read_field` for each field of a message. */
typedef Status (*FieldReader)(Reader *reader, const Field *field, void *target);
Status read_message(Reader *reader, Bytes message, FieldReader read_field, void *target);

Status read_string(Reader *reader, const Field *field, const char **text);
/* Appends one StringStringEntryProto. */
Status read_property(Reader *reader, const Field *field, Metadata *metadata);

/* Collects encoded fields. Neighbours in the file, the usual case, are not copied. */
typedef struct KeptFields {
    Bytes bytes;
    size_t capacity; /* zero while the bytes are borrowed */
} KeptFields;
Status keep_field(Reader *reader, const Field *field, KeptFields *kept);

typedef enum MessageKind {
    IN_MODEL,
    IN_TRAINING_INFO,
    IN_GRAPH,
    IN_NODE,
    IN_ATTRIBUTE,
    IN_SPARSE_TENSOR,
    IN_TENSOR,
    IN_OTHER
} MessageKind;
/* The same for a field that may hold tensors: their external data is brought inline. */
Status keep_nested_field(Reader *reader, MessageKind parent, const Field *field, KeptFields *kept);

typedef LIST(int64_t) Sizes;
Status read_sizes(Reader *reader, const Field *field, Sizes *sizes);

/* Which typed field of a TensorProto holds a type of numbers, how they are encoded, and how many
 * bits of the data each gives. */
typedef struct TypedLayout {
    uint64_t field;
    WireType wire;
    int bits;
} TypedLayout;
TypedLayout typed_layout(DType dtype);
size_t typed_count(const Tensor *tensor);
/* Whether the typed fields hold several elements in each number, as PopART wrote them. */
bool is_packed_by_popart(const Reader *reader, Bytes typed, const Tensor *tensor);
Status unpack_popart(Reader *reader, Bytes typed, Tensor *tensor);

Status read_tensor(Reader *reader, Bytes message, const StoredTensor **stored);
/* Gives the dense tensor, which remembers its sparse form. */
Status read_sparse_tensor(Reader *reader, Bytes message, const StoredTensor **stored);
/* The bytes that a tensor's external_data entries point to. */
Status read_external_data(Reader *reader, const Metadata *entries, size_t size, Bytes *data);
Status read_declaration(Reader *reader, Bytes message, const Declaration **declaration);
Status read_whole_type(Reader *reader, Bytes message, const sard_type **type);
Status read_attr(Reader *reader, Bytes message, Attr *attr);
/* Appends one OperatorSetIdProto. */
Status read_opset(Reader *reader, const Field *field, OpsetList *opsets);
Status read_functions(Reader *reader, const Bytes *messages, size_t count);
/* Appends a node. A name that the graph has not seen yet makes a value. */
Status read_node(Reader *reader, Bytes message, Graph *graph);
Status read_graph(Reader *reader, Bytes message, Graph *graph);

#endif
