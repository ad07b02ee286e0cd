#include "ir/attr.h"

#include <string.h>

static bool has_key(Property property, const char *key) {
    return property.key && !strcmp(property.key, key);
}

const char *metadata_get(const Metadata *metadata, const char *key) {
    for (size_t i = 0; i < metadata->count; i++)
        if (has_key(metadata->items[i], key))
            return metadata->items[i].value ? metadata->items[i].value : "";
    return NULL;
}

bool metadata_set(Metadata *metadata, Arena *arena, const char *key, const char *value) {
    Metadata updated = {0};
    for (size_t i = 0; i < metadata->count; i++)
        if (!has_key(metadata->items[i], key) && !LIST_PUSH(arena, &updated, metadata->items[i]))
            return false;
    if (!LIST_PUSH(arena, &updated, ((Property){key, value})))
        return false;
    *metadata = updated;
    return true;
}

const Attr *attrs_find(Attrs attrs, const char *name) {
    for (size_t i = 0; i < attrs.count; i++)
        if (!strcmp(attrs.items[i].name, name))
            return &attrs.items[i];
    return NULL;
}

static size_t numeric_list_bytes(const Attr *attr) {
    if (attr->kind == ATTR_INTS)
        return attr->count * sizeof *attr->ints;
    return attr->kind == ATTR_FLOATS ? attr->count * sizeof *attr->reals : 0;
}

Attr *attrs_copy(Arena *arena, Attrs attrs, size_t spare) {
    Attr *copy = NEW_ARRAY(arena, Attr, attrs.count + spare);
    for (size_t i = 0; copy && i < attrs.count; i++) {
        copy[i] = attrs.items[i];
        if (!numeric_list_bytes(&copy[i]))
            continue;
        copy[i].ints = arena_copy(arena, copy[i].ints, numeric_list_bytes(&copy[i]));
        if (!copy[i].ints)
            return NULL;
    }
    return copy;
}

static bool attr_equal(const Attr *a, const Attr *b) {
    if (!b || a->kind != b->kind || a->count != b->count)
        return false;
    switch (a->kind) {
    case ATTR_FLOAT:
        return a->real == b->real;
    case ATTR_INT:
        return a->integer == b->integer;
    case ATTR_STRING:
        return !strcmp(a->string, b->string);
    case ATTR_FLOATS:
    case ATTR_INTS:
        return !a->count || !memcmp(a->ints, b->ints, numeric_list_bytes(a));
    default:
        return a->tensor && a->tensor == b->tensor;
    }
}

bool attrs_equal(Attrs a, Attrs b) {
    for (size_t i = 0; i < a.count; i++)
        if (!attr_equal(&a.items[i], attrs_find(b, a.items[i].name)))
            return false;
    return a.count == b.count;
}

bool attr_is_annotation(const Attr *attr) {
    return !strncmp(attr->name, "__", 2);
}

static const struct {
    const char *name;
    AttrKind item;
} KINDS[] = {
    {"undefined", ATTR_UNDEFINED},
    {"a float", ATTR_FLOAT},
    {"an integer", ATTR_INT},
    {"a string", ATTR_STRING},
    {"a tensor", ATTR_TENSOR},
    {"a graph", ATTR_GRAPH},
    {"a list of floats", ATTR_FLOAT},
    {"a list of integers", ATTR_INT},
    {"a list of strings", ATTR_STRING},
    {"a list of tensors", ATTR_TENSOR},
    {"a list of graphs", ATTR_GRAPH},
    {"a sparse tensor", ATTR_SPARSE_TENSOR},
    {"a list of sparse tensors", ATTR_SPARSE_TENSOR},
    {"a type", ATTR_TYPE},
    {"a list of types", ATTR_TYPE},
};

AttrKind attr_item_kind(AttrKind kind) {
    return (size_t)kind < COUNT_OF(KINDS) ? KINDS[kind].item : kind;
}

bool attr_kind_is_list(AttrKind kind) {
    return attr_item_kind(kind) != kind;
}

size_t attr_count_of(const Attr *attr, AttrKind item_kind) {
    if (attr_item_kind(attr->kind) != item_kind || attr->reference)
        return 0;
    return attr_kind_is_list(attr->kind) ? attr->count : 1;
}

const void *attr_object(const Attr *attr, size_t index) {
    return attr_kind_is_list(attr->kind) ? attr->objects[index] : attr->object;
}

const char *attr_kind_name(AttrKind kind) {
    return (size_t)kind < COUNT_OF(KINDS) ? KINDS[kind].name : "of another kind";
}
