/* What the files that write ONNX share. */
#ifndef SARD_ONNX_WRITER_H
#define SARD_ONNX_WRITER_H

#include "ir/model.h"
#include "onnx/wire.h"

/* Which tensors go to a data file. Strings and sparse tensors never do. */
typedef struct DataFile {
    const char *name;
    size_t smallest;   /* every tensor of this many bytes or more */
    const Map *chosen; /* and these, by the address of their StoredTensor; may be NULL */
} DataFile;

typedef struct Writer {
    WireWriter wire, data;
    const DataFile *file; /* NULL if everything is inline */
} Writer;

/* The pieces borrow the model's weights. */
Status encode_model(const Model *model, const DataFile *file, Arena *arena, Writer *writer,
                    Error *error);
/* A GraphProto of just this node. */
Status encode_node(const Node *node, const DataFile *file, Arena *arena, Writer *writer,
                   Error *error);

#endif
