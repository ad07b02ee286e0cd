#include "edit/uses.h"

enum { LONGEST_REARRANGEMENT = 6 };

bool find_uses(const Graph *graph, Arena *arena, Uses *uses) {
    uses->first = NEW_ARRAY(arena, const Use *, graph->values.count);
    for (size_t position = graph->nodes.count; uses->first && position-- > 0;) {
        Node *node = graph->nodes.items[position];
        for (int i = node->input_count - 1; i >= 0; i--) {
            if (!node->inputs[i])
                continue;
            const Use **first = &uses->first[node->inputs[i]->id];
            *first = arena_copy(arena, &(Use){node, i, *first}, sizeof(Use));
            if (!*first)
                return false;
        }
    }
    return uses->first != NULL;
}

InputRole use_role(const Use *use) {
    return use->node->op ? use->node->op->roles[MIN(use->index, MAX_ROLES - 1)] : ROLE_SETTING;
}

static const Use *search(const Uses *uses, const Value *value, InputRole role, int steps_left) {
    for (const Use *use = uses->first[value->id]; use; use = use->next) {
        const Use *found = use_role(use) == role ? use : NULL;
        if (!found && steps_left && use->index == 0 && node_has_trait(use->node, OP_REARRANGES))
            found = search(uses, use->node->outputs[0], role, steps_left - 1);
        if (found)
            return found;
    }
    return NULL;
}

const Use *find_use_as(const Uses *uses, const Value *value, InputRole role) {
    return search(uses, value, role, LONGEST_REARRANGEMENT);
}
