#include "ir/facts.h"

ValueKind kind_of_dtype(DType dtype) {
    return dtype == SARD_SEQUENCE   ? VALUE_SEQUENCE
           : dtype == SARD_OPTIONAL ? VALUE_OPTIONAL
           : dtype == SARD_MAP      ? VALUE_MAP
                                    : VALUE_TENSOR;
}

const char *kind_text(ValueKind kind) {
    static const char *const TEXTS[] = {"a tensor", "a sequence", "an optional", "a map",
                                        "a sparse or opaque value"};
    return TEXTS[kind];
}

Facts facts_without_contents(const Facts *facts) {
    return (Facts){facts->kind, facts->item_kind, facts->dtype, facts->rank, facts->dims};
}

bool facts_loosened(const Facts *facts, Symbols *symbols, Facts *loosened) {
    Dim *dims = NEW_ARRAY(symbols->arena, Dim, MAX(facts->rank, 0));
    for (int axis = 0; dims && axis < facts->rank; axis++)
        dims[axis] =
            dim_is_determined(facts->dims[axis]) ? facts->dims[axis] : dim_unknown(symbols);
    *loosened = facts_without_contents(facts);
    loosened->dims = dims;
    return dims != NULL;
}

bool facts_of_shape(Facts *facts, const Tensor *tensor, Arena *arena) {
    if (kind_of_dtype(tensor->dtype) != VALUE_TENSOR) {
        *facts = (Facts){.kind = kind_of_dtype(tensor->dtype), .rank = UNKNOWN_RANK};
        return true;
    }
    Dim *dims = NEW_ARRAY(arena, Dim, tensor->rank);
    if (!dims)
        return false;
    for (int axis = 0; axis < tensor->rank; axis++)
        dims[axis] = dim_of(tensor->shape[axis]);
    *facts = (Facts){.dtype = tensor->dtype, .rank = tensor->rank, .dims = dims};
    return true;
}

bool facts_are_known(const Facts *facts) {
    return facts->kind == VALUE_TENSOR && facts->dtype != SARD_UNDEFINED && facts->rank >= 0;
}

bool facts_shape_is_fixed(const Facts *facts) {
    for (int axis = 0; axis < facts->rank; axis++)
        if (!dim_is_fixed(facts->dims[axis]))
            return false;
    return facts_are_known(facts);
}

bool facts_same_shape(const Facts *a, const Facts *b) {
    if (a->rank != b->rank)
        return false;
    for (int axis = 0; axis < a->rank; axis++)
        if (!dim_equal(a->dims[axis], b->dims[axis]))
            return false;
    return a->rank != UNKNOWN_RANK;
}

bool facts_are_untyped(const Facts *facts) {
    return facts->kind == VALUE_TENSOR && facts->dtype == SARD_UNDEFINED;
}

bool facts_contradict(const Facts *a, const Facts *b) {
    bool differ = !facts_are_untyped(a) && !facts_are_untyped(b) &&
                  (a->kind != b->kind || (a->dtype && b->dtype && a->dtype != b->dtype));
    if (a->rank == UNKNOWN_RANK || b->rank == UNKNOWN_RANK)
        return differ;
    differ |= a->rank != b->rank;
    for (int axis = 0; !differ && axis < a->rank; axis++)
        differ = dim_differ(a->dims[axis], b->dims[axis]);
    return differ;
}

int64_t facts_fixed_count(const Facts *facts) {
    if (!facts_shape_is_fixed(facts))
        return -1;
    int64_t count = 1;
    for (int axis = 0; axis < facts->rank; axis++)
        if (__builtin_mul_overflow(count, facts->dims[axis].constant, &count))
            return -1;
    return count;
}

Status facts_to_tensor(const Facts *facts, Tensor *tensor, Error *error) {
    int64_t shape[MAX_RANK];
    for (int axis = 0; axis < facts->rank; axis++)
        shape[axis] = facts->dims[axis].constant;
    return tensor_init(tensor, facts->dtype, facts->rank, shape, error);
}

DimList facts_shape(const Facts *facts) {
    DimList shape = {.count = MAX(facts->rank, 0)};
    for (int axis = 0; axis < facts->rank; axis++)
        shape.at[axis] = facts->dims[axis];
    return shape;
}

Dim facts_dim(const Facts *facts, int axis) {
    return facts->dims[axis < 0 ? axis + facts->rank : axis];
}

bool facts_contents(const Facts *facts, DimList *contents) {
    if (!facts || !(facts->contents || facts->data) || facts->dtype == SARD_UINT64 ||
        !dtype_is(facts->dtype, TYPES_INTEGER | TYPES_BOOL))
        return false;
    int64_t count = facts_fixed_count(facts);
    if (count < 0 || count > MAX_CONTENTS)
        return false;
    contents->count = (int)count;
    for (int i = 0; i < count; i++)
        contents->at[i] = facts->data ? dim_of(tensor_int_at(facts->data, i)) : facts->contents[i];
    return true;
}

bool facts_ints(const Facts *facts, IntList *ints) {
    DimList contents;
    if (!facts_contents(facts, &contents))
        return false;
    for (ints->count = 0; ints->count < contents.count; ints->count++) {
        if (!dim_is_fixed(contents.at[ints->count]))
            return false;
        ints->at[ints->count] = contents.at[ints->count].constant;
    }
    return true;
}

bool facts_scalar(const Facts *facts, double *value) {
    if (!facts || !facts->data || tensor_count(facts->data) != 1 ||
        !dtype_is(facts->dtype, TYPES_ANY))
        return false;
    *value = tensor_real_at(facts->data, 0);
    return true;
}

Phrase facts_shape_text(const Facts *facts) {
    return facts->rank < 0 ? (Phrase){"[...]"} : dims_text(facts->dims, facts->rank);
}

Phrase facts_text(const Facts *facts) {
    Phrase phrase = {""};
    if (facts->kind != VALUE_TENSOR)
        phrase_append(&phrase, "%s of ", kind_text(facts->kind));
    phrase_append(&phrase, "%s %s", dtype_name(facts->dtype), facts_shape_text(facts).text);
    return phrase;
}
