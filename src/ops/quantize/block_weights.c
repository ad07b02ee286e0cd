/* MatMulNBits, MatMulBnb4 and GatherBlockQuantized, whose weights have a few bits each and a scale
 * for each block. A constant weight's dequantization folds, which leaves the product to the float
 * MatMul. */
#include "ir/eval.h"
#include "ops/quantize/counterpart.h"
#include "ops/quantize/types.h"

#include <inttypes.h>

enum { BYTE_BITS = 8, DEFAULT_BITS = 4, DEFAULT_GATHER_BLOCK = 128 };

static int64_t bits_of(const Node *node) {
    return node_int(node, "bits", DEFAULT_BITS);
}

static Status check_bits(const Infer *in) {
    int64_t bits = bits_of(in->node);
    if (bits != 2 && bits != 4 && bits != BYTE_BITS)
        return INFER_FAIL(in, "its weights must have 2, 4 or 8 bits, not %" PRId64, bits);
    return SARD_OK;
}

static Status check_size_attr(const Infer *in, const char *name, int64_t fallback) {
    int64_t size = node_int(in->node, name, fallback);
    if (size < 1 || size > INT32_MAX)
        return INFER_FAIL(in, "its %s, %" PRId64 ", is out of range", name, size);
    return SARD_OK;
}

/* SplitBytes(x) gives each field of `bits` a byte of its own, along the last axis. */
static Status infer_split(Infer *in) {
    DimList shape = facts_shape(in->inputs[0]);
    Dim *last = &shape.at[shape.count - 1];
    *last = dim_multiply(in->symbols, *last, dim_of(BYTE_BITS / bits_of(in->node)));
    return infer_output(in, 0, SARD_UINT8, shape.count, shape.at);
}

static Status eval_split(const Eval *e) {
    unpack_codes(e->inputs[0]->data, tensor_count(e->outputs[0]), (int)bits_of(e->node),
                 e->outputs[0]->data);
    return SARD_OK;
}

static void expand_split(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0];
    int rank = x->facts.rank;
    int64_t bits = bits_of(node), fields = BYTE_BITS / bits;
    Value *shifts = build_cast(
        b, build_ints(b, (int)fields, (int64_t[]){0, bits, 2 * bits, 3 * bits}), SARD_UINT8);
    Value *shifted = OP_WITH(b, "BitShift", ATTRS(attr_string("direction", "RIGHT")),
                             OP(b, "Unsqueeze", x, INTS(b, -1)), shifts);
    Value *codes = OP(b, "BitwiseAnd", shifted, build_scalar_like(b, x, (1 << bits) - 1));
    Value *last = OP(b, "Mul", build_sizes(b, x, rank - 1, rank), INTS(b, fields));
    results[0] =
        build_reshape(b, codes, build_concat(b, 0, VALUES(build_sizes(b, x, 0, rank - 1), last)));
}

static Value *split_bytes(Builder *b, const Node *node, Value *x) {
    Attrs attrs = ATTRS(attr_int("bits", bits_of(node)));
    return bits_of(node) == BYTE_BITS ? x : OP_WITH(b, "ai.sard.SplitBytes", attrs, x);
}

/* The first `count` positions of the last axis. */
static Value *trimmed(Builder *b, Value *x, Value *count) {
    return OP(b, "Slice", x, INTS(b, 0), count, INTS(b, -1));
}

static Value *middle_levels(Builder *b, const Node *node, Value *scales) {
    Value *middle = build_scalar(b, SARD_UINT8, 1 << (bits_of(node) - 1));
    return OP(b, "Expand", middle, build_shape(b, scales));
}

static Value *dequantized(Builder *b, int axis, int64_t block, Value *const *parts) {
    Attrs attrs = ATTRS(attr_int("axis", axis), attr_int("block_size", block));
    return build_value(b, "DequantizeLinear", attrs, parts, 3);
}

enum { INPUT, WEIGHT, SCALES, ZEROS, GROUPS, BIAS };

/* The weight is [columns, depth], with each row padded to whole blocks. */
typedef struct Blocks {
    int64_t depth, columns, size, count;
} Blocks;

static Blocks blocks_of(const Node *node) {
    int64_t depth = node_int(node, "K", 0), size = node_int(node, "block_size", 0);
    return (Blocks){depth, node_int(node, "N", 0), size, divide_up(depth, size)};
}

/* Files shape these inputs in several ways, so only their lengths are fixed. */
static Status check_count(const Infer *in, int index, int64_t expected) {
    const Facts *input = infer_input(in, index);
    if (input && facts_shape_is_fixed(input) && facts_fixed_count(input) != expected)
        return INFER_FAIL(in, "its input '%s' must have %" PRId64 " elements",
                          in->node->op->schema->inputs[index].name, expected);
    return SARD_OK;
}

static Status check_weight(const Infer *in, Blocks n) {
    const Facts *zeros = infer_input(in, ZEROS), *groups = infer_input(in, GROUPS);
    int64_t fields = BYTE_BITS / bits_of(in->node);
    if (n.size % fields)
        return INFER_FAIL(in, "its blocks must be whole bytes");
    if (groups && (groups->rank != 1 ||
                   (dim_is_fixed(groups->dims[0]) && groups->dims[0].constant < n.depth)))
        return INFER_FAIL(in, "its g_idx must be a vector of K elements");
    bool are_packed = zeros && zeros->dtype == SARD_UINT8;
    TRY(check_count(in, WEIGHT, n.columns * (n.count * n.size / fields)));
    TRY(check_count(in, SCALES, n.columns * n.count));
    TRY(check_count(in, ZEROS, n.columns * (are_packed ? divide_up(n.count, fields) : n.count)));
    return check_count(in, BIAS, n.columns);
}

static Status check_blocks(const Infer *in) {
    TRY(check_size_attr(in, "K", 0));
    TRY(check_size_attr(in, "N", 0));
    return check_size_attr(in, "block_size", 0);
}

static Status infer_product(Infer *in, int64_t depth, int64_t columns) {
    Facts weight = {.rank = 2, .dims = (Dim[]){dim_of(depth), dim_of(columns)}};
    return infer_as_counterpart(in, "MatMul", (const Facts *[]){in->inputs[INPUT], &weight}, 2,
                                in->inputs[INPUT]->dtype);
}

static Status infer_matmul(Infer *in) {
    TRY(check_bits(in));
    TRY(check_blocks(in));
    if (node_int(in->node, "weight_prepacked", 0))
        return FAIL(in->error, SARD_UNSUPPORTED, "its weight is packed for a GPU kernel");
    Blocks n = blocks_of(in->node);
    TRY(check_weight(in, n));
    return infer_product(in, n.depth, n.columns);
}

static Value *by_column(Builder *b, const Node *node, int index) {
    return OP(b, "Reshape", node->inputs[index], INTS(b, blocks_of(node).columns, -1));
}

static Value *zero_points(Builder *b, const Node *node, Value *scales) {
    if (!node_input(node, ZEROS))
        return middle_levels(b, node, scales);
    Value *zeros = by_column(b, node, ZEROS);
    if (zeros->facts.dtype != SARD_UINT8)
        return zeros;
    return trimmed(b, split_bytes(b, node, zeros), INTS(b, blocks_of(node).count));
}

/* The block of each position along the depth. */
static Value *block_numbers(Builder *b, const Node *node, Blocks n) {
    if (node_input(node, GROUPS))
        return trimmed(b, node->inputs[GROUPS], INTS(b, n.depth));
    Value *positions = OP(b, "Range", build_int(b, 0), build_int(b, n.depth), build_int(b, 1));
    return OP(b, "Div", positions, build_int(b, n.size));
}

static Value *float_weight(Builder *b, const Node *node) {
    Blocks n = blocks_of(node);
    Value *levels = split_bytes(b, node, by_column(b, node, WEIGHT));
    levels = n.depth % n.size ? trimmed(b, levels, INTS(b, n.depth)) : levels;
    Value *scales = build_widened(b, by_column(b, node, SCALES));
    Value *zeros = zero_points(b, node, scales);
    if (zeros->facts.dtype == SARD_UINT8 && !node_input(node, GROUPS))
        return dequantized(b, 1, n.size, (Value *[]){levels, scales, zeros});
    Value *blocks = block_numbers(b, node, n);
    Attrs along_depth = ATTRS(attr_int("axis", 1));
    zeros = OP_WITH(b, "Gather", along_depth, build_cast(b, zeros, SARD_FLOAT32), blocks);
    return OP(b, "Mul", OP(b, "Sub", build_cast(b, levels, SARD_FLOAT32), zeros),
              OP_WITH(b, "Gather", along_depth, scales, blocks));
}

static void expand_matmul(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[INPUT], *bias = node_input(node, BIAS);
    Value *y = OP(b, "MatMul", build_widened(b, x), build_swap_last_axes(b, float_weight(b, node)));
    y = bias ? OP(b, "Add", y, OP(b, "Reshape", build_widened(b, bias), INTS(b, -1))) : y;
    results[0] = build_cast(b, y, x->facts.dtype);
}

enum { FP4, NF4, CODEBOOK_COUNT, CODES = 16 };

/* What MatMulBnb4's codes stand for, as fractions of their block's largest magnitude. */
static const float CODEBOOKS[CODEBOOK_COUNT][CODES] = {
    [FP4] = {0, 1.F / 192, 2.F / 3, 1, 1.F / 3, 1.F / 2, 1.F / 6, 1.F / 4, 0, -1.F / 192, -2.F / 3,
             -1, -1.F / 3, -1.F / 2, -1.F / 6, -1.F / 4},
    [NF4] = {-1, -0.6961928F, -0.52507305F, -0.3949175F, -0.28444138F, -0.18477343F, -0.091050036F,
             0, 0.0795803F, 0.1609302F, 0.2461123F, 0.33791524F, 0.44070983F, 0.562617F,
             0.72295684F, 1},
};

static Status infer_coded(Infer *in) {
    TRY(check_blocks(in));
    int64_t type = node_int(in->node, "quant_type", FP4);
    if (type != FP4 && type != NF4)
        return INFER_FAIL(in, "its quant_type must be 0 or 1, not %" PRId64, type);
    Blocks n = blocks_of(in->node);
    TRY(check_count(in, WEIGHT, divide_up(n.columns * n.depth, 2)));
    TRY(check_count(in, SCALES, divide_up(n.columns * n.depth, n.size)));
    return node_int(in->node, "transB", 1) ? infer_product(in, n.depth, n.columns)
                                           : infer_product(in, n.columns, n.depth);
}

/* As a vector. A byte's first code is in its high half. */
static Value *decoded(Builder *b, const Node *node) {
    Value *pairs = split_bytes(b, node, OP(b, "Reshape", node->inputs[WEIGHT], INTS(b, -1, 1)));
    pairs = OP_WITH(b, "Gather", ATTRS(attr_int("axis", 1)), pairs, INTS(b, 1, 0));
    Value *codes = build_cast(b, OP(b, "Reshape", pairs, INTS(b, -1)), SARD_INT32);
    static const Tensor BOOKS = {.dtype = SARD_FLOAT32,
                                 .rank = 2,
                                 .shape = {CODEBOOK_COUNT, CODES},
                                 .data = (void *)CODEBOOKS};
    Value *type = build_int(b, node_int(node, "quant_type", FP4));
    return OP(b, "Gather", OP(b, "Gather", build_constant(b, &BOOKS), type), codes);
}

/* These blocks run on from one row into the next. */
static void expand_coded(Builder *b, const Node *node, Value **results) {
    Blocks n = blocks_of(node);
    int64_t total = n.columns * n.depth;
    Value *x = node->inputs[INPUT], *count = INTS(b, total);
    Value *scales = OP(b, "Reshape", build_widened(b, node->inputs[SCALES]), INTS(b, -1, 1));
    scales = OP(b, "Expand", scales, INTS(b, 1, MIN(n.size, total)));
    scales = trimmed(b, OP(b, "Reshape", scales, INTS(b, -1)), count);
    Value *weight = OP(b, "Mul", trimmed(b, decoded(b, node), count), scales);
    weight = OP(b, "Reshape", weight, INTS(b, n.columns, n.depth));
    weight = node_int(node, "transB", 1) ? build_swap_last_axes(b, weight) : weight;
    results[0] = build_cast(b, OP(b, "MatMul", build_widened(b, x), weight), x->facts.dtype);
}

enum { TABLE, INDICES };

static Status infer_gather(Infer *in) {
    const Facts *table = in->inputs[TABLE], *indices = in->inputs[INDICES];
    int axis, quantized_axis;
    TRY(check_bits(in));
    TRY(check_size_attr(in, "block_size", DEFAULT_GATHER_BLOCK));
    TRY(infer_axis(in, node_int(in->node, "gather_axis", 0), table->rank, &axis));
    TRY(infer_axis(in, node_int(in->node, "quantize_axis", 1), table->rank, &quantized_axis));
    const Facts *zeros = infer_input(in, ZEROS);
    if (in->inputs[SCALES]->rank != table->rank || (zeros && zeros->rank != table->rank))
        return INFER_FAIL(in, "its scales and zero points must have the rank of its data");
    DimList whole = facts_shape(table), shape = {0};
    Dim *last = &whole.at[whole.count - 1];
    if (table->dtype == SARD_UINT8)
        *last = dim_multiply(in->symbols, *last, dim_of(BYTE_BITS / bits_of(in->node)));
    for (int i = 0; i < whole.count; i++)
        for (int j = 0; j < (i == axis ? indices->rank : 1); j++)
            shape.at[shape.count++] = i == axis ? indices->dims[j] : whole.at[i];
    return infer_output(in, 0, in->inputs[SCALES]->dtype, shape.count, shape.at);
}

/* Levels, scales and zero points, with one element of each to a byte at most. */
static void table_parts(Builder *b, const Node *node, Value **parts) {
    Value *table = node->inputs[TABLE], *scales = node->inputs[SCALES];
    Value *zeros = node_input(node, ZEROS);
    int rank = table->facts.rank;
    parts[1] = scales;
    if (table->facts.dtype != SARD_UINT8) {
        parts[0] = build_cast(b, table, SARD_INT8);
        parts[2] = zeros ? build_cast(b, zeros, SARD_INT8) : NULL;
        return;
    }
    parts[0] = split_bytes(b, node, table);
    parts[2] = zeros
                   ? trimmed(b, split_bytes(b, node, zeros), build_sizes(b, scales, rank - 1, rank))
                   : middle_levels(b, node, scales);
}

/* Gathers before it dequantizes, unless that would take blocks apart. */
static void expand_gather(Builder *b, const Node *node, Value **results) {
    Value *parts[3], *indices = node->inputs[INDICES];
    int rank = node->inputs[TABLE]->facts.rank;
    int axis = normalised_axis(node_int(node, "gather_axis", 0), rank);
    int blocked = normalised_axis(node_int(node, "quantize_axis", 1), rank);
    int64_t block = node_int(node, "block_size", DEFAULT_GATHER_BLOCK);
    Attrs along = ATTRS(attr_int("axis", axis));
    table_parts(b, node, parts);
    if (axis == blocked) {
        results[0] = OP_WITH(b, "Gather", along, dequantized(b, blocked, block, parts), indices);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = parts[i] ? OP_WITH(b, "Gather", along, parts[i], indices) : NULL;
    blocked += blocked > axis ? indices->facts.rank - 1 : 0;
    results[0] = dequantized(b, blocked, block, parts);
}

#define UINT8_TYPE SCHEMA_TYPE(SARD_UINT8)

OPERATORS(block_weights) = {
    {.name = "com.microsoft.MatMulNBits",
     .oldest = 1,
     .schema = SCHEMA(
         SCHEMA_INPUTS(3, {"A", SCALE_TYPES, 0}, {"B", UINT8_TYPE, 1}, {"scales", SCALE_TYPES, 0},
                       {"zero_points", UINT8_TYPE | SCALE_TYPES, 3, true},
                       {"g_idx", SCHEMA_TYPE(SARD_INT32), 4, true}, {"bias", SCALE_TYPES, 0, true}),
         SCHEMA_OUTPUTS(1, {SCALE_TYPES, 0}),
         SCHEMA_ATTRS({"K", ATTR_INT, true}, {"N", ATTR_INT, true}, {"accuracy_level", ATTR_INT},
                      {"bits", ATTR_INT}, {"block_size", ATTR_INT, true},
                      {"weight_prepacked", ATTR_INT})),
     .infer = infer_matmul,
     .expand = expand_matmul},
    {.name = "com.microsoft.MatMulBnb4",
     .oldest = 1,
     .schema = SCHEMA(SCHEMA_INPUTS(3, {"A", SCALE_TYPES, 0}, {"B", UINT8_TYPE, 1},
                                    {"absmax", SCALE_TYPES, 0}),
                      SCHEMA_OUTPUTS(1, {SCALE_TYPES, 0}),
                      SCHEMA_ATTRS({"K", ATTR_INT, true}, {"N", ATTR_INT, true},
                                   {"block_size", ATTR_INT, true}, {"quant_type", ATTR_INT, true},
                                   {"training_mode", ATTR_INT}, {"transB", ATTR_INT})),
     .infer = infer_coded,
     .expand = expand_coded},
    {.name = "com.microsoft.GatherBlockQuantized",
     .oldest = 1,
     .schema = SCHEMA(SCHEMA_INPUTS(3, {"data", NIBBLE_TYPES | UINT8_TYPE, 0},
                                    {"indices", SCHEMA_TYPE(SARD_INT32) | SCHEMA_TYPE(SARD_INT64),
                                     1},
                                    {"scales", SCALE_TYPES, 2},
                                    {"zero_points", NIBBLE_TYPES | UINT8_TYPE, 0, true}),
                      SCHEMA_OUTPUTS(1, {SCALE_TYPES, 2}),
                      SCHEMA_ATTRS({"bits", ATTR_INT}, {"block_size", ATTR_INT},
                                   {"gather_axis", ATTR_INT}, {"quantize_axis", ATTR_INT})),
     .infer = infer_gather,
     .expand = expand_gather},
    {.name = "ai.sard.SplitBytes",
     .infer = infer_split,
     .eval = eval_split,
     .expand = expand_split},
    END_OF_OPERATORS,
};
