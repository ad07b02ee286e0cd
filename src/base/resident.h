/* The memory that the process holds. Where the system does not tell, that is taken to be none. */
#ifndef SARD_BASE_RESIDENT_H
#define SARD_BASE_RESIDENT_H

#include "base/arena.h"

typedef struct Resident {
    size_t own;    /* the heap and the stacks */
    size_t mapped; /* pages of files, code included */
} Resident;

Resident resident_bytes(void);

/* Gives back the pages of each unchanged, mapped file that holds one of the addresses. They are
 * read again if they are needed. Other memory is left alone. */
void release_mapped_files(const void *const *addresses, size_t count);

/* Data that is read once, and may lie in mapped files. Starts as zeros. */
typedef struct ReadOnce {
    const void *latest[64];
    size_t count, bytes; /* since pages were last given back */
    bool is_large;
} ReadOnce;

/* Before each piece is read, and after the last. They give back the pages of the earlier pieces'
 * files, but only once those are many, since that takes milliseconds. */
void read_once_next(ReadOnce *reading, Bytes piece);
void read_once_end(ReadOnce *reading);

/* Gives back what the allocator holds of freed memory, where it can. */
void release_free_heap(void);
/* Reads each page, so that resident_bytes counts it from now on. */
void touch_pages(Bytes bytes);

#endif
