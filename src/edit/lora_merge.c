/* Adds adapters to the weights that they adapt. */
#include "edit/edits.h"
#include "edit/flatten.h"
#include "edit/layer.h"
#include "edit/parameters.h"
#include "edit/stored.h"
#include <string.h>

typedef struct Merger {
    Editor *e;
    const Machine *machine;
    Arena work;     /* emptied after each layer */
    Value **merged; /* by the id of an adapter's first matrix */
} Merger;

static double *widened(Merger *merger, const Tensor *tensor) {
    double *reals = NEW_ARRAY(&merger->work, double, tensor_count(tensor));
    if (reals)
        widen_to_reals(tensor->dtype, tensor->data, tensor_count(tensor), reals);
    return reals;
}

/* A part of the model. Its values may be a body's, so they are known by id and not by name. */
typedef struct Part {
    const Value *output;
    const Value *input; /* NULL if the output follows from constants alone */
    const Tensor *fed;
} Part;

static Status isolate(Editor *e, const void *request) {
    const Part *part = request;
    Graph *graph = e->graph;
    Facts facts;
    e->drops_unused = true;
    graph->inputs = graph->outputs = (PortList){0};
    TRY_MEMORY(graph_add_output(graph, graph->values.items[part->output->id], NULL), e->error);
    if (!part->input)
        return SARD_OK;
    Value *input = graph->values.items[part->input->id];
    input->initializer = NULL;
    if (input->producer)
        edit_detach(e, input);
    TRY_MEMORY(facts_of_shape(&facts, part->fed, &e->scratch) &&
                   graph_add_input(graph, input, NULL),
               e->error);
    edit_declare(e, &graph->inputs.items[0], &facts);
    return SARD_OK;
}

static Status compute_part(Merger *merger, Part part, Tensor **result) {
    Model *alone;
    TRY(edit_model(merger->e->model, isolate, &part, &alone, merger->e->error));
    sard_feed feed = {part.input ? part.input->name : NULL, part.fed};
    Status status = run_once(alone, merger->machine, (sard_feeds){&feed, part.input != NULL},
                             SARD_NO_NAMES, &merger->work, result, merger->e->error);
    model_release(alone);
    return status;
}

/* A value that the model computes from constants alone. */
static Status compute_constant(Merger *merger, const Value *value, const Tensor **tensor) {
    Tensor *computed = NULL;
    if (!stored_tensor(value))
        TRY(compute_part(merger, (Part){value}, &computed));
    *tensor = computed ? computed : &stored_tensor(value)->tensor;
    return SARD_OK;
}

/* What a quantized layer gives for the rows of the identity, and a last row of zeros, is its weight
 * and its bias, whatever the format. Both kinds of row survive dynamic quantization exactly. */
static Status probe_layer(Merger *merger, const Layer *layer, Tensor **response) {
    Error *error = merger->e->error;
    Tensor like;
    TRY(tensor_init(&like, layer_weight_like(layer, 1).dtype, 2,
                    (int64_t[]){layer->inputs + 1, layer->inputs}, error));
    Tensor *probe = tensor_new_like(&merger->work, &like);
    TRY_MEMORY(probe, error);
    memset(probe->data, 0, tensor_bytes(probe));
    for (int64_t i = 0; i < layer->inputs; i++)
        narrow_from_reals(like.dtype, &(double){1}, 1,
                          tensor_element(probe, i * (layer->inputs + 1)));
    return compute_part(merger, (Part){layer->output, layer->input, probe}, response);
}

/* weight += factor * left * right, where `weight` may be stored transposed. */
static Status add_product(Merger *merger, double *weight, bool is_transposed, double factor,
                          const Value *left, const Value *right) {
    const Tensor *a = &stored_tensor(left)->tensor, *b = &stored_tensor(right)->tensor;
    int64_t rows = a->shape[0], rank = b->shape[0], columns = tensor_span(b, 1, b->rank);
    const double *x = widened(merger, a), *y = widened(merger, b);
    TRY_MEMORY(x && y, merger->e->error);
    for (int64_t i = 0; i < rows; i++) {
        for (int64_t j = 0; j < columns; j++) {
            double sum = 0;
            for (int64_t k = 0; k < rank; k++)
                sum += x[i * rank + k] * y[k * columns + j];
            weight[is_transposed ? j * rows + i : i * columns + j] += factor * sum;
        }
    }
    return SARD_OK;
}

static Tensor *narrowed(Editor *e, const Tensor *like, const double *reals) {
    Tensor *tensor = tensor_new_like(e->graph->arena, like);
    if (builder_check_memory(&e->b, tensor != NULL))
        narrow_from_reals(like->dtype, reals, tensor_count(like), tensor->data);
    return tensor;
}

/* It takes the path of the layer from the name of the adapter. */
static Value *new_weight(Editor *e, const Adapter *adapter, const char *part,
                         const Tensor *tensor) {
    const char *name = adapter->down->name, *end = strstr(name, ".lora_A");
    int length = (int)(end ? (size_t)(end - name) : strlen(name));
    return edit_parameter(e, arena_format(&e->scratch, "%.*s.%s", length, name, part), tensor);
}

static Status merge_quantized(Merger *merger, const Layer *layer, const Adapter *adapter,
                              Value *output) {
    Editor *e = merger->e;
    Tensor *response, like = layer_weight_like(layer, layer->outputs);
    if (layer->is_convolution)
        return FAIL(e->error, SARD_UNSUPPORTED, "an adapter cannot be merged into the %s",
                    node_text(layer->node).text);
    TRY(probe_layer(merger, layer, &response));
    double *weight = widened(merger, response);
    TRY_MEMORY(weight, e->error);
    const double *offsets = weight + layer->inputs * layer->outputs;
    bool has_bias = false;
    for (int64_t i = 0; i < layer->inputs * layer->outputs; i++) {
        weight[i] -= offsets[i % layer->outputs];
        has_bias |= offsets[i % layer->outputs] != 0;
    }
    TRY(add_product(merger, weight, false, adapter->scale, adapter->down, adapter->up));
    Value **merged = &merger->merged[adapter->down->id], *bias = NULL;
    if (!*merged)
        *merged = new_weight(e, adapter, "weight", narrowed(e, &like, weight));
    if (has_bias)
        bias = new_weight(e, adapter, "bias",
                          narrowed(e, &(Tensor){like.dtype, 1, {layer->outputs}}, offsets));
    edit_redefine(e, output, build_layer(e, layer, *merged, bias));
    return e->b.status;
}

/* Whether nothing but layers with this adapter reads the weight. If something does, such as the
 * embedding that a head is tied to, that must keep the old numbers. */
static bool owns_weight(const Editor *e, const Value *weight, const Adapter *adapter) {
    size_t readers = 0, adapted = 0;
    for (const Use *use = e->uses.first[weight->id]; use; use = use->next)
        readers++;
    for (const Use *use = e->uses.first[adapter->down->id]; use; use = use->next)
        adapted++;
    return stored_tensor(weight) && readers == adapted && !e->uses.captured[weight->id] &&
           !ports_find(&e->graph->outputs, weight);
}

static Status merge_weight(Merger *merger, const Layer *layer, const Adapter *adapter,
                           Value **merged) {
    Editor *e = merger->e;
    Value *old = layer->node->inputs[1];
    const Tensor *tensor;
    double alpha = node_float(layer->node, "alpha", 1);
    if (alpha == 0)
        return FAIL(e->error, SARD_UNSUPPORTED, "the %s ignores its weight",
                    node_text(layer->node).text);
    TRY(compute_constant(merger, old, &tensor));
    double *weight = widened(merger, tensor);
    TRY_MEMORY(weight, e->error);
    TRY(add_product(merger, weight, node_int(layer->node, "transB", 0), adapter->scale / alpha,
                    layer->is_convolution ? adapter->up : adapter->down,
                    layer->is_convolution ? adapter->down : adapter->up));
    const Tensor *sum = narrowed(e, tensor, weight);
    TRY(e->b.status);
    *merged = owns_weight(e, old, adapter) ? old : new_weight(e, adapter, "weight", sum);
    if (*merged != old)
        return e->b.status;
    StoredTensor *stored = edit_stored_tensor(e->graph, old);
    TRY_MEMORY(stored, e->error);
    stored->tensor = *sum;
    stored->typed_data = (Bytes){0};
    stored->sparse = NULL;
    return SARD_OK;
}

static bool fits(const Layer *layer, const Adapter *adapter) {
    const Tensor *down = &stored_tensor(adapter->down)->tensor;
    const Tensor *up = &stored_tensor(adapter->up)->tensor;
    int64_t rank = down->shape[!layer->is_convolution];
    Tensor like = layer_weight_like(layer, rank);
    return tensor_same_shape(down, &like) && up->rank == like.rank &&
           up->shape[layer->is_convolution] == rank && tensor_count(up) == rank * layer->outputs;
}

static Status merge_one(Merger *merger, const Adapter *adapter, Value *output) {
    Editor *e = merger->e;
    Layer layer;
    if (!match_layer(adapter->base, &layer) || !fits(&layer, adapter))
        return FAIL(e->error, SARD_UNSUPPORTED, "the adapter '%s' is no longer beside its layer",
                    adapter->down->name);
    if (layer.is_quantized)
        return merge_quantized(merger, &layer, adapter, output);
    Value **merged = &merger->merged[adapter->down->id];
    if (!*merged)
        TRY(merge_weight(merger, &layer, adapter, merged));
    layer.node->inputs[1] = *merged;
    edit_redefine(e, output, adapter->base);
    return e->b.status;
}

/* Also refuses to leave an adapter behind, as if it had been merged. */
static Status thaw(Merger *merger, size_t value_count) {
    Editor *e = merger->e;
    bool has_adapters = false;
    for (size_t id = 0; id < value_count; id++) {
        Value *value = e->graph->values.items[id];
        const Metadata *marks = stored_tensor(value) ? &stored_tensor(value)->metadata : NULL;
        const char *before = marks ? metadata_get(marks, FROZEN_KEY) : NULL;
        if (marks && metadata_get(marks, ADAPTER_KEY) && !merger->merged[id])
            return FAIL(e->error, SARD_UNSUPPORTED,
                        "the adapter '%s' has been rewritten, and cannot be merged", value->name);
        has_adapters |= merger->merged[id] != NULL;
        if (before) {
            edit_mark(e, value, TRAINABLE_KEY, *before ? before : NULL);
            edit_mark(e, value, FROZEN_KEY, NULL);
        }
    }
    return has_adapters
               ? SARD_OK
               : FAIL(e->error, SARD_INVALID_ARGUMENT, "the model has no adapters to merge");
}

static Status merge_all(Editor *e, const void *request) {
    Merger merger = *(const Merger *)request;
    size_t value_count = e->graph->values.count;
    Status status = SARD_OK;
    merger.e = e;
    merger.merged = NEW_ARRAY(&e->scratch, Value *, value_count);
    TRY_MEMORY(merger.merged, e->error);
    e->scope = "merged";
    for (size_t id = 0; status == SARD_OK && id < value_count; id++) {
        Adapter adapter;
        if (match_adapter(e->graph->values.items[id], &adapter))
            status = merge_one(&merger, &adapter, e->graph->values.items[id]);
        arena_reset(&merger.work);
    }
    arena_free(&merger.work);
    TRY(status);
    return thaw(&merger, value_count);
}

static Status merge_everywhere(Editor *e, const void *request) {
    return edit_flattened(e, merge_all, request);
}

Status merge_lora(const Model *model, const Machine *machine, Model **edited, Error *error) {
    return edit_model(model, merge_everywhere, &(Merger){.machine = machine}, edited, error);
}
