#include "ir/window.h"

#include <string.h>

/* Keeps every product of a setting and a size far from overflow. */
enum { LARGEST_SETTING = 1 << 24, LARGEST_WINDOW = 1 << 28 };

AutoPad window_auto_pad(const Node *node) {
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
    if (window_auto_pad(in->node) == PAD_INVALID)
        return INFER_FAIL(in, "'%s' is not a kind of auto_pad",
                          node_string(in->node, "auto_pad", ""));
    TRY(check_list(in, "kernel_shape", rank, 1));
    TRY(check_list(in, "strides", rank, 1));
    TRY(check_list(in, "dilations", rank, 1));
    return check_list(in, "pads", 2 * rank, 0);
}

int64_t window_explicit_pad(const Node *node, int index) {
    return window_auto_pad(node) == PAD_EXPLICIT ? window_attr(node, "pads", index, 0) : 0;
}

static Dim output_size(Symbols *symbols, const Node *node, int axis, int rank, Dim input,
                       Dim kernel) {
    Dim stride = dim_of(window_attr(node, "strides", axis, 1));
    if (window_auto_pad(node) >= PAD_SAME_UPPER)
        return dim_ceil_divide(symbols, input, stride);
    int64_t before = window_explicit_pad(node, axis),
            after = window_explicit_pad(node, rank + axis);
    Dim reach = dim_multiply(symbols, dim_add(symbols, kernel, dim_of(-1)),
                             dim_of(window_attr(node, "dilations", axis, 1)));
    Dim starts = dim_subtract(symbols, dim_add(symbols, input, dim_of(before + after)), reach);
    if (!node_int(node, "ceil_mode", 0) || window_auto_pad(node) == PAD_VALID)
        return dim_ceil_divide(symbols, starts, stride);
    /* Rounding up adds no window that would start in the padding at the end. */
    Dim rounded = dim_add(
        symbols, dim_ceil_divide(symbols, dim_add(symbols, starts, dim_of(-1)), stride), dim_of(1));
    return dim_min(symbols, rounded,
                   dim_ceil_divide(symbols, dim_add(symbols, input, dim_of(before)), stride));
}

static Status check_kernel(const Infer *in, int rank, const Dim *kernel) {
    double elements = 1;
    for (int axis = 0; axis < rank; axis++) {
        if (!dim_is_fixed(kernel[axis]))
            continue;
        elements *= (double)kernel[axis].constant;
        if (elements < 1 || elements > LARGEST_WINDOW || kernel[axis].constant > LARGEST_SETTING)
            return INFER_FAIL(in, "the window %s is empty or too large",
                              dims_text(kernel, rank).text);
    }
    return SARD_OK;
}

Status window_infer(const Infer *in, int rank, const Dim *input, const Dim *kernel, Dim *output) {
    TRY(window_check_attrs(in, rank));
    TRY(check_kernel(in, rank, kernel));
    for (int axis = 0; axis < rank; axis++) {
        output[axis] = output_size(in->symbols, in->node, axis, rank, input[axis], kernel[axis]);
        if (dim_is_fixed(output[axis]) && output[axis].constant < 1)
            return INFER_FAIL(in, "the window %s does not fit in the padded input",
                              dims_text(kernel, rank).text);
    }
    return SARD_OK;
}

static WindowAxis explicit_axis(const Node *node, int axis, int rank, int64_t input, int64_t output,
                                int64_t kernel) {
    return (WindowAxis){
        .input = input,
        .output = output,
        .kernel = kernel,
        .stride = window_attr(node, "strides", axis, 1),
        .dilation = window_attr(node, "dilations", axis, 1),
        .before = window_explicit_pad(node, axis),
        .after = window_explicit_pad(node, rank + axis),
    };
}

/* How many more elements the windows span than the input has. */
static int64_t overhang(const WindowAxis *axis) {
    return (axis->output - 1) * axis->stride + (axis->kernel - 1) * axis->dilation + 1 -
           axis->input;
}

static void share_padding(const Node *node, int64_t total, WindowAxis *axis) {
    total = MAX(total, 0);
    axis->before = window_auto_pad(node) == PAD_SAME_UPPER ? total / 2 : total - total / 2;
    axis->after = total - axis->before;
}

Window window_of(const Node *node, int rank, const int64_t *input, const int64_t *kernel) {
    Window window = {.rank = rank};
    for (int i = 0; i < rank; i++) {
        /* Arithmetic on fixed sizes that do not overflow needs no table. */
        Dim output = output_size(NULL, node, i, rank, dim_of(input[i]), dim_of(kernel[i]));
        window.axes[i] = explicit_axis(node, i, rank, input[i], output.constant, kernel[i]);
        if (window_auto_pad(node) >= PAD_SAME_UPPER)
            share_padding(node, overhang(&window.axes[i]), &window.axes[i]);
    }
    return window;
}

bool window_derives_padding(const Node *node) {
    return window_auto_pad(node) >= PAD_SAME_UPPER || window_attr(node, "output_shape", 0, 0);
}

static Dim transposed_size(Symbols *symbols, const Node *node, int axis, int rank, Dim input,
                           Dim kernel) {
    int64_t stride = window_attr(node, "strides", axis, 1),
            dilation = window_attr(node, "dilations", axis, 1),
            stated = window_attr(node, "output_shape", axis, 0);
    Dim stretched = dim_multiply(symbols, input, dim_of(stride));
    if (window_derives_padding(node))
        return stated ? dim_of(stated) : stretched;
    int64_t rest = 1 - stride - dilation + window_attr(node, "output_padding", axis, 0) -
                   window_explicit_pad(node, axis) - window_explicit_pad(node, rank + axis);
    Dim reach = dim_multiply(symbols, kernel, dim_of(dilation));
    return dim_add(symbols, dim_add(symbols, stretched, reach), dim_of(rest));
}

Status window_infer_transposed(const Infer *in, int rank, const Dim *input, const Dim *kernel,
                               Dim *output) {
    TRY(window_check_attrs(in, rank));
    TRY(check_list(in, "output_padding", rank, 0));
    TRY(check_list(in, "output_shape", rank, 1));
    TRY(check_kernel(in, rank, kernel));
    for (int axis = 0; axis < rank; axis++) {
        output[axis] =
            transposed_size(in->symbols, in->node, axis, rank, input[axis], kernel[axis]);
        if (dim_is_fixed(output[axis]) && output[axis].constant < 1)
            return INFER_FAIL(in, "its pads leave nothing of the output");
    }
    return SARD_OK;
}

Window window_of_transposed(const Node *node, int rank, const int64_t *input,
                            const int64_t *kernel) {
    Window window = {.rank = rank};
    for (int i = 0; i < rank; i++) {
        WindowAxis *axis = &window.axes[i];
        Dim size = transposed_size(NULL, node, i, rank, dim_of(input[i]), dim_of(kernel[i]));
        *axis = explicit_axis(node, i, rank, size.constant, input[i], kernel[i]);
        if (window_derives_padding(node))
            share_padding(node, overhang(axis) + window_attr(node, "output_padding", i, 0), axis);
        axis->after = overhang(axis) - axis->before;
    }
    return window;
}

bool window_counts_overhang(const Node *node) {
    bool is_dilated = false;
    for (int axis = 0; axis < MAX_RANK; axis++)
        is_dilated |= window_attr(node, "dilations", axis, 1) > 1;
    return is_dilated && node_int(node, "ceil_mode", 0) && node_int(node, "count_include_pad", 0);
}
