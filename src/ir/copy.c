/* Moving elements of any type, on several threads where there are enough of them. */
#include "ir/eval.h"

#include <string.h>

/* Less than this is copied sooner than another core is told of it. */
enum { LEAST_PART_BYTES = 1 << 15, LEAST_DOUBLED = 32 };

typedef struct Parts {
    int64_t count, size;
    PartTask task;
    const void *context;
} Parts;

static void run_part(void *context, int64_t index, int thread) {
    (void)thread;
    const Parts *parts = context;
    parts->task(parts->context, index * parts->size, MIN((index + 1) * parts->size, parts->count));
}

void run_in_parts(Pool *pool, int64_t count, size_t bytes, PartTask task, const void *context) {
    size_t wanted = pool ? MIN(bytes / LEAST_PART_BYTES, (size_t)pool_threads(pool)) : 1;
    if (count == 0)
        return;
    Parts parts = {count, divide_up(count, (int64_t)MAX(wanted, 1)), task, context};
    if (wanted > 1)
        pool_run(pool, divide_up(count, parts.size), run_part, &parts);
    else
        task(context, 0, count);
}

static void clear_part(const void *context, int64_t first, int64_t end) {
    memset((char *)((const Tensor *)context)->data + first, 0, (size_t)(end - first));
}

void clear_tensor(Pool *pool, const Tensor *tensor) {
    run_in_parts(pool, (int64_t)tensor_bytes(tensor), tensor_bytes(tensor), clear_part, tensor);
}

/* Inlined with a constant width, so that each memcpy is one move. */
static inline void copy_elements(size_t width, int64_t count, const char *source,
                                 int64_t source_step, char *target, int64_t target_step) {
    for (int64_t i = 0; i < count; i++)
        memcpy(target + i * target_step, source + i * source_step, width);
}

static void repeat_element(size_t width, size_t bytes, const char *source, char *target) {
    memcpy(target, source, width);
    for (size_t done = width; done < bytes; done *= 2)
        memcpy(target + done, target, MIN(done, bytes - done));
}

static inline void copy_row(size_t width, int64_t count, const char *source, int64_t source_step,
                            char *target, int64_t target_step) {
    if (source_step == (int64_t)width && target_step == (int64_t)width)
        memcpy(target, source, (size_t)count * width);
    else if (source_step == 0 && target_step == (int64_t)width && count >= LEAST_DOUBLED)
        repeat_element(width, (size_t)count * width, source, target);
    else if (width == sizeof(float))
        copy_elements(sizeof(float), count, source, source_step, target, target_step);
    else if (width == 1)
        copy_elements(1, count, source, source_step, target, target_step);
    else
        copy_elements(width, count, source, source_step, target, target_step);
}

/* Strides count bytes. Axis 0 is a dummy of size 1, and axis `last` runs along a row. */
typedef struct Copy {
    size_t width;
    const char *source;
    char *target;
    int last;
    int64_t sizes[MAX_RANK + 2], from[MAX_RANK + 2], to[MAX_RANK + 2];
} Copy;

static void copy_part(const void *context, int64_t first, int64_t end) {
    const Copy *c = context;
    int last = c->last, down = last - 1;
    int64_t index[MAX_RANK + 2];
    index_of_offset(last + 1, c->sizes, first, index);
    for (int64_t column = index[last]; first < end; next_index(down, c->sizes, index)) {
        const char *source = c->source + offset_at(down, index, c->from);
        char *target = c->target + offset_at(down, index, c->to);
        for (int64_t row = index[down]; row < c->sizes[down] && first < end; row++, column = 0) {
            int64_t count = MIN(c->sizes[last] - column, end - first);
            copy_row(c->width, count, source + row * c->from[down] + column * c->from[last],
                     c->from[last], target + row * c->to[down] + column * c->to[last], c->to[last]);
            first += count;
        }
        index[down] = 0;
    }
}

void copy_strided(Pool *pool, size_t width, int rank, const int64_t *shape, const void *source,
                  const int64_t *source_strides, void *target, const int64_t *target_strides) {
    Copy c = {width, source, target, .last = 1, .sizes = {1, 1}};
    int64_t count = 1;
    /* Axes that follow on from each other in both layouts merge, so that rows are long. */
    for (int axis = 0; axis < rank; axis++) {
        if (shape[axis] == 0)
            return;
        if (shape[axis] == 1)
            continue;
        int64_t read = source_strides[axis] * (int64_t)width;
        int64_t write = target_strides[axis] * (int64_t)width;
        if (c.from[c.last] != read * shape[axis] || c.to[c.last] != write * shape[axis])
            c.sizes[++c.last] = 1;
        c.sizes[c.last] *= shape[axis];
        c.from[c.last] = read;
        c.to[c.last] = write;
        count *= shape[axis];
    }
    run_in_parts(pool, count, (size_t)count * width, copy_part, &c);
}

void gather_strided(Pool *pool, const void *source, const int64_t *strides, const Tensor *target) {
    int64_t dense[MAX_RANK];
    tensor_strides(target, dense);
    copy_strided(pool, dtype_width(target->dtype), target->rank, target->shape, source, strides,
                 target->data, dense);
}
