#include "ir/analyse.h"

#include "ir/body.h"
#include "ir/function.h"
#include "ir/small_constants.h"

/* The attributes through which operators let the user choose an output's type. */
static const char *const TYPE_ATTRIBUTES[] = {"to", "dtype", "output_dtype"};

static bool has_references(const Node *node) {
    for (size_t i = 0; i < node->attrs.count; i++)
        if (node->attrs.items[i].reference)
            return true;
    return false;
}

static DType chosen_dtype(const Schema *schema, const Node *node) {
    for (size_t i = 0; i < COUNT_OF(TYPE_ATTRIBUTES); i++) {
        const SchemaAttr *formal = schema_attr(schema, TYPE_ATTRIBUTES[i]);
        const Attr *attr = formal ? node_attr(node, formal->name) : NULL;
        attr = attr || !formal ? attr : formal->fallback;
        if (attr && attr_count_of(attr, ATTR_INT) && attr->integer > 0 && attr->integer < 64)
            return (DType)attr->integer;
    }
    return SARD_UNDEFINED;
}

static Facts facts_by_schema(const Schema *schema, const Node *node, int index) {
    const SchemaOutput *formal = &schema->outputs[MIN(index, schema->output_count - 1)];
    const Value *alike = formal->same_type_as < 0 ? NULL : node_input(node, formal->same_type_as);
    Facts facts = {.kind = formal->kind, .rank = UNKNOWN_RANK};
    DType chosen = chosen_dtype(schema, node);
    if (formal->dtypes && !(formal->dtypes & (formal->dtypes - 1))) {
        facts.dtype = (DType)__builtin_ctzll(formal->dtypes);
    } else if (alike) {
        facts.kind = alike->facts.kind;
        facts.dtype = alike->facts.dtype;
    } else if (formal->dtypes >> chosen & 1) {
        facts.dtype = chosen;
    }
    return facts;
}

/* Checks the node, and gives a type to each output that has none. */
static Status apply_schema(Node *node, Error *error) {
    const Schema *schema = node_schema(node);
    Status status =
        schema && node->opset <= NEWEST_OPSET ? schema_check(schema, node, error) : SARD_OK;
    if (status != SARD_OK) {
        error_name_node(error, node, NULL);
        return status;
    }
    for (int i = 0; schema && schema->output_count && i < node->output_count; i++)
        if (facts_are_untyped(&node->outputs[i]->facts))
            node->outputs[i]->facts = facts_by_schema(schema, node, i);
    return SARD_OK;
}

/* Copies facts out of a scratch graph. */
static bool keep_facts(const Facts *facts, Arena *arena, Facts *kept) {
    DimList contents;
    bool has_contents = facts_contents(facts, &contents);
    *kept = facts_without_contents(facts);
    kept->dims = arena_copy(arena, facts->dims, (size_t)MAX(facts->rank, 0) * sizeof(Dim));
    if (has_contents)
        kept->contents = arena_copy(arena, contents.at, (size_t)contents.count * sizeof(Dim));
    return kept->dims && (kept->contents || !has_contents);
}

/* Inlines the call by itself in a scratch graph, and analyses that. */
static Status analyse_inlined(Node *call, Graph *graph, Arena *scratch, Error *error) {
    Graph *alone = graph_new(scratch, graph->symbols);
    Node *copy = alone ? graph_new_node(alone, call) : NULL;
    TRY_MEMORY(copy && LIST_PUSH(scratch, &alone->nodes, copy), error);
    for (int i = 0; i < node_read_count(call); i++) {
        if (!call->inputs[i])
            continue;
        copy->inputs[i] = graph_new_value(alone);
        TRY_MEMORY(copy->inputs[i], error);
        copy->inputs[i]->facts = call->inputs[i]->facts;
    }
    for (int i = 0; i < call->output_count; i++)
        copy->outputs[i]->name = call->name && *call->name ? call->name : call->type;
    TRY(graph_inline_calls(alone, error));
    TRY(graph_analyse(alone, true, error));
    for (int i = 0; i < call->output_count; i++)
        TRY_MEMORY(keep_facts(&copy->outputs[i]->facts, graph->arena, &call->outputs[i]->facts),
                   error);
    return SARD_OK;
}

static Status infer_call(Node *call, Graph *graph, Error *error) {
    Arena scratch = {0};
    Status status = schema_check(&call->function->schema, call, error);
    if (status == SARD_OK)
        status = analyse_inlined(call, graph, &scratch, error);
    arena_free(&scratch);
    if (status != SARD_OK)
        error_name_node(error, call, NULL);
    return status;
}

Status node_analyse(Node *node, Graph *graph, Error *error) {
    Status status = SARD_UNSUPPORTED;
    for (int i = 0; i < node->output_count; i++)
        node->outputs[i]->facts = UNKNOWN_FACTS;
    if ((node->op || node->function) && !has_references(node))
        status = (node->op ? node_infer : infer_call)(node, graph, error);
    bool is_partial = status == SARD_UNSUPPORTED;
    for (int i = 0; status == SARD_OK && i < node->output_count; i++)
        is_partial |= facts_are_untyped(&node->outputs[i]->facts);
    return is_partial ? apply_schema(node, error) : status;
}

/* What a builder was told of a value is binding. A file's hint may be stale, and is heeded only
 * where sard lacks the operator. */
static bool apply_hints(const Map *hints, const Node *node, Symbols *symbols) {
    for (int i = 0; hints->count && i < node->output_count; i++) {
        Value *value = node->outputs[i];
        const Declaration *hint = map_get_name(hints, value->name);
        if (hint && (hint->type || (!node->op && !facts_are_known(&value->facts) &&
                                    facts_are_known(&hint->facts))))
            if (!input_facts(&hint->facts, value->name, symbols, &value->facts))
                return false;
    }
    return true;
}

static Status analyse_nodes(Graph *graph, bool is_strict, SmallConstants *constants, Error *error) {
    Arena *scratch = &constants->arena;
    NodeList sorted;
    Map hints = {0};
    TRY(graph_sorted_nodes(graph, NULL, NULL, scratch, &sorted, error));
    for (size_t i = 0; i < graph->hints.count; i++)
        TRY_MEMORY(
            map_put_name(&hints, scratch, graph->hints.items[i]->name, graph->hints.items[i]),
            error);
    for (size_t i = 0; i < sorted.count; i++) {
        Status status = node_analyse(sorted.items[i], graph, error);
        if (status == SARD_OUT_OF_MEMORY || (is_strict && status != SARD_OK))
            return status;
        if (status == SARD_OK)
            compute_small_constants(constants, sorted.items[i], graph);
        TRY_MEMORY(apply_hints(&hints, sorted.items[i], graph->symbols), error);
    }
    return SARD_OK;
}

Status graph_analyse(Graph *graph, bool is_strict, Error *error) {
    SmallConstants constants = {0};
    Status status = analyse_nodes(graph, is_strict, &constants, error);
    forget_small_constants(&constants);
    return status;
}

static Status analyse_copy(const Infer *in, const Graph *body, const Facts *inputs, bool is_strict,
                           Arena *scratch, Facts *outputs) {
    Graph *copy = graph_new(scratch, in->symbols);
    TRY_MEMORY(copy && graph_copy(body, copy), in->error);
    TRY(graph_analyse_sources(copy, in->error));
    const Facts *const *captured = in->inputs + body_first_capture(in->node, body);
    for (size_t i = 0; i < copy->captures.count; i++)
        copy->captures.items[i]->facts = captured[i] ? *captured[i] : UNKNOWN_FACTS;
    for (size_t i = 0; i < copy->inputs.count; i++) {
        Port port = copy->inputs.items[i];
        DType declared = port.declared->facts.dtype, given = inputs[i].dtype;
        if (declared != SARD_UNDEFINED && given != SARD_UNDEFINED && declared != given)
            return INFER_FAIL(in, "the input '%s' of its body is %s, but is given %s",
                              port.value->name, dtype_name(declared), dtype_name(given));
        port.value->facts = inputs[i];
    }
    TRY(graph_analyse(copy, is_strict, in->error));
    for (size_t i = 0; i < copy->outputs.count; i++)
        TRY_MEMORY(keep_facts(&copy->outputs.items[i].value->facts, in->arena, &outputs[i]),
                   in->error);
    return SARD_OK;
}

Status infer_subgraph(const Infer *in, const Graph *body, const Facts *inputs, bool is_strict,
                      Facts **outputs) {
    *outputs = NEW_ARRAY(in->arena, Facts, body->outputs.count);
    TRY_MEMORY(*outputs, in->error);
    Arena scratch = {0};
    Status status = analyse_copy(in, body, inputs, is_strict, &scratch, *outputs);
    arena_free(&scratch);
    return status;
}
