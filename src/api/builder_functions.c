/* The public builder: defining model-local functions. */
#include "api/builder.h"

static Status check_new_function(sard_builder *builder, const char *domain, const char *name) {
    if (!name || !*name || domain_is_onnx(domain))
        return BUILD_FAIL(builder, "a function needs a name, and a domain other than ONNX's own");
    if (builder_schema(builder, domain, name) || op_find_public(domain, name))
        return BUILD_FAIL(builder, "%s has a function or operator '%s' already", domain, name);
    return SARD_OK;
}

static Status copy_formal(sard_builder *builder, const sard_attribute *given, SchemaAttr *formal) {
    AttrKind kind = (AttrKind)given->kind;
    if (!given->name || kind < ATTR_FLOAT || kind > ATTR_TYPES ||
        attr_item_kind(kind) == ATTR_GRAPH)
        return BUILD_FAIL(builder,
                          "a function's attribute needs a name, and a kind other than graph");
    Attr *fallback = given->values ? NEW(builder->graph->arena, Attr) : NULL;
    *formal = (SchemaAttr){builder_keep_text(builder, given->name), (int)kind, false, fallback};
    BUILD_MEMORY(builder, formal->name && (fallback || !given->values));
    return fallback ? builder_copy_attribute(builder, NULL, given, fallback) : SARD_OK;
}

static Status start_function(sard_builder *builder, const char *domain, const char *name,
                             sard_attributes attributes, sard_builder **body) {
    Arena *arena = builder->graph->arena;
    TRY(check_new_function(builder, domain, name));
    if (attributes.count && !attributes.items)
        return BUILD_FAIL(builder, "the attributes are NULL");
    Function *function = NEW(arena, Function);
    SchemaAttr *formals = NEW_ARRAY(arena, SchemaAttr, attributes.count);
    BUILD_MEMORY(builder, function && formals);
    function->name = builder_keep_text(builder, name);
    function->domain = builder_keep_text(builder, domain);
    BUILD_MEMORY(builder, function->name && function->domain);
    function->schema.attrs = formals;
    for (size_t i = 0; i < attributes.count; i++) {
        TRY(copy_formal(builder, &attributes.items[i], &formals[i]));
        if (schema_attr(&function->schema, formals[i].name))
            return BUILD_FAIL(builder, "the attribute '%s' is given twice", formals[i].name);
        function->schema.attr_count++;
    }
    TRY(builder_new_subgraph(builder, body));
    (*body)->parent = NULL;
    (*body)->function = function;
    (*body)->names = names_new((*body)->graph);
    BUILD_MEMORY(builder, (*body)->names);
    return SARD_OK;
}

sard_builder *sard_builder_function(sard_builder *builder, const char *domain, const char *name,
                                    sard_attributes attributes) {
    sard_builder *body = NULL;
    return BUILD_RESULT(builder, start_function(builder, domain, name, attributes, &body), body);
}

static Status define(sard_builder *builder) {
    Model *model = builder->draft->model;
    if (!builder_is_function(builder))
        return BUILD_FAIL(builder, "only the builder of a function can define it");
    TRY(check_new_function(builder, builder->function->domain, builder->function->name));
    if (!builder->graph->outputs.count)
        return BUILD_FAIL(builder, "the function '%s' has no outputs", builder->function->name);
    Function *function = arena_copy(&model->arena, builder->function, sizeof *function);
    BUILD_MEMORY(builder, function);
    TRY(builder_snapshot(builder, &function->body));
    function_set_schema(function, function->schema.attrs, (size_t)function->schema.attr_count);
    TRY(function_measure(function, builder_error(builder)));
    TRY(builder_import(builder, function->domain, MAX(model_opset(model, function->domain), 1)));
    function->opsets = model->opsets;
    model->ir_version = MAX(model->ir_version, DEFAULT_IR_VERSION);
    BUILD_MEMORY(builder, functions_add(&builder->draft->functions, &model->arena, function) &&
                              LIST_PUSH(&model->arena, &model->functions, function));
    return SARD_OK;
}

void sard_builder_define(sard_builder *function) {
    BUILD_STEP(function, define(function));
}
