#include "train/shares.h"

#include "ir/body.h"
#include "rewrite/rewrite.h"

/* The arrays go by value id, and hold NULL where there is no such thing. */
typedef struct Sharer {
    Builder *builder;
    const Flow *flows;
    Value *fraction, *totals;
    Value **parts;       /* what adds up over the pieces to the value for the whole batch */
    Value **wholes;      /* that value itself */
    const Node **blamed; /* where it came to have neither */
    Share share;
} Sharer;

static Value *times_fraction(const Sharer *s, Value *x) {
    return OP(s->builder, "Mul", x, build_cast(s->builder, s->fraction, x->facts.dtype));
}

static Value *whole_of(const Sharer *s, Value *value) {
    return s->flows[value->id].kind == SHARED ? value : s->wholes[value->id];
}

static Value *part_of(const Sharer *s, Value *value) {
    Value *whole = whole_of(s, value);
    if (s->parts[value->id] || !whole || !dtype_is(value->facts.dtype, TYPES_FLOAT))
        return s->parts[value->id];
    return times_fraction(s, whole);
}

/* The node on the parts of the inputs whose bits are set, and on the wholes of the others. */
static Value *rebuilt(const Sharer *s, const Node *node, uint32_t as_parts) {
    Value **inputs = build_value_array(s->builder, (size_t)node_read_count(node)), *result;
    for (int i = 0; inputs && i < node_read_count(node); i++) {
        if (!node->inputs[i])
            continue;
        inputs[i] = (i < 32 && as_parts >> i & 1 ? part_of : whole_of)(s, node->inputs[i]);
        if (!inputs[i])
            return NULL;
    }
    if (!inputs)
        return NULL;
    rebuild_with(s->builder, node, inputs, &result);
    return result;
}

static bool adds_up(const Node *node) {
    return node_is(node, "ReduceSum") || node_is(node, "ReduceMean");
}

/* Parts pass through a node that is linear in them. */
static Value *linear_part(const Sharer *s, const Node *node) {
    enum { FIRST = 1, SECOND = 2, THIRD = 4 };
    if (!dtype_is(node->outputs[0]->facts.dtype, TYPES_FLOAT))
        return NULL;
    if (node_is(node, "Add") || node_is(node, "Sub"))
        return rebuilt(s, node, FIRST | SECOND);
    if (node_is(node, "Concat"))
        return node->input_count <= 32 ? rebuilt(s, node, UINT32_MAX) : NULL;
    if (node_is(node, "Where"))
        return rebuilt(s, node, SECOND | THIRD);
    if (node_is(node, "Mul"))
        return rebuilt(s, node, whole_of(s, node->inputs[0]) ? SECOND : FIRST);
    bool is_linear = node_is(node, "Div") || node_is(node, "Neg") || node_is(node, "Gather") ||
                     adds_up(node) || node_has_trait(node, OP_VIEW) ||
                     node_has_trait(node, OP_REARRANGES);
    return is_linear ? rebuilt(s, node, FIRST) : NULL;
}

static Value *total_of(Sharer *s, Value *sum) {
    Builder *b = s->builder;
    Value *total = OP(b, "Gather", s->totals, build_int(b, (int64_t)s->share.counts.count));
    Value *count = build_reduce(b, "ReduceSum", build_cast(b, sum, SARD_FLOAT64),
                                axis_range(0, sum->facts.rank), false);
    builder_check_memory(b, LIST_PUSH(b->graph->arena, &s->share.counts, count));
    return build_reshape_like(b, build_cast(b, total, sum->facts.dtype), sum);
}

static void share_reduction(Sharer *s, const Node *node) {
    Value *result = node->outputs[0];
    Flow flow = s->flows[result->id];
    if (flow.is_normalised)
        return;
    if (node_is(node, "ReduceMean")) {
        if (dtype_is(result->facts.dtype, TYPES_FLOAT))
            s->parts[result->id] = times_fraction(s, result);
        return;
    }
    s->parts[result->id] = result;
    if (!flow.varies && facts_fixed_count(&result->facts) == 1 &&
        s->share.counts.count < MOST_COUNTS)
        s->wholes[result->id] = total_of(s, result);
}

static Value *whole_size(const Sharer *s, const Node *cast) {
    Builder *b = s->builder;
    Value *size = OP(b, "Div", build_cast(b, cast->inputs[0], SARD_FLOAT64), s->fraction);
    return build_cast(b, OP(b, "Round", size), cast->outputs[0]->facts.dtype);
}

static void share_node(Sharer *s, const Node *node) {
    size_t id = node->outputs[0]->id;
    Flow first = node_input(node, 0) ? s->flows[node->inputs[0]->id] : (Flow){SHARED};
    if (first.kind == PER_EXAMPLE && adds_up(node)) {
        share_reduction(s, node);
    } else if (first.kind == BATCH_SIZES && first.is_proportional && node_is(node, "Cast")) {
        s->wholes[id] = whole_size(s, node);
    } else if (node->output_count == 1 && node->op->effect == EFFECT_NONE) {
        s->wholes[id] = rebuilt(s, node, 0);
        s->parts[id] = s->wholes[id] ? NULL : linear_part(s, node);
    }
    const Node *blamed = node;
    for (int i = 0; i < node_read_count(node); i++)
        if (node->inputs[i] && s->blamed[node->inputs[i]->id])
            blamed = s->blamed[node->inputs[i]->id];
    for (int i = 0; !s->parts[id] && !s->wholes[id] && i < node->output_count; i++)
        s->blamed[node->outputs[i]->id] = blamed;
}

Share build_share(Builder *b, const Examples *examples, Value *loss, Value *fraction,
                  Value *totals) {
    const Graph *graph = b->graph;
    size_t values = graph->values.count;
    Sharer s = {b,
                examples->flows,
                fraction,
                totals,
                build_value_array(b, values),
                build_value_array(b, values),
                NEW_ARRAY(graph->arena, const Node *, values)};
    if (!builder_check_memory(b, s.blamed != NULL))
        return (Share){loss};
    for (size_t i = 0, end = graph->nodes.count; i < end && b->status == SARD_OK; i++)
        if (s.flows[graph->nodes.items[i]->outputs[0]->id].kind == POOLED)
            share_node(&s, graph->nodes.items[i]);
    s.share.loss = part_of(&s, loss);
    if (s.share.loss)
        return s.share;
    return (Share){times_fraction(&s, loss),
                   .doubted = s.blamed[loss->id] ? s.blamed[loss->id] : loss->producer};
}
