#include "ops/microsoft/padding_mask.h"

typedef enum BoundsForm { ENDS, ENDS_AND_STARTS, ENDS_AND_OFFSETS, UNRECOGNISED } BoundsForm;

static BoundsForm form_of(Symbols *symbols, Dim length, Dim batch) {
    Dim twice = dim_add(symbols, batch, batch);
    if (dim_equal(length, batch))
        return ENDS;
    if (dim_equal(length, twice))
        return ENDS_AND_STARTS;
    return dim_equal(length, dim_add(symbols, twice, dim_add(symbols, batch, dim_of(2))))
               ? ENDS_AND_OFFSETS
               : UNRECOGNISED;
}

Status infer_padding_mask(const Infer *in, const Facts *mask, const AttentionShape *shape) {
    Dim batch = shape->query.batch, keys = shape->key.length;
    if (!mask)
        return SARD_OK;
    TRY(infer_refuse(in, mask->rank == 4, "mask of rank 4"));
    if (mask->rank == 2)
        return infer_broadcasts_to(in, mask, 2, (Dim[]){batch, keys});
    if (mask->rank != 1)
        return infer_same_shape(in, mask, 3, (Dim[]){batch, shape->query.length, keys});
    if (dim_is_fixed(batch) && facts_shape_is_fixed(mask) &&
        form_of(in->symbols, mask->dims[0], batch) == UNRECOGNISED)
        return INFER_FAIL(in,
                          "a mask of rank 1 must have batch, 2 * batch or 3 * batch + 2 elements");
    return SARD_OK;
}

static Value *is_within_bounds(Builder *b, const Attending *a, Value *mask) {
    if (b->status != SARD_OK)
        return mask;
    BoundsForm form = form_of(b->graph->symbols, mask->facts.dims[0], a->query->facts.dims[0]);
    if (form == UNRECOGNISED)
        return builder_fail(b, SARD_UNSUPPORTED,
                            "the length of its mask must follow from the batch size");
    Value *bounds = build_by_example(b, build_cast(b, mask, SARD_INT64), SCORE_RANK);
    Value *batch = build_size_of(b, a->query, 0), *keys = build_key_positions(b, a);
    Value *is_before_end =
        OP(b, "Less", keys, form == ENDS ? bounds : build_slice_along(b, bounds, 0, NULL, batch));
    if (form != ENDS_AND_STARTS)
        return is_before_end;
    return OP(b, "And", is_before_end,
              OP(b, "GreaterOrEqual", keys, build_slice_along(b, bounds, 0, batch, NULL)));
}

static Value *is_marked(Builder *b, Value *mask) {
    Value *shared_axes = build_axes(b, axis_range(1, 1 + SCORE_RANK - mask->facts.rank));
    return OP(b, "Greater", OP(b, "Unsqueeze", mask, shared_axes), build_scalar_like(b, mask, 0));
}

void attending_add_masks(Builder *b, const Node *node, Attending *a, Value *mask, Value *offset) {
    if (mask)
        attending_allow(b, a,
                        mask->facts.rank == 1 ? is_within_bounds(b, a, mask) : is_marked(b, mask),
                        node_float(node, "mask_filter_value", -10000));
    if (node_int(node, "unidirectional", 0))
        attending_limit_window(b, a, offset, UNBOUNDED, 0);
}
