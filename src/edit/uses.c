#include "edit/uses.h"

enum { LONGEST_REARRANGEMENT = 6 };

static bool prepend(Arena *arena, const Use **first, Use use) {
    use.next = *first;
    *first = arena_copy(arena, &use, sizeof use);
    return *first != NULL;
}

static bool prepend_all(Arena *arena, const Use **first, const Use *use) {
    while (use && prepend(arena, first, *use))
        use = use->next;
    return !use;
}

/* The uses of a subgraph's value count for the outer one that it stands for, if there is one. */
static bool pass_on(const Uses *inner, const Value *stand_in, Arena *arena, Uses *uses,
                    const Value *outer) {
    return !outer ||
           (prepend_all(arena, &uses->captured[outer->id], inner->first[stand_in->id]) &&
            prepend_all(arena, &uses->captured[outer->id], inner->captured[stand_in->id]));
}

static bool is_call(const Node *node) {
    return node_is(node, "ai.graphcore.Call");
}

static bool find_captured_uses(const Node *node, Arena *arena, Uses *uses) {
    Value *const *outer = node->inputs + node->input_count;
    for (Subgraphs walk = {node}; next_subgraph(&walk);) {
        Uses *inner = NEW(arena, Uses);
        if (!inner || !find_uses(walk.graph, arena, inner))
            return false;
        for (size_t i = 0; i < walk.graph->captures.count; i++, outer++)
            if (!pass_on(inner, walk.graph->captures.items[i], arena, uses, *outer))
                return false;
        for (size_t i = 0; is_call(node) && i < walk.graph->inputs.count; i++)
            if (!pass_on(inner, walk.graph->inputs.items[i].value, arena, uses,
                         node_input(node, (int)i)))
                return false;
    }
    return true;
}

bool find_uses(const Graph *graph, Arena *arena, Uses *uses) {
    uses->first = NEW_ARRAY(arena, const Use *, graph->values.count);
    uses->captured = NEW_ARRAY(arena, const Use *, graph->values.count);
    bool ok = uses->first && uses->captured;
    for (size_t position = graph->nodes.count; ok && position-- > 0;) {
        Node *node = graph->nodes.items[position];
        for (int i = node->input_count - 1; ok && i >= 0; i--)
            ok = !node->inputs[i] ||
                 prepend(arena, &uses->first[node->inputs[i]->id], (Use){node, i, NULL, uses});
        ok = ok &&
             ((!node->capture_count && !is_call(node)) || find_captured_uses(node, arena, uses));
    }
    return ok;
}

InputRole use_role(const Use *use) {
    return use->node->op ? use->node->op->roles[MIN(use->index, MAX_ROLES - 1)] : ROLE_SETTING;
}

static const Use *search(const Uses *uses, const Value *value, InputRole role, int steps_left) {
    const Use *const lists[] = {uses->first[value->id], uses->captured[value->id]};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const Use *use = lists[i]; use; use = use->next) {
            const Use *found = use_role(use) == role ? use : NULL;
            if (!found && steps_left && use->index == 0 && node_has_trait(use->node, OP_REARRANGES))
                found = search(use->scope, use->node->outputs[0], role, steps_left - 1);
            if (found)
                return found;
        }
    }
    return NULL;
}

const Use *find_use_as(const Uses *uses, const Value *value, InputRole role) {
    return search(uses, value, role, LONGEST_REARRANGEMENT);
}
