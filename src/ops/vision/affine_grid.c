#include "ops/window/coordinates.h"

enum { THETA, SIZE };

/* The number of spatial axes; UNKNOWN_RANK if neither input fixes it. */
static int rank_of(const Facts *theta, const Facts *size) {
    int64_t rank = facts_shape_is_fixed(size)     ? MAX(facts_fixed_count(size) - 2, 0)
                   : dim_is_fixed(theta->dims[1]) ? theta->dims[1].constant
                                                  : UNKNOWN_RANK;
    return (int)MIN(rank, MAX_RANK);
}

static Status infer(Infer *in) {
    const Facts *theta = in->inputs[THETA];
    if (theta->rank != 3 || in->inputs[SIZE]->rank != 1)
        return INFER_FAIL(in, "its theta must have rank 3, and its size rank 1");
    int rank = rank_of(theta, in->inputs[SIZE]);
    if (rank == UNKNOWN_RANK)
        return infer_output_unsized(in, 0, theta->dtype, UNKNOWN_RANK);
    if (rank != 2 && rank != 3)
        return INFER_FAIL(in, "its size must have 2 or 3 spatial axes");
    DimList size, shape = {rank + 2, {theta->dims[0]}};
    bool is_known = facts_contents(in->inputs[SIZE], &size);
    Dim batch = is_known ? size.at[0] : theta->dims[0];
    TRY(infer_same_shape(in, theta, 3, (Dim[]){batch, dim_of(rank), dim_of(rank + 1)}));
    for (int i = 0; i < rank; i++)
        shape.at[i + 1] = is_known ? size.at[i + 2] : dim_unknown(in->symbols);
    shape.at[rank + 1] = dim_of(rank);
    return infer_output(in, 0, theta->dtype, shape.count, shape.at);
}

/* [points, rank], from -1 to 1, with the innermost axis first. */
static Value *build_points(Builder *b, const Node *node, Value *sizes, int rank, DType dtype) {
    Value *one = build_int(b, 1);
    Value *doubled = OP(b, "Mul", build_coordinates(b, sizes, rank), build_int(b, 2));
    Value *centred = OP(b, "Sub", doubled, OP(b, "Sub", sizes, one));
    Value *extents =
        node_int(node, "align_corners", 0) ? OP(b, "Max", OP(b, "Sub", sizes, one), one) : sizes;
    Value *points = OP(b, "Div", build_cast(b, centred, dtype), build_cast(b, extents, dtype));
    return OP_WITH(b, "Gather", ATTRS(attr_int("axis", 1)), points,
                   rank == 2 ? INTS(b, 1, 0) : INTS(b, 2, 1, 0));
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *theta = node->inputs[THETA], *size = node->inputs[SIZE];
    int rank = rank_of(&theta->facts, &size->facts);
    if (rank == UNKNOWN_RANK) {
        builder_fail(b, SARD_UNSUPPORTED, "the length of its size depends on data");
        return;
    }
    Value *wide = build_widened(b, theta), *sizes = build_part(b, size, 2, rank + 2);
    Value *points = OP(b, "Pad", build_points(b, node, sizes, rank, wide->facts.dtype),
                       INTS(b, 0, 0, 0, 1), build_scalar_like(b, wide, 1));
    Value *grid = OP(b, "MatMul", points, build_swap_last_axes(b, wide));
    Value *shape = build_concat(b, 0, VALUES(build_sizes(b, theta, 0, 1), sizes, INTS(b, rank)));
    results[0] = build_cast(b, build_reshape(b, grid, shape), theta->facts.dtype);
}

OPERATORS(affine_grid) = {
    {.name = "AffineGrid", .oldest = 20, .infer = infer, .expand = expand},
    END_OF_OPERATORS,
};
