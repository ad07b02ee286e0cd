#include "cpu/lower.h"

#include "cpu/quantized.h"
#include "cpu/sweep.h"
#include "rewrite/match.h"
#include "rewrite/stages.h"
#include "simd/pairs.h"

static bool has_layouts(const Kernel *kernel) {
    return kernel && kernel->inputs[0] != LAYOUT_PLAIN;
}

const Kernel *kernel_of(const Node *node) {
    if (node->op == &LOWERED_OP)
        return ((const Lowered *)node->payload)->kernel;
    const Kernel *kernel = find_kernel(node);
    return has_layouts(kernel) ? NULL : kernel;
}

static Refusal lower_node(Builder *b, const Node *node, Value **results) {
    const Kernel *kernel = find_kernel(node);
    if (!has_layouts(kernel))
        return "no kernel stores its operands otherwise";
    if (find_cached_operands(b, node, results) == APPLIED ||
        merge_thin_groups(b, node, kernel, results) == APPLIED)
        return APPLIED;
    const Lowered *like = rule_context(b);
    Lowered lowered = {kernel,
                       node,
                       {kernel->inputs[0], kernel->inputs[1], kernel->inputs[2]},
                       kernel->output,
                       .is_careful = like->is_careful,
                       .may_round = like->may_round};
    /* A convolution's bias becomes an Add, to join the rest of its epilogue. */
    bool may_have_bias = node_is(node, "Conv") || node_is(node, "ConvTranspose");
    Value *bias = may_have_bias ? node_input(node, 2) : NULL, *inputs[MAX_KERNEL_INPUTS];
    int count = may_have_bias ? 2 : node->input_count;
    for (int i = 0; i < count; i++)
        inputs[i] =
            i < MAX_LAID_OUT ? lay_out(b, node->inputs[i], &lowered.inputs[i]) : node->inputs[i];
    Value *result = build_lowered(b, node, &lowered, inputs, count);
    result = bias ? OP(b, "Add", result, bias) : result;
    results[0] = lowered.output == LAYOUT_CHANNELS_LAST ? build_channels_first(b, result) : result;
    return APPLIED;
}

/* A variance, or the gradient of a scale: the products are summed without being written out. */
static Refusal sum_of_products(Builder *b, const Node *node, Value **results) {
    bool is_sum = node_is(node, "ReduceSum") || node_is(node, "ReduceMean");
    const Node *product = is_sum ? produced_by(node->inputs[0], "Mul") : NULL;
    const Kernel *kernel = product ? find_kernel(node) : NULL;
    uint32_t axes;
    if (!kernel || !match_reduced_axes(node, &axes) || !axes ||
        !facts_same_shape(&product->inputs[0]->facts, &product->inputs[1]->facts))
        return "it does not sum the products of two tensors of one shape";
    Node named = *node;
    named.type = node_is(node, "ReduceSum") ? "Mul+ReduceSum" : "Mul+ReduceMean";
    results[0] = build_lowered(b, &named, &(Lowered){kernel, node},
                               VALUES(product->inputs[0], build_axes(b, axes), product->inputs[1]));
    return APPLIED;
}

/* The weight's value stays as a shape without data, so that nothing copies it to align it. */
static Refusal pack_weight(Builder *b, const Node *node, Value **results) {
    Lowered lowered = *(const Lowered *)node->payload;
    Value *weight = node_input(node, WEIGHT_INPUT), *inputs[MAX_KERNEL_INPUTS];
    if (!lowered.kernel->pack || !weight->facts.data || !tensor_count(weight->facts.data))
        return "it has no frozen weight";
    const Freezing *freezing = rule_context(b);
    const Tensor *data = weight->facts.data;
    read_once_next(freezing->weights, (Bytes){data->data, tensor_bytes(data)});
    lowered.packed = lowered.kernel->pack(&lowered, data, freezing->pool, b->graph->arena);
    builder_check_memory(b, lowered.packed != NULL);
    Facts shape_only = weight->facts;
    shape_only.data = NULL;
    for (int i = 0; i < node->input_count; i++)
        inputs[i] = i == WEIGHT_INPUT ? build_source(b, &shape_only) : node->inputs[i];
    results[0] = build_lowered(b, node, &lowered, inputs, node->input_count);
    return APPLIED;
}

static bool takes_epilogue(const Node *node) {
    const Kernel *kernel = kernel_of(node);
    return kernel && kernel->takes_epilogue;
}

/* A step consumes its gradients, and its updates are no worse for a little more rounding. */
static bool gives_gradients(const Graph *graph) {
    bool differentiates = false;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        if (node_has_trait(graph->nodes.items[i], OP_OVERWRITES))
            return false;
        differentiates |= graph->nodes.items[i]->phase == PHASE_BACKWARD;
    }
    return differentiates;
}

static const Rule LOWER_NODE = {"lower-node", NULL, lower_node};
static const Rule SUM_OF_PRODUCTS = {"sum-of-products", NULL, sum_of_products};
static const Rule PACK_WEIGHT = {"pack-weight", "ai.sard.Lowered", pack_weight};

Status cpu_lower(const Backend *backend, Graph **graph, Pool *pool, Error *error) {
    static RuleList FREEZE = {
        &FOLD_ALL_CONSTANTS, &PACK_WEIGHT, &PACK_RECURRENCE, &SUM_OF_PRODUCTS, &DROP_IDLE_LAYOUT,
        &DETACH_SIZES,       NULL};
    TRY(prepare_lowering(graph, error));
    TRY(lower_quantized(graph, pool, error));
    TRY(note_pool_choices(graph, error));
    Lowered like = {.is_careful = gives_gradients(*graph),
                    .may_round = backend->precision == PRECISION_BFLOAT16 && pair_kernels()};
    TRY(lay_out_graph(graph, &LOWER_NODE, &like, error));
    ReadOnce weights = {0};
    TRY(rewrite(graph, FREEZE, &(Freezing){pool, &weights}, error));
    read_once_end(&weights);
    TRY(recompute_activations(graph, error));
    TRY(merge_bias_gradients(graph, error));
    TRY(defer_sparse_gradients(*graph, error));
    return fuse_elementwise(graph, node_is_programmable, takes_epilogue, error);
}
