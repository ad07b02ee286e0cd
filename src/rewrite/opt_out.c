/* A node opts out of a rule whether it is the rule's root or one of the nodes that would be fused
 * into that. Rules know nothing of it: the driver looks at what their replacement leaves out. */
#include "rewrite/driver.h"

#include <string.h>

/* More than any rule consumes. The search from a replacement must reach at least as far back. */
enum { NODES_SEARCHED = 32, NODES_CONFIRMED = 256 };

typedef struct Ancestors {
    const Node *at[NODES_CONFIRMED];
    int count;
} Ancestors;

static bool text_lists(const char *text, const char *name) {
    for (size_t length; *(text += strspn(text, ", ")); text += length) {
        length = strcspn(text, ", ");
        if (length == strlen(name) && !strncmp(text, name, length))
            return true;
    }
    return false;
}

bool attr_lists(const Attr *attr, const char *name) {
    for (size_t i = 0; attr && i < attr_count_of(attr, ATTR_STRING); i++)
        if (text_lists(attr_object(attr, i), name))
            return true;
    return false;
}

bool node_opts_out(const Node *node, const char *rule) {
    const Attr *skipped = node_attr(node, SKIP_RULES_ANNOTATION);
    return attr_lists(skipped, rule) || attr_lists(skipped, "*");
}

static bool contains(const Ancestors *ancestors, const Node *node) {
    for (int i = 0; i < ancestors->count; i++)
        if (ancestors->at[i] == node)
            return true;
    return false;
}

static void add_producers(Ancestors *ancestors, Value *const *values, int count, int most) {
    for (int i = 0; i < count && ancestors->count < most; i++)
        if (values[i] && values[i]->producer && !contains(ancestors, values[i]->producer))
            ancestors->at[ancestors->count++] = values[i]->producer;
}

/* The nearest come first. */
static Ancestors ancestors_of(Value *const *values, int count, int most) {
    Ancestors ancestors = {0};
    add_producers(&ancestors, values, count, most);
    for (int i = 0; i < ancestors.count; i++)
        add_producers(&ancestors, ancestors.at[i]->inputs, node_read_count(ancestors.at[i]), most);
    return ancestors;
}

bool bypasses_opt_out(const Node *node, Value *const *results, const char *rule) {
    Ancestors before = ancestors_of(node->inputs, node_read_count(node), NODES_SEARCHED);
    Ancestors after = ancestors_of(results, node->output_count, NODES_CONFIRMED);
    for (int i = 0; i < before.count; i++)
        if (node_opts_out(before.at[i], rule) && !contains(&after, before.at[i]))
            return true;
    return false;
}
