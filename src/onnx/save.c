/* Saves a model to a file, with or without a data file, or to memory. */
#include "base/file.h"
#include "onnx/onnx.h"
#include "onnx/writer.h"

#include <stdlib.h>
#include <string.h>

/* Other tools' shape inference reads small tensors, and only if they are inline. */
enum { SMALLEST_EXTERNAL = 1024 };
static const size_t LARGEST_MESSAGE = INT32_MAX;

static Status check_size(const Writer *writer, Error *error) {
    if (writer->wire.size > LARGEST_MESSAGE)
        return FAIL(error, SARD_UNSUPPORTED,
                    "the model takes %zu bytes, and one protobuf message holds 2 GiB; %s",
                    writer->wire.size,
                    writer->file ? "strings, sparse and small tensors cannot leave it"
                                 : "only a file can keep weights outside it");
    return SARD_OK;
}

static Status write_pieces(const WireWriter *wire, const char *path, NewFile **file, Error *error) {
    TRY(new_file_open(path, wire->arena, file, error));
    for (size_t i = 0; i < wire->pieces.count && !ferror((*file)->stream); i++)
        fwrite(wire->pieces.items[i].data, 1, wire->pieces.items[i].size, (*file)->stream);
    return new_file_flush(*file, error);
}

static Status name_data_file(const char *path, const char *given, Arena *arena, const char **name,
                             Error *error) {
    const char *own = path_base_name(path);
    if (given && (!*given || strchr(given, '/') || !strcmp(given, own)))
        return FAIL(error, SARD_INVALID_ARGUMENT,
                    "the data file '%s' must be a name, with no folder, other than the model's",
                    given);
    *name = given ? given : arena_format(arena, "%s.data", own);
    TRY_MEMORY(*name, error);
    return SARD_OK;
}

static Status save(const Model *model, const char *path, const ExternalData *external, Arena *arena,
                   Error *error) {
    Writer writer;
    DataFile data = {.smallest = external && !external->chosen ? SMALLEST_EXTERNAL : SIZE_MAX,
                     .chosen = external ? external->chosen : NULL};
    TRY(name_data_file(path, external ? external->file_name : NULL, arena, &data.name, error));
    TRY(encode_model(model, &data, arena, &writer, error));
    if (writer.wire.size > LARGEST_MESSAGE) {
        data.smallest = SMALLEST_EXTERNAL;
        TRY(encode_model(model, &data, arena, &writer, error));
    }
    TRY(check_size(&writer, error));

    NewFile *file, *data_file;
    TRY(write_pieces(&writer.wire, path, &file, error));
    if (!writer.data.size)
        return new_file_commit(file, error);
    const char *data_path =
        arena_format(arena, "%.*s%s", (int)(path_base_name(path) - path), path, data.name);
    TRY_MEMORY(data_path, error);
    TRY(write_pieces(&writer.data, data_path, &data_file, error));
    return new_file_commit_pair(file, data_file, arena, error);
}

Status onnx_save(const Model *model, const char *path, const ExternalData *external, Error *error) {
    Arena arena = {0};
    Status status = save(model, path, external, &arena, error);
    arena_free(&arena);
    return status;
}

static Status serialize(const Model *model, Arena *arena, void **data, size_t *size, Error *error) {
    Writer writer;
    TRY(encode_model(model, NULL, arena, &writer, error));
    TRY(check_size(&writer, error));
    *data = malloc(writer.wire.size);
    TRY_MEMORY(*data, error);
    *size = wire_join(&writer.wire, *data).size;
    return SARD_OK;
}

Status onnx_serialize(const Model *model, void **data, size_t *size, Error *error) {
    Arena arena = {0};
    Status status = serialize(model, &arena, data, size, error);
    arena_free(&arena);
    return status;
}
