#include "base/map.h"

#include "base/random.h"
#include <string.h>

typedef struct MapSlot {
    const void *key; /* NULL in a free slot */
    uint32_t size, hash;
    const void *value;
} MapSlot;

static uint32_t hash_bytes(const uint8_t *bytes, size_t size) {
    uint64_t hash = size, word;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = mix_bits(hash ^ word);
    }
    /* A memcpy of a few bytes would be a call, and stall the read that follows it. */
    for (word = 0; size > 0; size--)
        word = word << 8 | bytes[size - 1];
    return (uint32_t)mix_bits(hash ^ word);
}

static MapSlot *find_slot(const Map *map, const void *key, size_t size, uint32_t hash) {
    for (size_t i = hash;; i++) {
        MapSlot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->key ||
            (slot->hash == hash && slot->size == size && !memcmp(slot->key, key, size)))
            return slot;
    }
}

static bool grow(Map *map, Arena *arena) {
    Map grown = {.count = map->count, .capacity = MAX(2 * map->capacity, 16)};
    grown.slots = NEW_ARRAY(arena, MapSlot, grown.capacity);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++) {
        const MapSlot *slot = &map->slots[i];
        if (slot->key)
            *find_slot(&grown, slot->key, slot->size, slot->hash) = *slot;
    }
    *map = grown;
    return true;
}

void *map_get(const Map *map, const void *key, size_t size) {
    return map->count ? (void *)find_slot(map, key, size, hash_bytes(key, size))->value : NULL;
}

bool map_put(Map *map, Arena *arena, const void *key, size_t size, const void *value) {
    if (size > UINT32_MAX || (2 * map->count >= map->capacity && !grow(map, arena)))
        return false;
    uint32_t hash = hash_bytes(key, size);
    MapSlot *slot = find_slot(map, key, size, hash);
    map->count += !slot->key;
    *slot = (MapSlot){key, (uint32_t)size, hash, value};
    return true;
}

bool map_copy(const Map *map, Arena *arena, const void *(*translate)(const void *, const void *),
              const void *context, Map *copy) {
    *copy = (Map){arena_copy(arena, map->slots, map->capacity * sizeof(MapSlot)), map->count,
                  map->capacity};
    for (size_t i = 0; copy->slots && i < map->capacity; i++)
        if (copy->slots[i].value)
            copy->slots[i].value = translate(copy->slots[i].value, context);
    return copy->slots != NULL;
}

void map_prefetch(const Map *map, const void *key, size_t size) {
    if (map->count)
        __builtin_prefetch(&map->slots[hash_bytes(key, size) & (map->capacity - 1)]);
}

void *map_get_name(const Map *map, const char *name) {
    return map_get(map, name, strlen(name));
}

bool map_put_name(Map *map, Arena *arena, const char *name, const void *value) {
    return map_put(map, arena, name, strlen(name), value);
}
