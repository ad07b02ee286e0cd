/* Reading and writing ONNX files. Loading and then saving keeps what sard does not understand. */
#ifndef SARD_ONNX_ONNX_H
#define SARD_ONNX_ONNX_H

#include "ir/model.h"
#include "ir/problems.h"

/* Maps the file and borrows its weights. External data is looked for in the file's folder. */
Status onnx_load(const char *path, Model **model, Error *error);
/* Copies the bytes. */
Status onnx_parse(Bytes bytes, Model **model, Error *error);
/* For checking only: borrows the bytes, adds names that are undefined or defined twice to
 * `problems` instead of failing, and analyses nothing. `path` may be NULL. */
Status onnx_salvage(Bytes bytes, const char *path, Problems *problems, Model **model, Error *error);
Status onnx_load_tensor(const char *path, Arena *arena, Tensor *tensor, Error *error);

typedef struct ExternalData {
    const char *file_name; /* beside the model; NULL for the model's own name and ".data" */
    const Map *chosen;     /* by the address of their StoredTensor; NULL for all but the smallest */
} ExternalData;

/* With `external` NULL all is inline. Past protobuf's 2 GiB, all but the smallest tensors leave the
 * file in any case. */
Status onnx_save(const Model *model, const char *path, const ExternalData *external, Error *error);
/* The caller frees `*data`. */
Status onnx_serialize(const Model *model, void **data, size_t *size, Error *error);
/* ONNX's text syntax, with larger tensors elided. The caller frees `*text`, which ends in a NUL
 * that `*size` does not count. */
Status onnx_print(const Model *model, size_t most_elements, char **text, size_t *size,
                  Error *error);
/* The same for a node's attributes. */
Status onnx_print_attributes(const Node *node, char **text, size_t *size, Error *error);

#endif
