#include "runtime/import.h"

#include "ir/function.h"
#include <inttypes.h>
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
        if (op_computes(node->op))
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
    Missing missing = {0};
    Status status = collect_missing((*prepared)->graph, &missing) ? SARD_OK : FAIL_MEMORY(error);
    if (status == SARD_OK && missing.names.count)
        status = report_missing(&missing.names, error);
    arena_free(&missing.arena);
    return status;
}

const Tensor *feeds_find(const sard_feeds *feeds, const char *name) {
    for (size_t i = 0; feeds && i < feeds->count; i++)
        if (!strcmp(feeds->items[i].name, name))
            return feeds->items[i].tensor;
    return NULL;
}

static bool feed_converts(DType given, DType wanted) {
    return given == wanted || (given == SARD_FLOAT64 && dtype_is(wanted, TYPES_FLOAT)) ||
           (given == SARD_INT64 && dtype_is(wanted, TYPES_INTEGER));
}

static Status check_integers_kept(const char *name, const Tensor *given, const Tensor *narrowed,
                                  Error *error) {
    for (int64_t i = 0; i < tensor_count(given); i++) {
        int64_t value = tensor_int_at(given, i);
        if (value != tensor_int_at(narrowed, i) ||
            (value < 0 && dtype_is(narrowed->dtype, TYPES_UNSIGNED)))
            return FAIL(error, SARD_INVALID_DATA,
                        "'%s' holds %" PRId64 ", which does not fit in %s", name, value,
                        dtype_name(narrowed->dtype));
    }
    return SARD_OK;
}

static Status check_feed_type(const char *name, DType given, DType wanted, Error *error) {
    if (!feed_converts(given, wanted))
        return FAIL(error, SARD_INVALID_DATA, "'%s' is %s, but the model takes %s", name,
                    dtype_name(given), dtype_name(wanted));
    return SARD_OK;
}

Status feed_prepare(const char *name, const Tensor *given, DType wanted, Arena *arena,
                    Tensor *prepared, Error *error) {
    TRY(check_feed_type(name, given->dtype, wanted, error));
    *prepared = *given;
    if (given->dtype == wanted && tensor_is_aligned(given))
        return SARD_OK;
    prepared->dtype = wanted;
    prepared->data = arena_buffer(arena, tensor_bytes(prepared));
    TRY_MEMORY(prepared->data, error);
    if (given->dtype == wanted) {
        tensor_copy_data(given, prepared);
        return SARD_OK;
    }
    tensor_convert(given, prepared);
    return given->dtype == SARD_INT64 ? check_integers_kept(name, given, prepared, error) : SARD_OK;
}

Status check_feed_shape(const char *name, const Tensor *fed, const Facts *declared, Error *error) {
    int wrong = 0, last_wrong = 0;
    for (int axis = 0; axis < MIN(declared->rank, fed->rank); axis++) {
        if (dim_differ(declared->dims[axis], dim_of(fed->shape[axis]))) {
            wrong++;
            last_wrong = axis;
        }
    }
    if (declared->rank == UNKNOWN_RANK || (declared->rank == fed->rank && !wrong))
        return SARD_OK;
    bool is_batch = declared->rank == fed->rank && fed->rank > 1 && last_wrong == 0;
    return FAIL(error, SARD_INVALID_DATA, "'%s' has shape %s, but the model takes %s%s", name,
                tensor_shape_text(fed).text, facts_shape_text(declared).text,
                is_batch ? ": its batch size is fixed" : "");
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

/* The feed's rank, with as much of the declared shape as is trusted. */
static Value *add_fed_input(Import *import, const char *name, const Tensor *fed,
                            const Facts *declared) {
    Dim dims[MAX_RANK];
    for (int axis = 0; axis < fed->rank; axis++) {
        if (import->trust == SIZES_AS_FED)
            dims[axis] = dim_of(fed->shape[axis]);
        else if (declared->rank >= 0 &&
                 (import->trust == SIZES_AS_NAMED || dim_is_fixed(declared->dims[axis])))
            dims[axis] = declared->dims[axis];
        else
            dims[axis] = dim_unknown(import->builder->graph->symbols);
    }
    return add_input(import, name,
                     &(Facts){.dtype = declared->dtype, .rank = fed->rank, .dims = dims}, NULL);
}

Value *import_extra_input(Import *import, const char *name, DType dtype) {
    const Tensor *fed = feeds_find(import->feeds, name);
    if (!fed)
        return builder_fail(import->builder, SARD_INVALID_DATA, "the data has no '%s'", name);
    return add_fed_input(import, name, fed, &(Facts){.dtype = dtype, .rank = UNKNOWN_RANK});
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
    if (*copy || (!fed && (import->feeds || port.value->initializer)))
        return SARD_OK;
    if (declared.kind != VALUE_TENSOR)
        return FAIL(b->error, SARD_UNSUPPORTED, "the input '%s' is not a tensor", name);
    if (!fed) {
        *copy = add_input(import, name, &declared, port.declared);
        return b->status;
    }
    declared.dtype = declared.dtype == SARD_UNDEFINED ? fed->dtype : declared.dtype;
    TRY(check_feed_type(name, fed->dtype, declared.dtype, b->error));
    TRY(check_feed_shape(name, fed, &declared, b->error));
    *copy = add_fed_input(import, name, fed, &declared);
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
        import->copier.copies[id] = copy;
        is_cut[id] = true;
    }
}

static Status require_source(const Import *import, const Value *value) {
    if (value && !value->producer && !value->initializer && !import->copier.copies[value->id])
        return FAIL(import->builder->error, SARD_INVALID_DATA, "the input '%s', %s, is missing",
                    value->name, facts_text(&value->facts).text);
    return SARD_OK;
}

Status import_model(Import *import, const ValueList *roots) {
    Builder *b = import->builder;
    const Graph *graph = import->model->graph;
    bool *is_cut = NEW_ARRAY(b->graph->arena, bool, graph->values.count);
    TRY_MEMORY(is_cut, b->error);
    TRY(copier_init(&import->copier, b, graph));
    apply_overrides(import, is_cut);
    for (size_t i = 0; import->feeds && i < import->feeds->count; i++)
        TRY(check_feed_name(import, i));
    for (size_t i = 0; i < graph->inputs.count; i++)
        TRY(import_input(import, graph->inputs.items[i]));

    NodeList needed;
    TRY(graph_sorted_nodes(graph, roots, is_cut, b->graph->arena, &needed, b->error));
    for (size_t i = 0; i < needed.count && b->status == SARD_OK; i++) {
        for (int j = 0; j < node_read_count(needed.items[i]); j++)
            TRY(require_source(import, needed.items[i]->inputs[j]));
        copy_node(&import->copier, needed.items[i]);
    }
    for (size_t i = 0; i < roots->count && b->status == SARD_OK; i++)
        TRY(require_source(import, roots->items[i]));
    return b->status;
}
