/* Mapped files, and files that are written whole or not at all. */
#ifndef SARD_BASE_FILE_H
#define SARD_BASE_FILE_H

#include "base/arena.h"
#include <stdio.h>

/* Maps a regular file, read-only, for as long as the arena lives. */
Status file_map(const char *path, Arena *arena, Bytes *contents, Error *error);

/* The folder of `path`, with a trailing slash; "./" if it names none. */
char *path_folder(Arena *arena, const char *path);
const char *path_base_name(const char *path);

/* Writes go to a temporary file beside `path`, which takes its place on commit. A process that
 * has the old file mapped keeps seeing the old contents. */
typedef struct NewFile {
    const char *path, *temporary_path;
    FILE *stream;
} NewFile;

/* Freeing the arena discards the file unless it was committed. */
Status new_file_open(const char *path, Arena *arena, NewFile **file, Error *error);
/* Brings everything written to the disk, and reports any write that failed. */
Status new_file_flush(NewFile *file, Error *error);
Status new_file_commit(NewFile *file, Error *error);
/* Commits a flushed file and the one that it refers to, or neither. No old file is ever seen beside
 * a new one: the old ones step aside first, as NAME.*.old, and return if anything fails. */
Status new_file_commit_pair(NewFile *file, NewFile *data, Arena *arena, Error *error);

#endif
