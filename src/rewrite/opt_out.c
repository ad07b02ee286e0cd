/* Going without a rule: altogether, or at one node.
 *
 * A node opts out of a rule whether it is the rule's root or one of the nodes that would be fused
 * into that. Rules know nothing of it: the driver looks at what their replacement leaves out. */
#include "rewrite/driver.h"

#include <string.h>

/* More than any rule consumes. The search from a replacement must reach at least as far back. */
enum { NODES_SEARCHED = 32, NODES_CONFIRMED = 256 };
enum { MOST_RULES_SUGGESTED = 64 };

typedef struct Ancestors {
    const Node *at[NODES_CONFIRMED];
    int count;
} Ancestors;

static Status refuse_glob(const Rule *const *rules, size_t count, const char *glob, Error *error) {
    const char *names[MOST_RULES_SUGGESTED];
    count = MIN(count, COUNT_OF(names));
    for (size_t i = 0; i < count; i++)
        names[i] = rules[i]->name;
    return FAIL(error, SARD_INVALID_ARGUMENT, "'%s' matches no rule; nearest: %s", glob,
                nearest_names(glob, names, count).text);
}

Status switch_rules(const Rule *const *rules, size_t count, sard_names globs, bool state,
                    bool *is_on, Error *error) {
    for (size_t i = 0; i < globs.count; i++) {
        bool has_match = false;
        for (size_t rule = 0; rule < count; rule++) {
            if (glob_matches(globs.items[i], rules[rule]->name)) {
                is_on[rule] = state;
                has_match = true;
            }
        }
        if (!has_match)
            return refuse_glob(rules, count, globs.items[i], error);
    }
    return SARD_OK;
}

bool graph_skips(const Graph *graph, const Rule *rule) {
    sard_names skipped = graph->symbols->skipped_rules;
    for (size_t i = 0; i < skipped.count; i++)
        if (!strcmp(skipped.items[i], rule->name))
            return true;
    return false;
}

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

/* PopART's annotation names rules too, or its own patterns that do the same work. */
#define EXCLUDED_PATTERNS "__exclude_patterns"

static const struct {
    const char *pattern, *rules;
} PATTERNS[] = {
    {"PreUniRepl", "drop-idle, drop-neutral"},
    {"PostNRepl", "drop-idle, drop-neutral"},
    {"OpToIdentity", "drop-idle, drop-neutral"},
    {"ViewSimplifyPattern", "merge-reshapes"},
    {"TransposeToIdentityOrReshapePattern",
     "merge-transposes, cancel-transposes, transpose-through-reshapes"},
    {"ConstFolder", "fold-constants"},
    {"ConvWithBias", "lower-conv-bias"},
    {"MultiConvWithBias", "lower-multi-conv-bias"},
    {"Tan", "lower-tan"},
    {"Asinh", "lower-asinh"},
    {"Acosh", "lower-acosh"},
    {"Atanh", "lower-atanh"},
    {"Acos", "lower-acos"},
    {"Remainder", "lower-remainder"},
    {"Mod", "lower-mod"},
    {"DepthToSpace", "lower-depth-to-space"},
    {"SpaceToDepth", "lower-space-to-depth"},
    {"Gemm", "lower-gemm"},
};

static bool excludes(const Attr *patterns, const char *rule) {
    for (size_t i = 0; patterns && i < COUNT_OF(PATTERNS); i++)
        if (text_lists(PATTERNS[i].rules, rule) && attr_lists(patterns, PATTERNS[i].pattern))
            return true;
    return attr_lists(patterns, rule);
}

bool node_has_opt_outs(const Node *node) {
    return node_attr(node, SKIP_RULES_ANNOTATION) || node_attr(node, EXCLUDED_PATTERNS);
}

bool node_opts_out(const Node *node, const char *rule) {
    const Attr *skipped = node_attr(node, SKIP_RULES_ANNOTATION);
    return attr_lists(skipped, rule) || attr_lists(skipped, "*") ||
           excludes(node_attr(node, EXCLUDED_PATTERNS), rule);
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
