/* Memory that is freed all at once. Graphs, plans and runs each live in an arena, so that a failure
 * half way through building one needs no unwinding. */
#ifndef SARD_BASE_ARENA_H
#define SARD_BASE_ARENA_H

#include "base/error.h"

enum { CACHE_LINE = 64 };

/* All zeros is an empty arena. */
typedef struct Arena {
    struct ArenaBlock *blocks; /* the one being filled comes first */
    struct ArenaCleanup *cleanups;
    size_t used; /* bytes handed out since the last reset */
} Arena;

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

/* Zeroed memory, or NULL if there is none or count * size overflows. */
void *arena_array(Arena *arena, size_t count, size_t size);
/* Uninitialised memory on a cache-line boundary, for tensor data. */
void *arena_buffer(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
/* Calls release(object) when the arena is reset or freed; at once, returning false, if it cannot.
 */
bool arena_on_free(Arena *arena, void (*release)(void *), void *object);
/* Forgets every allocation but keeps the capacity, so that repeating the work allocates nothing. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#define NEW(arena, Type) ((Type *)arena_array(arena, 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_array(arena, (size_t)(count), sizeof(Type)))

/* Uninitialised heap memory on a cache-line boundary, on huge pages if large. Release with free. */
void *heap_buffer(size_t size);

/* A growing array in an arena. LIST_PUSH gives false when memory runs out. */
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }
#define LIST_PUSH(arena, list, item)                                                               \
    (list_reserve(arena, &(list)->items, (list)->count, &(list)->capacity,                         \
                  sizeof *(list)->items) &&                                                        \
     ((list)->items[(list)->count++] = (item), true))

/* Makes room for one more item; `items` is the address of the list's pointer. */
bool list_reserve(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size);

typedef LIST(const char *) NameList;

#endif
