/* The gradient of x * sigmoid(x), and of its like, reads both x and the sigmoid. A few instructions
 * cost less than a trip through memory, so the backward pass computes such a value again from
 * what it keeps anyway. */
#include "cpu/lower.h"

enum { MOST_NODES_AGAIN = 4 };

typedef struct Use {
    bool is_read_backwards, is_read_by_kernel; /* the second: backwards, and not by a program */
    int nodes_again;                           /* that it takes; zero if it is kept instead */
    Value *again;
} Use;

static bool is_at_hand(const Use *use, const Value *value) {
    return !value->producer || use->is_read_backwards || use->nodes_again;
}

static int count_nodes_again(const Use *uses, const Node *node) {
    if (node->phase != PHASE_FORWARD || !node_is_programmable(node) ||
        uses[node->outputs[0]->id].is_read_by_kernel)
        return 0;
    int count = 1;
    for (int i = 0; i < node->input_count; i++) {
        const Use *use = &uses[node->inputs[i]->id];
        if (!is_at_hand(use, node->inputs[i]))
            return 0;
        count += use->nodes_again;
    }
    return count <= MOST_NODES_AGAIN ? count : 0;
}

/* Gives whether the backward pass reads any value that it could compute again. */
static bool find_uses(const Graph *graph, Use *uses) {
    for (size_t position = 0; position < graph->nodes.count; position++) {
        const Node *node = graph->nodes.items[position];
        for (int i = 0; node->phase == PHASE_BACKWARD && i < node_read_count(node); i++) {
            if (node->inputs[i]) {
                uses[node->inputs[i]->id].is_read_backwards = true;
                uses[node->inputs[i]->id].is_read_by_kernel |= !node_is_programmable(node);
            }
        }
    }
    bool has_any = false;
    for (size_t position = 0; position < graph->nodes.count; position++) {
        const Node *node = graph->nodes.items[position];
        Use *use = &uses[node->outputs[0]->id];
        use->nodes_again = count_nodes_again(uses, node);
        has_any |= use->nodes_again && use->is_read_backwards;
    }
    return has_any;
}

/* Builds a programmable node in the backward pass. It recurses at most MOST_NODES_AGAIN deep. */
static Value *build_backwards(Copier *copier, Use *uses, const Node *node) {
    Value *inputs[MAX_SOURCES], *result;
    for (int i = 0; i < node->input_count; i++) {
        Use *use = &uses[node->inputs[i]->id];
        if (use->nodes_again && !use->again)
            use->again = build_backwards(copier, uses, node->inputs[i]->producer);
        inputs[i] = use->again ? use->again : copy_of(copier, node->inputs[i]);
    }
    Node like = *node;
    like.phase = PHASE_BACKWARD;
    rebuild_with(copier->builder, &like, inputs, &result);
    return result;
}

Status recompute_activations(Graph **graph, Error *error) {
    const Graph *source = *graph;
    Use *uses = NEW_ARRAY(source->arena, Use, source->values.count);
    TRY_MEMORY(uses, error);
    if (!find_uses(source, uses))
        return SARD_OK;
    Builder b;
    Copier copier;
    TRY(start_copy(&copier, &b, graph, error));
    for (size_t position = 0; position < source->nodes.count; position++) {
        const Node *node = source->nodes.items[position];
        if (node->phase == PHASE_BACKWARD && node_is_programmable(node))
            copier.copies[node->outputs[0]->id] = build_backwards(&copier, uses, node);
        else
            copy_node(&copier, node);
    }
    return copy_outputs(&copier, source);
}
