/* Arithmetic on symbolic sizes. */
#include "ir/polynomial.h"

#include <string.h>

/* A size being assembled. */
typedef struct Sum {
    int64_t constant;
    Polynomial polynomial;
    bool is_lost; /* too complex, or overflowed */
} Sum;

/* Stands in when memory runs out; the table remembers, and its user fails. */
static Dim out_of_memory(Symbols *symbols) {
    static const Atom ATOM = {.key.kind = ATOM_UNKNOWN};
    static const Polynomial POLYNOMIAL = {1, {{1, {&ATOM}}}};
    symbols->is_out_of_memory = true;
    return (Dim){0, &POLYNOMIAL};
}

static int64_t factor_id(const Term *term, int index) {
    return term->factors[index] ? term->factors[index]->id : -1;
}

static int compare_factors(const Term *a, const Term *b) {
    for (int i = 0; i < MAX_FACTORS; i++)
        if (factor_id(a, i) != factor_id(b, i))
            return factor_id(a, i) < factor_id(b, i) ? -1 : 1;
    return 0;
}

static void sum_add(Sum *sum, Term term) {
    if (!term.factors[0]) {
        sum->is_lost |= __builtin_add_overflow(sum->constant, term.coefficient, &sum->constant);
        return;
    }
    Term *terms = sum->polynomial.terms, *end = terms + sum->polynomial.count, *at = terms;
    while (at < end && compare_factors(at, &term) < 0)
        at++;
    if (at < end && compare_factors(at, &term) == 0) {
        sum->is_lost |= __builtin_add_overflow(at->coefficient, term.coefficient, &at->coefficient);
        if (at->coefficient == 0) {
            memmove(at, at + 1, (size_t)(end - at - 1) * sizeof *at);
            sum->polynomial.count--;
        }
    } else if (term.coefficient != 0 && sum->polynomial.count == MAX_TERMS) {
        sum->is_lost = true;
    } else if (term.coefficient != 0) {
        memmove(at + 1, at, (size_t)(end - at) * sizeof *at);
        *at = term;
        sum->polynomial.count++;
    }
}

static Dim intern(Symbols *symbols, const Sum *sum) {
    if (sum->polynomial.count == 0)
        return dim_of(sum->constant);
    size_t size = offsetof(Polynomial, terms) + (size_t)sum->polynomial.count * sizeof(Term);
    const Polynomial *interned = map_get(&symbols->polynomials, &sum->polynomial, size);
    if (!interned) {
        interned = arena_copy(symbols->arena, &sum->polynomial, size);
        if (!interned || !map_put(&symbols->polynomials, symbols->arena, interned, size, interned))
            return out_of_memory(symbols);
    }
    return (Dim){sum->constant, interned};
}

/* Term 0 is the constant. */
static int term_count(Dim dim) {
    return 1 + (dim.symbolic ? (int)dim.symbolic->count : 0);
}

static Term term_at(Dim dim, int index) {
    return index ? dim.symbolic->terms[index - 1] : (Term){.coefficient = dim.constant};
}

static Dim size_of_atom(Symbols *symbols, const Atom *atom) {
    return atom ? intern(symbols, &(Sum){.polynomial = {1, {{1, {atom}}}}})
                : out_of_memory(symbols);
}

static const Atom *atom_new(Symbols *symbols, Atom atom) {
    atom.id = symbols->atom_count++;
    return arena_copy(symbols->arena, &atom, sizeof atom);
}

Dim dim_unknown(Symbols *symbols) {
    return size_of_atom(
        symbols, atom_new(symbols, (Atom){.key.kind = ATOM_UNKNOWN, .is_nonnegative = true}));
}

/* A result that is too complex, or overflows. Unlike a tensor's size, it may be negative. */
static Dim untracked(Symbols *symbols) {
    return size_of_atom(symbols, atom_new(symbols, (Atom){.key.kind = ATOM_UNKNOWN}));
}

static Dim sum_finish(Symbols *symbols, const Sum *sum) {
    return sum->is_lost ? untracked(symbols) : intern(symbols, sum);
}

Dim dim_named(Symbols *symbols, const char *name) {
    const Atom *atom = map_get_name(&symbols->names, name);
    if (atom)
        return size_of_atom(symbols, atom);
    name = arena_string(symbols->arena, name, strlen(name));
    atom = atom_new(symbols, (Atom){.name = name, .is_nonnegative = true, .is_determined = true});
    if (!name || !atom || !map_put_name(&symbols->names, symbols->arena, name, atom))
        return out_of_memory(symbols);
    return size_of_atom(symbols, atom);
}

static int depth_of(Dim dim) {
    int depth = 0;
    for (int i = 1; i < term_count(dim); i++) {
        Term term = term_at(dim, i);
        for (int j = 0; j < MAX_FACTORS && term.factors[j]; j++)
            depth = MAX(depth, term.factors[j]->depth);
    }
    return depth;
}

/* The operation left unevaluated, unless both operands are fixed. */
static Dim compound(Symbols *symbols, AtomKind kind, Dim a, Dim b) {
    int64_t result;
    if (dim_is_fixed(a) && dim_is_fixed(b))
        return atom_apply(kind, a.constant, b.constant, &result) ? dim_of(result)
                                                                 : untracked(symbols);
    AtomKey key = {kind, a, b};
    const Atom *atom = map_get(&symbols->atoms, &key, sizeof key);
    if (atom)
        return size_of_atom(symbols, atom);
    Atom wanted = {.key = key, .depth = 1 + MAX(depth_of(a), depth_of(b))};
    if (wanted.depth > MAX_ATOM_DEPTH)
        return untracked(symbols);
    wanted.is_determined = dim_is_determined(a) && dim_is_determined(b);
    wanted.is_nonnegative = kind == ATOM_BROADCAST ||
                            dim_is_nonnegative(a) + dim_is_nonnegative(b) > (kind != ATOM_MAX);
    atom = atom_new(symbols, wanted);
    if (!atom || !map_put(&symbols->atoms, symbols->arena, &atom->key, sizeof key, atom))
        return out_of_memory(symbols);
    return size_of_atom(symbols, atom);
}

Dim dim_add(Symbols *symbols, Dim a, Dim b) {
    if (dim_is_fixed(a) || dim_is_fixed(b)) {
        Dim sum = {0, a.symbolic ? a.symbolic : b.symbolic};
        return __builtin_add_overflow(a.constant, b.constant, &sum.constant) ? untracked(symbols)
                                                                             : sum;
    }
    Sum sum = {0};
    for (int i = 0; i < term_count(a); i++)
        sum_add(&sum, term_at(a, i));
    for (int i = 0; i < term_count(b); i++)
        sum_add(&sum, term_at(b, i));
    return sum_finish(symbols, &sum);
}

Dim dim_subtract(Symbols *symbols, Dim a, Dim b) {
    return dim_add(symbols, a, dim_multiply(symbols, b, dim_of(-1)));
}

/* False if the product has too many factors, or overflows. */
static bool multiply_terms(Term a, Term b, Term *product) {
    for (int i = 0; i < MAX_FACTORS && b.factors[i]; i++) {
        if (a.factors[MAX_FACTORS - 1])
            return false;
        int at = MAX_FACTORS - 1;
        for (; at > 0 && (!a.factors[at - 1] || a.factors[at - 1]->id > b.factors[i]->id); at--)
            a.factors[at] = a.factors[at - 1];
        a.factors[at] = b.factors[i];
    }
    *product = a;
    return !__builtin_mul_overflow(a.coefficient, b.coefficient, &product->coefficient);
}

Dim dim_multiply(Symbols *symbols, Dim a, Dim b) {
    int64_t fixed;
    if (dim_is_fixed(a) && dim_is_fixed(b))
        return __builtin_mul_overflow(a.constant, b.constant, &fixed) ? untracked(symbols)
                                                                      : dim_of(fixed);
    Sum sum = {0};
    for (int i = 0; i < term_count(a); i++) {
        for (int j = 0; j < term_count(b); j++) {
            Term product;
            if (!multiply_terms(term_at(a, i), term_at(b, j), &product))
                return untracked(symbols);
            sum_add(&sum, product);
        }
    }
    return sum_finish(symbols, &sum);
}

Dim dim_product(Symbols *symbols, const Dim *dims, int count) {
    Dim product = dim_of(1);
    for (int i = 0; i < count; i++)
        product = dim_multiply(symbols, product, dims[i]);
    return product;
}

/* False unless the divisor, whose coefficient is positive, goes in exactly. */
static bool divide_term(Term *term, Term divisor) {
    if (term->coefficient % divisor.coefficient != 0)
        return false;
    term->coefficient /= divisor.coefficient;
    for (int i = 0; i < MAX_FACTORS && divisor.factors[i]; i++) {
        int at = 0;
        while (at < MAX_FACTORS && term->factors[at] != divisor.factors[i])
            at++;
        if (at == MAX_FACTORS)
            return false;
        for (; at < MAX_FACTORS; at++)
            term->factors[at] = at + 1 < MAX_FACTORS ? term->factors[at + 1] : NULL;
    }
    return true;
}

Dim dim_floor_divide(Symbols *symbols, Dim a, Dim b) {
    if (dim_equal(a, b) && !dim_is_fixed(a))
        return dim_of(1);
    Term divisor = term_at(b, term_count(b) - 1);
    bool is_one_term =
        dim_is_fixed(b) || (term_count(b) == 2 && b.constant == 0 && a.constant == 0);
    if (dim_is_fixed(a) || !is_one_term || divisor.coefficient <= 0)
        return compound(symbols, ATOM_QUOTIENT, a, b);
    Sum sum = {0};
    atom_apply(ATOM_QUOTIENT, a.constant, divisor.coefficient, &sum.constant);
    for (int i = 1; i < term_count(a); i++) {
        Term term = term_at(a, i);
        if (!divide_term(&term, divisor))
            return compound(symbols, ATOM_QUOTIENT, a, b);
        sum_add(&sum, term);
    }
    return sum_finish(symbols, &sum);
}

Dim dim_ceil_divide(Symbols *symbols, Dim a, Dim b) {
    return dim_floor_divide(symbols, dim_add(symbols, a, dim_add(symbols, b, dim_of(-1))), b);
}

/* Whether `outer` applies the operation to `inner` already, so that doing it again is idle. */
static bool absorbs(AtomKind kind, Dim outer, Dim inner) {
    const Atom *atom = dim_atom(outer);
    return dim_equal(outer, inner) ||
           (atom && atom->key.kind == kind &&
            (dim_equal(atom->key.right, inner) || absorbs(kind, atom->key.left, inner)));
}

static Dim idempotent(Symbols *symbols, AtomKind kind, Dim a, Dim b) {
    if (absorbs(kind, a, b))
        return a;
    return absorbs(kind, b, a) ? b : compound(symbols, kind, a, b);
}

static bool is_at_least(Symbols *symbols, Dim a, Dim b) {
    if (a.symbolic == b.symbolic)
        return a.constant >= b.constant;
    if (dim_is(a, INT64_MAX) || (dim_is_fixed(b) && b.constant <= 0 && dim_is_nonnegative(a)))
        return true;
    if (absorbs(ATOM_MIN, b, a) || absorbs(ATOM_MAX, a, b))
        return true;
    return dim_is_nonnegative(dim_subtract(symbols, a, b));
}

Dim dim_min(Symbols *symbols, Dim a, Dim b) {
    if (is_at_least(symbols, a, b))
        return b;
    return is_at_least(symbols, b, a) ? a : compound(symbols, ATOM_MIN, a, b);
}

Dim dim_max(Symbols *symbols, Dim a, Dim b) {
    if (is_at_least(symbols, a, b))
        return a;
    return is_at_least(symbols, b, a) ? b : compound(symbols, ATOM_MAX, a, b);
}

static bool may_assume_equal(const Symbols *symbols, Dim a, Dim b) {
    if (symbols->optimism == ASSUME_DERIVED_EQUAL)
        return absorbs(ATOM_MIN, a, b) || absorbs(ATOM_MIN, b, a);
    return symbols->optimism == ASSUME_ALL_EQUAL && dim_is_determined(a) && dim_is_determined(b);
}

static void assume_equal(Symbols *symbols, Dim a, Dim b) {
    symbols->is_out_of_memory |=
        !LIST_PUSH(symbols->arena, &symbols->assumptions, ((Assumption){a, b}));
}

Dim dim_broadcast(Symbols *symbols, Dim a, Dim b) {
    if (dim_is(a, 1) || dim_is(b, 1))
        return dim_is(a, 1) ? b : a;
    if (dim_is_fixed(a) || dim_is_fixed(b))
        return dim_is_fixed(a) ? a : b;
    if (!dim_equal(a, b) && may_assume_equal(symbols, a, b)) {
        assume_equal(symbols, a, b);
        return depth_of(b) < depth_of(a) ? b : a;
    }
    return idempotent(symbols, ATOM_BROADCAST, a, b);
}

static bool is_never_zero(Dim dim) {
    const Atom *atom = dim_atom(dim);
    if (atom && atom->key.kind == ATOM_NONZERO_OR)
        return is_never_zero(atom->key.right);
    return dim.constant > 0 && dim_is_nonnegative(dim);
}

/* Whether `size` is a product, each of whose factors is in every term of `other`. */
static bool is_zero_only_with(Dim size, Dim other) {
    if (size.constant != 0 || term_count(size) != 2 || other.constant != 0)
        return false;
    Term product = term_at(size, 1);
    for (int i = 0; i < MAX_FACTORS && product.factors[i]; i++) {
        for (int j = 1; j < term_count(other); j++) {
            Term term = term_at(other, j);
            if (!divide_term(&term, (Term){1, {product.factors[i]}}))
                return false;
        }
    }
    return true;
}

Dim dim_nonzero_or(Symbols *symbols, Dim size, Dim fallback) {
    if (dim_is_fixed(size))
        return size.constant ? size : fallback;
    if (dim_equal(size, fallback) || is_never_zero(size) || is_zero_only_with(size, fallback) ||
        symbols->optimism == ASSUME_DERIVED_EQUAL)
        return size;
    Dim exact = compound(symbols, ATOM_NONZERO_OR, size, fallback);
    if (symbols->optimism == ASSUME_NOTHING || !dim_is_determined(size))
        return exact;
    /* Binding cannot look at a fallback that depends on data. */
    assume_equal(symbols, size,
                 dim_is_determined(exact) ? exact
                                          : compound(symbols, ATOM_NONZERO_OR, size, dim_of(1)));
    return size;
}
