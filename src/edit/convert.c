/* Converting a whole model: its graphs, functions, imports and parameters. */
#include "edit/convert.h"

#include "edit/stored.h"
#include "ir/function.h"
#include "rewrite/model_pass.h"
#include <stdio.h>
#include <string.h>

enum { IR_WITH_FUNCTIONS = 8, ROOM_FOR_COUNT = 32 };

/* The nodes of one operator that were refused for one reason. */
typedef struct Refused {
    const char *cause;
    LIST(const char *) names;
} Refused;

typedef struct Conversion {
    Converter converter;
    Arena scratch;
    Error *error;
    LIST(Refused *) refusals;
    Map by_cause;
    size_t refused_nodes;
    bool changes_functions; /* a node that was inlined from one did not stay as it was */
} Conversion;

static bool record_refusal(Conversion *c, const Node *node, const char *reason) {
    Arena *arena = &c->scratch;
    const char *cause = arena_format(arena, "%s: %s", node->type, reason);
    const char *name = node->name && *node->name ? node->name : node->outputs[0]->name;
    name = arena_format(arena, "%s", name ? name : "");
    if (!cause || !name)
        return false;
    Refused *group = map_get_name(&c->by_cause, cause);
    if (!group) {
        group = arena_copy(arena, &(Refused){cause}, sizeof *group);
        if (!group || !LIST_PUSH(arena, &c->refusals, group) ||
            !map_put_name(&c->by_cause, arena, cause, group))
            return false;
    }
    c->refused_nodes++;
    return LIST_PUSH(arena, &group->names, name);
}

static void append(Error *error, const char *before, const char *text, const char *after) {
    size_t length = strlen(error->message);
    snprintf(error->message + length, sizeof error->message - length, "%s%s%s", before, text,
             after);
}

/* As many names as fit before the message is `end` characters long, and at least one. */
static void append_group(Error *error, const Refused *group, size_t end) {
    size_t shown = 0;
    append(error, "\n  ", group->cause, " (");
    do
        append(error, shown ? ", '" : "'", group->names.items[shown], "'");
    while (++shown < group->names.count &&
           strlen(error->message) + strlen(group->names.items[shown]) + ROOM_FOR_COUNT < end);
    Phrase rest = {""};
    if (shown < group->names.count)
        phrase_append(&rest, " and %zu more", group->names.count - shown);
    append(error, "", rest.text, ")");
}

static Status report_refusals(const Conversion *c) {
    if (!c->refused_nodes)
        return SARD_OK;
    error_set(c->error, SARD_UNSUPPORTED,
              "%zu node%s cannot be converted to opset %d:", c->refused_nodes,
              c->refused_nodes == 1 ? "" : "s", c->converter.opset);
    for (size_t i = 0; i < c->refusals.count; i++) {
        size_t length = strlen(c->error->message), room = sizeof c->error->message - length;
        append_group(c->error, c->refusals.items[i], length + room / (c->refusals.count - i));
    }
    return SARD_UNSUPPORTED;
}

/* A node of the source that is refused stays as it is, so that the pass finds the others too. */
static bool convert_in_pass(Builder *b, Node *node, Value **results) {
    Conversion *c = (Conversion *)rule_context(b);
    Outcome outcome = convert_node(&c->converter, b, node, results);
    c->changes_functions |= node->is_inlined && outcome != NODE_KEPT;
    node->is_inlined = false;
    if (outcome == NODE_REFUSED && b->status == SARD_UNSUPPORTED && !c->converter.depth) {
        b->status = SARD_OK;
        builder_check_memory(b, record_refusal(c, node, b->error->message));
    }
    return outcome == NODE_REPLACED || b->status != SARD_OK;
}

static Status run_pass(Conversion *c, const Model *source, bool drops_unused, Model **result) {
    ModelPass pass = {.context = c,
                      .opset = c->converter.opset,
                      .convert = convert_in_pass,
                      .mend = mend_integer_inputs,
                      .drops_unused = drops_unused,
                      .is_strict = true};
    TRY(rewrite_model(source, &pass, result, c->error));
    return model_keep_if(report_refusals(c), result);
}

static bool graph_is_valid_at(const Graph *graph, int opset) {
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < graph->nodes.count; i++) {
        is_valid = node_is_valid_at(graph->nodes.items[i], opset);
        for (Subgraphs walk = {graph->nodes.items[i]}; is_valid && next_subgraph(&walk);)
            is_valid = graph_is_valid_at(walk.graph, opset);
    }
    return is_valid;
}

static bool functions_can_stay(const Conversion *c, const Model *source) {
    bool can_stay = source->functions.count && !c->changes_functions;
    for (size_t i = 0; can_stay && i < source->functions.count; i++)
        can_stay = graph_is_valid_at(source->functions.items[i]->body, c->converter.opset);
    return can_stay;
}

/* The bodies are shared with the source, since their nodes mean the same at both opsets. */
static Status relabel_functions(Model *model, int opset, Error *error) {
    for (size_t i = 0; i < model->functions.count; i++) {
        Function *copy = arena_copy(&model->arena, model->functions.items[i], sizeof *copy);
        TRY_MEMORY(copy, error);
        OpsetList imports = copy->opsets;
        copy->opsets = (OpsetList){0};
        for (size_t j = 0; j < imports.count; j++) {
            OpsetImport import = imports.items[j];
            import.version = domain_is_onnx(import.domain) ? opset : import.version;
            TRY_MEMORY(LIST_PUSH(&model->arena, &copy->opsets, import), error);
        }
        model->functions.items[i] = copy;
    }
    return SARD_OK;
}

/* Only a call tells the types and attributes of a function's nodes, so calls are inlined. If that
 * shows that no such node changes, the functions can stay. */
static Status convert_opset(Conversion *c, const Model *source, bool may_keep_functions,
                            Model **result) {
    const Model *inlined;
    TRY(model_inline(source, &c->scratch, &inlined, c->error));
    TRY(run_pass(c, inlined, false, result));
    if (!may_keep_functions || !functions_can_stay(c, source))
        return SARD_OK;
    model_release(*result);
    *result = NULL;
    TRY(run_pass(c, source, false, result));
    return model_keep_if(relabel_functions(*result, c->converter.opset, c->error), result);
}

static bool list_domains(const Graph *graph, Arena *arena, OpsetList *used) {
    bool ok = true;
    for (size_t i = 0; ok && i < graph->nodes.count; i++) {
        const Node *node = graph->nodes.items[i];
        if (node->opset > 0 && !opsets_version(used, node->domain))
            ok = LIST_PUSH(arena, used, ((OpsetImport){node->domain, node->opset}));
        for (Subgraphs walk = {node}; ok && next_subgraph(&walk);)
            ok = list_domains(walk.graph, arena, used);
    }
    return ok;
}

/* Inlining brings in the functions' domains, and expanding may leave a domain unused. */
static Status settle_imports(Conversion *c, const Model *source, Model *model) {
    OpsetList used = {0};
    bool drops_unused =
        !model->functions.count && (source->functions.count || c->converter.expands_extensions);
    TRY_MEMORY(list_domains(model->graph, &c->scratch, &used), c->error);
    size_t kept = 0;
    for (size_t i = 0; i < model->opsets.count; i++) {
        OpsetImport import = model->opsets.items[i];
        if (!drops_unused || domain_is_onnx(import.domain) || opsets_version(&used, import.domain))
            model->opsets.items[kept++] = import;
    }
    model->opsets.count = kept;
    for (size_t i = 0; i < used.count; i++)
        if (!model_opset(model, used.items[i].domain))
            TRY_MEMORY(LIST_PUSH(&model->arena, &model->opsets, used.items[i]), c->error);
    return SARD_OK;
}

/* Functions gained defaults and overloads up to the default IR version. */
static int64_t suitable_ir_version(const Model *source, const Model *model) {
    int64_t for_functions = MAX(MIN(source->ir_version, DEFAULT_IR_VERSION), IR_WITH_FUNCTIONS);
    int64_t least = model->functions.count ? for_functions : IR_WITH_PLAIN_INITIALIZERS;
    return MAX(ir_version_of_opset(model_opset(model, "")), least);
}

static Status name_parameters(Conversion *c, const Model *model, Map *names) {
    ParameterList parameters;
    TRY(find_parameters(model, &c->scratch, &parameters, c->error));
    for (size_t i = 0; i < parameters.count; i++) {
        const Value *value = parameters.items[i].value;
        TRY_MEMORY(map_put_name(names, &c->scratch, value->name, value), c->error);
    }
    return SARD_OK;
}

/* Without a mark, its readers tell whether a constant is a parameter, and those have changed. */
static Status keep_parameters(Conversion *c, const Model *source, Model *model) {
    Map before = {0}, after = {0};
    TRY(name_parameters(c, source, &before));
    TRY(name_parameters(c, model, &after));
    for (size_t id = 0; id < model->graph->values.count; id++) {
        Value *value = model->graph->values.items[id];
        bool was_parameter = map_get_name(&before, value->name) != NULL;
        if (!stored_tensor(value) || was_parameter == (map_get_name(&after, value->name) != NULL))
            continue;
        StoredTensor *stored = edit_stored_tensor(model->graph, value);
        TRY_MEMORY(stored && metadata_set(&stored->metadata, &model->arena, TRAINABLE_KEY,
                                          was_parameter ? "1" : "0"),
                   c->error);
    }
    return SARD_OK;
}

static Status convert_floats(Conversion *c, const Model *source,
                             const sard_convert_options *options, Model **result) {
    Model *own;
    TRY(convert_opset(c, source, false, &own));
    Status status = retype_floats(own, options, c->error);
    if (status == SARD_OK)
        status = run_pass(c, own, true, result);
    model_release(own);
    return status;
}

/* PopART leaves out the type of an output that it could not infer, and ONNX requires one. */
static Status type_outputs(Model *model, Error *error) {
    for (size_t i = 0; i < model->graph->outputs.count; i++) {
        Port *port = &model->graph->outputs.items[i];
        if (!facts_are_untyped(&port->declared->facts) || facts_are_untyped(&port->value->facts))
            continue;
        Declaration known = {.name = port->declared->name, .facts = port->value->facts};
        port->declared = arena_copy(&model->arena, &known, sizeof known);
        TRY_MEMORY(port->declared, error);
    }
    return SARD_OK;
}

static Status finish(Conversion *c, const Model *source, Model *model) {
    TRY(settle_imports(c, source, model));
    TRY(type_outputs(model, c->error));
    model->ir_version = suitable_ir_version(source, model);
    return keep_parameters(c, source, model);
}

static Status choose_opset(const Model *model, const sard_convert_options *options, int *opset,
                           Error *error) {
    int own = MAX(model_opset(model, ""), OLDEST_TARGET);
    int fallback = options->dtype || options->expand_extensions ? own : DEFAULT_OPSET;
    *opset = options->opset ? options->opset : fallback;
    if (*opset < OLDEST_TARGET || *opset > NEWEST_OPSET)
        return FAIL(error, SARD_INVALID_ARGUMENT, "sard converts to opsets %d to %d, not %d",
                    OLDEST_TARGET, NEWEST_OPSET, *opset);
    return SARD_OK;
}

static Status check_float_options(const sard_convert_options *options, Error *error) {
    if (!options->dtype && (options->keep_io_types || options->keep_nodes.count))
        return FAIL(error, SARD_INVALID_ARGUMENT, "keep_io_types and keep_nodes need a dtype");
    if (options->dtype && options->dtype != SARD_FLOAT16 && options->dtype != SARD_FLOAT32)
        return FAIL(error, SARD_INVALID_ARGUMENT, "sard converts to float16 or float32, not %s",
                    dtype_name(options->dtype));
    return SARD_OK;
}

Status convert_model(const Model *model, const sard_convert_options *options, Model **converted,
                     Error *error) {
    Conversion c = {.converter.expands_extensions = options->expand_extensions, .error = error};
    TRY(choose_opset(model, options, &c.converter.opset, error));
    TRY(check_float_options(options, error));
    Status status = options->dtype ? convert_floats(&c, model, options, converted)
                                   : convert_opset(&c, model, true, converted);
    if (status == SARD_OK)
        status = model_keep_if(finish(&c, model, *converted), converted);
    arena_free(&c.scratch);
    if (!c.refused_nodes || !options->expand_extensions || options->opset ||
        c.converter.opset >= DEFAULT_OPSET)
        return status;
    sard_convert_options newer = *options; /* an expansion may need what the model's opset lacks */
    newer.opset = DEFAULT_OPSET;
    return convert_model(model, &newer, converted, error);
}

Status convert_export(Model **model, Error *error) {
    /* ONNX Runtime accepts the second too, but there it lacks the kernels of some operators. */
    static const int OPSETS[] = {DEFAULT_OPSET, 28};
    for (size_t i = 0; i < COUNT_OF(OPSETS) && OPSETS[i] < model_opset(*model, ""); i++) {
        Model *converted = NULL;
        Status status =
            convert_model(*model, &SARD_CONVERT_OPTIONS(.opset = OPSETS[i]), &converted, error);
        if (status == SARD_UNSUPPORTED)
            continue;
        TRY(model_keep_if(status, model));
        model_release(*model);
        *model = converted;
    }
    return SARD_OK;
}
