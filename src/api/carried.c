#include "api/carried.h"

#include "api/api.h"
#include "ir/collection.h"
#include "rewrite/match.h"

#include <string.h>

size_t carried_index(const Carried *carried, const char *input) {
    size_t index = 0;
    while (index < carried->count && strcmp(carried->pairs[index].input, input) != 0)
        index++;
    return index;
}

static bool is_carried_output(const Carried *carried, const char *name) {
    for (size_t i = 0; i < carried->count; i++)
        if (!strcmp(carried->pairs[i].output, name))
            return true;
    return false;
}

static bool may_feed(const Facts *output, const Facts *input) {
    if (facts_are_untyped(output) || facts_are_untyped(input))
        return true;
    if (input->kind == VALUE_OPTIONAL && output->kind == input->item_kind)
        return true;
    if (output->kind != input->kind ||
        (output->dtype && input->dtype && output->dtype != input->dtype))
        return false;
    if (output->kind != VALUE_TENSOR || MIN(output->rank, input->rank) == UNKNOWN_RANK)
        return true;
    for (int axis = 0; axis < MIN(output->rank, input->rank); axis++)
        if (dim_is_fixed(input->dims[axis]) && dim_differ(output->dims[axis], input->dims[axis]))
            return false;
    return output->rank == input->rank;
}

static Status add_pair(Carried *carried, const Graph *graph, sard_carry pair, Error *error) {
    Value *output, *input;
    REQUIRE(pair.output, error);
    REQUIRE(pair.input, error);
    TRY(graph_require(graph, pair.output, &output, error));
    TRY(graph_require(graph, pair.input, &input, error));
    const Port *port = ports_find(&graph->inputs, input);
    if (!port)
        return FAIL(error, SARD_INVALID_ARGUMENT, "'%s' cannot feed '%s', which is not an input",
                    pair.output, pair.input);
    if (carried_index(carried, pair.input) < carried->count)
        return FAIL(error, SARD_INVALID_ARGUMENT, "'%s' and '%s' cannot both feed '%s'",
                    carried->pairs[carried_index(carried, pair.input)].output, pair.output,
                    pair.input);
    if (!may_feed(&output->facts, &port->declared->facts))
        return FAIL(error, SARD_INVALID_ARGUMENT, "'%s', %s, cannot feed '%s', %s", pair.output,
                    facts_text(&output->facts).text, pair.input,
                    facts_text(&port->declared->facts).text);
    carried->inputs[carried->count] = port;
    carried->axes[carried->count] = DOES_NOT_GROW;
    carried->pairs[carried->count++] = (sard_carry){output->name, input->name};
    return SARD_OK;
}

/* An encoder's keys and values are left out: after its first run, a merged decoder gives empty
 * tensors in their place. */
static Status add_usual_pairs(Carried *carried, const Graph *graph, Arena *arena, Error *error) {
    static const char PRESENT[] = "present", *const PASTS[] = {"past_key_values", "past"};
    for (size_t i = 0; i < graph->outputs.count; i++) {
        const char *output = graph->outputs.items[i].value->name;
        if (strncmp(output, PRESENT, strlen(PRESENT)) != 0 || strstr(output, ".encoder."))
            continue;
        for (size_t past = 0; past < COUNT_OF(PASTS) && !is_carried_output(carried, output);
             past++) {
            const char *input = arena_format(arena, "%s%s", PASTS[past], output + strlen(PRESENT));
            TRY_MEMORY(input, error);
            if (ports_find(&graph->inputs, graph_find(graph, input)))
                TRY(add_pair(carried, graph, (sard_carry){output, input}, error));
        }
    }
    if (!carried->count)
        return FAIL(error, SARD_INVALID_ARGUMENT,
                    "say which outputs feed which inputs: the model has no output 'present...' "
                    "with an input 'past_key_values...' or 'past...'");
    return SARD_OK;
}

static const Port *find_condition(const Carried *carried, const Graph *graph) {
    const Value *output = graph_find(graph, carried->pairs[0].output);
    const Value *renamed = match_input(output, "Identity", 0);
    const Node *branch = produced_by(renamed ? renamed : output, "If");
    const Port *port = branch ? ports_find(&graph->inputs, node_input(branch, 0)) : NULL;
    if (!port || carried_index(carried, port->value->name) < carried->count)
        return NULL;
    const Facts *facts = &port->declared->facts;
    return facts->kind == VALUE_TENSOR && facts->dtype == SARD_BOOL && facts_fixed_count(facts) == 1
               ? port
               : NULL;
}

static Status find_axes_in_branch(Carried *carried, const Session *session, bool holds,
                                  Arena *scratch, Error *error) {
    const char **outputs = NEW_ARRAY(scratch, const char *, carried->count);
    TRY_MEMORY(outputs, error);
    for (size_t i = 0; i < carried->count; i++)
        outputs[i] = carried->pairs[i].output;
    Request request = {.fetches = {outputs, carried->count}};
    Tensor condition;
    sard_feed fixed = {NULL, &condition};
    if (carried->condition) {
        TRY(facts_to_tensor(&carried->condition->declared->facts, &condition, error));
        condition.data = &holds;
        fixed.name = carried->condition->value->name;
        request.fixed = (sard_feeds){&fixed, 1};
    }
    Graph *graph;
    TRY(session_outline(session, &request, scratch, &graph, error));
    for (size_t i = 0; i < carried->count; i++)
        if (carried->axes[i] == DOES_NOT_GROW)
            carried->axes[i] = growing_axis(graph->outputs.items[i].value, carried->pairs[i].input);
    return SARD_OK;
}

/* Nothing grows in a model that can be planned only once its feeds are known. */
static Status find_axes(Carried *carried, const Session *session, Error *error) {
    for (int holds = 0; holds <= (carried->condition != NULL); holds++) {
        Arena scratch = {0};
        Status status = find_axes_in_branch(carried, session, holds, &scratch, error);
        arena_free(&scratch);
        if (status == SARD_OUT_OF_MEMORY || status == SARD_CANCELLED)
            return status;
    }
    return SARD_OK;
}

Status carried_init(Carried *carried, const Session *session, const sard_carry *pairs, size_t count,
                    Arena *arena, Error *error) {
    const Graph *graph = session->model->graph;
    size_t most = graph->inputs.count;
    *carried = (Carried){.pairs = NEW_ARRAY(arena, sard_carry, most),
                         .inputs = NEW_ARRAY(arena, const Port *, most),
                         .axes = NEW_ARRAY(arena, int, most)};
    TRY_MEMORY(carried->pairs && carried->inputs && carried->axes, error);
    for (size_t i = 0; i < count; i++)
        TRY(add_pair(carried, graph, pairs[i], error));
    if (!count)
        TRY(add_usual_pairs(carried, graph, arena, error));
    for (size_t i = 0; i < graph->outputs.count; i++) {
        const char *name = graph->outputs.items[i].value->name;
        if (!is_carried_output(carried, name))
            TRY_MEMORY(LIST_PUSH(arena, &carried->others, name), error);
    }
    carried->condition = find_condition(carried, graph);
    return find_axes(carried, session, error);
}

static bool find_size(Dim dim, const Graph *graph, sard_feeds feeds, int64_t *size) {
    *size = dim.constant;
    for (size_t i = 0; dim_name(dim) && i < feeds.count; i++) {
        const Port *port = ports_find(&graph->inputs, graph_find(graph, feeds.items[i].name));
        const Facts *declared = port ? &port->declared->facts : NULL;
        const Tensor *fed = feeds.items[i].tensor;
        if (!declared || declared->kind != VALUE_TENSOR)
            continue;
        for (int axis = 0; axis < MIN(fed->rank, declared->rank); axis++) {
            if (dim_equal(declared->dims[axis], dim)) {
                *size = fed->shape[axis];
                return true;
            }
        }
    }
    return dim_is_fixed(dim);
}

Status carried_start(const Carried *carried, size_t index, const Graph *graph, sard_feeds feeds,
                     Arena *arena, Tensor *start, bool *is_guess, Error *error) {
    const Value *input = carried->inputs[index]->value;
    const Facts *declared = &carried->inputs[index]->declared->facts;
    if (input->initializer) {
        *start = input->initializer->tensor;
        return SARD_OK;
    }
    if (declared->kind == VALUE_SEQUENCE || declared->kind == VALUE_OPTIONAL)
        return collection_new(run_time_dtype(declared), 0, arena, start, error);
    int64_t shape[MAX_RANK];
    int untold = 0;
    for (int axis = 0; axis < declared->rank; axis++) {
        bool grows = axis == carried->axes[index] && !dim_is_fixed(declared->dims[axis]);
        if (grows || !find_size(declared->dims[axis], graph, feeds, &shape[axis])) {
            shape[axis] = 0;
            untold++;
        }
    }
    if (!facts_are_known(declared) || untold > 1)
        return FAIL(error, SARD_INVALID_DATA,
                    "the first run must feed '%s', %s: the other feeds do not tell its shape",
                    input->name, facts_text(declared).text);
    *is_guess = untold && carried->axes[index] == DOES_NOT_GROW;
    TRY(tensor_init(start, declared->dtype, declared->rank, shape, error));
    start->data = arena_buffer(arena, tensor_bytes(start));
    TRY_MEMORY(start->data, error);
    memset(start->data, 0, tensor_bytes(start));
    return SARD_OK;
}
