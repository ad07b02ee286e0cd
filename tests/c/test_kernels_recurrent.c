/* The kernels of the recurrent layers against their expansions. `test_kernels_recurrent FIRST
 * COUNT` runs other rounds than the usual ones. */
#include "families.h"

typedef struct LayerKind {
    const char *type;
    int64_t gates, states, resets_after;
} LayerKind;

static const LayerKind KINDS[] = {{"RNN", 1, 1}, {"GRU", 3, 1}, {"GRU", 3, 1, 1}, {"LSTM", 4, 2}};
static const char *const DIRECTIONS[] = {"forward", "reverse", "bidirectional"};

typedef struct Sizes {
    int64_t steps, batch, inputs, hidden;
} Sizes;

/* Large ones are wide enough to be cut into slices, or have examples for several groups. */
static Sizes draw_sizes(Trial *t, const LayerKind *kind) {
    if (!t->is_large)
        return (Sizes){pick(t, 1, 5), pick(t, 1, 14), pick(t, 1, 5),
                       one_in(t, 4) ? pick(t, 60, 70) : pick(t, 1, 35)};
    if (one_in(t, 4))
        return (Sizes){2, pick(t, 90, 200), 1, pick(t, 1, 20)};
    return (Sizes){3, pick(t, 1, 7), 2, pick(t, 190, 230) * (kind->gates == 1 ? 2 : 1)};
}

static sard_value *lengths(Trial *t, Sizes n) {
    sard_value *wide =
        feed(t, new_name(t), random_tensor(t, SARD_INT64, SHAPE(n.batch), 0, n.steps, 1));
    return sard_op(t->b, "Cast", SARD_VALUES(wide),
                   SARD_ATTRIBUTES(SARD_ATTR_INT("to", SARD_INT32)));
}

static void build_layer(Trial *t) {
    enum { BIAS = 3, LENGTHS, FIRST_STATE, MOST_INPUTS = FIRST_STATE + 2 };
    const LayerKind *kind = &KINDS[t->seed / MODE_COUNT % COUNT_OF(KINDS)];
    Sizes n = draw_sizes(t, kind);
    int64_t direction = pick(t, 0, 2), directions = direction == 2 ? 2 : 1;
    int64_t width = kind->gates * n.hidden, is_batch_first = one_in(t, 4);
    t->sizes = pick(t, FIXED_SIZES, UNKNOWN_SIZES);
    Shape state = is_batch_first ? SHAPE(n.batch, directions, n.hidden)
                                 : SHAPE(directions, n.batch, n.hidden);
    Shape y = is_batch_first ? SHAPE(n.batch, n.steps, directions, n.hidden)
                             : SHAPE(n.steps, directions, n.batch, n.hidden);
    sard_value *inputs[MOST_INPUTS] = {0}, *outputs[3];
    inputs[0] = data(t, is_batch_first ? SHAPE(n.batch, n.steps, n.inputs)
                                       : SHAPE(n.steps, n.batch, n.inputs));
    inputs[1] = weight(t, SHAPE(directions, width, n.inputs), n.inputs);
    inputs[2] = weight(t, SHAPE(directions, width, n.hidden), n.hidden);
    inputs[BIAS] = one_in(t, 4) ? NULL : weight(t, SHAPE(directions, 2 * width), 4);
    inputs[LENGTHS] = one_in(t, 2) ? NULL : lengths(t, n);
    for (int i = 0; i < kind->states; i++)
        inputs[FIRST_STATE + i] = one_in(t, 3) ? NULL : data(t, state);
    sard_attribute attributes[] = {SARD_ATTR_INT("hidden_size", n.hidden),
                                   SARD_ATTR_STRING("direction", DIRECTIONS[direction]),
                                   SARD_ATTR_INT("layout", is_batch_first),
                                   SARD_ATTR_INT("linear_before_reset", 1)};
    sard_op_outputs(t->b, "", kind->type,
                    (sard_values){inputs, (size_t)(FIRST_STATE + kind->states)},
                    (sard_attributes){attributes, COUNT_OF(attributes) - !kind->resets_after},
                    outputs, (size_t)(1 + kind->states));
    for (int64_t i = 0, surely = pick(t, 0, kind->states); i <= kind->states; i++)
        if (i == surely || one_in(t, 2))
            output_shaped(t, outputs[i], i ? state : y);
}

static const Family FAMILIES[] = {
    {"recurrent", build_layer, 48, 16, "Recurrence RecurrenceGrad"},
};

int main(int argc, char **argv) {
    return test_families(FAMILIES, COUNT_OF(FAMILIES), argc, argv);
}
