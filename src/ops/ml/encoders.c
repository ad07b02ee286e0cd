/* LabelEncoder, CategoryMapper and OneHotEncoder: each looks its input's elements up. */
#include "ops/ml/lists.h"

#include <inttypes.h>
#include <string.h>

enum { LISTS_OF_ANY_TYPE = 2, MOST_CHARACTERS_SHOWN = 100 };

typedef struct Mapping {
    Tensor keys, values;
    Tensor fallback; /* the value of any other key */
    Vocabulary vocabulary;
} Mapping;

/* CategoryMapper and the first LabelEncoder go either way, as the input's type says. */
typedef struct Mappings {
    Mapping forward, backward;
} Mappings;

static Status read_fallback(const Prepare *p, DType dtype, Tensor *fallback) {
    if (node_attr(p->node, "default_tensor")) {
        *fallback = list_vector(p->node, "default_tensor");
        if (fallback->dtype != dtype || fallback->shape[0] != 1)
            return PREPARE_FAIL(p, "default_tensor must be one element of %s", dtype_name(dtype));
        return SARD_OK;
    }
    *fallback = (Tensor){.dtype = dtype, .data = NEW(p->arena, String)};
    TRY_MEMORY(fallback->data, p->error);
    const char *text = node_string(p->node, "default_string", "_Unused");
    if (dtype == SARD_STRING)
        *(String *)fallback->data = (String){text, strlen(text)};
    else if (dtype_is(dtype, TYPES_FLOAT))
        narrow_from_reals(dtype, &(double){node_float(p->node, "default_float", -0.0)}, 1,
                          fallback->data);
    else
        narrow_from_ints(dtype, &(int64_t){node_int(p->node, "default_int64", -1)}, 1,
                         fallback->data);
    return SARD_OK;
}

static Status mapping_init(const Prepare *p, const Tensor *keys, const Tensor *values,
                           Mapping *mapping) {
    if (keys->shape[0] != values->shape[0] || !keys->shape[0])
        return PREPARE_FAIL(p, "it has %" PRId64 " keys and %" PRId64 " values", keys->shape[0],
                            values->shape[0]);
    *mapping = (Mapping){*keys, *values};
    TRY(read_fallback(p, values->dtype, &mapping->fallback));
    return vocabulary_init(&mapping->vocabulary, keys, p->arena, p->error);
}

static Status prepare_mappings(Prepare *p, const Tensor *keys, const Tensor *values,
                               bool is_two_way) {
    Mappings *mappings = NEW(p->arena, Mappings);
    TRY_MEMORY(mappings, p->error);
    p->tables = mappings;
    TRY(mapping_init(p, keys, values, &mappings->forward));
    /* NOLINTNEXTLINE(readability-suspicious-call-argument): the other way round, on purpose */
    return is_two_way ? mapping_init(p, values, keys, &mappings->backward) : SARD_OK;
}

static Status prepare_class_list(Prepare *p) {
    Tensor classes;
    TRY(first_list(p, NAMES("classes_strings"), &classes));
    int64_t *places = NEW_ARRAY(p->arena, int64_t, classes.shape[0]);
    TRY_MEMORY(places, p->error);
    for (int64_t i = 0; i < classes.shape[0]; i++)
        places[i] = i;
    return prepare_mappings(p, &classes, &(Tensor){SARD_INT64, 1, {classes.shape[0]}, places},
                            true);
}

static Status prepare_label_encoder(Prepare *p) {
    Tensor keys, values;
    if (p->node->opset < LISTS_OF_ANY_TYPE)
        return prepare_class_list(p);
    TRY(first_list(p, NAMES("keys_tensor", "keys_strings", "keys_int64s", "keys_floats"), &keys));
    TRY(first_list(p, NAMES("values_tensor", "values_strings", "values_int64s", "values_floats"),
                   &values));
    return prepare_mappings(p, &keys, &values, false);
}

static Status prepare_category_mapper(Prepare *p) {
    Tensor strings, ints;
    TRY(first_list(p, NAMES("cats_strings"), &strings));
    TRY(first_list(p, NAMES("cats_int64s"), &ints));
    return prepare_mappings(p, &strings, &ints, true);
}

static const Mapping *mapping_from(const Node *node, DType dtype) {
    const Mappings *mappings = node_tables(node);
    return mappings->backward.keys.dtype == dtype ? &mappings->backward : &mappings->forward;
}

static Status infer_mapped(Infer *in) {
    const Facts *x = in->inputs[0];
    const Mapping *mapping = mapping_from(in->node, x->dtype);
    if (mapping->keys.dtype != x->dtype)
        return INFER_FAIL(in, "its keys are %s", dtype_name(mapping->keys.dtype));
    return infer_output(in, 0, mapping->values.dtype, x->rank, x->dims);
}

static Status eval_mapped(const Eval *e) {
    const Tensor *x = e->inputs[0];
    const Mapping *mapping = mapping_from(e->node, x->dtype);
    for (int64_t i = 0, count = tensor_count(x); i < count; i++) {
        int64_t place = vocabulary_find(&mapping->vocabulary, x, i);
        copy_element(place == NOT_FOUND ? &mapping->fallback : &mapping->values, MAX(place, 0),
                     e->outputs[0], i);
    }
    return SARD_OK;
}

static Status prepare_one_hot(Prepare *p) {
    Mapping *categories = NEW(p->arena, Mapping);
    TRY_MEMORY(categories, p->error);
    p->tables = categories;
    TRY(first_list(p, NAMES("cats_strings", "cats_int64s"), &categories->keys));
    if (!categories->keys.shape[0])
        return PREPARE_FAIL(p, "it has no categories");
    return vocabulary_init(&categories->vocabulary, &categories->keys, p->arena, p->error);
}

static Status infer_one_hot(Infer *in) {
    const Mapping *categories = node_tables(in->node);
    if ((categories->keys.dtype == SARD_STRING) != (in->inputs[0]->dtype == SARD_STRING))
        return INFER_FAIL(in, "its categories are %s", dtype_name(categories->keys.dtype));
    DimList shape = facts_shape(in->inputs[0]);
    shape.at[shape.count++] = dim_of(categories->keys.shape[0]);
    return infer_output(in, 0, SARD_FLOAT32, shape.count, shape.at);
}

static Status refuse_category(const Eval *e, const Tensor *x, int64_t index) {
    if (x->dtype != SARD_STRING)
        return EVAL_FAIL(e, "%" PRId64 " is not one of its categories", tensor_int_at(x, index));
    String text = ((const String *)x->data)[index];
    return EVAL_FAIL(e, "'%.*s' is not one of its categories",
                     (int)MIN(text.size, MOST_CHARACTERS_SHOWN), text.size ? text.data : "");
}

static Status eval_one_hot(const Eval *e) {
    static const float ONE = 1;
    const Mapping *categories = node_tables(e->node);
    const Tensor *y = e->outputs[0];
    Tensor x = *e->inputs[0];
    if (dtype_is(x.dtype, TYPES_FLOAT)) {
        x.data = eval_ints(e, e->inputs[0]);
        x.dtype = SARD_INT64;
        TRY_MEMORY(x.data, e->error);
    }
    memset(y->data, 0, tensor_bytes(y));
    for (int64_t i = 0, count = tensor_count(&x); i < count; i++) {
        int64_t place = vocabulary_find(&categories->vocabulary, &x, i);
        if (place != NOT_FOUND)
            memcpy(tensor_element(y, i * categories->keys.shape[0] + place), &ONE, sizeof ONE);
        else if (!node_int(e->node, "zeros", 1))
            return refuse_category(e, &x, i);
    }
    return SARD_OK;
}

#define ENCODER(type, prepare_it, kind)                                                            \
    {                                                                                              \
        .name = "ai.onnx.ml." type, .traits = OP_FLAT | OP_HANDLES_STRINGS,                        \
        .prepare = (prepare_it), .infer = infer_##kind, .eval = eval_##kind                        \
    }

OPERATORS(encoders) = {
    ENCODER("LabelEncoder", prepare_label_encoder, mapped),
    ENCODER("CategoryMapper", prepare_category_mapper, mapped),
    ENCODER("OneHotEncoder", prepare_one_hot, one_hot),
    END_OF_OPERATORS,
};
