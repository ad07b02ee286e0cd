/* The builder's idioms: short sequences of nodes that gradients, expansions and rules share. */
#include "ir/builder.h"

Value *build_cast(Builder *b, Value *x, DType dtype) {
    return x->facts.dtype == dtype ? x : OP_WITH(b, "Cast", ATTRS(attr_int("to", dtype)), x);
}

Value *build_widened(Builder *b, Value *x) {
    bool is_narrow = dtype_is(x->facts.dtype, TYPES_FLOAT) && x->facts.dtype != SARD_FLOAT64;
    return is_narrow ? build_cast(b, x, SARD_FLOAT32) : x;
}

Value *build_shape(Builder *b, Value *x) {
    return x->facts.rank < 0 ? OP(b, "Shape", x) : build_sizes(b, x, 0, x->facts.rank);
}

Value *build_sizes(Builder *b, Value *x, int first, int end) {
    int64_t sizes[MAX_RANK];
    for (int axis = first; axis < end; axis++) {
        if (axis < 0 || axis >= x->facts.rank || !dim_is_fixed(x->facts.dims[axis]))
            return OP_WITH(b, "Shape", ATTRS(attr_int("start", first), attr_int("end", end)), x);
        sizes[axis - first] = x->facts.dims[axis].constant;
    }
    return build_ints(b, MAX(end - first, 0), sizes);
}

Value *build_concat(Builder *b, int axis, Value *const *parts, int count) {
    return build_value(b, "Concat", ATTRS(attr_int("axis", axis)), parts, count);
}

Value *build_reshape(Builder *b, Value *x, Value *shape) {
    return OP_WITH(b, "Reshape", ATTRS(attr_int("allowzero", 1)), x, shape);
}

Value *build_reshape_like(Builder *b, Value *x, Value *like) {
    return facts_same_shape(&x->facts, &like->facts) ? x
                                                     : build_reshape(b, x, build_shape(b, like));
}

Value *build_transpose(Builder *b, Value *x, const int64_t *perm) {
    if (x->facts.rank < 0)
        return builder_fail(b, SARD_UNSUPPORTED, "the rank of an input is not known");
    return OP_WITH(b, "Transpose", ATTRS(attr_ints("perm", x->facts.rank, perm)), x);
}

Value *build_swap_last_axes(Builder *b, Value *x) {
    int64_t perm[MAX_RANK] = {0};
    int rank = x->facts.rank;
    for (int axis = 0; axis < rank; axis++)
        perm[axis] = axis < rank - 2 ? axis : 2 * rank - 3 - axis;
    return build_transpose(b, x, perm);
}

Value *build_reduce(Builder *b, const char *name, Value *x, uint32_t axes, bool keep_dims) {
    if (!axes)
        return x;
    return OP_WITH(b, name, ATTRS(attr_int("keepdims", keep_dims)), x, build_axes(b, axes));
}

Value *build_filled_like(Builder *b, Value *like, double value) {
    Value *scalar = build_scalar_like(b, like, value);
    return like->facts.rank == 0 ? scalar : OP(b, "Expand", scalar, build_shape(b, like));
}

Value *build_unbroadcast(Builder *b, Value *gradient, Value *like) {
    const Facts *full = &gradient->facts, *target = &like->facts;
    int extra = full->rank - target->rank;
    if (target->rank < 0 || extra < 0)
        return builder_fail(b, SARD_UNSUPPORTED, "the rank of a gradient is not known");
    uint32_t summed = 0;
    for (int axis = 0; axis < target->rank; axis++) {
        Dim size = target->dims[axis];
        if (dim_equal(size, full->dims[extra + axis]))
            continue;
        /* A symbolic size may turn out to be 1, which only binding can settle. */
        if (!dim_is_fixed(size))
            return OP(b, "ai.sard.Unbroadcast", gradient, build_shape(b, like));
        summed |= (uint32_t)dim_is(size, 1) << (extra + axis);
    }
    if (!summed)
        return build_reduce(b, "ReduceSum", gradient, axis_range(0, extra), false);
    Value *sum = build_reduce(b, "ReduceSum", gradient, summed | axis_range(0, extra), true);
    return build_reshape_like(b, sum, like);
}
