/* Replaces the layer that gives a model's classes, and adjusts the nodes that follow it. */
#include "edit/editor.h"
#include "edit/edits.h"
#include "edit/layer.h"
#include "edit/parameters.h"
#include "edit/stored.h"
#include "ir/analyse.h"
#include <inttypes.h>
#include <math.h>

enum { RESIZE_SIZES = 3, DEEPEST_CONSTANT = 4, WIDEST_CONSTANT = 8 };

typedef struct Head {
    Layer layer;
    Value *output;     /* with the bias */
    NodeList trailing; /* from the model's output back */
} Head;

/* Stored, or a few nodes from what is: a bias may be dequantized, cast and reshaped. */
static bool is_constant(const Value *value, int depth) {
    if (!value || stored_tensor(value))
        return true;
    const Node *node = depth ? value->producer : NULL;
    if (node && node_read_count(node) > WIDEST_CONSTANT)
        return false;
    for (int i = 0; node && i < node_read_count(node); i++)
        if (!is_constant(node->inputs[i], depth - 1))
            return false;
    return node != NULL;
}

/* The one input that is not a constant or a list of sizes. */
static Value *data_input(const Node *node) {
    Value *data = NULL;
    for (int i = 0; i < node_read_count(node); i++) {
        Value *input = node->inputs[i];
        if (is_constant(input, DEEPEST_CONSTANT) || input == data ||
            (i > 0 && input->facts.dtype == SARD_INT64))
            continue;
        if (data)
            return NULL;
        data = input;
    }
    return data;
}

/* Through the bias and any adapter. */
static bool match_biased_layer(Value *output, Layer *layer) {
    Adapter adapter;
    const Node *add = produced_by(output, "Add");
    if (add && data_input(add))
        output = data_input(add);
    return match_layer(match_adapter(output, &adapter) ? adapter.base : output, layer);
}

/* Weights after the layer would be for the old classes. */
static bool has_weights(const Node *node) {
    for (int i = 1; i < node->input_count; i++)
        if (node->inputs[i] && use_role(&(Use){(Node *)node, i}) == ROLE_WEIGHT)
            return true;
    return false;
}

static Status find_head(Editor *e, Value *output, Head *head) {
    for (head->output = output; !match_biased_layer(head->output, &head->layer);) {
        Node *node = head->output->producer;
        head->output = node && !node->function && !has_weights(node) ? data_input(node) : NULL;
        if (!head->output)
            return FAIL(e->error, SARD_UNSUPPORTED,
                        "the output '%s' does not come from a linear layer or a convolution: the "
                        "search ended at %s%s",
                        output->name, node ? "the " : "an input", node ? node_text(node).text : "");
        TRY_MEMORY(LIST_PUSH(&e->scratch, &head->trailing, node), e->error);
    }
    return SARD_OK;
}

/* The weight is drawn as PyTorch draws it; the bias starts at zero. */
static void build_head(Editor *e, const Head *head, const char *module,
                       const sard_head_options *options, Value **parameters) {
    Tensor weight = layer_weight_like(&head->layer, options->classes);
    Tensor bias = {weight.dtype, 1, {options->classes}}, one = layer_weight_like(&head->layer, 1);
    double bound = 1 / sqrt((double)tensor_count(&one));
    parameters[0] = edit_parameter(e, arena_format(&e->scratch, "%s.weight", module),
                                   edit_random_tensor(e, &weight, bound, options->seed));
    parameters[1] = edit_parameter(e, arena_format(&e->scratch, "%s.bias", module),
                                   edit_random_tensor(e, &bias, 0, 0));
    for (int i = 0; i < 2; i++)
        edit_mark(e, parameters[i], TRAINABLE_KEY, UNTRAINED_MARK);
    edit_redefine(e, head->output, build_layer(e, &head->layer, parameters[0], parameters[1]));
    edit_drop_hint(e, head->output);
}

/* A Reshape or a Resize may spell out the old number of classes. */
static void adjust_sizes(Editor *e, Node *node, int64_t old, int64_t classes) {
    int index = node_is(node, "Resize") ? RESIZE_SIZES : 1;
    Value *target = node_input(node, index);
    DimList sizes;
    IntList fixed, change = {0};
    if (!(node_is(node, "Reshape") || node_is(node, "Resize")) || !target ||
        !facts_contents(&target->facts, &sizes))
        return;
    /* Classes lie on axis 1 or on the last. Where they are a single 1, axis 0 is the batch. */
    int axis = sizes.count > 2 && dim_is(sizes.at[1], old) && old > 1 ? 1 : sizes.count - 1;
    while (axis >= 0 && !dim_is(sizes.at[axis], old))
        axis--;
    if (axis < 0 || (old == 1 && axis == 0))
        return;
    change.at[axis] = classes - old;
    if (is_constant(target, DEEPEST_CONSTANT) && facts_ints(&target->facts, &fixed)) {
        fixed.at[axis] = classes;
        node->inputs[index] = build_ints(&e->b, fixed.count, fixed.at);
    } else {
        node->inputs[index] = OP(&e->b, "Add", target, build_ints(&e->b, sizes.count, change.at));
    }
}

/* Sizes that a Shape node reads follow the new head by themselves, so their facts are renewed. */
static Status adjust_trailing(Editor *e, const Head *head, int64_t classes) {
    for (size_t i = head->trailing.count; i-- > 0;) {
        Node *node = head->trailing.items[i];
        if (node->input_count > 1 && !is_constant(node->inputs[node->input_count - 1], 0))
            TRY(graph_analyse(e->graph, false, e->error));
        edit_drop_hint(e, node->outputs[0]);
        adjust_sizes(e, node, head->layer.outputs, classes);
        TRY(e->b.status);
        Status status = node_analyse(node, e->graph, e->error);
        if (status != SARD_OK) {
            error_add_context(e->error, "a node after the head cannot take %" PRId64 " classes",
                              classes);
            return status;
        }
    }
    return SARD_OK;
}

/* Keeps the names that the file gave to the sizes that did not change. */
static void redeclare(Editor *e, Port *port, const Facts *old) {
    Facts facts = port->value->facts;
    const Facts *declared = port->declared ? &port->declared->facts : old;
    if (!facts_are_known(&facts) || !facts_contradict(old, &facts))
        return;
    DimList shape = facts_shape(&facts);
    for (int axis = 0; declared->rank == facts.rank && axis < facts.rank; axis++)
        if (!dim_is_fixed(shape.at[axis]))
            shape.at[axis] = declared->dims[axis];
    facts.dims = shape.at;
    edit_declare(e, port, &facts);
}

/* Where inference cannot see the classes, their old number shows where they are declared. */
static void redeclare_blindly(Editor *e, Port *port, const Layer *layer, int64_t classes) {
    if (!port || !port->declared || !facts_are_known(&port->declared->facts))
        return;
    Facts facts = port->declared->facts;
    DimList shape = facts_shape(&facts);
    int axis = layer->is_convolution ? 1 : facts.rank - 1;
    if (axis < 0 || axis >= facts.rank || !dim_is(shape.at[axis], layer->outputs) ||
        (axis < port->value->facts.rank && dim_is_fixed(port->value->facts.dims[axis])))
        return;
    shape.at[axis] = dim_of(classes);
    facts.dims = shape.at;
    edit_declare(e, port, &facts);
}

/* The new parameters get the plain names, if only the old layer had them. */
static Status reclaim_names(Editor *e, const char *module, Value *const *parameters) {
    static const char *const PARTS[] = {"weight", "bias"};
    bool *is_needed;
    NodeList nodes;
    TRY(edit_find_needed(e, (ValueList){0}, &is_needed, &nodes));
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        const char *name = arena_format(&e->scratch, "%s.%s", module, PARTS[i]);
        TRY_MEMORY(name, e->error);
        Value *old = graph_find(e->graph, name);
        if (!old || is_needed[old->id])
            continue;
        const char *spare = parameters[i]->name;
        parameters[i]->name = old->name;
        old->name = spare;
        edit_drop_hint(e, parameters[i]);
    }
    return SARD_OK;
}

static Status replace(Editor *e, const void *request) {
    const sard_head_options *options = request;
    PortList *ports = &e->graph->outputs;
    Value *output = ports->count ? ports->items[0].value : NULL, *parameters[2];
    Head head = {0};
    if (options->output)
        TRY(graph_require(e->graph, options->output, &output, e->error));
    if (!output)
        return FAIL(e->error, SARD_INVALID_ARGUMENT, "the model has no outputs");
    TRY(find_head(e, output, &head));
    Facts *old = NEW_ARRAY(&e->scratch, Facts, ports->count);
    TRY_MEMORY(old, e->error);
    for (size_t i = 0; i < ports->count; i++)
        old[i] = ports->items[i].value->facts;

    const char *module = layer_module(e, &head.layer);
    e->scope = module = module == head.layer.weight->name ? "head" : module;
    build_head(e, &head, module, options, parameters);
    TRY(e->b.status);
    TRY(adjust_trailing(e, &head, options->classes));
    TRY(graph_analyse(e->graph, false, e->error));
    for (size_t i = 0; i < ports->count; i++)
        redeclare(e, &ports->items[i], &old[i]);
    redeclare_blindly(e, (Port *)ports_find(ports, output), &head.layer, options->classes);
    return reclaim_names(e, module, parameters);
}

Status replace_head(const Model *model, const sard_head_options *options, Model **edited,
                    Error *error) {
    if (options->classes < 1)
        return FAIL(error, SARD_INVALID_ARGUMENT, "a head needs at least one class, not %" PRId64,
                    options->classes);
    return edit_through_functions(model, replace, options, edited, error);
}
