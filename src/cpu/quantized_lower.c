/* Finds the products whose weight is frozen and quantized, and packs it as it is. MatMulNBits, the
 * dynamic products and their gradients have been expanded into the forms that are matched here. */
#include "cpu/quantized_lower.h"

#include "rewrite/match.h"

enum { LEVELS, SCALE, ZERO };

typedef struct Context {
    Pool *pool;
    Map *packed; /* by the dequantized value, so that a product and its gradient share a weight */
} Context;

/* How a DequantizeLinear's scales cover its matrix. Its depth is the axis along which blocks lie.
 */
typedef struct Blocking {
    int depth_axis;
    int64_t size, block_stride, column_stride;
} Blocking;

static Blocking blocking_of(const Node *node, int summed_axis) {
    const Dim *shape = node->inputs[LEVELS]->facts.dims;
    const Facts *scales = &node->inputs[SCALE]->facts;
    if (facts_fixed_count(scales) == 1)
        return (Blocking){summed_axis, shape[summed_axis].constant};
    int axis = normalised_axis(node_int(node, "axis", 1), 2);
    int64_t size = MIN(node_int(node, "block_size", 0), shape[axis].constant);
    if (!size)
        return (Blocking){!axis, shape[!axis].constant, 0, 1};
    int64_t strides[] = {scales->dims[1].constant, 1};
    return (Blocking){axis, size, strides[axis], strides[!axis]};
}

static Status pack_blocks(Builder *b, const Node *node, Blocking blocking, Arena *scratch,
                          const PackedLevels **packed) {
    const Context *context = rule_context(b);
    Levels levels;
    ByBlock scales = {NULL, blocking.block_stride, blocking.column_stride}, zeros = scales;
    TRY(read_levels(node->inputs[LEVELS], blocking.depth_axis, scratch, b->error, &levels));
    TRY(evaluate_frozen(node->inputs[SCALE], scratch, b->error, &scales.tensor));
    if (node_input(node, ZERO))
        TRY(evaluate_frozen(node->inputs[ZERO], scratch, b->error, &zeros.tensor));
    *packed =
        pack_for_floats(&levels, blocking.size, scales, zeros, context->pool, b->graph->arena);
    TRY_MEMORY(*packed, b->error);
    return SARD_OK;
}

typedef struct SharedWeight {
    int depth_axis;
    const PackedLevels *packed;
} SharedWeight;

static SharedWeight shared_weight(Builder *b, const Node *node, Blocking blocking) {
    const Context *context = rule_context(b);
    const SharedWeight *known = map_get(context->packed, node->outputs, sizeof(Value *));
    if (known)
        return *known;
    Arena scratch = {0};
    SharedWeight weight = {blocking.depth_axis};
    builder_check(b, pack_blocks(b, node, blocking, &scratch, &weight.packed));
    arena_free(&scratch);
    known = arena_copy(b->graph->arena, &weight, sizeof weight);
    builder_check_memory(b, known && map_put(context->packed, b->graph->arena, node->outputs,
                                             sizeof(Value *), known));
    return weight;
}

static bool dequantizes_frozen_matrix(const Node *node) {
    return node && is_frozen_matrix(node->inputs[LEVELS]) &&
           node->inputs[SCALE]->facts.dtype == SARD_FLOAT32 && is_frozen(node->inputs[SCALE]) &&
           is_frozen(node_input(node, ZERO));
}

static Refusal lower_block_product(Builder *b, const Node *node, Value **results) {
    IntList perm;
    Value *weight = node->inputs[WEIGHT_INPUT], *turned = match_transpose(weight, &perm);
    const Node *dequantizer = produced_by(turned ? turned : weight, "DequantizeLinear");
    if (!dequantizes_frozen_matrix(dequantizer) || !find_kernel(node))
        return "its weight is not a frozen matrix of levels that stand for float32";
    int summed_axis = turned ? (int)perm.at[0] : 0;
    Blocking blocking = blocking_of(dequantizer, summed_axis);
    if (blocking.size % levels_per_word(NIBBLE_BITS) &&
        !dim_is(dequantizer->inputs[LEVELS]->facts.dims[blocking.depth_axis], blocking.size))
        return "its blocks are not whole words";
    SharedWeight shared = shared_weight(b, dequantizer, blocking);
    const Kernel *kernel =
        shared.depth_axis == summed_axis ? &BLOCK_MATMUL : &BLOCK_MATMUL_TRANSPOSED;
    Node like = *node;
    like.type = kernel->op; /* in profiles */
    results[0] = build_lowered(b, &like, &(Lowered){kernel, node, .packed = shared.packed},
                               VALUES(node->inputs[0], build_shape_only(b, weight)));
    return APPLIED;
}

static bool has_any(const Graph *graph, const char *op) {
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (node_is(graph->nodes.items[i], op))
            return true;
    return false;
}

Status lower_quantized(Graph **graph, Pool *pool, Error *error) {
    static const Rule LOWER_BLOCK_PRODUCT = {"lower-block-product", "MatMul", lower_block_product};
    if (has_any(*graph, "DequantizeLinear"))
        TRY(rewrite(graph, (RuleList){&LOWER_BLOCK_PRODUCT, NULL}, &(Context){pool, &(Map){0}},
                    error));
    return has_any(*graph, "MatMulInteger") || has_any(*graph, "ConvInteger")
               ? lower_integers(graph, pool, error)
               : SARD_OK;
}
