/* The operators in which replicas meet. Their gradients are those of the sum of all replicas'
 * losses. A run without sard_compute_options.collectives is the only replica. */
#include "ir/eval.h"
#include "ops/graphcore/composite.h"

#include <inttypes.h>
#include <sard/replicas.h>
#include <string.h>

#define OPERATION "__collectiveOperator"
#define GROUP "__collectiveCommGroup"
#define ALL_REDUCE GRAPHCORE_DOMAIN ".ReplicatedAllReduce"
#define REDUCE_SCATTER GRAPHCORE_DOMAIN ".ReplicatedReduceScatter"
#define ALL_GATHER GRAPHCORE_DOMAIN ".ReplicatedAllGather"

typedef enum Operation { ADD, MEAN, MUL, LEAST, MOST, AND, OR, SQUARE_ADD, LOCAL } Operation;
typedef enum GroupType { ALL, CONSECUTIVE, ORTHOGONAL, ALONE } GroupType;

static sard_exchange_kind kind_of(const Node *node) {
    return *(const sard_exchange_kind *)node->op->details;
}

static Operation operation_of(const Node *node) {
    bool reduces = kind_of(node) == SARD_ALL_REDUCE || kind_of(node) == SARD_REDUCE_SCATTER;
    return reduces ? (Operation)node_int(node, OPERATION, ADD) : ADD;
}

static GroupType group_type(const Node *node) {
    const Attr *group = node_attr(node, GROUP);
    return group && group->count ? (GroupType)group->ints[0] : ALL;
}

/* Zero for all replicas, whose number only a run knows. */
static int64_t stated_size(const Node *node) {
    GroupType type = group_type(node);
    return type == ALL ? 0 : type == ALONE ? 1 : node_attr(node, GROUP)->ints[1];
}

/* Schemas do not check annotations. */
static Status check_settings(const Infer *in) {
    const Attr *operation = node_attr(in->node, OPERATION), *group = node_attr(in->node, GROUP);
    if (operation && (operation->kind != ATTR_INT || (uint64_t)operation->integer > LOCAL))
        return INFER_FAIL(in, "its " OPERATION " must be an integer from 0 to %d", LOCAL);
    if (group && (group->kind != ATTR_INTS ||
                  (group->count && (group->count != 2 || (uint64_t)group->ints[0] > ALONE))))
        return INFER_FAIL(in, "its " GROUP " must be a type from 0 to %d, and a size", ALONE);
    if (group_type(in->node) != ALL && stated_size(in->node) < 1)
        return INFER_FAIL(in, "its group needs at least one member");
    if (operation_of(in->node) == MEAN && !dtype_is(in->inputs[0]->dtype, TYPES_FLOAT))
        return INFER_FAIL(in, "it takes a mean only of floats");
    return SARD_OK;
}

static Status infer(Infer *in) {
    const Facts *x = in->inputs[0];
    sard_exchange_kind kind = kind_of(in->node);
    TRY(check_settings(in));
    if (kind == SARD_ALL_REDUCE || kind == SARD_BROADCAST)
        return infer_like_input(in);
    if (!stated_size(in->node))
        return infer_output_unsized(in, 0, x->dtype, 1);
    Dim count = dim_product(in->symbols, x->dims, x->rank), members = dim_of(stated_size(in->node));
    count = (kind == SARD_ALL_GATHER ? dim_multiply : dim_ceil_divide)(in->symbols, count, members);
    return infer_output(in, 0, x->dtype, 1, &count);
}

static Status find_group(const Compute *c, sard_replica_group *group) {
    int replicas = c->hooks->collectives ? c->hooks->collectives->replicas : 1;
    int64_t size = group_type(c->node) == ALL ? replicas : stated_size(c->node);
    int64_t root = node_int(c->node, "root", 0);
    if (size < 1 || replicas % size)
        return FAIL(c->error, SARD_INVALID_ARGUMENT,
                    "its groups of %" PRId64 " do not divide the number of replicas, %d", size,
                    replicas);
    if (root < 0 || root >= size)
        return FAIL(c->error, SARD_INVALID_ARGUMENT,
                    "its root, %" PRId64 ", is not one of its group of %" PRId64, root, size);
    *group = (sard_replica_group){group_type(c->node) == ORTHOGONAL ? replicas / (int)size : 1,
                                  (int)size};
    return SARD_OK;
}

/* What the contract lacks is done to each replica's terms before they are combined. */
static Status prepare_terms(const Compute *c, int members, Tensor *terms) {
    Operation operation = operation_of(c->node);
    if (operation != MEAN && operation != AND && operation != OR && operation != SQUARE_ADD)
        return SARD_OK;
    Eval e = compute_as_eval(c);
    int64_t count = tensor_count(terms);
    bool is_exact = operation == SQUARE_ADD && !dtype_is(terms->dtype, TYPES_FLOAT);
    int64_t *ints = is_exact ? eval_ints(&e, terms) : NULL;
    double *reals = is_exact ? NULL : eval_reals(&e, terms);
    terms->data = arena_buffer(c->scratch, tensor_bytes(terms));
    TRY_MEMORY(terms->data && (ints || reals), c->error);
    for (int64_t i = 0; ints && i < count; i++)
        ints[i] = (int64_t)((uint64_t)ints[i] * (uint64_t)ints[i]);
    for (int64_t i = 0; reals && i < count; i++)
        reals[i] = operation == MEAN         ? reals[i] / members
                   : operation == SQUARE_ADD ? reals[i] * reals[i]
                                             : reals[i] != 0;
    if (ints)
        narrow_from_ints(terms->dtype, ints, count, terms->data);
    else
        narrow_from_reals(terms->dtype, reals, count, terms->data);
    return SARD_OK;
}

static Status pad_with_zeros(const Compute *c, int64_t count, Tensor *terms) {
    if (count == tensor_count(terms))
        return SARD_OK;
    void *padded = arena_array(c->scratch, (size_t)count, dtype_width(terms->dtype));
    TRY_MEMORY(padded, c->error);
    *terms = (Tensor){terms->dtype, 1, {count}, memcpy(padded, terms->data, tensor_bytes(terms))};
    return SARD_OK;
}

static Status send(const Compute *c, sard_exchange *e) {
    const sard_collectives *link = c->hooks->collectives;
    if (e->group.size == 1 || operation_of(c->node) == LOCAL) {
        size_t bytes = tensor_bytes(&c->outputs[0]);
        bool takes_a_part = e->group.size > 1 && e->kind == SARD_REDUCE_SCATTER;
        int part = takes_a_part ? link->replica / e->group.stride % e->group.size : 0;
        if (bytes)
            memcpy(e->output, (const char *)e->input + (size_t)part * bytes, bytes);
        return SARD_OK;
    }
    error_set(c->error, SARD_OK, "the exchange failed");
    c->error->status = link->exchange(link->user, e);
    return c->error->status;
}

static Status compute(const Compute *c) {
    static const sard_combiner COMBINERS[LOCAL + 1] = {[MUL] = SARD_COMBINE_PRODUCT,
                                                       [LEAST] = SARD_COMBINE_MIN,
                                                       [MOST] = SARD_COMBINE_MAX,
                                                       [AND] = SARD_COMBINE_MIN,
                                                       [OR] = SARD_COMBINE_MAX};
    Tensor terms = *c->inputs[0], shape = terms;
    sard_exchange_kind kind = kind_of(c->node);
    sard_replica_group group;
    TRY(find_group(c, &group));
    TRY(prepare_terms(c, group.size, &terms));
    int64_t count = tensor_count(&terms);
    if (kind == SARD_REDUCE_SCATTER) {
        count = divide_up(count, group.size);
        TRY(pad_with_zeros(c, count * group.size, &terms));
    }
    if (kind == SARD_REDUCE_SCATTER || kind == SARD_ALL_GATHER)
        shape =
            (Tensor){.rank = 1, .shape = {kind == SARD_ALL_GATHER ? count * group.size : count}};
    TRY(compute_output(c, 0, terms.dtype, shape.rank, shape.shape));
    return send(c, &(sard_exchange){kind, COMBINERS[operation_of(c->node)], group,
                                    (int)node_int(c->node, "root", 0), terms.dtype, (size_t)count,
                                    terms.data, c->outputs[0].data, c->hooks->should_stop,
                                    c->hooks->user, c->error->message, sizeof c->error->message});
}

/* It inherits the node's group, which is an annotation. */
static Value *collective(const Grad *g, const char *name, Operation operation, Value *x) {
    return OP_WITH(g->builder, name, ATTRS(attr_int(OPERATION, operation)), x);
}

static Value *indicator(Builder *b, Value *x, Value *equal) {
    return build_cast(b, OP(b, "Equal", x, equal), x->facts.dtype);
}

/* The product of the other members' factors, of which any may be zero. */
static Value *other_factors(const Grad *g, Value *x) {
    Builder *b = g->builder;
    Value *is_zero = indicator(b, x, build_scalar_like(b, x, 0)),
          *nonzero = OP(b, "Add", x, is_zero);
    Value *zeros = collective(g, ALL_REDUCE, ADD, is_zero),
          *product = collective(g, ALL_REDUCE, MUL, nonzero);
    return OP(b, "Mul", OP(b, "Div", product, nonzero), indicator(b, zeros, is_zero));
}

/* `dy` is the gradient of the whole reduced tensor, summed over the members. */
static Value *through_reduction(const Grad *g, Value *dy) {
    Builder *b = g->builder;
    Value *x = g->node->inputs[0], *wins;
    Operation operation = operation_of(g->node);
    switch (operation) {
    case MEAN:
        return OP(b, "Div", dy, collective(g, ALL_REDUCE, ADD, build_scalar_like(b, x, 1)));
    case MUL:
        return OP(b, "Mul", dy, other_factors(g, x));
    case LEAST:
    case MOST:
        wins = indicator(b, x, collective(g, ALL_REDUCE, operation, x));
        return OP(b, "Div", OP(b, "Mul", dy, wins), collective(g, ALL_REDUCE, ADD, wins));
    case AND:
    case OR:
        return build_filled_like(b, x, 0);
    case SQUARE_ADD:
        return OP(b, "Mul", dy, OP(b, "Add", x, x));
    default:
        return dy;
    }
}

static void grad_all_reduce(const Grad *g) {
    Operation operation = operation_of(g->node);
    g->dx[0] = operation == MEAN || operation == LOCAL
                   ? collective(g, ALL_REDUCE, operation, g->dy[0])
                   : through_reduction(g, collective(g, ALL_REDUCE, ADD, g->dy[0]));
}

/* Local shards a tensor that all members hold alike, so each gets the whole gradient. */
static void grad_reduce_scatter(const Grad *g) {
    Builder *b = g->builder;
    Value *x = g->node->inputs[0], *count = OP(b, "Unsqueeze", OP(b, "Size", x), INTS(b, 0));
    Value *whole = build_between(b, collective(g, ALL_GATHER, ADD, g->dy[0]), 0, INTS(b, 0), count);
    g->dx[0] = through_reduction(g, build_reshape_like(b, whole, x));
}

static void grad_all_gather(const Grad *g) {
    g->dx[0] = build_reshape_like(g->builder, collective(g, REDUCE_SCATTER, ADD, g->dy[0]),
                                  g->node->inputs[0]);
}

/* A member learns its place as its own part of 0, 1, 2, ... */
static void grad_broadcast(const Grad *g) {
    Builder *b = g->builder;
    Value *places = build_count(b, collective(g, ALL_REDUCE, ADD, build_int(b, 1)));
    Value *place =
        build_gather(b, collective(g, REDUCE_SCATTER, LOCAL, places), 0, build_int(b, 0));
    Value *sum = collective(g, ALL_REDUCE, ADD, g->dy[0]);
    g->dx[0] = OP(b, "Where", OP(b, "Equal", place, build_int(b, node_int(g->node, "root", 0))),
                  sum, build_scalar_like(b, sum, 0));
}

#define COLLECTIVE(type, kind, gradient)                                                           \
    {                                                                                              \
        GRAPHCORE(type), .effect = EFFECT_ORDERED, .roles = {ROLE_OPERAND}, .infer = infer,        \
                         .compute = compute, .grad = (gradient),                                   \
                         .details = &(const sard_exchange_kind) {                                  \
            kind                                                                                   \
        }                                                                                          \
    }

OPERATORS(graphcore_collectives) = {
    COLLECTIVE(ReplicatedAllReduce, SARD_ALL_REDUCE, grad_all_reduce),
    COLLECTIVE(ReplicatedReduceScatter, SARD_REDUCE_SCATTER, grad_reduce_scatter),
    COLLECTIVE(ReplicatedAllGather, SARD_ALL_GATHER, grad_all_gather),
    COLLECTIVE(ReplicatedBroadcast, SARD_BROADCAST, grad_broadcast),
    END_OF_OPERATORS,
};
