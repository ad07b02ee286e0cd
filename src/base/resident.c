#include "base/resident.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

Resident resident_bytes(void) {
    char line[256] = "", *rest = line;
    FILE *file = fopen("/proc/self/statm", "re");
    if (file) {
        if (!fgets(line, sizeof line, file))
            line[0] = '\0';
        fclose(file);
    }
    enum { ADDRESS_SPACE, RESIDENT, SHARED, FIELDS };
    size_t bytes[FIELDS];
    for (int i = 0; i < FIELDS; i++)
        bytes[i] = strtoull(rest, &rest, 10) * (size_t)sysconf(_SC_PAGESIZE);
    return (Resident){bytes[RESIDENT] - MIN(bytes[SHARED], bytes[RESIDENT]), bytes[SHARED]};
}

/* False unless the line starts an entry of smaps. Only a read-only mapping of a file gets a size.
 */
static bool read_mapping(const char *line, uintptr_t *start, size_t *size) {
    char *rest;
    uintptr_t first = strtoull(line, &rest, 16);
    if (*rest != '-')
        return false;
    uintptr_t end = strtoull(rest + 1, &rest, 16);
    *start = first;
    *size = !strncmp(rest, " r--p ", strlen(" r--p ")) && strchr(rest, '/') ? end - first : 0;
    return true;
}

static void release_if_listed(uintptr_t start, size_t size, const void *const *addresses,
                              size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t offset = (uintptr_t)addresses[i] - start;
        if (offset < size) {
            madvise((char *)addresses[i] - offset, size, MADV_DONTNEED);
            return;
        }
    }
}

void release_mapped_files(const void *const *addresses, size_t count) {
    static const char CHANGED_PAGES[] = "Anonymous:";
    FILE *file = fopen("/proc/self/smaps", "re");
    if (!file)
        return;
    char line[2 * PATH_MAX]; /* a mapping's line ends in its path */
    size_t size = 0;
    uintptr_t start = 0;
    while (fgets(line, sizeof line, file))
        if (!read_mapping(line, &start, &size) &&
            !strncmp(line, CHANGED_PAGES, strlen(CHANGED_PAGES)) &&
            strtoull(line + strlen(CHANGED_PAGES), NULL, 10) == 0)
            release_if_listed(start, size, addresses, count);
    fclose(file);
}

void read_once_next(ReadOnce *reading, Bytes piece) {
    enum { MOST_BYTES_KEPT = 128 << 20 };
    if (reading->bytes + piece.size > MOST_BYTES_KEPT) {
        reading->is_large = true;
        read_once_end(reading);
    }
    reading->latest[reading->count++ % COUNT_OF(reading->latest)] = piece.data;
    reading->bytes += piece.size;
}

void read_once_end(ReadOnce *reading) {
    if (reading->is_large && reading->count)
        release_mapped_files(reading->latest, MIN(reading->count, COUNT_OF(reading->latest)));
    reading->count = reading->bytes = 0;
}

void release_free_heap(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void touch_pages(Bytes bytes) {
    const volatile uint8_t *data = bytes.data;
    for (size_t at = 0, page = (size_t)sysconf(_SC_PAGESIZE); at < bytes.size; at += page)
        (void)data[at];
}
