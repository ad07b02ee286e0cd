#include "ops/control/unwind.h"

#include "ir/gradients.h"

void push_value(Builder *b, ValueList *list, Value *value) {
    builder_check_memory(b, LIST_PUSH(b->graph->arena, list, value));
}

Value **build_many(Builder *b, const char *name, Attrs attrs, const ValueList *inputs,
                   size_t output_count) {
    Value **results = build_value_array(b, output_count);
    if (results)
        build_node(b, name, attrs, inputs->items, (int)inputs->count, results, (int)output_count);
    return b->status == SARD_OK ? results : NULL;
}

static bool is_carried(const Unwinding *u, int source) {
    return source >= u->carried.first_input && source < u->carried.first_input + u->carried.count;
}

/* A Loop or Scan has its inputs and captures where its body has its sources. */
bool unwinding_init(Unwinding *u, const Grad *g, Carried carried) {
    Builder *b = g->builder;
    const Graph *forward = node_attr(g->node, "body")->graph;
    size_t count = (size_t)body_source_count(forward);
    *u = (Unwinding){g,
                     forward,
                     carried,
                     body_builder(b),
                     .sources = build_value_array(b, count),
                     .dx = build_value_array(b, count),
                     .needs = NEW_ARRAY(b->graph->arena, bool, count),
                     .dy = build_value_array(b, forward->outputs.count),
                     .sums = build_value_array(b, count)};
    if (!builder_check_memory(b, u->needs != NULL))
        return false;
    for (int i = 0; i < carried.count; i++)
        u->needs[carried.first_input + i] = dtype_is(g->node->outputs[i]->facts.dtype, TYPES_FLOAT);
    for (size_t i = 0; i < forward->captures.count; i++) {
        u->sources[forward->inputs.count + i] = g->node->inputs[(size_t)g->node->input_count + i];
        u->needs[forward->inputs.count + i] = g->needs[(size_t)g->node->input_count + i];
    }
    return true;
}

static bool is_summed(const Unwinding *u, int source) {
    return u->needs[source] && (is_carried(u, source) || source >= (int)u->forward->inputs.count);
}

void unwinding_add_inputs(Unwinding *u) {
    Builder *b = u->g->builder;
    for (int i = 0; i < body_source_count(u->forward); i++) {
        if (!is_summed(u, i))
            continue;
        int output = i - u->carried.first_input;
        Value *of = is_carried(u, i) ? u->g->node->outputs[output] : u->sources[i];
        Value *dy = is_carried(u, i) ? u->g->dy[output] : NULL;
        push_value(b, &u->initial, dy ? dy : build_zero_gradient(b, of));
        u->sums[i] = body_input(&u->step, &of->facts);
        if (is_carried(u, i))
            u->dy[u->carried.first_output + output] = u->sums[i];
    }
}

void unwinding_drop_sum(Unwinding *u, int source) {
    PortList *ports = &u->step.graph->inputs;
    const Port *port = ports_find(ports, u->sums[source]);
    if (!port || u->step.status != SARD_OK || u->g->builder->status != SARD_OK)
        return;
    for (size_t i = (size_t)(port - ports->items); i + 1 < ports->count; i++) {
        ports->items[i] = ports->items[i + 1];
        u->initial.items[i] = u->initial.items[i + 1];
    }
    u->initial.count = --ports->count;
    u->needs[source] = false;
}

void unwinding_add_outputs(Unwinding *u) {
    Builder *step = &u->step;

    for (int i = 0; i < body_source_count(u->forward); i++) {
        if (!is_summed(u, i))
            continue;
        if (is_carried(u, i))
            body_output(step, u->dx[i] ? u->dx[i] : build_zero_gradient(step, u->sources[i]));
        else
            body_output(step, build_gradient_sum(step, u->sums[i], u->dx[i]));
    }
}

void unwinding_finish(const Unwinding *u, Value *const *results) {
    int shift = u->g->node->input_count - (int)u->forward->inputs.count;
    for (int i = 0; results && i < body_source_count(u->forward); i++)
        if (is_summed(u, i))
            u->g->dx[is_carried(u, i) ? i : i + shift] = *results++;
}
