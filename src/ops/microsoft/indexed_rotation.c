/* ONNX Runtime's RotaryEmbedding, which may be given only the first position. */
#include "ir/schema.h"
#include "ops/attention/rotation.h"

enum { X, POSITIONS, COS, SIN };

/* When whole heads turn, the width of the tables says how large they are. */
static bool sizes_heads_by_table(const Node *node, const Facts *x) {
    return x->rank == 3 && !node_int(node, "rotary_embedding_dim", 0);
}

static Status infer_shape(const Infer *in, HeadShape *shape) {
    const Facts *x = in->inputs[X], *cos = in->inputs[COS];
    if (!sizes_heads_by_table(in->node, x))
        return infer_heads(in, x, "num_heads", shape);
    TRY(infer_rank(in, cos, "cos_cache", 2));
    *shape = (HeadShape){x->dims[0], x->dims[1],
                         .size = dim_add(in->symbols, cos->dims[1], cos->dims[1])};
    if (dim_is_fixed(shape->size))
        TRY(infer_share(in, x->dims[2], shape->size.constant, &shape->heads));
    return SARD_OK;
}

static Status infer(Infer *in) {
    const Facts *positions = in->inputs[POSITIONS];
    int64_t turned = node_int(in->node, "rotary_embedding_dim", 0);
    HeadShape x;
    TRY(infer_refuse(in, node_float(in->node, "scale", 1) != 1, "scale"));
    TRY(infer_refuse(in, node_int(in->node, "is_packed_batching", 0), "is_packed_batching"));
    TRY(infer_shape(in, &x));
    TRY(infer_rotation(in, in->inputs[COS], in->inputs[SIN], 2, turned ? dim_of(turned) : x.size,
                       x.size));
    if (positions->rank < 2)
        TRY(infer_broadcasts_to(in, positions, 1, (Dim[]){dim_of(1)}));
    else
        TRY(infer_broadcasts_to(in, positions, 2, (Dim[]){x.batch, x.length}));
    return infer_like_input(in);
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *const *x = node->inputs, *positions = x[POSITIONS];
    Value *heads = INTS(b, node_int(node, "num_heads", 1));
    if (sizes_heads_by_table(node, &x[X]->facts))
        heads = OP(b, "Div", build_size_of(b, x[X], 2),
                   OP(b, "Mul", build_size_of(b, x[COS], 1), INTS(b, 2)));
    if (positions->facts.rank < 2)
        positions = build_token_positions(b, build_reshape(b, positions, INTS(b, 1)),
                                          build_size_of(b, x[X], x[X]->facts.rank - 2));
    Rotation rotation = rotation_at(b, x[COS], x[SIN], positions);
    rotation_configure(b, node, &rotation);
    results[0] = build_rotated_heads(b, x[X], heads, &rotation);
}

OPERATORS(indexed_rotation) = {
    {.name = "com.microsoft.RotaryEmbedding",
     .oldest = 1,
     .schema = SCHEMA(SCHEMA_INPUTS(4, {"input", SCHEMA_FLOATS},
                                    {"position_ids", SCHEMA_TYPE(SARD_INT64), -1},
                                    {"cos_cache", SCHEMA_FLOATS}, {"sin_cache", SCHEMA_FLOATS}),
                      SCHEMA_OUTPUTS(1, {SCHEMA_FLOATS}),
                      SCHEMA_ATTRS({"interleaved", ATTR_INT}, {"is_packed_batching", ATTR_INT},
                                   {"num_heads", ATTR_INT}, {"rotary_embedding_dim", ATTR_INT},
                                   {"scale", ATTR_FLOAT})),
     .infer = infer,
     .expand = expand},
    END_OF_OPERATORS,
};
