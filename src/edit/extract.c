/* Cutting a model at any of its values. */
#include "edit/editor.h"
#include "edit/edits.h"
#include <string.h>

static const Declaration *find_declaration(const Graph *graph, const Value *value) {
    const Port *port = ports_find(&graph->inputs, value);
    port = port ? port : ports_find(&graph->outputs, value);
    if (port)
        return port->declared;
    for (size_t i = 0; i < graph->hints.count; i++)
        if (!strcmp(graph->hints.items[i]->name, value->name))
            return graph->hints.items[i];
    return NULL;
}

static Status make_port(Editor *e, Value *value, Port *port) {
    const Graph *graph = e->graph;
    *port = (Port){value, find_declaration(graph, value)};
    bool was_port = ports_find(&graph->inputs, value) || ports_find(&graph->outputs, value);
    /* What a file says of an inner value may be stale, so it is the second choice. */
    if (port->declared && (was_port || !facts_are_known(&value->facts)))
        return SARD_OK;
    if (value->facts.kind != VALUE_TENSOR || value->facts.dtype == SARD_UNDEFINED)
        return FAIL(e->error, SARD_UNSUPPORTED,
                    "'%s' cannot be an input or output: it is not known to be a tensor of one type",
                    value->name);
    edit_declare(e, port, &value->facts);
    return SARD_OK;
}

static Status make_ports(Editor *e, sard_names names, PortList *ports) {
    for (size_t i = 0; i < names.count; i++) {
        Value *value;
        Port port;
        TRY(graph_require(e->graph, names.items[i], &value, e->error));
        if (ports_find(ports, value))
            return FAIL(e->error, SARD_INVALID_ARGUMENT, "'%s' is listed twice", value->name);
        TRY(make_port(e, value, &port));
        TRY_MEMORY(LIST_PUSH(e->graph->arena, ports, port), e->error);
        edit_drop_hint(e, value);
    }
    return SARD_OK;
}

/* Adds the model's own inputs that are needed too, which is an error if a list was given. */
static Status complete_inputs(Editor *e, PortList *inputs) {
    bool *is_needed, is_listed = inputs->count > 0;
    Phrase missing = {""};
    NodeList nodes;
    TRY(edit_find_needed(e, (ValueList){0}, &is_needed, &nodes));
    for (size_t i = 0; i < e->graph->inputs.count; i++) {
        Port port = e->graph->inputs.items[i];
        if (!is_needed[port.value->id] || ports_find(inputs, port.value))
            continue;
        if (is_listed && !port.value->initializer)
            phrase_append(&missing, "%s'%s'", *missing.text ? ", " : "", port.value->name);
        TRY_MEMORY(LIST_PUSH(e->graph->arena, inputs, port), e->error);
    }
    if (*missing.text)
        return FAIL(e->error, SARD_INVALID_ARGUMENT,
                    "the outputs also depend on %s, which the inputs do not list", missing.text);
    return SARD_OK;
}

static Status cut(Editor *e, const void *request) {
    const sard_names *input_names = request, *output_names = input_names + 1;
    PortList inputs = {0}, outputs = {0};
    TRY(make_ports(e, *input_names, &inputs));
    TRY(make_ports(e, *output_names, &outputs));
    if (outputs.count)
        e->graph->outputs = outputs;
    for (size_t i = 0; i < inputs.count; i++) {
        inputs.items[i].value->initializer = NULL;
        if (inputs.items[i].value->producer)
            edit_detach(e, inputs.items[i].value);
    }
    TRY(e->b.status);
    TRY(complete_inputs(e, &inputs));
    e->graph->inputs = inputs;
    e->drops_unused = true;
    return SARD_OK;
}

Status extract_model(const Model *model, sard_names inputs, sard_names outputs, Model **edited,
                     Error *error) {
    return edit_model(model, cut, (sard_names[]){inputs, outputs}, edited, error);
}
