#include "runtime/join.h"

static const Node *node_at(const Binding *binding, size_t index) {
    return binding->steps.items[index].step.node;
}

size_t find_writer(const Binding *binding, const Value *value, size_t first, size_t end) {
    for (; value && value->producer; value = value->producer->inputs[0]) {
        for (size_t index = first; index < end; index++)
            if (node_at(binding, index) == value->producer)
                return index;
        if (!node_has_trait(value->producer, OP_VIEW))
            break;
    }
    return end;
}

static bool reads_buffer(const Binding *binding, const Node *node, const Buffer *buffer) {
    for (int i = 0; i < node_read_count(node); i++)
        if (binding_buffer(binding, node->inputs[i]) == buffer)
            return true;
    return false;
}

static size_t last_of(const Members *members) {
    return members->at[members->count - 1];
}

bool value_escapes(const Binding *binding, const Members *members, const Value *value) {
    const Buffer *buffer = binding_buffer(binding, value);
    if (!buffer || buffer->last_reader > binding->steps.items[last_of(members)].position)
        return true;
    const size_t *member = members->at;
    for (size_t index = *member; index <= last_of(members); index++) {
        if (index == *member)
            member++;
        else if (reads_buffer(binding, node_at(binding, index), buffer))
            return true;
    }
    return false;
}

static void shorten_lives(Binding *binding, Value *const *values, int count, size_t position,
                          size_t last_position) {
    for (int i = 0; i < count; i++) {
        Buffer *buffer = binding_buffer(binding, values[i]);
        if (buffer && buffer->last_reader <= last_position)
            buffer->last_reader = position;
    }
}

void join_steps(Binding *binding, const Members *members, Step joined) {
    BoundStep *steps = binding->steps.items;
    size_t last_position = steps[last_of(members)].position;
    steps[members->at[0]].step = joined;
    for (int i = 1; i < members->count; i++)
        steps[members->at[i]].step.node = NULL;
    /* What died among these steps now dies with the last of the rest to touch it. */
    for (const BoundStep *at = steps + members->at[0]; at <= steps + last_of(members); at++) {
        const Node *node = at->step.node;
        if (!node)
            continue;
        shorten_lives(binding, node->inputs, node_read_count(node), at->position, last_position);
        shorten_lives(binding, node->outputs, node->output_count, at->position, last_position);
    }
}

void close_up_steps(Binding *binding) {
    size_t kept = 0;
    for (size_t i = 0; i < binding->steps.count; i++)
        if (node_at(binding, i))
            binding->steps.items[kept++] = binding->steps.items[i];
    binding->steps.count = kept;
}
