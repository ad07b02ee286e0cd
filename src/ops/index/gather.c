/* Gather, GatherElements and GatherND. */
#include "ops/index/positions.h"
#include "ops/index/rows.h"

#include <string.h>

static Attr axis_attr(const Node *node) {
    return attr_int("axis", node_int(node, "axis", 0));
}

static Status infer_gathered_contents(Infer *in) {
    DimList data, picked = {0};
    IntList indices;
    if (in->inputs[0]->rank != 1 || !facts_contents(in->inputs[0], &data) ||
        !facts_ints(in->inputs[1], &indices))
        return SARD_OK;
    for (; picked.count < indices.count; picked.count++) {
        int64_t index = indices.at[picked.count];
        /* The kernel reports it, if the node ever runs. */
        if (index < -data.count || index >= data.count)
            return SARD_OK;
        picked.at[picked.count] = data.at[index < 0 ? index + data.count : index];
    }
    return infer_contents(in, 0, &picked);
}

static Status infer_gather(Infer *in) {
    const Facts *data = in->inputs[0], *indices = in->inputs[1];
    int indexed;
    TRY(infer_axis(in, node_int(in->node, "axis", 0), data->rank, &indexed));
    DimList shape = facts_shape(data);
    shape.count = indexed;
    for (int axis = 0; axis < indices->rank; axis++)
        shape.at[shape.count++] = indices->dims[axis];
    for (int axis = indexed + 1; axis < data->rank; axis++)
        shape.at[shape.count++] = data->dims[axis];
    TRY(infer_output(in, 0, data->dtype, shape.count, shape.at));
    return infer_gathered_contents(in);
}

static Status infer_elements(Infer *in) {
    DimList shape;
    TRY(infer_selected_elements(in, &shape));
    return infer_output(in, 0, in->inputs[0]->dtype, shape.count, shape.at);
}

static Status infer_tuples(Infer *in) {
    DimList shape;
    TRY(infer_selected_tuples(in, &shape));
    return infer_output(in, 0, in->inputs[0]->dtype, shape.count, shape.at);
}

static Status gather(const Eval *e, RowFinder find) {
    Rows rows;
    TRY(find(e, e->inputs[0], &rows));
    rows_gather(e->pool, &rows, e->inputs[0], e->outputs[0]);
    return SARD_OK;
}

static Status eval_gather(const Eval *e) {
    return gather(e, find_slices);
}

static Status eval_elements(const Eval *e) {
    return gather(e, find_elements);
}

static Status eval_tuples(const Eval *e) {
    return gather(e, find_tuples);
}

static void grad_gather(const Grad *g) {
    Builder *b = g->builder;
    g->dx[0] = OP_WITH(b, "ai.sard.GatherGrad", ATTRS(axis_attr(g->node)), g->dy[0],
                       g->node->inputs[1], build_shape(b, g->node->inputs[0]));
}

static void grad_elements(const Grad *g) {
    Builder *b = g->builder;
    g->dx[0] =
        OP_WITH(b, "ScatterElements", ATTRS(axis_attr(g->node), attr_string("reduction", "add")),
                build_filled_like(b, g->node->inputs[0], 0), g->node->inputs[1], g->dy[0]);
}

static void grad_tuples(const Grad *g) {
    Builder *b = g->builder;
    Value *data = g->node->inputs[0], *indices = g->node->inputs[1];
    int64_t batch_rank = node_int(g->node, "batch_dims", 0);
    if (batch_rank == 0) {
        g->dx[0] = OP_WITH(b, "ScatterND", ATTRS(attr_string("reduction", "add")),
                           build_filled_like(b, data, 0), indices, g->dy[0]);
        return;
    }
    /* ScatterND has no batch axes. */
    Value *shape = build_shape(b, data);
    Value *positions = OP_WITH(b, "GatherND", ATTRS(attr_int("batch_dims", batch_rank)),
                               build_positions(b, shape), indices);
    g->dx[0] = build_sum_at_positions(b, g->dy[0], positions, shape);
}

/* GatherGrad(dy, indices, data_shape; axis) adds each slice of dy where Gather took it from. */
static Status infer_gather_grad(Infer *in) {
    return infer_output_shaped_by(in, 0, in->inputs[0]->dtype, in->inputs[2]);
}

static Status eval_gather_grad(const Eval *e) {
    const Tensor *dx = e->outputs[0];
    Rows rows;
    TRY(find_slices(e, dx, &rows));
    rows_sum(e->pool, &rows, e->inputs[0], dx);
    return SARD_OK;
}

/* With the indices' axes merged into one, it is a ScatterElements. */
static void expand_gather_grad(Builder *b, const Node *node, Value **results) {
    Value *dy = node->inputs[0], *indices = node->inputs[1];
    int rank = node->outputs[0]->facts.rank;
    int axis = normalised_axis(node_int(node, "axis", 0), rank);
    Value *count = OP(b, "Reshape", OP(b, "Size", indices), INTS(b, 1));
    Value *shape =
        build_concat(b, 0,
                     VALUES(build_sizes(b, dy, 0, axis), count,
                            build_sizes(b, dy, axis + indices->facts.rank, dy->facts.rank)));
    Value *line = build_reshape(b, indices, count);
    if (axis + 1 < rank)
        line = OP(b, "Unsqueeze", line, build_axes(b, axis_range(1, rank - axis)));
    results[0] =
        OP_WITH(b, "ScatterElements", ATTRS(axis_attr(node), attr_string("reduction", "add")),
                OP(b, "Expand", build_scalar_like(b, dy, 0), node->inputs[2]),
                OP(b, "Expand", line, shape), build_reshape(b, dy, shape));
}

static void grad_gather_grad(const Grad *g) {
    g->dx[0] =
        OP_WITH(g->builder, "Gather", ATTRS(axis_attr(g->node)), g->dy[0], g->node->inputs[1]);
}

#define GATHER .traits = OP_MOVES_DATA, .roles = {ROLE_WEIGHT}

OPERATORS(gather) = {
    {.name = "Gather",
     .oldest = 1,
     GATHER,
     .infer = infer_gather,
     .eval = eval_gather,
     .grad = grad_gather},
    {.name = "GatherElements",
     .oldest = 11,
     GATHER,
     .infer = infer_elements,
     .eval = eval_elements,
     .grad = grad_elements},
    {.name = "GatherND",
     .oldest = 11,
     GATHER,
     .infer = infer_tuples,
     .eval = eval_tuples,
     .grad = grad_tuples},
    {.name = "ai.sard.GatherGrad",
     .infer = infer_gather_grad,
     .eval = eval_gather_grad,
     .expand = expand_gather_grad,
     .grad = grad_gather_grad},
    END_OF_OPERATORS,
};
