#include "train/fed_sizes.h"

bool fed_sizes(const Graph *graph, const sard_feeds *feeds, int64_t examples, SizeValues *sizes) {
    Dim counted = dim_named(graph->symbols, EXAMPLES_SIZE);
    if (!size_values_init(sizes, graph->symbols, graph->arena))
        return false;
    /* The first value that a size is given stays. Binding reports those that disagree. */
    if (examples)
        size_values_assign(sizes, counted, examples);
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const Value *input = graph->inputs.items[i].value;
        const Tensor *fed = feeds_find(feeds, input->name);
        for (int axis = 0; fed && facts_are_known(&input->facts) && axis < fed->rank; axis++)
            size_values_assign(sizes, input->facts.dims[axis], fed->shape[axis]);
    }
    return true;
}

double fed_span(const Value *value, int axes, SizeValues *sizes) {
    double span = 1;
    for (int axis = 0; axis < axes; axis++) {
        int64_t size;
        span *= dim_evaluate(value->facts.dims[axis], sizes, &size) ? (double)size : 0;
    }
    return span;
}

bool gives_sizes(const Node *node) {
    return facts_contents(&node->outputs[0]->facts, &(DimList){0});
}
