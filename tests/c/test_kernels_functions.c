/* The error bounds that simd/functions.h and wide_functions.h state, against libm in double. */
#include "base/error.h"
#include "check.h"
#include <float.h>
#include <math.h>

enum { SWEEP = 1 << 17 };

static const float EDGES[] = {0,        -0.0F,   INFINITY, -INFINITY, NAN,    FLT_MAX,
                              -FLT_MAX, 0.3F,    -0.3F,    0.5F,      -0.5F,  88.72F,
                              88.73F,   -87.33F, -87.34F,  -104,      FLT_MIN};

static double sigmoid(double x) {
    return 1 / (1 + exp(-x));
}

static double gelu(double x) {
    return x * erfc(-x * M_SQRT1_2) / 2;
}

static double softplus(double x) {
    return fmax(x, 0) + log1p(exp(-fabs(x)));
}

static double sign(double x) {
    return isnan(x) ? x : (x > 0) - (x < 0);
}

typedef struct Bound {
    const char *op;
    double (*exact)(double);
    double absolute, relative;
    bool grows_with_x; /* the absolute bound is on a factor of x */
} Bound;

static const Bound BOUNDS[] = {
    {"Exp", exp, INFINITY, 3e-7},
    {"Sigmoid", sigmoid, INFINITY, 3e-7},
    {"Tanh", tanh, 5e-7, 2e-6},
    {"Erf", erf, 5e-7, 2e-6},
    {"Gelu", gelu, 5e-7, INFINITY, true},
    {"Log", log, INFINITY, 3e-7},
    {"Softplus", softplus, INFINITY, 3e-7},
    {"Sin", sin, INFINITY, 7e-8},
    {"Cos", cos, INFINITY, 7e-8},
    {"Floor", floor},
    {"Ceil", ceil},
    {"Round", nearbyint},
    {"Sign", sign},
};

/* In turn: where the functions bend, where exp is finite, and of any size. The second half stays
 * below the angles that libm takes over. */
static sard_tensor *new_sweep(void) {
    sard_tensor *tensor;
    CHECK_OK(sard_tensor_new(SARD_FLOAT32, 1, (int64_t[]){SWEEP}, &tensor, &error));
    float *x = sard_tensor_data(tensor);
    for (int i = 0; i < SWEEP; i++) {
        double unit = ldexp((double)draw(-(1 << 30), 1 << 30), -30);
        x[i] = (float)(i % 3 == 0   ? 4 * unit
                       : i % 3 == 1 ? 110 * unit
                                    : ldexp(unit, (int)draw(-130, i < SWEEP / 2 ? 127 : 19)));
        x[i] = fabsf(x[i]) < FLT_MIN ? 0 : x[i];
    }
    memcpy(x, EDGES, sizeof EDGES);
    return tensor;
}

static sard_tensor *apply(const char *op, const sard_tensor *x, const sard_tensor *second) {
    sard_builder *b = sard_builder_new(0);
    sard_value *inputs[] = {sard_input(b, "x", SARD_FLOAT32, SARD_SHAPE(SWEEP)),
                            second ? sard_constant(b, NULL, second) : NULL};
    sard_output(b, sard_op(b, op, (sard_values){inputs, second ? 2 : 1}, SARD_NO_ATTRIBUTES), "y");
    sard_model *model;
    sard_session *session;
    sard_tensor *y;
    CHECK_OK(sard_builder_finish(b, &model, &error));
    CHECK_OK(sard_session_new(model, NULL, &session, &error));
    CHECK_OK(sard_session_run(session, SARD_FEEDS({"x", x}), SARD_NO_NAMES, &y, &error));
    sard_session_free(session);
    sard_model_free(model);
    sard_builder_free(b);
    return y;
}

/* A run flushes denormals to zero, so FLT_MIN is always allowed. */
static bool is_within(const Bound *bound, float x, float y) {
    double exact = bound->exact(x), error = fabs(y - exact);
    if (!isfinite(x) || !(fabs(exact) <= FLT_MAX))
        return isnan(exact) ? isnan(y) : y == (float)exact;
    return error <= 2 * FLT_MIN ||
           (error <= bound->absolute * (bound->grows_with_x ? fabsf(x) : 1) &&
            error / fabs(exact) <= bound->relative);
}

/* Every pair of the edges; then exponents that are whole, small, or such that the power is huge. */
static void test_powers(void) {
    static const float CORNERS[] = {0,         -0.0F, 1,       -1,       2,      -2,
                                    3,         -3,    0.5F,    -0.5F,    10,     INFINITY,
                                    -INFINITY, NAN,   FLT_MAX, -FLT_MAX, FLT_MIN};
    sard_tensor *bases = new_sweep(), *exponents = new_sweep();
    float *x = sard_tensor_data(bases), *y = sard_tensor_data(exponents);
    for (int i = 0, count = COUNT_OF(CORNERS); i < SWEEP; i++) {
        if (i < count * count) {
            x[i] = CORNERS[i / count];
            y[i] = CORNERS[i % count];
        } else if (i % 4 == 0) {
            y[i] = (float)draw(-6, 6);
        } else if (i % 4 == 1) {
            x[i] = fabsf(x[i]);
            y[i] = (float)draw(-9000, 9000) / 100 / logf(x[i]);
        }
    }
    sard_tensor *result = apply("Pow", bases, exponents);
    const float *power = sard_tensor_data(result);
    for (int i = 0; i < SWEEP; i++) {
        double exact = pow((double)x[i], (double)y[i]);
        bool agrees = isnan(exact)
                          ? isnan(power[i])
                          : !signbit(exact) == !signbit(power[i]) &&
                                (power[i] == (float)exact ||
                                 fabs(power[i] - exact) <= fmax(7e-8 * fabs(exact), FLT_MIN));
        if (!agrees)
            fprintf(stderr, "%.9g to the power %.9g is %.9g, not %.9g\n", x[i], y[i], power[i],
                    exact);
        CHECK(agrees);
    }
    sard_tensor_free(result);
    sard_tensor_free(exponents);
    sard_tensor_free(bases);
}

int main(void) {
    skip_without_instruction_set();
    sard_tensor *sweep = new_sweep();
    for (const Bound *bound = BOUNDS; bound < BOUNDS + COUNT_OF(BOUNDS); bound++) {
        sard_tensor *result = apply(bound->op, sweep, NULL);
        const float *x = sard_tensor_data(sweep), *y = sard_tensor_data(result);
        for (int i = 0; i < SWEEP; i++) {
            if (!is_within(bound, x[i], y[i])) {
                fprintf(stderr, "%s(%.9g) is %.9g, not %.9g\n", bound->op, x[i], y[i],
                        bound->exact(x[i]));
                exit(EXIT_FAILURE);
            }
        }
        sard_tensor_free(result);
    }
    sard_tensor_free(sweep);
    test_powers();
    return 0;
}
