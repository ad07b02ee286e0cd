#include "ops/index/positions.h"

static Value *build_element_count(Builder *b, Value *shape) {
    Value *count = build_int(b, 1);
    /* Not ReduceProd: a product of single sizes is one that inference follows. */
    for (int64_t axis = 0; axis < facts_fixed_count(&shape->facts); axis++)
        count = OP(b, "Mul", count, OP(b, "Gather", shape, build_int(b, axis)));
    return count;
}

Value *build_size(Builder *b, Value *x, int axis) {
    return OP(b, "Gather", build_shape(b, x), build_int(b, axis));
}

Value *build_counting(Builder *b, Value *count) {
    return OP(b, "Range", build_int(b, 0), count, build_int(b, 1));
}

Value *build_diagonal(Builder *b, Value *rows, Value *columns, int64_t offset) {
    Value *down = OP(b, "Unsqueeze", build_counting(b, rows), INTS(b, 1));
    return OP(b, "Equal", OP(b, "Add", down, build_int(b, offset)), build_counting(b, columns));
}

Value *build_positions(Builder *b, Value *shape) {
    return build_reshape(b, build_counting(b, build_element_count(b, shape)), shape);
}

Value *build_sum_at_positions(Builder *b, Value *values, Value *positions, Value *shape) {
    Value *flat_shape = OP(b, "Reshape", build_element_count(b, shape), INTS(b, 1));
    return build_reshape(b, OP(b, "ai.sard.GatherGrad", values, positions, flat_shape), shape);
}
