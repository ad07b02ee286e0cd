#include "ops/recurrent/activation.h"

#include <strings.h>

typedef struct ActivationKind {
    const char *name;
    int settings; /* none, alpha, or alpha and beta */
    double alpha, beta;
    Value *(*formula)(Builder *b, Activation activation, Value *x); /* NULL: the operator itself */
} ActivationKind;

static Value *affine(Builder *b, Activation activation, Value *x) {
    Value *scaled = OP(b, "Mul", x, build_scalar_like(b, x, activation.alpha));
    return OP(b, "Add", scaled, build_scalar_like(b, x, activation.beta));
}

static Value *scaled_tanh(Builder *b, Activation activation, Value *x) {
    Value *bent = OP(b, "Tanh", OP(b, "Mul", x, build_scalar_like(b, x, activation.beta)));
    return OP(b, "Mul", bent, build_scalar_like(b, x, activation.alpha));
}

static const ActivationKind KINDS[] = {
    {"Relu"},
    {"Tanh"},
    {"Sigmoid"},
    {"Softsign"},
    {"Softplus"},
    {"Elu", 1, 1},
    {"LeakyRelu", 1, 0.01},
    {"ThresholdedRelu", 1, 1},
    {"HardSigmoid", 2, 0.2, 0.5},
    {"Affine", 2, 1, 0, affine},
    {"ScaledTanh", 2, 1, 1, scaled_tanh},
};

/* Each function that has the setting takes the next one of the list. */
static double take_setting(const Attr *list, size_t *taken, double fallback) {
    return list && *taken < list->count ? list->reals[(*taken)++] : fallback;
}

Status read_activations(const Node *node, const char *const *defaults, int directions,
                        Activation *activations, Error *error) {
    size_t each = 1, alphas = 0, betas = 0;
    while (defaults[each])
        each++;
    const Attr *names = node_attr(node, "activations");
    /* RNN's documented default names two, whatever its direction. */
    if (names && names->count != each * (size_t)directions && !(each == 1 && names->count == 2))
        return FAIL(error, SARD_INVALID_MODEL, "it needs %zu activations, but names %zu",
                    each * (size_t)directions, names->count);
    for (size_t i = 0; i < each * (size_t)directions; i++) {
        const char *name = names ? names->strings[i] : defaults[i % each];
        const ActivationKind *kind = KINDS;
        while (strcasecmp(kind->name, name) != 0)
            if (++kind == KINDS + COUNT_OF(KINDS))
                return FAIL(error, SARD_INVALID_MODEL, "'%s' names no activation", name);
        activations[i] = (Activation){kind};
        if (kind->settings > 0)
            activations[i].alpha =
                take_setting(node_attr(node, "activation_alpha"), &alphas, kind->alpha);
        if (kind->settings > 1)
            activations[i].beta =
                take_setting(node_attr(node, "activation_beta"), &betas, kind->beta);
    }
    return SARD_OK;
}

bool are_default_activations(const Activation *activations, const char *const *defaults,
                             int directions) {
    for (int direction = 0; direction < directions; direction++)
        for (const char *const *name = defaults; *name; name++, activations++)
            if (strcasecmp(activations->kind->name, *name) != 0)
                return false;
    return true;
}

Value *build_activation(Builder *b, Activation activation, Value *x) {
    if (activation.kind->formula)
        return activation.kind->formula(b, activation, x);
    Attr settings[] = {attr_float("alpha", activation.alpha), attr_float("beta", activation.beta)};
    return OP_WITH(b, activation.kind->name, ((Attrs){settings, (size_t)activation.kind->settings}),
                   x);
}
