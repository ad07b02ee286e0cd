/* The interpreter of elementwise programs. Each instruction sweeps a rectangle that fits in L1, so
 * choosing it costs little beside running it. */
#ifndef SARD_SIMD_PROGRAM_KERNELS_H
#define SARD_SIMD_PROGRAM_KERNELS_H

#include "simd/wide_functions.h"

/* The last instructions of a program do its prefetching: the first wait on their own operands. */
enum { MOST_PREFETCHING = 5 };

/* Inlined with a constant opcode, so that the switch and the unused operands fall away. */
INLINED Vec compute_unary(Opcode opcode, Vec a) {
    switch (opcode) {
    case DO_NEGATE:
        return times(a, -1);
    case DO_ABS:
        return vec_abs(a);
    case DO_SQRT:
        return vec_sqrt(a);
    case DO_RECIPROCAL:
        return one_over(a);
    case DO_EXP:
        return vec_exp(a);
    case DO_LOG:
        return vec_log(a);
    case DO_SOFTPLUS:
        return vec_softplus(a);
    case DO_SIN:
        return vec_sin(a);
    case DO_COS:
        return vec_cos(a);
    case DO_FLOOR:
        return vec_floor(a);
    case DO_CEIL:
        return times(vec_floor(times(a, -1)), -1);
    case DO_ROUND:
        return vec_round(a);
    case DO_SIGN:
        return vec_sign(a);
    case DO_TANH:
        return vec_tanh(a);
    case DO_SIGMOID:
        return vec_sigmoid(a);
    case DO_ERF:
        return vec_erf(a);
    case DO_RELU:
        return vec_max(vec_zero(), a);
    case DO_GELU:
        return vec_gelu(a);
    case DO_GELU_TANH:
        return vec_mul(a, gelu_tanh_step(a));
    case DO_IS_NAN:
        return truth(vec_is_nan(a));
    case DO_NOT:
        return one_minus(a);
    default:
        return a;
    }
}

INLINED Vec compute(Opcode opcode, Vec a, Vec b, Vec c) {
    switch (opcode) {
    case DO_ADD:
        return vec_add(a, b);
    case DO_SUBTRACT:
        return vec_sub(a, b);
    case DO_MULTIPLY:
        return vec_mul(a, b);
    case DO_DIVIDE:
        return vec_div(a, b);
    case DO_POWER:
        return vec_pow(a, b);
    case DO_MIN:
        return vec_select(vec_is_nan(a), a, vec_min(a, b));
    case DO_MAX:
        return larger_or_nan(a, b);
    case DO_LESS:
        return truth(vec_less(a, b));
    case DO_LESS_OR_EQUAL:
        return truth(vec_less_or_equal(a, b));
    case DO_EQUAL:
        return truth(vec_equal(a, b));
    case DO_GELU_GRAD:
        return vec_mul(a, vec_gelu_slope(b));
    case DO_GELU_TANH_GRAD:
        return vec_mul(a, vec_gelu_tanh_slope(b));
    case DO_MULTIPLY_ADD:
        return vec_fma(a, b, c);
    case DO_CLIP:
        return vec_min(c, vec_max(b, a));
    case DO_SELECT:
        return vec_select(vec_equal(a, vec_zero()), c, b);
    case DO_GATE:
        return vec_select(vec_less(c, b), a, vec_zero());
    default:
        return compute_unary(opcode, a);
    }
}

typedef struct Sweep {
    Access target, sources[MAX_SOURCES];
    int64_t rows, columns;
    const float *ahead; /* a dense rectangle of the same size, to prefetch on the way */
} Sweep;

/* `spread` has a bit for each source that gives one number for a whole row. */
INLINED Vec fetch(const float *row, Vec first, int source, unsigned spread, Part part) {
    return spread >> source & 1 ? first : load(row, part);
}

INLINED void sweep_as(Opcode opcode, unsigned spread, const Sweep *given) {
    const Sweep sweep = *given;
    float *y = sweep.target.data;
    const float *a = sweep.sources[0].data, *b = sweep.sources[1].data, *c = sweep.sources[2].data;
    for (int64_t row = 0; row < sweep.rows; row++) {
        const float *a_row = a + row * sweep.sources[0].row_stride,
                    *b_row = b + row * sweep.sources[1].row_stride;
        const float *c_row = c + row * sweep.sources[2].row_stride;
        float *y_row = y + row * sweep.target.row_stride;
        const float *ahead = sweep.ahead ? sweep.ahead + row * sweep.columns : y_row;
        Vec a_first = vec_splat(*a_row), b_first = vec_splat(*b_row), c_first = vec_splat(*c_row);
        FOR_PARTS(part, sweep.columns, __builtin_prefetch(ahead + part.at, 0, 2);
                  store(y_row, part,
                        compute(opcode, fetch(a_row, a_first, 0, spread, part),
                                fetch(b_row, b_first, 1, spread, part),
                                fetch(c_row, c_first, 2, spread, part))));
    }
}

/* The usual patterns of spread sources get loops of their own; the rest test as they go. */
INLINED void sweep_with(Opcode opcode, int source_count, unsigned spread, const Sweep *sweep) {
    unsigned unused = ~0U << source_count; /* as if spread, so that they are never loaded */
    if (spread == 0)
        sweep_as(opcode, unused, sweep);
    else if (source_count >= 2 && spread == 2)
        sweep_as(opcode, 2 | unused, sweep);
    else if (source_count == 3 && spread == 4)
        sweep_as(opcode, 4, sweep);
    else if (source_count == 3 && spread == 6)
        sweep_as(opcode, 6, sweep);
    else
        sweep_as(opcode, spread | unused, sweep);
}

static void load_bools(const Sweep *given) {
    const Sweep sweep = *given;
    for (int64_t row = 0; row < sweep.rows; row++) {
        const uint8_t *source =
            (const uint8_t *)sweep.sources[0].data + row * sweep.sources[0].row_stride;
        float *target = (float *)sweep.target.data + row * sweep.target.row_stride;
        for (int64_t i = 0; i < sweep.columns; i++)
            target[i] = source[sweep.sources[0].step ? i : 0] ? 1 : 0;
    }
}

static void store_bools(const Sweep *given) {
    const Sweep sweep = *given;
    for (int64_t row = 0; row < sweep.rows; row++) {
        const float *source =
            (const float *)sweep.sources[0].data + row * sweep.sources[0].row_stride;
        uint8_t *target = (uint8_t *)sweep.target.data + row * sweep.target.row_stride;
        for (int64_t i = 0; i < sweep.columns; i++)
            target[i] = source[i] != 0;
    }
}

/* clang-format off */
#define EACH_ARITHMETIC_OPCODE(EACH)                                                               \
    EACH(DO_COPY, 1) EACH(DO_NEGATE, 1) EACH(DO_ABS, 1) EACH(DO_SQRT, 1) EACH(DO_RECIPROCAL, 1)    \
    EACH(DO_EXP, 1) EACH(DO_TANH, 1) EACH(DO_SIGMOID, 1) EACH(DO_ERF, 1) EACH(DO_RELU, 1)          \
    EACH(DO_GELU, 1) EACH(DO_GELU_TANH, 1) EACH(DO_IS_NAN, 1) EACH(DO_NOT, 1)                      \
    EACH(DO_LOG, 1) EACH(DO_SOFTPLUS, 1) EACH(DO_SIN, 1) EACH(DO_COS, 1) EACH(DO_FLOOR, 1)         \
    EACH(DO_CEIL, 1) EACH(DO_ROUND, 1) EACH(DO_SIGN, 1) EACH(DO_POWER, 2)                          \
    EACH(DO_ADD, 2) EACH(DO_SUBTRACT, 2) EACH(DO_MULTIPLY, 2) EACH(DO_DIVIDE, 2) EACH(DO_MIN, 2)   \
    EACH(DO_MAX, 2) EACH(DO_LESS, 2) EACH(DO_LESS_OR_EQUAL, 2) EACH(DO_EQUAL, 2)                   \
    EACH(DO_GELU_GRAD, 2) EACH(DO_GELU_TANH_GRAD, 2)                                               \
    EACH(DO_MULTIPLY_ADD, 3) EACH(DO_CLIP, 3) EACH(DO_SELECT, 3) EACH(DO_GATE, 3)
/* clang-format on */

#define SWEEP_FUNCTION(opcode, source_count)                                                       \
    static void sweep_##opcode(const Sweep *sweep) {                                               \
        unsigned spread = 0;                                                                       \
        for (int i = 0; i < (source_count); i++)                                                   \
            spread |= (unsigned)!sweep->sources[i].step << i;                                      \
        sweep_with(opcode, source_count, spread, sweep);                                           \
    }
#define SWEEP_ENTRY(opcode, source_count) [opcode] = sweep_##opcode,

EACH_ARITHMETIC_OPCODE(SWEEP_FUNCTION)

static void run_program(const Instruction *code, size_t length, const Access *slots,
                        int operand_count, int64_t rows, int64_t columns) {
    static void (*const SWEEPS[])(const Sweep *) = {[DO_LOAD_BOOL] = load_bools,
                                                    [DO_STORE_BOOL] = store_bools,
                                                    EACH_ARITHMETIC_OPCODE(SWEEP_ENTRY)};
    const Access *stream = slots;
    for (const Instruction *at = code; at < code + length; at++) {
        Sweep sweep = {.target = slots[at->target], .rows = rows, .columns = columns};
        /* Each instruction fetches one operand's next rectangle, so memory and arithmetic overlap.
         */
        while (stream < slots + operand_count && !stream->streams)
            stream++;
        if (stream < slots + operand_count && length - (size_t)(at - code) <= MOST_PREFETCHING)
            sweep.ahead = (const float *)stream++->data + rows * columns;
        for (int i = 0; i < MAX_SOURCES; i++)
            sweep.sources[i] = slots[at->sources[i < at->source_count ? i : 0]];
        SWEEPS[at->opcode](&sweep);
    }
}

#endif
