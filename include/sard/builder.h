/* Building a model, or building on to one.
 *
 * Each call infers its result's type and shape at once. The first error sticks: later calls do
 * nothing and give NULL, so check once, with sard_builder_finish. Values belong to the builder. */
#ifndef SARD_BUILDER_H
#define SARD_BUILDER_H

#include <sard/model.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sard_builder sard_builder;

/* 0 picks the default opset, 21. These give NULL only when memory runs out, and every call below
 * accepts that NULL. */
SARD_API sard_builder *sard_builder_new(int opset);
SARD_API sard_builder *sard_builder_from_model(const sard_model *model);
SARD_API void sard_builder_free(sard_builder *builder);

/* Reports the sticky error, if there is one. */
SARD_API sard_status sard_builder_check(const sard_builder *builder, sard_error **error);
/* The same, and clears it. The call that failed added nothing, so building can go on. */
SARD_API sard_status sard_builder_take_error(sard_builder *builder, sard_error **error);
/* The model as built so far. The builder stays usable. */
SARD_API sard_status sard_builder_finish(const sard_builder *builder, sard_model **model,
                                         sard_error **error);

/* New names start with the scopes, each followed by '/'. Inputs and outputs are named as given. */
SARD_API void sard_builder_push_scope(sard_builder *builder, const char *name);
SARD_API void sard_builder_pop_scope(sard_builder *builder);
SARD_API sard_value *sard_builder_value(sard_builder *builder, const char *name);

/* A size is a number, or SARD_DIM(name); a negative number leaves it unnamed. */
typedef struct sard_dim {
    int64_t size;
    const char *name;
} sard_dim;

typedef struct sard_shape {
    const sard_dim *items;
    size_t count;
} sard_shape;

#define SARD_DIM(text) ((sard_dim){-1, (text)})
#define SARD_SCALAR_SHAPE ((sard_shape){NULL, 0})
/* SARD_SHAPE(SARD_DIM("batch"), 1, 28, 28), for up to eight sizes. */
#define SARD_SHAPE(...)                                                                            \
    SARD_LIST_OF(sard_shape, sard_dim,                                                             \
                 SARD_PICK_(__VA_ARGS__, SARD_D8_, SARD_D7_, SARD_D6_, SARD_D5_, SARD_D4_,         \
                            SARD_D3_, SARD_D2_, SARD_D1_, 0)(__VA_ARGS__))
#define SARD_PICK_(a, b, c, d, e, f, g, h, picked, ...) picked
#define SARD_D1_(x) _Generic((x), sard_dim : sard_same_dim_, default : sard_fixed_dim_)(x)
#define SARD_D2_(x, ...) SARD_D1_(x), SARD_D1_(__VA_ARGS__)
#define SARD_D3_(x, ...) SARD_D1_(x), SARD_D2_(__VA_ARGS__)
#define SARD_D4_(x, ...) SARD_D1_(x), SARD_D3_(__VA_ARGS__)
#define SARD_D5_(x, ...) SARD_D1_(x), SARD_D4_(__VA_ARGS__)
#define SARD_D6_(x, ...) SARD_D1_(x), SARD_D5_(__VA_ARGS__)
#define SARD_D7_(x, ...) SARD_D1_(x), SARD_D6_(__VA_ARGS__)
#define SARD_D8_(x, ...) SARD_D1_(x), SARD_D7_(__VA_ARGS__)

#ifndef SARD_DECLARATIONS_ONLY /* for tools that generate bindings from these headers */
static inline sard_dim sard_same_dim_(sard_dim dim) {
    return dim;
}

static inline sard_dim sard_fixed_dim_(int64_t size) {
    sard_dim dim = {size, NULL};
    return dim;
}
#endif

SARD_API sard_value *sard_input(sard_builder *builder, const char *name, sard_dtype dtype,
                                sard_shape shape);
/* These copy the tensor. A parameter is trained and a constant is not. `name` may be NULL. */
SARD_API sard_value *sard_parameter(sard_builder *builder, const char *name,
                                    const sard_tensor *tensor);
SARD_API sard_value *sard_constant(sard_builder *builder, const char *name,
                                   const sard_tensor *tensor);
/* Makes the value an output, under `name` or, for NULL, under its own. */
SARD_API sard_value *sard_output(sard_builder *builder, sard_value *value, const char *name);

/* Numbered as in ONNX's AttributeProto. */
typedef enum sard_attribute_kind {
    SARD_ATTRIBUTE_FLOAT = 1,
    SARD_ATTRIBUTE_INT = 2,
    SARD_ATTRIBUTE_STRING = 3,
    SARD_ATTRIBUTE_TENSOR = 4,
    SARD_ATTRIBUTE_FLOATS = 6,
    SARD_ATTRIBUTE_INTS = 7,
    SARD_ATTRIBUTE_STRINGS = 8
} sard_attribute_kind;

/* `values` points to `count` of int64_t, double, const char * or const sard_tensor *. Integers are
 * accepted where the operator takes floats. */
typedef struct sard_attribute {
    const char *name;
    sard_attribute_kind kind;
    const void *values;
    size_t count;
} sard_attribute;

typedef struct sard_attributes {
    const sard_attribute *items;
    size_t count;
} sard_attributes;

typedef struct sard_values {
    sard_value *const *items;
    size_t count;
} sard_values;

#define SARD_ATTRIBUTE_OF_(name, kind, item, ...)                                                  \
    { name, kind, (item[]){__VA_ARGS__}, sizeof((item[]){__VA_ARGS__}) / sizeof(item) }
#define SARD_ATTR_INT(name, value) SARD_ATTRIBUTE_OF_(name, SARD_ATTRIBUTE_INT, int64_t, value)
#define SARD_ATTR_INTS(name, ...)                                                                  \
    SARD_ATTRIBUTE_OF_(name, SARD_ATTRIBUTE_INTS, int64_t, __VA_ARGS__)
#define SARD_ATTR_FLOAT(name, value) SARD_ATTRIBUTE_OF_(name, SARD_ATTRIBUTE_FLOAT, double, value)
#define SARD_ATTR_FLOATS(name, ...)                                                                \
    SARD_ATTRIBUTE_OF_(name, SARD_ATTRIBUTE_FLOATS, double, __VA_ARGS__)
#define SARD_ATTR_STRING(name, value)                                                              \
    SARD_ATTRIBUTE_OF_(name, SARD_ATTRIBUTE_STRING, const char *, value)
#define SARD_ATTRIBUTES(...) SARD_LIST_OF(sard_attributes, sard_attribute, __VA_ARGS__)
#define SARD_NO_ATTRIBUTES ((sard_attributes){NULL, 0})
#define SARD_VALUES(...) SARD_LIST_OF(sard_values, sard_value *, __VA_ARGS__)

/* Adds a node of ONNX's own domain with one output. NULL omits an optional input. */
SARD_API sard_value *sard_op(sard_builder *builder, const char *type, sard_values inputs,
                             sard_attributes attributes);
/* Adds a node of any domain. A domain that is new to the model is imported at version 1. Where sard
 * lacks the operator, the outputs' types and shapes stay unknown. */
SARD_API void sard_op_outputs(sard_builder *builder, const char *domain, const char *type,
                              sard_values inputs, sard_attributes attributes, sard_value **outputs,
                              size_t output_count);
/* The fewest outputs that the operator has at the builder's opset. */
SARD_API size_t sard_op_fewest_outputs(const sard_builder *builder, const char *domain,
                                       const char *type);

#ifdef __cplusplus
}
#endif
#endif
