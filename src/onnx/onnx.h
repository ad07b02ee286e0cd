/* Reading and writing ONNX files. Loading and then saving keeps what sard does not understand. */
#ifndef SARD_ONNX_ONNX_H
#define SARD_ONNX_ONNX_H

#include "ir/model.h"

/* Maps the file and borrows its weights. External data is looked for in the file's folder. */
Status onnx_load(const char *path, Model **model, Error *error);
/* Copies the bytes. */
Status onnx_parse(Bytes bytes, Model **model, Error *error);
Status onnx_load_tensor(const char *path, Arena *arena, Tensor *tensor, Error *error);

typedef enum DataPlacement {
    DATA_AUTOMATIC, /* inline, unless that would pass protobuf's 2 GiB */
    DATA_EXTERNAL,  /* in PATH.data */
} DataPlacement;

Status onnx_save(const Model *model, const char *path, DataPlacement placement, Error *error);
/* The caller frees `*data`. */
Status onnx_serialize(const Model *model, void **data, size_t *size, Error *error);

#endif
