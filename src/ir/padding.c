#include "ir/padding.h"

#include "ir/infer.h"

#include <string.h>

Border pad_border(const Node *node) {
    static const char *const NAMES[BORDER_UNKNOWN] = {"constant", "reflect", "edge", "wrap"};
    int border = 0;
    while (border < BORDER_UNKNOWN &&
           strcmp(node_string(node, "mode", "constant"), NAMES[border]) != 0)
        border++;
    return (Border)border;
}

Interior pad_interior(const Tensor *x, const Tensor *y, const Tensor *pads, const Tensor *axes) {
    Interior inside = {0};
    int64_t before[MAX_RANK] = {0};
    for (int64_t i = 0; i < tensor_count(pads) / 2; i++)
        before[normalised_axis(axes ? tensor_int_at(axes, i) : i, x->rank)] =
            tensor_int_at(pads, i);
    for (int axis = 0; axis < x->rank; axis++) {
        inside.skipped[axis] = MIN(MAX(-before[axis], 0), x->shape[axis]);
        inside.start[axis] = MIN(MAX(before[axis], 0), y->shape[axis]);
        inside.shape[axis] =
            MIN(x->shape[axis] - inside.skipped[axis], y->shape[axis] - inside.start[axis]);
    }
    return inside;
}

int64_t border_source(Border border, int64_t position, int64_t size) {
    if (border == BORDER_EDGE || size == 1 || (position >= 0 && position < size))
        return MIN(MAX(position, 0), size - 1);
    int64_t period = border == BORDER_WRAP ? size : 2 * (size - 1);
    int64_t phase = (position % period + period) % period;
    return phase < size ? phase : period - phase;
}
