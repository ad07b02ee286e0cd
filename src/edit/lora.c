/* Adds low-rank adapters (LoRA; Hu et al., 2021) beside a model's layers. */
#include "base/random.h"
#include "edit/edits.h"
#include "edit/flatten.h"
#include "edit/layer.h"
#include "edit/parameters.h"
#include "edit/stored.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { DEFAULT_RANK = 8 };

typedef struct Target {
    Layer layer;
    const char *module;
    Value *down, *up;
} Target;

typedef LIST(Target) TargetList;

/* A layer inside a function would be missed, so the call is refused, and then inlined. */
static Status check_node(Editor *e, const Node *node) {
    Adapter adapter;
    if (match_adapter(node->outputs[0], &adapter))
        return FAIL(e->error, SARD_INVALID_ARGUMENT,
                    "the model has adapters already, such as '%s'; merge them first",
                    adapter.down->name);
    for (int i = 0; node->function && i < node->input_count; i++)
        if (node->inputs[i] && stored_tensor(node->inputs[i]) && node->inputs[i]->facts.rank > 1)
            return FAIL(e->error, SARD_UNSUPPORTED, "the %s hides a layer", node_text(node).text);
    return SARD_OK;
}

static Status list_layers(Editor *e, TargetList *layers) {
    for (size_t i = 0; i < e->graph->nodes.count; i++) {
        Target target = {0};
        TRY(check_node(e, e->graph->nodes.items[i]));
        if (!match_layer(e->graph->nodes.items[i]->outputs[0], &target.layer))
            continue;
        target.module = layer_module(e, &target.layer);
        TRY_MEMORY(LIST_PUSH(&e->scratch, layers, target), e->error);
    }
    return e->b.status;
}

static Status choose_layers(Editor *e, const TargetList *layers, sard_names globs, bool *flags) {
    ParameterList named = {0};
    bool has_any = globs.count && layers->count;
    for (size_t i = 0; i < layers->count; i++) {
        const Target *target = &layers->items[i];
        Parameter weight = {target->layer.weight,
                            arena_format(&e->scratch, "%s.weight", target->module)};
        TRY_MEMORY(weight.path && LIST_PUSH(&e->scratch, &named, weight), e->error);
        flags[i] = !globs.count && !target->layer.is_convolution && !is_untrained(weight.value);
        has_any |= flags[i];
    }
    if (!has_any)
        return FAIL(e->error, SARD_INVALID_ARGUMENT, "the model has no linear layer to adapt%s",
                    layers->count ? "; name convolutions as targets" : "");
    for (size_t i = 0; i < globs.count; i++)
        TRY(select_parameters(&named, globs.items[i], true, flags, e->error));
    return SARD_OK;
}

/* As in the paper, the second matrix starts at zero, so the model computes what it did. */
static void make_matrices(Editor *e, Target *target, int64_t rank, uint64_t key) {
    const Layer *layer = &target->layer;
    Tensor down = layer_weight_like(layer, rank), one = layer_weight_like(layer, 1);
    Tensor up = {down.dtype, down.rank, {rank, layer->outputs}};
    for (int axis = 0; layer->is_convolution && axis < up.rank; axis++)
        up.shape[axis] = axis == 0 ? layer->outputs : axis == 1 ? rank : 1;
    double bound = 1 / sqrt((double)tensor_count(&one));
    target->down = edit_parameter(e, arena_format(&e->scratch, "%s.lora_A", target->module),
                                  edit_random_tensor(e, &down, bound, key));
    target->up = edit_parameter(e, arena_format(&e->scratch, "%s.lora_B", target->module),
                                edit_random_tensor(e, &up, 0, 0));
    edit_mark(e, target->down, ADAPTER_KEY, "1");
}

/* Each branch of an If may store and convert the weight for itself. */
static bool has_same_weight(const Layer *a, const Layer *b) {
    const Value *first = a->node->inputs[1], *second = b->node->inputs[1];
    return first == second ||
           (!strcmp(first->name, second->name) && facts_same_shape(&first->facts, &second->facts) &&
            is_same_constant(a->weight, b->weight));
}

/* A layer that is applied twice has one adapter. */
static const Target *find_twin(const TargetList *layers, const Target *target) {
    const Layer *layer = &target->layer;
    for (const Target *other = layers->items; other != target; other++)
        if (other->down && has_same_weight(&other->layer, layer) &&
            node_int(other->layer.node, "transB", 0) == node_int(layer->node, "transB", 0))
            return other;
    return NULL;
}

static void attach(Editor *e, const Target *target, double scale) {
    Builder *b = &e->b;
    const Layer *layer = &target->layer;
    e->scope = arena_format(&e->scratch, "%s.lora", target->module);
    if (!builder_check_memory(b, e->scope != NULL))
        return;
    Value *narrow = build_layer(e, layer, target->down, NULL);
    Value *update = OP(b, layer->is_convolution ? "Conv" : "MatMul", narrow, target->up);
    Value *scaled = OP(b, "Mul", update, build_scalar_like(b, target->up, scale));
    edit_redefine(e, layer->output, OP(b, "Add", edit_detach(e, layer->output), scaled));
}

static Status freeze(Editor *e, sard_names spared) {
    ParameterList parameters;
    TRY(find_parameters(e->model, &e->scratch, &parameters, e->error));
    bool *is_spared = NEW_ARRAY(&e->scratch, bool, parameters.count);
    TRY_MEMORY(is_spared, e->error);
    for (size_t i = 0; i < spared.count; i++)
        TRY(select_parameters(&parameters, spared.items[i], true, is_spared, e->error));
    for (size_t i = 0; i < parameters.count; i++) {
        Value *value = e->graph->values.items[parameters.items[i].value->id];
        if (is_spared[i] || is_untrained(value))
            continue;
        const char *mark = metadata_get(&stored_tensor(value)->metadata, TRAINABLE_KEY);
        edit_mark(e, value, FROZEN_KEY, mark ? mark : "");
        edit_mark(e, value, TRAINABLE_KEY, "0");
    }
    return e->b.status;
}

static Status adapt(Editor *e, const void *request) {
    const sard_lora_options *options = request;
    int64_t rank = options->rank ? options->rank : DEFAULT_RANK;
    double scale = SARD_IS_SET(options->alpha) ? options->alpha.value / (double)rank : 2;
    TargetList layers = {0};
    TRY(list_layers(e, &layers));
    bool *is_chosen = NEW_ARRAY(&e->scratch, bool, layers.count);
    TRY_MEMORY(is_chosen, e->error);
    TRY(choose_layers(e, &layers, options->targets, is_chosen));
    TRY(freeze(e, options->train));
    for (size_t i = 0; i < layers.count; i++) {
        Target *target = &layers.items[i];
        if (!is_chosen[i])
            continue;
        const Target *twin = find_twin(&layers, target);
        if (twin) {
            target->down = twin->down;
            target->up = twin->up;
        } else {
            make_matrices(e, target, rank, random_bits(options->seed, i));
        }
        attach(e, target, scale);
    }
    e->scope = "lora";
    return SARD_OK;
}

static Status adapt_everywhere(Editor *e, const void *request) {
    return edit_flattened(e, adapt, request);
}

Status add_lora(const Model *model, const sard_lora_options *options, Model **edited,
                Error *error) {
    if (options->rank < 0 || !isfinite(options->alpha.value))
        return FAIL(error, SARD_INVALID_ARGUMENT,
                    "an adapter needs a positive rank and a finite alpha, not %" PRId64 " and %g",
                    options->rank, options->alpha.value);
    return edit_through_functions(model, adapt_everywhere, options, edited, error);
}
