/* Stacks of convolutions and pools against their references. The cache is said to be tiny, so that
 * small images go through them in several rounds. */
#include "windows.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
size_t __wrap_machine_l2_cache_bytes(void);

size_t __wrap_machine_l2_cache_bytes(void) {
    return 48 << 10;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* Padded enough for any image. */
static Windows windows_over(Trial *t, const sard_value *x, int64_t side) {
    Windows w = {2, {side, side}, .input = shape_of(t, x)};
    bool is_usual = !one_in(t, 3);
    for (int axis = 0; axis < 2; axis++) {
        w.strides[axis] = axis && is_usual ? w.strides[0] : one_in(t, 3) ? pick(t, 2, 3) : 1;
        w.dilations[axis] = !is_usual && one_in(t, 3) ? 2 : 1;
        int64_t overhang = (side - 1) * w.dilations[axis];
        w.pads[axis] = is_usual ? overhang / 2 : pick(t, 0, MIN(overhang, side - 1));
        w.pads[axis + 2] =
            is_usual || w.input.at[2 + axis] <= overhang ? overhang - w.pads[axis] : 0;
    }
    return w;
}

static sard_value *convolved(Trial *t, sard_value *x, int64_t side, int64_t groups,
                             int64_t filters) {
    Windows w = windows_over(t, x, side);
    int64_t channels = w.input.at[1] / groups;
    sard_value *kernel = weight(t, SHAPE(filters, channels, side, side), channels * side * side);
    sard_value *bias = one_in(t, 4) ? NULL : weight(t, SHAPE(filters), 1);
    return slide(t, "Conv", &w, SARD_VALUES(x, kernel, bias),
                 SARD_ATTRIBUTES(SARD_ATTR_INT("group", groups)));
}

static sard_value *pooled(Trial *t, const char *op, sard_value *x) {
    Windows w = windows_over(t, x, pick(t, 2, 3));
    w.dilations[0] = w.dilations[1] = 1;
    for (int i = 0; i < 4; i++)
        w.pads[i] = MIN(w.pads[i], w.kernel[0] - 1);
    return slide(t, op, &w, SARD_VALUES(x), SARD_ATTRIBUTES(SARD_ATTR_INT("ceil_mode", 0)));
}

static sard_value *random_layer(Trial *t, sard_value *x) {
    int64_t channels = shape_of(t, x).at[1], filters = one_in(t, 2) ? 16 : pick(t, 2, 20);
    switch (pick(t, 0, 6)) {
    case 4:
        return convolved(t, x, 3, channels % 4 ? 1 : channels / 4, channels);
    case 0:
        return convolved(t, x, pick(t, 2, 3), channels % 2 ? 1 : 2, 2 * pick(t, 1, 4));
    case 1:
        return pooled(t, "AveragePool", x);
    case 2:
    case 3:
        return convolved(t, x, one_in(t, 4) ? pick(t, 2, 5) : 3, channels, channels);
    default:
        return convolved(t, x, 1, 1, filters);
    }
}

/* Only the first layer's sums are exact, so only it has kinks and ties to fall on. */
static void build_stack(Trial *t) {
    bool are_many = one_in(t, 4);
    sard_value *x = data(t, SHAPE(are_many ? pick(t, 9, 24) : pick(t, 1, 5), pick(t, 1, 4),
                                  are_many ? pick(t, 4, 9) : pick(t, 20, 70), pick(t, 5, 12)));
    x = convolved(t, x, pick(t, 1, 3), 1, one_in(t, 2) ? 16 : pick(t, 6, 24));
    x = one_in(t, 4) ? x : NODE(t, "Relu", x);
    x = one_in(t, 3) ? pooled(t, "MaxPool", x) : x;
    for (int64_t layers = pick(t, 1, 4); layers > 0; layers--) {
        sard_value *y = random_layer(t, x);
        Shape before = shape_of(t, x), after = shape_of(t, y);
        if (!memcmp(before.at, after.at, sizeof before.at) && one_in(t, 2))
            y = NODE(t, "Add", y, x);
        if (one_in(t, 8))
            output(t, x);
        x = one_in(t, 3) ? NODE(t, "Tanh", y) : y;
    }
    output(t, x);
}

static const Family FAMILIES[] = {
    {"stack", build_stack, 100, 0, "Pipeline Conv ConvInputGrad ConvWeightGrad MaxPoolGrad"},
};

int main(int argc, char **argv) {
    return test_families(FAMILIES, COUNT_OF(FAMILIES), argc, argv);
}
