/* ZipMap, DictVectorizer and CastMap: from tensors to maps and back. */
#include "ir/collection.h"
#include "ops/elementwise/cast_text.h"
#include "ops/ml/scores.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static Status keep_keys(Prepare *p, const char *const *names) {
    Tensor *keys = NEW(p->arena, Tensor);
    TRY_MEMORY(keys, p->error);
    p->tables = keys;
    TRY(first_list(p, names, keys));
    return keys->shape[0] ? SARD_OK : PREPARE_FAIL(p, "it needs %s or %s", names[0], names[1]);
}

static Status prepare_zip(Prepare *p) {
    return keep_keys(p, NAMES("classlabels_strings", "classlabels_int64s"));
}

static Status infer_zip(Infer *in) {
    const Tensor *labels = node_tables(in->node);
    TRY(infer_scores(in, labels->shape[0], NULL, SARD_FLOAT32, labels->shape[0]));
    in->outputs[0] = (Facts){.kind = VALUE_SEQUENCE, .item_kind = VALUE_MAP, .dtype = SARD_FLOAT32};
    return SARD_OK;
}

/* All the maps share one vector of keys. */
static Status compute_zip(const Compute *c) {
    const Tensor *labels = node_tables(c->node), *x = c->inputs[0];
    int64_t rows = x->rank == 1 ? 1 : x->shape[0], columns = labels->shape[0];
    Tensor keys, map;
    TRY(collection_new(SARD_SEQUENCE, 1, c->scratch, &keys, c->error));
    TRY(collection_store(&keys, 0, labels, c->error));
    TRY(collection_new(SARD_SEQUENCE, rows, c->arena, &c->outputs[0], c->error));
    for (int64_t row = 0; row < rows; row++) {
        Tensor values = {SARD_FLOAT32, 1, {columns}, tensor_element(x, row * columns)};
        TRY(collection_new(SARD_MAP, MAP_ITEMS, c->scratch, &map, c->error));
        collection_share(&map, MAP_KEYS, &keys, 0, 1);
        TRY(collection_store(&map, MAP_VALUES, &values, c->error));
        TRY(collection_store(&c->outputs[0], row, &map, c->error));
    }
    return SARD_OK;
}

static Status check_map(const Infer *in) {
    return in->inputs[0]->kind == VALUE_MAP || facts_are_untyped(in->inputs[0])
               ? SARD_OK
               : INFER_FAIL(in, "its input must be a map");
}

static Status check_keys(const Compute *c, DType dtype) {
    const Tensor *keys = collection_item(c->inputs[0], MAP_KEYS);
    if (keys->dtype == dtype || !keys->shape[0])
        return SARD_OK;
    return EVAL_FAIL(c, "the keys must be %s, not %s", dtype_name(dtype), dtype_name(keys->dtype));
}

/* Output 0 as a row of zeros or empty strings. */
static Status blank_row(const Compute *c, DType dtype, int64_t width) {
    TRY(compute_output(c, 0, dtype, 2, (int64_t[]){1, width}));
    memset(c->outputs[0].data, 0, tensor_bytes(&c->outputs[0]));
    return SARD_OK;
}

static Status prepare_vectorizer(Prepare *p) {
    return keep_keys(p, NAMES("string_vocabulary", "int64_vocabulary"));
}

static Status infer_vectorizer(Infer *in) {
    const Tensor *words = node_tables(in->node);
    TRY(check_map(in));
    return infer_output(in, 0, in->inputs[0]->dtype, 2,
                        (Dim[]){dim_of(1), dim_of(words->shape[0])});
}

static Status compute_vectorizer(const Compute *c) {
    const Tensor *words = node_tables(c->node), *values = collection_item(c->inputs[0], MAP_VALUES);
    Vocabulary keys;
    TRY(check_keys(c, words->dtype));
    TRY(vocabulary_init(&keys, collection_item(c->inputs[0], MAP_KEYS), c->scratch, c->error));
    TRY(blank_row(c, values->dtype, words->shape[0]));
    for (int64_t i = 0; i < words->shape[0]; i++) {
        int64_t place = vocabulary_find(&keys, words, i);
        if (place != NOT_FOUND)
            copy_element(values, place, &c->outputs[0], i);
    }
    return SARD_OK;
}

typedef struct MapCast {
    DType to;
    int64_t width; /* zero if the values are packed */
} MapCast;

static Status prepare_cast(Prepare *p) {
    static const DType TYPES[] = {SARD_FLOAT32, SARD_INT64, SARD_STRING};
    int type, is_sparse;
    TRY(read_choice(p->node, "cast_to", "TO_FLOAT", NAMES("TO_FLOAT", "TO_INT64", "TO_STRING"),
                    &type, p->error));
    TRY(read_choice(p->node, "map_form", "DENSE", NAMES("DENSE", "SPARSE"), &is_sparse, p->error));
    MapCast cast = {TYPES[type], is_sparse ? node_int(p->node, "max_map", 1) : 0};
    if (is_sparse && cast.width < 1)
        return PREPARE_FAIL(p, "max_map must be positive");
    p->tables = arena_copy(p->arena, &cast, sizeof cast);
    TRY_MEMORY(p->tables, p->error);
    return SARD_OK;
}

static Status infer_cast(Infer *in) {
    const MapCast *cast = node_tables(in->node);
    TRY(check_map(in));
    return infer_output(
        in, 0, cast->to, 2,
        (Dim[]){dim_of(1), cast->width ? dim_of(cast->width) : dim_unknown(in->symbols)});
}

typedef struct Entry {
    int64_t key, place;
} Entry;

static int by_key(const void *a, const void *b) {
    int64_t first = ((const Entry *)a)->key, second = ((const Entry *)b)->key;
    return (first > second) - (first < second);
}

/* With six decimals, as in ONNX Runtime, and a point whatever the locale. */
static Status format_real(const Compute *c, double real, String *string) {
    enum { DECIMALS = 6 };
    const char *text = arena_format(c->arena, "%.*f", DECIMALS, real);
    if (text && isfinite(real))
        text = arena_format(c->arena, "%.*s.%s", (int)strspn(text, "-0123456789"), text,
                            text + strlen(text) - DECIMALS);
    TRY_MEMORY(text, c->error);
    *string = (String){text, strlen(text)};
    return SARD_OK;
}

static Status cast_element(const Compute *c, const Tensor *values, int64_t from, int64_t to) {
    const Tensor *y = &c->outputs[0];
    if (values->dtype == y->dtype) {
        copy_element(values, from, y, to);
        return SARD_OK;
    }
    if (y->dtype == SARD_STRING)
        return format_real(c, tensor_real_at(values, from), tensor_element(y, to));
    Tensor value = {values->dtype, .data = tensor_element(values, from)};
    Tensor parsed = {y->dtype == SARD_INT64 ? SARD_INT64 : SARD_FLOAT64, .data = &(int64_t){0}};
    if (value.dtype == SARD_STRING) {
        Eval e = compute_as_eval(c);
        TRY(cast_from_text(&e, &value, &parsed));
        value = parsed;
    }
    tensor_convert(&value, &(Tensor){y->dtype, .data = tensor_element(y, to)});
    return SARD_OK;
}

/* As in ONNX Runtime, the sparse form drops keys from max_map on, and pads strings with "0.f". */
static Status compute_cast(const Compute *c) {
    const MapCast *cast = node_tables(c->node);
    const Tensor *keys = collection_item(c->inputs[0], MAP_KEYS);
    int64_t count = keys->shape[0];
    Entry *entries = NEW_ARRAY(c->scratch, Entry, count);
    TRY_MEMORY(entries, c->error);
    TRY(check_keys(c, SARD_INT64));
    for (int64_t i = 0; i < count; i++)
        entries[i] = (Entry){tensor_int_at(keys, i), i};
    qsort(entries, (size_t)count, sizeof *entries, by_key);
    if (cast->width && count && entries[0].key < 0)
        return EVAL_FAIL(c, "the key %" PRId64 " is negative", entries[0].key);
    TRY(blank_row(c, cast->to, cast->width ? cast->width : count));
    for (int64_t i = 0; cast->to == SARD_STRING && i < cast->width; i++)
        ((String *)c->outputs[0].data)[i] = (String){"0.f", 3};
    for (int64_t i = 0; i < count && (!cast->width || entries[i].key < cast->width); i++)
        TRY(cast_element(c, collection_item(c->inputs[0], MAP_VALUES), entries[i].place,
                         cast->width ? entries[i].key : i));
    return SARD_OK;
}

#define MAP_OPERATOR(type, kind, its_traits)                                                       \
    {                                                                                              \
        .name = "ai.onnx.ml." type, .traits = (its_traits), .prepare = prepare_##kind,             \
        .infer = infer_##kind, .compute = compute_##kind, .no_grad = "a map has no gradient"       \
    }

OPERATORS(maps) = {
    MAP_OPERATOR("ZipMap", zip, 0),
    MAP_OPERATOR("DictVectorizer", vectorizer, OP_INFERS_FROM_LESS),
    MAP_OPERATOR("CastMap", cast, OP_INFERS_FROM_LESS),
    END_OF_OPERATORS,
};
