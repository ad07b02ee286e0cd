#include "train/loss.h"

#include "ir/infer.h"
#include <math.h>
#include <string.h>

enum { DEFAULT_IGNORE_INDEX = -100 };

static Status resolve_output(const Graph *graph, const char *name, Value **output, Error *error) {
    if (name)
        TRY(graph_require(graph, name, output, error));
    else if (graph->outputs.count)
        *output = graph->outputs.items[0].value;
    else
        return FAIL(error, SARD_INVALID_MODEL, "the model has no outputs");
    DType dtype = (*output)->facts.dtype;
    if (dtype != SARD_UNDEFINED && !dtype_is(dtype, TYPES_FLOAT))
        return FAIL(error, SARD_INVALID_ARGUMENT, "a loss needs floats, but '%s' is %s",
                    (*output)->name, dtype_name(dtype));
    return SARD_OK;
}

static Status resolve_loss(const Graph *graph, const sard_loss *term, Arena *arena, Loss *loss,
                           Error *error) {
    *loss = (Loss){
        .kind = term->kind,
        .scale = SARD_IS_SET(term->scale) ? term->scale.value : 1,
        .axis = SARD_IS_SET(term->axis) ? term->axis.value : -1,
        .ignore_index =
            SARD_IS_SET(term->ignore_index) ? term->ignore_index.value : DEFAULT_IGNORE_INDEX,
    };
    if (term->kind < SARD_LOSS_VALUE || term->kind > SARD_LOSS_MEAN_SQUARED_ERROR)
        return FAIL(error, SARD_INVALID_ARGUMENT, "%d is not a kind of loss", (int)term->kind);
    if (!isfinite(loss->scale))
        return FAIL(error, SARD_INVALID_ARGUMENT, "a loss's scale must be finite");
    TRY(resolve_output(graph, term->output, &loss->output, error));
    if (term->kind == SARD_LOSS_VALUE)
        return SARD_OK;
    if (!term->target || !*term->target)
        return FAIL(error, SARD_INVALID_ARGUMENT, "the loss needs the name of its target");
    loss->target = graph_find(graph, term->target);
    loss->target_name = arena_format(arena, "%s", term->target);
    TRY_MEMORY(loss->target_name, error);
    if (loss->target == loss->output)
        return FAIL(error, SARD_INVALID_ARGUMENT,
                    "the target '%s' is the model's own output: give the target another name",
                    term->target);
    return SARD_OK;
}

Status resolve_losses(const Model *model, const sard_loss *terms, size_t count, Arena *arena,
                      LossList *losses, Error *error) {
    if (!count)
        return FAIL(error, SARD_INVALID_ARGUMENT, "a loss is required");
    for (size_t i = 0; i < count; i++) {
        Loss loss;
        TRY(resolve_loss(model->graph, &terms[i], arena, &loss, error));
        TRY_MEMORY(LIST_PUSH(arena, losses, loss), error);
    }
    return SARD_OK;
}

/* With no data to go by, a new target is declared with just the shape that is expected. */
static Value *declare_target(Builder *b, const char *name, DType dtype, const DimList *shape) {
    Declaration *declared = NEW(b->graph->arena, Declaration);
    const Dim *dims = arena_copy(b->graph->arena, shape->at, sizeof shape->at);
    if (!builder_check_memory(b, declared && dims))
        return &b->placeholder;
    *declared =
        (Declaration){.name = name, .facts = {.dtype = dtype, .rank = shape->count, .dims = dims}};
    Value *target = build_source(b, &declared->facts);
    target->name = name;
    builder_check_memory(b, graph_add_input(b->graph, target, declared));
    return target;
}

static Value *find_target(Import *import, const Loss *loss, DType dtype, const DimList *shape) {
    Builder *b = import->builder;
    if (loss->target)
        return copy_of(&import->copier, loss->target);
    for (size_t i = 0; i < b->graph->inputs.count; i++)
        if (!strcmp(b->graph->inputs.items[i].value->name, loss->target_name))
            return b->graph->inputs.items[i].value;
    if (!import->feeds)
        return declare_target(b, loss->target_name, dtype, shape);
    const Tensor *fed = feeds_find(import->feeds, loss->target_name);
    return import_extra_input(import, loss->target_name, fed ? fed->dtype : dtype);
}

/* The target in `dtype`, shaped as the first `rank` axes of `output`. */
static Value *build_target(Import *import, const Loss *loss, Value *output, int rank, DType dtype) {
    Builder *b = import->builder;
    DimList shape = facts_shape(&output->facts);
    shape.count = rank;
    Value *target = find_target(import, loss, dtype, &shape);
    if (loss->kind == SARD_LOSS_CROSS_ENTROPY &&
        !dtype_is(target->facts.dtype, TYPES_INTEGER | TYPES_BOOL))
        return builder_fail(b, SARD_INVALID_DATA,
                            "'%s' is %s, but cross-entropy takes class numbers as integers",
                            loss->target_name, dtype_name(target->facts.dtype));
    Attrs names =
        ATTRS(attr_string("target", loss->target_name), attr_string("output", loss->output->name));
    return OP_WITH(b, "ai.sard.MatchTarget", names, build_cast(b, target, dtype),
                   build_sizes(b, output, 0, rank));
}

static Value *sum_all(Builder *b, Value *x) {
    return build_reduce(b, "ReduceSum", x, axis_range(0, x->facts.rank), false);
}

static Value *classes_last(Builder *b, const Loss *loss, Value *scores) {
    int rank = scores->facts.rank;
    if (loss->axis < -rank || loss->axis >= rank)
        return builder_fail(b, SARD_INVALID_ARGUMENT,
                            "'%s', of shape %s, has no axis %lld of classes", loss->output->name,
                            facts_shape_text(&scores->facts).text, (long long)loss->axis);
    int classes = normalised_axis(loss->axis, rank);
    if (dim_is(scores->facts.dims[classes], 1))
        return builder_fail(b, SARD_INVALID_ARGUMENT,
                            "cross-entropy needs two classes or more, but '%s' has shape %s",
                            loss->output->name, facts_shape_text(&scores->facts).text);
    int64_t perm[MAX_RANK];
    for (int axis = 0; axis < rank; axis++)
        perm[axis] = axis == rank - 1 ? classes : axis + (axis >= classes);
    return build_transpose(b, scores, perm);
}

static LossTerm cross_entropy(Import *import, const Loss *loss, Value *output) {
    Builder *b = import->builder;
    Value *scores = classes_last(b, loss, output);
    Value *labels = build_target(import, loss, scores, MAX(scores->facts.rank - 1, 0), SARD_INT64);
    Attrs attrs = ATTRS(attr_int("ignore_index", loss->ignore_index),
                        attr_string("target", loss->target_name));
    labels = OP_WITH(b, "ai.sard.CheckLabels", attrs, labels,
                     build_sizes(b, scores, scores->facts.rank - 1, scores->facts.rank));
    Value *counts = OP(b, "Not", OP(b, "Equal", labels, build_int(b, loss->ignore_index)));
    Value *best =
        OP_WITH(b, "ArgMax", ATTRS(attr_int("axis", -1), attr_int("keepdims", 0)), scores);
    Value *hits = OP(b, "And", OP(b, "Equal", best, labels), counts);
    return (LossTerm){
        .sum = sum_all(b, OP_WITH(b, "ai.sard.CrossEntropy", attrs, scores, labels)),
        .weight = sum_all(b, build_cast(b, counts, SARD_INT64)),
        .correct = sum_all(b, build_cast(b, hits, SARD_INT64)),
    };
}

static LossTerm mean_squared_error(Import *import, const Loss *loss, Value *output) {
    Builder *b = import->builder;
    Value *error = OP(b, "Sub", output,
                      build_target(import, loss, output, output->facts.rank, output->facts.dtype));
    return (LossTerm){sum_all(b, OP(b, "Mul", error, error)), OP(b, "Size", output)};
}

static LossTerm plain_value(Builder *b, const Loss *loss, Value *output) {
    if (facts_fixed_count(&output->facts) != 1)
        builder_fail(b, SARD_INVALID_ARGUMENT,
                     "a loss must have one element, but '%s' has shape %s", loss->output->name,
                     facts_shape_text(&output->facts).text);
    return (LossTerm){sum_all(b, output), build_int(b, 1)};
}

static LossTerm build_term(Import *import, const Loss *loss) {
    Builder *b = import->builder;
    Value *output = copy_of(&import->copier, loss->output);
    if (!facts_are_known(&output->facts))
        output = builder_fail(b, SARD_UNSUPPORTED, "the rank of '%s' depends on data",
                              loss->output->name);
    if (b->status != SARD_OK)
        return (LossTerm){output, output};
    if (loss->kind == SARD_LOSS_CROSS_ENTROPY)
        return cross_entropy(import, loss, output);
    return loss->kind == SARD_LOSS_VALUE ? plain_value(b, loss, output)
                                         : mean_squared_error(import, loss, output);
}

Status build_losses(Import *import, const LossList *losses, ValueList roots, LossTerm *terms) {
    Builder *b = import->builder;
    for (size_t i = 0; i < losses->count; i++) {
        const Loss *loss = &losses->items[i];
        TRY_MEMORY(LIST_PUSH(b->graph->arena, &roots, loss->output) &&
                       (!loss->target || LIST_PUSH(b->graph->arena, &roots, loss->target)),
                   b->error);
    }
    TRY(import_model(import, &roots));
    return build_loss_terms(import, losses, terms);
}

Status build_loss_terms(Import *import, const LossList *losses, LossTerm *terms) {
    for (size_t i = 0; i < losses->count; i++)
        terms[i] = build_term(import, &losses->items[i]);
    return import->builder->status;
}

Value *build_total_loss(Builder *b, const LossList *losses, const LossTerm *terms) {
    Value *total = NULL;
    for (size_t i = 0; i < losses->count; i++) {
        Value *sum = build_cast(b, terms[i].sum, terms[0].sum->facts.dtype);
        /* A batch in which every label is ignored has no loss, rather than an undefined one. */
        Value *weight = OP(b, "Max", terms[i].weight, build_int(b, 1));
        Value *mean = OP(b, "Div", sum, build_cast(b, weight, sum->facts.dtype));
        Value *scaled = OP(b, "Mul", mean, build_scalar_like(b, mean, losses->items[i].scale));
        total = total ? OP(b, "Add", total, scaled) : scaled;
    }
    return total;
}
