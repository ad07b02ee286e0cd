/* Einsum, as sums and matrix products of its operands from left to right. */
#include "ir/builder.h"
#include "ir/infer.h"

#include <string.h>

/* An axis's label is its letter. The axes of an ellipsis are labelled up to MAX_RANK, so that they
 * line up from the right and sort before the letters. */
enum { LABEL_COUNT = 128 };

typedef struct Term {
    int rank;
    int labels[LABEL_COUNT];
} Term;

typedef struct Equation {
    Term *inputs, output;
} Equation;

typedef struct Operand {
    Value *value;
    Term term;
} Operand;

static bool is_letter(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* The first axis with the label, or -1. */
static int axis_labelled(const Term *term, int label) {
    for (int axis = 0; axis < term->rank; axis++)
        if (term->labels[axis] == label)
            return axis;
    return -1;
}

static bool has_label(const Term *term, int label) {
    return axis_labelled(term, label) >= 0;
}

static void append_label(Term *term, int label) {
    term->labels[term->rank++] = label;
}

/* Reads letters and at most one ellipsis, which stands for `ellipsis_rank` axes. */
static const char *read_term(const char *text, int ellipsis_rank, Term *term) {
    bool has_ellipsis = false;
    for (term->rank = 0; term->rank <= MAX_RANK; text++) {
        if (is_letter(*text)) {
            append_label(term, *text);
        } else if (!has_ellipsis && !strncmp(text, "...", 3)) {
            has_ellipsis = true;
            text += 2;
            for (int label = MAX_RANK - ellipsis_rank; label < MAX_RANK; label++)
                append_label(term, label);
        } else if (*text != ' ') {
            break;
        }
    }
    return text;
}

/* `uses` counts the inputs' axes by label. */
static bool read_output(const char *text, const int *uses, Term *output) {
    int ellipsis_rank = 0;
    for (int label = 0; label < MAX_RANK; label++)
        ellipsis_rank += uses[label] > 0;
    if (!*text) {
        for (int label = 0; label < LABEL_COUNT; label++)
            if (is_letter(label) ? uses[label] == 1 : uses[label] > 0)
                append_label(output, label);
        return true;
    }
    if (strncmp(text, "->", 2) != 0 || *read_term(text + 2, ellipsis_rank, output))
        return false;
    for (int axis = 0; axis < output->rank; axis++)
        if (!uses[output->labels[axis]] || axis_labelled(output, output->labels[axis]) != axis)
            return false;
    return true;
}

static Status parse(const Node *node, const Facts *const *inputs, Arena *arena, Equation *equation,
                    Error *error) {
    const char *whole = node_string(node, "equation", ""), *text = whole;
    int uses[LABEL_COUNT] = {0};
    *equation = (Equation){.inputs = NEW_ARRAY(arena, Term, node->input_count)};
    TRY_MEMORY(equation->inputs, error);
    for (int i = 0; i < node->input_count; i++) {
        Term *term = &equation->inputs[i];
        if (!node->inputs[i] || (i > 0 && *text++ != ','))
            return FAIL(error, SARD_INVALID_MODEL, "'%s' does not match input %d", whole, i);
        int rank = inputs ? inputs[i]->rank : node->inputs[i]->facts.rank;
        read_term(text, 0, term);
        text = read_term(text, MAX(rank - term->rank, 0), term);
        if (term->rank != rank)
            return FAIL(error, SARD_INVALID_MODEL, "'%s' does not match input %d", whole, i);
        for (int axis = 0; axis < rank; axis++)
            uses[term->labels[axis]]++;
    }
    if (!read_output(text, uses, &equation->output))
        return FAIL(error, SARD_INVALID_MODEL, "'%s' has a bad ending, '%s'", whole, text);
    return SARD_OK;
}

static Status infer(Infer *in) {
    Equation equation;
    TRY(parse(in->node, in->inputs, in->arena, &equation, in->error));
    Dim sizes[LABEL_COUNT], dims[LABEL_COUNT];
    for (int label = 0; label < LABEL_COUNT; label++)
        sizes[label] = dim_of(1);
    for (int i = 0; i < in->input_count; i++) {
        const Term *term = &equation.inputs[i];
        const Dim *own = in->inputs[i]->dims;
        for (int axis = 0; axis < term->rank; axis++) {
            Dim *size = &sizes[term->labels[axis]];
            bool broadcasts = dim_is(*size, 1) || dim_is(own[axis], 1);
            if (dim_differ(own[axis], own[axis_labelled(term, term->labels[axis])]) ||
                (!broadcasts && dim_is_fixed(*size) && dim_differ(*size, own[axis])))
                return INFER_FAIL(
                    in, "axis %d of input %d differs in size from another with its label", axis, i);
            *size = dim_broadcast(in->symbols, *size, own[axis]);
        }
    }
    for (int axis = 0; axis < equation.output.rank; axis++)
        dims[axis] = sizes[equation.output.labels[axis]];
    return infer_output(in, 0, in->inputs[0]->dtype, equation.output.rank, dims);
}

/* The labels of `term` that `other` has, or else those that it lacks. */
static Term filtered(const Term *term, const Term *other, bool is_in_other) {
    Term kept = {0};
    for (int axis = 0; axis < term->rank; axis++)
        if (has_label(other, term->labels[axis]) == is_in_other)
            append_label(&kept, term->labels[axis]);
    return kept;
}

/* `first`, and then the labels of `second` that are not there yet. */
static Term joined(Term first, const Term *second) {
    for (int axis = 0; axis < second->rank; axis++)
        if (!has_label(&first, second->labels[axis]))
            append_label(&first, second->labels[axis]);
    return first;
}

static Value *transposed(Builder *b, const Operand *x, const Term *order) {
    int64_t perm[LABEL_COUNT];
    bool moves = false;
    for (int axis = 0; axis < order->rank; axis++) {
        perm[axis] = axis_labelled(&x->term, order->labels[axis]);
        moves |= perm[axis] != axis;
    }
    return moves ? build_transpose(b, x->value, perm) : x->value;
}

/* The number of elements in axes first to end - 1, as a vector of one. */
static Value *span_of(Builder *b, Value *x, int first, int end) {
    Value *span = INTS(b, 1);
    for (int axis = first; axis < end; axis++)
        span = OP(b, "Mul", span, build_sizes(b, x, axis, axis + 1));
    return span;
}

/* Replaces two axes with their diagonal, which becomes the last axis. */
static void take_diagonal(Builder *b, Operand *x, int first, int second) {
    int64_t perm[MAX_RANK];
    Term rest = {0};
    for (int axis = 0; axis < x->term.rank; axis++) {
        if (axis != first && axis != second) {
            perm[rest.rank] = axis;
            append_label(&rest, x->term.labels[axis]);
        }
    }
    perm[rest.rank] = first;
    perm[rest.rank + 1] = second;
    Value *square = build_transpose(b, x->value, perm);
    Value *side = build_sizes(b, square, rest.rank, rest.rank + 1);
    Value *flat = build_reshape(
        b, square,
        build_concat(b, 0, VALUES(build_sizes(b, square, 0, rest.rank), OP(b, "Mul", side, side))));
    Value *count = OP(b, "Squeeze", side), *one = build_int(b, 1);
    Value *places =
        OP(b, "Mul", OP(b, "Range", build_int(b, 0), count, one), OP(b, "Add", count, one));
    append_label(&rest, x->term.labels[first]);
    *x = (Operand){OP_WITH(b, "Gather", ATTRS(attr_int("axis", -1)), flat, places), rest};
}

/* Leaves one axis for each of the operand's labels that is `needed`, and sums over the others. */
static Operand simplified(Builder *b, Operand x, const Term *needed) {
    for (int axis = 1; axis < x.term.rank; axis++) {
        int first = axis_labelled(&x.term, x.term.labels[axis]);
        if (first < axis) {
            take_diagonal(b, &x, first, axis);
            return simplified(b, x, needed);
        }
    }
    uint32_t summed = 0;
    for (int axis = 0; axis < x.term.rank; axis++)
        summed |= (uint32_t)!has_label(needed, x.term.labels[axis]) << axis;
    return (Operand){build_reduce(b, "ReduceSum", x.value, summed, false),
                     filtered(&x.term, needed, true)};
}

/* Merges the axes between the batch and the summed axes into rows, and the summed into columns,
 * after broadcasting those with the other operand's. */
static Value *as_matrices(Builder *b, Value *x, Value *other, int batch_rank, int summed_rank) {
    int rank = x->facts.rank, other_rank = other->facts.rank;
    x = OP(b, "Expand", x, build_sizes(b, other, other_rank - summed_rank, other_rank));
    return build_reshape(b, x,
                         build_concat(b, 0,
                                      VALUES(build_sizes(b, x, 0, batch_rank),
                                             span_of(b, x, batch_rank, rank - summed_rank),
                                             span_of(b, x, rank - summed_rank, rank))));
}

/* Sums over the labels that both operands have and that are not `needed`. */
static Operand multiplied(Builder *b, const Operand *left, const Operand *right,
                          const Term *needed) {
    Term shared = filtered(&left->term, &right->term, true);
    Term batch = filtered(&shared, needed, true), summed = filtered(&shared, needed, false);
    Term rows = filtered(&left->term, &shared, false),
         columns = filtered(&right->term, &shared, false);
    Term left_order = joined(joined(batch, &rows), &summed),
         right_order = joined(joined(batch, &columns), &summed);
    Value *x = transposed(b, left, &left_order), *y = transposed(b, right, &right_order);
    Value *product = OP(b, "MatMul", as_matrices(b, x, y, batch.rank, summed.rank),
                        build_swap_last_axes(b, as_matrices(b, y, x, batch.rank, summed.rank)));
    Value *shape = build_concat(b, 0,
                                VALUES(build_sizes(b, product, 0, batch.rank),
                                       build_sizes(b, x, batch.rank, batch.rank + rows.rank),
                                       build_sizes(b, y, batch.rank, batch.rank + columns.rank)));
    return (Operand){build_reshape(b, product, shape), joined(joined(batch, &rows), &columns)};
}

/* The labels of the output and of the inputs from `first` on. */
static Term labels_ahead(const Equation *equation, int first, int count) {
    Term labels = equation->output;
    for (int i = first; i < count; i++)
        labels = joined(labels, &equation->inputs[i]);
    return labels;
}

static void expand(Builder *b, const Node *node, Value **results) {
    Equation equation;
    if (!builder_check(b, parse(node, NULL, b->graph->arena, &equation, b->error)))
        return;
    /* MatMul and ReduceSum take no narrow integers. Wrapping once at the end gives the same. */
    DType dtype = node->inputs[0]->facts.dtype;
    DType wide = dtype_is(dtype, TYPES_INTEGER) && dtype_bits(dtype) < 32 ? SARD_INT32 : dtype;
    Operand result = {0};
    for (int i = 0; i < node->input_count && b->status == SARD_OK; i++) {
        Term ahead = labels_ahead(&equation, i + 1, node->input_count);
        Term needed = joined(ahead, &result.term);
        Operand next = {build_cast(b, node->inputs[i], wide), equation.inputs[i]};
        next = simplified(b, next, &needed);
        result = i == 0 ? next : multiplied(b, &result, &next, &ahead);
    }
    if (b->status == SARD_OK)
        results[0] = build_cast(b, transposed(b, &result, &equation.output), dtype);
}

OPERATORS(einsum) = {
    {.name = "Einsum",
     .oldest = 12,
     .roles = {ROLE_WEIGHT, ROLE_WEIGHT, ROLE_WEIGHT, ROLE_WEIGHT, ROLE_WEIGHT},
     .infer = infer,
     .expand = expand},
    END_OF_OPERATORS,
};
