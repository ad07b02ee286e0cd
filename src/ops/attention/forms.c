#include "ops/attention/forms.h"

#include "ops/index/positions.h"
#include <inttypes.h>
#include <string.h>

Status infer_share(const Infer *in, Dim total, int64_t parts, Dim *share) {
    if (parts < 1 || (dim_is_fixed(total) && total.constant % parts != 0))
        return INFER_FAIL(in, "a size of %s does not divide into %" PRId64 " equal parts",
                          dim_text(total).text, parts);
    *share = dim_floor_divide(in->symbols, total, dim_of(parts));
    return SARD_OK;
}

Status infer_rank(const Infer *in, const Facts *x, const char *name, int rank) {
    if (x->rank != rank)
        return INFER_FAIL(in, "its input %s must have rank %d, not %d", name, rank, x->rank);
    return SARD_OK;
}

Status infer_head_count(const Infer *in, const char *attribute, int64_t *heads) {
    *heads = node_int(in->node, attribute, 0);
    if (*heads < 1 || *heads > INT32_MAX)
        return INFER_FAIL(in, "its attribute '%s' must give a positive number of heads", attribute);
    return SARD_OK;
}

Status infer_heads(const Infer *in, const Facts *x, const char *attribute, HeadShape *shape) {
    if (x->rank == 4) {
        *shape = (HeadShape){x->dims[0], x->dims[2], x->dims[1], x->dims[3]};
        return SARD_OK;
    }
    if (x->rank != 3)
        return INFER_FAIL(in, "a tensor of heads must have rank 3 or 4, not %d", x->rank);
    int64_t heads;
    TRY(infer_head_count(in, attribute, &heads));
    *shape = (HeadShape){x->dims[0], x->dims[1], dim_of(heads)};
    return infer_share(in, x->dims[2], heads, &shape->size);
}

Status infer_packed_output(Infer *in, int index, DType dtype, HeadShape shape) {
    Dim width = dim_multiply(in->symbols, shape.heads, shape.size);
    return infer_output(in, index, dtype, 3, (Dim[]){shape.batch, shape.length, width});
}

Status infer_output_by_head(Infer *in, int index, DType dtype, HeadShape shape) {
    return infer_output(in, index, dtype, 4,
                        (Dim[]){shape.batch, shape.heads, shape.length, shape.size});
}

Status infer_refuse(const Infer *in, bool is_set, const char *option) {
    return is_set ? FAIL(in->error, SARD_UNSUPPORTED, "sard does not support its %s", option)
                  : SARD_OK;
}

bool has_output(const Node *node, int index) {
    return index < node->output_count &&
           (!node->outputs[index]->name || *node->outputs[index]->name);
}

void set_results(const Node *node, Value *const *outputs, Value **results) {
    memcpy(results, outputs, (size_t)node->output_count * sizeof(Value *));
}

Value *build_size_of(Builder *b, Value *x, int axis) {
    return build_sizes(b, x, axis, axis + 1);
}

Value *build_counting_along(Builder *b, Value *size, int axis, int rank) {
    Value *numbers = build_counting(b, OP(b, "Squeeze", size, INTS(b, 0)));
    uint32_t others = axis_range(0, rank) & ~(1U << axis);
    return others ? OP(b, "Unsqueeze", numbers, build_axes(b, others)) : numbers;
}

/* Gather does the checking. It would count a negative index from the end, so those are moved out of
 * its range. */
Value *build_checked_indices(Builder *b, Value *indices, Value *size) {
    Value *wide = build_cast(b, indices, SARD_INT64);
    Value *moved = OP(b, "Where", OP(b, "Less", wide, build_int(b, 0)),
                      OP(b, "Squeeze", size, INTS(b, 0)), wide);
    return OP(b, "Gather", build_counting_along(b, size, 0, 1), moved);
}

Value *build_by_example(Builder *b, Value *x, int rank) {
    uint32_t added = axis_range(x->facts.rank, rank);
    return added ? OP(b, "Unsqueeze", x, build_axes(b, added)) : x;
}

Value *build_with_axis(Builder *b, Value *x, int axis) {
    return OP(b, "Unsqueeze", x, INTS(b, axis));
}

Value *build_zeros(Builder *b, DType dtype, Value *shape) {
    return OP(b, "Expand", build_scalar(b, dtype, 0), shape);
}

Value *build_slice_along(Builder *b, Value *x, int axis, Value *first, Value *end) {
    return OP(b, "Slice", x, first ? first : INTS(b, 0), end ? end : INTS(b, INT64_MAX),
              INTS(b, axis));
}

Value *build_plus(Builder *b, Value *x, Value *y) {
    if (x && y)
        return OP(b, "Add", x, y);
    return x ? x : y;
}

Value *build_swish(Builder *b, Value *x, double alpha) {
    return OP_WITH(b, "Swish", ATTRS(attr_float("alpha", alpha)), x);
}

Value *build_split_heads(Builder *b, Value *x, Value *heads) {
    Value *size = OP(b, "Div", build_size_of(b, x, 2), heads);
    return build_reshape(b, x, build_concat(b, 0, VALUES(build_sizes(b, x, 0, 2), heads, size)));
}

Value *build_packed_heads(Builder *b, Value *x) {
    Value *width = OP(b, "Mul", build_size_of(b, x, 2), build_size_of(b, x, 3));
    return build_reshape(b, x, build_concat(b, 0, VALUES(build_sizes(b, x, 0, 2), width)));
}

Value *build_swapped_heads(Builder *b, Value *x) {
    return OP_WITH(b, "Transpose", ATTRS(attr_ints("perm", 4, (const int64_t[]){0, 2, 1, 3})), x);
}

Value *build_by_position(Builder *b, const Node *node, Value *x, const char *attribute) {
    return x->facts.rank == 4 ? build_swapped_heads(b, x)
                              : build_split_heads(b, x, INTS(b, node_int(node, attribute, 1)));
}
