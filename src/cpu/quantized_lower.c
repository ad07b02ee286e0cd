/* Finds the products whose weight is frozen and quantized, and packs it as it is. MatMulNBits, the
 * dynamic products and their gradients have been expanded into the forms that are matched here. */
#include "cpu/quantized.h"

#include "ir/eval.h"
#include "rewrite/match.h"

enum { LEVELS, SCALE, ZERO };
enum { INPUT_ZERO = 2, WEIGHT_ZERO, MOST_INPUTS = 5, LONGEST_DERIVATION = 6 };

typedef struct Context {
    Pool *pool;
    Map *packed; /* by the dequantized value, so that a product and its gradient share a weight */
} Context;

static bool is_frozen(const Value *value, int steps) {
    const Node *node = value ? value->producer : NULL;
    if (!value || value->facts.data)
        return true;
    if (!node || !steps || !node->op->eval || node->op->effect != EFFECT_NONE ||
        node->output_count != 1 || node->input_count > MOST_INPUTS ||
        !facts_shape_is_fixed(&value->facts))
        return false;
    for (int i = 0; i < node->input_count; i++)
        if (!is_frozen(node->inputs[i], steps - 1))
            return false;
    return true;
}

/* Computes a value that is_frozen. Unlike folding it, this leaves nothing in the graph's arena. */
static Status evaluate(const Value *value, Arena *scratch, Error *error, const Tensor **result) {
    *result = value->facts.data;
    if (*result)
        return SARD_OK;
    const Node *node = value->producer;
    const Tensor *inputs[MOST_INPUTS] = {0};
    for (int i = 0; i < node->input_count; i++)
        if (node->inputs[i])
            TRY(evaluate(node->inputs[i], scratch, error, &inputs[i]));
    Tensor *tensor = NEW(scratch, Tensor);
    TRY_MEMORY(tensor, error);
    TRY(facts_to_tensor(&value->facts, tensor, error));
    tensor->data = arena_buffer(scratch, tensor_bytes(tensor));
    TRY_MEMORY(tensor->data, error);
    *result = tensor;
    return node_eval(&(Eval){node, inputs, node->input_count, result, 1, scratch, error, scratch});
}

static bool is_frozen_matrix(const Value *value) {
    DType dtype = value->facts.dtype;
    return value->facts.rank == 2 && facts_fixed_count(&value->facts) > 0 &&
           dtype_is(dtype, TYPES_INTEGER | TYPES_NARROW_SIGNED | TYPES_NARROW_UNSIGNED) &&
           dtype_bits(dtype) <= BYTE_BITS && is_frozen(value, LONGEST_DERIVATION);
}

/* What SplitBytes would spread out is read where it lies. A Slice of it only trims its rows. */
static Status read_levels(const Value *matrix, int depth_axis, Arena *scratch, Error *error,
                          Levels *levels) {
    const Value *trimmed = match_input(matrix, "Slice", 0);
    const Node *split = produced_by(trimmed ? trimmed : matrix, "ai.sard.SplitBytes");
    const Tensor *stored;
    TRY(evaluate(split ? split->inputs[0] : matrix, scratch, error, &stored));
    int64_t strides[] = {(split ? split->outputs[0] : matrix)->facts.dims[1].constant, 1};
    *levels =
        (Levels){stored->data,
                 split ? (int)node_int(split, "bits", NIBBLE_BITS) : dtype_bits(stored->dtype),
                 dtype_is(stored->dtype, TYPES_SIGNED | TYPES_NARROW_SIGNED),
                 matrix->facts.dims[depth_axis].constant,
                 matrix->facts.dims[!depth_axis].constant,
                 strides[depth_axis],
                 strides[!depth_axis]};
    return SARD_OK;
}

/* The weight stays as a shape without data. */
static Value *build_product(Builder *b, const Node *node, const Kernel *kernel,
                            const PackedLevels *packed, Value *input_zero) {
    const Facts *weight = &node->inputs[WEIGHT_INPUT]->facts;
    Value *shape =
        build_source(b, &(Facts){.dtype = weight->dtype, .rank = 2, .dims = weight->dims});
    Node like = *node;
    like.type = kernel->op; /* in profiles */
    return build_lowered(b, &like, &(Lowered){kernel, node, .packed = packed},
                         (Value *[]){node->inputs[0], shape, input_zero}, input_zero ? 3 : 2);
}

static Status pack_integers(Builder *b, const Node *node, Arena *scratch,
                            const PackedLevels **packed) {
    const Context *context = rule_context(b);
    Levels levels;
    ByBlock zeros = {0};
    TRY(read_levels(node->inputs[WEIGHT_INPUT], 0, scratch, b->error, &levels));
    if (node_input(node, WEIGHT_ZERO))
        TRY(evaluate(node->inputs[WEIGHT_ZERO], scratch, b->error, &zeros.tensor));
    zeros.column_stride = zeros.tensor && tensor_count(zeros.tensor) > 1;
    *packed = pack_for_integers(&levels, zeros, context->pool, b->graph->arena);
    TRY_MEMORY(*packed, b->error);
    return SARD_OK;
}

static Refusal lower_integer_product(Builder *b, const Node *node, Value **results) {
    Value *zero = node_input(node, INPUT_ZERO);
    if (!is_frozen_matrix(node->inputs[WEIGHT_INPUT]) ||
        !is_frozen(node_input(node, WEIGHT_ZERO), LONGEST_DERIVATION))
        return "its weight is not a frozen matrix";
    if (!facts_are_known(&node->inputs[0]->facts) || (zero && facts_fixed_count(&zero->facts) != 1))
        return "its input has an unknown rank, or a zero point for each row";
    Arena scratch = {0};
    const PackedLevels *packed = NULL;
    builder_check(b, pack_integers(b, node, &scratch, &packed));
    arena_free(&scratch);
    results[0] = build_product(b, node, &INTEGER_MATMUL, packed, zero);
    return APPLIED;
}

static Status infer_as_floats(Infer *in) {
    TRY(op_find("MatMulInteger")->infer(in));
    in->outputs[0].dtype = SARD_FLOAT32;
    return SARD_OK;
}

static double integer_flops(const Infer *in) {
    return op_find("MatMulInteger")->flops(in);
}

/* Once the kernel gives floats, the scales and whatever follows become its epilogue. */
static Refusal absorb_cast(Builder *b, const Node *node, Value **results) {
    static const Op AS_FLOATS = {
        .name = "ai.sard.MatMulIntegerAsFloats", .infer = infer_as_floats, .flops = integer_flops};
    const Node *product = node->inputs[0]->producer;
    if (!product || product->op != &LOWERED_OP || kernel_of(product) != &INTEGER_MATMUL ||
        node->outputs[0]->facts.dtype != SARD_FLOAT32)
        return "it does not make floats of an integer product";
    Lowered lowered = *(const Lowered *)product->payload;
    Node *source = arena_copy(b->graph->arena, lowered.source, sizeof *source);
    if (!builder_check_memory(b, source != NULL))
        return APPLIED;
    source->op = &AS_FLOATS;
    lowered.source = source;
    lowered.kernel = &INTEGER_MATMUL_TO_FLOAT;
    results[0] = build_lowered(b, product, &lowered, product->inputs, product->input_count);
    return APPLIED;
}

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
    TRY(evaluate(node->inputs[SCALE], scratch, b->error, &scales.tensor));
    if (node_input(node, ZERO))
        TRY(evaluate(node->inputs[ZERO], scratch, b->error, &zeros.tensor));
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
           node->inputs[SCALE]->facts.dtype == SARD_FLOAT32 &&
           is_frozen(node->inputs[SCALE], LONGEST_DERIVATION) &&
           is_frozen(node_input(node, ZERO), LONGEST_DERIVATION);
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
    results[0] = build_product(b, node, kernel, shared.packed, NULL);
    return APPLIED;
}

static const Rule LOWER_INTEGER_PRODUCT = {"lower-integer-product", "MatMulInteger",
                                           lower_integer_product};
static const Rule ABSORB_CAST = {"absorb-cast", "Cast", absorb_cast};
static const Rule LOWER_BLOCK_PRODUCT = {"lower-block-product", "MatMul", lower_block_product};

static bool has_quantized_values(const Graph *graph) {
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (node_is(graph->nodes.items[i], "MatMulInteger") ||
            node_is(graph->nodes.items[i], "DequantizeLinear"))
            return true;
    return false;
}

Status lower_quantized(Graph **graph, Pool *pool, Error *error) {
    static RuleList RULES = {&LOWER_INTEGER_PRODUCT, &ABSORB_CAST, &LOWER_BLOCK_PRODUCT, NULL};
    if (!has_quantized_values(*graph))
        return SARD_OK;
    return rewrite(graph, RULES, &(Context){pool, &(Map){0}}, error);
}
