#include "ops/window/coordinates.h"

enum { IMAGE_SHAPE = 1, BLOCK_SHAPE };

static Status check_block_count(const Infer *in, const DimList *image, const DimList *block) {
    Dim blocks[MAX_SPATIAL];
    for (int i = 0; i < image->count; i++)
        if (dim_is_fixed(image->at[i]) && image->at[i].constant < 0)
            return INFER_FAIL(in, "its image_shape has a negative size");
    TRY(window_infer(in, image->count, image->at, block->at, blocks));
    Dim count = dim_product(in->symbols, blocks, image->count);
    if (dim_differ(count, in->inputs[0]->dims[2]))
        return INFER_FAIL(in, "the image has %s blocks, but the input has %s", dim_text(count).text,
                          dim_text(in->inputs[0]->dims[2]).text);
    return SARD_OK;
}

static Status infer(Infer *in) {
    const Facts *x = in->inputs[0];
    int rank, block_rank;
    if (x->rank != 3)
        return INFER_FAIL(in, "its input must have the shape [batch, channels * block, blocks]");
    TRY(infer_vector_length(in, in->inputs[IMAGE_SHAPE], &rank));
    TRY(infer_vector_length(in, in->inputs[BLOCK_SHAPE], &block_rank));
    if (rank == UNKNOWN_RANK || block_rank == UNKNOWN_RANK)
        return infer_output_unsized(in, 0, x->dtype, UNKNOWN_RANK);
    if (rank != block_rank || rank < 1 || rank > MAX_SPATIAL)
        return INFER_FAIL(in, "its image_shape and block_shape must have one length, from 1 to %d",
                          MAX_SPATIAL);
    DimList image, block;
    if (!facts_contents(in->inputs[IMAGE_SHAPE], &image) ||
        !facts_contents(in->inputs[BLOCK_SHAPE], &block)) {
        TRY(infer_output_unsized(in, 0, x->dtype, rank + 2));
        DimList shape = facts_shape(&in->outputs[0]);
        shape.at[0] = x->dims[0];
        return infer_output(in, 0, x->dtype, shape.count, shape.at);
    }
    TRY(check_block_count(in, &image, &block));
    Dim taps = dim_product(in->symbols, block.at, rank);
    DimList shape = {2, {x->dims[0], dim_floor_divide(in->symbols, x->dims[1], taps)}};
    if (dim_differ(dim_multiply(in->symbols, shape.at[1], taps), x->dims[1]))
        return INFER_FAIL(in, "the input's %s rows are not whole blocks of %s",
                          dim_text(x->dims[1]).text, dim_text(taps).text);
    for (int i = 0; i < rank; i++)
        shape.at[shape.count++] = image.at[i];
    return infer_output(in, 0, x->dtype, shape.count, shape.at);
}

static Status eval(const Eval *e) {
    const Tensor *input = e->inputs[0], *output = e->outputs[0];
    const int64_t *block = eval_ints(e, e->inputs[BLOCK_SHAPE]);
    bool is_real = dtype_is(input->dtype, TYPES_FLOAT);
    void *x = is_real ? (void *)eval_reals(e, input) : eval_ints(e, input);
    void *y = NEW_ARRAY(e->scratch, uint64_t, tensor_count(output));
    TRY_MEMORY(block && x && y, e->error);
    Taps taps;
    TRY(taps_init(e, window_of(e->node, output->rank - 2, output->shape + 2, block), &taps));
    while (taps_next(&taps)) {
        for (int64_t plane = 0; plane < tensor_span(output, 0, 2); plane++) {
            int64_t row = (plane * taps.count + taps.current) * taps.outputs;
            for (int64_t i = 0; i < taps.outputs; i++) {
                int64_t target = plane * taps.inputs + taps.sources[i];
                if (taps.sources[i] >= 0 && is_real)
                    ((double *)y)[target] += ((double *)x)[row + i];
                else if (taps.sources[i] >= 0)
                    ((uint64_t *)y)[target] += ((uint64_t *)x)[row + i];
            }
        }
    }
    return is_real ? eval_store_reals(e, 0, y) : eval_store_ints(e, 0, y);
}

/* How many blocks fit along each axis of the padded image. */
static Value *block_counts(Builder *b, const Settings *settings, Value *padded, Value *block) {
    Value *one = build_int(b, 1);
    Value *span = build_span(b, settings, (Extents){.kernel = block, .output = one});
    Value *strides = build_ints(b, settings->rank, settings->strides);
    return OP(b, "Add", OP(b, "Div", OP(b, "Sub", padded, span), strides), one);
}

static void grad(const Grad *g) {
    Builder *b = g->builder;
    int rank = g->node->outputs[0]->facts.rank - 2;
    Settings settings = settings_of(g->node, rank);
    Value *dy = OP(b, "Pad", g->dy[0], build_ints(b, 2 * rank, settings.pads), NULL,
                   build_axes(b, axis_range(2, rank + 2)));
    Extents extents = {build_spatial_sizes(b, dy), g->node->inputs[BLOCK_SHAPE]};
    extents.output = block_counts(b, &settings, extents.input, extents.kernel);
    BoxLayout layout = build_box_layout(b, extents.input, rank);
    Value *terms = OP(b, "Mul", build_tap_coordinates(b, &settings, extents), layout.strides);
    Value *planes =
        build_reshape(b, dy, build_concat(b, 0, VALUES(build_sizes(b, dy, 0, 2), layout.count)));
    Value *columns = OP_WITH(b, "Gather", ATTRS(attr_int("axis", 2)), planes,
                             build_reduce(b, "ReduceSum", terms, 1U << 2, false));
    g->dx[0] = build_reshape_like(b, columns, g->node->inputs[0]);
}

OPERATORS(col2im) = {
    {.name = "Col2Im", .oldest = 18, .infer = infer, .eval = eval, .grad = grad},
    END_OF_OPERATORS,
};
