#include "cpu/elementwise.h"

#include "cpu/adam.h"

/* A program's registers together; with its operands' tiles they stay in L1. */
enum { REGISTER_FLOATS = 4096, LARGEST_TILE = 1024, WIDEST_VECTOR = 16 };
/* A result this large has left the caches, or pushed out something better, before it is read. */
enum { LEAST_STREAMED_BYTES = 8 << 20 };
enum { ADAM_TILE = 8192 }; /* it needs no registers */

/* The iteration space, with neighbouring axes merged wherever every slot allows. The last two axes
 * are the rows and columns of the tiles. */
typedef struct Space {
    int rank;
    int64_t shape[MAX_RANK + 2];
    int64_t (*strides)[MAX_RANK + 2]; /* by slot */
} Space;

struct BoundProgram {
    const Program *program;
    int slot_count, first_input; /* operands and results; the node's input that is operand 0 */
    bool is_anchored;
    uint8_t widths[MAX_PROGRAM_SLOTS];
    Space whole, by_rows; /* the second keeps the last axis to itself */
    FinishSlots finish;
    AdamSlots adam;
    bool outgrows_caches;
    int64_t tile_floats, tile_rows, tile_columns, tiles, tiles_per_task;
};

static bool continues(const Space *space, int slot_count, int64_t (*strides)[MAX_RANK], int axis,
                      int64_t size) {
    for (int slot = 0; slot < slot_count; slot++)
        if (space->strides[slot][space->rank - 1] != strides[slot][axis] * size)
            return false;
    return true;
}

static bool make_space(const Tensor *shape, int slot_count, int64_t (*strides)[MAX_RANK],
                       bool keeps_last, Arena *arena, Space *space) {
    *space = (Space){.rank = 2,
                     .shape = {1, 1},
                     .strides = arena_array(arena, (size_t)slot_count, sizeof *space->strides)};
    for (int axis = 0; space->strides && axis < shape->rank; axis++) {
        int64_t size = shape->shape[axis];
        bool stands_alone = keeps_last && axis == shape->rank - 1;
        if (size == 1 && !stands_alone)
            continue;
        if (stands_alone || !continues(space, slot_count, strides, axis, size))
            space->shape[space->rank++] = 1;
        space->shape[space->rank - 1] *= size;
        for (int slot = 0; slot < slot_count; slot++)
            space->strides[slot][space->rank - 1] = strides[slot][axis];
    }
    return space->strides != NULL;
}

static int64_t outer_count(const Space *space) {
    int64_t count = 1;
    for (int axis = 0; axis < space->rank - 2; axis++)
        count *= space->shape[axis];
    return count;
}

static int64_t rows_per_tile(const BoundProgram *bound, int64_t columns) {
    return bound->tile_floats / round_up(columns, WIDEST_VECTOR);
}

static void choose_tiles(BoundProgram *bound, int threads) {
    const Space *space = &bound->whole;
    int64_t rows = space->shape[space->rank - 2], columns = space->shape[space->rank - 1];
    int64_t per_register = REGISTER_FLOATS / MAX(bound->program->register_count, 1);
    bound->tile_floats = bound->adam.matches
                             ? ADAM_TILE
                             : MIN(per_register / WIDEST_VECTOR * WIDEST_VECTOR, LARGEST_TILE);
    bound->tile_columns = even_size(columns, bound->tile_floats, WIDEST_VECTOR);
    bound->tile_rows = rows_per_tile(bound, bound->tile_columns);
    bound->tiles = outer_count(space) * divide_up(rows, bound->tile_rows) *
                   divide_up(columns, bound->tile_columns);
    int64_t cost = MIN(rows, bound->tile_rows) * bound->tile_columns *
                   divide_up((int64_t)bound->program->code.count, 2);
    bound->tiles_per_task = items_per_task(bound->tiles, cost, threads);
}

static void find_extents(const BoundProgram *bound, const Space *space, Extent *extents) {
    for (int slot = 0; slot < bound->slot_count; slot++) {
        const int64_t *strides = space->strides[slot] + space->rank - 2;

        extents[slot] = bound->widths[slot] != sizeof(float) ? EXTENT_OTHER
                        : strides[1] ? (strides[0] ? EXTENT_WHOLE : EXTENT_ROW)
                        : strides[0] ? EXTENT_OTHER
                                     : EXTENT_SCALAR;
    }
}

static void find_shortcuts(BoundProgram *bound, const Fused *fused) {
    Extent extents[MAX_PROGRAM_SLOTS];
    if (fused->anchor && !fused->keeps_anchored && program_fits_rows(bound)) {
        find_extents(bound, &bound->by_rows, extents);
        bound->finish = match_finish(bound->program, extents);
    }
    /* Where all axes have merged into one, a row is the whole. */
    if (bound->whole.rank <= 3 && bound->whole.shape[bound->whole.rank - 2] == 1) {
        find_extents(bound, &bound->whole, extents);
        for (int slot = 0; slot < bound->slot_count; slot++)
            extents[slot] = extents[slot] == EXTENT_ROW ? EXTENT_WHOLE : extents[slot];
        bound->adam = match_adam(bound->program, extents);
    }
}

Status bind_program(const Bind *bind, const Fused *fused, const BoundProgram **result) {
    const Program *program = &fused->program;
    const Tensor *output = bind->outputs[0];
    BoundProgram *bound = NEW(bind->arena, BoundProgram);
    TRY_MEMORY(bound, bind->error);
    *bound =
        (BoundProgram){program, program->operand_count + program->result_count,
                       fused->anchor ? fused->anchor->input_count - 1 : 0, fused->anchor != NULL};
    int64_t strides[MAX_PROGRAM_SLOTS][MAX_RANK];
    for (int slot = 0; slot < bound->slot_count; slot++) {
        bool is_anchored = slot == 0 && bound->is_anchored;
        const Tensor *tensor = slot >= program->operand_count
                                   ? bind->outputs[slot - program->operand_count]
                               : is_anchored ? output
                                             : bind->inputs[bound->first_input + slot];
        bound->widths[slot] = (uint8_t)dtype_width(is_anchored ? SARD_FLOAT32 : tensor->dtype);
        tensor_broadcast_strides(tensor, output->rank, strides[slot]);
    }
    TRY_MEMORY(
        make_space(output, bound->slot_count, strides, false, bind->arena, &bound->whole) &&
            make_space(output, bound->slot_count, strides, true, bind->arena, &bound->by_rows),
        bind->error);
    find_shortcuts(bound, fused);
    choose_tiles(bound, bind->threads);
    bound->outgrows_caches = tensor_bytes(output) >= LEAST_STREAMED_BYTES &&
                             output->shape[output->rank - 1] % FLOATS_PER_LINE == 0;
    *result = bound;
    return SARD_OK;
}

bool program_fits_rows(const BoundProgram *bound) {
    return outer_count(&bound->by_rows) == 1;
}

bool program_is_finish(const BoundProgram *bound) {
    return bound->finish.matches;
}

void epilogue_init(Epilogue *epilogue, const BoundProgram *bound, const Call *call, float *anchored,
                   bool stores_once) {
    int operands = bound->program->operand_count;
    epilogue->bound = bound;
    epilogue->data[0] = (char *)anchored;
    for (int slot = bound->is_anchored; slot < bound->slot_count; slot++)
        epilogue->data[slot] = slot < operands ? call->io.inputs[bound->first_input + slot]->data
                                               : call->io.outputs[slot - operands]->data;
    epilogue->has_finish = bound->finish.matches && epilogue->data[operands] == epilogue->data[0];
    if (!epilogue->has_finish)
        return;
    Finish *finish = &epilogue->finish;
    *finish = locate_finish(&bound->finish, epilogue->data);
    finish->streams = bound->outgrows_caches && stores_once &&
                      (uintptr_t)anchored % CACHE_LINE == 0 && finish->gate != anchored &&
                      finish->addend != anchored;
}

const Finish *job_finish(const Job *job) {
    return job->epilogue && job->epilogue->has_finish ? &job->epilogue->finish : NULL;
}

/* `index` is the tile's first element in the space. `anchored`, if not NULL, is where that element
 * of operand 0 lies. */
static void run_tile(const Epilogue *epilogue, const Space *space, const int64_t *index,
                     int64_t rows, int64_t columns, const float *anchored) {
    const BoundProgram *bound = epilogue->bound;
    _Alignas(CACHE_LINE) float registers[REGISTER_FLOATS];
    Access slots[MAX_PROGRAM_SLOTS];
    for (int slot = 0; slot < bound->slot_count; slot++) {
        const int64_t *strides = space->strides[slot];
        int64_t offset = 0;
        for (int axis = 0; axis < space->rank; axis++)
            offset += index[axis] * strides[axis];
        void *data = slot == 0 && anchored ? (void *)anchored
                                           : epilogue->data[slot] + offset * bound->widths[slot];
        slots[slot] = (Access){data, strides[space->rank - 2], strides[space->rank - 1]};
        slots[slot].streams = space == &bound->whole && slots[slot].step &&
                              bound->widths[slot] == sizeof(float) &&
                              (rows == 1 || slots[slot].row_stride == columns);
    }
    if (bound->adam.matches) { /* its tiles are one row, or whole rows */
        AdamStep step = locate_adam(&bound->adam, slots, rows * columns);
        simd()->adam(&step);
        return;
    }
    for (int i = 0; i < bound->program->register_count; i++)
        slots[bound->slot_count + i] =
            (Access){registers + i * bound->tile_floats, round_up(columns, WIDEST_VECTOR), 1};
    simd()->run_program(bound->program->code.items, bound->program->code.count, slots,
                        bound->program->operand_count, rows, columns);
}

static void run_tiles(void *context, int64_t task, int thread) {
    (void)thread;
    const Epilogue *epilogue = context;
    const BoundProgram *bound = epilogue->bound;
    const Space *space = &bound->whole;
    int last = space->rank - 1;
    Range tiles = piece(bound->tiles, bound->tiles_per_task, task);
    for (int64_t tile = tiles.first; tile < tiles.first + tiles.count; tile++) {
        int64_t index[MAX_RANK + 2] = {0}, rest = tile;
        for (int axis = last; rest; axis--) {
            int64_t size = axis == last       ? bound->tile_columns
                           : axis == last - 1 ? bound->tile_rows
                                              : 1;
            int64_t steps = divide_up(space->shape[axis], size);
            index[axis] = rest % steps * size;
            rest /= steps;
        }
        run_tile(epilogue, space, index,
                 MIN(space->shape[last - 1] - index[last - 1], bound->tile_rows),
                 MIN(space->shape[last] - index[last], bound->tile_columns), NULL);
    }
}

void run_whole_program(const Epilogue *epilogue, Pool *pool) {
    pool_run(pool, divide_up(epilogue->bound->tiles, epilogue->bound->tiles_per_task), run_tiles,
             (void *)epilogue);
}

static void finish_tiles(const Job *job, const float *data, int64_t row, int64_t rows,
                         int64_t column, int64_t columns) {
    const BoundProgram *bound = job->epilogue->bound;
    const Space *space = &bound->by_rows;
    int64_t width = even_size(columns, bound->tile_floats, WIDEST_VECTOR),
            height = rows_per_tile(bound, width);
    int64_t index[MAX_RANK + 2] = {0};
    for (int64_t down = 0; down < rows; down += height) {
        for (int64_t across = 0; across < columns; across += width) {
            index[space->rank - 2] = row + down;
            index[space->rank - 1] = column + across;
            run_tile(job->epilogue, space, index, MIN(rows - down, height),
                     MIN(columns - across, width), data ? data + down * columns + across : NULL);
        }
    }
}

void finish_rows(const Job *job, int64_t row, int64_t rows, int64_t column, int64_t columns) {
    if (job->epilogue && columns > 0)
        finish_tiles(job, NULL, row, rows, column, columns);
}

void finish_rows_from(const Job *job, const float *data, int64_t row, int64_t rows) {
    const Space *space = job->epilogue ? &job->epilogue->bound->by_rows : NULL;
    if (space && space->shape[space->rank - 1] > 0)
        finish_tiles(job, data, row, rows, 0, space->shape[space->rank - 1]);
}

void prefetch_for_epilogue(const Job *job, Product *product) {
    const BoundProgram *bound =
        job->epilogue && !job->are_operands_cached ? job->epilogue->bound : NULL;
    for (int slot = 1, count = 0; bound && slot < bound->slot_count && count < MAX_COMPANIONS;
         slot++) {
        const int64_t *strides = bound->by_rows.strides[slot] + bound->by_rows.rank - 2;
        const float *data = (const float *)job->epilogue->data[slot];
        if (strides[0] && strides[1] && bound->widths[slot] == sizeof *data && data != job->output)
            product->companions[count++] = data + (product->c - job->output);
    }
}
