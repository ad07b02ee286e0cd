/* A small cache that drops its least recently used entry. The caller holds a lock around each call.
 */
#ifndef SARD_RUNTIME_CACHE_H
#define SARD_RUNTIME_CACHE_H

#include "base/arena.h"

typedef struct Entry {
    struct Entry *next;
    Arena arena; /* holds the key and the item */
    Bytes key;
    void *item;
    int users; /* an entry in use is never dropped */
} Entry;

typedef struct Cache {
    Entry *first;
} Cache;

/* The entry, now most recent and with one more user; or NULL. */
Entry *cache_use(Cache *cache, Bytes key);
/* An entry with one user and a copy of the key, in no cache yet; NULL when memory runs out. */
Entry *entry_new(Bytes key);
void entry_free(Entry *entry);
void cache_add(Cache *cache, Entry *entry, int capacity);
void cache_clear(Cache *cache);

#endif
