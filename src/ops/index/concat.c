/* Concat and Split, each of which is the other's gradient. */
#include "ir/downgrade.h"
#include "ir/eval.h"

#include <inttypes.h>

enum { LENGTHS_AS_INPUT = 13 };
enum { AXIS_REQUIRED = 4, UNEVEN_PARTS = 18 };

static int64_t joined_axis(const Node *node) {
    return node_int(node, "axis", 1);
}

static int axis_of(const Node *node, int rank) {
    return normalised_axis(node_int(node, "axis", 0), rank);
}

/* Copies between a tensor and the parts that lie side by side in it. */
static void copy_parts(const Eval *e, const Tensor *whole, const Tensor *const *parts, int count,
                       bool is_joining) {
    int axis = axis_of(e->node, whole->rank);
    int64_t whole_strides[MAX_RANK], strides[MAX_RANK], start = 0;
    size_t width = dtype_width(whole->dtype);
    tensor_strides(whole, whole_strides);
    for (int i = 0; i < count; i++) {
        const Tensor *part = parts[i];
        void *place = tensor_element(whole, start * whole_strides[axis]);
        tensor_strides(part, strides);
        if (is_joining)
            copy_strided(e->pool, width, part->rank, part->shape, part->data, strides, place,
                         whole_strides);
        else
            gather_strided(e->pool, place, whole_strides, part);
        start += part->shape[axis];
    }
}

static Status infer_joined_contents(Infer *in) {
    DimList joined = {0}, part;
    for (int i = 0; i < in->input_count; i++) {
        if (!facts_contents(in->inputs[i], &part) || joined.count + part.count > MAX_CONTENTS)
            return SARD_OK;
        for (int j = 0; j < part.count; j++)
            joined.at[joined.count++] = part.at[j];
    }
    return infer_contents(in, 0, &joined);
}

static Status infer_concat(Infer *in) {
    for (int i = 0; i < in->input_count; i++)
        if (!in->inputs[i])
            return INFER_FAIL(in, "its input %d is omitted", i);
    DimList shape = facts_shape(in->inputs[0]);
    int joined;
    TRY(infer_axis(in, joined_axis(in->node), shape.count, &joined));
    for (int i = 1; i < in->input_count; i++) {
        const Facts *part = in->inputs[i];
        if (part->rank != shape.count)
            return INFER_FAIL(in, "its input %d has rank %d, not %d", i, part->rank, shape.count);
        for (int axis = 0; axis < shape.count; axis++) {
            if (axis == joined)
                shape.at[axis] = dim_add(in->symbols, shape.at[axis], part->dims[axis]);
            else if (dim_differ(shape.at[axis], part->dims[axis]))
                return INFER_FAIL(in, "its input %d has size %s along axis %d, not %s", i,
                                  dim_text(part->dims[axis]).text, axis,
                                  dim_text(shape.at[axis]).text);
            else if (dim_is_fixed(part->dims[axis]) || !dim_is_determined(shape.at[axis]))
                shape.at[axis] = part->dims[axis];
        }
    }
    TRY(infer_output(in, 0, in->inputs[0]->dtype, shape.count, shape.at));
    bool is_end_to_end = dim_is(dim_product(in->symbols, shape.at, joined), 1);
    return is_end_to_end ? infer_joined_contents(in) : SARD_OK;
}

static void upgrade_concat(Builder *b, const Node *node, Value **results) {
    results[0] = build_concat(b, (int)joined_axis(node), node->inputs, node->input_count);
}

static Status eval_concat(const Eval *e) {
    copy_parts(e, e->outputs[0], e->inputs, e->input_count, true);
    return SARD_OK;
}

static void grad_concat(const Grad *g) {
    Builder *b = g->builder;
    int count = g->node->input_count, axis = axis_of(g->node, g->node->outputs[0]->facts.rank);
    Value **parts = NEW_ARRAY(b->graph->arena, Value *, count);
    if (!builder_check_memory(b, parts != NULL))
        return;
    for (int i = 0; i < count; i++)
        parts[i] = build_sizes(b, g->node->inputs[i], axis, axis + 1);
    Value *lengths = build_concat(b, 0, parts, count);
    build_node(b, "Split", ATTRS(attr_int("axis", axis)), VALUES(g->dy[0], lengths), parts, count);
    for (int i = 0; i < count; i++)
        g->dx[i] = g->needs[i] ? parts[i] : NULL;
}

static Status even_lengths(const Infer *in, Dim size, Dim *lengths) {
    int count = in->output_count;
    if (node_int(in->node, "num_outputs", count) != count)
        return INFER_FAIL(in, "num_outputs is %" PRId64 ", but it has %d outputs",
                          node_int(in->node, "num_outputs", count), count);
    Dim length = dim_ceil_divide(in->symbols, size, dim_of(count));
    Dim last =
        dim_subtract(in->symbols, size, dim_multiply(in->symbols, length, dim_of(count - 1)));
    if (dim_is_fixed(last) &&
        (last.constant < 0 || (in->node->opset < UNEVEN_PARTS && dim_differ(last, length))))
        return INFER_FAIL(in, "a size of %s does not split into %d parts", dim_text(size).text,
                          count);
    for (int i = 0; i < count; i++)
        lengths[i] = i < count - 1 ? length : last;
    return SARD_OK;
}

/* There may be more of them than a DimList holds. */
static Dim given_length(const Infer *in, int index) {
    const Facts *given = infer_input(in, 1);
    if (!given)
        return dim_of(node_attr(in->node, "split")->ints[index]);
    if (given->data)
        return dim_of(tensor_int_at(given->data, index));
    return given->contents ? given->contents[index] : dim_unknown(in->symbols);
}

static Status infer_lengths(const Infer *in, Dim size, Dim *lengths) {
    const Facts *input = infer_input(in, 1);
    const Attr *attr = node_attr(in->node, "split");
    if (!input && !attr)
        return even_lengths(in, size, lengths);
    if (node_attr(in->node, "num_outputs"))
        return INFER_FAIL(in, "it has both lengths and num_outputs");
    int64_t count = input ? facts_fixed_count(input) : (int64_t)attr->count;
    if (count >= 0 && count != in->output_count)
        return INFER_FAIL(in, "it has %" PRId64 " lengths for %d outputs", count, in->output_count);
    Dim total = dim_of(0);
    bool is_fixed = true;
    for (int i = 0; i < in->output_count; i++) {
        lengths[i] = given_length(in, i);
        total = dim_add(in->symbols, total, lengths[i]);
        is_fixed &= dim_is_fixed(lengths[i]);
    }
    /* A total of fixed lengths is unknown only if it overflowed. */
    if (dim_differ(total, size) || (is_fixed && !dim_is_fixed(total)))
        return INFER_FAIL(in, "the lengths %s do not add up to %s",
                          dims_text(lengths, in->output_count).text, dim_text(size).text);
    return SARD_OK;
}

static Status infer_split_contents(Infer *in) {
    DimList whole;
    if (in->inputs[0]->rank != 1 || !facts_contents(in->inputs[0], &whole))
        return SARD_OK;
    for (int i = 0, used = 0; i < in->output_count; i++) {
        int64_t length = facts_fixed_count(&in->outputs[i]);
        if (length < 0 || length > whole.count - used)
            break;
        DimList part = {0};
        while (part.count < length)
            part.at[part.count++] = whole.at[used++];
        TRY(infer_contents(in, i, &part));
    }
    return SARD_OK;
}

static Status infer_split(Infer *in) {
    DimList shape = facts_shape(in->inputs[0]);
    Dim *lengths = NEW_ARRAY(in->arena, Dim, in->output_count);
    int axis;
    TRY_MEMORY(lengths, in->error);
    TRY(infer_axis(in, node_int(in->node, "axis", 0), shape.count, &axis));
    TRY(infer_lengths(in, shape.at[axis], lengths));
    for (int i = 0; i < in->output_count; i++) {
        shape.at[axis] = lengths[i];
        TRY(infer_output(in, i, in->inputs[0]->dtype, shape.count, shape.at));
    }
    return infer_split_contents(in);
}

static void upgrade_split(Builder *b, const Node *node, Value **results) {
    Value *given = node_input(node, 1); /* of floats, in opset 1 */
    Value *lengths = given ? build_cast(b, given, SARD_INT64) : build_attr_ints(b, node, "split");
    Attr attrs[] = {attr_int("axis", node_int(node, "axis", 0)),
                    attr_int("num_outputs", node->output_count)};
    build_node(b, "Split", (Attrs){attrs, lengths ? 1 : 2}, VALUES(node->inputs[0], lengths),
               results, node->output_count);
}

/* NULL if the parts are known to be equal. */
static Value *uneven_lengths(Builder *b, const Node *node) {
    Value *x = node->inputs[0];
    int count = node->output_count;
    if (count == 1 || (x->facts.rank >= 0 && facts_same_shape(&node->outputs[0]->facts,
                                                              &node->outputs[count - 1]->facts)))
        return NULL;
    int64_t *lengths = NEW_ARRAY(b->graph->arena, int64_t, count);
    if (!builder_check_memory(b, lengths != NULL))
        return NULL;
    int axis = axis_of(node, x->facts.rank);
    if (x->facts.rank >= 0 && dim_is_fixed(x->facts.dims[axis])) {
        for (int i = 0; i < count; i++)
            lengths[i] = node->outputs[i]->facts.dims[axis].constant;
        return build_ints(b, count, lengths);
    }
    Value *size = OP(b, "Gather", OP(b, "Shape", x), INTS(b, node_int(node, "axis", 0)));
    Value *most = OP(b, "Div", OP(b, "Add", size, INTS(b, count - 1)), INTS(b, count));
    Value *rest = OP(b, "Sub", size, OP(b, "Mul", most, INTS(b, count - 1)));
    lengths[count - 1] = 1;
    return OP(b, "Gather", build_concat(b, 0, VALUES(most, rest)), build_ints(b, count, lengths));
}

static void build_slices(Builder *b, const Node *node, Value *lengths, Value **results) {
    Value *start = INTS(b, 0), *axis = INTS(b, node_int(node, "axis", 0));
    for (int i = 0; i < node->output_count; i++) {
        Value *end = OP(b, "Add", start, OP(b, "Gather", lengths, INTS(b, i)));
        results[i] = OP(b, "Slice", node->inputs[0], start, end, axis);
        start = end;
    }
}

static void downgrade_split(Builder *b, const Node *node, int opset, Value **results) {
    Value *x = node->inputs[0];
    Value *lengths = node_input(node, 1) ? node->inputs[1] : uneven_lengths(b, node);
    bool is_input = opset >= LENGTHS_AS_INPUT;
    if (!is_input && lengths && !lengths->facts.data) {
        build_slices(b, node, lengths, results);
        return;
    }
    Attrs changes =
        ATTRS(attr_omitted("num_outputs"), attr_from_ints(b, "split", is_input ? NULL : lengths));
    build_respelled(b, node, opset, changes, VALUES(x, is_input ? lengths : NULL), results);
}

static Status eval_split(const Eval *e) {
    copy_parts(e, e->inputs[0], e->outputs, e->output_count, false);
    return SARD_OK;
}

static void grad_split(const Grad *g) {
    Builder *b = g->builder;
    int count = g->node->output_count;
    Value **parts = NEW_ARRAY(b->graph->arena, Value *, count);
    if (!builder_check_memory(b, parts != NULL))
        return;
    for (int i = 0; i < count; i++)
        parts[i] = g->dy[i] ? g->dy[i] : build_filled_like(b, g->node->outputs[i], 0);
    Value *x = g->node->inputs[0];
    g->dx[0] =
        build_reshape_like(b, build_concat(b, axis_of(g->node, x->facts.rank), parts, count), x);
}

OPERATORS(concat) = {
    {.name = "Concat",
     .oldest = 1,
     .newest_since = AXIS_REQUIRED,
     .traits = OP_VIEW | OP_MOVES_DATA,
     .roles = {ROLE_OPERAND, ROLE_OPERAND, ROLE_OPERAND, ROLE_OPERAND, ROLE_OPERAND},
     .infer = infer_concat,
     .upgrade = upgrade_concat,
     .eval = eval_concat,
     .grad = grad_concat},
    {.name = "Split",
     .oldest = 1,
     .newest_since = UNEVEN_PARTS,
     .traits = OP_REARRANGES | OP_MOVES_DATA,
     .infer = infer_split,
     .upgrade = upgrade_split,
     .downgrade = downgrade_split,
     .eval = eval_split,
     .grad = grad_split},
    END_OF_OPERATORS,
};
