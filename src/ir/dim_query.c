/* Reading symbolic sizes: their properties, values and text. */
#include "ir/polynomial.h"

#include <inttypes.h>
#include <string.h>

enum { DEEPEST_PRINTED = 6 };

const Atom *dim_atom(Dim dim) {
    if (!dim.symbolic || dim.constant != 0 || dim.symbolic->count != 1)
        return NULL;
    const Term *term = &dim.symbolic->terms[0];
    return term->coefficient == 1 && !term->factors[1] ? term->factors[0] : NULL;
}

const char *dim_name(Dim dim) {
    const Atom *atom = dim_atom(dim);
    return atom ? atom->name : NULL;
}

bool dim_is_nonnegative(Dim dim) {
    for (int i = 0; dim.symbolic && i < dim.symbolic->count; i++) {
        const Term *term = &dim.symbolic->terms[i];
        for (int j = 0; j < MAX_FACTORS && term->factors[j]; j++)
            if (term->coefficient < 0 || !term->factors[j]->is_nonnegative)
                return false;
    }
    return dim.constant >= 0;
}

bool dim_is_determined(Dim dim) {
    for (int i = 0; dim.symbolic && i < dim.symbolic->count; i++) {
        const Term *term = &dim.symbolic->terms[i];
        for (int j = 0; j < MAX_FACTORS && term->factors[j]; j++)
            if (!term->factors[j]->is_determined)
                return false;
    }
    return true;
}

bool atom_apply(AtomKind kind, int64_t a, int64_t b, int64_t *result) {
    switch (kind) {
    case ATOM_QUOTIENT:
        if (b == 0 || (b == -1 && a == INT64_MIN))
            return false;
        *result = a / b - (a % b != 0 && (a < 0) != (b < 0));
        return true;
    case ATOM_MIN:
        *result = MIN(a, b);
        return true;
    case ATOM_MAX:
        *result = MAX(a, b);
        return true;
    case ATOM_BROADCAST:
        *result = a == 1 ? b : a;
        return a == b || a == 1 || b == 1;
    case ATOM_NONZERO_OR:
        *result = a ? a : b;
        return true;
    default:
        return false;
    }
}

bool size_values_init(SizeValues *values, const Symbols *symbols, Arena *arena) {
    values->values = NEW_ARRAY(arena, int64_t, symbols->atom_count);
    values->is_known = NEW_ARRAY(arena, bool, symbols->atom_count);
    return values->values && values->is_known;
}

bool size_values_assign(SizeValues *values, Dim dim, int64_t value) {
    const Atom *atom = dim_atom(dim);
    if (!atom)
        return dim_is(dim, value);
    if (values->is_known[atom->id])
        return values->values[atom->id] == value;
    values->is_known[atom->id] = true;
    values->values[atom->id] = value;
    return true;
}

static bool evaluate_atom(const Atom *atom, SizeValues *values) {
    int64_t left, right;
    if (!values->is_known[atom->id] && atom->depth > 0)
        values->is_known[atom->id] =
            dim_evaluate(atom->key.left, values, &left) &&
            dim_evaluate(atom->key.right, values, &right) &&
            atom_apply((AtomKind)atom->key.kind, left, right, &values->values[atom->id]);
    return values->is_known[atom->id];
}

bool dim_evaluate(Dim dim, SizeValues *values, int64_t *result) {
    *result = dim.constant;
    for (int i = 0; dim.symbolic && i < dim.symbolic->count; i++) {
        const Term *term = &dim.symbolic->terms[i];
        int64_t product = term->coefficient;
        for (int j = 0; j < MAX_FACTORS && term->factors[j]; j++)
            if (!evaluate_atom(term->factors[j], values) ||
                __builtin_mul_overflow(product, values->values[term->factors[j]->id], &product))
                return false;
        if (__builtin_add_overflow(*result, product, result))
            return false;
    }
    return true;
}

static void append_dim(Phrase *phrase, Dim dim, int depth);

static void append_atom(Phrase *phrase, const Atom *atom, int depth) {
    static const char *const FUNCTIONS[] = {[ATOM_QUOTIENT] = "floordiv",
                                            [ATOM_MIN] = "min",
                                            [ATOM_MAX] = "max",
                                            [ATOM_BROADCAST] = "broadcast",
                                            [ATOM_NONZERO_OR] = "nonzero_or"};
    if (atom->depth == 0 || depth == DEEPEST_PRINTED ||
        strlen(phrase->text) + 1 == sizeof phrase->text) {
        phrase_append(phrase, "%s", atom->name ? atom->name : "?");
        return;
    }
    phrase_append(phrase, "%s(", FUNCTIONS[atom->key.kind]);
    append_dim(phrase, atom->key.left, depth + 1);
    phrase_append(phrase, ", ");
    append_dim(phrase, atom->key.right, depth + 1);
    phrase_append(phrase, ")");
}

/* Writes the sign that joins a number to what came before, and gives its magnitude. */
static uint64_t append_sign(Phrase *phrase, int64_t value, bool is_first) {
    if (is_first)
        phrase_append(phrase, "%s", value < 0 ? "-" : "");
    else
        phrase_append(phrase, "%s", value < 0 ? " - " : " + ");
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

static void append_dim(Phrase *phrase, Dim dim, int depth) {
    for (int i = 0; dim.symbolic && i < dim.symbolic->count; i++) {
        const Term *term = &dim.symbolic->terms[i];
        uint64_t magnitude = append_sign(phrase, term->coefficient, i == 0);
        if (magnitude != 1)
            phrase_append(phrase, "%" PRIu64 "*", magnitude);
        for (int j = 0; j < MAX_FACTORS && term->factors[j]; j++) {
            phrase_append(phrase, "%s", j ? "*" : "");
            append_atom(phrase, term->factors[j], depth);
        }
    }
    if (!dim.symbolic || dim.constant != 0)
        phrase_append(phrase, "%" PRIu64, append_sign(phrase, dim.constant, !dim.symbolic));
}

Phrase dim_text(Dim dim) {
    Phrase phrase = {""};
    append_dim(&phrase, dim, 0);
    return phrase;
}

Phrase dims_text(const Dim *dims, int count) {
    Phrase phrase = {"["};
    for (int i = 0; i < count; i++) {
        phrase_append(&phrase, "%s", i ? ", " : "");
        append_dim(&phrase, dims[i], 0);
    }
    phrase_append(&phrase, "]");
    return phrase;
}
