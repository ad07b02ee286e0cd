/* What the rotary operators share, and ONNX's RotaryEmbedding. */
#include "ops/attention/rotation.h"

enum { X, COS, SIN, POSITIONS };
enum { FEATURE = 3 };

Status infer_turned_features(const Infer *in, Dim turned, Dim size) {
    Dim spare = dim_subtract(in->symbols, size, turned);
    if ((dim_is_fixed(spare) && spare.constant < 0) ||
        (dim_is_fixed(turned) && (turned.constant < 2 || turned.constant % 2 != 0)))
        return INFER_FAIL(in, "it cannot rotate %s of a head's %s features in pairs",
                          dim_text(turned).text, dim_text(size).text);
    return SARD_OK;
}

Status infer_rotation(const Infer *in, const Facts *cos, const Facts *sin, int rank, Dim turned,
                      Dim size) {
    TRY(infer_rank(in, cos, "cos_cache", rank));
    TRY(infer_same_shape(in, sin, rank, cos->dims));
    TRY(infer_turned_features(in, turned, size));
    Dim pairs = facts_dim(cos, -1);
    if (dim_differ(dim_add(in->symbols, pairs, pairs), turned))
        return INFER_FAIL(in, "its caches hold %s angles a position, but it rotates %s features",
                          dim_text(pairs).text, dim_text(turned).text);
    return SARD_OK;
}

Rotation rotation_at(Builder *b, Value *cos_table, Value *sin_table, Value *positions) {
    return (Rotation){OP(b, "Gather", cos_table, positions), OP(b, "Gather", sin_table, positions)};
}

void rotation_configure(Builder *b, const Node *node, Rotation *rotation) {
    int64_t turned = node_int(node, "rotary_embedding_dim", 0);
    rotation->is_interleaved = node_int(node, "interleaved", 0) != 0;
    rotation->turned = turned ? INTS(b, turned) : NULL;
}

Value *build_token_positions(Builder *b, Value *first, Value *length) {
    return OP(b, "Add", build_by_example(b, first, 2), build_counting_along(b, length, 1, 2));
}

static Value *every_other(Builder *b, Value *x, int64_t first, Value *end) {
    return OP(b, "Slice", x, INTS(b, first), end, INTS(b, FEATURE), INTS(b, 2));
}

static Value *interleave(Builder *b, Value *even, Value *odd, Value *count) {
    Value *pairs =
        build_concat(b, -1, VALUES(build_with_axis(b, even, -1), build_with_axis(b, odd, -1)));
    return build_reshape(b, pairs,
                         build_concat(b, 0, VALUES(build_sizes(b, even, 0, FEATURE), count)));
}

Value *build_rotated(Builder *b, Value *x, int head_axis, const Rotation *rotation) {
    Value *wide = build_widened(b, x), *size = build_size_of(b, x, FEATURE);
    Value *turned = rotation->turned ? rotation->turned : size,
          *half = OP(b, "Div", turned, INTS(b, 2));
    Value *cos = build_with_axis(b, build_cast(b, rotation->cos, wide->facts.dtype), head_axis);
    Value *sin = build_with_axis(b, build_cast(b, rotation->sin, wide->facts.dtype), head_axis);
    bool alternates = rotation->is_interleaved;
    Value *real = alternates ? every_other(b, wide, 0, turned)
                             : build_slice_along(b, wide, FEATURE, NULL, half);
    Value *imaginary = alternates ? every_other(b, wide, 1, turned)
                                  : build_slice_along(b, wide, FEATURE, half, turned);
    Value *parts[3] = {OP(b, "Sub", OP(b, "Mul", real, cos), OP(b, "Mul", imaginary, sin)),
                       OP(b, "Add", OP(b, "Mul", real, sin), OP(b, "Mul", imaginary, cos))};
    int count = alternates ? 1 : 2;
    if (alternates)
        parts[0] = interleave(b, parts[0], parts[1], turned);
    /* Equal small constants are one value. */
    if (turned != size)
        parts[count++] = build_slice_along(b, wide, FEATURE, turned, NULL);
    Value *y = count == 1 ? parts[0] : build_concat(b, FEATURE, parts, count);
    return build_cast(b, build_reshape_like(b, y, x), x->facts.dtype);
}

Value *build_rotated_heads(Builder *b, Value *x, Value *heads, const Rotation *rotation) {
    if (x->facts.rank == 4)
        return build_rotated(b, x, 1, rotation);
    return build_reshape_like(b, build_rotated(b, build_split_heads(b, x, heads), 2, rotation), x);
}

static Status infer(Infer *in) {
    const Facts *cos = in->inputs[COS], *positions = infer_input(in, POSITIONS);
    int64_t turned = node_int(in->node, "rotary_embedding_dim", 0);
    HeadShape x;
    TRY(infer_heads(in, in->inputs[X], "num_heads", &x));
    TRY(infer_rotation(in, cos, in->inputs[SIN], positions ? 2 : 3,
                       turned ? dim_of(turned) : x.size, x.size));
    if (positions) {
        TRY(infer_rank(in, positions, "position_ids", 2));
        TRY(infer_broadcasts_to(in, positions, 2, (Dim[]){x.batch, x.length}));
    } else {
        TRY(infer_broadcasts_to(in, cos, 3, (Dim[]){x.batch, x.length, cos->dims[2]}));
    }
    return infer_like_input(in);
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *const *x = node->inputs, *positions = node_input(node, POSITIONS);
    Rotation rotation =
        positions ? rotation_at(b, x[COS], x[SIN], positions) : (Rotation){x[COS], x[SIN]};
    rotation_configure(b, node, &rotation);
    results[0] = build_rotated_heads(b, x[X], INTS(b, node_int(node, "num_heads", 1)), &rotation);
}

OPERATORS(rotation) = {
    {.name = "RotaryEmbedding", .oldest = 23, .infer = infer, .expand = expand},
    END_OF_OPERATORS,
};
