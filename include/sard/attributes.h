/* Shapes, types, and the attributes of nodes. */
#ifndef SARD_ATTRIBUTES_H
#define SARD_ATTRIBUTES_H

#include <sard/model.h>

#ifdef __cplusplus
extern "C" {
#endif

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
#define SARD_ANY_SHAPE ((sard_shape){NULL, SIZE_MAX}) /* of unknown rank */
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

/* Numbered as in ONNX's TypeProto. */
typedef enum sard_type_kind {
    SARD_TYPE_TENSOR = 1,
    SARD_TYPE_SEQUENCE = 4,
    SARD_TYPE_MAP = 5,
    SARD_TYPE_SPARSE_TENSOR = 8,
    SARD_TYPE_OPTIONAL = 9
} sard_type_kind;

typedef struct sard_type {
    sard_type_kind kind;
    sard_dtype dtype;                /* of a tensor's elements, or of a map's keys */
    sard_shape shape;                /* of a tensor */
    const struct sard_type *element; /* what a sequence, an optional or a map holds */
} sard_type;

#define SARD_TENSOR_TYPE(dtype, shape) (&(sard_type){SARD_TYPE_TENSOR, dtype, shape, NULL})
#define SARD_SEQUENCE_TYPE(element)                                                                \
    (&(sard_type){SARD_TYPE_SEQUENCE, SARD_UNDEFINED, {NULL, 0}, element})
#define SARD_OPTIONAL_TYPE(element)                                                                \
    (&(sard_type){SARD_TYPE_OPTIONAL, SARD_UNDEFINED, {NULL, 0}, element})
#define SARD_MAP_TYPE(key, element) (&(sard_type){SARD_TYPE_MAP, key, {NULL, 0}, element})

/* N values, and their ascending int64 indices into `shape`: N flat ones, or N rows of `rank`. */
typedef struct sard_sparse_tensor {
    const sard_tensor *values, *indices;
    int rank;
    const int64_t *shape;
} sard_sparse_tensor;

/* Numbered as in ONNX's AttributeProto. Beside each is what an attribute's `values` points to. */
typedef enum sard_attribute_kind {
    SARD_ATTRIBUTE_UNSET = 0,
    SARD_ATTRIBUTE_FLOAT = 1,  /* double */
    SARD_ATTRIBUTE_INT = 2,    /* int64_t */
    SARD_ATTRIBUTE_STRING = 3, /* const char * */
    SARD_ATTRIBUTE_TENSOR = 4, /* const sard_tensor * */
    SARD_ATTRIBUTE_GRAPH = 5,  /* sard_builder *, from sard_builder_subgraph */
    SARD_ATTRIBUTE_FLOATS = 6,
    SARD_ATTRIBUTE_INTS = 7,
    SARD_ATTRIBUTE_STRINGS = 8,
    SARD_ATTRIBUTE_TENSORS = 9,
    SARD_ATTRIBUTE_GRAPHS = 10,
    SARD_ATTRIBUTE_SPARSE_TENSOR = 11, /* const sard_sparse_tensor * */
    SARD_ATTRIBUTE_SPARSE_TENSORS = 12,
    SARD_ATTRIBUTE_TYPE_PROTO = 13, /* const sard_type * */
    SARD_ATTRIBUTE_TYPE_PROTOS = 14,
    /* Not one of ONNX's. In a function: the name, a const char *, of the attribute to pass on. */
    SARD_ATTRIBUTE_REFERENCE = 100
} sard_attribute_kind;

/* `values` points to `count` items, which the builder copies. Integers are accepted where the
 * operator takes floats. */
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
#define SARD_ATTR_STRINGS(name, ...)                                                               \
    SARD_ATTRIBUTE_OF_(name, SARD_ATTRIBUTE_STRINGS, const char *, __VA_ARGS__)
#define SARD_ATTR_TENSOR(name, value)                                                              \
    SARD_ATTRIBUTE_OF_(name, SARD_ATTRIBUTE_TENSOR, const sard_tensor *, value)
#define SARD_ATTR_GRAPH(name, value)                                                               \
    SARD_ATTRIBUTE_OF_(name, SARD_ATTRIBUTE_GRAPH, struct sard_builder *, value)
#define SARD_ATTR_REFERENCE(name, value)                                                           \
    SARD_ATTRIBUTE_OF_(name, SARD_ATTRIBUTE_REFERENCE, const char *, value)
#define SARD_ATTRIBUTES(...) SARD_LIST_OF(sard_attributes, sard_attribute, __VA_ARGS__)
#define SARD_NO_ATTRIBUTES ((sard_attributes){NULL, 0})

/* Reading. What these give belongs to the model or the builder; an index out of range gives NULL.
 */

typedef struct sard_graph sard_graph;

/* The node that computes the value, or NULL. */
SARD_API const sard_node *sard_value_node(const sard_value *value);
/* The names of the attributes that are set, in their stored order. */
SARD_API const char *sard_node_attribute(const sard_node *node, size_t index);
/* Whether it is set. A default is not. */
SARD_API bool sard_node_has_attribute(const sard_node *node, const char *name);
/* The attributes that are set, in ONNX's text syntax ("axis = 1, pads = [0, 1]"), as a vector of
 * uint8 with a NUL after its end. */
SARD_API sard_status sard_node_attributes_text(const sard_node *node, sard_tensor **text,
                                               sard_error **error);

/* The rest fall back on the operator's default. With neither, the kind is SARD_ATTRIBUTE_UNSET. */
SARD_API sard_attribute_kind sard_node_attribute_kind(const sard_node *node, const char *name);
/* The length of a list, or 1 for a single value. */
SARD_API size_t sard_node_attribute_count(const sard_node *node, const char *name);
/* These store item `index` of a list, or for 0 a single value. Another kind is an error. */
SARD_API sard_status sard_node_get_int(const sard_node *node, const char *name, size_t index,
                                       int64_t *value, sard_error **error);
SARD_API sard_status sard_node_get_float(const sard_node *node, const char *name, size_t index,
                                         double *value, sard_error **error);
SARD_API sard_status sard_node_get_string(const sard_node *node, const char *name, size_t index,
                                          const char **value, sard_error **error);
SARD_API sard_status sard_node_get_tensor(const sard_node *node, const char *name, size_t index,
                                          const sard_tensor **value, sard_error **error);
SARD_API sard_status sard_node_get_graph(const sard_node *node, const char *name, size_t index,
                                         const sard_graph **value, sard_error **error);
SARD_API sard_status sard_node_get_sparse_tensor(const sard_node *node, const char *name,
                                                 size_t index, sard_sparse_tensor *value,
                                                 sard_error **error);
SARD_API sard_status sard_node_get_type(const sard_node *node, const char *name, size_t index,
                                        const sard_type **value, sard_error **error);

/* The parts of a subgraph, or of a builder's graph. */
SARD_API const char *sard_graph_name(const sard_graph *graph);
SARD_API const sard_value *sard_graph_input(const sard_graph *graph, size_t index);
SARD_API const sard_value *sard_graph_output(const sard_graph *graph, size_t index);
SARD_API const sard_value *sard_graph_initializer(const sard_graph *graph, size_t index);
SARD_API const sard_node *sard_graph_node(const sard_graph *graph, size_t index);

#ifdef __cplusplus
}
#endif
#endif
