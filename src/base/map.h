/* A hash map from byte strings to pointers, in an arena. All zeros is an empty map. */
#ifndef SARD_BASE_MAP_H
#define SARD_BASE_MAP_H

#include "base/arena.h"

typedef struct Map {
    struct MapSlot *slots;
    size_t count, capacity;
} Map;

void *map_get(const Map *map, const void *key, size_t size);
/* The key is borrowed and must outlive the map. Gives false when memory runs out. */
bool map_put(Map *map, Arena *arena, const void *key, size_t size, const void *value);

/* A copy in which each value that is not NULL is `translate(value, context)`. */
bool map_copy(const Map *map, Arena *arena, const void *(*translate)(const void *, const void *),
              const void *context, Map *copy);
/* Starts to load the memory that a later call with this key will touch. */
void map_prefetch(const Map *map, const void *key, size_t size);

void *map_get_name(const Map *map, const char *name);
bool map_put_name(Map *map, Arena *arena, const char *name, const void *value);

#endif
