#include "runtime/finite_checks.h"

#include "ir/body.h"
#include "ir/non_finite.h"
#include <string.h>

typedef struct Checked {
    int64_t allowed; /* the kinds that the model expects here */
    bool is_chosen_from;
    Value *kinds;    /* those that it holds at run time; NULL until it is checked */
    Value *variable; /* what readers get for a variable, whose own copy must stay assignable */
} Checked;

struct FiniteChecks {
    Copier *copier;
    Checked *values; /* by the source's ids */
};

static const char *name_of(const Value *value) {
    return value->name ? value->name : "";
}

static bool is_float(const Value *value) {
    return value && value->facts.kind == VALUE_TENSOR && dtype_is(value->facts.dtype, TYPES_FLOAT);
}

static bool is_dynamic_scale(const Value *value) {
    return produced_by(value, "DynamicQuantizeLinear") != NULL;
}

/* A dynamically quantized product has a gradient only once it is recognised whole, so nothing may
 * stand between its nodes. The last of them answers for all. */
static bool is_inside_quantized_product(const Value *value) {
    const Node *scaling = produced_by(value, "Mul"), *cast = produced_by(value, "Cast");
    if (scaling)
        return is_dynamic_scale(node_input(scaling, 0)) || is_dynamic_scale(node_input(scaling, 1));
    if (cast)
        return produced_by(node_input(cast, 0), "MatMulInteger") ||
               produced_by(node_input(cast, 0), "ConvInteger");
    return is_dynamic_scale(value);
}

/* What a node's inputs may hold on purpose. -infinity on its way to a softmax is a mask, also
 * where that is spelled out, and a subgraph may hold one. */
static int64_t allowed_in_inputs(const FiniteChecks *checks, const Node *node) {
    if (node_is(node, "IsNaN") || node_is(node, "ai.onnx.ml.Imputer") ||
        strstr(node->type, "TreeEnsemble"))
        return HAS_NAN;
    if (node_is(node, "IsInf"))
        return HAS_INFINITY;
    if (strstr(node->type, "Softmax") || strstr(node->type, "Attention") || node_is(node, "Exp") ||
        node_is(node, "ReduceLogSumExp") || next_subgraph(&(Subgraphs){node}))
        return HAS_MINUS_INFINITY;
    bool is_product = node->op->flops || node_is(node, "Gemm") || node_is(node, "Einsum");
    return is_product ? 0 : checks->values[node->outputs[0]->id].allowed & HAS_MINUS_INFINITY;
}

static void find_allowed(FiniteChecks *checks, const NodeList *nodes) {
    for (size_t position = nodes->count; position-- > 0;) {
        const Node *node = nodes->items[position];
        int64_t allowed = allowed_in_inputs(checks, node);
        for (int i = 0; i < node_read_count(node); i++) {
            if (!node->inputs[i])
                continue;
            checks->values[node->inputs[i]->id].allowed |= allowed;
            checks->values[node->inputs[i]->id].is_chosen_from |= node_is(node, "Where");
        }
    }
}

/* Checks inputs[0], whose ingredients' kinds follow it. */
static Value *build_check(Builder *b, const char *what, const char *name, Value **inputs, int count,
                          Checked *checked) {
    const char *backwards = arena_format(
        b->graph->arena,
        "in the backward pass, the gradient that reaches '%s', from the loss or as a sum, has",
        name);
    if (!builder_check_memory(b, what && backwards))
        return &b->placeholder;
    Value *results[2];
    build_node(b, "ai.sard.CheckFinite",
               ATTRS(attr_string("what", what), attr_string("backwards", backwards),
                     attr_int("allows", checked->allowed)),
               inputs, count, results, 2);
    checked->kinds = results[1];
    return results[0];
}

static Value *build_checked_source(Builder *b, Value *source, Checked *checked) {
    const char *what = arena_format(b->graph->arena, "the %s '%s' has",
                                    source->variable ? "weight" : "input", name_of(source));
    return build_check(b, what, name_of(source), &source, 1, checked);
}

Value *build_checked_target(Builder *b, Value *input) {
    return is_float(input) ? build_checked_source(b, input, &(Checked){0}) : input;
}

static Status start_checks(Copier *copier, const Graph *graph, const NodeList *nodes,
                           bool trusts_sources, FiniteChecks **checks) {
    Builder *b = copier->builder;
    Checked *values = NEW_ARRAY(b->graph->arena, Checked, graph->values.count);
    *checks = arena_copy(b->graph->arena, &(FiniteChecks){copier, values}, sizeof **checks);
    TRY_MEMORY(values && *checks, b->error);
    find_allowed(*checks, nodes);
    for (size_t id = 0; id < graph->values.count; id++) {
        Value *copy = copier->copies[id];
        if (trusts_sources && !graph->values.items[id]->producer)
            values[id].allowed = HAS_ANY_KIND;
        if (is_float(copy) && !copy->facts.data)
            *(copy->variable ? &values[id].variable : &copier->copies[id]) =
                build_checked_source(b, copy, &values[id]);
    }
    return b->status;
}

Status finite_checks_new(Copier *copier, const Graph *graph, const NodeList *nodes,
                         FiniteChecks **checks) {
    return start_checks(copier, graph, nodes, false, checks);
}

/* An operand of Where is a filler, whatever it holds. So is one infinity, repeated or not. */
static void check_constant(Builder *b, const Value *value, const Tensor *data, Checked *checked) {
    int64_t kinds = non_finite_kinds(data), allowed = checked->allowed;
    if (checked->is_chosen_from)
        allowed = HAS_ANY_KIND;
    else if (tensor_is_uniform(data))
        allowed |= HAS_INFINITY;
    if (kinds & ~allowed)
        builder_fail(b, SARD_NOT_FINITE, "the weight '%s' has %s", name_of(value),
                     non_finite_text(data, kinds & ~allowed).text);
    checked->kinds = build_int(b, kinds);
}

/* Each reader gets a probe of its own, since the gradient there is that reader's work alone. */
static Value *read_input(FiniteChecks *checks, const Node *node, const Value *input) {
    Builder *b = checks->copier->builder;
    Value *copy = copy_of(checks->copier, input);
    if (!is_float(copy) || is_inside_quantized_product(input))
        return copy;
    Checked *checked = &checks->values[input->id];
    if (copy->facts.data && !checked->kinds)
        check_constant(b, input, copy->facts.data, checked);
    if (copy->facts.data)
        return copy;
    const char *backwards =
        arena_format(b->graph->arena, "in the backward pass, the %s gave the gradient of '%s'",
                     node_text(node).text, name_of(input));
    if (!builder_check_memory(b, backwards != NULL))
        return copy;
    return OP_WITH(b, "ai.sard.WatchGradient", ATTRS(attr_string("backwards", backwards)),
                   checked->variable ? checked->variable : copy);
}

static Value *check_output(FiniteChecks *checks, const Node *node, const Value *output,
                           Value *copy) {
    Builder *b = checks->copier->builder;
    Value **operands = build_value_array(b, 1 + (size_t)node_read_count(node));
    if (!operands || !is_float(copy) || copy->facts.data || !*name_of(output) ||
        is_inside_quantized_product(output))
        return copy;
    int count = 0;
    operands[count++] = copy;
    for (int i = 0; i < node_read_count(node); i++)
        if (node->inputs[i] && checks->values[node->inputs[i]->id].kinds)
            operands[count++] = checks->values[node->inputs[i]->id].kinds;
    Checked *checked = &checks->values[output->id];
    if (node_is(node, "ConstantOfShape"))
        checked->allowed = HAS_ANY_KIND;
    const char *what = arena_format(b->graph->arena, "in the forward pass, the %s gave '%s'",
                                    node_text(node).text, output->name);
    return build_check(b, what, output->name, operands, count, checked);
}

void copy_checked_node(FiniteChecks *checks, const Node *node) {
    Builder *b = checks->copier->builder;
    Value **inputs = build_value_array(b, (size_t)node_read_count(node));
    Value **results = build_value_array(b, (size_t)node->output_count);
    if (!inputs || !results)
        return;
    for (int i = 0; i < node_read_count(node); i++)
        inputs[i] = read_input(checks, node, node->inputs[i]);
    rebuild_with(b, node, inputs, results);
    for (int i = 0; i < node->output_count; i++) {
        Value **copy = &checks->copier->copies[node->outputs[i]->id];
        *copy = *copy ? *copy : check_output(checks, node, node->outputs[i], results[i]);
    }
}

Status add_body_checks(Graph **graph, Error *error) {
    const Graph *source = *graph;
    *graph = graph_new(source->arena, source->symbols);
    TRY_MEMORY(*graph, error);
    Builder b = builder_on(*graph, error);
    Copier copier;
    FiniteChecks *checks;
    TRY(copier_init(&copier, &b, source));
    copy_inputs(&copier, source);
    TRY(start_checks(&copier, source, &source->nodes, true, &checks));
    for (size_t i = 0; i < source->nodes.count && b.status == SARD_OK; i++)
        copy_checked_node(checks, source->nodes.items[i]);
    return copy_outputs(&copier, source);
}
