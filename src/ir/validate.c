#include "ir/validate.h"

#include "ir/deep.h"
#include "ir/function.h"
#include "ir/infer.h"
#include <inttypes.h>
#include <string.h>

/* A private copy of one graph, which inference may change. */
typedef struct Scope {
    const Model *model;
    Problems *problems;
    const struct Scope *outer;
    bool is_branch; /* one of several, so it need not suit the shapes around it */
    Graph *graph;
    bool *is_defined; /* by value id: so far */
    Error *error;
} Scope;

static Status validate_graph(Scope *scope, const Graph *source, Arena *arena, Symbols *symbols);

static const char *domain_text(const char *domain) {
    return domain_is_onnx(domain) ? "ai.onnx" : domain;
}

static void validate_opsets(const Model *model, Problems *problems) {
    if (model->ir_version < 1)
        ADD_INVALID(problems, "the model has no IR version");
    for (size_t i = 0; i < model->opsets.count; i++) {
        OpsetImport import = model->opsets.items[i];
        const char *domain = domain_text(import.domain);
        int in_force = model_opset(model, import.domain);
        if (import.version < 1 || import.version > INT32_MAX)
            ADD_INVALID(problems, "the domain '%s' has no version %" PRId64, domain,
                        import.version);
        else if (import.version != in_force)
            ADD_INVALID(problems, "the domain '%s' is imported as both version %d and %" PRId64,
                        domain, in_force, import.version);
        else if (domain_is_onnx(import.domain) && in_force > NEWEST_OPSET)
            problems_add(problems, SARD_PROBLEM_CANNOT_RUN, NULL,
                         "the model has opset %d, and the newest that sard knows is %d", in_force,
                         NEWEST_OPSET);
    }
}

/* The two may hold sizes from different tables, so only fixed ones are compared. */
static bool contradicts(const Facts *declared, const Facts *actual) {
    if (!facts_are_known(actual))
        return false;
    if (declared->kind != VALUE_TENSOR ||
        (declared->dtype != SARD_UNDEFINED && declared->dtype != actual->dtype) ||
        (declared->rank != UNKNOWN_RANK && declared->rank != actual->rank))
        return true;
    for (int axis = 0; axis < declared->rank; axis++)
        if (dim_is_fixed(actual->dims[axis]) &&
            dim_differ(declared->dims[axis], actual->dims[axis]))
            return true;
    return false;
}

static void validate_ports(const Scope *scope, const PortList *ports, const char *role) {
    for (size_t i = 0; i < ports->count; i++) {
        Port port = ports->items[i];
        if (port.declared && contradicts(&port.declared->facts, &port.value->facts))
            ADD_INVALID(scope->problems, "the %s '%s' is declared as %s, but %s %s", role,
                        port.value->name, facts_text(&port.declared->facts).text,
                        port.value->initializer ? "its initializer is" : "is",
                        facts_text(&port.value->facts).text);
    }
}

static bool is_defined_outside(const Scope *scope, const char *name) {
    for (scope = scope->outer; scope; scope = scope->outer) {
        const Value *value = graph_find(scope->graph, name);
        if (value && scope->is_defined[value->id])
            return true;
    }
    return false;
}

static void validate_names(const Scope *scope, const Node *node) {
    for (size_t i = 0; i < node->attrs.count; i++)
        if (node_attr(node, node->attrs.items[i].name) != &node->attrs.items[i])
            ADD_INVALID(scope->problems, "%s: it has two attributes named '%s'",
                        node_text(node).text, node->attrs.items[i].name);
    for (int i = 0; i < node->output_count; i++)
        if (is_defined_outside(scope, node->outputs[i]->name))
            ADD_INVALID(scope->problems, "%s: an outer graph has a value named '%s' already",
                        node_text(node).text, node->outputs[i]->name);
}

/* For a node that sard cannot run. */
static Status check_lacking(const Node *node, const char *name, Error *error) {
    const Schema *schema = schema_find(name, node->opset);
    if (schema)
        TRY(schema_check(schema, node, error));
    else if (domain_is_onnx(node->domain) || schema_find(name, INT32_MAX))
        return FAIL(error, SARD_INVALID_MODEL, "opset %d has no such operator", node->opset);
    return node->op ? FAIL(error, SARD_UNSUPPORTED, "sard has the operator %s from opset %d on",
                           name, node->op->oldest)
                    : FAIL(error, SARD_UNSUPPORTED, "sard lacks the operator %s", name);
}

static void validate_operator(const Scope *scope, Node *node) {
    Phrase name = {""};
    Error failure;
    if (!domain_is_onnx(node->domain))
        phrase_append(&name, "%s.", node->domain);
    phrase_append(&name, "%s", node->type);
    if (node->opset < 1) {
        problems_add(scope->problems, SARD_PROBLEM_INVALID, domain_text(node->domain),
                     "%s: the model imports no version of its domain, '%s'", node_text(node).text,
                     domain_text(node->domain));
    } else if (domain_is_onnx(node->domain) && node->opset > NEWEST_OPSET) {
        return; /* said once, for the whole model */
    } else if (node->op && node->opset >= node->op->oldest &&
               node_infer(node, scope->graph, &failure) != SARD_OK) {
        problems_add_error(scope->problems, &failure, SARD_PROBLEM_CANNOT_RUN, NULL);
    } else if (!node->op || node->opset < node->op->oldest) {
        check_lacking(node, name.text, &failure);
        error_name_node(&failure, node, NULL);
        problems_add_error(scope->problems, &failure, SARD_PROBLEM_CANNOT_RUN, name.text);
    }
}

static Status validate_node(const Scope *scope, Node *node) {
    validate_names(scope, node);
    validate_operator(scope, node);
    int subgraphs = 0;
    for (Subgraphs walk = {node}; next_subgraph(&walk);)
        subgraphs++;
    for (Subgraphs walk = {node}; next_subgraph(&walk);) {
        Scope inner = {scope->model, scope->problems, scope, subgraphs > 1, .error = scope->error};
        TRY(validate_graph(&inner, walk.graph, scope->graph->arena, scope->graph->symbols));
    }
    for (int i = 0; i < node->output_count; i++)
        scope->is_defined[node->outputs[i]->id] = true;
    return SARD_OK;
}

/* sard runs nodes in any order, but ONNX wants producers first. */
static Status sort_nodes(const Scope *scope) {
    Graph *graph = scope->graph;
    NodeList sorted;
    Status status = graph_sorted_nodes(graph, NULL, NULL, graph->arena, &sorted, scope->error);
    if (status != SARD_OK) {
        problems_add_error(scope->problems, scope->error, SARD_PROBLEM_INVALID, NULL);
        return status == SARD_OUT_OF_MEMORY ? status : SARD_OK;
    }
    size_t same = 0;
    while (same < sorted.count && sorted.items[same] == graph->nodes.items[same])
        same++;
    if (same < sorted.count)
        ADD_INVALID(scope->problems, "the nodes are out of order: the %s needs the later %s",
                    node_text(graph->nodes.items[same]).text, node_text(sorted.items[same]).text);
    graph->nodes = sorted;
    return SARD_OK;
}

static Status validate_graph(Scope *scope, const Graph *source, Arena *arena, Symbols *symbols) {
    Graph *graph = scope->graph = graph_new(arena, symbols);
    scope->is_defined = NEW_ARRAY(arena, bool, source->values.count);
    TRY_MEMORY(graph && scope->is_defined && graph_copy(source, graph), scope->error);
    TRY(graph_analyse_sources(graph, scope->error));
    for (size_t id = 0; id < graph->values.count; id++)
        scope->is_defined[id] = !graph->values.items[id]->producer;
    for (size_t i = 0; scope->outer && i < graph->captures.count; i++) {
        Value *capture = graph->captures.items[i];
        const Value *outer = graph_find(scope->outer->graph, capture->name);
        Facts facts = outer ? outer->facts : UNKNOWN_FACTS;
        capture->facts = scope->is_branch
                             ? (Facts){facts.kind, facts.item_kind, facts.dtype, UNKNOWN_RANK}
                             : facts;
    }
    validate_ports(scope, &graph->inputs, "input");
    TRY(sort_nodes(scope));
    for (size_t i = 0; i < graph->nodes.count; i++)
        TRY(validate_node(scope, graph->nodes.items[i]));
    validate_ports(scope, &graph->outputs, "output");
    return SARD_OK;
}

Status validate_model(const Model *model, Problems *problems, Arena *arena, Graph **inferred,
                      Error *error) {
    Scope scope = {model, problems, .error = error};
    Symbols *symbols = symbols_new(arena);
    TRY_MEMORY(symbols, error);
    symbols->optimism = ASSUME_DERIVED_EQUAL;
    validate_opsets(model, problems);
    Status status = model_inline(model, arena, &scope.model, error);
    if (status != SARD_OK) {
        TRY_MEMORY(status != SARD_OUT_OF_MEMORY, error);
        problems_add_error(problems, error, SARD_PROBLEM_CANNOT_RUN, NULL);
        scope.model = model;
    }
    TRY(model_edit_deep(&scope.model, &REFRESH_OPERATORS, arena, error));
    TRY(validate_graph(&scope, scope.model->graph, arena, symbols));
    *inferred = scope.graph;
    return SARD_OK;
}
