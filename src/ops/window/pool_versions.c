#include "ops/window/pool_versions.h"

#include "ir/downgrade.h"
#include "ir/window.h"

/* Before this opset, ONNX's formula for ceil_mode counts a window that starts in the padding,
 * though runtimes leave it out. */
enum { SKIPS_PADDING_SINCE = 22 };

/* Whether the formula, rounded up or down, gives each of the output's sizes that is fixed. */
static bool formula_holds(const Node *node, bool rounds_up) {
    const Facts *x = &node->inputs[0]->facts, *y = &node->outputs[0]->facts;
    int rank = MIN(x->rank, y->rank) - 2;
    for (int i = 0; i < rank; i++) {
        if (!dim_is_fixed(x->dims[2 + i]) || !dim_is_fixed(y->dims[2 + i])) {
            if (!rounds_up)
                return false;
            continue;
        }
        int64_t stride = window_attr(node, "strides", i, 1),
                dilation = window_attr(node, "dilations", i, 1);
        int64_t padded = x->dims[2 + i].constant + window_explicit_pad(node, i) +
                         window_explicit_pad(node, rank + i);
        int64_t room = padded - (window_attr(node, "kernel_shape", i, 1) - 1) * dilation - 1;
        if (y->dims[2 + i].constant != 1 + (rounds_up ? divide_up(room, stride) : room / stride))
            return false;
    }
    return true;
}

bool pool_differs_at(const Node *node, int opset) {
    return node->opset >= SKIPS_PADDING_SINCE && opset < SKIPS_PADDING_SINCE &&
           node_int(node, "ceil_mode", 0) && window_auto_pad(node) == PAD_EXPLICIT &&
           !formula_holds(node, true);
}

/* The schemas do not say that dilations of 1 are the default. */
void pool_downgrade(Builder *b, const Node *node, int opset, Value **results) {
    const Attr *dilations = node_attr(node, "dilations");
    bool is_dilated = false;
    for (size_t i = 0; dilations && i < dilations->count; i++)
        is_dilated |= dilations->ints[i] != 1;
    Attr changes[2];
    size_t count = 0;
    if (!is_dilated)
        changes[count++] = attr_omitted("dilations");
    if (node_int(node, "ceil_mode", 0) && window_auto_pad(node) == PAD_EXPLICIT &&
        facts_are_known(&node->outputs[0]->facts) && formula_holds(node, false))
        changes[count++] = attr_omitted("ceil_mode");
    else if (pool_differs_at(node, opset))
        builder_fail(b, SARD_UNSUPPORTED, "at opset %d its ceil_mode gives one more window", opset);
    build_respelled(b, node, opset, (Attrs){changes, count}, node->inputs, node->input_count,
                    results);
}
