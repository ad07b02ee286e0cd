/* Between a tensor and the sequence of its parts. */
#include "ir/body.h"
#include "ir/collection.h"
#include "ir/eval.h"
#include "ir/gradients.h"
#include "ops/collection/items.h"
#include <inttypes.h>
#include <string.h>

/* Copies `length` positions of `axis` between two tensors that agree in their other sizes. */
static void copy_part(const Tensor *source, int64_t from, const Tensor *target, int64_t to,
                      int axis, int64_t length) {
    if (!tensor_count(source) || !tensor_count(target))
        return;
    size_t bytes = tensor_bytes(source) / (size_t)tensor_span(source, 0, axis + 1);
    for (int64_t i = 0; i < tensor_span(source, 0, axis); i++)
        memcpy((char *)target->data + (size_t)(i * target->shape[axis] + to) * bytes,
               (const char *)source->data + (size_t)(i * source->shape[axis] + from) * bytes,
               (size_t)length * bytes);
}

/* The specification ignores `keepdims` once `split` is given. But PyTorch writes `unbind` with a
 * split of 1, and ONNX Runtime drops the axis then. */
static bool drops_axis(const Node *node) {
    const Value *split = node_input(node, 1);
    double length = 1;
    bool is_scalar = !split || (split->facts.rank == 0 && facts_scalar(&split->facts, &length));
    return is_scalar && length == 1 && !node_int(node, "keepdims", 1);
}

static Status infer_part(const Infer *in, int axis, Dim length, Facts *part) {
    DimList shape = facts_shape(in->inputs[0]);
    shape.at[axis] = length;
    for (int i = axis; drops_axis(in->node) && i + 1 < shape.count; i++)
        shape.at[i] = shape.at[i + 1];
    Infer one = {.outputs = part, .output_count = 1, .arena = in->arena, .error = in->error};
    return infer_output(&one, 0, in->inputs[0]->dtype, shape.count - drops_axis(in->node),
                        shape.at);
}

/* `lengths` is NULL for parts of `chunk`, of which the last may be shorter. */
static Status infer_known_parts(Infer *in, int axis, int64_t count, const Dim *lengths,
                                int64_t chunk) {
    Facts *each = NEW_ARRAY(in->arena, Facts, count);
    TRY_MEMORY(each, in->error);
    int64_t size = in->inputs[0]->dims[axis].constant;
    for (int64_t i = 0; i < count; i++)
        TRY(infer_part(in, axis, lengths ? lengths[i] : dim_of(MIN(chunk, size - i * chunk)),
                       &each[i]));
    return infer_sequence_of(in, in->inputs[0]->dtype, each, count);
}

static Status infer_listed_parts(Infer *in, int axis, const DimList *lengths) {
    Dim size = in->inputs[0]->dims[axis], sum = dim_of(0);
    for (int i = 0; i < lengths->count; i++)
        sum = dim_add(in->symbols, sum, lengths->at[i]);
    if (dim_differ(sum, size))
        return INFER_FAIL(in, "the lengths of its parts must add up to %s", dim_text(size).text);
    return infer_known_parts(in, axis, lengths->count, lengths->at, 0);
}

static Status infer_split(Infer *in) {
    const Facts *x = in->inputs[0], *split = infer_input(in, 1);
    int axis;
    TRY(infer_axis(in, node_int(in->node, "axis", 0), x->rank, &axis));
    if (split && split->rank > 1)
        return INFER_FAIL(in, "its lengths must be a scalar or a vector");
    DimList given = {1, {dim_of(1)}};
    bool is_known = !split || facts_contents(split, &given), is_listed = split && split->rank == 1;
    if (is_known && is_listed)
        return infer_listed_parts(in, axis, &given);
    int64_t chunk = is_known && dim_is_fixed(given.at[0]) ? given.at[0].constant : 0;
    Dim count = is_listed   ? split->dims[0]
                : chunk > 0 ? dim_floor_divide(in->symbols, x->dims[axis], dim_of(chunk))
                            : dim_unknown(in->symbols);
    if (chunk > 0 && dim_is_fixed(count) && count.constant < MOST_ITEMS_KNOWN)
        return infer_known_parts(in, axis, count.constant + (x->dims[axis].constant % chunk != 0),
                                 NULL, chunk);
    Facts part;
    TRY(infer_part(in, axis, chunk == 1 ? dim_of(1) : dim_unknown(in->symbols), &part));
    return infer_sequence_like(in, &part, is_listed || chunk == 1 ? &count : NULL);
}

static Status count_parts(const Compute *c, const Tensor *split, int64_t size, int64_t *count) {
    if (!split || split->rank == 0) {
        int64_t chunk = split ? tensor_int_at(split, 0) : 1;
        if (chunk < 1)
            return EVAL_FAIL(c, "a part cannot have the length %" PRId64, chunk);
        *count = size / chunk + (size % chunk != 0);
        return SARD_OK;
    }
    int64_t left = size;
    *count = split->shape[0];
    for (int64_t i = 0; i < *count && left >= 0; i++)
        left = tensor_int_at(split, i) < 0 ? -1 : left - tensor_int_at(split, i);
    return left ? EVAL_FAIL(c, "the lengths of its parts must add up to %" PRId64, size) : SARD_OK;
}

static Status compute_split(const Compute *c) {
    const Tensor *x = c->inputs[0], *split = c->input_count > 1 ? c->inputs[1] : NULL;
    int axis = normalised_axis(node_int(c->node, "axis", 0), x->rank);
    int64_t count, first = 0;
    TRY(count_parts(c, split, x->shape[axis], &count));
    TRY(collection_new(SARD_SEQUENCE, count, c->arena, c->outputs, c->error));
    void *buffer = arena_buffer(c->scratch, tensor_bytes(x));
    TRY_MEMORY(buffer, c->error);
    for (int64_t i = 0; i < count; i++) {
        int64_t length = split ? tensor_int_at(split, split->rank ? i : 0) : 1;
        Tensor part = *x;
        part.data = buffer;
        part.shape[axis] = length = MIN(length, x->shape[axis] - first);
        copy_part(x, first, &part, 0, axis, length);
        first += length;
        part.rank -= drops_axis(c->node);
        for (int j = axis; drops_axis(c->node) && j < part.rank; j++)
            part.shape[j] = part.shape[j + 1];
        TRY(collection_store(c->outputs, i, &part, c->error));
    }
    return SARD_OK;
}

static void grad_split(const Grad *g) {
    Builder *b = g->builder;
    Attrs attrs = ATTRS(attr_int("axis", node_int(g->node, "axis", 0)),
                        attr_int("new_axis", drops_axis(g->node)));
    g->dx[0] = build_reshape_like(b, OP_WITH(b, "ConcatFromSequence", attrs, g->dy[0]),
                                  g->node->inputs[0]);
}

static Status infer_concat(Infer *in) {
    TRY(check_kind(in, 0, VALUE_SEQUENCE));
    const Facts *sequence = in->inputs[0];
    if (sequence->item_kind != VALUE_TENSOR)
        return INFER_FAIL(in, "it joins only tensors");
    Facts item;
    TRY(infer_any_item(in, sequence, &item));
    if (item.rank == UNKNOWN_RANK)
        return infer_output_like(in, 0, &item);
    bool is_new = node_int(in->node, "new_axis", 0);
    int axis;
    int64_t count;
    TRY(infer_axis(in, node_int(in->node, "axis", 0), item.rank + is_new, &axis));
    const Facts *each = known_items(sequence, &count);
    const Dim *common = each && count ? each[0].dims : item.dims;
    Dim length = sequence->items ? sequence->items->length : dim_unknown(in->symbols);
    if (!is_new && each)
        length = dim_of(0);
    else if (!is_new)
        length = dim_multiply(in->symbols, length, item.dims[axis]);
    for (int64_t i = 0; !is_new && each && i < count; i++)
        length = dim_add(in->symbols, length, each[i].dims[axis]);
    if (!is_new && !each && !dim_is_determined(item.dims[axis]))
        length = dim_unknown(in->symbols);
    Dim dims[MAX_RANK + 1];
    for (int i = 0; i < item.rank + is_new; i++)
        dims[i] = i == axis ? length : common[i - (is_new && i > axis)];
    return infer_output(in, 0, item.dtype, item.rank + is_new, dims);
}

/* An item with the new axis, if there is one, and the position of the axis in it. */
static Status as_part(const Compute *c, const Tensor *item, Tensor *part, int *axis) {
    bool is_new = node_int(c->node, "new_axis", 0);
    TRY(infer_axis(&(Infer){.error = c->error}, node_int(c->node, "axis", 0), item->rank + is_new,
                   axis));
    int64_t shape[MAX_RANK + 1];
    for (int i = 0; i < item->rank + is_new; i++)
        shape[i] = is_new && i == *axis ? 1 : item->shape[i - (is_new && i > *axis)];
    TRY(tensor_init(part, item->dtype, item->rank + is_new, shape, c->error));
    part->data = item->data;
    return SARD_OK;
}

static Status find_joined_shape(const Compute *c, Tensor *whole) {
    const Tensor *sequence = c->inputs[0], *first = collection_item(sequence, 0);
    int axis;
    TRY(as_part(c, first, whole, &axis));
    for (int64_t i = 1; i < sequence->shape[0]; i++) {
        const Tensor *item = collection_item(sequence, i);
        Tensor part = {0};
        if (item->rank == first->rank)
            TRY(as_part(c, item, &part, &axis));
        int64_t length = part.shape[axis];
        part.shape[axis] = whole->shape[axis];
        if (part.dtype != whole->dtype || !tensor_same_shape(&part, whole) ||
            __builtin_add_overflow(length, part.shape[axis], &whole->shape[axis]))
            return EVAL_FAIL(c, "item %" PRId64 ", of shape %s, does not fit the first, of %s", i,
                             tensor_shape_text(item).text, tensor_shape_text(first).text);
    }
    return SARD_OK;
}

static Status compute_concat(const Compute *c) {
    const Tensor *sequence = c->inputs[0];
    Tensor whole, part;
    if (!sequence->shape[0])
        return EVAL_FAIL(c, "its sequence is empty");
    TRY(find_joined_shape(c, &whole));
    TRY(compute_output(c, 0, whole.dtype, whole.rank, whole.shape));
    for (int64_t i = 0, first = 0; i < sequence->shape[0]; i++) {
        int axis;
        TRY(as_part(c, collection_item(sequence, i), &part, &axis));
        copy_part(&part, 0, c->outputs, first, axis, part.shape[axis]);
        first += part.shape[axis];
    }
    return SARD_OK;
}

static void grad_concat(const Grad *g) {
    Builder *b = g->builder;
    Value *sequence = g->node->inputs[0], *lengths = NULL;
    int64_t axis = node_int(g->node, "axis", 0);
    if (!node_int(g->node, "new_axis", 0)) {
        Builder body = body_builder(b);
        Value *shape = build_shape(&body, body_input_item(&body, sequence));
        body_output(&body, OP(&body, "Gather", shape, INTS(b, axis)));
        lengths = OP_WITH(b, "SequenceMap", ATTRS(attr_body("body", &body)), sequence);
        lengths = OP_WITH(b, "ConcatFromSequence", ATTRS(attr_int("axis", 0)), lengths);
    }
    Attrs attrs = ATTRS(attr_int("axis", axis), attr_int("keepdims", lengths != NULL));
    g->dx[0] = OP_WITH(b, "SplitToSequence", attrs, g->dy[0], lengths);
}

OPERATORS(split_concat) = {
    {.name = "SplitToSequence",
     .oldest = 11,
     .infer = infer_split,
     .compute = compute_split,
     .grad = grad_split},
    {.name = "ConcatFromSequence",
     .oldest = 11,
     .traits = OP_INFERS_FROM_LESS,
     .infer = infer_concat,
     .compute = compute_concat,
     .grad = grad_concat},
    END_OF_OPERATORS,
};
