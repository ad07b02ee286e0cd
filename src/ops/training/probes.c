/* Operators that pass a value and its gradient on unchanged, and look at them on the way. No rule
 * sees through one. Exported, each is just its value. */
#include "ir/builder.h"
#include "ir/eval.h"
#include "ir/non_finite.h"

/* Tap(x) keeps x apart from every value that it equals, so that its gradient is its own. */
static void grad_tap(const Grad *g) {
    g->dx[0] = g->dy[0];
}

static Status infer_check(Infer *in) {
    TRY(infer_like_input(in));
    return infer_output(in, 1, SARD_INT64, 0, NULL);
}

/* A node may pass on what it was given, or negate it. Infinities of both signs from those of one
 * are its own work, though: a mask must not hide an overflow beside it. */
static int64_t passed_on(int64_t given, int64_t found) {
    bool may_be_negated = (found & HAS_INFINITY) != HAS_INFINITY;
    return given && (may_be_negated || (given & HAS_NAN)) ? given | HAS_INFINITY : given;
}

/* (x, kinds) = CheckFinite(x, the kinds of each value that x was made from). `allows` has the kinds
 * that need no excuse, and `what` starts the message. */
static Status eval_check(const Eval *e) {
    int64_t given = 0, kinds = non_finite_kinds(e->inputs[0]);
    for (int i = 1; i < e->input_count; i++)
        given |= tensor_int_at(e->inputs[i], 0);
    int64_t excused = node_int(e->node, "allows", 0) | passed_on(given, kinds);
    if (kinds & ~excused)
        return FAIL(e->error, SARD_NOT_FINITE, "%s %s%s", node_string(e->node, "what", ""),
                    non_finite_text(e->inputs[0], kinds & ~excused).text,
                    given ? "; it was given an infinity" : "");
    TRY(eval_store_ints(e, 1, &kinds));
    return eval_copy(e);
}

/* The attribute `backwards` starts the message for a gradient that is not finite. */
static void grad_check(const Grad *g) {
    Attr what = attr_string("what", node_string(g->node, "backwards", ""));
    g->dx[0] = OP_WITH(g->builder, "ai.sard.CheckGradient", ATTRS(what), g->dy[0]);
}

static void expand_to_input(Builder *b, const Node *node, Value **results) {
    results[0] = node->inputs[0];
    if (node->output_count > 1)
        results[1] = build_int(b, 0);
}

#define PROBE .infer = infer_like_input, .expand = expand_to_input

OPERATORS(probes) = {
    {.name = "ai.sard.Tap", PROBE, .effect = EFFECT_ORDERED, .eval = eval_copy, .grad = grad_tap},
    /* It is pure, so that a constant that goes through it is still one. */
    {.name = "ai.sard.CheckFinite",
     .infer = infer_check,
     .eval = eval_check,
     .expand = expand_to_input,
     .grad = grad_check},
    /* Checks only the gradient. */
    {.name = "ai.sard.WatchGradient", PROBE, .eval = eval_copy, .grad = grad_check},
    /* It is ordered, so that every update waits for the last one. */
    {.name = "ai.sard.CheckGradient", PROBE, .effect = EFFECT_ORDERED, .eval = eval_check},
    END_OF_OPERATORS,
};
