/* Always writes ZIP64 and never compresses, so that arrays of any size take one path. */
#include "npy.h"
#include "npz.h"

#include <string.h>
#include <zlib.h>

enum { ZIP64_VERSION = 45, UTF8_NAMES = 0x800, JANUARY_1980 = 0x21, ZIP64_END_REST = 44 };

static void put(FILE *stream, uint64_t number, size_t width) {
    for (size_t i = 0; i < width; i++)
        fputc((int)(number >> 8 * i & 0xff), stream);
}

/* A member's own header and its directory entry differ only in a few fields. */
static void put_header(FILE *stream, uint64_t signature, const char *name,
                       const ZipMember *member) {
    bool is_entry = signature == ZIP_DIRECTORY_ENTRY;
    size_t extra_size = is_entry ? 24 : 16;
    put(stream, signature, 4);
    if (is_entry)
        put(stream, ZIP64_VERSION, 2); /* made by */
    put(stream, ZIP64_VERSION, 2);     /* needed */
    put(stream, UTF8_NAMES, 2);
    put(stream, ZIP_STORED, 2);
    put(stream, 0, 2); /* time */
    put(stream, JANUARY_1980, 2);
    put(stream, member->crc, 4);
    put(stream, ZIP_SEE_EXTRA, 4); /* packed size */
    put(stream, ZIP_SEE_EXTRA, 4); /* size */
    put(stream, strlen(name) + strlen(".npy"), 2);
    put(stream, 4 + extra_size, 2);
    if (is_entry) {
        put(stream, 0, 4);             /* comment and disk */
        put(stream, 0, 6);             /* attributes */
        put(stream, ZIP_SEE_EXTRA, 4); /* offset */
    }
    fprintf(stream, "%s.npy", name);
    put(stream, ZIP64_EXTRA_FIELD, 2);
    put(stream, extra_size, 2);
    put(stream, member->size, 8);
    put(stream, member->size, 8);
    if (is_entry)
        put(stream, member->offset, 8);
}

static ZipMember put_array(FILE *stream, const char *name, const sard_tensor *tensor) {
    if (strlen(name) + strlen(".npy") > UINT16_MAX)
        fail("the name '%.40s...' is too long for an .npz", name);
    Bytes header = npy_header(tensor, name);
    Bytes data = npy_data(tensor);
    ZipMember member = {
        .crc = crc32_z(crc32_z(0, header.data, header.size), data.data, data.size),
        .size = header.size + data.size,
        .offset = (uint64_t)ftello(stream),
    };
    put_header(stream, ZIP_LOCAL_HEADER, name, &member);
    fwrite(header.data, 1, header.size, stream);
    fwrite(data.data, 1, data.size, stream);
    return member;
}

static void put_end(FILE *stream, uint64_t entries, uint64_t directory) {
    uint64_t end = (uint64_t)ftello(stream);
    put(stream, ZIP64_END, 4);
    put(stream, ZIP64_END_REST, 8);
    put(stream, ZIP64_VERSION, 2);
    put(stream, ZIP64_VERSION, 2);
    put(stream, 0, 8); /* disks */
    put(stream, entries, 8);
    put(stream, entries, 8);
    put(stream, end - directory, 8);
    put(stream, directory, 8);

    put(stream, ZIP64_LOCATOR, 4);
    put(stream, 0, 4); /* this disk */
    put(stream, end, 8);
    put(stream, 1, 4); /* disks in all */

    put(stream, ZIP_END, 4);
    put(stream, 0, 4);          /* disks */
    put(stream, UINT32_MAX, 4); /* entries: see the ZIP64 record */
    put(stream, UINT64_MAX, 8); /* the directory's size and offset: likewise */
    put(stream, 0, 2);          /* comment */
}

void npz_write(const char *path, sard_feeds arrays) {
    Draft *draft = draft_open(path);
    ZipMember *members = allocate(arrays.count, sizeof *members);
    for (size_t i = 0; i < arrays.count; i++)
        members[i] = put_array(draft->stream, arrays.items[i].name, arrays.items[i].tensor);
    uint64_t directory = (uint64_t)ftello(draft->stream);
    for (size_t i = 0; i < arrays.count; i++)
        put_header(draft->stream, ZIP_DIRECTORY_ENTRY, arrays.items[i].name, &members[i]);
    put_end(draft->stream, arrays.count, directory);
    draft_commit(draft);
}
