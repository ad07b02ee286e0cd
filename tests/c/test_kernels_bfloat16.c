/* Products in bfloat16 against float64 sums of rounded factors. Few processors have the
 * instruction, so the same micro-kernel is also built here on plain C, and the linker puts it in
 * that place. */
#include "simd/pairs.h"
#include "simd/vec_scalar.h"
#include "trial.h"

static float half_of(float pair, int half) {
    uint32_t bits;
    memcpy(&bits, &pair, sizeof bits);
    bits = half ? bits & 0xffff0000 : bits << 16;
    memcpy(&pair, &bits, sizeof pair);
    return pair;
}

#define MULTIPLY_ADD(a, b, sum)                                                                    \
    ((sum) + half_of(a, 1) * half_of(b, 1) + half_of(a, 0) * half_of(b, 0))

/* To eight significant bits, half to even. */
static double rounded(double x) {
    int exponent;
    double mantissa = frexp(x, &exponent);
    return ldexp(nearbyint(mantissa * 256), exponent - 8);
}

static void pair_line(const float *low, const float *high, float *pairs) {
    for (int i = 0; i < FLOATS_PER_LINE; i++) {
        uint32_t bits[2];
        memcpy(bits, (float[]){(float)rounded(low[i]), (float)rounded(high[i])}, sizeof bits);
        bits[0] = bits[0] >> 16 | bits[1];
        memcpy(&pairs[i], bits, sizeof *pairs);
    }
}

#include "simd/pair_kernels.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
const PairKernels *__real_pair_kernels(void);
const PairKernels *__wrap_pair_kernels(void);

const PairKernels *__wrap_pair_kernels(void) {
    static const PairKernels PLAIN = {multiply, pair_up};
    return kernels_chosen()->lanes == LANES ? &PLAIN : __real_pair_kernels();
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

typedef struct Factor {
    sard_tensor *tensor;
    int64_t row_stride, column_stride, batch_stride;
    sard_value *value;
} Factor;

static Factor add_factor(Trial *t, int64_t batch, int64_t rows, int64_t columns, bool is_frozen) {
    bool is_turned = one_in(t, 2);
    Shape shape = is_turned ? SHAPE(batch, columns, rows) : SHAPE(batch, rows, columns);
    Factor f = {random_tensor(t, SARD_FLOAT32, shape, -4096, 4096, 0x1p-12),
                is_turned ? 1 : columns, is_turned ? rows : 1, batch > 1 ? rows * columns : 0};
    f.value = is_frozen ? sard_constant(t->b, NULL, f.tensor) : feed(t, new_name(t), f.tensor);
    if (is_turned)
        f.value = sard_op(t->b, "Transpose", SARD_VALUES(f.value),
                          SARD_ATTRIBUTES({"perm", SARD_ATTRIBUTE_INTS, (int64_t[]){0, 2, 1}, 3}));
    return f;
}

static double rounded_at(const Factor *f, int64_t batch, int64_t row, int64_t column) {
    return rounded(element(f->tensor, batch * f->batch_stride + row * f->row_stride +
                                          column * f->column_stride));
}

static void test_product(uint64_t seed) {
    Trial *t = calloc(1, sizeof *t);
    CHECK(t);
    *t = (Trial){seed, .dtype = SARD_FLOAT32, .b = sard_builder_new(0), .result_count = 1};
    bool is_frozen = one_in(t, 2), is_deep = one_in(t, 4);
    int64_t batch = pick(t, 1, 2), rows = pick(t, is_frozen ? 1 : 25, 70),
            depth = pick(t, 2, is_deep ? 1700 : 70), columns = pick(t, 2, is_deep ? 20 : 150);
    Factor a = add_factor(t, batch, rows, depth, false);
    Factor b = add_factor(t, pick(t, 1, batch), depth, columns, is_frozen);
    sard_output(t->b, NODE(t, "Relu", NODE(t, "MatMul", a.value, b.value)), "y");
    sard_model *model;
    CHECK_OK(sard_builder_finish(t->b, &model, &error));
    run_forwards(t, model,
                 &SARD_COMPUTE_OPTIONS(.threads = (int)pick(t, 1, 3), .precision = "bfloat16"));

    for (int64_t i = 0; i < batch * rows * columns; i++) {
        int64_t matrix = i / columns / rows;
        double sum = 0;
        for (int64_t k = 0; k < depth; k++)
            sum += rounded_at(&a, matrix, i / columns % rows, k) *
                   rounded_at(&b, matrix, k, i % columns);
        CHECK(fabs(element(t->results[0], i) - fmax(sum, 0)) <= 4e-6 * sqrt((double)depth));
    }
    if (is_frozen)
        sard_tensor_free(b.tensor);
    sard_model_free(model);
    trial_free(t);
}

int main(void) {
    skip_without_instruction_set();
    if (!__wrap_pair_kernels())
        return 77;
    for (uint64_t seed = 0; seed < 40; seed++)
        test_product(seed);
    return 0;
}
