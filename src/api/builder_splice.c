/* The public builder: copying in the nodes of another graph, respelled for this model's opsets. */
#include "api/builder.h"

#include "rewrite/stages.h"

Mark builder_mark(const sard_builder *builder) {
    return (Mark){*builder->graph, *builder->draft->model->graph};
}

static Status cut_back(sard_builder *builder, Graph *graph, const Graph *before) {
    for (size_t id = before->values.count; id < graph->values.count; id++) {
        const char *name = graph->values.items[id]->name;
        if (name)
            BUILD_MEMORY(builder,
                         map_put_name(&graph->by_name, graph->arena, name, NULL) &&
                             map_put_name(&builder->names->declared, graph->arena, name, NULL));
    }
    graph->values.count = before->values.count;
    graph->nodes.count = before->nodes.count;
    graph->inputs.count = before->inputs.count;
    graph->initializers.count = before->initializers.count;
    graph->captures.count = before->captures.count;
    graph->hints.count = before->hints.count;
    return SARD_OK;
}

Status builder_undo_if(Status status, sard_builder *builder, const Mark *mark) {
    if (status != SARD_OK) {
        TRY(cut_back(builder, builder->graph, &mark->own));
        TRY(cut_back(builder, builder->draft->model->graph, &mark->main));
    }
    return status;
}

const sard_type *type_of_facts(const Facts *facts, bool keeps_names, TypeSpace *space) {
    if (facts->kind != VALUE_TENSOR || facts->dtype == SARD_UNDEFINED)
        return NULL;
    for (int axis = 0; axis < facts->rank; axis++) {
        Dim dim = facts->dims[axis];
        space->dims[axis] =
            (sard_dim){dim_is_fixed(dim) ? dim.constant : -1, keeps_names ? dim_name(dim) : NULL};
    }
    sard_shape shape = {space->dims, (size_t)facts->rank};
    space->type =
        *SARD_TENSOR_TYPE(facts->dtype, facts->rank == UNKNOWN_RANK ? SARD_ANY_SHAPE : shape);
    return &space->type;
}

static Status splice_source(sard_builder *builder, const Value *source, Value **map) {
    if (!source || map[source->id])
        return SARD_OK;
    const char *name = source->name ? source->name : "constant";
    if (source->initializer)
        return builder_add_stored(builder, name, source->initializer, &map[source->id]);
    if (source->facts.data)
        return builder_add_tensor(builder, name, source->facts.data, false, &map[source->id]);
    return BUILD_FAIL(builder, "the input '%s', %s, is missing", name,
                      facts_text(&source->facts).text);
}

static Status splice_body(sard_builder *inner, const Graph *body, Value *const *captured) {
    Value **map = NEW_ARRAY(inner->graph->arena, Value *, body->values.count), *output;
    BUILD_MEMORY(inner, map);
    inner->graph->name = body->name ? body->name : inner->graph->name;
    for (size_t i = 0; i < body->captures.count; i++)
        map[body->captures.items[i]->id] = captured[i];
    for (size_t i = 0; i < body->inputs.count; i++) {
        Port port = body->inputs.items[i];
        TRY(builder_add_input(inner, port.value->name,
                              type_of_facts(&port.declared->facts, false, &(TypeSpace){0}),
                              &map[port.value->id]));
    }
    TRY(builder_splice(inner, body, body->outputs.count, map));
    for (size_t i = 0; i < body->outputs.count; i++)
        TRY(builder_add_output(inner, map[body->outputs.items[i].value->id], NULL, &output));
    return SARD_OK;
}

/* Builds the node's subgraphs anew, so that their names are unique here. */
static Status splice_subgraphs(sard_builder *builder, Node *node) {
    Arena *arena = builder->graph->arena;
    Value *const *captured = node->inputs + node->input_count;
    Attr *attrs = arena_copy(arena, node->attrs.items, node->attrs.count * sizeof *attrs);
    BUILD_MEMORY(builder, attrs);
    node->attrs.items = attrs;
    for (Attr *attr = attrs; attr < attrs + node->attrs.count; attr++) {
        size_t count = attr_count_of(attr, ATTR_GRAPH);
        const void **graphs = NEW_ARRAY(arena, const void *, count);
        BUILD_MEMORY(builder, graphs);
        for (size_t i = 0; i < count; i++) {
            const Graph *body = attr_object(attr, i);
            sard_builder *inner;
            TRY(builder_new_subgraph(builder, &inner));
            TRY(splice_body(inner, body, captured));
            TRY(builder_take_subgraph(builder, inner, &graphs[i]));
            captured += body->captures.count;
        }
        if (count)
            attr->object = attr_kind_is_list(attr->kind) ? graphs : graphs[0];
    }
    return SARD_OK;
}

static bool has_newest_spelling(const Op *op, int opset) {
    return op && opset >= op->oldest && opset >= op->newest_since;
}

static bool means_the_same_at(const Node *node, int opset) {
    const Schema *schema = node_schema(node);
    return node->opset == opset ||
           (schema && schema == schema_find_in(node->domain, node->type, opset)) ||
           (has_newest_spelling(node->op, node->opset) && has_newest_spelling(node->op, opset));
}

/* Upgrades the node by itself in a scratch graph, and splices that. */
static Status splice_upgraded(sard_builder *builder, const Node *node, Value **results) {
    Arena *arena = builder->graph->arena;
    Graph *graph = graph_new(arena, builder->graph->symbols);
    Value **inputs = NEW_ARRAY(arena, Value *, node->input_count);
    BUILD_MEMORY(builder, graph && inputs);
    Builder b = builder_on(graph, builder_error(builder));
    for (int i = 0; i < node->input_count; i++)
        inputs[i] = node->inputs[i] ? build_stand_in(&b, node->inputs[i]) : NULL;
    rebuild_with(&b, node, inputs, results);
    for (int i = 0; i < node->output_count; i++)
        builder_check_memory(&b, graph_add_output(graph, results[i], NULL));
    TRY(b.status);
    TRY(rewrite(&graph, (RuleList){&UPGRADE, NULL}, NULL, b.error));

    Value **map = NEW_ARRAY(arena, Value *, graph->values.count);
    BUILD_MEMORY(builder, map);
    const Port *input = graph->inputs.items;
    for (int i = 0; i < node->input_count; i++)
        if (node->inputs[i])
            map[(input++)->value->id] = node->inputs[i];
    for (int i = 0; i < node->output_count; i++)
        graph->outputs.items[i].value->name = node->outputs[i]->name;
    TRY(builder_splice(builder, graph, graph->outputs.count, map));
    for (int i = 0; i < node->output_count; i++)
        results[i] = map[graph->outputs.items[i].value->id];
    return SARD_OK;
}

Value *build_stand_in(Builder *b, const Value *value) {
    Facts facts = value->facts;
    /* Weights must not be folded or merged. */
    facts.data = dtype_is(facts.dtype, TYPES_FLOAT) ? NULL : facts.data;
    Value *input = build_source(b, &facts);
    input->name = value->name;
    builder_check_memory(b, graph_add_input(b->graph, input, NULL));
    return input;
}

/* The node's inputs are the builder's already. */
static Status splice_node(sard_builder *builder, Node node, Value **results) {
    if (!sard_builder_opset(builder, node.domain))
        TRY(builder_import(builder, node.domain, node.opset));
    int opset = sard_builder_opset(builder, node.domain);
    if (means_the_same_at(&node, opset)) {
        TRY(splice_subgraphs(builder, &node));
        node.name = NULL;
        return builder_add_node(builder, node, results);
    }
    if (has_newest_spelling(node.op, opset) && node.op->upgrade && node.opset >= node.op->oldest)
        return splice_upgraded(builder, &node, results);
    Phrase advice = {""};
    if (node.op && opset < node.op->newest_since)
        phrase_append(&advice, ": build at opset %d or later", node.op->newest_since);
    return FAIL(builder_error(builder), SARD_UNSUPPORTED,
                "sard cannot convert the %s from opset %d to the builder's %d%s",
                node_text(&node).text, node.opset, opset, advice.text);
}

/* Where sard lacks the operator, the other graph may have been told the output's type. */
static Status keep_known_type(sard_builder *builder, const Value *source, Value *value) {
    if (facts_are_known(&value->facts) || !facts_are_known(&source->facts) || !*value->name ||
        value->producer->op)
        return SARD_OK;
    return builder_declare(builder, value, type_of_facts(&source->facts, false, &(TypeSpace){0}));
}

static Status splice_mapped(sard_builder *builder, const Node *source, Value **map) {
    Node node = *source;
    int reads = node_read_count(source);
    node.inputs = NEW_ARRAY(builder->graph->arena, Value *, reads + source->output_count);
    BUILD_MEMORY(builder, node.inputs);
    Value **results = node.inputs + reads;
    for (int i = 0; i < reads; i++) {
        TRY(splice_source(builder, source->inputs[i], map));
        node.inputs[i] = source->inputs[i] ? map[source->inputs[i]->id] : NULL;
    }
    TRY(splice_node(builder, node, results));
    for (int i = 0; i < source->output_count; i++) {
        map[source->outputs[i]->id] = results[i];
        if (!source->op)
            TRY(keep_known_type(builder, source->outputs[i], results[i]));
    }
    return SARD_OK;
}

Status builder_splice(sard_builder *builder, const Graph *source, size_t output_count,
                      Value **map) {
    Arena *arena = builder->graph->arena;
    ValueList roots = {NEW_ARRAY(arena, Value *, output_count), output_count, output_count};
    bool *is_cut = NEW_ARRAY(arena, bool, source->values.count);
    BUILD_MEMORY(builder, roots.items && is_cut);
    for (size_t i = 0; i < output_count; i++)
        roots.items[i] = source->outputs.items[i].value;
    for (size_t id = 0; id < source->values.count; id++)
        is_cut[id] = map[id] != NULL;
    NodeList needed;
    TRY(graph_sorted_nodes(source, &roots, is_cut, arena, &needed, builder_error(builder)));
    for (size_t i = 0; i < needed.count; i++)
        TRY(splice_mapped(builder, needed.items[i], map));
    for (size_t i = 0; i < output_count; i++)
        TRY(splice_source(builder, roots.items[i], map));
    return SARD_OK;
}
