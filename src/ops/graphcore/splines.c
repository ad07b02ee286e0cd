/* The two halves of a B-spline convolution over the edges of a graph. */
#include "ops/graphcore/composite.h"

enum { HIGHEST_DEGREE = 3, MOST_PRODUCTS = 1 << 20 };

/* By degree, power and piece: the uniform B-spline's coefficients, in sixths. */
static const int64_t SIXTHS[][HIGHEST_DEGREE + 1][HIGHEST_DEGREE + 1] = {
    {{6}},
    {{6, 0}, {-6, 6}},
    {{3, 3, 0}, {-6, 6, 0}, {3, -6, 3}},
    {{1, 4, 1, 0}, {-3, 0, 3, 0}, {3, -6, 3, 0}, {-1, 3, -3, 1}},
};

/* Each piece's value at the fractions [..., 1], along the last axis. */
static Value *pieces_at(Builder *b, Value *fractions, int degree) {
    Value *sum = build_filled_like(b, fractions, 0);
    for (int power = degree; power >= 0; power--)
        sum = OP(b, "Add", OP(b, "Mul", sum, fractions),
                 build_cast(b, build_ints(b, degree + 1, SIXTHS[degree][power]),
                            fractions->facts.dtype));
    return OP(b, "Div", sum, build_scalar_like(b, sum, 6));
}

/* Pairs each of `next` [E, P, 1] with each of `so_far` [E, 1, S], as [E, 1, P * S]. */
static Value *paired(Builder *b, const char *operation, Value *next, Value *so_far, int64_t count) {
    return OP(b, "Reshape", OP(b, operation, next, so_far), INTS(b, 0, 1, count));
}

static Value *column(Builder *b, Value *x, int64_t index) {
    return OP(b, "Unsqueeze", build_gather(b, x, 1, build_int(b, index)), INTS(b, 2));
}

static void expand_basis(Builder *b, const Node *node, Value **results) {
    Value *pseudo = build_widened(b, node->inputs[0]);
    int64_t degree = int_setting(node, "degree");
    if (!require(b, degree >= 0 && degree <= HIGHEST_DEGREE, "its degree must be 0 to 3") ||
        !require_rank(b, node, 0, 2) || !require_shape(b, node, 1, 1, pseudo->facts.dims + 1) ||
        !require_shape(b, node, 2, 1, pseudo->facts.dims + 1))
        return;
    Dim dimensions = pseudo->facts.dims[1];
    if (!dim_is_fixed(dimensions))
        builder_fail(b, SARD_UNSUPPORTED, "its number of dimensions is not fixed");
    require(b, dimensions.constant > 0 && dimensions.constant <= MAX_CONTENTS,
            "it takes 1 to %d dimensions", MAX_CONTENTS);
    Value *sizes = build_cast(b, node->inputs[1], SARD_INT64);
    Value *spans =
        OP(b, "Sub", sizes,
           OP(b, "Mul", build_cast(b, node->inputs[2], SARD_INT64), build_int(b, degree)));
    Value *places = OP(b, "Unsqueeze",
                       OP(b, "Mul", pseudo, build_cast(b, spans, pseudo->facts.dtype)), INTS(b, 2));
    Value *cells = OP(b, "Floor", places),
          *pieces = pieces_at(b, OP(b, "Sub", places, cells), (int)degree);
    Value *knots =
        OP(b, "Mod",
           OP(b, "Add", build_cast(b, cells, SARD_INT64), build_count(b, build_int(b, degree + 1))),
           OP(b, "Unsqueeze", sizes, INTS(b, 1)));
    Value *basis = build_scalar_like(b, pseudo, 1), *indices = build_int(b, 0),
          *step = build_int(b, 1);
    for (int64_t d = 0, count = 1; d < dimensions.constant && b->status == SARD_OK; d++) {
        count *= degree + 1;
        require(b, count <= MOST_PRODUCTS, "it would give over %d products an edge", MOST_PRODUCTS);
        basis = paired(b, "Mul", column(b, pieces, d), basis, count);
        indices = paired(b, "Add", OP(b, "Mul", column(b, knots, d), step), indices, count);
        step = OP(b, "Mul", step, build_gather(b, sizes, 0, build_int(b, d)));
    }
    results[0] = build_cast(b, OP(b, "Squeeze", basis, INTS(b, 1)), node->inputs[0]->facts.dtype);
    results[1] = build_cast(b, OP(b, "Squeeze", indices, INTS(b, 1)), SARD_INT32);
}

/* The blend goes into the features, so that no edge gets a copy of its weights. */
static void expand_weighting(Builder *b, const Node *node, Value **results) {
    enum { X, WEIGHTS, BASIS, INDICES };
    Value *x = node->inputs[X], *w = node->inputs[WEIGHTS], *basis = node->inputs[BASIS];
    if (!require_rank(b, node, X, 2) || !require_rank(b, node, WEIGHTS, 3) ||
        !require_rank(b, node, BASIS, 2))
        return;
    require_shape(b, node, WEIGHTS, 3,
                  (Dim[]){w->facts.dims[0], x->facts.dims[1], w->facts.dims[2]});
    for (int i = BASIS; i <= INDICES; i++)
        require_shape(b, node, i, 2, (Dim[]){x->facts.dims[0], basis->facts.dims[1]});
    Value *edges = build_sizes(b, x, 0, 1), *kernels = build_sizes(b, w, 0, 1);
    Value *blend =
        OP_WITH(b, "ScatterElements", ATTRS(attr_int("axis", 1), attr_string("reduction", "add")),
                OP(b, "Expand", build_scalar_like(b, x, 0), JOIN(b, edges, kernels)),
                build_cast(b, node->inputs[INDICES], SARD_INT64), basis);
    Value *features =
        OP(b, "Mul", OP(b, "Unsqueeze", blend, INTS(b, 2)), OP(b, "Unsqueeze", x, INTS(b, 1)));
    results[0] = OP(b, "MatMul", OP_WITH(b, "Flatten", ATTRS(attr_int("axis", 1)), features),
                    OP_WITH(b, "Flatten", ATTRS(attr_int("axis", 2)), w));
}

OPERATORS(graphcore_splines) = {
    {COMPOSITE(SplineBasis, expand_basis)},
    {COMPOSITE(SplineWeighting, expand_weighting), .roles = {[1] = ROLE_WEIGHT}},
    END_OF_OPERATORS,
};
