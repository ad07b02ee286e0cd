#include "ir/op.h"

#include "ir/model.h"
#include "ir/schema.h"
#include <string.h>

static const char INTERNAL_PREFIX[] = "ai.sard.";

static struct {
    Arena arena;
    Map by_name;
} registry;

bool op_registry_init(const Op *const *files) {
    for (; *files; files++)
        for (const Op *op = *files; op->name; op++)
            if (!map_put_name(&registry.by_name, &registry.arena, op->name, op))
                return false;
    return schema_index_init(&registry.arena);
}

const Op *op_find(const char *name) {
    return map_get_name(&registry.by_name, name);
}

bool op_is_internal(const Op *op) {
    return !strncmp(op->name, INTERNAL_PREFIX, sizeof INTERNAL_PREFIX - 1);
}

const Op *op_find_public(const char *domain, const char *type) {
    if (strchr(type, '.'))
        return NULL;
    if (domain_is_onnx(domain))
        return op_find(type);
    Phrase name = {""};
    phrase_append(&name, "%s.%s", domain, type);
    const Op *op = op_find(name.text);
    return op && !op_is_internal(op) ? op : NULL;
}

bool node_has_trait(const Node *node, OpTrait trait) {
    return node && node->op && (node->op->traits & trait);
}
