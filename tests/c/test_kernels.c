/* Every tuned kernel against its reference, on random odd sizes, under the instruction set that
 * SARD_ISA names. `test_kernels FIRST COUNT` runs other rounds than the usual ones. */
#include "random_chains.h"
#include "windows.h"

/* Now and then empty, and often 1. */
static int64_t size_up_to(Trial *t, int64_t most) {
    return one_in(t, 50) ? 0 : one_in(t, 6) ? 1 : pick(t, 1, most);
}

/* One or two axes are long, and the rest short. */
static Shape random_shape(Trial *t, int least_rank, int most_rank) {
    Shape shape = {(int)pick(t, t->is_large ? 2 : least_rank, most_rank)};
    for (int axis = 0; axis < shape.rank; axis++)
        shape.at[axis] = t->is_large ? pick(t, 1, 2) : size_up_to(t, 4);
    if (t->is_large) {
        int64_t length = pick(t, 3, one_in(t, 2) ? 300 : 20000), axis = pick(t, 0, shape.rank - 1);
        shape.at[axis] = length;
        shape.at[(axis + pick(t, 1, shape.rank - 1)) % shape.rank] = 40000 / length;
    }
    for (int i = 0; i < 2 && shape.rank && !t->is_large; i++)
        shape.at[pick(t, 0, shape.rank - 1)] = size_up_to(t, i ? 70 : 19);
    return shape;
}

static sard_value *transposed(Trial *t, sard_value *x, Shape perm) {
    return sard_op(t->b, "Transpose", SARD_VALUES(x),
                   SARD_ATTRIBUTES(ints("perm", perm.at, perm.rank)));
}

static sard_value *reduced(Trial *t, sard_value *x) {
    Shape axes = {0};
    for (int axis = 0; axis < shape_of(t, x).rank; axis++)
        if (one_in(t, 2))
            axes.at[axes.rank++] = axis;
    sard_tensor *list = random_tensor(t, SARD_INT64, SHAPE(axes.rank), 0, 0, 0);
    memcpy(sard_tensor_data(list), axes.at, sard_tensor_bytes(list));
    const char *op = one_in(t, 2) ? "ReduceSum" : "ReduceMean";
    return sard_op(t->b, op, SARD_VALUES(x, constant(t, list)),
                   SARD_ATTRIBUTES(SARD_ATTR_INT("keepdims", pick(t, 0, 1))));
}

/* So that the kernel's input is in the arena, where the kernel may overwrite it. */
static sard_value *perhaps_computed(Trial *t, Shape shape) {
    sard_value *x = data(t, shape);
    return one_in(t, 2) ? x : NODE(t, "Neg", x);
}

static void build_chain(Trial *t) {
    t->sizes = one_in(t, 4) ? NAMED_SIZES : FIXED_SIZES;
    t->has_specials = !is_backward(t) && one_in(t, 3);
    sard_value *x = data(t, random_shape(t, 0, 4));
    finish_with_chain(t, x, true, pick(t, 1, one_in(t, 3) && !t->is_large ? LONGEST_CHAIN : 8));
}

/* Which axes broadcast is known only at run time. */
static void build_broadcast(Trial *t) {
    t->sizes = UNKNOWN_SIZES;
    Shape shape = random_shape(t, 1, 4);
    sard_value *x = data(t, shape), *scale = data(t, narrower(t, shape));
    sard_value *shift = NODE(t, "Tanh", data(t, narrower(t, shape)));
    output_shaped(t, NODE(t, "Add", NODE(t, "Mul", scale, x), shift), shape);
}

static sard_value *factor(Trial *t, Shape batch, int64_t rows, int64_t columns, bool is_weight) {
    bool is_transposed = one_in(t, 3);
    Shape shape = narrower(t, batch), perm = {shape.rank + 2, {0, 1, 2, 3}};
    perm.at[shape.rank] = shape.rank + 1;
    perm.at[shape.rank + 1] = shape.rank;
    shape.at[shape.rank++] = is_transposed ? columns : rows;
    shape.at[shape.rank++] = is_transposed ? rows : columns;
    sard_value *x = is_weight ? weight(t, shape, rows) : data(t, shape);
    return is_transposed ? transposed(t, x, perm) : x;
}

static void build_matmul(Trial *t) {
    static const int64_t LARGE[][3] = {{2300, 20, 40}, {20, 1700, 90}, {14, 300, 1100},
                                       {130, 90, 150}, {1, 900, 700},  {4, 1100, 1000}};
    const int64_t *large = LARGE[pick(t, 0, (int64_t)COUNT_OF(LARGE) - 1)];
    int64_t sizes[3];
    for (int i = 0; i < 3; i++)
        sizes[i] = t->is_large ? large[i] - pick(t, 0, large[i] / 8) : size_up_to(t, 30 + 25 * i);
    Shape batch = {(int)pick(t, 0, t->is_large ? 1 : 2)};
    for (int axis = 0; axis < batch.rank; axis++)
        batch.at[axis] = size_up_to(t, t->is_large ? 2 : 4);
    t->sizes = t->mode == FED_WEIGHTS && one_in(t, 2) ? NAMED_SIZES : FIXED_SIZES;
    sard_value *a =
        one_in(t, 10) ? data(t, SHAPE(sizes[1])) : factor(t, batch, sizes[0], sizes[1], false);
    finish(t, NODE(t, "MatMul", a, factor(t, batch, sizes[1], sizes[2], true)));
}

static Windows random_windows(Trial *t, int64_t channels) {
    Windows w = {one_in(t, 5) ? 1 : 2};
    w.input = (Shape){w.rank + 2, {size_up_to(t, 4), channels}};
    for (int axis = 0; axis < w.rank; axis++) {
        w.kernel[axis] = pick(t, 1, t->is_large ? 3 : 5);
        w.strides[axis] = one_in(t, 2) ? 1 : pick(t, 2, t->is_large ? 2 : 4);
        w.dilations[axis] = one_in(t, 4) ? pick(t, 2, 3) : 1;
        int64_t span = (w.kernel[axis] - 1) * w.dilations[axis] + 1, least = span;
        for (int side = axis; side < 2 * w.rank; side += w.rank)
            least -= w.pads[side] = one_in(t, 3) ? 0 : pick(t, 0, one_in(t, 6) ? 6 : span - 1);
        int64_t size = t->is_large ? pick(t, 20, 60) : size_up_to(t, 13);
        w.input.at[2 + axis] = MAX(size, least);
    }
    return w;
}

static void convolve(Trial *t, const Windows *w, int64_t groups, int64_t filters) {
    Shape shape = {w->rank + 2, {filters, w->input.at[1] / groups, w->kernel[0], w->kernel[1]}};
    sard_value *x = perhaps_computed(t, w->input);
    sard_value *kernel = weight(t, shape, count_of(shape) / MAX(filters, 1));
    sard_value *bias = one_in(t, 2) ? weight(t, SHAPE(filters), 1) : NULL;
    sard_value *y = slide(t, "Conv", w, SARD_VALUES(x, kernel, bias),
                          SARD_ATTRIBUTES(SARD_ATTR_INT("group", groups)));
    Shape result = shape_of(t, y);
    /* A residual gives the input's gradient an epilogue too. */
    if (!memcmp(result.at, w->input.at, sizeof result.at))
        y = NODE(t, "Add", y, x);
    /* These two take their input channels-last. */
    if (one_in(t, 8))
        y = sard_op(t->b, "Concat", SARD_VALUES(y, data(t, result)),
                    SARD_ATTRIBUTES(SARD_ATTR_INT("axis", pick(t, 0, w->rank + 1))));
    finish(t, one_in(t, 8) ? reduced(t, y) : y);
}

static void build_conv(Trial *t) {
    int64_t groups = one_in(t, 3) ? pick(t, 2, 4) : 1;
    Windows w = random_windows(t, groups * size_up_to(t, 20 / groups));
    convolve(t, &w, groups, groups * size_up_to(t, (one_in(t, 4) ? 80 : 20) / groups));
}

static void build_depthwise(Trial *t) {
    int64_t channels = pick(t, 2, 40);
    Windows w = random_windows(t, channels);
    convolve(t, &w, channels, channels);
}

/* Enough groups of few channels to be merged, as a depthwise layer with a multiplier has. */
static void build_thin_groups(Trial *t) {
    int64_t groups = pick(t, 2, 18);
    Windows w = random_windows(t, groups * pick(t, 1, 3));
    convolve(t, &w, groups, groups * pick(t, 1, 5));
}

static void build_narrow_groups(Trial *t) {
    int64_t size = 1 << pick(t, 1, 4), groups = pick(t, 2, MAX(40 / size, 3));
    Windows w = random_windows(t, groups * size);
    convolve(t, &w, groups, groups * size);
}

/* The filters that have kernels of their own, on rows of any length. */
static void build_square_depthwise(Trial *t) {
    int64_t channels = pick(t, 2, 40), side = 2 * pick(t, 1, 3) + 1, stride = pick(t, 1, 2);
    Windows w = {2, {side, side}, {stride, stride}, {1, 1}};
    for (int i = 0; i < 4; i++)
        w.pads[i] = one_in(t, 4) ? pick(t, 0, side) : side / 2;
    int64_t height = pick(t, 1, 9), width = pick(t, 1, 23);
    w.input = SHAPE(pick(t, 1, 2), channels, MAX(height, side - w.pads[0] - w.pads[2]),
                    MAX(width, side - w.pads[1] - w.pads[3]));
    convolve(t, &w, channels, channels);
}

/* More channels than one block of weights holds. */
static void build_deep_conv(Trial *t) {
    int64_t many = pick(t, 200, 700), few = pick(t, 5, one_in(t, 3) ? 160 : 20),
            side = pick(t, 1, 3);
    Windows w = {2, {side, 3}, {pick(t, 1, 2), 1}, {1, pick(t, 1, 2)}, {side / 2, 1, side / 2, 1}};
    many *= side == 1 ? 3 : 1;
    bool widens = one_in(t, 2);
    w.input = SHAPE(pick(t, 1, 2), widens ? few : many, pick(t, 3, 5), pick(t, 3, 6));
    convolve(t, &w, 1, widens ? many : few);
}

/* The commonest layer: 3 by 3, with a stride of 1, and tiles enough for Winograd's gradients. */
static void build_conv_3x3(Trial *t) {
    int64_t pad = !one_in(t, 4), channels = pick(t, 32, 80), height = pick(t, 9, 30);
    int64_t filters = one_in(t, 3) ? channels : pick(t, 32, 112 - channels);
    Windows w = {2, {3, 3}, {1, 1}, {1, 1}, {pad, pad, pad, pad}};
    int64_t width = pick(t, 9, 39 - height),
            tiles = ((height + 2 * pad + 1) / 4) * ((width + 2 * pad + 1) / 4);
    w.input = SHAPE(100 / tiles + 1, channels, height, width);
    convolve(t, &w, 1, filters);
}

/* The same with few channels, and tiles that interleave. */
static void build_dilated_conv_3x3(Trial *t) {
    Windows w = {2, {3, 3}, {1, 1}, {pick(t, 1, 3), pick(t, 1, 3)}};
    for (int i = 0; i < 4; i++)
        w.pads[i] = w.dilations[i % 2] + pick(t, -1, 1);
    w.input = SHAPE(pick(t, 3, 4), pick(t, 16, 20), pick(t, 23, 28), pick(t, 23, 28));
    convolve(t, &w, 1, pick(t, 16, 20));
}

/* The same with so many channels that the weights are transformed block by block. */
static void build_wide_conv_3x3(Trial *t) {
    int64_t channels = pick(t, 257, 270), height = pick(t, 3, 4), width = pick(t, 3, 4);
    Windows w = {2, {3, 3}, {1, 1}, {1, 1}, {1, 1, 1, 1}};
    w.input = SHAPE(pick(t, 32, 35), channels, height, width);
    convolve(t, &w, 1, pick(t, 257, 270));
}

/* The first layer's output is the gate of the second's gradient, which may overwrite it. */
static void build_pointwise_conv(Trial *t) {
    int64_t wide = 16 * pick(t, 1, t->is_large ? 60 : 6),
            narrow = t->is_large ? pick(t, 100, 420) : pick(t, 1, 40);
    Shape input = SHAPE(size_up_to(t, 3), narrow, pick(t, 1, t->is_large ? 3 : 11), pick(t, 1, 9));
    sard_value *x = perhaps_computed(t, input);
    sard_value *hidden = NODE(t, "Relu",
                              NODE(t, "Conv", x, weight(t, SHAPE(wide, narrow, 1, 1), narrow),
                                   weight(t, SHAPE(wide), 1)));
    sard_value *y = NODE(t, "Conv", hidden, weight(t, SHAPE(narrow, wide, 1, 1), wide),
                         weight(t, SHAPE(narrow), 1));
    output(t, NODE(t, "Add", y, x));
}

/* Results so large that they are written past the caches. */
static void build_streamed(Trial *t) {
    t->mode = FROZEN_WEIGHTS;
    int64_t channels = 48, side = pick(t, 210, 215);
    sard_value *x = NODE(t, "Conv", data(t, SHAPE(1, 1, side, side)),
                         weight(t, SHAPE(channels, 1, 1, 1), 1), weight(t, SHAPE(channels), 1));
    output(t, sard_op(t->b, "Conv",
                      SARD_VALUES(x, weight(t, SHAPE(channels, 1, 1, 2), 2),
                                  weight(t, SHAPE(channels), 1)),
                      SARD_ATTRIBUTES(SARD_ATTR_INT("group", channels))));
}

/* Few rows of a table get a gradient, some of them twice. */
static void build_embedding(Trial *t) {
    t->mode = GRADIENTS;
    t->uses_adam = !one_in(t, 3);
    int64_t length = pick(t, 1, one_in(t, 8) ? 9000 : 70), rows = pick(t, 1, 30000 / length);
    int64_t reach = one_in(t, 2) ? rows : MIN(rows, 3);
    Shape batch = SHAPE(pick(t, 1, 3), pick(t, 1, 5));
    sard_value *table = weight(t, SHAPE(rows, length), 1);
    output(t,
           NODE(t, "Gather", table,
                feed(t, new_name(t), random_tensor(t, SARD_INT64, batch, -reach, reach - 1, 1))));
}

static void build_pool(Trial *t, const char *op, const char *flag) {
    Windows w = random_windows(t, size_up_to(t, 40));
    int64_t rounds_up = count_of(w.input) && one_in(t, 2), setting = pick(t, 0, 1);
    /* An average that counts the overhang of dilated windows is left to the reference. */
    if (!strcmp(op, "AveragePool") && setting && MAX(w.dilations[0], w.dilations[1]) > 1)
        rounds_up = 0;
    sard_value *x = perhaps_computed(t, w.input);
    x = !t->has_specials && one_in(t, 3) ? NODE(t, "Relu", x) : x;
    sard_value *y =
        slide(t, op, &w, SARD_VALUES(x),
              SARD_ATTRIBUTES(SARD_ATTR_INT("ceil_mode", rounds_up), SARD_ATTR_INT(flag, setting)));
    output(t, y);
    if (!t->has_specials && one_in(t, 2))
        finish(t, x);
}

static void build_max_pool(Trial *t) {
    t->has_specials = one_in(t, 4);
    build_pool(t, "MaxPool", "storage_order");
}

static void build_average_pool(Trial *t) {
    t->has_specials = one_in(t, 4);
    build_pool(t, "AveragePool", "count_include_pad");
}

static sard_value *scalar(Trial *t, double x) {
    return constant(t, random_tensor(t, t->dtype, (Shape){0}, 1, 1, x));
}

/* As a projection gives it, or as a decoder's cache holds it. */
static sard_value *by_head(Trial *t, int64_t batch, int64_t length, int64_t heads, int64_t size) {
    if (one_in(t, 4))
        return transposed(t, data(t, SHAPE(length, batch, heads, size)), SHAPE(1, 2, 0, 3));
    return one_in(t, 3)
               ? data(t, SHAPE(batch, heads, length, size))
               : transposed(t, data(t, SHAPE(batch, length, heads, size)), SHAPE(0, 2, 1, 3));
}

/* Spelled out, as exporters write it. Only forwards may a whole row be masked out: the gradient of
 * the spelled-out guard is NaN there. */
static void build_attention(Trial *t) {
    int64_t most = t->is_large ? 300 : 40, few = t->is_large ? 2 : 3;
    int64_t batch = size_up_to(t, few), heads = pick(t, 1, few), queries = size_up_to(t, most);
    int64_t keys = size_up_to(t, most), size = pick(t, 1, 24), value_size = size_up_to(t, 70);
    value_size = one_in(t, 3) ? round_up(value_size, 16) : value_size;
    queries = one_in(t, 3) ? pick(t, 1, 8) : queries;
    sard_value *q = by_head(t, batch, queries, heads, size);
    sard_value *k = transposed(t, by_head(t, batch, keys, heads, size), SHAPE(0, 1, 3, 2));
    sard_value *v = by_head(t, batch, keys, heads, value_size);
    sard_value *scores = NODE(t, "Mul", NODE(t, "MatMul", q, k), scalar(t, 0.375));
    bool is_guarded = one_in(t, 2);
    if (!one_in(t, 4)) {
        Shape shape = narrower(t, SHAPE(batch, heads, queries, keys));
        sard_tensor *mask = random_tensor(t, t->dtype, shape, -8, 8, 0.25);
        for (int64_t i = 0; is_guarded && i < count_of(shape); i++)
            if (element(mask, i) < 0 &&
                (!is_backward(t) || (shape.rank && i % MAX(shape.at[shape.rank - 1], 1))))
                set_element(mask, i, -INFINITY);
        scores = NODE(t, "Add", scores, feed(t, new_name(t), mask));
    }
    sard_value *p = NODE(t, "Softmax", scores);
    p = is_guarded ? NODE(t, "Where", NODE(t, "IsNaN", p), scalar(t, 0), p) : p;
    output(t, transposed(t, NODE(t, "MatMul", p, v), SHAPE(0, 2, 1, 3)));
}

static void build_softmax(Trial *t) {
    t->has_specials = !is_backward(t) && one_in(t, 3);
    sard_value *x = data(t, random_shape(t, 1, 3));
    output(t, NODE(t, "Softmax", NODE(t, "Mul", x, scalar(t, one_in(t, 3) ? 64 : 2))));
}

/* Only a trainer has this loss. The label 0 is ignored. Its scale undoes the mean. */
static void build_cross_entropy(Trial *t) {
    static sard_loss loss;
    Shape shape = random_shape(t, 1, 3);
    int64_t classes = shape.at[shape.rank - 1] += 2;
    t->mode = GRADIENTS;
    sard_value *x = data(t, shape);
    sard_output(t->b, NODE(t, "Mul", x, weight(t, SHAPE(classes), 1)), "scores");
    t->largest_count = count_of(shape);
    shape.rank--;
    feed(t, "labels", random_tensor(t, SARD_INT64, shape, 0, classes - 1, 1));
    loss = *sard_cross_entropy("scores", "labels", .scale = SARD_FLOAT((double)count_of(shape)),
                               .ignore_index = SARD_INT(0));
    t->extra_loss = &loss;
}

static void build_layer_norm(Trial *t) {
    Shape shape = random_shape(t, 1, 4), row = {(int)pick(t, 1, shape.rank)};
    memcpy(row.at, shape.at + shape.rank - row.rank, (size_t)row.rank * sizeof *row.at);
    sard_value *x = perhaps_computed(t, shape), *scale = weight(t, row, 1);
    sard_value *bias = one_in(t, 3) ? NULL : weight(t, row, 1);
    finish(t, sard_op(t->b, "LayerNormalization", SARD_VALUES(x, scale, bias),
                      SARD_ATTRIBUTES(SARD_ATTR_INT("axis", -row.rank),
                                      SARD_ATTR_FLOAT("epsilon", 1.0 / 64))));
}

static void build_rms_norm(Trial *t) {
    Shape shape = random_shape(t, 1, 4), row = {1, {shape.at[shape.rank - 1]}};
    sard_value *x = perhaps_computed(t, shape), *scale = weight(t, row, 1);
    finish(t, sard_op(t->b, "SimplifiedLayerNormalization", SARD_VALUES(x, scale),
                      SARD_ATTRIBUTES(SARD_ATTR_FLOAT("epsilon", 1.0 / 64))));
}

static void build_reduction(Trial *t) {
    t->has_specials = !is_backward(t) && one_in(t, 6);
    output(t, reduced(t, data(t, random_shape(t, 1, 5))));
}

static void build_transpose(Trial *t) {
    Shape shape = random_shape(t, 2, 5), perm = {shape.rank};
    for (int axis = 0; axis < perm.rank; axis++) {
        int64_t other = pick(t, 0, axis);
        perm.at[axis] = perm.at[other];
        perm.at[other] = axis;
    }
    output(t, transposed(t, data(t, shape), perm));
}

#define CONV_KERNELS "Conv ConvInputGrad ConvWeightGrad"

static const Family FAMILIES[] = {
    {"chain", build_chain, 160, 8,
     "Add Sub Mul Div Min Max Neg Abs Sqrt Reciprocal Exp Tanh Sigmoid Erf Relu Clip Gelu Cast "
     "IsNaN Not And Or Less Greater LessOrEqual GreaterOrEqual Equal Where Gate GeluGrad Assign",
     .may_lack_reference = true},
    {"broadcast", build_broadcast, 40, 4, "Unbroadcast"},
    {"matmul", build_matmul, 120, 20, "MatMul"},
    {"conv", build_conv, 120, 8, CONV_KERNELS},
    {"deep conv", build_deep_conv, 0, 12, CONV_KERNELS},
    {"3x3 conv", build_conv_3x3, 0, 4, CONV_KERNELS},
    {"wide 3x3 conv", build_wide_conv_3x3, 0, 2, "Conv"},
    {"pointwise conv", build_pointwise_conv, 24, 4, CONV_KERNELS " ConvWeightGrad+ReduceSum"},
    {"streamed", build_streamed, 0, 1, "Conv"},
    {"embedding", build_embedding, 24, 0, "GatherGrad+Mul", .may_lack_reference = true},
    {"depthwise", build_depthwise, 60, 8, CONV_KERNELS},
    {"thin groups", build_thin_groups, 30, 0, CONV_KERNELS},
    {"narrow groups", build_narrow_groups, 40, 2, CONV_KERNELS},
    {"dilated conv 3x3", build_dilated_conv_3x3, 0, 8, CONV_KERNELS},
    {"square depthwise", build_square_depthwise, 32, 0, CONV_KERNELS},
    {"max pool", build_max_pool, 60, 4, "MaxPool MaxPoolGrad"},
    {"average pool", build_average_pool, 60, 4, "AveragePool AveragePoolGrad"},
    {"attention", build_attention, 60, 8, "Attention AttentionGrad"},
    {"softmax", build_softmax, 40, 4, "Softmax SoftmaxGrad"},
    {"cross-entropy", build_cross_entropy, 30, 4, "CrossEntropy CrossEntropyGrad"},
    {"layer norm", build_layer_norm, 40, 4, "LayerNormalization LayerNormGrad"},
    {"rms norm", build_rms_norm, 20, 4, "RmsNorm RmsNormGrad"},
    {"reduction", build_reduction, 60, 12, "ReduceSum ReduceMean"},
    {"transpose", build_transpose, 40, 8, "Transpose"},
};

int main(int argc, char **argv) {
    return test_families(FAMILIES, COUNT_OF(FAMILIES), argc, argv);
}
