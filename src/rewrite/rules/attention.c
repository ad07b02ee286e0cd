/* softmax(scale * q k' + mask) v on [batch, heads, length, size], with the scale on any factor, and
 * with or without the guard that turns a wholly masked row's NaNs into zeros. */
#include "ir/infer.h"
#include "rewrite/match.h"
#include "rewrite/stages.h"

#include <math.h>

enum { RANK = 4 };

typedef struct Parts {
    Value *query, *keys_transposed, *mask;
    double scale;
} Parts;

static Value *match_nan_guard(const Value *value) {
    Value *guarded = match_input(value, "Where", 2);
    bool is_guard = guarded && match_input(match_input(value, "Where", 0), "IsNaN", 0) == guarded &&
                    match_number(match_input(value, "Where", 1), 0);
    return is_guard ? guarded : NULL;
}

static bool match_product(Value *scores, Parts *parts) {
    parts->scale = 1;
    const Node *product = produced_by(match_scaled(scores, &parts->scale), "MatMul");
    if (!product)
        return false;
    parts->query = match_scaled(product->inputs[0], &parts->scale);
    parts->keys_transposed = match_scaled(product->inputs[1], &parts->scale);
    return isfinite((float)parts->scale);
}

static bool match_scores(Value *scores, Parts *parts) {
    const Node *sum = produced_by(scores, "Add");
    for (int side = 0; sum && side < 2; side++) {
        parts->mask = sum->inputs[1 - side];
        if (facts_same_shape(&sum->inputs[side]->facts, &scores->facts) &&
            match_product(sum->inputs[side], parts))
            return true;
    }
    parts->mask = NULL;
    return match_product(scores, parts);
}

static bool has_batch_and_heads_of(const Value *a, const Value *b) {
    return a->facts.rank == RANK && b->facts.rank == RANK &&
           dim_equal(a->facts.dims[0], b->facts.dims[0]) &&
           dim_equal(a->facts.dims[1], b->facts.dims[1]);
}

static Refusal fuse_attention(Builder *b, const Node *node, Value **results) {
    static const int64_t SWAP_HEADS[] = {0, 2, 1, 3}, KEYS_BY_POSITION[] = {0, 3, 1, 2};
    Value *values = node->inputs[1], *guarded = match_nan_guard(node->inputs[0]);
    const Node *softmax = produced_by(guarded ? guarded : node->inputs[0], "Softmax");
    if (!softmax || values->facts.dtype != SARD_FLOAT32 || node->inputs[0]->facts.rank != RANK ||
        normalised_axis(node_int(softmax, "axis", -1), RANK) != RANK - 1)
        return "the left factor is not a float32 Softmax over the last of four axes";
    Parts parts;
    if (!match_scores(softmax->inputs[0], &parts))
        return "the scores are not a scaled product plus a mask";
    if (!has_batch_and_heads_of(parts.query, values) ||
        !has_batch_and_heads_of(parts.keys_transposed, values))
        return "the queries, keys and values differ in batch or heads";

    Value *query = build_transpose(b, parts.query, SWAP_HEADS);
    Value *keys = build_transpose(b, parts.keys_transposed, KEYS_BY_POSITION);
    Value *mixed =
        OP_WITH(b, "ai.sard.Attention",
                ATTRS(attr_float("scale", parts.scale), attr_int("zero_nan_rows", guarded != NULL)),
                query, keys, build_transpose(b, values, SWAP_HEADS), parts.mask);
    results[0] = build_transpose(b, mixed, SWAP_HEADS);
    return APPLIED;
}

const Rule FUSE_ATTENTION = {"fuse-attention", "MatMul", fuse_attention, "Recognises attention."};
