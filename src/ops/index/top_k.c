/* The result is always sorted. Ties go to the lower index, and NaN counts as the largest value. */
#include "ir/downgrade.h"
#include "ir/eval.h"
#include "ops/index/order.h"

#include <string.h>

enum { COUNT_AS_INPUT = 10 };

typedef struct Entry {
    uint64_t key; /* the larger, the better */
    int64_t index;
} Entry;

static int axis_of(const Node *node, int rank) {
    return normalised_axis(node_int(node, "axis", -1), rank);
}

static Status infer(Infer *in) {
    const Facts *given = infer_input(in, 1);
    DimList shape = facts_shape(in->inputs[0]), count = {1, {dim_of(node_int(in->node, "k", 0))}};
    int axis;
    TRY(infer_axis(in, node_int(in->node, "axis", -1), shape.count, &axis));
    if (given && facts_shape_is_fixed(given) && facts_fixed_count(given) != 1)
        return INFER_FAIL(in, "its k must have one element");
    if (given && !facts_contents(given, &count))
        count.at[0] = dim_unknown(in->symbols);
    Dim k = count.at[0];
    if (dim_differ(k, shape.at[axis]) && k.constant > shape.at[axis].constant)
        return INFER_FAIL(in, "it cannot take %s of %s elements", dim_text(k).text,
                          dim_text(shape.at[axis]).text);
    shape.at[axis] = k;
    TRY(infer_output(in, 0, in->inputs[0]->dtype, shape.count, shape.at));
    return infer_output(in, 1, SARD_INT64, shape.count, shape.at);
}

static void upgrade(Builder *b, const Node *node, Value **results) {
    build_node(b, "TopK", ATTRS(attr_int("axis", node_int(node, "axis", -1))),
               VALUES(node->inputs[0], INTS(b, node_int(node, "k", 0))), results, 2);
}

static bool is_worse(Entry a, Entry b) {
    return a.key != b.key ? a.key < b.key : a.index > b.index;
}

/* Puts `entry` in place of the root of a heap whose root is its worst. */
static void replace_root(Entry *heap, int64_t count, Entry entry) {
    int64_t at = 0;
    for (int64_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && is_worse(heap[child + 1], heap[child]);
        if (!is_worse(heap[child], entry))
            break;
        heap[at] = heap[child];
    }
    heap[at] = entry;
}

/* Leaves the best `count` elements of one line in `best`, the best first. */
static void select_best(const Eval *e, int64_t first, int64_t step, int64_t length, Entry *best,
                        int64_t count) {
    uint64_t flip = node_int(e->node, "largest", 1) ? 0 : UINT64_MAX;
    for (int64_t i = 0; i < count; i++)
        best[i] = (Entry){0, INT64_MAX};
    for (int64_t i = 0; i < length; i++) {
        Entry entry = {.index = i};
        ordered_keys(e->inputs[0], first + i * step, 1, &entry.key);
        entry.key ^= flip;
        if (is_worse(best[0], entry))
            replace_root(best, count, entry);
    }
    for (int64_t last = count - 1; last > 0; last--) {
        Entry worst = best[0];
        replace_root(best, last, best[last]);
        best[last] = worst;
    }
}

static Status eval(const Eval *e) {
    const Tensor *x = e->inputs[0], *values = e->outputs[0], *indices = e->outputs[1];
    int axis = axis_of(e->node, x->rank);
    int64_t length = x->shape[axis], count = values->shape[axis];
    int64_t inner = tensor_span(x, axis + 1, x->rank), lines = tensor_count(x) / length;
    Entry *best = NEW_ARRAY(e->scratch, Entry, count);
    TRY_MEMORY(best, e->error);
    for (int64_t line = 0; line < lines; line++) {
        int64_t first = line / inner * length * inner + line % inner;
        select_best(e, first, inner, length, best, count);
        for (int64_t i = 0; i < count; i++) {
            int64_t at = (line / inner * count + i) * inner + line % inner;
            memcpy(tensor_element(values, at), tensor_element(x, first + best[i].index * inner),
                   dtype_width(x->dtype));
            narrow_from_ints(SARD_INT64, &best[i].index, 1, tensor_element(indices, at));
        }
    }
    return SARD_OK;
}

static void grad(const Grad *g) {
    Builder *b = g->builder;
    Value *x = g->node->inputs[0];
    g->dx[0] =
        OP_WITH(b, "ScatterElements", ATTRS(attr_int("axis", axis_of(g->node, x->facts.rank))),
                build_filled_like(b, x, 0), g->node->outputs[1], g->dy[0]);
}

static void downgrade(Builder *b, const Node *node, int opset, Value **results) {
    bool is_input = opset >= COUNT_AS_INPUT;
    Attrs changes = ATTRS(attr_from_int(b, "k", is_input ? NULL : node->inputs[1]),
                          attr_omitted("sorted")); /* any order may be the sorted one */
    build_respelled(b, node, opset, changes, node->inputs, is_input ? 2 : 1, results);
}

OPERATORS(top_k) = {
    {.name = "TopK",
     .oldest = 1,
     .newest_since = COUNT_AS_INPUT,
     .infer = infer,
     .upgrade = upgrade,
     .downgrade = downgrade,
     .eval = eval,
     .grad = grad},
    END_OF_OPERATORS,
};
