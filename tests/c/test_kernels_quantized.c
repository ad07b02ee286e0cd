/* The quantized kernels against their references, on random odd sizes, under the instruction set
 * that SARD_ISA names. A product has a tuned kernel only if its weight is frozen, so the same graph
 * with the weight fed is the reference. */
#include "families.h"
#include "simd/quantized.h"

enum { SMALL_TRIALS = 80, LARGE_TRIALS = 8 };

static bool is_tuned;

static sard_tensor *random_levels(Trial *t, sard_dtype dtype, Shape shape) {
    sard_tensor *tensor;
    CHECK_OK(sard_tensor_new(dtype, shape.rank, shape.at, &tensor, &error));
    for (size_t i = 0; i < sard_tensor_bytes(tensor); i++)
        ((uint8_t *)sard_tensor_data(tensor))[i] = (uint8_t)pick(t, 0, UINT8_MAX);
    return tensor;
}

static sard_value *fed_levels(Trial *t, sard_dtype dtype, Shape shape) {
    return feed(t, new_name(t), random_levels(t, dtype, shape));
}

static sard_value *weight_levels(Trial *t, sard_dtype dtype, Shape shape) {
    sard_tensor *tensor = random_levels(t, dtype, shape);
    int8_t *levels = sard_tensor_data(tensor);
    bool is_small = one_in(t, 2) && dtype == SARD_INT8;
    for (size_t i = 0; is_small && i < sard_tensor_bytes(tensor); i++)
        levels[i] %= LARGEST_SMALL_LEVEL + 1;
    return is_tuned ? constant(t, tensor) : feed(t, new_name(t), tensor);
}

static sard_value *perhaps_zeros(Trial *t, sard_dtype dtype, Shape shape) {
    return one_in(t, 3) ? NULL : constant(t, random_levels(t, dtype, shape));
}

static sard_value *scales(Trial *t, Shape shape) {
    return constant(t, random_tensor(t, SARD_FLOAT32, shape, 1, 90, 1.0 / 9000));
}

typedef struct Sizes {
    Shape input;
    int64_t depth, columns;
} Sizes;

/* The weight is too large to be folded before the back end sees it. */
static Sizes random_sizes(Trial *t) {
    Sizes s = {.depth = t->is_large ? pick(t, 700, 900) : pick(t, 1, 200)};
    s.columns = t->is_large ? pick(t, 700, 900) : 4097 / s.depth + pick(t, 1, 70);
    int64_t rows = one_in(t, 40) ? 0 : pick(t, 1, one_in(t, 2) ? 9 : t->is_large ? 14 : 80);
    s.input = one_in(t, 8)   ? SHAPE(s.depth)
              : one_in(t, 3) ? SHAPE(2, rows, s.depth)
                             : SHAPE(rows, s.depth);
    return s;
}

static void output_perhaps_with_epilogue(Trial *t, sard_value *y, int64_t columns) {
    if (one_in(t, 2))
        y = NODE(t, "Add", NODE(t, "Add", y, data(t, SHAPE(columns))), data(t, shape_of(t, y)));
    output(t, y);
}

static void build_integer_product(Trial *t) {
    t->mode = FROZEN_WEIGHTS;
    Sizes s = random_sizes(t);
    sard_dtype left = one_in(t, 2) ? SARD_INT8 : SARD_UINT8;
    sard_dtype right = one_in(t, 2) ? SARD_INT8 : SARD_UINT8;
    sard_value *x = fed_levels(t, left, s.input);
    sard_value *w = weight_levels(t, right, SHAPE(s.depth, s.columns));
    sard_value *x_zero = one_in(t, 3) ? NULL : fed_levels(t, left, (Shape){0});
    sard_value *w_zero = perhaps_zeros(t, right, one_in(t, 2) ? SHAPE(s.columns) : (Shape){0});
    sard_value *y = NODE(t, "MatMulInteger", x, w, x_zero, w_zero);
    if (one_in(t, 2)) {
        output(t, y);
        return;
    }
    y = sard_op(t->b, "Cast", SARD_VALUES(y), SARD_ATTRIBUTES(SARD_ATTR_INT("to", SARD_FLOAT32)));
    output_perhaps_with_epilogue(t, NODE(t, "Mul", y, scales(t, SHAPE(s.columns))), s.columns);
}

typedef struct Convolution {
    Shape image, filters;
    int64_t groups, strides[2], dilations[2], pads[4];
    sard_attribute attributes[4];
} Convolution;

static void draw_convolution(Trial *t, Convolution *c) {
    bool is_depthwise = one_in(t, 3), is_pointwise = one_in(t, 4);
    int spatial = one_in(t, 5) ? 1 : 2;
    int64_t most = t->is_large ? 150 : 40;
    *c = (Convolution){.groups =
                           is_depthwise ? pick(t, 2, 2 * most) : pick(t, 1, 1 + 4 * one_in(t, 3))};
    int64_t channels = is_depthwise ? 1 : pick(t, 1, one_in(t, 3) ? 4 : most);
    int64_t filters = is_depthwise ? 1 + one_in(t, 5) : pick(t, 1, 2 * most);
    c->image = (Shape){2 + spatial, {one_in(t, 40) ? 0 : pick(t, 1, 2), c->groups * channels}};
    c->filters = (Shape){2 + spatial, {c->groups * filters, channels}};
    for (int axis = 0; axis < spatial; axis++) {
        int64_t kernel = c->filters.at[2 + axis] = is_pointwise ? 1 : pick(t, 1, 4);
        bool is_plain = one_in(t, 2);
        c->strides[axis] = is_plain ? 1 : pick(t, 1, 3);
        c->dilations[axis] = is_plain ? 1 : pick(t, 1, 2);
        for (int side = 0; side < 2; side++)
            c->pads[side * spatial + axis] = pick(t, 0, is_plain ? kernel / 2 : 4);
        c->image.at[2 + axis] = (kernel - 1) * c->dilations[axis] + pick(t, 1, 9);
    }
    c->attributes[0] = ints("strides", c->strides, spatial);
    c->attributes[1] = ints("dilations", c->dilations, spatial);
    c->attributes[2] = ints("pads", c->pads, 2 * spatial);
    c->attributes[3] = ints("group", &c->groups, 1);
    c->attributes[3].kind = SARD_ATTRIBUTE_INT;
}

static sard_dtype byte_type(Trial *t) {
    return one_in(t, 2) ? SARD_INT8 : SARD_UINT8;
}

static void build_integer_convolution(Trial *t) {
    t->mode = FROZEN_WEIGHTS;
    Convolution c;
    draw_convolution(t, &c);
    sard_dtype left = byte_type(t), right = byte_type(t);
    sard_value *x = fed_levels(t, left, c.image), *w = weight_levels(t, right, c.filters);
    sard_value *x_zero = one_in(t, 3) ? NULL : fed_levels(t, left, (Shape){0});
    sard_value *w_zero =
        perhaps_zeros(t, right, one_in(t, 2) ? SHAPE(c.filters.at[0]) : (Shape){0});
    sard_value *y = sard_op(t->b, "ConvInteger", SARD_VALUES(x, w, x_zero, w_zero),
                            (sard_attributes){c.attributes, COUNT_OF(c.attributes)});
    if (one_in(t, 2)) {
        y = sard_op(t->b, "Cast", SARD_VALUES(y),
                    SARD_ATTRIBUTES(SARD_ATTR_INT("to", SARD_FLOAT32)));
        y = NODE(t, "Relu", NODE(t, "Mul", y, scales(t, (Shape){0})));
    }
    output(t, y);
}

/* The output's scale is large enough that few results saturate. */
static void build_static_convolution(Trial *t) {
    t->mode = FROZEN_WEIGHTS;
    Convolution c;
    draw_convolution(t, &c);
    sard_dtype left = byte_type(t), right = byte_type(t), result = byte_type(t);
    Shape by_filter = SHAPE(c.filters.at[0]), by = one_in(t, 2) ? by_filter : (Shape){0};
    sard_tensor *bias = random_levels(t, SARD_INT32, by_filter);
    for (int64_t i = 0; i < by_filter.at[0]; i++)
        ((int32_t *)sard_tensor_data(bias))[i] %= 1 << 15;
    sard_value *inputs[9];
    size_t count = 0;
    inputs[count++] = fed_levels(t, left, c.image);
    inputs[count++] = scales(t, (Shape){0});
    inputs[count++] = constant(t, random_levels(t, left, (Shape){0}));
    inputs[count++] = weight_levels(t, right, c.filters);
    inputs[count++] = scales(t, by);
    inputs[count++] = constant(t, random_levels(t, right, by));
    inputs[count++] = constant(t, random_tensor(t, SARD_FLOAT32, (Shape){0}, 1, 9, 1.0 / 64));
    inputs[count++] = constant(t, random_levels(t, result, (Shape){0}));
    inputs[count++] = constant(t, bias);
    output(t, sard_op(t->b, "QLinearConv", (sard_values){inputs, count - one_in(t, 3)},
                      (sard_attributes){c.attributes, COUNT_OF(c.attributes)}));
}

/* Here the reference is the one with a constant, which is folded. */
static sard_value *activations(Trial *t) {
    t->mode = FROZEN_WEIGHTS;
    int64_t low = pick(t, -900, 300), high = low + (one_in(t, 9) ? 0 : pick(t, 1, 1200));
    Shape shape = SHAPE(pick(t, 1, t->is_large ? 90000 : 200));
    sard_tensor *tensor = random_tensor(t, SARD_FLOAT32, shape, low, high, 0.01);
    if (one_in(t, 5))
        set_element(tensor, pick(t, 0, shape.at[0] - 1), one_in(t, 2) ? NAN : INFINITY);
    return is_tuned ? feed(t, new_name(t), tensor) : constant(t, tensor);
}

static void build_round_trip(Trial *t) {
    sard_value *x = activations(t), *scale = scales(t, (Shape){0});
    sard_value *zero = perhaps_zeros(t, one_in(t, 2) ? SARD_INT8 : SARD_UINT8, (Shape){0});
    sard_value *levels = NODE(t, "QuantizeLinear", x, scale, zero);
    output(t, levels);
    output(t, NODE(t, "DequantizeLinear", levels, scale, zero));
}

static void build_quantizer(Trial *t) {
    sard_value *x = activations(t), *parts[3];
    sard_op_outputs(t->b, "", "DynamicQuantizeLinear", SARD_VALUES(x), SARD_NO_ATTRIBUTES, parts,
                    3);
    for (int i = 0; i < 3; i++)
        output(t, parts[i]);
}

static void build_matmul_nbits(Trial *t) {
    t->mode = one_in(t, 3) ? INPUT_GRADIENTS : FROZEN_WEIGHTS;
    Sizes s = random_sizes(t);
    int64_t bits = 2 << pick(t, 0, 2), size = 16 << pick(t, 0, 3);
    int64_t blocks = divide_up(s.depth, size);
    sard_value *x = data(t, s.input);
    sard_value *w = weight_levels(t, SARD_UINT8, SHAPE(s.columns, blocks, size * bits / 8));
    sard_value *scale = scales(t, SHAPE(s.columns * blocks));
    sard_value *zeros = perhaps_zeros(t, SARD_UINT8, SHAPE(s.columns, divide_up(blocks * bits, 8)));
    sard_value *y;
    sard_op_outputs(t->b, "com.microsoft", "MatMulNBits", SARD_VALUES(x, w, scale, zeros),
                    SARD_ATTRIBUTES(SARD_ATTR_INT("K", s.depth), SARD_ATTR_INT("N", s.columns),
                                    SARD_ATTR_INT("bits", bits), SARD_ATTR_INT("block_size", size)),
                    &y, 1);
    output_perhaps_with_epilogue(t, y, s.columns);
}

static void build_dequantized_product(Trial *t) {
    static const sard_dtype TYPES[] = {SARD_INT8, SARD_UINT8, SARD_INT4, SARD_UINT4};
    t->mode = one_in(t, 3) ? INPUT_GRADIENTS : FROZEN_WEIGHTS;
    Sizes s = random_sizes(t);
    sard_dtype dtype = TYPES[pick(t, 0, 3)];
    bool is_turned = one_in(t, 2);
    Shape shape = is_turned ? SHAPE(s.columns, s.depth) : SHAPE(s.depth, s.columns), by = shape;
    int64_t axis = pick(t, 0, 1), size = one_in(t, 2) ? 0 : 8 * pick(t, 1, 9);
    if (size)
        by.at[axis] = divide_up(shape.at[axis], size);
    else
        by = one_in(t, 2) ? SHAPE(shape.at[axis]) : (Shape){0};
    sard_value *x = data(t, s.input), *w = weight_levels(t, dtype, shape), *scale = scales(t, by);
    sard_value *zeros = perhaps_zeros(t, dtype, by);
    w = sard_op(t->b, "DequantizeLinear", SARD_VALUES(w, scale, zeros),
                SARD_ATTRIBUTES(SARD_ATTR_INT("axis", axis), SARD_ATTR_INT("block_size", size)));
    w = is_turned ? NODE(t, "Transpose", w) : w;
    output_perhaps_with_epilogue(t, NODE(t, "MatMul", x, w), s.columns);
}

static bool are_identical(const sard_tensor *a, const sard_tensor *b) {
    return sard_tensor_bytes(a) == sard_tensor_bytes(b) &&
           (!sard_tensor_bytes(a) ||
            !memcmp(sard_tensor_data(a), sard_tensor_data(b), sard_tensor_bytes(a)));
}

static void run_trials(void (*build)(Trial *), const char *kernel, bool is_exact) {
    int tuned_runs = 0;
    for (uint64_t seed = 0; seed < SMALL_TRIALS + LARGE_TRIALS; seed++) {
        is_tuned = false;
        Trial *reference = trial_run(build, seed, seed >= SMALL_TRIALS, SARD_FLOAT32);
        is_tuned = true;
        Trial *tuned = trial_run(build, seed, seed >= SMALL_TRIALS, SARD_FLOAT32);
        for (size_t i = 0; i < reference->result_count; i++)
            CHECK(is_exact ? are_identical(tuned->results[i], reference->results[i])
                           : results_agree(tuned, reference, i));
        CHECK(!has_run(reference, kernel, "") && !has_run(tuned, "MatMul", ""));
        tuned_runs += has_run(tuned, kernel, "");
        trial_free(tuned);
        trial_free(reference);
    }
    CHECK(tuned_runs >= SMALL_TRIALS);
}

/* SARD_ISA cannot choose AVX-512 without VNNI on a processor that has both. The first row and
 * column hold the bytes on which a saturating product would fail. */
static void test_byte_products(const QuantizedKernels *kernels, bool is_small) {
    int lowest = is_small ? -LARGEST_SMALL_LEVEL : INT8_MIN;
    enum { ROWS = 11, WORDS = 5, DEPTH = WORDS * BYTES_PER_WORD, WIDEST = 64 };
    int64_t width = kernels->panel_width;
    uint8_t a[ROWS * DEPTH];
    int8_t b[DEPTH][WIDEST];
    uint32_t staged[2 * ROWS * WORDS], packed[WORDS * WIDEST] = {0}, no_sums[WIDEST] = {0};
    int32_t c[ROWS][WIDEST];
    for (int i = 0; i < ROWS * DEPTH; i++)
        a[i] = (uint8_t)(i < DEPTH ? UINT8_MAX : draw(0, UINT8_MAX));
    for (int k = 0; k < DEPTH; k++) {
        for (int j = 0; j < width; j++) {
            b[k][j] = (int8_t)(j ? draw(lowest, -lowest - 1) : lowest);
            memcpy((char *)&packed[k / BYTES_PER_WORD * width + j] + k % BYTES_PER_WORD, &b[k][j],
                   1);
        }
    }
    const uint32_t *rows = kernels->stage_bytes(&(ByteRows){
        ROWS, DEPTH, a, .staged = staged, .is_b_small = is_small, .source_stride = DEPTH});
    kernels->multiply_bytes(&(ByteProduct){ROWS, width, WORDS, rows, .b = packed,
                                           .b_end = packed + WORDS * width, .b_sums = no_sums,
                                           .c = c, .c_row_stride = WIDEST, .is_b_small = is_small});
    for (int i = 0; i < ROWS; i++) {
        for (int j = 0; j < width; j++) {
            int32_t sum = 0;
            for (int k = 0; k < DEPTH; k++)
                sum += a[i * DEPTH + k] * b[k][j];
            CHECK(c[i][j] == sum);
        }
    }
}

int main(void) {
    skip_without_instruction_set();
    for (int index = 0; quantized_kernels_available(index); index++)
        for (int is_small = 0; is_small < 2; is_small++)
            test_byte_products(quantized_kernels_available(index), is_small);
    run_trials(build_quantizer, "DynamicQuantizeLinear", true);
    run_trials(build_round_trip, "QuantizeLinear+DequantizeLinear", true);
    run_trials(build_integer_product, "MatMulInteger", true);
    run_trials(build_integer_convolution, "ConvInteger", true);
    run_trials(build_static_convolution, "ConvInteger", true);
    run_trials(build_matmul_nbits, "QuantizedMatMul", false);
    run_trials(build_dequantized_product, "QuantizedMatMul", false);
    return 0;
}
