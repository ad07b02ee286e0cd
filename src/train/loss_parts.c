#include "train/loss_parts.h"

#include "ir/infer.h"
#include <string.h>

static Value *declare_input(Builder *b, const char *name, DType dtype, const DimList *shape) {
    Declaration *declared = NEW(b->graph->arena, Declaration);
    const Dim *dims = arena_copy(b->graph->arena, shape->at, sizeof shape->at);
    if (!builder_check_memory(b, declared && dims))
        return &b->placeholder;
    *declared =
        (Declaration){.name = name, .facts = {.dtype = dtype, .rank = shape->count, .dims = dims}};
    Value *input = build_source(b, &declared->facts);
    input->name = name;
    builder_check_memory(b, graph_add_input(b->graph, input, declared));
    return input;
}

Value *find_loss_input(Import *import, const LossInput *input, DType dtype, const DimList *shape) {
    Builder *b = import->builder;
    if (input->value)
        return copy_of(&import->copier, input->value);
    for (size_t i = 0; i < b->graph->inputs.count; i++)
        if (!strcmp(b->graph->inputs.items[i].value->name, input->name))
            return b->graph->inputs.items[i].value;
    if (!import->feeds)
        return declare_input(b, input->name, dtype, shape);
    const Tensor *fed = feeds_find(import->feeds, input->name);
    return import_extra_input(import, input->name, fed ? fed->dtype : dtype);
}

Value *find_target_like(Import *import, const Loss *loss, Value *output) {
    DimList shape = facts_shape(&output->facts);
    return find_loss_input(import, &loss->inputs[LOSS_TARGET], output->facts.dtype, &shape);
}

Value *match_loss_input(Builder *b, const Loss *loss, int which, Value *given, Value *shape) {
    Attrs names = ATTRS(attr_string("target", loss->inputs[which].name),
                        attr_string("output", loss->output->name));
    return OP_WITH(b, "ai.sard.MatchTarget", names, given, shape);
}

Value *build_target_like(Import *import, const Loss *loss, Value *output) {
    Builder *b = import->builder;
    Value *target = build_cast(b, find_target_like(import, loss, output), output->facts.dtype);
    return match_loss_input(b, loss, LOSS_TARGET, target, build_shape(b, output));
}

Value *build_axis_last(Builder *b, const Loss *loss, Value *x) {
    int rank = x->facts.rank;
    if (loss->axis < -rank || loss->axis >= rank)
        return builder_fail(b, SARD_INVALID_ARGUMENT, "'%s', of shape %s, has no axis %lld",
                            loss->output->name, facts_shape_text(&x->facts).text,
                            (long long)loss->axis);
    int moved = normalised_axis(loss->axis, rank);
    int64_t perm[MAX_RANK];
    for (int axis = 0; axis < rank; axis++)
        perm[axis] = axis == rank - 1 ? moved : axis + (axis >= moved);
    return moved == rank - 1 ? x : build_transpose(b, x, perm);
}

Value *build_sum_of_all(Builder *b, Value *x) {
    return build_reduce(b, "ReduceSum", x, axis_range(0, x->facts.rank), false);
}

Value *build_sum_of_last(Builder *b, Value *x) {
    return build_reduce(b, "ReduceSum", x, axis_range(x->facts.rank - 1, x->facts.rank), false);
}

LossTerm mean_term(Builder *b, Value *x) {
    return (LossTerm){build_sum_of_all(b, x), OP(b, "Size", x)};
}
