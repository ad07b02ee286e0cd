/* The public builder: copying in the nodes of another graph, respelled for this model's opsets. */
#include "api/builder.h"

#include "edit/convert.h"
#include "ir/body.h"
#include "ir/prints.h"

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

/* In a domain other than ONNX's own. */
static bool means_the_same_at(const Node *node, int opset) {
    const Schema *schema = node_schema(node);
    return node->opset == opset ||
           (schema && schema == schema_find_in(node->domain, node->type, opset)) ||
           (node->op && MIN(node->opset, opset) >= MAX(node->op->oldest, node->op->newest_since));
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

static bool convert_for_splice(Builder *b, Node *node, Value **results) {
    return convert_node(b->interceptor, b, node, results) >= NODE_REPLACED;
}

/* Converts the node by itself in a scratch graph, whose inputs are what the node reads. Its outputs
 * are the node's replacement; it has none if the node could be respelled in place. */
static Status convert_alone(Node *node, int opset, Graph *graph, Error *error) {
    Converter converter = {opset};
    Builder b = builder_on(graph, error);
    b.intercept = convert_for_splice;
    b.interceptor = &converter;
    Node alone = *node;
    alone.inputs = build_value_array(&b, (size_t)node_read_count(node));
    Value **results = build_value_array(&b, (size_t)node->output_count);
    for (int i = 0; b.status == SARD_OK && i < node_read_count(node); i++) {
        alone.inputs[i] = node->inputs[i] ? build_source(&b, &node->inputs[i]->facts) : NULL;
        builder_check_memory(&b, !node->inputs[i] || graph_add_input(graph, alone.inputs[i], NULL));
    }
    TRY(b.status);
    Outcome outcome = convert_node(&converter, &b, &alone, results);
    if (outcome == NODE_REFUSED)
        error_add_context(error, "sard cannot convert the %s from opset %d to the builder's %d",
                          node_text(node).text, node->opset, opset);
    for (int i = 0; outcome == NODE_REPLACED && i < node->output_count; i++) {
        results[i]->name = results[i]->producer ? node->outputs[i]->name : results[i]->name;
        builder_check_memory(&b, graph_add_output(graph, results[i], NULL));
    }
    alone.inputs = node->inputs;
    *node = alone;
    return b.status;
}

static Status splice_replacement(sard_builder *builder, const Node *node, const Graph *graph,
                                 Value **results) {
    Value **map = NEW_ARRAY(builder->graph->arena, Value *, graph->values.count);
    BUILD_MEMORY(builder, map);
    const Port *input = graph->inputs.items;
    for (int i = 0; i < node_read_count(node); i++)
        if (node->inputs[i])
            map[(input++)->value->id] = node->inputs[i];
    TRY(builder_splice(builder, graph, graph->outputs.count, map));
    for (int i = 0; i < node->output_count; i++)
        results[i] = map[graph->outputs.items[i].value->id];
    return SARD_OK;
}

/* The node's inputs are the builder's already. */
static Status splice_node(sard_builder *builder, Node node, Value **results) {
    if (!sard_builder_opset(builder, node.domain))
        TRY(builder_import(builder, node.domain, node.opset));
    int opset = sard_builder_opset(builder, node.domain);
    bool is_internal = node.op && op_is_internal(node.op);
    if (domain_is_onnx(node.domain) && (node.opset != opset || is_internal)) {
        Graph *scratch = graph_new(builder->graph->arena, builder->graph->symbols);
        BUILD_MEMORY(builder, scratch);
        TRY(convert_alone(&node, opset, scratch, builder_error(builder)));
        if (scratch->outputs.count)
            return splice_replacement(builder, &node, scratch, results);
    } else if (!means_the_same_at(&node, opset)) {
        return FAIL(builder_error(builder), SARD_UNSUPPORTED,
                    "sard cannot convert the %s from version %d of its domain to the builder's %d",
                    node_text(&node).text, node.opset, opset);
    }
    TRY(splice_subgraphs(builder, &node));
    node.name = NULL;
    return builder_add_node(builder, node, results);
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
    TRY(with_computable_prints(source, map, arena, &roots, builder_error(builder)));
    TRY(graph_sorted_nodes(source, &roots, is_cut, arena, &needed, builder_error(builder)));
    for (size_t i = 0; i < needed.count; i++)
        TRY(splice_mapped(builder, needed.items[i], map));
    for (size_t i = 0; i < output_count; i++)
        TRY(splice_source(builder, roots.items[i], map));
    return SARD_OK;
}
