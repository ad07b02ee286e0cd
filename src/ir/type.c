#include "ir/type.h"

#include <string.h>

static bool is_tensor(const sard_type *type) {
    return type->kind == SARD_TYPE_TENSOR || type->kind == SARD_TYPE_SPARSE_TENSOR;
}

static Status copy_shape(sard_shape given, Arena *arena, sard_shape *copy, Error *error) {
    *copy = SARD_ANY_SHAPE;
    if (given.count == copy->count)
        return SARD_OK;
    if (given.count > MAX_RANK || (given.count && !given.items))
        return FAIL(error, SARD_INVALID_ARGUMENT, "a shape needs up to %d sizes", MAX_RANK);
    sard_dim *dims = NEW_ARRAY(arena, sard_dim, given.count);
    TRY_MEMORY(dims, error);
    for (size_t axis = 0; axis < given.count; axis++) {
        const char *name = given.items[axis].name;
        dims[axis].size = name && *name ? -1 : given.items[axis].size;
        if (name && *name) {
            dims[axis].name = arena_string(arena, name, strlen(name));
            TRY_MEMORY(dims[axis].name, error);
        }
    }
    *copy = (sard_shape){dims, given.count};
    return SARD_OK;
}

static Status copy_level(const sard_type *type, Arena *arena, sard_type *copy, Error *error) {
    copy->kind = type->kind;
    if (is_tensor(type) || type->kind == SARD_TYPE_MAP) {
        if (!dtype_bits(type->dtype) && type->dtype != SARD_STRING)
            return FAIL(error, SARD_INVALID_ARGUMENT, "%d names no data type", (int)type->dtype);
        copy->dtype = type->dtype;
    } else if (type->kind != SARD_TYPE_SEQUENCE && type->kind != SARD_TYPE_OPTIONAL) {
        return FAIL(error, SARD_INVALID_ARGUMENT, "%d names no kind of type", (int)type->kind);
    }
    return is_tensor(type) ? copy_shape(type->shape, arena, &copy->shape, error) : SARD_OK;
}

Status type_copy(const sard_type *type, Arena *arena, const sard_type **copy, Error *error) {
    for (int depth = 0; type && depth < DEEPEST_NESTING; depth++, type = type->element) {
        sard_type *level = NEW(arena, sard_type);
        TRY_MEMORY(level, error);
        TRY(copy_level(type, arena, level, error));
        *copy = level;
        copy = &level->element;
        if (is_tensor(type))
            return SARD_OK;
    }
    return FAIL(error, SARD_INVALID_ARGUMENT, "a type must end in a tensor, within %d levels",
                DEEPEST_NESTING);
}

static ValueKind kind_of(const sard_type *type) {
    return type->kind == SARD_TYPE_TENSOR     ? VALUE_TENSOR
           : type->kind == SARD_TYPE_SEQUENCE ? VALUE_SEQUENCE
           : type->kind == SARD_TYPE_OPTIONAL ? VALUE_OPTIONAL
           : type->kind == SARD_TYPE_MAP      ? VALUE_MAP
                                              : VALUE_OTHER;
}

bool type_facts(const sard_type *type, Symbols *symbols, Facts *facts) {
    *facts = UNKNOWN_FACTS;
    facts->kind = kind_of(type);
    facts->item_kind = type->element ? kind_of(type->element) : VALUE_TENSOR;
    for (int level = 0; level < 2 && type->element; level++)
        type = type->element;
    if (type->kind != SARD_TYPE_TENSOR)
        return true;
    facts->dtype = type->dtype;
    if (type->shape.count == SARD_ANY_SHAPE.count)
        return true;
    Dim *dims = NEW_ARRAY(symbols->arena, Dim, type->shape.count);
    for (size_t axis = 0; dims && axis < type->shape.count; axis++) {
        sard_dim given = type->shape.items[axis];
        dims[axis] = given.name       ? dim_named(symbols, given.name)
                     : given.size < 0 ? dim_unknown(symbols)
                                      : dim_of(given.size);
    }
    facts->rank = (int)type->shape.count;
    facts->dims = dims;
    return dims != NULL;
}
