/* ai.sard.Ctc in standard ONNX: the two walks of ctc.c as Scans over time, on every example at
 * once. Rows of states are [N, 2 S + 1]. */
#include "ops/training/ctc.h"

#include "ir/body.h"
#include <math.h>

/* Stands for the logarithm of zero. Being finite, it leaves no NaN in a further gradient. */
static const double IMPOSSIBLE = -1e30;

typedef struct Lattices {
    Value *symbols;
    Value *skip_cost;    /* of entering a state from two before: nothing, or IMPOSSIBLE */
    Value *first, *last; /* the rows before the first frame, and after the last */
    Value *scores;       /* [T, N, states] */
    Value *is_active;    /* [T, N, 1]: the example has this frame */
} Lattices;

/* Moves a row's entries towards later states, or for a negative distance towards earlier ones. */
static Value *shifted(Builder *b, Value *row, int64_t distance, double filler) {
    Value *padded = OP(b, "Pad", row, INTS(b, 0, MAX(distance, 0), 0, MAX(-distance, 0)),
                       build_scalar_like(b, row, filler));
    Value *part = OP(b, "Slice", padded, INTS(b, MAX(-distance, 0)),
                     INTS(b, distance > 0 ? -distance : INT64_MAX), INTS(b, 1));
    return build_reshape_like(b, part, row);
}

static Value *positions(Builder *b, Value *x, int axis) {
    Value *count = OP(b, "Squeeze", build_sizes(b, x, axis, axis + 1));
    return OP(b, "Range", build_int(b, 0), count, build_int(b, 1));
}

static Value *only_where(Builder *b, Value *is_possible, Value *like) {
    return OP(b, "Where", is_possible, build_scalar_like(b, like, 0),
              build_scalar_like(b, like, IMPOSSIBLE));
}

static Value *build_symbols(Builder *b, Value *labels, Value *counts, int64_t blank_class) {
    Value *blank = build_int(b, blank_class);
    Value *kept = OP(b, "Where", OP(b, "Less", positions(b, labels, 1), counts), labels, blank);
    Value *pairs =
        OP(b, "Pad", OP(b, "Unsqueeze", kept, INTS(b, 2)), INTS(b, 0, 0, 1, 0, 0, 0), blank);
    return OP(b, "Pad", OP(b, "Flatten", pairs), INTS(b, 0, 0, 0, 1), blank);
}

static Lattices build_lattices(Builder *b, const Node *node) {
    Value *input = node->inputs[CTC_SCORES];
    Value *counts = OP(b, "Unsqueeze", node->inputs[CTC_LABEL_COUNTS], INTS(b, 1));
    Lattices l = {build_symbols(b, node->inputs[CTC_LABELS], counts, node_int(node, "blank", 0))};
    Value *states = OP(b, "Expand", positions(b, l.symbols, 1), build_shape(b, l.symbols));
    l.skip_cost =
        only_where(b, OP(b, "Not", OP(b, "Equal", l.symbols, shifted(b, l.symbols, 2, -1))), input);
    l.first = only_where(b, OP(b, "Equal", states, build_int(b, 0)), input);
    /* The last label's state, and the blank's behind it. */
    Value *labels_passed = OP(b, "Div", OP(b, "Add", states, build_int(b, 1)), build_int(b, 2));
    l.last =
        build_reshape_like(b, only_where(b, OP(b, "Equal", labels_passed, counts), input), l.first);

    Value *by_time = build_transpose(b, input, (int64_t[MAX_RANK]){1, 0, 2});
    Value *shape =
        build_concat(b, 0, VALUES(build_sizes(b, input, 1, 2), build_shape(b, l.symbols)));
    Value *picked = OP_WITH(b, "GatherElements", ATTRS(attr_int("axis", 2)), by_time,
                            OP(b, "Expand", l.symbols, shape));
    l.scores = OP(b, "Max", picked, build_scalar_like(b, input, IMPOSSIBLE));
    Value *times = OP(b, "Unsqueeze", positions(b, input, 1), INTS(b, 1, 2));
    l.is_active = OP(b, "Less", times, OP(b, "Unsqueeze", node->inputs[CTC_FRAMES], INTS(b, 1)));
    return l;
}

static Value *log_add(Builder *b, Value *x, Value *y, Value *z) {
    Value *terms[] = {x, y, z}, *most = OP(b, "Max", OP(b, "Max", x, y), z), *sum = NULL;
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        Value *share = OP(b, "Exp", OP(b, "Sub", terms[i], most));
        sum = sum ? OP(b, "Add", sum, share) : share;
    }
    return OP(b, "Add", most, OP(b, "Log", sum));
}

static Value *advance(Builder *b, Value *row, Value *scores, Value *skip_cost) {
    Value *skipping = OP(b, "Add", shifted(b, row, 2, IMPOSSIBLE), skip_cost);
    return OP(b, "Add", log_add(b, row, shifted(b, row, 1, IMPOSSIBLE), skipping), scores);
}

static Value *retreat(Builder *b, Value *row, Value *scores, Value *skip_cost) {
    Value *through = OP(b, "Add", row, scores);
    Value *skipping = shifted(b, OP(b, "Add", through, skip_cost), -2, IMPOSSIBLE);
    return log_add(b, through, shifted(b, through, -1, IMPOSSIBLE), skipping);
}

/* Sets the row that the walk ends with, and the rows of all frames. */
static void walk(Builder *b, const Lattices *l, bool is_backward, Value *results[2]) {
    Value *start = is_backward ? l->last : l->first;
    Builder body = body_builder(b);
    Value *row = body_input(&body, &start->facts);
    Value *scores = body_input_row(&body, l->scores);
    Value *is_active = body_input_row(&body, l->is_active);
    Value *moved = (is_backward ? retreat : advance)(&body, row, scores, l->skip_cost);
    Value *next = build_reshape_like(&body, OP(&body, "Where", is_active, moved, row), row);
    body_output(&body, next);
    body_output(&body, OP(&body, "Identity", is_backward ? row : next));
    const int64_t directions[] = {is_backward, is_backward};
    Attrs attrs = ATTRS(attr_body("body", &body), attr_int("num_scan_inputs", 2),
                        attr_ints("scan_input_directions", 2, directions),
                        attr_ints("scan_output_directions", 1, directions));
    build_node(b, "Scan", attrs, VALUES(start, l->scores, l->is_active), results, 2);
}

void expand_ctc(Builder *b, const Node *node, Value **results) {
    Value *input = node->inputs[CTC_SCORES], *forward[2], *backward[2];
    Lattices l = build_lattices(b, node);
    walk(b, &l, false, forward);
    walk(b, &l, true, backward);
    Value *likelihood = build_reduce(b, "ReduceLogSumExp", OP(b, "Add", forward[0], l.last),
                                     axis_range(1, 2), true);
    Value *is_aligned = OP(b, "Greater", likelihood, build_scalar_like(b, input, IMPOSSIBLE / 2));
    Value *otherwise =
        build_scalar_like(b, input, node_int(node, "zero_infinity", 0) ? 0 : INFINITY);
    Value *losses = OP(b, "Where", is_aligned, OP(b, "Neg", likelihood), otherwise);
    results[0] = build_reshape_like(b, losses, node->inputs[CTC_FRAMES]);

    Value *log_visits = OP(b, "Sub", OP(b, "Add", forward[1], backward[1]), likelihood);
    Value *visits = OP(b, "Exp",
                       OP(b, "Where", OP(b, "And", l.is_active, is_aligned), log_visits,
                          build_scalar_like(b, input, IMPOSSIBLE)));
    Value *is_class =
        OP(b, "Equal", OP(b, "Unsqueeze", l.symbols, INTS(b, 2)), positions(b, input, 2));
    Value *by_example = build_transpose(b, OP(b, "Neg", visits), (int64_t[MAX_RANK]){1, 0, 2});
    results[1] = build_reshape_like(
        b, OP(b, "MatMul", by_example, build_cast(b, is_class, input->facts.dtype)), input);
}
