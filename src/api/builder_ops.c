/* The public builder: adding nodes. */
#include "api/builder.h"

#include "ir/infer.h"
#include "ir/schema.h"
#include <limits.h>

static Phrase qualified_name(const char *domain, const char *type) {
    Phrase name = {""};
    phrase_append(&name, "%s%s%s", domain_is_onnx(domain) ? "" : domain,
                  domain_is_onnx(domain) ? "" : ".", type);
    return name;
}

static const Schema *schema_for(const sard_builder *builder, const char *domain, const char *type) {
    return schema_find(qualified_name(domain, type).text,
                       MAX(model_opset(builder->model, domain), 1));
}

size_t sard_op_fewest_outputs(const sard_builder *builder, const char *domain, const char *type) {
    const Schema *schema = builder && type ? schema_for(builder, domain, type) : NULL;
    return schema ? (size_t)MAX(schema->min_outputs, 1) : 1;
}

static bool copy_reals(Arena *arena, const sard_attribute *given, Attr *attr) {
    bool from_ints = given->kind == SARD_ATTRIBUTE_INT || given->kind == SARD_ATTRIBUTE_INTS;
    float *reals = NEW_ARRAY(arena, float, given->count);
    for (size_t i = 0; reals && i < given->count; i++)
        reals[i] = from_ints ? (float)((const int64_t *)given->values)[i]
                             : (float)((const double *)given->values)[i];
    if (reals && attr->kind == ATTR_FLOAT)
        attr->real = reals[0];
    else
        attr->reals = reals;
    return reals != NULL;
}

static bool copy_strings(Arena *arena, const sard_attribute *given, Attr *attr) {
    const char *const *texts = given->values;
    const char **strings = NEW_ARRAY(arena, const char *, given->count);
    for (size_t i = 0; strings && i < given->count; i++) {
        strings[i] = arena_format(arena, "%s", texts[i] ? texts[i] : "");
        if (!strings[i])
            return false;
    }
    if (strings && attr->kind == ATTR_STRING)
        attr->string = strings[0];
    else
        attr->strings = strings;
    return strings != NULL;
}

static bool copy_values(Arena *arena, const sard_attribute *given, Attr *attr) {
    const Tensor *tensor;
    switch (attr->kind) {
    case ATTR_INT:
        attr->integer = *(const int64_t *)given->values;
        return true;
    case ATTR_INTS:
        attr->ints = arena_copy(arena, given->values, given->count * sizeof(int64_t));
        return attr->ints != NULL;
    case ATTR_FLOAT:
    case ATTR_FLOATS:
        return copy_reals(arena, given, attr);
    case ATTR_TENSOR:
        tensor = tensor_clone(arena, *(const Tensor *const *)given->values);
        attr->tensor =
            tensor ? arena_copy(arena, &(StoredTensor){.tensor = *tensor}, sizeof(StoredTensor))
                   : NULL;
        return attr->tensor != NULL;
    default:
        return copy_strings(arena, given, attr);
    }
}

/* Whole numbers serve where floats are wanted, and an empty list is of any kind. */
static AttrKind stored_kind(const Schema *schema, const sard_attribute *given) {
    const SchemaAttr *formal = schema ? schema_attr(schema, given->name) : NULL;
    AttrKind kind = (AttrKind)given->kind, wanted = formal ? (AttrKind)formal->kind : kind;
    bool is_widened =
        (kind == ATTR_INT && wanted == ATTR_FLOAT) || (kind == ATTR_INTS && wanted == ATTR_FLOATS);
    return is_widened || (!given->count && wanted >= ATTR_FLOATS && wanted <= ATTR_STRINGS) ? wanted
                                                                                            : kind;
}

static Status copy_attribute(Arena *arena, const Schema *schema, const sard_attribute *given,
                             Attr *attr, Error *error) {
    AttrKind kind = (AttrKind)given->kind;
    bool is_list = kind >= ATTR_FLOATS;
    if (!given->name || kind < ATTR_FLOAT || kind > ATTR_STRINGS || kind == ATTR_GRAPH ||
        (!is_list && given->count != 1) || (given->count && !given->values) ||
        (kind == ATTR_TENSOR && !*(const Tensor *const *)given->values))
        return FAIL(error, SARD_INVALID_ARGUMENT,
                    "the attribute '%s' lacks a name, a kind or a value",
                    given->name ? given->name : "");
    *attr = (Attr){.name = arena_format(arena, "%s", given->name),
                   .kind = stored_kind(schema, given),
                   .count = is_list ? given->count : 0};
    TRY_MEMORY(attr->name && copy_values(arena, given, attr), error);
    return SARD_OK;
}

static Status fail_unknown_operator(const Node *node, Arena *arena, Error *error) {
    NameList names = {0};
    for (size_t i = 0; i < SCHEMA_COUNT; i++)
        if (schema_find(SCHEMAS[i].name, node->opset) == &SCHEMAS[i])
            TRY_MEMORY(LIST_PUSH(arena, &names, SCHEMAS[i].name), error);
    return FAIL(error, SARD_INVALID_MODEL, "opset %d has no operator '%s'; nearest: %s",
                node->opset, node->type, nearest_names(node->type, names.items, names.count).text);
}

/* An operator that sard lacks can still be written into a model, for another runtime. */
static Status check_and_infer(sard_builder *builder, Node *node, const Schema *schema) {
    Graph *graph = builder->model->graph;
    if (!schema && domain_is_onnx(node->domain))
        return fail_unknown_operator(node, graph->arena, &builder->error);
    if (node->op)
        return node_infer(node, graph, &builder->error);
    Status status = schema ? schema_check(schema, node, &builder->error) : SARD_OK;
    if (status != SARD_OK)
        error_name_node(&builder->error, node, NULL);
    return status;
}

static Status commit_node(sard_builder *builder, Node *node) {
    Model *model = builder->model;
    bool ok = LIST_PUSH(&model->arena, &model->graph->nodes, node) &&
              graph_name_value(model->graph, node->outputs[0], node->name);
    for (int i = 1; ok && i < node->output_count; i++)
        ok = graph_name_value(model->graph, node->outputs[i],
                              builder_scoped_name(builder, node->type));
    if (ok && !model_opset(model, node->domain))
        ok = LIST_PUSH(&model->arena, &model->opsets, ((OpsetImport){node->domain, node->opset}));
    /* A loaded model's nodes may have names like these, and ONNX Runtime refuses repeats. */
    node->name = model->is_from_file ? NULL : node->name;
    TRY_MEMORY(ok, &builder->error);
    return SARD_OK;
}

/* `like` has the type, domain, name, inputs and output count. */
static Status add_node(sard_builder *builder, Node like, sard_attributes attributes,
                       Value **outputs) {
    Graph *graph = builder->model->graph;
    Error *error = &builder->error;
    const Schema *schema = schema_for(builder, like.domain, like.type);
    Attr *attrs = NEW_ARRAY(graph->arena, Attr, attributes.count);
    TRY_MEMORY(attrs && like.name, error);
    for (size_t i = 0; i < attributes.count; i++)
        TRY(copy_attribute(graph->arena, schema, &attributes.items[i], &attrs[i], error));
    like.attrs = (Attrs){attrs, attributes.count};
    like.op = op_find_public(like.domain, like.type);
    like.opset = MAX(model_opset(builder->model, like.domain), 1);
    size_t values_before = graph->values.count;
    Node *node = graph_new_node(graph, &like);
    TRY_MEMORY(node, error);
    Status status = check_and_infer(builder, node, schema);
    if (status != SARD_OK) {
        graph->values.count = values_before;
        return status;
    }
    TRY(commit_node(builder, node));
    for (int i = 0; i < node->output_count; i++)
        outputs[i] = node->outputs[i];
    return SARD_OK;
}

Value *builder_add_identity(sard_builder *builder, Value *value, const char *name) {
    Value *output = NULL;
    Node like = {
        .type = "Identity", .name = name, .inputs = &value, .input_count = 1, .output_count = 1};
    builder_check(&builder->inner, add_node(builder, like, SARD_NO_ATTRIBUTES, &output));
    return output;
}

void sard_op_outputs(sard_builder *builder, const char *domain, const char *type,
                     sard_values inputs, sard_attributes attributes, sard_value **outputs,
                     size_t output_count) {
    for (size_t i = 0; outputs && i < output_count; i++)
        outputs[i] = NULL;
    if (!builder_is_usable(builder))
        return;
    if (!type || !*type || !outputs || !output_count || MAX(output_count, inputs.count) > INT_MAX) {
        builder_fail(&builder->inner, SARD_INVALID_ARGUMENT,
                     "a node needs an operator and an output");
        return;
    }
    if ((inputs.count && !inputs.items) || (attributes.count && !attributes.items)) {
        builder_fail(&builder->inner, SARD_INVALID_ARGUMENT,
                     "the inputs or attributes of a %s node are NULL", type);
        return;
    }
    for (size_t i = 0; i < inputs.count; i++)
        if (!builder_owns(builder, inputs.items[i]))
            return;
    Arena *arena = &builder->model->arena;
    Node like = {
        .type = arena_format(arena, "%s", type),
        .domain = domain_is_onnx(domain) ? NULL : arena_format(arena, "%s", domain),
        .name = builder_scoped_name(builder, type),
        .inputs = (Value **)inputs.items,
        .input_count = (int)inputs.count,
        .output_count = (int)output_count,
    };
    while (like.input_count && !like.inputs[like.input_count - 1])
        like.input_count--;
    if (builder_check_memory(&builder->inner, like.type && (like.domain || domain_is_onnx(domain))))
        builder_check(&builder->inner, add_node(builder, like, attributes, outputs));
}

sard_value *sard_op(sard_builder *builder, const char *type, sard_values inputs,
                    sard_attributes attributes) {
    sard_value *output;
    sard_op_outputs(builder, NULL, type, inputs, attributes, &output, 1);
    return output;
}
