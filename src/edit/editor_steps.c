/* The small changes that edits are made of. */
#include "base/random.h"
#include "edit/editor.h"
#include "edit/parameters.h"
#include "edit/stored.h"

Value *edit_parameter(Editor *e, const char *name, const Tensor *tensor) {
    if (e->b.status != SARD_OK)
        return &e->b.placeholder;
    StoredTensor stored = {.tensor = *tensor};
    Value *value = graph_new_value(e->graph);
    if (!builder_check_memory(
            &e->b, value && name && facts_of_shape(&value->facts, tensor, e->graph->arena) &&
                       add_initializer(e->model, value,
                                       arena_copy(e->graph->arena, &stored, sizeof stored))))
        return &e->b.placeholder;
    value->name = edit_unused_name(e, name);
    edit_mark(e, value, TRAINABLE_KEY, "1");
    return value;
}

Tensor *edit_random_tensor(Editor *e, const Tensor *like, double bound, uint64_t key) {
    Tensor checked;
    if (e->b.status != SARD_OK ||
        !builder_check(&e->b,
                       tensor_init(&checked, like->dtype, like->rank, like->shape, e->error)))
        return NULL;
    Tensor *tensor = tensor_new_like(e->graph->arena, &checked);
    if (!builder_check_memory(&e->b, tensor != NULL))
        return NULL;
    for (int64_t i = 0, count = tensor_count(tensor); i < count; i++) {
        double drawn = bound > 0 ? bound * (2 * random_uniform(key, (uint64_t)i) - 1) : 0;
        narrow_from_reals(tensor->dtype, &drawn, 1, tensor_element(tensor, i));
    }
    return tensor;
}

void edit_mark(Editor *e, Value *constant, const char *key, const char *text) {
    if (e->b.status != SARD_OK)
        return;
    StoredTensor *stored = edit_stored_tensor(e->graph, constant);
    /* The key is set last in the list, so that is the one to remove. */
    if (builder_check_memory(&e->b,
                             stored && metadata_set(&stored->metadata, e->graph->arena, key, text)))
        stored->metadata.count -= !text;
}

static void replace_output(Node *node, const Value *old, Value *value) {
    for (int i = 0; i < node->output_count; i++)
        if (node->outputs[i] == old)
            node->outputs[i] = value;
    value->producer = node;
}

Value *edit_detach(Editor *e, Value *value) {
    Value *moved = build_source(&e->b, &value->facts);
    if (e->b.status != SARD_OK)
        return moved;
    moved->name = edit_unused_name(e, arena_format(&e->scratch, "%s/base", value->name));
    replace_output(value->producer, value, moved);
    value->producer = NULL;
    return moved;
}

void edit_redefine(Editor *e, Value *value, Value *result) {
    if (value->producer)
        edit_detach(e, value);
    if (e->b.status != SARD_OK)
        return;
    replace_output(result->producer, result, value);
    result->producer = NULL;
    value->initializer = NULL;
    value->facts = result->facts;
}

void edit_drop_hint(Editor *e, const Value *value) {
    builder_check_memory(&e->b, !value->name ||
                                    map_put_name(&e->stale_hints, &e->scratch, value->name, value));
}

/* The analysis calls a size that the file left nameless after its input, as in "x[0]". */
static sard_dim declared_size(Dim size) {
    const char *name = dim_name(size);
    return (sard_dim){dim_is_fixed(size) ? size.constant : -1,
                      name && !text_ends_with(name, "]") ? name : NULL};
}

void edit_declare(Editor *e, Port *port, const Facts *facts) {
    Arena *arena = e->graph->arena;
    size_t rank = (size_t)MAX(facts->rank, 0);
    Declaration *declared = NEW(arena, Declaration);
    sard_type *type = NEW(arena, sard_type);
    sard_dim *shape = NEW_ARRAY(arena, sard_dim, rank);
    Dim *dims = NEW_ARRAY(arena, Dim, rank);
    if (!builder_check_memory(&e->b, declared && type && shape && dims))
        return;
    for (size_t axis = 0; axis < rank; axis++) {
        shape[axis] = declared_size(facts->dims[axis]);
        dims[axis] = shape[axis].size >= 0 || shape[axis].name ? facts->dims[axis]
                                                               : dim_unknown(e->graph->symbols);
    }
    *type = (sard_type){SARD_TYPE_TENSOR, facts->dtype,
                        facts->rank < 0 ? SARD_ANY_SHAPE : (sard_shape){shape, rank}};
    if (port->declared)
        *declared = *port->declared;
    declared->name = port->value->name;
    declared->facts = (Facts){.dtype = facts->dtype, .rank = facts->rank, .dims = dims};
    declared->type = type;
    port->declared = declared;
}

void edit_subgraphs(Editor *e, Node *node, SubgraphEdit change, const void *context) {
    if (!next_subgraph(&(Subgraphs){node}))
        return;
    Arena *arena = e->graph->arena;
    Attr *attrs = attrs_copy(arena, node->attrs, 0);
    Value *const *captured = node->inputs + node->input_count;
    for (size_t i = 0; builder_check_memory(&e->b, attrs != NULL) && i < node->attrs.count; i++) {
        size_t count = attr_count_of(&attrs[i], ATTR_GRAPH);
        const void **copies = NEW_ARRAY(arena, const void *, count);
        for (size_t j = 0; j < count; j++) {
            Graph *copy = graph_new(arena, e->graph->symbols);
            if (!builder_check_memory(&e->b, copies && copy &&
                                                 graph_copy(attr_object(&attrs[i], j), copy)))
                return;
            change(e, copy, captured, context);
            captured += copy->captures.count;
            copies[j] = copy;
        }
        if (count)
            attrs[i].object = attr_kind_is_list(attrs[i].kind) ? copies : copies[0];
    }
    if (e->b.status == SARD_OK)
        node->attrs.items = attrs;
}
