/* The pattern's nodes are taken from the root backwards, so each is met with one of its outputs
 * bound already. That leaves one choice a node, the order of operands that commute. */
#include "rewrite/pattern.h"

#include "ir/schema.h"
#include <math.h>
#include <string.h>

/* Orders of operands multiply, so the search is cut off. */
enum { MOST_STEPS = 100000 };

typedef struct Matcher {
    Builder *builder;
    const Pattern *pattern;
    Match *match;
    size_t steps;
    size_t furthest; /* how many nodes had matched when the reason was given */
} Matcher;

/* A number beside a value of unknown type is written as a CastLike of it. */
static const Tensor *literal_of(const Value *value) {
    const Node *cast = produced_by(value, "CastLike");
    return cast ? cast->inputs[0]->facts.data : value->facts.data;
}

Status pattern_init(Pattern *pattern, const Graph *graph, Value *root, Error *error) {
    bool *is_literal = NEW_ARRAY(graph->arena, bool, graph->values.count);
    size_t *last_readers = NEW_ARRAY(graph->arena, size_t, graph->values.count);
    TRY_MEMORY(is_literal && last_readers, error);
    for (size_t id = 0; id < graph->values.count; id++)
        is_literal[id] = literal_of(graph->values.items[id]) != NULL;
    *pattern = (Pattern){.graph = graph, .last_readers = last_readers};
    TRY(graph_sorted_nodes(graph, &(ValueList){&root, 1, 1}, is_literal, graph->arena,
                           &pattern->nodes, error));
    if (!pattern->nodes.count || pattern->nodes.count > MOST_PATTERN_NODES)
        return FAIL(error, SARD_INVALID_ARGUMENT, "it must have 1 to %d nodes, but has %zu",
                    MOST_PATTERN_NODES, pattern->nodes.count);
    for (size_t i = 0; i < pattern->nodes.count; i++) {
        const Node *node = pattern->nodes.items[i];
        if (next_subgraph(&(Subgraphs){node}))
            return FAIL(error, SARD_UNSUPPORTED,
                        "a node with subgraphs can only be found by its operator");
        for (int j = 0; j < node->input_count; j++)
            if (node->inputs[j])
                last_readers[node->inputs[j]->id] = i + 1;
    }
    for (size_t i = 0; i < graph->inputs.count; i++)
        if (!last_readers[graph->inputs.items[i].value->id])
            return FAIL(error, SARD_INVALID_ARGUMENT,
                        "its result does not depend on its input '%s'",
                        graph->inputs.items[i].value->name);
    return SARD_OK;
}

static bool is_same_operator(const Node *a, const Node *b) {
    if (strcmp(a->type, b->type) != 0 || domain_is_onnx(a->domain) != domain_is_onnx(b->domain))
        return false;
    return domain_is_onnx(a->domain) || !strcmp(a->domain, b->domain);
}

bool pattern_starts_at(const Pattern *pattern, const Node *node) {
    return is_same_operator(pattern->nodes.items[pattern->nodes.count - 1], node);
}

/* Of all the orders tried, the one that got furthest has the most telling reason. */
PRINTF_LIKE(3) static bool miss(Matcher *matcher, size_t place, const char *format, ...) {
    size_t matched = matcher->pattern->nodes.count - place;
    if (matched <= matcher->furthest)
        return false;
    Error worded;
    va_list arguments;
    va_start(arguments, format);
    error_set_va(&worded, SARD_OK, format, arguments);
    va_end(arguments);
    matcher->furthest = matched;
    matcher->match->reason = (Phrase){""};
    phrase_append(&matcher->match->reason, "%s", worded.message);
    return false;
}

static const char *name_of(const Value *value) {
    return value->name ? value->name : "?";
}

/* To the precision of the coarser type, since a number in a pattern is rounded for no model. */
static bool same_element(const Tensor *wanted, const Tensor *found, int64_t index) {
    if (!dtype_is(wanted->dtype, TYPES_FLOAT) && !dtype_is(found->dtype, TYPES_FLOAT))
        return tensor_int_at(wanted, index) == tensor_int_at(found, index);
    double expected = tensor_real_at(wanted, index), actual = tensor_real_at(found, index),
           narrow[2];
    if (dtype_is(found->dtype, TYPES_FLOAT)) {
        narrow_from_reals(found->dtype, &expected, 1, narrow);
        widen_to_reals(found->dtype, narrow, 1, &expected);
    }
    return actual == expected ||
           (isfinite(expected) && fabs(actual - expected) <= 1e-6 * fabs(expected));
}

/* A scalar matches any one element. */
static bool same_constant(const Tensor *wanted, const Tensor *found) {
    if (!found || !dtype_is(wanted->dtype, TYPES_ANY) || !dtype_is(found->dtype, TYPES_ANY) ||
        (wanted->rank ? !tensor_same_shape(wanted, found) : tensor_count(found) != 1))
        return false;
    for (int64_t i = 0; i < tensor_count(wanted); i++)
        if (!same_element(wanted, found, i))
            return false;
    return true;
}

static const Attr *attr_or_default(const Node *node, const char *name) {
    const Attr *attr = node_attr(node, name);
    const Schema *schema = attr ? NULL : node_schema(node);
    const SchemaAttr *formal = schema ? schema_attr(schema, name) : NULL;
    return formal ? formal->fallback : attr;
}

static bool same_attr(const Attr *a, const Attr *b) {
    if (!a || !b || a->kind != b->kind || a->count != b->count)
        return false;
    if (a->kind == ATTR_TENSOR)
        return a->tensor->tensor.dtype == b->tensor->tensor.dtype &&
               same_constant(&a->tensor->tensor, &b->tensor->tensor);
    for (size_t i = 0; a->kind == ATTR_STRINGS && i < a->count; i++)
        if (strcmp(a->strings[i], b->strings[i]) != 0)
            return false;
    return a->kind == ATTR_STRINGS || attrs_equal((Attrs){a, 1}, (Attrs){b, 1});
}

/* NULL if they agree. */
static const char *differing_attr(const Node *wanted, const Node *found) {
    const Attr *any = node_attr(wanted, ANY_ATTRIBUTES_ANNOTATION);
    size_t own = wanted->attrs.count, others = attr_lists(any, "*") ? 0 : found->attrs.count;
    for (size_t i = 0; i < own + others; i++) {
        const Attr *attr = i < own ? &wanted->attrs.items[i] : &found->attrs.items[i - own];
        if (!attr_is_annotation(attr) && !attr_lists(any, attr->name) &&
            !same_attr(attr_or_default(wanted, attr->name), attr_or_default(found, attr->name)))
            return attr->name;
    }
    return NULL;
}

/* A size with a name is open, but a fixed one must be known to be that. */
static bool fits_input(const Facts *wanted, const Facts *found) {
    bool fits = (wanted->dtype == SARD_UNDEFINED || wanted->dtype == found->dtype) &&
                (wanted->rank == UNKNOWN_RANK || wanted->rank == found->rank);
    for (int axis = 0; fits && axis < wanted->rank; axis++)
        fits =
            !dim_is_fixed(wanted->dims[axis]) || dim_equal(wanted->dims[axis], found->dims[axis]);
    return fits;
}

static bool bind_value(Matcher *matcher, size_t place, const Value *wanted, Value *found) {
    if (!wanted || !found)
        return wanted == found ||
               miss(matcher, place, "an optional input is %s", found ? "given" : "omitted");
    const Tensor *literal = literal_of(wanted);
    Value **bound = &matcher->match->values[wanted->id];
    if (literal)
        return same_constant(literal, found->facts.data) ||
               miss(matcher, place, "'%s' is not the pattern's constant", name_of(found));
    if (*bound && *bound != found)
        return miss(matcher, place, "'%s' and '%s' are one value in the pattern", name_of(*bound),
                    name_of(found));
    if (!wanted->producer && !fits_input(&wanted->facts, &found->facts))
        return miss(matcher, place, "'%s' is %s, not %s", name_of(found),
                    facts_text(&found->facts).text, facts_text(&wanted->facts).text);
    if (wanted->producer &&
        !(found->producer && is_same_operator(wanted->producer, found->producer)))
        return miss(matcher, place, "'%s' does not come from a %s", name_of(found),
                    wanted->producer->type);
    *bound = found;
    return true;
}

static bool commutes(const Node *node) {
    static const char *const TYPES[] = {"Add",        "Mul",       "And",       "Or",  "Xor",
                                        "Equal",      "Min",       "Max",       "Sum", "Mean",
                                        "BitwiseAnd", "BitwiseOr", "BitwiseXor"};
    for (size_t i = 0; node->input_count == 2 && i < COUNT_OF(TYPES); i++)
        if (node_is(node, TYPES[i]))
            return true;
    return false;
}

static size_t reads_within(const Matcher *matcher, const Value *value) {
    const Node *const *nodes = matcher->match->nodes;
    size_t reads = 0;
    for (size_t place = 0; place < matcher->pattern->nodes.count; place++)
        for (int i = 0; i < nodes[place]->input_count; i++)
            reads += nodes[place]->inputs[i] == value;
    return reads;
}

static bool nothing_escapes(Matcher *matcher) {
    for (size_t place = 0; place + 1 < matcher->pattern->nodes.count; place++) {
        const Node *node = matcher->match->nodes[place];
        for (int i = 0; i < node->output_count; i++) {
            if (rule_readers(matcher->builder, node->outputs[i]) <=
                reads_within(matcher, node->outputs[i]))
                continue;
            matcher->furthest = 0;
            return miss(matcher, 0, "'%s' is also read outside the pattern",
                        name_of(node->outputs[i]));
        }
    }
    return true;
}

/* The node of the model that computes what is bound to the pattern's node's outputs. */
static const Node *counterpart(const Matcher *matcher, const Node *wanted) {
    const Node *found = NULL;
    for (int i = 0; i < wanted->output_count; i++) {
        const Value *bound = matcher->match->values[wanted->outputs[i]->id];
        if (!bound)
            continue;
        found = found ? found : bound->producer;
        if (i >= found->output_count || found->outputs[i] != bound)
            return NULL;
    }
    return found;
}

static bool match_from(Matcher *matcher, size_t place, const Node *found);

/* Binds the inputs, and goes on to the nodes before. */
static bool match_operands(Matcher *matcher, size_t place, bool is_swapped) {
    const Node *wanted = matcher->pattern->nodes.items[place],
               *found = matcher->match->nodes[place];
    bool matches = true;
    for (int i = 0; matches && i < MAX(wanted->input_count, found->input_count); i++)
        matches = bind_value(matcher, place, node_input(wanted, i),
                             node_input(found, is_swapped ? 1 - i : i));
    if (matches && place == 0)
        return nothing_escapes(matcher);
    return matches && match_from(matcher, place - 1,
                                 counterpart(matcher, matcher->pattern->nodes.items[place - 1]));
}

/* Leaves bound only what the nodes after `place` have bound: the values that they read. */
static void unbind(Matcher *matcher, size_t place) {
    for (size_t id = 0; id < matcher->pattern->graph->values.count; id++)
        if (matcher->pattern->last_readers[id] <= place + 1)
            matcher->match->values[id] = NULL;
}

static bool match_from(Matcher *matcher, size_t place, const Node *found) {
    const Node *wanted = matcher->pattern->nodes.items[place];
    if (++matcher->steps > MOST_STEPS)
        return miss(matcher, 0, "there are too many orders of operands to try");
    if (!found)
        return miss(matcher, place, "another output of a %s is read", wanted->type);
    const char *attr = differing_attr(wanted, found);
    if (attr)
        return miss(matcher, place, "the attribute '%s' of the %s differs", attr,
                    node_text(found).text);
    matcher->match->nodes[place] = found;
    if (match_operands(matcher, place, false))
        return true;
    if (!commutes(wanted) || found->input_count != 2)
        return false;
    unbind(matcher, place);
    return match_operands(matcher, place, true);
}

bool pattern_match(Builder *b, const Pattern *pattern, const Node *node, Match *match) {
    memset(match->values, 0, pattern->graph->values.count * sizeof(Value *));
    return match_from(&(Matcher){b, pattern, match}, pattern->nodes.count - 1, node);
}
