/* Random expressions over symbolic sizes, against the same expressions over integers. */
#include "check.h"
#include "ir/dim.h"

enum { NAMES = 3, SAMPLES = 12, EXPRESSIONS = 24, ROUNDS = 1500, LARGEST = 1 << 30 };

typedef struct Expression {
    Dim dim;
    int64_t values[SAMPLES]; /* under each sample of the named sizes */
} Expression;

typedef enum Operation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    FLOOR,
    CEILING,
    LEAST,
    MOST,
    OPERATIONS
} Operation;

static Dim (*const SYMBOLIC[OPERATIONS])(Symbols *, Dim, Dim) = {
    dim_add, dim_subtract, dim_multiply, dim_floor_divide, dim_ceil_divide, dim_min, dim_max};

/* False where the operation is not defined, or its result could overflow in the next. */
static bool apply(Operation operation, int64_t a, int64_t b, int64_t *result) {
    if ((operation == FLOOR && b == 0) || (operation == CEILING && b <= 0))
        return false;
    int64_t quotient = b ? a / b : 0, rest = b ? a % b : 0;
    const int64_t results[OPERATIONS] = {
        a + b,     a - b,    a * b, quotient - (rest * b < 0), quotient + (rest > 0),
        MIN(a, b), MAX(a, b)};
    *result = results[operation];
    return llabs(*result) < LARGEST;
}

static bool combine(Symbols *symbols, const Expression *a, const Expression *b, Expression *made) {
    Operation operation = (Operation)draw(0, OPERATIONS - 1);
    for (int sample = 0; sample < SAMPLES; sample++)
        if (!apply(operation, a->values[sample], b->values[sample], &made->values[sample]))
            return false;
    made->dim = SYMBOLIC[operation](symbols, a->dim, b->dim);
    return true;
}

/* The named sizes come first, then two numbers. */
static void fill(Symbols *symbols, Expression *all) {
    for (int i = 0; i < NAMES + 2; i++) {
        all[i].dim = i < NAMES ? dim_named(symbols, &"abc"[i]) : dim_of(draw(-3, 6));
        for (int sample = 0; sample < SAMPLES; sample++)
            all[i].values[sample] = i < NAMES ? draw(i > 0, 7) : all[i].dim.constant;
    }
    for (int i = NAMES + 2; i < EXPRESSIONS;) {
        const Expression *a = &all[draw(0, i - 1)];
        i += combine(symbols, a, &all[draw(0, i - 1)], &all[i]);
    }
}

static void check_sample(Symbols *symbols, const Expression *all, int sample) {
    SizeValues sizes;
    CHECK(size_values_init(&sizes, symbols, symbols->arena));
    for (int i = 0; i < NAMES; i++)
        CHECK(size_values_assign(&sizes, all[i].dim, all[i].values[sample]));
    for (const Expression *a = all; a < all + EXPRESSIONS; a++) {
        int64_t value;
        CHECK(dim_evaluate(a->dim, &sizes, &value) == dim_is_determined(a->dim));
        CHECK(!dim_is_determined(a->dim) || value == a->values[sample]);
        CHECK(!dim_is_nonnegative(a->dim) || a->values[sample] >= 0);
        for (const Expression *b = all; b < a; b++) {
            CHECK(!dim_equal(a->dim, b->dim) || a->values[sample] == b->values[sample]);
            CHECK(!dim_differ(a->dim, b->dim) || a->values[sample] != b->values[sample]);
        }
    }
}

static void test_random_expressions(Arena *arena) {
    int determined = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Symbols symbols = {.arena = arena};
        Expression all[EXPRESSIONS];
        fill(&symbols, all);
        for (int sample = 0; sample < SAMPLES; sample++)
            check_sample(&symbols, all, sample);
        determined += dim_is_determined(all[EXPRESSIONS - 1].dim);
        arena_reset(arena);
    }
    CHECK(determined > ROUNDS * 9 / 10);
}

static void test_canonical_form(Symbols *s) {
    Dim n = dim_named(s, "n"), m = dim_named(s, "m");
    Dim product = dim_multiply(s, dim_add(s, n, m), dim_subtract(s, n, m));
    CHECK(dim_equal(product, dim_subtract(s, dim_multiply(s, n, n), dim_multiply(s, m, m))));
    Dim count = dim_product(s, (Dim[]){n, dim_of(12), m}, 3);
    Dim quotient = dim_floor_divide(s, count, dim_multiply(s, m, dim_of(4)));
    CHECK(!strcmp(dim_text(dim_add(s, quotient, dim_of(-1))).text, "3*n - 1"));
    CHECK(dim_equal(dim_min(s, n, dim_of(INT64_MAX)), n));
}

static void test_overflow_loses_the_value_and_its_sign(Symbols *s) {
    Dim lowest = dim_of(INT64_MIN), n = dim_named(s, "n");
    Dim lost[] = {dim_add(s, lowest, dim_of(-1)), dim_floor_divide(s, lowest, dim_of(0)),
                  dim_multiply(s, dim_multiply(s, n, lowest), dim_of(2))};
    for (size_t i = 0; i < COUNT_OF(lost); i++)
        CHECK(!dim_is_determined(lost[i]) && !dim_is_nonnegative(lost[i]));
}

int main(void) {
    Arena arena = {0};
    test_random_expressions(&arena);
    test_canonical_form(&(Symbols){.arena = &arena});
    test_overflow_loses_the_value_and_its_sign(&(Symbols){.arena = &arena});
    arena_free(&arena);
}
