/* ONNX's Attention. */
#include "ir/downgrade.h"
#include "ops/attention/attend.h"

#include <inttypes.h>
#include <math.h>

enum { QUERY, KEY, VALUE, MASK, PAST_KEY, PAST_VALUE, KEY_COUNTS };
enum { Y, PRESENT_KEY, PRESENT_VALUE, SCORES };
enum { SCORES_RAW, SCORES_CAPPED, SCORES_BIASED, SCORES_NORMALISED };
enum { SHORT_MASKS_SINCE = 24 };

static Status check_settings(const Infer *in) {
    int64_t mode = node_int(in->node, "qk_matmul_output_mode", SCORES_RAW);
    if (mode < SCORES_RAW || mode > SCORES_NORMALISED)
        return INFER_FAIL(in, "its qk_matmul_output_mode must be 0 to 3, not %" PRId64, mode);
    if (node_int(in->node, "left_window_size", UNBOUNDED) < UNBOUNDED ||
        node_int(in->node, "right_window_size", UNBOUNDED) < UNBOUNDED)
        return INFER_FAIL(in, "a window size must be -1 or more");
    if (infer_input(in, KEY_COUNTS) && infer_input(in, PAST_KEY))
        return INFER_FAIL(in, "it cannot have both nonpad_kv_seqlen and past_key");
    return infer_softmax_precision(in);
}

static Status check_mask(const Infer *in, const Facts *mask, AttentionShape shape) {
    if (mask && mask->rank > 0 && in->node->opset >= SHORT_MASKS_SINCE) {
        Dim length = facts_dim(mask, -1),
            spare = dim_subtract(in->symbols, shape.key.length, length);
        if (dim_is_fixed(spare) && spare.constant < 0)
            return INFER_FAIL(in, "its mask covers %s keys, but there are %s",
                              dim_text(length).text, dim_text(shape.key.length).text);
        shape.key.length = length;
    }
    return infer_score_bias(in, mask, &shape);
}

static Status infer(Infer *in) {
    const Facts *const *x = in->inputs, *counts = infer_input(in, KEY_COUNTS);
    DType dtype = x[QUERY]->dtype;
    AttentionShape shape;
    TRY(check_settings(in));
    TRY(infer_heads(in, x[QUERY], "q_num_heads", &shape.query));
    TRY(infer_rank(in, x[KEY], "K", x[QUERY]->rank));
    TRY(infer_rank(in, x[VALUE], "V", x[QUERY]->rank));
    TRY(infer_heads(in, x[KEY], "kv_num_heads", &shape.key));
    TRY(infer_heads(in, x[VALUE], "kv_num_heads", &shape.value));
    TRY(infer_attention(in, &shape));
    TRY(infer_past(in, infer_input(in, PAST_KEY), infer_input(in, PAST_VALUE), &shape));
    TRY(check_mask(in, infer_input(in, MASK), shape));
    if (counts)
        TRY(infer_same_shape(in, counts, 1, &shape.query.batch));
    HeadShape scores = shape.query;
    scores.size = shape.key.length;
    TRY(infer_output_by_head(in, PRESENT_KEY, dtype, shape.key));
    TRY(infer_output_by_head(in, PRESENT_VALUE, x[VALUE]->dtype, shape.value));
    TRY(infer_output_by_head(in, SCORES, dtype, scores));
    return (x[QUERY]->rank == 3 ? infer_packed_output
                                : infer_output_by_head)(in, Y, dtype, attended_shape(&shape));
}

static void add_mask(Builder *b, const Node *node, Value *mask, Attending *a) {
    if (mask->facts.dtype == SARD_BOOL)
        attending_allow(b, a, mask, -INFINITY);
    else
        attending_add_bias(b, a, mask);
    if (node->opset >= SHORT_MASKS_SINCE)
        a->bias = build_padded_bias(b, a, a->bias);
}

static void add_masks(Builder *b, const Node *node, Attending *a) {
    Value *mask = node_input(node, MASK), *past = node_input(node, PAST_KEY),
          *counts = node_input(node, KEY_COUNTS);
    Value *offset = past ? build_size_of(b, past, 2) : INTS(b, 0);
    int64_t before = node_int(node, "left_window_size", UNBOUNDED);
    int64_t after =
        node_int(node, "is_causal", 0) ? 0 : node_int(node, "right_window_size", UNBOUNDED);
    if (mask)
        add_mask(b, node, mask, a);
    if (counts) {
        Value *ends = build_by_example(b, counts, SCORE_RANK);
        attending_allow(b, a, OP(b, "Less", build_key_positions(b, a), ends), -INFINITY);
        offset = OP(b, "Sub", counts, build_size_of(b, a->query, 1));
    }
    attending_limit_window(b, a, offset, before, after);
    a->may_hide_all_keys = mask || counts || before != UNBOUNDED;
}

static Value *shown_scores(Builder *b, const Node *node, const Attending *a) {
    switch (node_int(node, "qk_matmul_output_mode", SCORES_RAW)) {
    case SCORES_RAW:
        return build_scores(b, a);
    case SCORES_CAPPED:
        return build_capped_scores(b, a);
    case SCORES_BIASED:
        return build_plus(b, build_capped_scores(b, a), a->bias);
    default:
        return build_probabilities(b, a);
    }
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *const *x = node->inputs, *outputs[SCORES + 1];
    DType dtype = x[QUERY]->facts.dtype;
    Attending a = attending_in_onnx(node, build_by_position(b, node, x[QUERY], "q_num_heads"),
                                    build_by_position(b, node, x[KEY], "kv_num_heads"),
                                    build_by_position(b, node, x[VALUE], "kv_num_heads"));
    outputs[PRESENT_KEY] = build_present(b, node_input(node, PAST_KEY), &a.key);
    outputs[PRESENT_VALUE] = build_present(b, node_input(node, PAST_VALUE), &a.value);
    add_masks(b, node, &a);
    Value *y = build_cast(b, build_attention(b, &a), dtype);
    outputs[Y] = x[QUERY]->facts.rank == 3 ? build_packed_heads(b, y) : build_swapped_heads(b, y);
    outputs[SCORES] =
        node->output_count > SCORES ? build_cast(b, shown_scores(b, node, &a), dtype) : NULL;
    set_results(node, outputs, results);
}

/* A mask that is shorter than the keys was broadcast at first, and is padded now. */
static bool differs_at(const Node *node, int opset) {
    const Value *mask = node_input(node, MASK), *past = node_input(node, PAST_KEY);
    const Facts *key = &node->inputs[KEY]->facts;
    if (!mask || !mask->facts.rank || !node_crosses(node, opset, SHORT_MASKS_SINCE))
        return false;
    if (mask->facts.rank < 0 || key->rank < 2)
        return true;
    Dim length = facts_dim(&mask->facts, -1);
    if (opset >= SHORT_MASKS_SINCE && dim_is_fixed(length) && !dim_is(length, 1))
        return false;
    return past || !dim_equal(length, facts_dim(key, -2));
}

OPERATORS(standard_attention) = {
    {.name = "Attention", .oldest = 23, .infer = infer, .differs_at = differs_at, .expand = expand},
    END_OF_OPERATORS,
};
