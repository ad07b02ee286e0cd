#include "ir/small_constants.h"

#include "ir/eval.h"

static Tensor *small_tensor(const Facts *facts, Arena *arena, Error *ignored) {
    Tensor like;
    int64_t count = facts_fixed_count(facts);
    if (count < 0 || count > MAX_CONTENTS || !dtype_is(facts->dtype, TYPES_ANY) ||
        facts_to_tensor(facts, &like, ignored) != SARD_OK)
        return NULL;
    return tensor_new_like(arena, &like);
}

static const Tensor *data_of(const Facts *facts, Arena *arena, Error *ignored) {
    IntList ints;
    if (facts->data)
        return facts_fixed_count(facts) <= MAX_CONTENTS ? facts->data : NULL;
    const Tensor *tensor = facts_ints(facts, &ints) ? small_tensor(facts, arena, ignored) : NULL;
    if (tensor)
        narrow_from_ints(tensor->dtype, ints.at, ints.count, tensor->data);
    return tensor;
}

static bool is_worth_computing(const Node *node) {
    IntList ints;
    for (int i = 0; i < node->input_count; i++) {
        const Facts *input = node->inputs[i] ? &node->inputs[i]->facts : NULL;
        if (input && !input->data && !input->contents)
            return false;
    }
    const Facts *first = &node->outputs[0]->facts;
    /* A kernel knows only the newest spelling. */
    return node->op && node->op->eval && node->opset >= node->op->newest_since &&
           node->op->effect == EFFECT_NONE && !first->data && !facts_ints(first, &ints);
}

void compute_small_constants(SmallConstants *constants, const Node *node, Graph *graph) {
    if (!is_worth_computing(node))
        return;
    Arena *arena = &constants->arena;
    Error ignored;
    const Tensor **inputs = NEW_ARRAY(arena, const Tensor *, node->input_count);
    const Tensor **outputs = NEW_ARRAY(arena, const Tensor *, node->output_count);
    bool ok = inputs && outputs;
    for (int i = 0; ok && i < node->input_count; i++)
        ok = !node->inputs[i] || (inputs[i] = data_of(&node->inputs[i]->facts, arena, &ignored));
    for (int i = 0; ok && i < node->output_count; i++)
        ok = (outputs[i] = small_tensor(&node->outputs[i]->facts, arena, &ignored)) != NULL;
    ok = ok && node_eval(&(Eval){node, inputs, node->input_count, outputs, node->output_count,
                                 arena, &ignored, arena}) == SARD_OK;
    for (int i = 0; ok && i < node->output_count; i++) {
        Facts *facts = &node->outputs[i]->facts;
        DimList contents;
        ok = LIST_PUSH(arena, &constants->values, node->outputs[i]);
        facts->data = ok ? outputs[i] : NULL;
        if (facts_contents(facts, &contents))
            facts->contents =
                arena_copy(graph->arena, contents.at, (size_t)contents.count * sizeof(Dim));
    }
}

void forget_small_constants(SmallConstants *constants) {
    for (size_t i = 0; i < constants->values.count; i++)
        constants->values.items[i]->facts.data = NULL;
    arena_free(&constants->arena);
}
