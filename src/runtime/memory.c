/* Places tensors in one arena by live range: walks the steps in order, taking each buffer from the
 * tightest gap when it is written and giving it back after its last reader. */
#include "runtime/plan.h"

#include <string.h>

typedef struct Gap {
    size_t offset, bytes;
} Gap;

typedef struct Placer {
    Binding *binding;
    Gap *gaps; /* by offset; never adjacent */
    size_t gap_count, top, alignment;
} Placer;

static size_t padded(const Placer *placer, size_t bytes) {
    return (size_t)round_up((int64_t)MAX(bytes, 1), (int64_t)placer->alignment);
}

static void remove_gap(Placer *placer, Gap *gap) {
    memmove(gap, gap + 1, (size_t)(placer->gaps + --placer->gap_count - gap) * sizeof *gap);
}

static size_t take(Placer *placer, size_t bytes) {
    Gap *best = NULL;
    for (Gap *gap = placer->gaps; gap < placer->gaps + placer->gap_count; gap++)
        if (gap->bytes >= bytes && (!best || gap->bytes < best->bytes))
            best = gap;
    if (!best) {
        /* The top saturates, so that absurd sizes end as a failed allocation. */
        size_t offset = placer->top;
        placer->top = MIN(offset + bytes, SIZE_MAX / 4);
        placer->binding->arena_bytes = MAX(placer->binding->arena_bytes, placer->top);
        return offset;
    }
    size_t offset = best->offset;
    *best = (Gap){offset + bytes, best->bytes - bytes};
    if (!best->bytes)
        remove_gap(placer, best);
    return offset;
}

static void give_back(Placer *placer, size_t offset, size_t bytes) {
    Gap *gap = placer->gaps, *end = placer->gaps + placer->gap_count++;
    while (gap < end && gap->offset < offset)
        gap++;
    memmove(gap + 1, gap, (size_t)(end - gap) * sizeof *gap);
    *gap = (Gap){offset, bytes};
    if (gap < end && offset + bytes == gap[1].offset) {
        gap->bytes += gap[1].bytes;
        remove_gap(placer, gap + 1);
    }
    if (gap > placer->gaps && gap[-1].offset + gap[-1].bytes == offset) {
        gap[-1].bytes += gap->bytes;
        remove_gap(placer, gap--);
    }
    if (gap->offset + gap->bytes == placer->top) {
        placer->top = gap->offset;
        remove_gap(placer, gap);
    }
}

/* An input's buffer that dies here, is as large as `output`, and that the kernel may write. */
static Buffer *reusable_input(const Binding *binding, const BoundStep *bound, int output,
                              size_t bytes) {
    const Node *node = bound->step.node;
    uint64_t allowed = bound->step.may_reuse ? bound->step.may_reuse[output] : 0;
    for (int i = 0; i < MIN(node->input_count, 64); i++) {
        Buffer *buffer = allowed >> i & 1 ? binding_buffer(binding, node->inputs[i]) : NULL;
        bool is_free = buffer && !buffer->is_released && buffer->last_reader <= bound->position &&
                       buffer->bytes == bytes;
        /* The same bytes may come in again through a view that the kernel reads differently. */
        for (int other = 0; is_free && other < node->input_count; other++)
            is_free = other == i || binding_buffer(binding, node->inputs[other]) != buffer;
        if (is_free)
            return buffer;
    }
    return NULL;
}

static void release_dead(Placer *placer, Value *const *values, int count, size_t before) {
    for (int i = 0; i < count; i++) {
        Buffer *buffer = binding_buffer(placer->binding, values[i]);
        if (buffer && !buffer->is_released && buffer->last_reader < before) {
            buffer->is_released = true;
            give_back(placer, buffer->offset, padded(placer, buffer->bytes));
        }
    }
}

static void place_step(Placer *placer, BoundStep *bound) {
    Step *step = &bound->step;
    const Node *node = step->node;
    for (int i = 0; i < node->output_count; i++) {
        Buffer *buffer = binding_buffer(placer->binding, node->outputs[i]);
        if (!buffer)
            continue;
        Buffer *reused = reusable_input(placer->binding, bound, i, buffer->bytes);
        buffer->offset = reused ? reused->offset : take(placer, padded(placer, buffer->bytes));
        if (reused)
            reused->is_released = true;
    }
    if (step->scratch_bytes) {
        step->scratch_offset = take(placer, padded(placer, step->scratch_bytes));
        give_back(placer, step->scratch_offset, padded(placer, step->scratch_bytes));
    }
    release_dead(placer, node->inputs, node_read_count(node), bound->position + 1);
    release_dead(placer, node->outputs, node->output_count, bound->position + 1);
    placer->binding->thread_scratch_bytes =
        MAX(placer->binding->thread_scratch_bytes, padded(placer, step->thread_scratch_bytes));
}

Status plan_memory(Binding *binding, size_t alignment, Arena *arena, Error *error) {
    Placer placer = {.binding = binding,
                     .gaps = NEW_ARRAY(arena, Gap, binding->buffers.count + 2),
                     .alignment = alignment};
    TRY_MEMORY(placer.gaps, error);
    for (size_t i = 0; i < binding->steps.count; i++)
        place_step(&placer, &binding->steps.items[i]);
    return SARD_OK;
}
