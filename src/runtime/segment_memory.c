#include "runtime/segment_memory.h"

/* Below this, looking for a block costs more than it saves. */
enum { SMALLEST_REUSED = 64 * 1024 };

static void forget_finished(SegmentMemory *memory, size_t position) {
    size_t kept = 0;
    for (size_t i = 0; i < memory->survivors.count; i++)
        if (memory->survivors.items[i].last_reader >= position)
            memory->survivors.items[kept++] = memory->survivors.items[i];
    memory->survivors.count = kept;
}

static bool is_in_use(const SegmentMemory *memory, SegmentBlock block) {
    for (size_t i = 0; i < memory->survivors.count; i++)
        if ((uintptr_t)memory->survivors.items[i].data - (uintptr_t)block.start < block.bytes)
            return true;
    return false;
}

char *segment_memory_take(SegmentMemory *memory, size_t bytes, size_t position) {
    if (bytes < SMALLEST_REUSED)
        return arena_buffer(memory->arena, bytes);
    forget_finished(memory, position);
    SegmentBlock best = {NULL, SIZE_MAX};
    for (size_t i = 0; i < memory->blocks.count; i++) {
        SegmentBlock block = memory->blocks.items[i];
        if (block.bytes >= bytes && block.bytes < best.bytes && !is_in_use(memory, block))
            best = block;
    }
    if (best.start)
        return best.start;
    SegmentBlock added = {arena_buffer(memory->arena, bytes), bytes};
    return added.start && LIST_PUSH(memory->arena, &memory->blocks, added) ? added.start : NULL;
}

bool segment_memory_keep(SegmentMemory *memory, const void *data, size_t last_reader) {
    return LIST_PUSH(memory->arena, &memory->survivors, ((Survivor){data, last_reader}));
}
