/* Memory for the segments that a run binds on arrival. A block serves again once no value in it has
 * a reader left, so a model with many sizes that depend on data does not keep all that it computes.
 */
#ifndef SARD_RUNTIME_SEGMENT_MEMORY_H
#define SARD_RUNTIME_SEGMENT_MEMORY_H

#include "base/arena.h"

typedef struct SegmentBlock {
    char *start;
    size_t bytes;
} SegmentBlock;

/* Data that outlives its segment. */
typedef struct Survivor {
    const void *data;
    size_t last_reader;
} Survivor;

typedef struct SegmentMemory {
    Arena *arena;
    LIST(SegmentBlock) blocks;
    LIST(Survivor) survivors;
} SegmentMemory;

/* For the segment whose first node is at `position`. NULL when memory runs out. */
char *segment_memory_take(SegmentMemory *memory, size_t bytes, size_t position);
/* False when memory runs out. */
bool segment_memory_keep(SegmentMemory *memory, const void *data, size_t last_reader);

#endif
