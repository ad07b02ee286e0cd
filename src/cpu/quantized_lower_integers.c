/* Gives MatMulInteger and ConvInteger with a frozen weight to their kernel, together with the bias,
 * the Cast and the requantizing that follow them. The rules' context is the pool. */
#include "cpu/quantized_lower.h"

#include "cpu/sliding.h"
#include "rewrite/match.h"
#include <string.h>

enum { INPUT_ZERO = 2, WEIGHT_ZERO };
enum { SCALE = 1, ZERO };

static Status read_zeros(const Node *node, Arena *scratch, Error *error, ByBlock *zeros) {
    *zeros = (ByBlock){0};
    if (node_input(node, WEIGHT_ZERO))
        TRY(evaluate_frozen(node->inputs[WEIGHT_ZERO], scratch, error, &zeros->tensor));
    zeros->column_stride = zeros->tensor && tensor_count(zeros->tensor) > 1;
    return SARD_OK;
}

/* Each filter is a column, whose depth goes tap by tap, as a channels-last window does. */
static Status read_filters(const Value *weight, Arena *scratch, Error *error, Levels *levels) {
    const Tensor *w;
    TRY(evaluate_frozen(weight, scratch, error, &w));
    int64_t channels = w->shape[1], taps = tensor_span(w, 2, w->rank), depth = channels * taps;
    *levels = (Levels){w->data, BYTE_BITS, w->dtype == SARD_INT8, depth, w->shape[0], 1, depth};
    if (channels == 1 || taps == 1)
        return SARD_OK;
    const uint8_t *filter = w->data;
    uint8_t *turned = arena_buffer(scratch, tensor_bytes(w));
    TRY_MEMORY(turned, error);
    levels->data = turned;
    for (int64_t i = 0; i < w->shape[0]; i++, filter += depth)
        for (int64_t tap = 0; tap < taps; tap++)
            for (int64_t channel = 0; channel < channels; channel++)
                *turned++ = filter[channel * taps + tap];
    return SARD_OK;
}

static const PackedLevels *pack_group(Builder *b, const IntegerProduct *product, Levels levels,
                                      ByBlock zeros, int64_t group) {
    Tensor own_zeros;
    levels.columns /= product->group_count;
    levels.data += group * levels.columns * levels.column_stride;
    if (zeros.column_stride) {
        own_zeros = (Tensor){zeros.tensor->dtype,
                             1,
                             {levels.columns},
                             (uint8_t *)zeros.tensor->data + group * levels.columns};
        zeros.tensor = &own_zeros;
    }
    return (product->is_depthwise ? pack_for_depthwise : pack_for_integers)(
        &levels, zeros, (Pool *)rule_context(b), b->graph->arena);
}

static Status pack_weight(Builder *b, const Node *node, Arena *scratch, IntegerProduct *product) {
    const Value *weight = node->inputs[WEIGHT_INPUT];
    Levels levels;
    ByBlock zeros;
    TRY(node_is(node, "ConvInteger") ? read_filters(weight, scratch, b->error, &levels)
                                     : read_levels(weight, 0, scratch, b->error, &levels));
    TRY(read_zeros(node, scratch, b->error, &zeros));
    int64_t count = node_int(node, "group", 1);
    product->is_depthwise = count > 1 && count == levels.columns &&
                            dim_is(weight->facts.dims[1], 1) && levels.depth <= MOST_DEPTHWISE_TAPS;
    product->group_count = product->is_depthwise ? 1 : count;
    const PackedLevels **groups =
        NEW_ARRAY(b->graph->arena, const PackedLevels *, product->group_count);
    TRY_MEMORY(groups, b->error);
    for (int64_t group = 0; group < product->group_count; group++) {
        groups[group] = pack_group(b, product, levels, zeros, group);
        TRY_MEMORY(groups[group], b->error);
    }
    product->groups = groups;
    return SARD_OK;
}

static Value *build_product(Builder *b, const Node *node, Value *x, Layout layout) {
    Arena scratch = {0};
    IntegerProduct *product = NEW(b->graph->arena, IntegerProduct);
    if (builder_check_memory(b, product != NULL))
        builder_check(b, pack_weight(b, node, &scratch, product));
    arena_free(&scratch);
    Value *zero = node_input(node, INPUT_ZERO);
    return build_lowered(b, node, &(Lowered){&INTEGER_PRODUCT, node, {layout}, layout, product},
                         (Value *[]){x, build_shape_only(b, node->inputs[WEIGHT_INPUT]), zero},
                         zero ? 3 : 2);
}

/* Floats have a faster Transpose than bytes do. */
static Value *build_bytes_channels_last(Builder *b, Value *x) {
    const Node *quantizer = x->producer;
    if (!quantizer || !converts_by_one_scale(quantizer) || x != quantizer->outputs[0])
        return build_channels_last(b, x);
    Value *results[ZERO + 1], *floats = build_channels_last(b, quantizer->inputs[0]);
    rebuild_with(b, quantizer,
                 (Value *[]){floats, node_input(quantizer, SCALE), node_input(quantizer, ZERO)},
                 results);
    return results[0];
}

static Refusal lower_product(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0], *weight = node->inputs[WEIGHT_INPUT];
    Value *zero = node_input(node, INPUT_ZERO);
    if (!facts_are_known(&x->facts) || (zero && facts_fixed_count(&zero->facts) != 1))
        return "its input has an unknown rank, or a zero point for each row";
    if (facts_fixed_count(&weight->facts) <= 0 || !is_frozen(weight) ||
        !is_frozen(node_input(node, WEIGHT_ZERO)))
        return "its weight is not frozen";
    if (node_is(node, "MatMulInteger") && weight->facts.rank == 2)
        results[0] = build_product(b, node, x, LAYOUT_PLAIN);
    else if (node_is(node, "ConvInteger") && has_planar_windows(node))
        results[0] = build_channels_first(
            b, build_product(b, node, build_bytes_channels_last(b, x), LAYOUT_CHANNELS_LAST));
    else
        return "its weight is a stack of matrices, or has three spatial axes";
    return APPLIED;
}

/* Static quantization leaves a MaxPool on bytes. Floats hold those exactly, and have a kernel. */
static Refusal pool_as_floats(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0];
    if ((x->facts.dtype != SARD_UINT8 && x->facts.dtype != SARD_INT8) || !has_planar_windows(node))
        return "it does not pool planes of bytes";
    Value *one = build_scalar(b, SARD_FLOAT32, 1), *pooled;
    rebuild_with(b, node, (Value *[]){OP(b, "DequantizeLinear", x, one)}, &pooled);
    results[0] = OP(b, "QuantizeLinear", pooled, one, build_scalar_like(b, x, 0));
    return APPLIED;
}

static Refusal lower_node(Builder *b, const Node *node, Value **results) {
    if (node_is(node, "MatMulInteger") || node_is(node, "ConvInteger"))
        return lower_product(b, node, results);
    return node_is(node, "MaxPool") ? pool_as_floats(b, node, results) : "it is not on bytes";
}

/* What the kernel that gives this value does with its sums; NULL if it is another's. */
static const SumsFinish *finish_of(const Value *value, const Kernel *kernel) {
    const Node *node = value ? value->producer : NULL;
    const Lowered *lowered = node && node->op == &LOWERED_OP ? node->payload : NULL;
    return lowered && lowered->kernel == kernel ? &((const IntegerProduct *)lowered->packed)->finish
                                                : NULL;
}

/* The product that gives `sums`, with another finish, in place of `node`. */
static Value *refinish(Builder *b, const Node *node, const Value *sums, SumsFinish finish) {
    const Node *former = sums->producer;
    Lowered lowered = *(const Lowered *)former->payload;
    IntegerProduct product = *(const IntegerProduct *)lowered.packed;
    product.finish = finish;
    lowered.packed = arena_copy(b->graph->arena, &product, sizeof product);
    builder_check_memory(b, lowered.packed != NULL);
    lowered.kernel = finish.gives == GIVES_FLOATS ? &INTEGER_PRODUCT_TO_FLOAT : &INTEGER_PRODUCT;
    lowered.dtype = node->outputs[0]->facts.dtype;
    return build_lowered(b, former, &lowered, former->inputs, former->input_count);
}

/* Whether it is frozen, and broadcasts to `sums` as one number, or one for each column. */
static bool goes_by_column(const Value *value, const Value *sums) {
    int64_t count = facts_fixed_count(&value->facts);
    if (value->facts.rank > sums->facts.rank || !is_frozen(value))
        return false;
    return count == 1 || (count > 1 && dim_is(facts_dim(&value->facts, -1), count) &&
                          dim_is(facts_dim(&sums->facts, -1), count));
}

/* Such a value's words, with the room behind them that SumsFinish asks for. */
static const void *spread_over_columns(Builder *b, const Value *value, const Value *sums) {
    int64_t columns = facts_dim(&sums->facts, -1).constant;
    uint32_t *words = NEW_ARRAY(b->graph->arena, uint32_t, columns + FLOATS_PER_LINE);
    Arena scratch = {0};
    const Tensor *given;
    if (builder_check_memory(b, words != NULL) &&
        builder_check(b, evaluate_frozen(value, &scratch, b->error, &given)))
        for (int64_t j = 0, step = tensor_count(given) > 1; j < columns; j++)
            memcpy(words + j, (const char *)given->data + (size_t)(j * step) * sizeof *words,
                   sizeof *words);
    arena_free(&scratch);
    return words;
}

static Refusal absorb_bias(Builder *b, const Node *node, Value **results) {
    Value *sums = node->inputs[0], *bias = node->inputs[1];
    const SumsFinish *finish = finish_of(sums, &INTEGER_PRODUCT);
    if (!finish || finish->gives != GIVES_INTEGERS || finish->bias || !goes_by_column(bias, sums))
        return "it does not add a frozen bias to an integer product";
    results[0] = refinish(b, node, sums, (SumsFinish){spread_over_columns(b, bias, sums)});
    return APPLIED;
}

/* Once the kernel gives floats, the scales and whatever follows become its epilogue. */
static Refusal absorb_cast(Builder *b, const Node *node, Value **results) {
    const SumsFinish *finish = finish_of(node->inputs[0], &INTEGER_PRODUCT);
    if (!finish || finish->gives != GIVES_INTEGERS || node->outputs[0]->facts.dtype != SARD_FLOAT32)
        return "it does not make floats of an integer product";
    results[0] = refinish(b, node, node->inputs[0], (SumsFinish){finish->bias, GIVES_FLOATS});
    return APPLIED;
}

/* As the static products are expanded: a Mul, and then a QuantizeLinear whose scale is 1. */
static Refusal absorb_quantizer(Builder *b, const Node *node, Value **results) {
    Value *sums = match_input(node->inputs[0], "Mul", 0), *given_zero = node_input(node, ZERO);
    Value *multipliers = match_input(node->inputs[0], "Mul", 1);
    const SumsFinish *finish = finish_of(sums, &INTEGER_PRODUCT_TO_FLOAT);
    double scale, zero;
    if (!finish || !goes_by_column(multipliers, sums) || !find_kernel(node) || !given_zero ||
        !facts_scalar(&node->inputs[SCALE]->facts, &scale) || scale != 1 ||
        !facts_scalar(&given_zero->facts, &zero))
        return "it does not round a scaled integer product to bytes";
    uint8_t flip = flip_of(given_zero->facts.dtype);
    results[0] =
        refinish(b, node, sums,
                 (SumsFinish){finish->bias, GIVES_BYTES, spread_over_columns(b, multipliers, sums),
                              (float)zero + (float)flip, flip});
    return APPLIED;
}

Status lower_integers(Graph **graph, Pool *pool, Error *error) {
    static const Rule LOWER_NODE = {"lower-integer-node", NULL, lower_node};
    static const Rule ABSORB_BIAS = {"absorb-integer-bias", "Add", absorb_bias};
    static const Rule ABSORB_CAST = {"absorb-cast", "Cast", absorb_cast};
    static const Rule ABSORB_QUANTIZER = {"absorb-quantizer", "QuantizeLinear", absorb_quantizer};
    TRY(lay_out_graph(graph, &LOWER_NODE, pool, error));
    return rewrite(graph, (RuleList){&ABSORB_BIAS, &ABSORB_CAST, &ABSORB_QUANTIZER, NULL}, pool,
                   error);
}
