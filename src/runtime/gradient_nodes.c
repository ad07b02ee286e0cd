#include "runtime/gradient_nodes.h"

#include "ir/body.h"
#include "rewrite/reverse.h"

static Status add_ports(const Graph *graph, const Attr *names, Arena *arena, PortList *ports,
                        Error *error) {
    for (size_t i = 0; names && i < attr_count_of(names, ATTR_STRING); i++) {
        Port port = {0};
        TRY(graph_require(graph, attr_object(names, i), &port.value, error));
        TRY_MEMORY(LIST_PUSH(arena, ports, port), error);
    }
    return SARD_OK;
}

static int nesting_of(const Builder *b) {
    return b->outer ? 1 + nesting_of(b->outer) : 0;
}

/* The part between the named values, as a body. It may hold Gradient nodes itself. */
static Status build_part(Builder *body, const Node *node, const Graph *graph) {
    Graph part = *graph;
    part.inputs = part.outputs = (PortList){0};
    Arena *arena = body->graph->arena;
    if (nesting_of(body) > DEEPEST_NESTING)
        return FAIL(body->error, SARD_INVALID_MODEL, "the %s differentiates itself",
                    node_text(node).text);
    TRY(add_ports(graph, node_attr(node, "xs"), arena, &part.inputs, body->error));
    TRY(add_ports(graph, node_attr(node, "zs"), arena, &part.inputs, body->error));
    TRY(add_ports(graph, node_attr(node, "y"), arena, &part.outputs, body->error));
    Value **inputs = build_value_array(body, part.inputs.count), *y;
    TRY(body->status);
    for (int i = 0; i < node->input_count; i++)
        inputs[i] = body_input(body, &node->inputs[i]->facts);
    replace_gradient_nodes(body, graph);
    inline_body(body, &part, inputs, &y);
    body_output(body, y);
    return body->status;
}

static bool intercept(Builder *b, Node *node, Value **results) {
    if (!node_is(node, "ai.onnx.preview.training.Gradient"))
        return false;
    Builder body = body_builder(b);
    body.origin = node;
    builder_check(&body, build_part(&body, node, b->interceptor));
    const Graph *part = attr_body("body", &body).graph;
    size_t count = (size_t)body_source_count(part);
    Value **sources = build_value_array(b, count), **dx = build_value_array(b, count), *y;
    bool *needs = NEW_ARRAY(b->graph->arena, bool, count);
    if (!builder_check_memory(b, needs != NULL))
        return true;
    for (size_t i = 0; i < count; i++) {
        size_t inputs = part->inputs.count;
        sources[i] = i < inputs ? node->inputs[i] : part->captured.items[i - inputs];
        needs[i] = i < (size_t)node->output_count && *node->outputs[i]->name;
        /* The walk goes back to a value of its own, even if that is a constant. */
        if (needs[i])
            sources[i] = OP(b, "Identity", sources[i]);
    }
    inline_body(b, part, sources, &y);
    y = build_filled_like(b, y, 1);
    differentiate_body(b, part, sources, &y, needs, dx);
    for (int i = 0; i < node->output_count; i++)
        results[i] = dx[i] ? dx[i] : build_filled_like(b, sources[i], 0);
    return true;
}

void replace_gradient_nodes(Builder *b, const Graph *graph) {
    b->intercept = intercept;
    b->interceptor = (void *)graph;
}
