#include "train/modes.h"

#include "edit/editor.h"
#include "ir/prints.h"
#include "rewrite/match.h"
#include "rewrite/stages.h"
#include "runtime/import.h"

enum { DROPOUT_RATIO = 1, DROPOUT_MODE };
enum { IS_TEST_UNTIL = 6, TRAINING_MODE_SINCE = 14 };

bool is_batch_norm(const Node *node) {
    return node_is(node, "BatchNormalization") ||
           node_is(node, GRAPHCORE_DOMAIN ".BatchNormalization");
}

bool is_dropout(const Node *node) {
    return node_is(node, "Dropout") || node_is(node, GRAPHCORE_DOMAIN ".ShapedDropout");
}

/* That of ai.graphcore tells its mode by its outputs, as those after `is_test` do. */
static bool has_is_test(const Node *batch_norm) {
    return batch_norm->opset <= IS_TEST_UNTIL && node_is(batch_norm, "BatchNormalization");
}

bool uses_batch_statistics(const Node *node, sard_mode mode) {
    if (!is_batch_norm(node) || node->input_count != NORM_INPUTS)
        return false;
    if (mode != SARD_MODE_AS_IN_FILE)
        return mode == SARD_MODE_TRAINING;
    if (has_is_test(node))
        return !node_int(node, "is_test", 0);
    return node->opset < TRAINING_MODE_SINCE ? node->output_count > 1
                                             : node_int(node, "training_mode", 0) != 0;
}

/* A BatchNormalization in the other mode, as its own opset spells that. Its outputs are unset. */
static Node in_mode(Builder *b, const Node *node, bool is_training) {
    Node like = *node;
    like.outputs = NULL;
    like.output_count = !is_training ? 1 : node->opset < TRAINING_MODE_SINCE ? 5 : 3;
    if (has_is_test(node))
        like.attrs = attrs_with(b, node, attr_int("is_test", !is_training));
    else if (node->opset >= TRAINING_MODE_SINCE)
        like.attrs = attrs_with(b, node, attr_int("training_mode", is_training));
    return like;
}

/* Means and variances alternate: the running ones, then in old opsets the batch's. */
static Value *statistic_behind(const Node *node, int output) {
    return node->inputs[NORM_MEAN + (output - 1) % 2];
}

typedef struct Switch {
    Modes modes;
    const Randomness *randomness;
    /* Each random node has a stream of its own, the same in all of a trainer's graphs. */
    int64_t *streams;
} Switch;

static Refusal switch_batch_norm(Builder *b, const Node *node, Value **results) {
    bool is_wanted =
        uses_batch_statistics(node, ((const Switch *)rule_context(b))->modes.batchnorm);
    if (is_wanted == uses_batch_statistics(node, SARD_MODE_AS_IN_FILE))
        return "it is in that mode";
    Value *outputs[NORM_INPUTS];
    Node like = in_mode(b, node, is_wanted);
    build_like(b, &like, outputs);
    for (int i = 0; i < node->output_count; i++)
        results[i] = i ? statistic_behind(node, i) : outputs[0];
    return APPLIED;
}

/* NULL for inference mode. */
static Value *dropout_mode(Builder *b, const Node *node, sard_mode mode) {
    if (mode == SARD_MODE_AS_IN_FILE && node_attr(node, DROPS_IN_TRAINING_ANNOTATION))
        mode = SARD_MODE_TRAINING;
    if (mode == SARD_MODE_AS_IN_FILE && node->opset > IS_TEST_UNTIL)
        return node_input(node, DROPOUT_MODE);
    bool is_on =
        mode == SARD_MODE_AS_IN_FILE ? !node_int(node, "is_test", 0) : mode == SARD_MODE_TRAINING;
    return is_on ? build_scalar(b, SARD_BOOL, 1) : NULL;
}

static Value *dropout_ratio(Builder *b, const Node *node, sard_optional_float rate) {
    if (SARD_IS_SET(rate))
        return build_scalar(b, SARD_FLOAT64, rate.value);
    Value *given = node_input(node, DROPOUT_RATIO);
    return given ? given : build_scalar(b, SARD_FLOAT32, node_float(node, "ratio", 0.5));
}

static Refusal switch_dropout(Builder *b, const Node *node, Value **results) {
    const Switch *s = rule_context(b);
    Value *x = node->inputs[0], *mode = dropout_mode(b, node, s->modes.dropout);
    Value *ratio = dropout_ratio(b, node, s->modes.dropout_rate);
    if (mode && !match_number(mode, 0) && !match_number(ratio, 0)) {
        const Tensor *piece = s->randomness->piece;
        build_node(b, "ai.sard.KeyedDropout", ATTRS(attr_int("stream", (*s->streams)++)),
                   VALUES(x, ratio, mode, build_variable(b, s->randomness->dropout_key),
                          piece ? build_variable(b, piece) : NULL),
                   results, node->output_count);
    } else if (node->input_count > 1 || node->opset <= IS_TEST_UNTIL) {
        build_node(b, "Dropout", NO_ATTRS, &x, 1, results, node->output_count);
    } else {
        return "it is in inference mode";
    }
    if (node->output_count > 1)
        results[1] = build_cast(b, results[1], node->outputs[1]->facts.dtype);
    return APPLIED;
}

static Refusal key_random(Builder *b, const Node *node, Value **results) {
    const Switch *s = rule_context(b);
    if (!s->randomness || node->op->effect != EFFECT_RANDOM || !node->op->eval)
        return "it draws no random tensor in a step";
    size_t count = node->attrs.count;
    Attr *attrs = attrs_copy(b->graph->arena, node->attrs, 2);
    if (!builder_check_memory(b, attrs != NULL))
        return APPLIED;
    attrs[count++] = attr_string("operator", node->op->name);
    attrs[count++] = attr_int("stream", (*s->streams)++);
    Value *key = build_variable(b, s->randomness->noise_key), *x = node_input(node, 0);
    results[0] =
        OP_WITH(b, "ai.sard.KeyedRandom", ((Attrs){attrs, count}), x ? x : key, x ? key : NULL);
    return APPLIED;
}

Status enter_training_mode(Graph **graph, const Modes *modes, const Randomness *randomness,
                           Error *error) {
    static const Rule DROPOUT = {"switch-dropout", "Dropout", switch_dropout};
    static const Rule BATCH_NORM = {"switch-batch-norm", NULL, switch_batch_norm};
    static const Rule SHAPED_DROPOUT = {"expand-dropout", GRAPHCORE_DOMAIN ".ShapedDropout",
                                        expand_node};
    static const Rule CALL = {"expand-call", GRAPHCORE_DOMAIN ".Call", expand_node};
    static const Rule KEY_RANDOM = {"key-random", NULL, key_random};
    return rewrite(graph,
                   (RuleList){&DROPOUT, &BATCH_NORM, &SHAPED_DROPOUT, &CALL, &KEY_RANDOM, NULL},
                   &(Switch){*modes, randomness, &(int64_t){0}}, error);
}

Status enter_inference_mode(Graph **graph, Error *error) {
    return enter_training_mode(graph, &(Modes){SARD_MODE_INFERENCE, SARD_MODE_INFERENCE}, NULL,
                               error);
}

/* ONNX averages the batch's own variance. PyTorch averages an unbiased estimate, as this does. */
static Value *unbiased(Builder *b, Value *variance, Value *x) {
    DType dtype = variance->facts.dtype;
    Value *count = build_cast(b, OP(b, "Div", OP(b, "Size", x), OP(b, "Size", variance)), dtype);
    Value *one = build_scalar(b, dtype, 1);
    return OP(b, "Mul", variance, OP(b, "Div", count, OP(b, "Max", OP(b, "Sub", count, one), one)));
}

/* The batch's statistics come from a twin without momentum, whose work merges with the node's. */
static void average_in(Builder *b, const Node *node, Value **latest) {
    Value *outputs[NORM_INPUTS];
    Node twin = in_mode(b, node, true);
    twin.attrs = attrs_with(b, &twin, attr_float("momentum", 0));
    build_like(b, &twin, outputs);
    double momentum = node_float(node, "momentum", 0.9F);
    for (int i = NORM_MEAN; i < NORM_INPUTS; i++) {
        Value **running = &latest[node->inputs[i]->id];
        if (!*running)
            continue;
        Value *sample = build_cast(b, outputs[1 + i - NORM_MEAN], (*running)->facts.dtype);
        if (i == NORM_VARIANCE && node_is(node, "BatchNormalization"))
            sample = unbiased(b, sample, node->inputs[0]);
        Value *kept = OP(b, "Mul", *running, build_scalar_like(b, sample, momentum));
        *running =
            OP(b, "Add", kept, OP(b, "Mul", sample, build_scalar_like(b, sample, 1 - momentum)));
    }
}

void advance_statistics(Builder *b, sard_mode mode, Value **statistics, size_t count) {
    const Graph *graph = b->graph;
    Value **latest = NEW_ARRAY(graph->arena, Value *, graph->values.count);
    if (!builder_check_memory(b, latest != NULL))
        return;
    for (size_t i = 0; i < count; i++)
        latest[statistics[i]->id] = master_of(statistics[i]);
    for (size_t i = 0, end = graph->nodes.count; i < end && b->status == SARD_OK; i++)
        if (uses_batch_statistics(graph->nodes.items[i], mode))
            average_in(b, graph->nodes.items[i], latest);
    for (size_t i = 0; i < count; i++)
        statistics[i] = latest[statistics[i]->id];
}

static bool always_drops(const Node *node) {
    if (!node_is(node, "Dropout"))
        return false;
    const Value *mode = node_input(node, DROPOUT_MODE);
    return node->opset <= IS_TEST_UNTIL ? !node_int(node, "is_test", 0)
                                        : mode && match_number(mode, 1);
}

size_t count_training_nodes(const Graph *graph) {
    size_t count = 0;
    for (size_t i = 0; i < graph->nodes.count; i++)
        count += always_drops(graph->nodes.items[i]) ||
                 uses_batch_statistics(graph->nodes.items[i], SARD_MODE_AS_IN_FILE);
    return count;
}

static void freeze_statistics(Editor *e, Node *node) {
    for (int i = 1; i < node->output_count; i++) {
        Value *output = node->outputs[i];
        bool is_read = e->uses.first[output->id] || ports_find(&e->graph->outputs, output);
        output->producer = NULL;
        if (is_read)
            edit_redefine(e, output, OP(&e->b, "Identity", statistic_behind(node, i)));
        else
            edit_drop_hint(e, output);
    }
    node->attrs = in_mode(&e->b, node, false).attrs;
    node->output_count = 1;
}

static Status switch_model(Editor *e, const void *request) {
    (void)request;
    for (size_t i = 0, end = e->graph->nodes.count; i < end; i++) {
        Node *node = e->graph->nodes.items[i];
        if (uses_batch_statistics(node, SARD_MODE_AS_IN_FILE))
            freeze_statistics(e, node);
        else if (always_drops(node) && node->opset <= IS_TEST_UNTIL)
            node->attrs = attrs_with(&e->b, node, attr_int("is_test", 1));
        else if (always_drops(node))
            node->input_count = node->inputs[DROPOUT_RATIO] ? DROPOUT_MODE : DROPOUT_RATIO;
    }
    return e->b.status;
}

Status inference_model(const Model *model, Model **switched, Error *error) {
    return edit_model(model, switch_model, NULL, switched, error);
}
