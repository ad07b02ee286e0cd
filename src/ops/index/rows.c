#include "ops/index/rows.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { BLOCK = 256, FLOAT_LANES = 16 };

static Status allocate_rows(const Eval *e, int64_t count, int64_t length, Rows *rows) {
    *rows = (Rows){arena_buffer(e->scratch, (size_t)count * sizeof(int64_t)), count, length};
    TRY_MEMORY(rows->offsets, e->error);
    return SARD_OK;
}

Status rows_along_axis(const Eval *e, const Tensor *data, int axis, const int64_t *positions,
                       int64_t count, Rows *rows) {
    int64_t outer = tensor_span(data, 0, axis);
    TRY(allocate_rows(e, outer * count, tensor_span(data, axis + 1, data->rank), rows));
    for (int64_t block = 0; block < outer; block++)
        for (int64_t i = 0; i < count; i++)
            rows->offsets[block * count + i] =
                (block * data->shape[axis] + positions[i]) * rows->length;
    return SARD_OK;
}

Status find_slices(const Eval *e, const Tensor *data, Rows *rows) {
    int axis = normalised_axis(node_int(e->node, "axis", 0), data->rank);
    int64_t *positions;
    TRY(eval_indices(e, e->inputs[1], data->shape[axis], &positions));
    return rows_along_axis(e, data, axis, positions, tensor_count(e->inputs[1]), rows);
}

Status find_elements(const Eval *e, const Tensor *data, Rows *rows) {
    const Tensor *indices = e->inputs[1];
    int axis = normalised_axis(node_int(e->node, "axis", 0), data->rank), last = data->rank - 1;
    *rows = (Rows){.count = tensor_count(indices), .length = 1};
    TRY(eval_indices(e, indices, data->shape[axis], &rows->offsets));
    int64_t strides[MAX_RANK], index[MAX_RANK] = {0};
    tensor_strides(data, strides);
    int64_t indexed_stride = strides[axis], line = indices->shape[last];
    strides[axis] = 0;
    for (int64_t *at = rows->offsets; at < rows->offsets + rows->count; at += line) {
        int64_t start = offset_at(last, index, strides);
        for (int64_t i = 0; i < line; i++)
            at[i] = start + at[i] * indexed_stride + i * strides[last];
        next_index(last, indices->shape, index);
    }
    return SARD_OK;
}

Status find_tuples(const Eval *e, const Tensor *data, Rows *rows) {
    const Tensor *indices = e->inputs[1];
    int batch_rank = (int)node_int(e->node, "batch_dims", 0), last = indices->rank - 1;
    int end = batch_rank + (int)indices->shape[last];
    int64_t per_batch = tensor_span(indices, batch_rank, last);
    const int64_t *next = eval_ints(e, indices);
    TRY_MEMORY(next, e->error);
    TRY(allocate_rows(e, tensor_span(indices, 0, last), tensor_span(data, end, data->rank), rows));
    for (int64_t i = 0; i < rows->count; i++) {
        int64_t row = i / per_batch;
        for (int axis = batch_rank; axis < end; axis++) {
            int64_t size = data->shape[axis], position = *next++;
            if (position < -size || position >= size)
                return EVAL_FAIL(e,
                                 "index %" PRId64 " is out of range for axis %d of size %" PRId64,
                                 position, axis, size);
            row = row * size + (position < 0 ? position + size : position);
        }
        rows->offsets[i] = row * rows->length;
    }
    return SARD_OK;
}

/* A constant size makes the commonest short row one move. */
static inline void copy_bytes(char *target, const char *source, size_t bytes) {
    if (bytes == sizeof(float))
        memcpy(target, source, sizeof(float));
    else
        memcpy(target, source, bytes);
}

typedef struct Move {
    const Rows *rows;
    const Tensor *data, *packed;
} Move;

static void gather_part(const void *context, int64_t first, int64_t end) {
    const Move *move = context;
    const char *data = move->data->data;
    const int64_t *offsets = move->rows->offsets;
    char *packed = move->packed->data;
    size_t width = dtype_width(move->data->dtype), bytes = (size_t)move->rows->length * width;
    for (size_t i = (size_t)first; i < (size_t)end; i++)
        copy_bytes(packed + i * bytes, data + (size_t)offsets[i] * width, bytes);
}

void rows_gather(Pool *pool, const Rows *rows, const Tensor *data, const Tensor *packed) {
    run_in_parts(pool, rows->count, tensor_bytes(packed), gather_part, &(Move){rows, data, packed});
}

/* Inlined with a constant count, so that it compiles to vector instructions. */
static inline void add_lanes(size_t count, const char *source, char *target) {
    float sums[FLOAT_LANES], terms[FLOAT_LANES];
    memcpy(sums, target, count * sizeof(float));
    memcpy(terms, source, count * sizeof(float));
    for (size_t i = 0; i < count; i++)
        sums[i] += terms[i];
    memcpy(target, sums, count * sizeof(float));
}

static void add_floats(size_t count, const char *source, char *target) {
    size_t done = 0;
    for (; done + FLOAT_LANES <= count; done += FLOAT_LANES)
        add_lanes(FLOAT_LANES, source + done * sizeof(float), target + done * sizeof(float));
    for (; done < count; done++)
        add_lanes(1, source + done * sizeof(float), target + done * sizeof(float));
}

static double combine_reals(Reduction reduction, double old, double update) {
    if (reduction == REDUCE_ADD || reduction == REDUCE_MUL)
        return reduction == REDUCE_ADD ? old + update : old * update;
    return isnan(update) || (reduction == REDUCE_MAX ? update > old : update < old) ? update : old;
}

static int64_t combine_ints(Reduction reduction, DType dtype, int64_t old, int64_t update) {
    uint64_t a = (uint64_t)old, b = (uint64_t)update;
    if (reduction == REDUCE_ADD || reduction == REDUCE_MUL)
        return (int64_t)(reduction == REDUCE_ADD ? a + b : a * b);
    bool is_greater = dtype == SARD_UINT64 ? b > a : update > old;
    return is_greater == (reduction == REDUCE_MAX) ? update : old;
}

static void combine_block(Reduction reduction, DType dtype, int64_t count, const char *source,
                          char *target) {
    if (dtype_is(dtype, TYPES_FLOAT)) {
        double old[BLOCK], updates[BLOCK];
        widen_to_reals(dtype, target, count, old);
        widen_to_reals(dtype, source, count, updates);
        for (int64_t i = 0; i < count; i++)
            old[i] = combine_reals(reduction, old[i], updates[i]);
        narrow_from_reals(dtype, old, count, target);
    } else {
        int64_t old[BLOCK], updates[BLOCK];
        widen_to_ints(dtype, target, count, old);
        widen_to_ints(dtype, source, count, updates);
        for (int64_t i = 0; i < count; i++)
            old[i] = combine_ints(reduction, dtype, old[i], updates[i]);
        narrow_from_ints(dtype, old, count, target);
    }
}

/* Only the rows whose offsets are from `first` to `end`. */
static void scatter_between(const Move *move, Reduction reduction, int64_t first, int64_t end) {
    const Rows *rows = move->rows;
    const Tensor *data = move->data, *packed = move->packed;
    size_t width = dtype_width(data->dtype), length = (size_t)rows->length;
    for (size_t i = 0; length && i < (size_t)rows->count; i++) {
        if (rows->offsets[i] < first || rows->offsets[i] >= end)
            continue;
        const char *source = (const char *)packed->data + i * length * width;
        char *target = (char *)data->data + (size_t)rows->offsets[i] * width;
        if (reduction == REDUCE_NONE)
            copy_bytes(target, source, length * width);
        else if (reduction == REDUCE_ADD && data->dtype == SARD_FLOAT32)
            add_floats(length, source, target);
        else
            for (size_t done = 0; done < length; done += BLOCK)
                combine_block(reduction, data->dtype, (int64_t)MIN(length - done, BLOCK),
                              source + done * width, target + done * width);
    }
}

void rows_scatter(const Rows *rows, Reduction reduction, const Tensor *packed, const Tensor *data) {
    scatter_between(&(Move){rows, data, packed}, reduction, 0, tensor_count(data));
}

/* Each part owns rows of the target, so the order of a sum does not depend on the threads. */
static void sum_part(const void *context, int64_t first, int64_t end) {
    const Move *move = context;
    int64_t length = move->rows->length;
    memset(tensor_element(move->data, first * length), 0,
           (size_t)((end - first) * length) * dtype_width(move->data->dtype));
    scatter_between(move, REDUCE_ADD, first * length, end * length);
}

void rows_sum(Pool *pool, const Rows *rows, const Tensor *packed, const Tensor *data) {
    run_in_parts(pool, tensor_count(data) / MAX(rows->length, 1),
                 tensor_bytes(data) + tensor_bytes(packed), sum_part, &(Move){rows, data, packed});
}

Status infer_selected_elements(const Infer *in, DimList *shape) {
    const Facts *data = in->inputs[0], *indices = in->inputs[1];
    int indexed;
    TRY(infer_axis(in, node_int(in->node, "axis", 0), data->rank, &indexed));
    if (indices->rank != data->rank)
        return INFER_FAIL(in, "the indices must have the rank of the data");
    for (int axis = 0; axis < data->rank; axis++)
        if (axis != indexed && dim_differ(indices->dims[axis], data->dims[axis]) &&
            indices->dims[axis].constant > data->dims[axis].constant)
            return INFER_FAIL(in, "the indices are larger than the data along axis %d", axis);
    *shape = facts_shape(indices);
    return SARD_OK;
}

Status infer_selected_tuples(const Infer *in, DimList *shape) {
    const Facts *data = in->inputs[0], *indices = in->inputs[1];
    int64_t batch_rank = node_int(in->node, "batch_dims", 0);
    if (batch_rank < 0 || batch_rank >= MIN(data->rank, indices->rank))
        return INFER_FAIL(in, "the data and the indices each need more than %" PRId64 " axes",
                          batch_rank);
    for (int axis = 0; axis < batch_rank; axis++)
        if (dim_differ(indices->dims[axis], data->dims[axis]))
            return INFER_FAIL(in, "the data and the indices differ along batch axis %d", axis);
    Dim depth = facts_dim(indices, -1);
    if (!dim_is_fixed(depth)) {
        shape->count = UNKNOWN_RANK;
        return SARD_OK;
    }
    if (depth.constant > data->rank - batch_rank)
        return INFER_FAIL(in, "an index has more coordinates than the data has axes");
    *shape = facts_shape(indices);
    shape->count--;
    for (int64_t axis = batch_rank + depth.constant; axis < data->rank; axis++)
        shape->at[shape->count++] = data->dims[axis];
    return SARD_OK;
}
