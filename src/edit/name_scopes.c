#include "edit/name_scopes.h"

#include <string.h>

static NameScope *child_scope(NameScope *scope, const char *name, size_t length, Arena *arena) {
    NameScope *child = map_get(&scope->by_name, name, length);
    if (child)
        return child;
    child = arena_copy(arena, &(NameScope){arena_string(arena, name, length)}, sizeof *child);
    return child && child->name && map_put(&scope->by_name, arena, child->name, length, child) &&
                   LIST_PUSH(arena, &scope->children, child)
               ? child
               : NULL;
}

/* The next item of "['a', 'a.b', 'node']" or of "/a/b/node", unless it is the last. */
static bool next_part(const char **text, bool is_list, String *part) {
    const char *start = is_list ? strchr(*text, '\'') : *text;
    const char *end = start ? strchr(start + is_list, is_list ? '\'' : '/') : NULL;
    if (!end || (is_list && !strchr(end + 1, '\'')))
        return false;
    *part = (String){start + is_list, (size_t)(end - start) - is_list};
    *text = end + 1;
    return true;
}

bool name_scopes_add(NameScope *root, Node *node, Arena *arena) {
    const char *list = metadata_get(&node->metadata, NAME_SCOPES_KEY);
    const char *text = list ? list : node->name ? node->name : "";
    NameScope *scope = root;
    String part;
    for (int depth = 0; scope && depth < DEEPEST_SCOPE && next_part(&text, list, &part);) {
        if (!part.size)
            continue;
        scope->total++;
        scope = child_scope(scope, part.data, part.size, arena);
        depth++;
    }
    if (scope)
        scope->total++;
    return scope && LIST_PUSH(arena, &scope->nodes, node);
}
