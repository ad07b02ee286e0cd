/* DepthToSpace and SpaceToDepth: a transposition between two reshapes. */
#include "ir/builder.h"
#include "ir/infer.h"

#include <inttypes.h>
#include <string.h>

enum { BATCH, CHANNELS, HEIGHT, WIDTH, IMAGE_RANK };

static int64_t block_of(const Node *node) {
    return node_int(node, "blocksize", 0);
}

/* Whether a channel's index is (row in block, column in block, channel), rather than the channel
 * first. */
static bool has_channel_last(const Node *node) {
    return !strcmp(node_string(node, "mode", "DCR"), "DCR");
}

static Status check(const Infer *in) {
    const char *mode = node_string(in->node, "mode", "DCR");
    if (in->inputs[0]->rank != IMAGE_RANK)
        return INFER_FAIL(in, "its input must have rank 4");
    if (block_of(in->node) < 1 || block_of(in->node) > INT32_MAX)
        return INFER_FAIL(in, "a blocksize of %" PRId64 " is out of range", block_of(in->node));
    if (!has_channel_last(in->node) && strcmp(mode, "CRD") != 0)
        return INFER_FAIL(in, "the mode '%s' is not DCR or CRD", mode);
    return SARD_OK;
}

static Status infer_moved(Infer *in, bool is_to_space) {
    TRY(check(in));
    DimList shape = facts_shape(in->inputs[0]);
    for (int axis = CHANNELS; axis < IMAGE_RANK; axis++) {
        Dim *size = &shape.at[axis];
        int64_t factor = block_of(in->node) * (axis == CHANNELS ? block_of(in->node) : 1);
        bool shrinks = is_to_space == (axis == CHANNELS);
        if (shrinks && dim_is_fixed(*size) && size->constant % factor != 0)
            return INFER_FAIL(in, "the size of axis %d is not a multiple of %" PRId64, axis,
                              factor);
        *size = (shrinks ? dim_floor_divide : dim_multiply)(in->symbols, *size, dim_of(factor));
    }
    return infer_output(in, 0, in->inputs[0]->dtype, shape.count, shape.at);
}

static Status infer_to_space(Infer *in) {
    return infer_moved(in, true);
}

static Status infer_to_depth(Infer *in) {
    return infer_moved(in, false);
}

static Value *size_of(Builder *b, Value *x, int axis) {
    return build_sizes(b, x, axis, axis + 1);
}

static void expand_to_space(Builder *b, const Node *node, Value **results) {
    static const int64_t FROM_DCR[] = {0, 3, 4, 1, 5, 2}, FROM_CRD[] = {0, 1, 4, 2, 5, 3};
    int64_t block = block_of(node);
    bool is_dcr = has_channel_last(node);
    Value *x = node->inputs[0], *square = INTS(b, block, block);
    Value *batch = size_of(b, x, BATCH), *image = build_sizes(b, x, HEIGHT, IMAGE_RANK);
    Value *channels = OP(b, "Div", size_of(b, x, CHANNELS), INTS(b, block * block));
    Value *split = build_concat(
        b, 0, VALUES(batch, is_dcr ? square : channels, is_dcr ? channels : square, image));
    Value *moved = build_transpose(b, build_reshape(b, x, split), is_dcr ? FROM_DCR : FROM_CRD);
    results[0] = build_reshape(
        b, moved, build_concat(b, 0, VALUES(batch, channels, OP(b, "Mul", image, square))));
}

static void expand_to_depth(Builder *b, const Node *node, Value **results) {
    static const int64_t TO_DCR[] = {0, 3, 5, 1, 2, 4}, TO_CRD[] = {0, 1, 3, 5, 2, 4};
    Value *x = node->inputs[0], *block = INTS(b, block_of(node));
    Value *batch = size_of(b, x, BATCH), *channels = size_of(b, x, CHANNELS);
    Value *height = OP(b, "Div", size_of(b, x, HEIGHT), block);
    Value *width = OP(b, "Div", size_of(b, x, WIDTH), block);
    Value *split = build_concat(b, 0, VALUES(batch, channels, height, block, width, block));
    Value *moved =
        build_transpose(b, build_reshape(b, x, split), has_channel_last(node) ? TO_DCR : TO_CRD);
    Value *depth = OP(b, "Mul", channels, OP(b, "Mul", block, block));
    results[0] = build_reshape(b, moved, build_concat(b, 0, VALUES(batch, depth, height, width)));
}

#define MOVE .oldest = 1, .traits = OP_REARRANGES

OPERATORS(depth_to_space) = {
    {.name = "DepthToSpace", MOVE, .infer = infer_to_space, .expand = expand_to_space},
    {.name = "SpaceToDepth", MOVE, .infer = infer_to_depth, .expand = expand_to_depth},
    END_OF_OPERATORS,
};
