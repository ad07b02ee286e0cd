#include "train/limits.h"

#include "ir/eval.h"
#include "rewrite/reverse.h"
#include "rewrite/stages.h"

/* A larger constant is a weight, and stays unread. */
enum { LARGEST_SETTING_BYTES = 1024 };

typedef struct Survey {
    Symbols *symbols;
    bool *varies; /* by value id: a float that depends on a parameter or a float input */
    bool *is_read;
} Survey;

static Value *stand_in(const Survey *survey, Builder *b, const Value *value) {
    Facts facts = value->facts;
    if (facts.data &&
        (survey->varies[value->id] || tensor_bytes(facts.data) > LARGEST_SETTING_BYTES))
        facts.data = NULL;
    Value *source = build_source(b, &facts);
    if (survey->varies[value->id])
        builder_check_memory(b, graph_add_input(b->graph, source, NULL));
    return source;
}

/* The node alone, as the stages would leave it. The graph's inputs are those that vary, and its
 * outputs those that something reads. */
static Status isolate(const Survey *survey, const Node *node, Arena *arena, Graph **graph,
                      Error *error) {
    Value **inputs = NEW_ARRAY(arena, Value *, node_read_count(node));
    Value **outputs = NEW_ARRAY(arena, Value *, node->output_count);
    *graph = graph_new(arena, survey->symbols);
    TRY_MEMORY(inputs && outputs && *graph, error);
    Builder b = builder_on(*graph, error);
    for (int i = 0; i < node_read_count(node); i++)
        inputs[i] = node->inputs[i] ? stand_in(survey, &b, node->inputs[i]) : NULL;
    rebuild_with(&b, node, inputs, outputs);
    for (int i = 0; i < node->output_count; i++)
        if (survey->is_read[node->outputs[i]->id])
            builder_check_memory(&b, graph_add_output(*graph, outputs[i], NULL));
    TRY(b.status);
    return normalise(graph, error);
}

static Status check_types(const Node *node, Value *const *values, int count, Error *error) {
    for (int i = 0; i < count; i++)
        if (values[i] && values[i]->facts.dtype != SARD_UNDEFINED)
            TRY(eval_check_type(node, values[i]->facts.dtype, error));
    return SARD_OK;
}

static Status try_running(const Graph *graph, Error *error) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const Node *node = graph->nodes.items[i];
        if (node_has_trait(node, OP_VIEW) || !node->op->eval)
            continue;
        TRY(check_types(node, node->inputs, node->input_count, error));
        TRY(check_types(node, node->outputs, node->output_count, error));
    }
    return SARD_OK;
}

static Status try_differentiating(Graph *graph, Error *error) {
    ValueList wrt = {0};
    Value **gradients = NEW_ARRAY(graph->arena, Value *, graph->inputs.count);
    TRY_MEMORY(gradients, error);
    for (size_t i = 0; i < graph->inputs.count; i++)
        TRY_MEMORY(LIST_PUSH(graph->arena, &wrt, graph->inputs.items[i].value), error);
    for (size_t i = 0; wrt.count && i < graph->outputs.count; i++) {
        Builder b = builder_on(graph, error);
        Value *output = graph->outputs.items[i].value;
        Facts like = facts_without_contents(&output->facts);
        TRY(differentiate(&b, output, build_source(&b, &like), &wrt, gradients));
    }
    return SARD_OK;
}

static void try_node(const Survey *survey, const Node *node, Arena *scratch, Problems *problems) {
    Graph *graph;
    Error failure;
    if (isolate(survey, node, scratch, &graph, &failure) != SARD_OK) {
        problems_add_error(problems, &failure, SARD_PROBLEM_CANNOT_RUN, node->op->name);
    } else if (try_running(graph, &failure) != SARD_OK) {
        error_name_node(&failure, node, NULL);
        problems_add_error(problems, &failure, SARD_PROBLEM_CANNOT_RUN, node->op->name);
    } else if (!node_has_trait(node, OP_QUANTIZES) &&
               try_differentiating(graph, &failure) != SARD_OK) {
        /* Whatever went wrong in a gradient's formula, the model is not at fault. */
        failure.status = failure.status == SARD_OUT_OF_MEMORY ? failure.status : SARD_UNSUPPORTED;
        problems_add_error(problems, &failure, SARD_PROBLEM_NO_GRADIENT, node->op->name);
    }
}

static void mark_sources(const Survey *survey, const Graph *graph, const ParameterList *parameters,
                         Problems *problems) {
    for (size_t i = 0; i < parameters->count; i++)
        survey->varies[parameters->items[i].value->id] = true;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const Value *input = graph->inputs.items[i].value;
        survey->varies[input->id] |=
            !input->initializer && dtype_is(input->facts.dtype, TYPES_FLOAT);
        if (input->facts.kind == VALUE_OTHER)
            problems_add(problems, SARD_PROBLEM_CANNOT_RUN, NULL, "the input '%s' is %s",
                         input->name, kind_text(VALUE_OTHER));
    }
}

static void mark_node(const Survey *survey, const Node *node) {
    bool varies = false;
    for (int i = 0; i < node_read_count(node); i++) {
        if (node->inputs[i]) {
            survey->is_read[node->inputs[i]->id] = true;
            varies |= survey->varies[node->inputs[i]->id];
        }
    }
    for (int i = 0; varies && !node_has_trait(node, OP_FLAT) && i < node->output_count; i++)
        survey->varies[node->outputs[i]->id] = dtype_is(node->outputs[i]->facts.dtype, TYPES_FLOAT);
}

Status find_limits(const Graph *graph, const ParameterList *parameters, Problems *problems,
                   Error *error) {
    Survey survey = {graph->symbols, NEW_ARRAY(graph->arena, bool, graph->values.count),
                     NEW_ARRAY(graph->arena, bool, graph->values.count)};
    TRY_MEMORY(survey.varies && survey.is_read, error);
    mark_sources(&survey, graph, parameters, problems);
    for (size_t i = 0; i < graph->nodes.count; i++)
        mark_node(&survey, graph->nodes.items[i]);
    for (size_t i = 0; i < graph->outputs.count; i++)
        survey.is_read[graph->outputs.items[i].value->id] = true;

    Arena scratch = {0};
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const Node *node = graph->nodes.items[i];
        if (node->op && node->outputs[0]->facts.dtype != SARD_UNDEFINED)
            try_node(&survey, node, &scratch, problems);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return SARD_OK;
}
