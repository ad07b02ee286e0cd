/* The start and the end of an edit. */
#include "edit/editor.h"

#include "edit/parameters.h"
#include "edit/stored.h"
#include "ir/function.h"
#include "ir/infer.h"
#include "ir/prints.h"

static bool reserve_names(Editor *e, const Graph *graph) {
    bool ok = true;
    for (size_t id = 0; ok && id < graph->values.count; id++) {
        const char *name = graph->values.items[id]->name;
        ok = !name || map_put_name(&e->taken, &e->scratch, name, name);
    }
    for (size_t i = 0; ok && i < graph->nodes.count; i++) {
        const Node *node = graph->nodes.items[i];
        ok = !node->name || map_put_name(&e->taken, &e->scratch, node->name, node->name);
        for (Subgraphs walk = {node}; ok && next_subgraph(&walk);)
            ok = reserve_names(e, walk.graph);
    }
    return ok;
}

const char *edit_unused_name(Editor *e, const char *wanted) {
    const char *name = wanted ? arena_format(e->graph->arena, "%s", wanted) : NULL;
    /* Counting from the number of names makes the second try almost always free. */
    for (size_t number = e->taken.count; name && map_get_name(&e->taken, name); number++)
        name = arena_format(e->graph->arena, "%s_%zu", wanted, number);
    bool ok = name && map_put_name(&e->taken, &e->scratch, name, name);
    return builder_check_memory(&e->b, ok) ? name : "";
}

static const char *scoped_name(Editor *e, const char *name) {
    return edit_unused_name(e, arena_format(&e->scratch, "%s/%s", e->scope, name));
}

static bool adopt_node(Builder *b, Node *node, Value **results) {
    Editor *e = b->interceptor;
    (void)results;
    node->opset = model_opset(e->model, "");
    node->name = node->outputs[0]->name = scoped_name(e, node->type);
    builder_check(b, node_infer(node, e->graph, e->error));
    return false;
}

void edit_store_constant(Editor *e, Value *value) {
    StoredTensor stored = {.tensor = *value->facts.data};
    value->name = scoped_name(e, "constant");
    if (builder_check_memory(
            &e->b, add_initializer(e->model, value,
                                   arena_copy(e->graph->arena, &stored, sizeof stored))) &&
        dtype_is(stored.tensor.dtype, TYPES_FLOAT))
        edit_mark(e, value, TRAINABLE_KEY, "0");
}

Status edit_find_needed(Editor *e, ValueList kept, bool **is_needed, NodeList *nodes) {
    Graph *graph = e->graph;
    for (size_t i = 0; i < graph->outputs.count; i++)
        TRY_MEMORY(LIST_PUSH(&e->scratch, &kept, graph->outputs.items[i].value), e->error);
    *is_needed = NEW_ARRAY(&e->scratch, bool, graph->values.count);
    TRY_MEMORY(*is_needed, e->error);
    TRY(graph_sorted_nodes(graph, &kept, NULL, graph->arena, nodes, e->error));
    for (size_t i = 0; i < kept.count; i++)
        (*is_needed)[kept.items[i]->id] = true;
    for (size_t position = 0; position < nodes->count; position++) {
        const Node *node = nodes->items[position];
        for (int i = 0; i < node_read_count(node); i++)
            if (node->inputs[i])
                (*is_needed)[node->inputs[i]->id] = true;
        for (int i = 0; i < node->output_count; i++)
            (*is_needed)[node->outputs[i]->id] = true;
    }
    return SARD_OK;
}

static bool reads_only(const Node *node, const bool *is_available) {
    for (int i = 0; i < node_read_count(node); i++) {
        const Value *input = node->inputs[i];
        if (input && !is_available[input->id] && !input->facts.data)
            return false;
    }
    return true;
}

Status edit_find_side_prints(Editor *e, ValueList *prints) {
    bool *is_available, *was_unused = NEW_ARRAY(&e->scratch, bool, e->graph->values.count);
    NodeList nodes;
    *prints = (ValueList){0};
    TRY_MEMORY(was_unused, e->error);
    TRY(edit_find_needed(e, (ValueList){0}, &is_available, &nodes));
    for (size_t i = 0; i < e->unused.count; i++)
        was_unused[e->unused.items[i]->id] = true;
    for (size_t i = 0; i < e->graph->inputs.count; i++)
        is_available[e->graph->inputs.items[i].value->id] = true;
    TRY(graph_sorted_nodes(e->graph, &e->unused, NULL, &e->scratch, &nodes, e->error));
    for (size_t position = 0; position < nodes.count; position++) {
        const Node *node = nodes.items[position];
        size_t first = node->outputs[0]->id;
        if (!was_unused[first] || !reads_only(node, is_available))
            continue;
        for (int i = 0; i < node->output_count; i++)
            is_available[node->outputs[i]->id] = true;
        TRY_MEMORY(!node_prints(node) || LIST_PUSH(&e->scratch, prints, node->outputs[0]),
                   e->error);
    }
    return SARD_OK;
}

static Status list_unused(Editor *e) {
    bool *is_needed;
    NodeList nodes;
    TRY(edit_find_needed(e, (ValueList){0}, &is_needed, &nodes));
    for (size_t id = 0; id < e->graph->values.count; id++)
        if (!is_needed[id])
            TRY_MEMORY(LIST_PUSH(&e->scratch, &e->unused, e->graph->values.items[id]), e->error);
    return SARD_OK;
}

/* An input stays even if nothing reads it, unless it only offers to override an initializer. */
static void drop_sources(Graph *graph, bool *is_needed) {
    size_t kept = 0;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const Value *value = graph->inputs.items[i].value;
        is_needed[value->id] |= !value->initializer && !value->producer;
        if (is_needed[value->id] && !value->producer)
            graph->inputs.items[kept++] = graph->inputs.items[i];
    }
    graph->inputs.count = kept;
    kept = 0;
    for (size_t i = 0; i < graph->initializers.count; i++) {
        Value *value = graph->initializers.items[i];
        if (is_needed[value->id] && value->initializer)
            graph->initializers.items[kept++] = value;
    }
    graph->initializers.count = kept;
}

static Status drop_unused(Editor *e, ValueList kept) {
    Graph *graph = e->graph;
    bool *is_needed;
    NodeList nodes;
    TRY(edit_find_needed(e, kept, &is_needed, &nodes));
    graph->nodes = nodes;
    drop_sources(graph, is_needed);
    graph->by_name = (Map){0};
    for (size_t id = 0; id < graph->values.count; id++) {
        Value *value = graph->values.items[id];
        if (is_needed[id] && !value->name && value->facts.data)
            edit_store_constant(e, value);
        if (is_needed[id] && value->name)
            TRY_MEMORY(graph_name_value(graph, value, value->name), e->error);
        else
            *value = (Value){.id = id};
        value->facts = UNKNOWN_FACTS;
    }
    return e->b.status;
}

static Status drop_wrong_hints(Editor *e) {
    Graph *graph = e->graph;
    const Declaration **hints = graph->hints.items;
    size_t count = graph->hints.count;
    graph->hints.items = NULL;
    graph->hints.count = graph->hints.capacity = 0;
    for (size_t i = 0; i < count; i++) {
        const Value *value = graph_find(graph, hints[i]->name);
        if (value && !map_get_name(&e->stale_hints, value->name) &&
            !facts_contradict(&hints[i]->facts, &value->facts))
            TRY_MEMORY(LIST_PUSH(graph->arena, &graph->hints, hints[i]), e->error);
    }
    return SARD_OK;
}

/* What the evidence says of a constant that has no mark. */
typedef enum Verdict { NO_VERDICT, IS_PARAMETER, IS_NO_PARAMETER } Verdict;

static Status judge_constants(Editor *e, Verdict **verdicts) {
    const ValueList *values = &e->graph->values;
    ParameterList parameters;
    *verdicts = NEW_ARRAY(&e->scratch, Verdict, values->count);
    TRY_MEMORY(*verdicts, e->error);
    TRY(find_parameters(e->model, &e->scratch, &parameters, e->error));
    for (size_t id = 0; id < values->count; id++) {
        const StoredTensor *stored = stored_tensor(values->items[id]);
        if (stored && !metadata_get(&stored->metadata, TRAINABLE_KEY))
            (*verdicts)[id] = IS_NO_PARAMETER;
    }
    for (size_t i = 0; i < parameters.count; i++)
        if ((*verdicts)[parameters.items[i].value->id])
            (*verdicts)[parameters.items[i].value->id] = IS_PARAMETER;
    return SARD_OK;
}

/* The evidence is in names and readers, which an edit changes: a mask that a new Gather reads would
 * pass for an embedding. */
static Status keep_verdicts(Editor *e, const Verdict *before, size_t count) {
    Verdict *after;
    TRY(judge_constants(e, &after));
    for (size_t id = 0; id < count; id++)
        if (before[id] && after[id] && before[id] != after[id])
            edit_mark(e, e->graph->values.items[id], TRAINABLE_KEY,
                      before[id] == IS_PARAMETER ? "1" : "0");
    return e->b.status;
}

static Status inline_functions(Model *model, Error *error) {
    for (size_t i = 0; i < model->functions.count; i++) {
        const OpsetList *opsets = &model->functions.items[i]->opsets;
        for (size_t j = 0; j < opsets->count; j++)
            if (!model_opset(model, opsets->items[j].domain))
                TRY_MEMORY(LIST_PUSH(&model->arena, &model->opsets, opsets->items[j]), error);
    }
    model->functions.count = 0;
    TRY(graph_inline_calls(model->graph, error));
    for (size_t i = 0; i < model->graph->nodes.count; i++)
        model->graph->nodes.items[i]->is_inlined = false;
    return SARD_OK;
}

static Status apply(Editor *e, Edit edit, const void *request) {
    Verdict *verdicts;
    size_t count = e->graph->values.count;
    TRY(model_analyse(e->model, e->error));
    TRY(list_unused(e));
    TRY(judge_constants(e, &verdicts));
    TRY_MEMORY(reserve_names(e, e->graph) && find_uses(e->graph, &e->scratch, &e->uses), e->error);
    if (edit)
        TRY(edit(e, request));
    TRY(e->b.status);
    ValueList kept = e->unused;
    if (e->drops_unused)
        TRY(edit_find_side_prints(e, &kept));
    TRY(drop_unused(e, kept));
    /* Stale hints go before the analysis, which heeds some; wrong ones show only after it. */
    TRY(drop_wrong_hints(e));
    TRY(model_analyse(e->model, e->error));
    TRY(drop_wrong_hints(e));
    return keep_verdicts(e, verdicts, count);
}

static Status edit_copy(const Model *source, bool inlines, Edit edit, const void *request,
                        Model **edited, Error *error) {
    TRY(model_copy(source, edited, error));
    Editor e = {builder_on((*edited)->graph, error), *edited, (*edited)->graph, error,
                .scope = "edit"};
    e.b.intercept = adopt_node;
    e.b.interceptor = &e;
    Status status = inlines ? inline_functions(*edited, error) : SARD_OK;
    if (status == SARD_OK)
        status = apply(&e, edit, request);
    arena_free(&e.scratch);
    return model_keep_if(status, edited);
}

Status edit_model(const Model *source, Edit edit, const void *request, Model **edited,
                  Error *error) {
    return edit_copy(source, false, edit, request, edited, error);
}

Status edit_through_functions(const Model *source, Edit edit, const void *request, Model **edited,
                              Error *error) {
    Status status = edit_copy(source, false, edit, request, edited, error);
    if (status == SARD_OK || status == SARD_CANCELLED || !source->functions.count)
        return status;
    return edit_copy(source, true, edit, request, edited, error);
}

Status inline_all_functions(const Model *source, Model **inlined, Error *error) {
    return edit_copy(source, true, NULL, NULL, inlined, error);
}
