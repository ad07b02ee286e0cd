#include "runtime/growth.h"

#include "base/limits.h"
#include "ir/body.h"
#include "ir/eval.h"
#include "rewrite/match.h"
#include "rewrite/rewrite.h"

#include <string.h>

static Status infer_append(Infer *in) {
    return op_find("Concat")->infer(in);
}

static Status eval_append(const Eval *e) {
    char *end = e->outputs[0]->data;
    for (int i = 0; i < e->input_count; i++) {
        const Tensor *part = e->inputs[i];
        if (part->data != end)
            copy_strided(e->pool, dtype_width(part->dtype), 1, &(int64_t){tensor_count(part)},
                         part->data, &(int64_t){1}, end, &(int64_t){1});
        end += tensor_bytes(part);
    }
    return SARD_OK;
}

const Op APPEND_OP = {
    .name = "ai.sard.Append", .traits = OP_ANY_TYPE, .infer = infer_append, .eval = eval_append};

size_t append_room(const Node *append) {
    return *(const size_t *)append->payload;
}

Status room_reserve(Room *room, size_t bytes, Error *error) {
    if (room->memory && bytes <= room->bytes)
        return SARD_OK;
    /* With half as much again to spare, each element moves twice on average. */
    Room larger = {claimed_buffer(bytes + bytes / 2), bytes + bytes / 2};
    if (!larger.memory)
        larger = (Room){claimed_buffer(bytes), bytes};
    TRY_MEMORY(larger.memory, error);
    *room = larger;
    return SARD_OK;
}

int growing_axis(const Value *output, const char *input) {
    const Value *past = match_input(output, "Concat", 0);
    if (!past || past->producer || past->facts.data || !past->name ||
        strcmp(past->name, input) != 0 || !facts_are_known(&past->facts) ||
        !facts_are_known(&output->facts) || dtype_bits(past->facts.dtype) < 8)
        return DOES_NOT_GROW;
    return normalised_axis(node_int(output->producer, "axis", 0), past->facts.rank);
}

IntList growth_order(int axis, int rank, bool is_inverse) {
    IntList order = {.count = rank};
    for (int i = 0; i < rank; i++)
        order.at[i] = i == 0 ? axis : i - (i <= axis);
    return is_inverse ? perm_inverse(&order) : order;
}

Tensor shape_in_order(const Tensor *tensor, const IntList *order) {
    Tensor ordered = *tensor;
    for (int axis = 0; axis < order->count; axis++)
        ordered.shape[axis] = tensor->shape[order->at[axis]];
    return ordered;
}

/* One value that grows, in the graph being built. */
typedef struct Grown {
    size_t room;
    int axis;
    Value *input, *output; /* as they are stored */
} Grown;

static Value *reordered(Builder *b, const Grown *grown, Value *x, bool is_inverse) {
    IntList order = growth_order(grown->axis, grown->input->facts.rank, is_inverse);
    return grown->axis ? OP_WITH(b, "Transpose", ATTRS(attr_ints("perm", order.count, order.at)), x)
                       : x;
}

static void store_input(Copier *copier, const Value *input, Grown *grown) {
    Builder *b = copier->builder;
    IntList order = growth_order(grown->axis, input->facts.rank, false);
    Dim *dims = NEW_ARRAY(b->graph->arena, Dim, order.count);
    for (int axis = 0; builder_check_memory(b, dims != NULL) && axis < order.count; axis++)
        dims[axis] = input->facts.dims[order.at[axis]];
    grown->input =
        build_source(b, &(Facts){.dtype = input->facts.dtype, .rank = order.count, .dims = dims});
    grown->input->name = input->name;
    builder_check_memory(b, graph_add_input(b->graph, grown->input, NULL));
    copier->copies[input->id] = reordered(b, grown, grown->input, true);
}

static void store_inputs(Copier *copier, const Graph *source, const sard_feed *inputs, Grown *grown,
                         size_t count) {
    Builder *b = copier->builder;
    for (size_t port = 0; port < source->inputs.count; port++) {
        const Value *input = source->inputs.items[port].value;
        size_t i = 0;
        while (i < count && strcmp(inputs[i].name, input->name) != 0)
            i++;
        if (i < count && grown[i].axis != DOES_NOT_GROW)
            store_input(copier, input, &grown[i]);
        else
            builder_check_memory(b, graph_add_input(b->graph, copy_of(copier, input), NULL));
    }
}

static void append(Copier *copier, const Node *concat, Grown *grown) {
    Builder *b = copier->builder;
    Node like = *concat;
    like.op = &APPEND_OP;
    like.type = "Append";
    like.attrs = attrs_with(b, concat, attr_int("axis", 0));
    like.payload = &grown->room;
    like.inputs = build_value_array(b, (size_t)concat->input_count);
    if (!like.inputs)
        return;
    b->origin = concat;
    like.inputs[0] = grown->input;
    for (int i = 1; i < concat->input_count; i++)
        like.inputs[i] = reordered(b, grown, copy_of(copier, concat->inputs[i]), false);
    build_like(b, &like, &grown->output);
    copier->copies[concat->outputs[0]->id] = reordered(b, grown, grown->output, true);
    b->origin = NULL;
}

static void store_outputs(Copier *copier, const Graph *source, const Grown *grown, size_t count) {
    Builder *b = copier->builder;
    size_t first = source->outputs.count - count;
    for (size_t i = 0; i < source->outputs.count; i++) {
        Value *output = copy_of(copier, source->outputs.items[i].value);
        const Grown *own = i >= first ? &grown[i - first] : NULL;
        if (own && own->input)
            output = own->output ? own->output : reordered(b, own, output, false);
        builder_check_memory(b, graph_add_output(b->graph, output, NULL));
    }
}

/* Whatever else reads such a value gets it through a Transpose, which later rules merge with others
 * or hand to a kernel as a layout. */
Status store_for_growth(Graph **graph, const Growth *growth, const sard_feed *inputs,
                        Error *error) {
    const Graph *source = *graph;
    Graph *target = graph_new(source->arena, source->symbols);
    Grown *grown = NEW_ARRAY(source->arena, Grown, growth->count);
    Grown **by_output = NEW_ARRAY(source->arena, Grown *, source->values.count);
    TRY_MEMORY(target && grown && by_output, error);
    const Port *outputs = source->outputs.items + source->outputs.count - growth->count;
    for (size_t i = 0; i < growth->count; i++) {
        grown[i] = (Grown){i, growth->axes[i]};
        if (grown[i].axis != DOES_NOT_GROW &&
            growing_axis(outputs[i].value, inputs[i].name) == grown[i].axis)
            by_output[outputs[i].value->id] = &grown[i];
    }
    Builder b = builder_on(target, error);
    Copier copier;
    TRY(copier_init(&copier, &b, source));
    store_inputs(&copier, source, inputs, grown, growth->count);
    for (size_t i = 0; i < source->nodes.count && b.status == SARD_OK; i++) {
        const Node *node = source->nodes.items[i];
        if (by_output[node->outputs[0]->id])
            append(&copier, node, by_output[node->outputs[0]->id]);
        else
            copy_node(&copier, node);
    }
    store_outputs(&copier, source, grown, growth->count);
    TRY(b.status);
    *graph = target;
    return graph_prune(target, error);
}
