#include "runtime/import.h"

#include "ir/function.h"
#include "ir/prints.h"
#include "runtime/finite_checks.h"
#include "runtime/gradient_nodes.h"

#include <stdio.h>
#include <string.h>

typedef struct Missing {
    Arena arena;
    Map seen;
    NameList names;
} Missing;

static bool collect_missing(const Graph *graph, Missing *missing) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const Node *node = graph->nodes.items[i];
        for (Subgraphs walk = {node}; next_subgraph(&walk);)
            if (!collect_missing(walk.graph, missing))
                return false;
        if (node->op)
            continue;
        const char *name = domain_is_onnx(node->domain)
                               ? node->type
                               : arena_format(&missing->arena, "%s.%s", node->domain, node->type);
        if (!name || (!map_get_name(&missing->seen, name) &&
                      !(map_put_name(&missing->seen, &missing->arena, name, name) &&
                        LIST_PUSH(&missing->arena, &missing->names, name))))
            return false;
    }
    return true;
}

static Status report_missing(const NameList *names, Error *error) {
    error_set(error, SARD_UNSUPPORTED, "the model needs %zu operator%s that sard lacks",
              names->count, names->count == 1 ? "" : "s");
    for (size_t i = 0; i < names->count; i++) {
        size_t length = strlen(error->message);
        snprintf(error->message + length, sizeof error->message - length, "%s %s", i ? "," : ":",
                 names->items[i]);
    }
    return SARD_UNSUPPORTED;
}

Status prepare_model(const Model *model, Arena *arena, const Model **prepared, Error *error) {
    TRY(model_inline(model, arena, prepared, error));
    TRY(model_edit_deep(prepared, &REFRESH_OPERATORS, arena, error));
    TRY(model_edit_deep(prepared, &LABEL_PRINTS, arena, error));
    Missing missing = {0};
    Status status = collect_missing((*prepared)->graph, &missing) ? SARD_OK : FAIL_MEMORY(error);
    if (status == SARD_OK && missing.names.count)
        status = report_missing(&missing.names, error);
    arena_free(&missing.arena);
    return status;
}

Status override_stored_variables(const Model *model, Arena *arena, Override **overrides,
                                 Error *error) {
    const Graph *graph = model->graph;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const Node *node = graph->nodes.items[i];
        const Value *stored = node_is(node, STORE_OPERATOR) ? node_input(node, 0) : NULL;
        if (!stored)
            continue;
        if (!stored->initializer)
            return FAIL(error, SARD_INVALID_MODEL, "%s: '%s' is not an initializer",
                        node_text(node).text, stored->name);
        *overrides = *overrides ? *overrides : NEW_ARRAY(arena, Override, graph->values.count);
        TRY_MEMORY(*overrides, error);
        Override *override = &(*overrides)[stored->id];
        if (!override->tensor)
            *override = (Override){tensor_clone(arena, &stored->initializer->tensor), true};
        TRY_MEMORY(override->tensor, error);
    }
    return SARD_OK;
}

static Value *add_input(Import *import, const char *name, const Facts *facts,
                        const Declaration *declared) {
    Builder *b = import->builder;
    Facts own;
    if (!builder_check_memory(b, input_facts(facts, name, b->graph->symbols, &own)))
        return &b->placeholder;
    Value *input = build_source(b, &own);
    input->name = name;
    builder_check_memory(b, graph_add_input(b->graph, input, declared));
    return input;
}

Value *import_feed(Import *import, sard_feed feed, const Facts *declared) {
    const Tensor *fed = feed.tensor;
    Facts facts = *declared;
    facts.kind = facts_are_untyped(declared) ? kind_of_dtype(fed->dtype) : declared->kind;
    if (facts.kind != VALUE_TENSOR)
        return add_input(import, feed.name, &facts, NULL);
    Dim dims[MAX_RANK];
    for (int axis = 0; axis < fed->rank; axis++) {
        if (import->trust == SIZES_AS_FED)
            dims[axis] = dim_of(fed->shape[axis]);
        else if (declared->rank == fed->rank &&
                 (import->trust == SIZES_AS_NAMED || dim_is_fixed(declared->dims[axis])))
            dims[axis] = declared->dims[axis];
        else
            dims[axis] = dim_unknown(import->builder->graph->symbols);
    }
    for (size_t i = 0; i < import->per_example.count; i++)
        if (!strcmp(import->per_example.items[i], feed.name))
            dims[0] = dim_named(import->builder->graph->symbols, EXAMPLES_SIZE);
    DType dtype = declared->dtype == SARD_UNDEFINED ? fed->dtype : declared->dtype;
    return add_input(import, feed.name, &(Facts){.dtype = dtype, .rank = fed->rank, .dims = dims},
                     NULL);
}

Value *import_extra_input(Import *import, const char *name, DType dtype) {
    const Tensor *fed = feeds_find(import->feeds, name);
    if (!fed)
        return builder_fail(import->builder, SARD_INVALID_DATA, "the data has no '%s'", name);
    Facts declared = {.dtype = dtype, .rank = UNKNOWN_RANK};
    if (import->builder->status == SARD_OK)
        builder_check(import->builder,
                      check_feed_kind(name, fed, &declared, import->builder->error));
    Value *input = import_feed(import, (sard_feed){name, fed}, &declared);
    return import->checks_finite ? build_checked_target(import->builder, input) : input;
}

static Status check_feed(const char *name, const Tensor *fed, const Facts *declared, Error *error) {
    if (declared->kind == VALUE_OTHER)
        return FAIL(error, SARD_UNSUPPORTED, "the input '%s' is %s", name, kind_text(VALUE_OTHER));
    TRY(check_feed_kind(name, fed, declared, error));
    if (declared->kind != VALUE_TENSOR)
        return SARD_OK;
    if (declared->dtype != SARD_UNDEFINED)
        TRY(check_feed_type(name, fed->dtype, declared->dtype, error));
    return check_feed_shape(name, fed, declared, error);
}

static Status import_input(Import *import, Port port) {
    Builder *b = import->builder;
    const char *name = port.value->name;
    const Tensor *fed = feeds_find(import->feeds, name);
    Facts declared = port.declared->facts;
    Value **copy = &import->copier.copies[port.value->id];
    if (*copy && fed)
        return FAIL(b->error, SARD_INVALID_DATA, "'%s' cannot be fed: it is fixed or being trained",
                    name);
    if (*copy || (!fed && port.value->initializer))
        return SARD_OK;
    if (fed) {
        TRY(check_feed(name, fed, &declared, b->error));
        *copy = import_feed(import, (sard_feed){name, fed}, &declared);
    } else if (!import->feeds) {
        *copy = add_input(import, name, &declared, port.declared);
    } else if (declared.kind == VALUE_OPTIONAL) {
        static const Tensor NOTHING = {.dtype = SARD_OPTIONAL, .rank = 1, .data = (void *)&NOTHING};
        *copy = build_constant(b, &NOTHING);
    }
    return b->status;
}

static Status check_feed_name(const Import *import, size_t index) {
    const Graph *graph = import->model->graph;
    const char *name = import->feeds->items[index].name;
    Error *error = import->builder->error;
    if (feeds_find(&(sard_feeds){import->feeds->items, index}, name))
        return FAIL(error, SARD_INVALID_ARGUMENT, "'%s' is fed twice", name);
    if (ports_find(&graph->inputs, graph_find(graph, name)))
        return SARD_OK;
    Phrase known = {""};
    for (size_t i = 0; i < graph->inputs.count; i++)
        if (!graph->inputs.items[i].value->initializer)
            phrase_append(&known, "%s'%s'", *known.text ? ", " : "",
                          graph->inputs.items[i].value->name);
    for (size_t i = 0; i < import->extra_inputs.count; i++) {
        if (!strcmp(import->extra_inputs.items[i], name))
            return SARD_OK;
        phrase_append(&known, ", '%s'", import->extra_inputs.items[i]);
    }
    return FAIL(error, SARD_INVALID_DATA, "the model has no input named '%s'; it takes %s", name,
                *known.text ? known.text : "none");
}

static void apply_overrides(Import *import, bool *is_cut) {
    const Graph *graph = import->model->graph;
    for (size_t id = 0; import->overrides && id < graph->values.count; id++) {
        Override override = import->overrides[id];
        if (!override.tensor)
            continue;
        Value *copy = (override.is_variable ? build_variable : build_constant)(import->builder,
                                                                               override.tensor);
        copy->name = graph->values.items[id]->name;
        DType dtype = graph->values.items[id]->facts.dtype;
        if (override.tensor->dtype == SARD_FLOAT32 &&
            (dtype == SARD_FLOAT16 || dtype == SARD_BFLOAT16))
            copy = OP_WITH(import->builder, "ai.sard.Narrow", ATTRS(attr_int("to", dtype)), copy);
        import->copier.copies[id] = copy;
        is_cut[id] = true;
    }
}

Value *master_of(Value *copy) {
    return produced_by(copy, "ai.sard.Narrow") ? copy->producer->inputs[0] : copy;
}

static Status require_source(const Import *import, const Value *value) {
    if (value && !value->producer && !value->initializer && !import->copier.copies[value->id])
        return FAIL(import->builder->error, SARD_INVALID_DATA, "the input '%s', %s, is missing",
                    value->name, facts_text(&value->facts).text);
    return SARD_OK;
}

static void tap_outputs(Import *import, const Node *node) {
    for (int i = 0; import->overrides && i < node->output_count; i++) {
        Value **copy = &import->copier.copies[node->outputs[i]->id];
        if (import->overrides[node->outputs[i]->id].is_tapped)
            *copy = OP(import->builder, "ai.sard.Tap", *copy);
    }
}

Status import_model(Import *import, const ValueList *roots) {
    Builder *b = import->builder;
    const Graph *graph = import->model->graph;
    bool *is_cut = NEW_ARRAY(b->graph->arena, bool, graph->values.count);
    TRY_MEMORY(is_cut, b->error);
    TRY(copier_init(&import->copier, b, graph));
    replace_gradient_nodes(b, graph);
    apply_overrides(import, is_cut);
    for (size_t i = 0; import->feeds && i < import->feeds->count; i++)
        TRY(check_feed_name(import, i));
    for (size_t i = 0; i < graph->inputs.count; i++)
        TRY(import_input(import, graph->inputs.items[i]));

    NodeList needed;
    ValueList wanted = *roots;
    TRY(with_computable_prints(graph, import->copier.copies, b->graph->arena, &wanted, b->error));
    TRY(graph_sorted_nodes(graph, &wanted, is_cut, b->graph->arena, &needed, b->error));
    FiniteChecks *checks = NULL;
    if (import->checks_finite)
        TRY(finite_checks_new(&import->copier, graph, &needed, &checks));
    for (size_t i = 0; i < needed.count && b->status == SARD_OK; i++) {
        for (int j = 0; j < node_read_count(needed.items[i]); j++)
            TRY(require_source(import, needed.items[i]->inputs[j]));
        if (checks)
            copy_checked_node(checks, needed.items[i]);
        else
            copy_node(&import->copier, needed.items[i]);
        tap_outputs(import, needed.items[i]);
    }
    for (size_t i = 0; i < roots->count && b->status == SARD_OK; i++)
        TRY(require_source(import, roots->items[i]));
    return b->status;
}
