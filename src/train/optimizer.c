/* The optimizers' settings: their defaults, their ranges, and the state that they call for. */
#include "train/optimizer.h"

#include "rewrite/stages.h"
#include "runtime/session.h"
#include <math.h>
#include <string.h>

typedef struct StateSlot {
    const char *name; /* PyTorch's */
    Setting needs;    /* it is kept only if this is not zero; SETTING_LR for always */
} StateSlot;

typedef struct Method {
    const char *name;
    sard_optional_float defaults[SETTING_COUNT]; /* set for each setting that it has */
    StateSlot state[3];
} Method;

#define HAS(setting, value) [SETTING_##setting] = {value, true}
#define HAS_BETAS HAS(BETA1, 0.9), HAS(BETA2, 0.999)

static const Method METHODS[] = {
    [SARD_OPTIMIZER_SGD] = {"SGD",
                            {HAS(LR, 1e-3), HAS(WEIGHT_DECAY, 0), HAS(MOMENTUM, 0),
                             HAS(DAMPENING, 0), HAS(NESTEROV, 0)},
                            {{"momentum_buffer", SETTING_MOMENTUM}}},
    [SARD_OPTIMIZER_ADAM] = {"Adam",
                             {HAS(LR, 1e-3), HAS(WEIGHT_DECAY, 0), HAS_BETAS, HAS(EPS, 1e-8),
                              HAS(AMSGRAD, 0)},
                             {{"exp_avg"}, {"exp_avg_sq"}, {"max_exp_avg_sq", SETTING_AMSGRAD}}},
    [SARD_OPTIMIZER_ADAMW] = {"AdamW",
                              {HAS(LR, 1e-3), HAS(WEIGHT_DECAY, 1e-2), HAS_BETAS, HAS(EPS, 1e-8),
                               HAS(AMSGRAD, 0)},
                              {{"exp_avg"}, {"exp_avg_sq"}, {"max_exp_avg_sq", SETTING_AMSGRAD}}},
    [SARD_OPTIMIZER_ADAMAX] = {"Adamax",
                               {HAS(LR, 2e-3), HAS(WEIGHT_DECAY, 0), HAS_BETAS, HAS(EPS, 1e-8)},
                               {{"exp_avg"}, {"exp_inf"}}},
    [SARD_OPTIMIZER_LAMB] = {"Lamb",
                             {HAS(LR, 1e-3), HAS(WEIGHT_DECAY, 1e-2), HAS_BETAS, HAS(EPS, 1e-6)},
                             {{"exp_avg"}, {"exp_avg_sq"}}},
    [SARD_OPTIMIZER_RMSPROP] = {"RMSprop",
                                {HAS(LR, 1e-2), HAS(WEIGHT_DECAY, 0), HAS(ALPHA, 0.99),
                                 HAS(EPS, 1e-8), HAS(MOMENTUM, 0), HAS(CENTERED, 0)},
                                {{"square_avg"},
                                 {"grad_avg", SETTING_CENTERED},
                                 {"momentum_buffer", SETTING_MOMENTUM}}},
    [SARD_OPTIMIZER_ADAGRAD] = {"Adagrad",
                                {HAS(LR, 1e-2), HAS(WEIGHT_DECAY, 0), HAS(LR_DECAY, 0),
                                 HAS(INITIAL_ACCUMULATOR, 0), HAS(EPS, 1e-10)},
                                {{"sum"}}},
    [SARD_OPTIMIZER_ADADELTA] = {"Adadelta",
                                 {HAS(LR, 1), HAS(WEIGHT_DECAY, 0), HAS(RHO, 0.9), HAS(EPS, 1e-6)},
                                 {{"square_avg"}, {"acc_delta"}}},
    [SARD_OPTIMIZER_CUSTOM] = {"custom", {HAS(LR, 1e-3), HAS(WEIGHT_DECAY, 0)}},
};

static Status check_range(const char *name, double value, bool is_decay, Error *error) {
    if (value >= 0 && value < (is_decay ? 1 : INFINITY))
        return SARD_OK;
    return FAIL(error, SARD_INVALID_ARGUMENT,
                "the optimizer's %s must be zero or more and %s, not %g", name,
                is_decay ? "less than 1" : "finite", value);
}

Status check_learning_rate(double lr, Error *error) {
    return check_range("lr", lr, false, error);
}

static Status apply_settings(Optimizer *optimizer, const sard_optimizer *given, Error *error) {
    const struct {
        const char *name;
        sard_optional_float option;
        bool is_decay;
    } settings[SETTING_COUNT] = {
        [SETTING_LR] = {"lr", given->lr},
        [SETTING_WEIGHT_DECAY] = {"weight_decay", given->weight_decay},
        [SETTING_MOMENTUM] = {"momentum", given->momentum},
        [SETTING_DAMPENING] = {"dampening", given->dampening},
        [SETTING_NESTEROV] = {"nesterov", {given->nesterov}},
        [SETTING_BETA1] = {"beta1", given->beta1, true},
        [SETTING_BETA2] = {"beta2", given->beta2, true},
        [SETTING_EPS] = {"eps", given->eps},
        [SETTING_AMSGRAD] = {"amsgrad", {given->amsgrad}},
        [SETTING_ALPHA] = {"alpha", given->alpha, true},
        [SETTING_CENTERED] = {"centered", {given->centered}},
        [SETTING_LR_DECAY] = {"lr_decay", given->lr_decay},
        [SETTING_INITIAL_ACCUMULATOR] = {"initial_accumulator_value",
                                         given->initial_accumulator_value},
        [SETTING_RHO] = {"rho", given->rho, true},
    };
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (!SARD_IS_SET(settings[i].option))
            continue;
        if (!METHODS[optimizer->kind].defaults[i].is_set)
            return FAIL(error, SARD_INVALID_ARGUMENT, "%s is not a setting of %s", settings[i].name,
                        optimizer->name);
        TRY(check_range(settings[i].name, settings[i].option.value, settings[i].is_decay, error));
        optimizer->settings[i] = settings[i].option.value;
    }
    return SARD_OK;
}

static Status start_custom(Optimizer *optimizer, const sard_optimizer *given, Error *error) {
    if (!given->update)
        return FAIL(error, SARD_INVALID_ARGUMENT, "a custom optimizer needs an update rule");
    if (given->state.count > MAX_STATE)
        return FAIL(error, SARD_INVALID_ARGUMENT, "an optimizer keeps %d tensors at most, not %zu",
                    MAX_STATE, given->state.count);
    optimizer->name = given->name ? given->name : optimizer->name;
    for (size_t i = 0; i < given->state.count; i++) {
        optimizer->state_names[i] = given->state.items[i];
        for (size_t earlier = 0; earlier < i; earlier++)
            if (!strcmp(given->state.items[earlier], given->state.items[i]))
                return FAIL(error, SARD_INVALID_ARGUMENT, "the optimizer's state has '%s' twice",
                            given->state.items[i]);
    }
    return SARD_OK;
}

static Status start(Optimizer *optimizer, const sard_optimizer *given, Error *error) {
    if (given->kind < SARD_OPTIMIZER_SGD || given->kind >= COUNT_OF(METHODS))
        return FAIL(error, SARD_INVALID_ARGUMENT, "%d is not a kind of optimizer",
                    (int)given->kind);
    *optimizer = (Optimizer){given->kind, METHODS[given->kind].name};
    for (int i = 0; i < SETTING_COUNT; i++)
        optimizer->settings[i] = METHODS[given->kind].defaults[i].value;
    return given->kind == SARD_OPTIMIZER_CUSTOM ? start_custom(optimizer, given, error) : SARD_OK;
}

Status configure_optimizer(Optimizer *optimizer, const sard_optimizer *given, Error *error) {
    if (given->kind != SARD_OPTIMIZER_INHERITED || !optimizer->name)
        TRY(start(optimizer, given, error));
    if (given->update && given->kind != SARD_OPTIMIZER_CUSTOM)
        return FAIL(error, SARD_INVALID_ARGUMENT, "only a custom optimizer has an update rule");
    TRY(apply_settings(optimizer, given, error));
    const double *settings = optimizer->settings;
    if (settings[SETTING_NESTEROV] != 0 &&
        (settings[SETTING_MOMENTUM] == 0 || settings[SETTING_DAMPENING] != 0))
        return FAIL(error, SARD_INVALID_ARGUMENT,
                    "Nesterov momentum needs a momentum, and no dampening");
    const StateSlot *slots = METHODS[optimizer->kind].state;
    for (size_t i = 0; i < COUNT_OF(METHODS->state) && slots[i].name; i++)
        optimizer->state_names[i] =
            slots[i].needs == SETTING_LR || settings[slots[i].needs] != 0 ? slots[i].name : NULL;
    return SARD_OK;
}

Status adopt_update_rule(Optimizer *optimizer, const Model *rule, Arena *arena, Error *error) {
    Graph *graph = graph_new(arena, symbols_new(arena));
    optimizer->name = arena_format(arena, "%s", optimizer->name);
    TRY_MEMORY(graph && optimizer->name, error);
    for (int i = 0; i < MAX_STATE && optimizer->state_names[i]; i++) {
        optimizer->state_names[i] = arena_format(arena, "%s", optimizer->state_names[i]);
        TRY_MEMORY(optimizer->state_names[i], error);
    }
    Builder b = builder_on(graph, error);
    Import import = {.builder = &b};
    TRY(prepare_model(rule, arena, &import.model, error));
    TRY(import_fetches(&import, SARD_NO_NAMES));
    TRY(normalise(&graph, error));
    for (size_t i = 0; i < graph->nodes.count; i++)
        graph->nodes.items[i]->phase = PHASE_UPDATE;
    optimizer->rule = graph;
    return SARD_OK;
}
