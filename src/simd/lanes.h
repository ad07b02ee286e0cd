/* Loops over vectors with a ragged end. A kernel's body is an INLINED function of a Part, so that
 * it is compiled twice: without masks for the whole vectors, and with them for the last. */
#ifndef SARD_SIMD_LANES_H
#define SARD_SIMD_LANES_H

#include "simd/kernels.h"

#ifdef SARD_SANITIZED /* every copy would be instrumented, which takes minutes to compile */
#define INLINED static inline
#define UNROLLED
#else
#define INLINED static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")
#endif
#define ROLLED _Pragma("GCC unroll 1")

typedef struct Part {
    int64_t at;
    bool is_whole;
    Mask mask; /* unless it is whole */
} Part;

INLINED Part whole_part(int64_t at) {
    return (Part){.at = at, .is_whole = true};
}

INLINED Part last_part(int64_t at, int64_t count) {
    return (Part){at, false, mask_first((int)(count - at))};
}

/* Runs the statement with `part` set to each vector of `count` elements in turn. */
#define FOR_PARTS(part, count, statement)                                                          \
    do {                                                                                           \
        int64_t at_ = 0, count_ = (count);                                                         \
        for (; at_ + LANES <= count_; at_ += LANES) {                                              \
            const Part part = whole_part(at_);                                                     \
            statement;                                                                             \
        }                                                                                          \
        if (LANES > 1 && at_ < count_) {                                                           \
            const Part part = last_part(at_, count_);                                              \
            statement;                                                                             \
        }                                                                                          \
    } while (0)

INLINED Vec load(const float *row, Part part) {
    return part.is_whole ? vec_load(row + part.at) : vec_load_masked(row + part.at, part.mask);
}

INLINED void store(float *row, Part part, Vec x) {
    if (part.is_whole)
        vec_store(row + part.at, x);
    else
        vec_store_masked(row + part.at, part.mask, x);
}

INLINED void add_to(float *row, Part part, Vec x) {
    store(row, part, vec_add(load(row, part), x));
}

/* `x` with the lanes past the end set to `filler`. */
INLINED Vec within(Part part, Vec x, float filler) {
    return part.is_whole ? x : vec_select(part.mask, x, vec_splat(filler));
}

INLINED Vec vec_zero(void) {
    return vec_splat(0);
}

/* The parts of a Finish. Both treat NaN as the programs that they stand for do. */
INLINED Vec clipped(const Finish *finish, Vec y) {
    return vec_min(vec_splat(finish->high), vec_max(vec_splat(finish->low), y));
}

INLINED Vec gated(const Finish *finish, Vec y, Vec gate) {
    y = vec_select(vec_less(vec_splat(finish->low), gate), y, vec_zero());
    return finish->has_ceiling ? vec_select(vec_less(gate, vec_splat(finish->high)), y, vec_zero())
                               : y;
}

/* All of a Finish but its bias. Prefetches for the store that will go `ahead` of this one. */
INLINED void store_finished(const Finish *f, int64_t ahead, float *pixel, Part part, Vec y) {
    int64_t at = pixel - f->output;
    if (f->addend) {
        y = vec_add(y, load(f->addend + at, part));
        __builtin_prefetch(f->addend + at + part.at + ahead, 0, 2);
    }
    y = f->clips ? clipped(f, y) : y;
    if (f->gate) {
        y = gated(f, y, load(f->gate + at, part));
        __builtin_prefetch(f->gate + at + part.at + ahead, 0, 2);
    }
    if (f->streams && part.is_whole) {
        vec_stream(pixel + part.at, y);
        return;
    }
    store(pixel, part, y);
    __builtin_prefetch(pixel + part.at + ahead, 1, 2);
}

#endif
