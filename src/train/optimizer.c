#include "train/optimizer.h"

#include <math.h>

static double or_default(sard_optional_float option, double fallback) {
    return SARD_IS_SET(option) ? option.value : fallback;
}

static Status check_range(const char *name, double value, double below, Error *error) {
    if (value >= 0 && value < below)
        return SARD_OK;
    return FAIL(error, SARD_INVALID_ARGUMENT,
                "the optimizer's %s must be zero or more and %s, not %g", name,
                isinf(below) ? "finite" : "less than 1", value);
}

Status check_learning_rate(double lr, Error *error) {
    return check_range("lr", lr, INFINITY, error);
}

static Status check_kind(const sard_optimizer *given, Error *error) {
    if (given->kind < SARD_OPTIMIZER_SGD || given->kind > SARD_OPTIMIZER_ADAMW)
        return FAIL(error, SARD_INVALID_ARGUMENT, "%d is not a kind of optimizer",
                    (int)given->kind);
    if (given->kind == SARD_OPTIMIZER_SGD &&
        (SARD_IS_SET(given->beta1) || SARD_IS_SET(given->beta2) || SARD_IS_SET(given->eps)))
        return FAIL(error, SARD_INVALID_ARGUMENT, "betas and eps are settings of Adam, not of SGD");
    if (given->kind != SARD_OPTIMIZER_SGD &&
        (SARD_IS_SET(given->momentum) || SARD_IS_SET(given->dampening) || given->nesterov))
        return FAIL(error, SARD_INVALID_ARGUMENT,
                    "momentum, dampening and nesterov are settings of SGD, not of Adam");
    return SARD_OK;
}

Status resolve_optimizer(const sard_optimizer *given, Optimizer *optimizer, Error *error) {
    TRY(check_kind(given, error));
    *optimizer = (Optimizer){
        .kind = given->kind,
        .lr = or_default(given->lr, 1e-3),
        .weight_decay =
            or_default(given->weight_decay, given->kind == SARD_OPTIMIZER_ADAMW ? 1e-2 : 0),
        .momentum = or_default(given->momentum, 0),
        .dampening = or_default(given->dampening, 0),
        .beta1 = or_default(given->beta1, 0.9),
        .beta2 = or_default(given->beta2, 0.999),
        .eps = or_default(given->eps, 1e-8),
        .nesterov = given->nesterov,
    };
    TRY(check_learning_rate(optimizer->lr, error));
    TRY(check_range("weight_decay", optimizer->weight_decay, INFINITY, error));
    TRY(check_range("momentum", optimizer->momentum, INFINITY, error));
    TRY(check_range("dampening", optimizer->dampening, INFINITY, error));
    TRY(check_range("beta1", optimizer->beta1, 1, error));
    TRY(check_range("beta2", optimizer->beta2, 1, error));
    TRY(check_range("eps", optimizer->eps, INFINITY, error));
    if (optimizer->nesterov && (optimizer->momentum == 0 || optimizer->dampening != 0))
        return FAIL(error, SARD_INVALID_ARGUMENT,
                    "Nesterov momentum needs a momentum, and no dampening");
    return SARD_OK;
}

int optimizer_moments(const Optimizer *optimizer) {
    return optimizer->kind == SARD_OPTIMIZER_SGD ? optimizer->momentum != 0 : 2;
}

static Value *real(Builder *b, double value) {
    return build_scalar(b, SARD_FLOAT64, value);
}

/* Factors are worked out in float64, once a step, and only then narrowed to the weight's type. */
static Value *scaled(Builder *b, Value *x, Value *factor) {
    return OP(b, "Mul", x, build_cast(b, factor, x->facts.dtype));
}

static Value *plus_scaled(Builder *b, Value *base, Value *x, Value *factor) {
    return OP(b, "Add", base, scaled(b, x, factor));
}

static void build_sgd(Builder *b, const Optimizer *optimizer, Update *update) {
    Value *direction = update->gradient;
    if (optimizer->momentum != 0) {
        /* The first step's gradient starts the velocity undamped. */
        Value *share = real(b, 1 - optimizer->dampening);
        if (optimizer->dampening != 0)
            share = OP(b, "Where", OP(b, "Equal", update->step, real(b, 1)), real(b, 1), share);
        Value *momentum = real(b, optimizer->momentum);
        Value *velocity = plus_scaled(b, scaled(b, direction, share), update->moments[0], momentum);
        update->moments[0] = velocity;
        direction = optimizer->nesterov ? plus_scaled(b, direction, velocity, momentum) : velocity;
    }
    update->weight = plus_scaled(b, update->weight, direction, OP(b, "Neg", update->lr));
}

static Value *moving_average(Builder *b, Value *average, Value *sample, double beta) {
    return plus_scaled(b, scaled(b, sample, real(b, 1 - beta)), average, real(b, beta));
}

static Value *bias_correction(Builder *b, const Update *update, double beta) {
    return OP(b, "Sub", real(b, 1), OP(b, "Pow", real(b, beta), update->step));
}

static void build_adam(Builder *b, const Optimizer *optimizer, Update *update) {
    Value *gradient = update->gradient;
    Value *step_size = OP(b, "Div", update->lr, bias_correction(b, update, optimizer->beta1));
    Value *spread_factor =
        OP(b, "Reciprocal", OP(b, "Sqrt", bias_correction(b, update, optimizer->beta2)));
    Value *mean = moving_average(b, update->moments[0], gradient, optimizer->beta1);
    Value *square =
        moving_average(b, update->moments[1], OP(b, "Mul", gradient, gradient), optimizer->beta2);
    Value *spread = plus_scaled(b, build_scalar_like(b, square, optimizer->eps),
                                OP(b, "Sqrt", square), spread_factor);
    update->weight =
        plus_scaled(b, update->weight, OP(b, "Div", mean, spread), OP(b, "Neg", step_size));
    update->moments[0] = mean;
    update->moments[1] = square;
}

void build_update(Builder *b, const Optimizer *optimizer, Update *update) {
    Value *decay = real(b, optimizer->weight_decay);
    if (optimizer->weight_decay != 0 && optimizer->kind == SARD_OPTIMIZER_ADAMW)
        update->weight =
            scaled(b, update->weight, OP(b, "Sub", real(b, 1), OP(b, "Mul", update->lr, decay)));
    else if (optimizer->weight_decay != 0)
        update->gradient = plus_scaled(b, update->gradient, update->weight, decay);
    (optimizer->kind == SARD_OPTIMIZER_SGD ? build_sgd : build_adam)(b, optimizer, update);
}
