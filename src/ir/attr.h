/* Attributes, metadata, and tensors as a file stores them. */
#ifndef SARD_IR_ATTR_H
#define SARD_IR_ATTR_H

#include "ir/tensor.h"
#include <sard/attributes.h>

typedef struct Property {
    const char *key, *value; /* NULL where the file has none */
} Property;

typedef LIST(Property) Metadata;

const char *metadata_get(const Metadata *metadata, const char *key);
/* Never changes the old list, which may be shared with another model. */
bool metadata_set(Metadata *metadata, Arena *arena, const char *key, const char *value);

/* Here and throughout the IR, `unknown` holds the encoded fields of a message that sard does not
 * model. Saving writes them back. */
typedef struct StoredTensor {
    Tensor tensor;
    const char *name;
    Metadata metadata;
    Bytes typed_data;                /* the encoded data fields, if the file did not use raw_data */
    const struct SparseForm *sparse; /* if it is saved as a sparse tensor */
    Bytes unknown;
    bool has_location; /* the file spelled out where the data is */
} StoredTensor;

/* Numbered as in ONNX's AttributeProto. */
typedef enum AttrKind {
    ATTR_UNDEFINED = 0,
    ATTR_FLOAT = 1,
    ATTR_INT = 2,
    ATTR_STRING = 3,
    ATTR_TENSOR = 4,
    ATTR_GRAPH = 5,
    ATTR_FLOATS = 6,
    ATTR_INTS = 7,
    ATTR_STRINGS = 8,
    ATTR_TENSORS = 9,
    ATTR_GRAPHS = 10,
    ATTR_SPARSE_TENSOR = 11,
    ATTR_SPARSE_TENSORS = 12,
    ATTR_TYPE = 13,
    ATTR_TYPES = 14,
} AttrKind;

typedef struct Attr {
    const char *name;
    AttrKind kind;
    size_t count; /* of a list */
    union {
        float real;
        int64_t integer;
        const char *string;
        const StoredTensor *tensor; /* a sparse one too */
        const struct sard_graph *graph;
        const float *reals;
        const int64_t *ints;
        const char *const *strings;
        const sard_type *type;
        /* A list of tensors, graphs, sparse tensors or types. */
        const void *const *objects;
        const void *object;
    };
    /* In a function's body: the attribute of the call that supplies the value. It has none here. */
    const char *reference;
    Bytes encoded; /* from a file: every field but the tensors and graphs */
} Attr;

typedef struct Attrs {
    const Attr *items;
    size_t count;
} Attrs;

#define ATTRS(...) SARD_LIST_OF(Attrs, Attr, __VA_ARGS__)
#define NO_ATTRS ((Attrs){NULL, 0})

static inline Attr attr_int(const char *name, int64_t value) {
    return (Attr){.name = name, .kind = ATTR_INT, .integer = value};
}

static inline Attr attr_float(const char *name, double value) {
    return (Attr){.name = name, .kind = ATTR_FLOAT, .real = (float)value};
}

static inline Attr attr_string(const char *name, const char *value) {
    return (Attr){.name = name, .kind = ATTR_STRING, .string = value};
}

static inline Attr attr_ints(const char *name, int count, const int64_t *values) {
    return (Attr){.name = name, .kind = ATTR_INTS, .count = (size_t)count, .ints = values};
}

static inline Attr attr_tensor(const char *name, const StoredTensor *value) {
    return (Attr){.name = name, .kind = ATTR_TENSOR, .tensor = value};
}

const Attr *attrs_find(Attrs attrs, const char *name);
/* Copies the array and its lists of numbers, with room for `spare` more. Names, strings, tensors
 * and graphs stay borrowed. */
Attr *attrs_copy(Arena *arena, Attrs attrs, size_t spare);
/* Tensors and graphs are equal only if they are the same object. */
bool attrs_equal(Attrs a, Attrs b);
/* Annotations are attributes that start with "__": ONNX's checker allows them on any node. */
bool attr_is_annotation(const Attr *attr);
bool attr_kind_is_list(AttrKind kind);
/* The kind of a list's items; any other kind is its own. */
AttrKind attr_item_kind(AttrKind kind);
/* How many items of `item_kind` it holds, as a list or alone: zero if they are of another kind. */
size_t attr_count_of(const Attr *attr, AttrKind item_kind);
/* One of its strings, tensors, graphs, sparse tensors or types. */
const void *attr_object(const Attr *attr, size_t index);
const char *attr_kind_name(AttrKind kind);

#endif
