#include "edit/parameters.h"

#include "edit/stored.h"
#include "ir/function.h"
#include <math.h>
#include <string.h>

#define EXPORTER_KIND_KEY "pkg.torch.export.graph_signature.InputSpec.kind"

/* No trained number is this large; masks are. */
static const double SMALLEST_MASK = 1e4;
enum { ELEMENTS_SAMPLED = 4096 };

typedef struct Finder {
    Uses uses;
    Map hints;           /* name -> Declaration */
    bool *follows_layer; /* by value id: computed from some weight */
} Finder;

static bool is_float_constant(const Value *value) {
    const StoredTensor *stored = stored_tensor(value);
    return stored && dtype_is(stored->tensor.dtype, TYPES_FLOAT);
}

static bool ends_with_any(const char *name, const char *const *suffixes) {
    for (; *suffixes; suffixes++)
        if (text_ends_with(name, *suffixes))
            return true;
    return false;
}

static bool is_named_as_parameter(const char *name) {
    static const char *const SUFFIXES[] = {"weight",      "bias",        "gamma",     "beta",
                                           "_token",      "pos_embed",   "embedding", "embeddings",
                                           "layer_scale", "logit_scale", NULL};
    return ends_with_any(name, SUFFIXES);
}

static bool is_named_as_buffer(const char *name) {
    static const char *const SUFFIXES[] = {"running_mean", "running_var", "inv_freq",
                                           "cos_cached",   "sin_cached",  "mask",
                                           "masked_bias",  ".pe",         NULL};
    return ends_with_any(name, SUFFIXES);
}

/* A mask shows in its first or last rows, so opening a model need not read its weights. */
static bool looks_like_mask(const Tensor *tensor) {
    int64_t count = tensor_count(tensor);
    for (int64_t i = 0; i < MIN(count, ELEMENTS_SAMPLED); i++)
        if (!(fabs(tensor_real_at(tensor, i)) < SMALLEST_MASK) ||
            !(fabs(tensor_real_at(tensor, count - 1 - i)) < SMALLEST_MASK))
            return true;
    return false;
}

static int long_axes(const Tensor *tensor) {
    int count = 0;
    for (int axis = 0; axis < tensor->rank; axis++)
        count += tensor->shape[axis] > 1;
    return count;
}

static const Value *other_operand(const Use *use) {
    return use->node->input_count == 2 ? use->node->inputs[1 - use->index] : NULL;
}

/* Arithmetic takes biases and scales, but also epsilons, masks, tables and input statistics. */
static const char *operand_reason(const Finder *finder, const Value *value, const Use *use) {
    const Tensor *tensor = &stored_tensor(value)->tensor;
    const Value *other = other_operand(use);
    /* What multiplies a quantizer's scale is the scale of a quantized weight. */
    if (looks_like_mask(tensor) || produced_by(other, "DynamicQuantizeLinear"))
        return NULL;
    if (is_named_as_parameter(value->name))
        return "it is an operand named like a parameter";
    bool is_in_subgraph = use->scope != &finder->uses;
    if (!other || !(is_in_subgraph || finder->follows_layer[other->id]) || long_axes(tensor) > 1)
        return NULL;
    /* One number is a bias only as the vector that a layer with one output adds. */
    bool is_lone_bias = tensor->rank == 1 && node_is(use->node, "Add") &&
                        produced_by(other, "MatMul") && other->facts.rank > 0 &&
                        dim_is(facts_dim(&other->facts, -1), 1);
    return long_axes(tensor) == 1 || is_lone_bias
               ? "it is a vector that shifts or scales a layer's output"
               : NULL;
}

/* PyTorch's exporters make up ones and zeros for a normalisation that has no weights of its own,
 * and expand a scalar for a convolution that has no bias. */
static bool is_exporters_filler(const Value *value, const Use *use) {
    const char *name = value->name;
    bool is_made_up = *name == '/' || !strncmp(name, "val_", 4) || !strncmp(name, "onnx::", 6);
    const Tensor *tensor = &stored_tensor(value)->tensor;
    if (node_is(use->node, "Conv") || node_is(use->node, "ConvTranspose"))
        return is_made_up && tensor->rank == 0;
    return is_made_up && text_ends_with(use->node->type, "Normalization") &&
           tensor_is_uniform(tensor);
}

static const char *usage_reason(const Finder *finder, const Value *value) {
    if (is_named_as_buffer(value->name) || find_use_as(&finder->uses, value, ROLE_STATISTIC))
        return NULL;
    const Use *use = find_use_as(&finder->uses, value, ROLE_WEIGHT);
    if (use)
        return is_exporters_filler(value, use) ? NULL : "a layer takes it as a weight or bias";
    use = find_use_as(&finder->uses, value, ROLE_OPERAND);
    if (use)
        return operand_reason(finder, value, use);
    /* Such as a class token, or a table that is sliced before it is added. */
    const Tensor *tensor = &stored_tensor(value)->tensor;
    bool is_read = finder->uses.first[value->id] || finder->uses.captured[value->id];
    bool is_named = is_read && is_named_as_parameter(value->name);
    return is_named && tensor_count(tensor) > 1 && !looks_like_mask(tensor)
               ? "it is named like a parameter"
               : NULL;
}

/* Why the constant is a parameter, or NULL if it is not. */
static const char *reason_for(const Finder *finder, const Value *value) {
    const char *mark = metadata_get(&stored_tensor(value)->metadata, TRAINABLE_KEY);
    if (mark)
        return strcmp(mark, "0") != 0 ? "it is marked as one" : NULL;
    const Declaration *hint = map_get_name(&finder->hints, value->name);
    const char *kind = hint ? metadata_get(&hint->metadata, EXPORTER_KIND_KEY) : NULL;
    if (kind)
        return strcmp(kind, "PARAMETER") == 0 ? "the exporter says so" : NULL;
    return usage_reason(finder, value);
}

/* What only constants without a mark need. */
static Status gather_evidence(Finder *finder, const Graph *graph, Arena *arena, Error *error) {
    NodeList sorted;
    finder->follows_layer = NEW_ARRAY(arena, bool, graph->values.count);
    TRY_MEMORY(finder->follows_layer, error);
    for (size_t i = 0; i < graph->hints.count; i++)
        TRY_MEMORY(
            map_put_name(&finder->hints, arena, graph->hints.items[i]->name, graph->hints.items[i]),
            error);
    TRY(graph_sorted_nodes(graph, NULL, NULL, arena, &sorted, error));
    for (size_t position = 0; position < sorted.count; position++) {
        Node *node = sorted.items[position];
        bool follows = false;
        for (int i = 0; i < node->input_count; i++) {
            const Value *input = node->inputs[i];
            follows |= input && (finder->follows_layer[input->id] ||
                                 (use_role(&(Use){node, i}) == ROLE_WEIGHT &&
                                  dtype_is(input->facts.dtype, TYPES_FLOAT)));
        }
        for (int i = 0; i < node->output_count; i++)
            finder->follows_layer[node->outputs[i]->id] = follows;
    }
    return SARD_OK;
}

/* Initializers in the file's order, then Constant nodes. */
static Status float_constants(const Graph *graph, Arena *arena, ValueList *constants,
                              Error *error) {
    size_t stored = graph->initializers.count;
    for (size_t i = 0; i < stored + graph->nodes.count; i++) {
        Value *value =
            i < stored ? graph->initializers.items[i] : graph->nodes.items[i - stored]->outputs[0];
        if (is_float_constant(value))
            TRY_MEMORY(LIST_PUSH(arena, constants, value), error);
    }
    return SARD_OK;
}

static Status list_constants(const Model *model, bool only_parameters, Arena *arena,
                             ParameterList *list, Error *error) {
    Finder finder = {0};
    ValueList constants = {0};
    *list = (ParameterList){0};
    const Model *inlined; /* which shows how functions use their inputs */
    TRY(model_inline(model, arena, &inlined, error));
    TRY_MEMORY(find_uses(inlined->graph, arena, &finder.uses), error);
    TRY(float_constants(model->graph, arena, &constants, error));
    for (size_t i = 0; i < constants.count; i++) {
        if (!finder.follows_layer &&
            !metadata_get(&stored_tensor(constants.items[i])->metadata, TRAINABLE_KEY))
            TRY(gather_evidence(&finder, inlined->graph, arena, error));
        Parameter parameter = {constants.items[i], NULL, reason_for(&finder, constants.items[i])};
        if (only_parameters && !parameter.reason)
            continue;
        parameter.path = layer_path(&finder.uses, parameter.value, arena);
        TRY_MEMORY(parameter.path && LIST_PUSH(arena, list, parameter), error);
    }
    return SARD_OK;
}

Status find_parameters(const Model *model, Arena *arena, ParameterList *parameters, Error *error) {
    return list_constants(model, true, arena, parameters, error);
}

bool is_untrained(const Value *constant) {
    const char *mark = metadata_get(&stored_tensor(constant)->metadata, TRAINABLE_KEY);
    return mark && !strcmp(mark, UNTRAINED_MARK);
}

/* A glob that matches a layer, such as "query", matches every parameter inside it. */
static bool parameter_matches(const Parameter *parameter, const char *glob) {
    Phrase inside = {""};
    phrase_append(&inside, "%s[./]*", glob);
    return glob_matches(glob, parameter->value->name) || glob_matches(glob, parameter->path) ||
           glob_matches(inside.text, parameter->path);
}

Status select_parameters(const ParameterList *parameters, const char *glob, bool state, bool *flags,
                         Error *error) {
    bool has_match = false;
    for (size_t i = 0; i < parameters->count; i++) {
        if (parameter_matches(&parameters->items[i], glob)) {
            flags[i] = state;
            has_match = true;
        }
    }
    if (has_match)
        return SARD_OK;
    Arena scratch = {0};
    const char **paths = NEW_ARRAY(&scratch, const char *, parameters->count);
    for (size_t i = 0; paths && i < parameters->count; i++)
        paths[i] = parameters->items[i].path;
    Phrase nearest = nearest_names(glob, paths, paths ? parameters->count : 0);
    arena_free(&scratch);
    return FAIL(error, SARD_INVALID_ARGUMENT, "'%s' matches no parameter; nearest: %s", glob,
                nearest.text);
}

static Status mark_matches(Model *model, const ParameterList *constants, sard_names globs,
                           const char *mark, Error *error) {
    bool *flags = NEW_ARRAY(&model->arena, bool, constants->count);
    TRY_MEMORY(flags, error);
    for (size_t i = 0; i < globs.count; i++)
        TRY(select_parameters(constants, globs.items[i], true, flags, error));
    for (size_t i = 0; i < constants->count; i++) {
        if (!flags[i])
            continue;
        StoredTensor *stored = edit_stored_tensor(
            model->graph, model->graph->values.items[constants->items[i].value->id]);
        TRY_MEMORY(stored && metadata_set(&stored->metadata, &model->arena, TRAINABLE_KEY, mark),
                   error);
    }
    return SARD_OK;
}

static Status mark_copy(const Model *source, sard_names add, sard_names remove, Model *copy,
                        Error *error) {
    ParameterList constants;
    TRY(list_constants(source, false, &copy->arena, &constants, error));
    TRY(mark_matches(copy, &constants, add, "1", error));
    TRY(mark_matches(copy, &constants, remove, "0", error));
    return model_analyse(copy, error);
}

Status mark_parameters(const Model *model, sard_names add, sard_names remove, Model **marked,
                       Error *error) {
    TRY(model_copy(model, marked, error));
    return model_keep_if(mark_copy(model, add, remove, *marked, error), marked);
}
