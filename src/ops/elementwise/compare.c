/* Comparisons and logic on broadcast inputs. */
#include "ops/elementwise/binary.h"

#define COMPARISON(name, operator)                                                                 \
    static double name(double a, double b) {                                                       \
        return a operator b;                                                                       \
    }                                                                                              \
    static int64_t name##_ints(int64_t a, int64_t b, bool is_signed) {                             \
        return is_signed ? a operator b : (uint64_t)a operator(uint64_t) b;                        \
    }

COMPARISON(equal, ==)
COMPARISON(unequal, !=)
COMPARISON(less, <)
COMPARISON(less_or_equal, <=)
COMPARISON(greater, >)
COMPARISON(greater_or_equal, >=)

static int64_t both(int64_t a, int64_t b, bool is_signed) {
    (void)is_signed;
    return a && b;
}

static int64_t either(int64_t a, int64_t b, bool is_signed) {
    (void)is_signed;
    return a || b;
}

static bool is_negative(Dim dim) {
    return dim_is_fixed(dim) && dim.constant < 0;
}

/* Exporters compare each size of a shape with -1 before they expand to it. */
static bool equal_sizes(Symbols *symbols, Dim a, Dim b, Dim *result) {
    (void)symbols;
    *result = dim_of(dim_equal(a, b));
    return dim_equal(a, b) || dim_differ(a, b) || (is_negative(a) && dim_is_nonnegative(b)) ||
           (is_negative(b) && dim_is_nonnegative(a));
}

#define PREDICATE(name, since, ...)                                                                \
    BINARY(name, since, NULL, BINARY_DETAILS(__VA_ARGS__, .gives_bool = true))

OPERATORS(compare) = {
    PREDICATE("Equal", 7, equal, equal_ints, equal_sizes),
    PREDICATE("Less", 7, less, less_ints),
    PREDICATE("LessOrEqual", 12, less_or_equal, less_or_equal_ints),
    PREDICATE("Greater", 7, greater, greater_ints),
    PREDICATE("GreaterOrEqual", 12, greater_or_equal, greater_or_equal_ints),
    PREDICATE("And", 7, NULL, both),
    PREDICATE("Or", 7, NULL, either),
    PREDICATE("Xor", 7, unequal, unequal_ints),
    END_OF_OPERATORS,
};
