/* Rewriting by users' patterns. Each becomes a rule of a model pass. Their callbacks get builders
 * of subgraphs of one draft of the model, so that names are unique and inputs need no types; what
 * a replacement builds there is then copied into the pass's graph. */
#include "api/rewrite.h"

#include "api/builder.h"
#include "rewrite/pattern.h"
#include <string.h>

/* Patterns may fire on each other's nodes, which a few dozen could do for longer than anyone waits.
 */
enum { MOST_MISSES_KEPT = 1000, MOST_NESTED_HITS = 1000 };

struct sard_match {
    Value **inputs;
    size_t input_count;
    const Node *const *nodes;
    size_t node_count;
};

typedef struct UserRule {
    Rule rule; /* first, so that the rule in progress leads here */
    sard_pattern given;
    Pattern pattern; /* if it has a `find` */
    Match match;
    RuleRecord *record;
    bool is_replacing;
} UserRule;

typedef struct Rewriter {
    sard_rewrite_report *report;
    sard_builder *draft;
    const Model *held;
    int replacing;
    size_t nested_hits;
} Rewriter;

sard_value *sard_match_input(const sard_match *match, size_t index) {
    return match && index < match->input_count ? match->inputs[index] : NULL;
}

size_t sard_match_input_count(const sard_match *match) {
    return match ? match->input_count : 0;
}

const sard_node *sard_match_node(const sard_match *match, size_t index) {
    return match && index < match->node_count ? match->nodes[index] : NULL;
}

static Status draft_status(const Rewriter *rewriter, Error *error) {
    const Draft *draft = rewriter->draft->draft;
    if (draft->status != SARD_OK)
        *error = draft->error;
    return draft->status;
}

static bool has_operator(const Node *node, const char *name) {
    size_t length = domain_is_onnx(node->domain) ? 0 : strlen(node->domain);
    if (length && (strncmp(name, node->domain, length) != 0 || name[length++] != '.'))
        return false;
    return !strcmp(name + length, node->type);
}

static Refusal record_miss(Builder *b, UserRule *user, const Node *node, const char *reason) {
    Arena *arena = &((Rewriter *)rule_context(b))->report->arena;
    if (user->record->misses.count < MOST_MISSES_KEPT) {
        const char *miss = arena_format(arena, "%s: %s", node_text(node).text, reason);
        builder_check_memory(b, miss && LIST_PUSH(arena, &user->record->misses, miss));
    }
    return "the pattern does not apply";
}

/* One replacement in the making. */
typedef struct Attempt {
    Builder *builder; /* the pass's */
    sard_builder *sketch;
    const Node *root;
    Value **matched; /* what the match's inputs stand for */
    sard_match match;
} Attempt;

static Status describe_match(Attempt *attempt, const UserRule *user) {
    Arena *arena = attempt->builder->graph->arena;
    Error *error = attempt->builder->error;
    const Graph *graph = user->pattern.graph;
    sard_match *match = &attempt->match;
    match->node_count = graph ? user->pattern.nodes.count : 1;
    match->input_count = graph ? graph->inputs.count : (size_t)attempt->root->input_count;
    match->nodes = arena_copy(arena, graph ? user->match.nodes : &attempt->root,
                              match->node_count * sizeof(Node *));
    match->inputs = NEW_ARRAY(arena, Value *, 2 * match->input_count);
    TRY_MEMORY(match->nodes && match->inputs, error);
    attempt->matched = match->inputs + match->input_count;
    for (size_t i = 0; i < match->input_count; i++) {
        Value *value =
            graph ? user->match.values[graph->inputs.items[i].value->id] : attempt->root->inputs[i];
        attempt->matched[i] = value;
        if (!value)
            continue;
        Graph *sketch = attempt->sketch->graph;
        match->inputs[i] = graph_new_value(sketch);
        TRY_MEMORY(match->inputs[i] && graph_name_value(sketch, match->inputs[i], value->name),
                   error);
        match->inputs[i]->facts = value->facts;
    }
    return SARD_OK;
}

/* New nodes get the annotations of all that they replace; a later node's win. */
static Status inherit_annotations(const Attempt *attempt, Node *node) {
    Builder *b = attempt->builder;
    for (size_t place = attempt->match.node_count; place-- > 0;) {
        Attrs attrs = attempt->match.nodes[place]->attrs;
        for (size_t i = 0; i < attrs.count; i++)
            if (attr_is_annotation(&attrs.items[i]) && !node_attr(node, attrs.items[i].name))
                node->attrs = attrs_with(b, node, attrs.items[i]);
    }
    return b->status;
}

/* The draft's main graph holds the parameters that a replacement adds. */
static Status map_sources(const Attempt *attempt, Value **copies) {
    Builder *b = attempt->builder;
    const Draft *draft = attempt->sketch->draft;
    const ValueList *captures = &attempt->sketch->graph->captures;
    for (size_t i = 0; i < attempt->match.input_count; i++)
        if (attempt->matched[i])
            copies[attempt->match.inputs[i]->id] = attempt->matched[i];
    for (size_t i = 0; i < captures->count; i++) {
        const Value *stand_in = captures->items[i],
                    *outer = graph_find(draft->main->graph, stand_in->name);
        if (!outer || outer->id < draft->loaded_values || !outer->initializer)
            return FAIL(b->error, SARD_INVALID_ARGUMENT,
                        "the replacement reads '%s', which is not an input of the match",
                        stand_in->name);
        copies[stand_in->id] = build_stored(b, outer->initializer, STANDING_PARAMETER);
        copies[stand_in->id]->name = outer->name;
    }
    return b->status;
}

/* The builder puts an Identity before an output that no node of its own computes. */
static void unwrap_outputs(Graph *sketch) {
    for (size_t i = sketch->outputs.count; i-- > 0;) {
        Port *port = &sketch->outputs.items[i];
        const Node *last =
            sketch->nodes.count ? sketch->nodes.items[sketch->nodes.count - 1] : NULL;
        if (last && last == produced_by(port->value, "Identity") && !last->inputs[0]->producer &&
            ports_find(&sketch->outputs, port->value) == port) {
            port->value = last->inputs[0];
            sketch->nodes.count--;
        }
    }
}

static Status check_results(const Attempt *attempt, Value **results) {
    for (int i = 0; i < attempt->root->output_count; i++) {
        const Facts *old = &attempt->root->outputs[i]->facts;
        if (facts_contradict(old, &results[i]->facts))
            return FAIL(attempt->builder->error, SARD_INVALID_ARGUMENT,
                        "the replacement gives %s in place of %s",
                        facts_text(&results[i]->facts).text, facts_text(old).text);
        if (!facts_are_known(&results[i]->facts) && facts_are_known(old) && results[i]->producer)
            results[i]->facts = (Facts){.dtype = old->dtype, .rank = old->rank, .dims = old->dims};
    }
    return SARD_OK;
}

static Status adopt_replacement(const Attempt *attempt, Value **results) {
    Builder *b = attempt->builder;
    Graph *sketch = attempt->sketch->graph;
    if (sketch->inputs.count)
        return FAIL(b->error, SARD_INVALID_ARGUMENT, "a replacement cannot add inputs");
    if (sketch->outputs.count != (size_t)attempt->root->output_count)
        return FAIL(b->error, SARD_INVALID_ARGUMENT,
                    "the replacement gives %zu values in place of %d", sketch->outputs.count,
                    attempt->root->output_count);
    Value **copies = NEW_ARRAY(b->graph->arena, Value *, sketch->values.count);
    TRY_MEMORY(copies, b->error);
    TRY(map_sources(attempt, copies));
    unwrap_outputs(sketch);
    for (size_t i = 0; i < sketch->nodes.count; i++)
        TRY(inherit_annotations(attempt, sketch->nodes.items[i]));
    build_graph(b, sketch, copies, results);
    TRY(b->status);
    return check_results(attempt, results);
}

/* The result borrows from the draft, and the report keeps alive what callbacks are shown. */
static Status hold_models(Rewriter *rewriter, Model *model, Error *error) {
    if (rewriter->held != model)
        TRY_MEMORY(model_hold(rewriter->draft->draft->model, &model->arena) &&
                       model_hold(model, &rewriter->report->arena),
                   error);
    rewriter->held = model;
    return SARD_OK;
}

/* The replacement may have imported domains and defined functions. */
static void adopt_definitions(Model *model, const Model *draft) {
    model->opsets = draft->opsets;
    model->opsets.capacity = model->opsets.count; /* so that a push reallocates */
    model->functions = draft->functions;
    model->functions.capacity = model->functions.count;
}

static Status replace(Attempt *attempt, UserRule *user, Value **results, Refusal *refusal) {
    Builder *b = attempt->builder;
    Rewriter *rewriter = (Rewriter *)rule_context(b);
    rewriter->nested_hits = rewriter->replacing ? rewriter->nested_hits + 1 : 0;
    if (rewriter->nested_hits > MOST_NESTED_HITS)
        return FAIL(b->error, SARD_INVALID_ARGUMENT,
                    "the patterns keep replacing each other's nodes");
    TRY(hold_models(rewriter, rule_model(b), b->error));
    attempt->sketch = sard_builder_subgraph(rewriter->draft);
    TRY(draft_status(rewriter, b->error));
    attempt->sketch->graph->symbols = b->graph->symbols;
    TRY(describe_match(attempt, user));
    *refusal = user->given.replace(attempt->sketch, &attempt->match, user->given.user);
    TRY(draft_status(rewriter, b->error));
    if (*refusal)
        return SARD_OK;
    adopt_definitions(rule_model(b), rewriter->draft->draft->model);
    user->is_replacing = true;
    rewriter->replacing++;
    Status status = adopt_replacement(attempt, results);
    rewriter->replacing--;
    user->is_replacing = false;
    return status;
}

static Refusal apply_pattern(Builder *b, const Node *node, Value **results) {
    UserRule *user = (UserRule *)rule_in_progress(b);
    bool is_candidate = user->pattern.graph
                            ? pattern_starts_at(&user->pattern, node)
                            : !user->given.op_type || has_operator(node, user->given.op_type);
    if (!is_candidate || user->is_replacing)
        return "the pattern does not start here";
    if (user->pattern.graph && !pattern_match(b, &user->pattern, node, &user->match))
        return record_miss(b, user, node, user->match.reason.text);
    for (size_t i = 0; i < user->pattern.nodes.count; i++)
        if (node_opts_out(user->match.nodes[i], user->rule.name))
            return record_miss(b, user, node, "one of its nodes opts out");
    Refusal refusal = APPLIED;
    Status status = replace(&(Attempt){b, .root = node}, user, results, &refusal);
    if (status != SARD_OK)
        error_add_context(b->error, "pattern '%s' at the %s", user->rule.name,
                          node_text(node).text);
    builder_check(b, status);
    return status == SARD_OK && refusal ? record_miss(b, user, node, refusal) : APPLIED;
}

static Status build_pattern(Rewriter *rewriter, UserRule *user, Error *error) {
    sard_builder *builder = sard_builder_subgraph(rewriter->draft);
    TRY(draft_status(rewriter, error));
    Value *root = user->given.find(builder, user->given.user);
    TRY(draft_status(rewriter, error));
    if (!root || !builder_owns(builder, root) || builder->graph->captures.count)
        return FAIL(error, SARD_INVALID_ARGUMENT,
                    "it must give a value that it built from its own inputs and constants");
    TRY(pattern_init(&user->pattern, builder->graph, root, error));
    user->match.values = NEW_ARRAY(&rewriter->report->arena, Value *, builder->graph->values.count);
    user->match.nodes =
        NEW_ARRAY(&rewriter->report->arena, const Node *, user->pattern.nodes.count);
    TRY_MEMORY(user->match.values && user->match.nodes, error);
    return SARD_OK;
}

/* The array's stride is that of the caller's headers. */
static Status read_pattern(Rewriter *rewriter, const sard_pattern *patterns, size_t index,
                           UserRule *user, Error *error) {
    const void *given = (const char *)patterns + index * patterns->struct_size;
    TRY(read_options(given, &user->given, sizeof user->given, error));
    if (!user->given.name || !user->given.replace || (user->given.find && user->given.op_type))
        return FAIL(error, SARD_INVALID_ARGUMENT,
                    "pattern %zu needs a name and a replacement, and not both 'find' and 'op_type'",
                    index);
    user->record = &rewriter->report->rules[index];
    user->record->name = arena_format(&rewriter->report->arena, "%s", user->given.name);
    TRY_MEMORY(user->record->name, error);
    user->rule = (Rule){user->record->name, NULL, apply_pattern, "A user's pattern."};
    Status status = user->given.find ? build_pattern(rewriter, user, error) : SARD_OK;
    if (status != SARD_OK)
        error_add_context(error, "pattern '%s'", user->rule.name);
    return status;
}

static void free_builder(void *builder) {
    sard_builder_free(builder);
}

static Status run_patterns(const sard_model *model, const sard_pattern *patterns,
                           sard_rewrite_report *report, Model **result, Error *error) {
    Arena *arena = &report->arena;
    Rewriter rewriter = {report, sard_builder_from_model(model)};
    UserRule *users = NEW_ARRAY(arena, UserRule, report->rule_count);
    const Rule **rules = NEW_ARRAY(arena, const Rule *, report->rule_count + 1);
    size_t *hits = NEW_ARRAY(arena, size_t, report->rule_count);
    TRY_MEMORY(rewriter.draft && arena_on_free(arena, free_builder, rewriter.draft) && users &&
                   rules && hits,
               error);
    for (size_t i = 0; i < report->rule_count; i++) {
        TRY(read_pattern(&rewriter, patterns, i, &users[i], error));
        rules[i] = &users[i].rule;
    }
    ModelPass pass = {rules, &rewriter, .offers_unknown_nodes = true, .hits = hits};
    TRY(rewrite_model(model->model, &pass, result, error));
    for (size_t i = 0; i < report->rule_count; i++)
        report->rules[i].hits = hits[i];
    return SARD_OK;
}

static Status rewrite_by(const sard_model *model, const sard_pattern *patterns, size_t count,
                         sard_model **rewritten, sard_rewrite_report **report, Error *error) {
    Model *result;
    REQUIRE(model, error);
    REQUIRE(rewritten, error);
    if (count)
        REQUIRE(patterns, error);
    TRY(report_new(count, report, error));
    TRY(run_patterns(model, patterns, *report, &result, error));
    return report_conclude(*report, model->model, result, rewritten, error);
}

sard_status sard_rewrite(const sard_model *model, const sard_pattern *patterns, size_t count,
                         sard_model **rewritten, sard_rewrite_report **report, sard_error **error) {
    Error failure;
    sard_rewrite_report *made = NULL;
    Status status = rewrite_by(model, patterns, count, rewritten, &made, &failure);
    if (report)
        *report = made;
    else
        sard_rewrite_report_free(made);
    return hand_over(status, &failure, error);
}
