/* Appends nodes to a graph, inferring each one's outputs at once. Users, rewrite rules, `expand`
 * and `grad` all go through it, so a gradient reads as a formula.
 *
 * The first error sticks. From then on every call does nothing and gives a placeholder of unknown
 * rank, never NULL, so callers check once, at the end. */
#ifndef SARD_IR_BUILDER_H
#define SARD_IR_BUILDER_H

#include "ir/op.h"

struct Builder {
    Graph *graph;
    Error *error;
    Status status;
    /* The node being replaced or differentiated: new nodes take its name and annotations. */
    const Node *origin;
    Phase phase;
    /* Offered each new node, inferred but not yet appended. True if it set `results` instead. */
    bool (*intercept)(Builder *b, Node *node, Value **results);
    void *interceptor;
    Map small_constants;
    Builder *outer; /* of a body's builder */
    Map stand_ins;  /* by the outer value */
    Value placeholder;
};

Builder builder_on(Graph *graph, Error *error);
/* Records a failure, naming the origin, unless there is one already. Gives the placeholder. */
Value *builder_fail(Builder *b, Status status, const char *format, ...) PRINTF_LIKE(3);
/* Takes on the status of a call that was given b->error. Gives whether all is still well. */
bool builder_check(Builder *b, Status status);

static inline bool builder_check_memory(Builder *b, bool is_allocated) {
    if (!is_allocated)
        builder_fail(b, SARD_OUT_OF_MEMORY, "out of memory");
    return is_allocated && b->status == SARD_OK;
}

/* Adds a node like `like`, whose outputs, if any, lend only their names. */
void build_like(Builder *b, const Node *like, Value **results);
/* Adds an operator in its newest spelling. Inputs may be NULL where they are optional. */
void build_node(Builder *b, const char *name, Attrs attrs, Value *const *inputs, int input_count,
                Value **results, int output_count);
Value *build_value(Builder *b, const char *name, Attrs attrs, Value *const *inputs,
                   int input_count);

#define VALUES(...) (Value *[]){__VA_ARGS__}, (int)COUNT_OF(((Value *[]){__VA_ARGS__}))
#define OP(b, name, ...) build_value(b, name, NO_ATTRS, VALUES(__VA_ARGS__))
#define OP_WITH(b, name, attrs, ...) build_value(b, name, attrs, VALUES(__VA_ARGS__))

/* A value that no node produces, with the given facts. */
Value *build_source(Builder *b, const Facts *facts);
/* Borrows the tensor, unless it is small: equal small constants are one value. */
Value *build_constant(Builder *b, const Tensor *tensor);
/* Borrows the tensor, whose contents may change between runs. */
Value *build_variable(Builder *b, const Tensor *tensor);

/* Constants. */
Value *build_scalar(Builder *b, DType dtype, double value);
Value *build_scalar_like(Builder *b, const Value *like, double value);
Value *build_int(Builder *b, int64_t value); /* an int64 scalar */
Value *build_ints(Builder *b, int count, const int64_t *values);
#define INTS(b, ...)                                                                               \
    build_ints(b, (int)COUNT_OF(((int64_t[]){__VA_ARGS__})), (int64_t[]){__VA_ARGS__})
/* The attribute as a constant vector, or NULL if the node has none: for upgrades. */
Value *build_attr_ints(Builder *b, const Node *node, const char *name);
/* The axes whose bits are set. */
Value *build_axes(Builder *b, uint32_t mask);

/* Idioms. */
Value *build_cast(Builder *b, Value *x, DType dtype);
/* x as float32 if it is a narrower float, for formulas that would round or overflow there. */
Value *build_widened(Builder *b, Value *x);
Value *build_shape(Builder *b, Value *x);
/* Sizes first to end - 1 of x, as a vector. */
Value *build_sizes(Builder *b, Value *x, int first, int end);
Value *build_concat(Builder *b, int axis, Value *const *parts, int count);
/* A size of zero in `shape` means zero. */
Value *build_reshape(Builder *b, Value *x, Value *shape);
Value *build_reshape_like(Builder *b, Value *x, Value *like);
Value *build_transpose(Builder *b, Value *x, const int64_t *perm);
Value *build_swap_last_axes(Builder *b, Value *x);
/* `name` is "ReduceSum" or another of its family. An empty mask reduces nothing. */
Value *build_reduce(Builder *b, const char *name, Value *x, uint32_t axes, bool keep_dims);
Value *build_filled_like(Builder *b, Value *like, double value);
/* Sums a gradient over the axes along which `like` was broadcast. */
Value *build_unbroadcast(Builder *b, Value *gradient, Value *like);

/* Bits first to end - 1. */
static inline uint32_t axis_range(int first, int end) {
    first = MAX(first, 0);
    end = MIN(end, MAX_RANK);
    return end > first ? (1U << end) - (1U << first) : 0;
}

#endif
