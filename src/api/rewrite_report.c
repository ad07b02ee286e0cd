/* The before-and-after table of a rewrite. */
#include "api/rewrite.h"

#include "edit/stored.h"
#include <stdlib.h>
#include <string.h>

enum { BEFORE, AFTER };

typedef struct Census {
    sard_rewrite_report *report;
    Map by_name;
    size_t nodes[2], initializers[2], bytes[2];
} Census;

Status report_new(size_t rule_count, sard_rewrite_report **report, Error *error) {
    *report = calloc(1, sizeof **report);
    TRY_MEMORY(*report, error);
    (*report)->text = "";
    (*report)->rules = NEW_ARRAY(&(*report)->arena, RuleRecord, rule_count);
    TRY_MEMORY((*report)->rules, error);
    (*report)->rule_count = rule_count;
    return SARD_OK;
}

void sard_rewrite_report_free(sard_rewrite_report *report) {
    if (report)
        arena_free(&report->arena);
    free(report);
}

/* NULL when memory runs out. */
static OperatorRecord *record_of(Census *census, const Node *node) {
    Arena *arena = &census->report->arena;
    const char *name = domain_is_onnx(node->domain)
                           ? node->type
                           : arena_format(arena, "%s.%s", node->domain, node->type);
    OperatorRecord *record = name ? map_get_name(&census->by_name, name) : NULL;
    if (record || !name)
        return record;
    name = arena_string(arena, name, strlen(name));
    record = arena_copy(arena, &(OperatorRecord){name}, sizeof *record);
    return name && record && map_put_name(&census->by_name, arena, name, record) &&
                   LIST_PUSH(arena, &census->report->operators, record)
               ? record
               : NULL;
}

static bool count_graph(Census *census, const Graph *graph, int when) {
    census->nodes[when] += graph->nodes.count;
    census->initializers[when] += graph->initializers.count;
    for (size_t id = 0; id < graph->values.count; id++) {
        const StoredTensor *stored = stored_tensor(graph->values.items[id]);
        census->bytes[when] += stored ? tensor_bytes(&stored->tensor) : 0;
    }
    for (size_t i = 0; i < graph->nodes.count; i++) {
        OperatorRecord *record = record_of(census, graph->nodes.items[i]);
        if (!record)
            return false;
        record->nodes[when]++;
        for (Subgraphs walk = {graph->nodes.items[i]}; next_subgraph(&walk);)
            if (!count_graph(census, walk.graph, when))
                return false;
    }
    return true;
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(OperatorRecord *const *)a)->name, (*(OperatorRecord *const *)b)->name);
}

static bool add_line(Arena *arena, NameList *lines, const char *line) {
    return line && LIST_PUSH(arena, lines, line);
}

static bool add_row(Arena *arena, NameList *lines, const char *label, const size_t *counts) {
    return add_line(
        arena, lines,
        arena_format(arena, "%-28s %12zu %12zu\n", label, counts[BEFORE], counts[AFTER]));
}

static bool list_lines(const Census *census, Arena *arena, NameList *lines) {
    const sard_rewrite_report *report = census->report;
    bool ok =
        add_line(arena, lines, arena_format(arena, "%-28s %12s %12s\n", "", "before", "after"));
    for (size_t i = 0; ok && i < report->operators.count; i++) {
        const OperatorRecord *record = report->operators.items[i];
        if (record->nodes[BEFORE] != record->nodes[AFTER])
            ok = add_row(arena, lines, record->name, record->nodes);
    }
    ok = ok && add_row(arena, lines, "all nodes", census->nodes) &&
         add_row(arena, lines, "initializers", census->initializers) &&
         add_row(arena, lines, "bytes of tensors", census->bytes) &&
         add_line(arena, lines, arena_format(arena, "\n%-28s %12s\n", "", "hits"));
    size_t without_rules = lines->count - 1;
    for (const RuleRecord *rule = report->rules; ok && rule < report->rules + report->rule_count;
         rule++)
        if (rule->hits || rule->misses.count)
            ok = add_line(arena, lines,
                          arena_format(arena, "%-28s %12zu\n", rule->name, rule->hits));
    if (ok && lines->count == without_rules + 1)
        lines->count = without_rules;
    return ok;
}

static Status compare(sard_rewrite_report *report, const Model *before, const Model *after,
                      Error *error) {
    Census census = {report};
    NameList lines = {0};
    TRY_MEMORY(count_graph(&census, before->graph, BEFORE) &&
                   count_graph(&census, after->graph, AFTER),
               error);
    if (report->operators.count)
        qsort(report->operators.items, report->operators.count, sizeof(OperatorRecord *),
              compare_names);
    TRY_MEMORY(list_lines(&census, &report->arena, &lines), error);
    size_t length = 1;
    for (size_t i = 0; i < lines.count; i++)
        length += strlen(lines.items[i]);
    char *text = NEW_ARRAY(&report->arena, char, length);
    TRY_MEMORY(text, error);
    report->text = text;
    for (size_t i = 0; i < lines.count; i++)
        text = stpcpy(text, lines.items[i]);
    return SARD_OK;
}

Status report_conclude(sard_rewrite_report *report, const Model *before, Model *after,
                       sard_model **wrapped, Error *error) {
    TRY(model_keep_if(compare(report, before, after, error), &after));
    return wrap_model(after, wrapped, error);
}

const char *sard_rewrite_report_text(const sard_rewrite_report *report) {
    return report ? report->text : NULL;
}

const char *sard_rewrite_report_rule(const sard_rewrite_report *report, size_t index,
                                     size_t *hits) {
    if (!report || index >= report->rule_count)
        return NULL;
    if (hits)
        *hits = report->rules[index].hits;
    return report->rules[index].name;
}

const char *sard_rewrite_report_operator(const sard_rewrite_report *report, size_t index,
                                         size_t *before, size_t *after) {
    if (!report || index >= report->operators.count)
        return NULL;
    const OperatorRecord *record = report->operators.items[index];
    if (before)
        *before = record->nodes[BEFORE];
    if (after)
        *after = record->nodes[AFTER];
    return record->name;
}

const char *sard_rewrite_report_miss(const sard_rewrite_report *report, size_t pattern,
                                     size_t index) {
    const NameList *misses =
        report && pattern < report->rule_count ? &report->rules[pattern].misses : NULL;
    return misses && index < misses->count ? misses->items[index] : NULL;
}
