/* Attention whose scores and probabilities pass through subgraphs. */
#include "ir/body.h"
#include "ops/attention/attend.h"
#include "ops/control/bodies.h"

enum { QUERY, KEY, VALUE };

static Status check_modifier(const Infer *in, const char *name) {
    const Graph *body;
    return node_attr(in->node, name) ? find_body(in, name, 1, 1, &body) : SARD_OK;
}

static Status infer(Infer *in) {
    static const char *const NAMES[] = {"Q", "K", "V"};
    AttentionShape shape;
    HeadShape *parts[] = {&shape.query, &shape.key, &shape.value};
    for (int i = QUERY; i <= VALUE; i++) {
        TRY(infer_rank(in, in->inputs[i], NAMES[i], 4));
        TRY(infer_heads(in, in->inputs[i], NULL, parts[i]));
    }
    TRY(infer_attention(in, &shape));
    TRY(infer_softmax_precision(in));
    TRY(check_modifier(in, "score_mod"));
    TRY(check_modifier(in, "prob_mod"));
    return infer_output_by_head(in, 0, in->inputs[QUERY]->dtype, attended_shape(&shape));
}

/* A modifier works in the type that softmax_precision names. */
static Value *modified(Builder *b, const Node *node, const char *name, Value *x) {
    const Attr *modifier = node_attr(node, name);
    if (!modifier)
        return x;
    Value *given = build_cast(b, x, (DType)node_int(node, "softmax_precision", x->facts.dtype)),
          *result;
    inline_body(b, modifier->graph, body_sources(b, node, modifier->graph, &given), &result);
    if (facts_contradict(&result->facts, &given->facts))
        return builder_fail(b, SARD_INVALID_MODEL, "its %s must give %s, but gives %s", name,
                            facts_text(&given->facts).text, facts_text(&result->facts).text);
    return build_cast(b, build_reshape_like(b, result, x), x->facts.dtype);
}

static Value *attended(Builder *b, const Node *node, const Attending *a) {
    if (!node_attr(node, "score_mod") && !node_attr(node, "prob_mod"))
        return build_attention(b, a);
    Value *scores = modified(b, node, "score_mod", build_scores(b, a));
    return build_mixed_values(b, a, modified(b, node, "prob_mod", OP(b, "Softmax", scores)));
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *const *x = node->inputs;
    Attending a =
        attending_in_onnx(node, build_swapped_heads(b, x[QUERY]), build_swapped_heads(b, x[KEY]),
                          build_swapped_heads(b, x[VALUE]));
    results[0] =
        build_swapped_heads(b, build_cast(b, attended(b, node, &a), x[QUERY]->facts.dtype));
}

OPERATORS(flex_attention) = {
    {.name = "ai.onnx.preview.FlexAttention", .oldest = 1, .infer = infer, .expand = expand},
    END_OF_OPERATORS,
};
