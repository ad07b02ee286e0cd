#include "edit/inference.h"

#include "edit/flatten.h"
#include "ir/prints.h"
#include "rewrite/match.h"
#include "rewrite/rewrite.h"

enum { TRAINING_MODE_SINCE = 14 };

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

Node batch_norm_in_mode(Builder *b, const Node *node, bool is_training) {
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
Value *statistic_behind(const Node *node, int output) {
    return node->inputs[NORM_MEAN + (output - 1) % 2];
}

/* A body's values have no facts, so there any mode that is given counts. */
static bool always_drops(const Node *node) {
    if (!node_is(node, "Dropout"))
        return false;
    const Value *mode = node_input(node, DROPOUT_MODE);
    return node->opset <= IS_TEST_UNTIL
               ? !node_int(node, "is_test", 0)
               : mode && (facts_are_untyped(&mode->facts) || match_number(mode, 1));
}

size_t count_training_nodes(const Graph *graph) {
    size_t count = 0;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const Node *node = graph->nodes.items[i];
        count += always_drops(node) || uses_batch_statistics(node, SARD_MODE_AS_IN_FILE);
        for (Subgraphs walk = {node}; next_subgraph(&walk);)
            count += count_training_nodes(walk.graph);
    }
    return count;
}

static void freeze_statistics(Editor *e, Node *node) {
    for (int i = 1; i < node->output_count; i++) {
        Value *output = node->outputs[i];
        bool is_read = e->uses.first[output->id] || ports_find(&e->graph->outputs, output) ||
                       (*output->name && is_from_body(e, output));
        output->producer = NULL;
        if (is_read)
            edit_redefine(e, output, OP(&e->b, "Identity", statistic_behind(node, i)));
        else
            edit_drop_hint(e, output);
    }
    node->attrs = batch_norm_in_mode(&e->b, node, false).attrs;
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

static Status switch_everywhere(Editor *e, const void *request) {
    return edit_flattened(e, switch_model, request);
}

Status inference_model(const Model *model, Model **switched, Error *error) {
    return edit_model(model, switch_everywhere, NULL, switched, error);
}
