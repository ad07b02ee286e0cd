#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TEMPORARY_NAME_TRIES = 100 };

static Status fail_with_errno(Error *error, const char *action, const char *path) {
    return FAIL(error, SARD_IO_ERROR, "cannot %s '%s': %s", action, path, strerror(errno));
}

static void unmap(void *object) {
    const Bytes *mapping = object;
    munmap((void *)mapping->data, mapping->size);
}

static Status map_descriptor(int descriptor, const char *path, Bytes *mapping, Error *error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return fail_with_errno(error, "read", path);
    if (!S_ISREG(status.st_mode))
        return FAIL(error, SARD_IO_ERROR, "cannot read '%s': it is %s", path,
                    S_ISDIR(status.st_mode) ? "a folder" : "not a regular file");
    *mapping = (Bytes){(const uint8_t *)"", (size_t)status.st_size};
    if (mapping->size)
        mapping->data = mmap(NULL, mapping->size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    return mapping->data == MAP_FAILED ? fail_with_errno(error, "read", path) : SARD_OK;
}

Status file_map(const char *path, Arena *arena, Bytes *contents, Error *error) {
    Bytes *mapping = NEW(arena, Bytes);
    TRY_MEMORY(mapping, error);
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return fail_with_errno(error, "open", path);
    Status status = map_descriptor(descriptor, path, mapping, error);
    close(descriptor);
    TRY(status);
    if (mapping->size)
        TRY_MEMORY(arena_on_free(arena, unmap, mapping), error);
    *contents = *mapping;
    return SARD_OK;
}

const char *path_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_folder(Arena *arena, const char *path) {
    size_t length = (size_t)(path_base_name(path) - path);
    return length ? arena_string(arena, path, length) : arena_string(arena, "./", 2);
}

static void discard(void *object) {
    NewFile *file = object;
    if (file->stream)
        fclose(file->stream);
    if (file->temporary_path)
        unlink(file->temporary_path);
}

static Status create_temporary(NewFile *file, Arena *arena, Error *error) {
    for (int attempt = 0; attempt < TEMPORARY_NAME_TRIES; attempt++) {
        const char *name =
            arena_format(arena, "%s.%ld-%d.tmp", file->path, (long)getpid(), attempt);
        TRY_MEMORY(name, error);
        file->stream = fopen(name, "wbxe");
        if (file->stream) {
            file->temporary_path = name;
            return SARD_OK;
        }
        if (errno != EEXIST)
            break;
    }
    return fail_with_errno(error, "write", file->path);
}

Status new_file_open(const char *path, Arena *arena, NewFile **file, Error *error) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!*path || (exists && !S_ISREG(old.st_mode)))
        return FAIL(error, SARD_IO_ERROR, "cannot write '%s': it is not a regular file", path);
    *file = NEW(arena, NewFile);
    TRY_MEMORY(*file && arena_on_free(arena, discard, *file), error);
    (*file)->path = path;
    TRY(create_temporary(*file, arena, error));
    if (exists)
        fchmod(fileno((*file)->stream), old.st_mode & 0777);
    return SARD_OK;
}

Status new_file_flush(NewFile *file, Error *error) {
    if (fflush(file->stream) != 0 || ferror(file->stream) || fsync(fileno(file->stream)) != 0)
        return fail_with_errno(error, "write", file->path);
    return SARD_OK;
}

Status new_file_commit(NewFile *file, Error *error) {
    TRY(new_file_flush(file, error));
    if (rename(file->temporary_path, file->path) != 0)
        return fail_with_errno(error, "write", file->path);
    file->temporary_path = NULL;
    return SARD_OK;
}

/* Leaves `*old_path` NULL if there is no old file. */
static Status set_aside(const NewFile *file, Arena *arena, const char **old_path, Error *error) {
    int stem = (int)(strrchr(file->temporary_path, '.') - file->temporary_path);
    const char *name = arena_format(arena, "%.*s.old", stem, file->temporary_path);
    TRY_MEMORY(name, error);
    if (rename(file->path, name) == 0)
        *old_path = name;
    return *old_path || errno == ENOENT ? SARD_OK : fail_with_errno(error, "write", file->path);
}

Status new_file_commit_pair(NewFile *file, NewFile *data, Arena *arena, Error *error) {
    const char *old_file = NULL, *old_data = NULL;
    Status status = set_aside(file, arena, &old_file, error);
    if (status == SARD_OK)
        status = set_aside(data, arena, &old_data, error);
    if (status == SARD_OK)
        status = new_file_commit(data, error);
    if (status == SARD_OK)
        status = new_file_commit(file, error);
    if (status != SARD_OK) {
        if (!data->temporary_path)
            unlink(data->path);
        if ((!old_data || rename(old_data, data->path) == 0) && old_file)
            rename(old_file, file->path);
        return status;
    }
    if (old_data)
        unlink(old_data);
    if (old_file)
        unlink(old_file);
    return SARD_OK;
}
