#include "runtime/cache.h"

#include <stdlib.h>
#include <string.h>

Entry *cache_use(Cache *cache, Bytes key) {
    for (Entry **link = &cache->first; *link; link = &(*link)->next) {
        Entry *entry = *link;
        if (entry->key.size != key.size || memcmp(entry->key.data, key.data, key.size) != 0)
            continue;
        *link = entry->next;
        entry->next = cache->first;
        cache->first = entry;
        entry->users++;
        return entry;
    }
    return NULL;
}

Entry *entry_new(Bytes key) {
    Entry *entry = calloc(1, sizeof *entry);
    if (!entry)
        return NULL;
    entry->users = 1;
    entry->key = (Bytes){arena_copy(&entry->arena, key.data, key.size), key.size};
    if (entry->key.data)
        return entry;
    entry_free(entry);
    return NULL;
}

void entry_free(Entry *entry) {
    if (entry)
        arena_free(&entry->arena);
    free(entry);
}

void cache_add(Cache *cache, Entry *entry, int capacity) {
    entry->next = cache->first;
    cache->first = entry;
    for (Entry **link = &entry->next; *link;) {
        Entry *old = *link;
        if (--capacity > 0 || old->users) {
            link = &old->next;
            continue;
        }
        *link = old->next;
        entry_free(old);
    }
}

void cache_clear(Cache *cache) {
    while (cache->first) {
        Entry *entry = cache->first;
        cache->first = entry->next;
        entry_free(entry);
    }
}
