/* Loop: its types and shapes. */
#include "ops/control/bodies.h"

enum { TRIP_COUNT, CONDITION, FIRST_CARRIED };

static bool is_true(const Facts *condition) {
    IntList value;
    return facts_ints(condition, &value) && value.count == 1 && value.at[0];
}

/* The trip count, if nothing can end the loop before it. */
static Dim count_runs(const Infer *in, const Facts *next_condition) {
    const Facts *condition = infer_input(in, CONDITION);
    DimList trips;
    if ((!condition || is_true(condition)) && is_true(next_condition) &&
        facts_contents(infer_input(in, TRIP_COUNT), &trips) && trips.count == 1)
        return dim_max(in->symbols, trips.at[0], dim_of(0));
    return dim_unknown(in->symbols);
}

static Status infer(Infer *in) {
    static const Dim ONE = {1, NULL};
    int carried = MAX(in->input_count - FIRST_CARRIED, 0);
    if (in->output_count < carried)
        return INFER_FAIL(in, "it carries %d values, but has only %d outputs", carried,
                          in->output_count);
    const Graph *body;
    TRY(find_body(in, "body", FIRST_CARRIED + carried, 1 + in->output_count, &body));
    Facts *inputs = NEW_ARRAY(in->arena, Facts, body->inputs.count), *outputs;
    TRY_MEMORY(inputs, in->error);
    /* The first two are scalars, or else vectors of one element. Inside, the condition is true. */
    for (int i = 0; i < FIRST_CARRIED; i++)
        inputs[i] = (Facts){.dtype = i == CONDITION ? SARD_BOOL : SARD_INT64,
                            .rank = body->inputs.items[i].declared->facts.rank == 1,
                            .dims = &ONE,
                            .contents = i == CONDITION ? &ONE : NULL};
    for (int i = FIRST_CARRIED; i < in->input_count; i++)
        inputs[i] = *in->inputs[i];
    TRY(infer_repeated(in, body, (Carried){FIRST_CARRIED, 1, carried}, inputs, &outputs));
    if (outputs[0].dtype != SARD_UNDEFINED && outputs[0].dtype != SARD_BOOL)
        return INFER_FAIL(in, "the first output of its body is the condition, and cannot be %s",
                          dtype_name(outputs[0].dtype));
    Dim runs = count_runs(in, &outputs[0]);
    for (int i = 0; i < carried; i++)
        in->outputs[i] = inputs[FIRST_CARRIED + i];
    for (int i = carried; i < in->output_count; i++)
        TRY(infer_stacked(in, i, &outputs[1 + i], 0, runs));
    return SARD_OK;
}

OPERATORS(loop) = {
    {.name = "Loop", .oldest = 1, .traits = OP_INFERS_FROM_LESS | OP_SHAPES_ONLY, .infer = infer},
    END_OF_OPERATORS,
};
