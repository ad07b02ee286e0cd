#include "train/examples.h"

#include "ir/infer.h"
#include "ir/prints.h"
#include "rewrite/rewrite.h"
#include "train/fed_sizes.h"
#include <math.h>
#include <string.h>

#define RECURRENT_MARK "__recurrent"

/* A size depends on the batch if it differs between this many examples and twice as many. */
enum { PROBE = 10007 };

typedef struct Follower {
    Examples *examples;
    SizeValues single, doubled;
    bool *matters; /* by value id: an output depends on its elements, not only on its shape */
} Follower;

static bool is_among(const Node *node, const char *const *names) {
    while (*names && !node_is(node, *names))
        names++;
    return *names != NULL;
}

#define IS_AMONG(node, ...) is_among(node, (const char *const[]){__VA_ARGS__, NULL})

void mark_recurrent_layers(Builder *b) {
    for (size_t i = 0; i < b->graph->nodes.count; i++) {
        Node *node = b->graph->nodes.items[i];
        if (IS_AMONG(node, "LSTM", "GRU", "RNN"))
            node->attrs = attrs_with(b, node, attr_int(RECURRENT_MARK, 1));
    }
}

static Flow flow_of(const Follower *f, const Value *value) {
    return value ? f->examples->flows[value->id] : (Flow){SHARED};
}

enum { UNRELATED = 0, IRREGULAR = -1 };

/* How much of the size each example accounts for, or one of the above. */
static int64_t share_of(Follower *f, Dim size) {
    int64_t single, doubled;
    if (!dim_evaluate(size, &f->single, &single) || !dim_evaluate(size, &f->doubled, &doubled))
        return IRREGULAR;
    if (single == doubled)
        return UNRELATED;
    return single > 0 && doubled - single == single && single % PROBE == 0 ? single / PROBE
                                                                           : IRREGULAR;
}

static Flow flow_of_sizes(Follower *f, const DimList *sizes) {
    Flow flow = {SHARED, .is_proportional = true};
    for (int i = 0; i < sizes->count; i++) {
        int64_t share = share_of(f, sizes->at[i]);
        flow.kind = share == UNRELATED ? flow.kind : BATCH_SIZES;
        flow.is_proportional &= share > 0;
    }
    return flow;
}

/* Finds the examples in a shape. False if it has no single, plain axis for them, yet depends. */
static bool place_examples(Follower *f, const Facts *facts, Flow *flow) {
    bool is_plain = facts_are_known(facts);
    flow->kind = POOLED;
    for (int axis = facts->rank - 1; axis >= 0; axis--) {
        int64_t share = share_of(f, facts->dims[axis]);
        is_plain &= share == UNRELATED || (share > 0 && flow->kind == POOLED);
        if (share > 0)
            flow->kind = PER_EXAMPLE, flow->axis = axis, flow->per_example = share;
    }
    return is_plain;
}

/* A view keeps the order of the elements, so the same number lie in front of the examples. */
static bool follow_view(Follower *f, const Node *node, Flow *flow) {
    Flow from = flow_of(f, node->inputs[0]);
    double before = fed_span(node->inputs[0], from.axis, &f->single) * (double)from.outer;
    double outer = before / fmax(fed_span(node->outputs[0], flow->axis, &f->single), 1);
    flow->outer = (int64_t)fmin(outer, INT32_MAX);
    return before == 0 || ((double)flow->outer == outer && flow->per_example % flow->outer == 0);
}

/* Whether it picks from its data along the examples' axis. */
static bool looks_examples_up(const Follower *f, const Node *node) {
    Flow data = flow_of(f, node_input(node, 0));
    if (data.kind != PER_EXAMPLE)
        return false;
    if (node_is(node, "Gather"))
        return data.axis == normalised_axis(node_int(node, "axis", 0), node->inputs[0]->facts.rank);
    if (!IS_AMONG(node, "GatherND", "ScatterND") || node->inputs[1]->facts.rank < 1)
        return false;
    Dim depth = facts_dim(&node->inputs[1]->facts, -1);
    int64_t shared = node_int(node, "batch_dims", 0);
    return data.axis >= shared && (!dim_is_fixed(depth) || data.axis < shared + depth.constant);
}

/* The per-example inputs must hold the examples alike, and pass that on. */
static bool follow_operands(const Follower *f, const Node *node, Flow *flow) {
    bool agree = true;
    for (int i = looks_examples_up(f, node); i < node_read_count(node); i++) {
        Flow from = flow_of(f, node->inputs[i]);
        if (from.kind != PER_EXAMPLE)
            continue;
        agree &= from.per_example == flow->per_example &&
                 (!from.outer || !flow->outer || from.outer == flow->outer);
        flow->outer = flow->outer ? flow->outer : from.outer;
    }
    return agree;
}

static bool lists_axis(const Value *axes, int axis, int rank) {
    IntList list;
    if (!axes || !facts_ints(&axes->facts, &list))
        return true;
    for (int i = 0; i < list.count; i++)
        if (normalised_axis(list.at[i], rank) == axis)
            return true;
    return false;
}

static bool has_negative(const Value *numbers) {
    IntList list = {0};
    bool may_have = numbers && !facts_ints(&numbers->facts, &list);
    for (int i = 0; i < list.count; i++)
        may_have |= list.at[i] < 0;
    return may_have;
}

static bool steps_through_examples(const Follower *f, const Node *scan) {
    int first = scan->input_count - (int)node_int(scan, "num_scan_inputs", 0);
    for (int i = first; i < scan->input_count; i++)
        if (flow_of(f, scan->inputs[i]).kind == PER_EXAMPLE && !flow_of(f, scan->inputs[i]).axis)
            return true;
    return false;
}

/* Operators that can work along an axis only by changing its size, which the shapes show. */
static bool is_told_by_shapes(const Node *node) {
    return node_has_trait(node, OP_ELEMENTWISE) || node_has_trait(node, OP_VIEW) ||
           !strncmp(node->type, "Reduce", strlen("Reduce")) ||
           IS_AMONG(node, "MatMul", "Transpose", "Concat", "Split", "Expand", "Tile", "Gather",
                    "GatherND", "ScatterND", "ArgMax", "ArgMin", "OneHot", "ConstantOfShape",
                    "QuantizeLinear", "DequantizeLinear", "com.microsoft.MatMulNBits",
                    "ai.sard.Narrow", "ai.sard.FakeQuantize", "ai.sard.KeyedDropout",
                    "ai.sard.KeyedRandom", "ai.sard.CheckLabels", "ai.sard.CrossEntropy") ||
           node_is(node, PRINT_OPERATOR) || node_is(node, "ai.sard.StopGradient");
}

static bool keeps_first_axis_apart(const Node *node) {
    return IS_AMONG(node, "Conv", "ConvTranspose", "MaxPool", "AveragePool", "LpPool", "MaxUnpool",
                    "GlobalAveragePool", "GlobalMaxPool", "LRN", "Resize", "GridSample",
                    "DepthToSpace", "SpaceToDepth", "Col2Im", "DFT", "STFT", "ai.sard.Attention",
                    "ai.sard.Ctc", "ai.sard.SamplePixels");
}

/* For a node whose output has the examples on `axis`. */
static bool keeps_apart(const Follower *f, const Node *node, int axis) {
    int rank = node->outputs[0]->facts.rank;
    if (looks_examples_up(f, node))
        return flow_of(f, node->inputs[1]).numbers_examples;
    if (IS_AMONG(node, "Softmax", "LogSoftmax", "Hardmax", "LpNormalization", "TopK"))
        return axis != normalised_axis(node_int(node, "axis", -1), rank);
    if (IS_AMONG(node, "GatherElements", "ScatterElements"))
        return axis != normalised_axis(node_int(node, "axis", 0), rank);
    if (IS_AMONG(node, "LayerNormalization", "ai.sard.RmsNorm"))
        return axis < normalised_axis(node_int(node, "axis", -1), rank);
    if (IS_AMONG(node, "CumSum", "CumProd"))
        return !lists_axis(node->inputs[1], axis, rank);
    if (node_is(node, "Slice"))
        return flow_of(f, node->inputs[0]).kind == PER_EXAMPLE &&
               !(has_negative(node_input(node, 4)) && lists_axis(node->inputs[3], axis, rank));
    if (node_is(node, "Pad"))
        return !has_negative(node->inputs[1]);
    if (node_is(node, "Trilu"))
        return axis < rank - 2;
    if (node_is(node, "ReverseSequence"))
        return axis == node_int(node, "batch_axis", 1);
    if (node_is(node, "ai.sard.Recurrence"))
        return flow_of(f, node->inputs[0]).axis == 2;
    if (node_is(node, "Scan"))
        return node_attr(node, RECURRENT_MARK) && !steps_through_examples(f, node);
    return node_is(node, "Range") || is_told_by_shapes(node) ||
           (axis == 0 && keeps_first_axis_apart(node));
}

static bool takes_as_shape(const Node *node, int input) {
    return IS_AMONG(node, "ConstantOfShape", "Range") ||
           (input > 0 &&
            (node_has_trait(node, OP_VIEW) || IS_AMONG(node, "Expand", "Slice", "Tile", "Resize")));
}

/* An example's number differs from piece to piece, so it may serve only to find that example. */
static bool follow_numbers(const Follower *f, const Node *node, Flow *flow) {
    flow->numbers_examples = node_is(node, "Range");
    for (int i = 0; i < node_read_count(node); i++)
        flow->numbers_examples |=
            flow_of(f, node->inputs[i]).numbers_examples && !(i == 1 && looks_examples_up(f, node));
    flow->outer = node_is(node, "Range") ? 1 : flow->outer;
    return !flow->numbers_examples ||
           (dtype_is(node->outputs[0]->facts.dtype, TYPES_INTEGER) &&
            (node_has_trait(node, OP_VIEW) ||
             IS_AMONG(node, "Range", "Add", "Mul", "Cast", "Expand", "Concat", "Transpose")));
}

/* False if an example's part of the output may depend on the others. */
static bool follow_output(Follower *f, const Node *node, const Value *output, Flow *flow) {
    bool is_apart = place_examples(f, &output->facts, flow);
    if (flow->kind == POOLED)
        return is_apart;
    for (int i = 0; i < node_read_count(node); i++) {
        FlowKind kind = flow_of(f, node->inputs[i]).kind;
        bool is_pooled = kind == POOLED || (kind == BATCH_SIZES && !takes_as_shape(node, i));
        is_apart &= !is_pooled;
        flow->is_normalised |= is_pooled && facts_fixed_count(&node->inputs[i]->facts) == 1;
    }
    bool is_view = node_has_trait(node, OP_VIEW) && !IS_AMONG(node, "Expand", "Concat");
    is_apart &= is_view ? follow_view(f, node, flow) : follow_operands(f, node, flow);
    is_apart &= follow_numbers(f, node, flow);
    return is_apart && keeps_apart(f, node, flow->axis);
}

static void follow_node(Follower *f, const Node *node) {
    Flow common = {SHARED};
    bool depends = false;
    for (int i = 0; i < node_read_count(node); i++) {
        Flow from = flow_of(f, node->inputs[i]);
        depends |= from.kind != SHARED;
        common.varies |= from.varies || (node->inputs[i] && node->inputs[i]->variable);
        common.is_normalised |= from.is_normalised;
    }
    for (int i = 0; i < node->output_count; i++) {
        Flow *flow = &f->examples->flows[node->outputs[i]->id];
        DimList sizes;
        *flow = common;
        if (facts_contents(&node->outputs[i]->facts, &sizes))
            *flow = flow_of_sizes(f, &sizes);
        else if (node_is(node, ALL_REDUCE_OPERATOR) && node_attr(node, WHOLE_BATCH_MARK))
            flow->varies = true;
        else if (depends && !follow_output(f, node, node->outputs[i], flow) &&
                 f->matters[node->outputs[i]->id] && !f->examples->doubted)
            f->examples->doubted = node;
    }
}

static void find_what_matters(const Graph *graph, bool *matters) {
    for (size_t i = 0; i < graph->outputs.count; i++)
        matters[graph->outputs.items[i].value->id] = true;
    for (size_t at = graph->nodes.count; at-- > 0;) {
        const Node *node = graph->nodes.items[at];
        bool is_read = false;
        for (int i = 0; i < node->output_count; i++)
            is_read |= matters[node->outputs[i]->id];
        for (int i = 0; is_read && !gives_sizes(node) && i < node_read_count(node); i++)
            if (node->inputs[i])
                matters[node->inputs[i]->id] = true;
    }
}

Status follow_examples(const Graph *graph, const sard_feeds *feeds, Examples *examples,
                       Error *error) {
    *examples = (Examples){NEW_ARRAY(graph->arena, Flow, graph->values.count)};
    Follower f = {examples, .matters = NEW_ARRAY(graph->arena, bool, graph->values.count)};
    TRY_MEMORY(examples->flows && f.matters && fed_sizes(graph, feeds, PROBE, &f.single) &&
                   fed_sizes(graph, feeds, 2 * (int64_t)PROBE, &f.doubled),
               error);
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const Value *input = graph->inputs.items[i].value;
        if (input->facts.rank > 0 && facts_are_known(&input->facts) &&
            share_of(&f, input->facts.dims[0]) == 1)
            examples->flows[input->id] = (Flow){PER_EXAMPLE, .outer = 1, .per_example = 1};
    }
    find_what_matters(graph, f.matters);
    for (size_t i = 0; i < graph->nodes.count; i++)
        follow_node(&f, graph->nodes.items[i]);
    return SARD_OK;
}
