/* What a model pass does with each node and constant, and what its rules may ask of it. */
#include "rewrite/scope.h"

#include "ir/analyse.h"
#include "ir/schema.h"
#include <string.h>

/* The builder merges the smallest itself. Comparing the largest would mean reading every weight. */
enum { FEWEST_BYTES_HASHED = MAX_CONTENTS * sizeof(int64_t) + 1, MOST_BYTES_HASHED = 16 << 20 };

const Rule DROP_UNUSED = {.name = "drop-unused",
                          .summary = "Drops the nodes and initializers that no output needs."};

Note *note_of(Scope *scope, const Value *value) {
    Builder *b = &scope->builder;
    while (scope->notes.count <= value->id)
        if (!builder_check_memory(b, LIST_PUSH(b->graph->arena, &scope->notes, (Note){0})))
            return &scope->spare;
    return &scope->notes.items[value->id];
}

/* The value has gained its first reader, or lost its last. */
static void pass_on_change(Scope *scope, const Value *value, bool is_gain) {
    const Node *node = value->producer;
    if (!node)
        return;
    size_t *live_outputs = &note_of(scope, node->outputs[0])->live_outputs;
    if (is_gain ? ++*live_outputs > 1 : --*live_outputs > 0)
        return;
    Builder *b = &scope->builder;
    for (int i = 0; i < node_read_count(node); i++)
        if (node->inputs[i])
            builder_check_memory(b, LIST_PUSH(b->graph->arena, &scope->pending, node->inputs[i]));
}

static void change_readers(Scope *scope, Value *value, size_t count, bool is_gain) {
    for (; value; count = 1) {
        size_t *readers = &note_of(scope, value)->readers;
        *readers = is_gain ? *readers + count : *readers - count;
        if (*readers == (is_gain ? count : 0))
            pass_on_change(scope, value, is_gain);
        value = scope->pending.count ? scope->pending.items[--scope->pending.count] : NULL;
    }
}

void add_readers(Scope *scope, Value *value, size_t count) {
    if (count && scope->builder.status == SARD_OK)
        change_readers(scope, value, count, true);
}

void remove_reader(Scope *scope, Value *value) {
    if (scope->builder.status == SARD_OK)
        change_readers(scope, value, 1, false);
}

Model *rule_model(const Builder *b) {
    return scope_of(b)->model;
}

size_t rule_readers(Builder *b, const Value *value) {
    const Note *note = note_of(scope_of(b), value);
    /* The graph outside may read what is captured. */
    return note->readers + (note->outer != NULL);
}

bool rule_needs_one_output(const Builder *b, const Node *node) {
    const Scope *scope = scope_of(b);
    return node->output_count == 1 || (scope->driver.depth == 1 && scope->has_spare_outputs);
}

Standing rule_standing(Builder *b, const Value *value) {
    return note_of(scope_of(b), value)->standing;
}

const Tensor *rule_weight(Builder *b, const Value *value) {
    if (value && rule_standing(b, value) == STANDING_MARKED)
        return &value->initializer->tensor;
    return value ? value->facts.data : NULL;
}

static Value *build_shared(Scope *scope, const Tensor *tensor) {
    Builder *b = &scope->builder;
    size_t bytes = tensor_bytes(tensor);
    if (bytes < FEWEST_BYTES_HASHED || bytes > MOST_BYTES_HASHED)
        return build_constant(b, tensor);
    Value *value = map_get(&scope->large_constants, tensor->data, bytes);
    if (value && value->facts.dtype == tensor->dtype &&
        tensor_same_shape(value->facts.data, tensor))
        return value;
    value = build_constant(b, tensor);
    if (b->status == SARD_OK)
        builder_check_memory(
            b, map_put(&scope->large_constants, b->graph->arena, tensor->data, bytes, value));
    return value;
}

Value *build_stored(Builder *b, const StoredTensor *stored, Standing standing) {
    Scope *scope = scope_of(b);
    Facts facts;
    if (!builder_check_memory(b,
                              stored && facts_of_shape(&facts, &stored->tensor, b->graph->arena)))
        return &b->placeholder;
    facts.data = standing < STANDING_MARKED ? &stored->tensor : NULL;
    Value *value = standing == STANDING_CONSTANT && scope->pass->merges_duplicates
                       ? build_shared(scope, &stored->tensor)
                       : build_source(b, &facts);
    if (b->status == SARD_OK && !value->initializer) {
        value->initializer = stored;
        note_of(scope, value)->standing = standing;
    }
    return value;
}

Value *build_derived(Builder *b, const Tensor *tensor, const Value *origin) {
    StoredTensor stored = {.tensor = *tensor};
    if (origin && origin->initializer)
        stored.metadata = origin->initializer->metadata;
    return build_stored(b, arena_copy(b->graph->arena, &stored, sizeof stored),
                        origin ? rule_standing(b, origin) : STANDING_CONSTANT);
}

/* Exporters ask for the same sizes again and again, of different tensors. */
typedef struct SizesKey {
    int64_t dtype, rank;
    Dim contents[MAX_CONTENTS];
} SizesKey;

/* Gives the key's length, or zero unless the node computes a scalar or vector of known sizes. */
static size_t sizes_key(const Node *node, SizesKey *key) {
    const Facts *facts = &node->outputs[0]->facts;
    DimList contents;
    if (node->output_count != 1 || node->op->effect != EFFECT_NONE || facts->rank > 1 ||
        !facts_contents(facts, &contents))
        return 0;
    *key = (SizesKey){facts->dtype, facts->rank};
    memcpy(key->contents, contents.at, (size_t)contents.count * sizeof(Dim));
    return offsetof(SizesKey, contents) + (size_t)contents.count * sizeof(Dim);
}

static bool merge(Scope *scope, const Node *node, Value **results) {
    Builder *b = &scope->builder;
    SizesKey key;
    size_t length = sizes_key(node, &key);
    results[0] = length ? map_get(&scope->sizes, &key, length) : NULL;
    if (results[0] || driver_merge(b, node, results)) {
        scope->pass->merged++;
        return true;
    }
    const void *kept = arena_copy(b->graph->arena, &key, length);
    return length && !builder_check_memory(b, kept && map_put(&scope->sizes, b->graph->arena, kept,
                                                              length, node->outputs[0]));
}

static bool spell_for_model(Scope *scope, Node *node) {
    int opset = model_opset(scope->model, "");
    if (respell(&scope->builder, node, opset))
        return true;
    if (scope->driver.depth)
        scope->driver.is_vetoed = true;
    else
        builder_fail(&scope->builder, SARD_UNSUPPORTED,
                     "the %s cannot be brought from opset %d to %d", node_text(node).text,
                     node->opset, opset);
    return false;
}

static bool offer(Builder *b, Node *node, Value **results) {
    Scope *scope = scope_of(b);
    if (b->origin && !node->metadata.count)
        node->metadata = b->origin->metadata;
    if (scope->pass->convert)
        return scope->pass->convert(b, node, results);
    if ((node->op || scope->pass->offers_unknown_nodes) && driver_offer(b, node, results))
        return true;
    return spell_for_model(scope, node) && scope->pass->merges_duplicates && node->op &&
           !node_opts_out(node, MERGE_DUPLICATES.name) && merge(scope, node, results);
}

bool scope_intercept(Builder *b, Node *node, Value **results) {
    /* A body that has just been built is in the newest spelling. */
    if (scope_of(b)->pass->convert && !builder_check(b, rewrite_bodies(scope_of(b), node)))
        return true;
    return offer(b, node, results);
}

/* NULL if the builder has failed. A node that rules could misread loses its operator. */
static Node *analysed_copy(Scope *scope, const Node *like) {
    Builder *b = &scope->builder;
    Node *node = b->status == SARD_OK ? graph_new_node(b->graph, like) : NULL;
    if (!builder_check_memory(b, node != NULL) || !builder_check(b, rewrite_bodies(scope, node)))
        return NULL;
    for (int i = 0; like->outputs && i < node->output_count; i++)
        node->outputs[i]->name = like->outputs[i]->name;
    Status status = node_analyse(node, b->graph, b->error);
    if (status != SARD_OK ||
        (node->op && (node->opset < node->op->oldest || node->opset > NEWEST_OPSET)))
        node->op = NULL;
    bool is_fatal = status == SARD_OUT_OF_MEMORY || (scope->pass->is_strict && !scope->outer);
    return builder_check(b, is_fatal ? status : SARD_OK) ? node : NULL;
}

static void add_node(Scope *scope, const Node *like, bool is_offered, Value **results) {
    Builder *b = &scope->builder;
    Node *node = analysed_copy(scope, like);
    is_offered |= scope->pass->convert != NULL;
    if (node && !is_offered)
        spell_for_model(scope, node);
    if (node && !(is_offered && offer(b, node, results))) {
        memcpy(results, node->outputs, (size_t)node->output_count * sizeof(Value *));
        builder_check_memory(b, LIST_PUSH(b->graph->arena, &b->graph->nodes, node));
    }
    for (int i = 0; b->status != SARD_OK && i < like->output_count; i++)
        results[i] = &b->placeholder;
}

void scope_keep_node(Scope *scope, const Node *like, Value **results) {
    add_node(scope, like, false, results);
}

void build_spelled(Builder *b, const Node *like, Value **results) {
    add_node(scope_of(b), like, true, results);
}

Value *build_variant(Builder *b, const Node *node, Attrs attrs, Value *const *inputs, int count) {
    Node like = *node;
    Value *result;
    like.attrs = (Attrs){attrs_copy(b->graph->arena, attrs, 0), attrs.count};
    like.inputs = (Value **)inputs;
    like.input_count = count;
    like.outputs = NULL;
    builder_check_memory(b, like.attrs.items != NULL);
    build_spelled(b, &like, &result);
    return result;
}

void build_graph(Builder *b, const Graph *graph, Value **copies, Value **results) {
    for (size_t i = 0; i < graph->initializers.count; i++) {
        const Value *value = graph->initializers.items[i];
        Value *copy = build_stored(b, value->initializer, STANDING_CONSTANT);
        copy->name = copy->name ? copy->name : value->name;
        copies[value->id] = copy;
    }
    for (size_t i = 0; i < graph->nodes.count && b->status == SARD_OK; i++) {
        Node like = *graph->nodes.items[i];
        int reads = node_read_count(&like);
        Value **inputs = NEW_ARRAY(b->graph->arena, Value *, reads + like.output_count);
        if (!builder_check_memory(b, inputs != NULL))
            break;
        for (int j = 0; j < reads; j++)
            inputs[j] = like.inputs[j] ? copies[like.inputs[j]->id] : NULL;
        like.inputs = inputs;
        build_spelled(b, &like, inputs + reads);
        for (int j = 0; j < like.output_count; j++)
            copies[like.outputs[j]->id] = inputs[reads + j];
    }
    for (size_t i = 0; i < graph->outputs.count; i++)
        results[i] =
            b->status == SARD_OK ? copies[graph->outputs.items[i].value->id] : &b->placeholder;
}
