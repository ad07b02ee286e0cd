/* The representation behind a symbolic size, shared by dim.c and dim_query.c alone. */
#ifndef SARD_IR_POLYNOMIAL_H
#define SARD_IR_POLYNOMIAL_H

#include "ir/dim.h"

/* Depth bounds the recursion of evaluation and printing. */
enum { MAX_TERMS = 8, MAX_FACTORS = 6, MAX_ATOM_DEPTH = 48 };

typedef enum AtomKind {
    ATOM_NAMED,
    ATOM_UNKNOWN,
    ATOM_QUOTIENT,
    ATOM_MIN,
    ATOM_MAX,
    ATOM_BROADCAST,
    ATOM_NONZERO_OR,
} AtomKind;

/* Interned by its bytes, so it has no padding. */
typedef struct AtomKey {
    int64_t kind;
    Dim left, right;
} AtomKey;

typedef struct Atom {
    AtomKey key;
    const char *name;
    int64_t id; /* order of creation: orders factors, and indexes SizeValues */
    int depth;
    bool is_nonnegative, is_determined;
} Atom;

typedef struct Term {
    int64_t coefficient;
    const Atom *factors[MAX_FACTORS]; /* by id; NULL after the last */
} Term;

typedef struct Polynomial {
    int64_t count;
    Term terms[MAX_TERMS]; /* only `count` are allocated */
} Polynomial;

/* The atom, if the size is exactly one. */
const Atom *dim_atom(Dim dim);
/* Applies an atom's operation to two integers. False on division by zero or overflow. */
bool atom_apply(AtomKind kind, int64_t a, int64_t b, int64_t *result);

#endif
