#include "ir/window.h"

#include <string.h>

/* Keeps every product of a setting and a size far from overflow. */
enum { LARGEST_SETTING = 1 << 24 };

typedef enum AutoPad {
    PAD_EXPLICIT,
    PAD_VALID,
    PAD_SAME_UPPER,
    PAD_SAME_LOWER,
    PAD_INVALID
} AutoPad;

static AutoPad auto_pad_of(const Node *node) {
    static const char *const NAMES[] = {"NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"};
    const char *name = node_string(node, "auto_pad", "");
    AutoPad mode = PAD_EXPLICIT;
    while (*name && mode != PAD_INVALID && strcmp(name, NAMES[mode]) != 0)
        mode++;
    return mode;
}

int64_t window_attr(const Node *node, const char *name, int index, int64_t fallback) {
    const Attr *attr = node_attr(node, name);
    return attr && (size_t)index < attr->count ? attr->ints[index] : fallback;
}

static Status check_list(const Infer *in, const char *name, int count, int least) {
    const Attr *attr = node_attr(in->node, name);
    bool is_valid = !attr || !attr->count || attr->count == (size_t)count;
    for (size_t i = 0; attr && i < attr->count; i++)
        is_valid &= attr->ints[i] >= least && attr->ints[i] <= LARGEST_SETTING;
    if (!is_valid)
        return INFER_FAIL(in, "its %s must be %d numbers from %d to %d, not %s", name, count, least,
                          LARGEST_SETTING, ints_text(attr->ints, (int64_t)attr->count).text);
    return SARD_OK;
}

Status window_check_attrs(const Infer *in, int rank) {
    if (rank < 1)
        return INFER_FAIL(in, "its input needs a batch axis, a channel axis and a spatial axis");
    if (auto_pad_of(in->node) == PAD_INVALID)
        return INFER_FAIL(in, "'%s' is not a kind of auto_pad",
                          node_string(in->node, "auto_pad", ""));
    TRY(check_list(in, "kernel_shape", rank, 1));
    TRY(check_list(in, "strides", rank, 1));
    TRY(check_list(in, "dilations", rank, 1));
    return check_list(in, "pads", 2 * rank, 0);
}

static int64_t explicit_pad(const Node *node, int index) {
    return auto_pad_of(node) == PAD_EXPLICIT ? window_attr(node, "pads", index, 0) : 0;
}

static Dim output_size(Symbols *symbols, const Node *node, int axis, int rank, Dim input,
                       Dim kernel) {
    Dim stride = dim_of(window_attr(node, "strides", axis, 1));
    if (auto_pad_of(node) >= PAD_SAME_UPPER)
        return dim_ceil_divide(symbols, input, stride);
    int64_t before = explicit_pad(node, axis), after = explicit_pad(node, rank + axis);
    Dim reach = dim_multiply(symbols, dim_add(symbols, kernel, dim_of(-1)),
                             dim_of(window_attr(node, "dilations", axis, 1)));
    Dim starts = dim_subtract(symbols, dim_add(symbols, input, dim_of(before + after)), reach);
    if (!node_int(node, "ceil_mode", 0) || auto_pad_of(node) == PAD_VALID)
        return dim_ceil_divide(symbols, starts, stride);
    /* Rounding up adds no window that would start in the padding at the end. */
    Dim rounded = dim_add(
        symbols, dim_ceil_divide(symbols, dim_add(symbols, starts, dim_of(-1)), stride), dim_of(1));
    return dim_min(symbols, rounded,
                   dim_ceil_divide(symbols, dim_add(symbols, input, dim_of(before)), stride));
}

Status window_infer(const Infer *in, int rank, const Dim *input, const Dim *kernel, Dim *output) {
    TRY(window_check_attrs(in, rank));
    for (int axis = 0; axis < rank; axis++) {
        if (dim_is_fixed(kernel[axis]) &&
            (kernel[axis].constant < 1 || kernel[axis].constant > LARGEST_SETTING))
            return INFER_FAIL(in, "the window %s is empty or too large",
                              dims_text(kernel, rank).text);
        output[axis] = output_size(in->symbols, in->node, axis, rank, input[axis], kernel[axis]);
        if (dim_is_fixed(output[axis]) && output[axis].constant < 1)
            return INFER_FAIL(in, "the window %s does not fit in the padded input",
                              dims_text(kernel, rank).text);
    }
    return SARD_OK;
}

Window window_of(const Node *node, int rank, const int64_t *input, const int64_t *kernel) {
    Window window = {.rank = rank};
    AutoPad mode = auto_pad_of(node);
    for (int i = 0; i < rank; i++) {
        WindowAxis *axis = &window.axes[i];
        *axis = (WindowAxis){
            .input = input[i],
            /* Arithmetic on fixed sizes that do not overflow needs no table. */
            .output =
                output_size(NULL, node, i, rank, dim_of(input[i]), dim_of(kernel[i])).constant,
            .kernel = kernel[i],
            .stride = window_attr(node, "strides", i, 1),
            .dilation = window_attr(node, "dilations", i, 1),
            .before = explicit_pad(node, i),
            .after = explicit_pad(node, rank + i),
        };
        if (mode < PAD_SAME_UPPER)
            continue;
        int64_t total = MAX((axis->output - 1) * axis->stride +
                                (axis->kernel - 1) * axis->dilation + 1 - axis->input,
                            0);
        axis->before = mode == PAD_SAME_UPPER ? total / 2 : total - total / 2;
        axis->after = total - axis->before;
    }
    return window;
}
