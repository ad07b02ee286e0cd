/* A bias's gradient is a sum over dy, which the weight's gradient reads anyway. So where that
 * kernel can, it gives the sum as a second output, and dy comes from memory once. */
#include "cpu/lower.h"

#include "ir/builder.h"
#include "rewrite/match.h"

static bool sums_over_pixels(const Node *node, const Value *dy) {
    uint32_t axes;
    return node_is(node, "ReduceSum") && node->inputs[0] == dy && match_reduced_axes(node, &axes) &&
           axes == axis_range(0, dy->facts.rank - 1) && node->outputs[0]->facts.rank == 1;
}

static bool are_a_pair(const Node *sum, const Node *gradient) {
    for (int i = 0; i < gradient->input_count; i++)
        if (gradient->inputs[i] == sum->outputs[0])
            return false;
    return gradient->op == &LOWERED_OP && kernel_of(gradient)->gives_bias_gradient &&
           facts_fixed_count(&gradient->outputs[0]->facts) > 0 &&
           sums_over_pixels(sum, gradient->inputs[0]);
}

Status merge_bias_gradients(Graph **graph, Error *error) {
    const Graph *source = *graph;
    Node *const *nodes = source->nodes.items;
    size_t first_pair = 0, count = source->nodes.count;
    while (first_pair + 1 < count && !are_a_pair(nodes[first_pair], nodes[first_pair + 1]))
        first_pair++;
    if (first_pair + 1 >= count)
        return SARD_OK;

    Builder b;
    Copier copier;
    TRY(start_copy(&copier, &b, graph, error));
    for (size_t i = 0; i < count; i++) {
        if (i + 1 == count || !are_a_pair(nodes[i], nodes[i + 1])) {
            copy_node(&copier, nodes[i]);
            continue;
        }
        Value *sum = nodes[i++]->outputs[0];
        Node both = *nodes[i];
        both.type = "ConvWeightGrad+ReduceSum";
        both.outputs = (Value *[]){nodes[i]->outputs[0], sum};
        both.output_count = 2;
        copy_node(&copier, &both);
    }
    return copy_outputs(&copier, source);
}
