/* The operators of ai.onnx.ml that scale, fill in, select and join numeric features. */
#include "ops/ml/lists.h"

#include <math.h>

/* A list that has one element for all features, or one for each. */
static Status check_by_feature(const Infer *in, const char *name) {
    const Facts *x = in->inputs[0];
    Dim features = x->rank ? facts_dim(x, -1) : dim_of(1);
    if (list_length(in->node, name) <= 1 || !dim_is_fixed(features))
        return SARD_OK;
    return check_list_length(in->node, name, features.constant, in->error);
}

/* Such a list in x's type. It has as many elements as x has features, whatever x's shape. */
static Value *build_by_feature(Builder *b, const Node *node, const char *name, Value *x) {
    Value *list = build_cast(b, build_list(b, node, name, 0), x->facts.dtype);
    if (list_length(node, name) == 1)
        return build_reshape(b, list, build_ints(b, 0, NULL));
    return build_reshape(b, list,
                         x->facts.rank > 0 ? build_sizes(b, x, x->facts.rank - 1, x->facts.rank)
                                           : INTS(b, 1));
}

static Status infer_as_floats(Infer *in) {
    return infer_output(in, 0, SARD_FLOAT32, in->inputs[0]->rank, in->inputs[0]->dims);
}

static Status infer_scaler(Infer *in) {
    TRY(check_by_feature(in, "offset"));
    TRY(check_by_feature(in, "scale"));
    return infer_as_floats(in);
}

static void expand_scaler(Builder *b, const Node *node, Value **results) {
    Value *y = node->inputs[0];
    if (y->facts.dtype != SARD_FLOAT64)
        y = build_cast(b, y, SARD_FLOAT32);
    if (list_length(node, "offset"))
        y = OP(b, "Sub", y, build_by_feature(b, node, "offset", y));
    if (list_length(node, "scale"))
        y = OP(b, "Mul", y, build_by_feature(b, node, "scale", y));
    results[0] = build_cast(b, y, SARD_FLOAT32);
}

typedef enum Norm { NORM_MAX, NORM_L1, NORM_L2 } Norm;

static Status read_norm(const Node *node, int *norm, Error *error) {
    return read_choice(node, "norm", "MAX", NAMES("MAX", "L1", "L2"), norm, error);
}

static Status infer_normalizer(Infer *in) {
    int norm;
    if (in->inputs[0]->rank != 1 && in->inputs[0]->rank != 2)
        return INFER_FAIL(in, "its input must have rank 1 or 2");
    TRY(read_norm(in->node, &norm, in->error));
    return infer_as_floats(in);
}

/* MAX is the greatest element, not the greatest magnitude. A row whose norm is zero stays. */
static void expand_normalizer(Builder *b, const Node *node, Value **results) {
    int norm;
    builder_check(b, read_norm(node, &norm, b->error));
    Value *x = build_cast(b, node->inputs[0], SARD_FLOAT32);
    Value *terms = norm == NORM_MAX ? x : norm == NORM_L1 ? OP(b, "Abs", x) : OP(b, "Mul", x, x);
    Value *size = build_reduce(b, norm == NORM_MAX ? "ReduceMax" : "ReduceSum", terms,
                               axis_range(x->facts.rank - 1, x->facts.rank), true);
    size = OP(b, "Where", OP(b, "Equal", size, build_scalar(b, SARD_FLOAT32, 0)),
              build_scalar(b, SARD_FLOAT32, 1), size);
    results[0] = OP(b, "Div", x, norm == NORM_L2 ? OP(b, "Sqrt", size) : size);
}

static const char *imputed_list(DType dtype) {
    return dtype_is(dtype, TYPES_FLOAT) ? "imputed_value_floats" : "imputed_value_int64s";
}

static Status infer_imputer(Infer *in) {
    const char *name = imputed_list(in->inputs[0]->dtype);
    if (!list_length(in->node, name))
        return INFER_FAIL(in, "it needs %s for this input", name);
    TRY(check_by_feature(in, name));
    return infer_like_input(in);
}

static void expand_imputer(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0], *is_missing;
    double replaced = node_float(node, "replaced_value_float", 0);
    if (!dtype_is(x->facts.dtype, TYPES_FLOAT))
        is_missing = OP(b, "Equal", build_cast(b, x, SARD_INT64),
                        build_int(b, node_int(node, "replaced_value_int64", 0)));
    else if (isnan(replaced))
        is_missing = OP(b, "IsNaN", x);
    else
        is_missing = OP(b, "Equal", x, build_scalar_like(b, x, replaced));
    results[0] =
        OP(b, "Where", is_missing, build_by_feature(b, node, imputed_list(x->facts.dtype), x), x);
}

static void expand_binarizer(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0];
    Value *real = dtype_is(x->facts.dtype, TYPES_FLOAT) ? x : build_cast(b, x, SARD_FLOAT64);
    Value *threshold = build_scalar_like(b, real, node_float(node, "threshold", 0));
    results[0] = build_cast(b, OP(b, "Greater", real, threshold), x->facts.dtype);
}

static Status infer_extractor(Infer *in) {
    const Facts *x = in->inputs[0], *indices = in->inputs[1];
    if (x->rank == 0)
        return INFER_FAIL(in, "its input cannot be a scalar");
    DimList shape = x->rank == 1 ? (DimList){2, {dim_of(1)}} : facts_shape(x);
    shape.at[shape.count - 1] = dim_product(in->symbols, indices->dims, indices->rank);
    return infer_output(in, 0, x->dtype, shape.count, shape.at);
}

static Value *at_least_a_row(Builder *b, Value *x) {
    return x->facts.rank == 1 ? OP(b, "Unsqueeze", x, INTS(b, 0)) : x;
}

static void expand_extractor(Builder *b, const Node *node, Value **results) {
    results[0] =
        OP_WITH(b, "Gather", ATTRS(attr_int("axis", -1)), at_least_a_row(b, node->inputs[0]),
                OP(b, "Reshape", node->inputs[1], INTS(b, -1)));
}

static Dim row_count(const Facts *x) {
    return x->rank == 1 ? dim_of(1) : x->dims[0];
}

static Status infer_vectorizer(Infer *in) {
    TRY(check_list_length(in->node, "inputdimensions", in->input_count, in->error));
    const int64_t *widths = node_attr(in->node, "inputdimensions")->ints;
    int64_t total = 0;
    for (int i = 0; i < in->input_count; i++) {
        if (in->inputs[i]->rank == 0)
            return INFER_FAIL(in, "its inputs cannot be scalars");
        if (dim_differ(row_count(in->inputs[i]), row_count(in->inputs[0])))
            return INFER_FAIL(in, "its inputs must have equally many rows");
        if (widths[i] < 0 || __builtin_add_overflow(total, widths[i], &total))
            return INFER_FAIL(in, "inputdimensions is out of range");
    }
    return infer_output(in, 0, SARD_FLOAT32, 2, (Dim[]){row_count(in->inputs[0]), dim_of(total)});
}

/* Each input is cut, or padded with zeros, to its stated width. */
static void expand_vectorizer(Builder *b, const Node *node, Value **results) {
    const int64_t *widths = node_attr(node, "inputdimensions")->ints;
    Value **parts = NEW_ARRAY(b->graph->arena, Value *, node->input_count);
    if (!builder_check_memory(b, parts != NULL))
        return;
    for (int i = 0; i < node->input_count; i++) {
        Value *x =
            OP(b, "Flatten", at_least_a_row(b, build_cast(b, node->inputs[i], SARD_FLOAT32)));
        if (x->facts.rank == 2 && !dim_is(x->facts.dims[1], widths[i]))
            x = OP(b, "Slice", OP(b, "Pad", x, INTS(b, 0, 0, 0, widths[i])), INTS(b, 0),
                   INTS(b, widths[i]), INTS(b, 1));
        parts[i] = x;
    }
    results[0] = build_concat(b, 1, parts, node->input_count);
}

OPERATORS(features) = {
    {.name = "ai.onnx.ml.Scaler", .infer = infer_scaler, .expand = expand_scaler},
    {.name = "ai.onnx.ml.Normalizer", .infer = infer_normalizer, .expand = expand_normalizer},
    {.name = "ai.onnx.ml.Imputer", .infer = infer_imputer, .expand = expand_imputer},
    {.name = "ai.onnx.ml.Binarizer", .infer = infer_like_input, .expand = expand_binarizer},
    {.name = "ai.onnx.ml.ArrayFeatureExtractor",
     .infer = infer_extractor,
     .expand = expand_extractor},
    {.name = "ai.onnx.ml.FeatureVectorizer",
     .infer = infer_vectorizer,
     .expand = expand_vectorizer},
    END_OF_OPERATORS,
};
