/* The geometry of a sliding window over [batch, channels, spatial axes...], which convolutions and
 * pools share, and which back ends need too. */
#ifndef SARD_IR_WINDOW_H
#define SARD_IR_WINDOW_H

#include "ir/infer.h"

enum { MAX_SPATIAL = MAX_RANK - 2 };

/* Output element o reads the inputs at o * stride - before + k * dilation, for k below `kernel`. */
typedef struct WindowAxis {
    int64_t input, output, kernel, stride, dilation;
    int64_t before, after; /* padding; under ceil_mode the last window may reach past it */
} WindowAxis;

typedef struct Window {
    int rank; /* the number of spatial axes */
    WindowAxis axes[MAX_SPATIAL];
} Window;

typedef enum AutoPad {
    PAD_EXPLICIT,
    PAD_VALID,
    PAD_SAME_UPPER,
    PAD_SAME_LOWER,
    PAD_INVALID
} AutoPad;

AutoPad window_auto_pad(const Node *node);
/* Element `index` of the pads, or zero if auto_pad overrides them. */
int64_t window_explicit_pad(const Node *node, int index);

/* Checks strides, dilations, pads and auto_pad against the number of spatial axes. */
Status window_check_attrs(const Infer *in, int rank);

/* Checks the attributes, and gives the output's spatial sizes from the input's and the kernel's. */
Status window_infer(const Infer *in, int rank, const Dim *input, const Dim *kernel, Dim *output);

/* For a node that window_infer has accepted, with the same spatial sizes. */
Window window_of(const Node *node, int rank, const int64_t *input, const int64_t *kernel);

/* The same two for ConvTranspose. Its window is that of the convolution that it transposes, so
 * `input` there is the size of the node's output; `after` is negative where no window reaches. */
Status window_infer_transposed(const Infer *in, int rank, const Dim *input, const Dim *kernel,
                               Dim *output);
Window window_of_transposed(const Node *node, int rank, const int64_t *input,
                            const int64_t *kernel);
/* Whether a ConvTranspose's padding follows from the size of its output, not the reverse. */
bool window_derives_padding(const Node *node);

/* Element `index` of a list attribute, or `fallback` if the node has none. */
int64_t window_attr(const Node *node, const char *name, int index, int64_t fallback);

/* With ceil_mode, an average's last window may hang over the padding. By the specification
 * count_include_pad counts those taps too. PyTorch does not, and files rely on that; but it has no
 * dilated average, so for one the specification holds. */
bool window_counts_overhang(const Node *node);

#endif
