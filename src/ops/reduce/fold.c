#include "ops/reduce/fold.h"

#include "ir/eval.h"

#include <math.h>

enum { BLOCK = 256 };

/* The last axes, as far back as they are all reduced or all kept, form a line of neighbouring
 * elements. The axes before them are walked twice: the kept outside, and the reduced inside. */
typedef struct Walk {
    Combine combine;
    const Tensor *x;
    int rank;
    int64_t kept[MAX_RANK], reduced[MAX_RANK], strides[MAX_RANK];
    int64_t line, terms; /* `terms` counts the elements that make one result */
    bool keeps_line, is_real;
} Walk;

/* Neighbouring results. */
typedef struct Totals {
    int64_t count;
    union {
        double reals[BLOCK];
        int64_t ints[BLOCK];
    };
} Totals;

static double combine_reals(Combine combine, double total, double x) {
    if (combine == COMBINE_MAX || combine == COMBINE_MIN)
        return isnan(x) || (combine == COMBINE_MAX ? x > total : x < total) ? x : total;
    return combine == COMBINE_PRODUCT ? total * x : total + x;
}

static int64_t combine_ints(Combine combine, int64_t total, int64_t x, bool is_signed) {
    bool is_greater = is_signed ? x > total : (uint64_t)x > (uint64_t)total;
    if (combine == COMBINE_MAX || combine == COMBINE_MIN)
        return is_greater == (combine == COMBINE_MAX) ? x : total;
    return (int64_t)(combine == COMBINE_PRODUCT ? (uint64_t)total * (uint64_t)x
                                                : (uint64_t)total + (uint64_t)x);
}

static int64_t largest_int(DType dtype) {
    int unused_bits = 64 - dtype_bits(dtype) + dtype_is(dtype, TYPES_SIGNED);
    return dtype == SARD_BOOL ? 1 : (int64_t)(UINT64_MAX >> unused_bits);
}

static void start_totals(const Walk *walk, Totals *totals) {
    static const double REALS[] = {0, 0, 1, -INFINITY, INFINITY};
    int64_t largest = walk->is_real ? 0 : largest_int(walk->x->dtype);
    const int64_t ints[] = {0, 0, 1, dtype_is(walk->x->dtype, TYPES_SIGNED) ? ~largest : 0,
                            largest};
    for (int64_t i = 0; i < totals->count; i++) {
        if (walk->is_real)
            totals->reals[i] = REALS[walk->combine];
        else
            totals->ints[i] = ints[walk->combine];
    }
}

/* Adds neighbouring elements, each to its own total or else all to the one. */
static void add_block(const Walk *walk, int64_t first, int64_t count, Totals *totals) {
    const Tensor *x = walk->x;
    int64_t step = walk->keeps_line;
    if (walk->is_real) {
        double terms[BLOCK], *total = totals->reals;
        widen_to_reals(x->dtype, tensor_element(x, first), count, terms);
        for (int64_t i = 0; i < count; i++, total += step)
            *total = combine_reals(walk->combine, *total, terms[i]);
    } else {
        bool is_signed = dtype_is(x->dtype, TYPES_SIGNED);
        int64_t terms[BLOCK], *total = totals->ints;
        widen_to_ints(x->dtype, tensor_element(x, first), count, terms);
        for (int64_t i = 0; i < count; i++, total += step)
            *total = combine_ints(walk->combine, *total, terms[i], is_signed);
    }
}

static void add_terms(const Walk *walk, int64_t first, Totals *totals) {
    int64_t index[MAX_RANK] = {0}, length = walk->keeps_line ? totals->count : walk->line;
    do {
        int64_t start = first + offset_at(walk->rank, index, walk->strides);
        for (int64_t done = 0; done < length; done += BLOCK)
            add_block(walk, start + done, MIN(length - done, BLOCK), totals);
    } while (next_index(walk->rank, walk->reduced, index));
}

static void store_totals(const Walk *walk, Totals *totals, void *target) {
    DType dtype = walk->x->dtype;
    for (int64_t i = 0; walk->combine == COMBINE_MEAN && i < totals->count; i++) {
        if (walk->is_real)
            totals->reals[i] /= (double)walk->terms;
        else if (dtype_is(dtype, TYPES_SIGNED))
            totals->ints[i] /= MAX(walk->terms, 1);
        else
            totals->ints[i] = (int64_t)((uint64_t)totals->ints[i] / (uint64_t)MAX(walk->terms, 1));
    }
    if (walk->is_real)
        narrow_from_reals(dtype, totals->reals, totals->count, target);
    else
        narrow_from_ints(dtype, totals->ints, totals->count, target);
}

static Walk walk_of(Combine combine, const Tensor *x, uint32_t axes) {
    Walk walk = {combine,
                 x,
                 x->rank,
                 .line = 1,
                 .terms = 1,
                 .keeps_line = true,
                 .is_real = dtype_is(x->dtype, TYPES_FLOAT)};
    tensor_strides(x, walk.strides);
    for (int axis = x->rank - 1; axis >= 0; axis--) {
        bool is_kept = !(axes >> axis & 1);
        int64_t size = x->shape[axis];
        walk.kept[axis] = is_kept ? size : 1;
        walk.reduced[axis] = is_kept ? 1 : size;
        walk.terms *= walk.reduced[axis];
        if (walk.rank == axis + 1 && (walk.line == 1 || size == 1 || is_kept == walk.keeps_line)) {
            walk.keeps_line = walk.line == 1 ? is_kept : walk.keeps_line;
            walk.line *= size;
            walk.rank = axis;
        }
    }
    return walk;
}

void fold_axes(Combine combine, const Tensor *x, uint32_t axes, const Tensor *y) {
    Walk walk = walk_of(combine, x, axes);
    int64_t index[MAX_RANK] = {0}, width = walk.keeps_line ? walk.line : 1, stored = 0;
    Totals totals;
    do {
        for (int64_t column = 0; column < width; column += BLOCK, stored += totals.count) {
            totals.count = MIN(width - column, BLOCK);
            start_totals(&walk, &totals);
            if (walk.terms > 0)
                add_terms(&walk, offset_at(walk.rank, index, walk.strides) + column, &totals);
            store_totals(&walk, &totals, tensor_element(y, stored));
        }
    } while (next_index(walk.rank, walk.kept, index));
}
