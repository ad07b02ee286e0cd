/* The optimizers of ai.onnx.preview.training. After the rate and the step count, their inputs are
 * all the weights, all the gradients, and then each kind of state; the outputs lack the gradients.
 */
#include "ir/builder.h"
#include "ir/infer.h"

#include <string.h>

enum { RATE, STEP, FIRST_TENSOR };
enum { MOST_STATES = 2, FIRST_STATE = 2 };

/* One weight's update. The rate and the step are float64 scalars. */
typedef struct Update {
    Value *rate, *step;
    Value *weight, *gradient, *states[MOST_STATES];
} Update;

typedef struct Method {
    int state_count;
    /* Replaces the weight and the states. */
    void (*apply)(Builder *b, const Node *node, Update *u);
} Method;

static bool has_mode(const Node *node, const char *mode) {
    return !strcmp(node_string(node, "mode", "standard"), mode);
}

static Status infer_weight(Infer *in, int weight, int count) {
    const Facts *const *own = in->inputs + FIRST_TENSOR + weight;
    int end = in->input_count - FIRST_TENSOR;
    DimList shape = {0};
    for (int i = 0; i < end; i += count) {
        if (own[i]->dtype != own[0]->dtype)
            return INFER_FAIL(in, "weight %d, its gradient and its state differ in type", weight);
        TRY(infer_broadcast(in, &shape, own[i]->rank, own[i]->dims));
    }
    for (int i = weight; i < in->output_count; i += count)
        TRY(infer_output(in, i, own[0]->dtype, shape.count, shape.at));
    return SARD_OK;
}

static Status infer(Infer *in) {
    const Method *method = in->node->op->details;
    int kinds = FIRST_STATE + method->state_count, count = (in->input_count - FIRST_TENSOR) / kinds;
    if (in->input_count != FIRST_TENSOR + count * kinds || in->output_count != count * (kinds - 1))
        return INFER_FAIL(in, "it needs %d inputs and %d outputs for each weight", kinds,
                          kinds - 1);
    for (int i = RATE; i <= STEP; i++)
        if (facts_shape_is_fixed(in->inputs[i]) && facts_fixed_count(in->inputs[i]) != 1)
            return INFER_FAIL(in, "its rate and its step count must be scalars");
    if (!has_mode(in->node, "standard") && !has_mode(in->node, "nesterov"))
        return INFER_FAIL(in, "its mode must be 'standard' or 'nesterov'");
    for (int weight = 0; weight < count; weight++)
        TRY(infer_weight(in, weight, count));
    return SARD_OK;
}

#define NUMBER(value) build_scalar(b, SARD_FLOAT64, value)

/* x times a float64 scalar. */
static Value *scaled(Builder *b, Value *x, Value *factor) {
    return OP(b, "Mul", x, build_cast(b, factor, x->facts.dtype));
}

static Value *averaged(Builder *b, Value *average, Value *x, double decay) {
    return OP(b, "Add", scaled(b, average, NUMBER(decay)), scaled(b, x, NUMBER(1 - decay)));
}

static Value *over_root(Builder *b, const Node *node, Value *x, Value *squares) {
    Value *epsilon = build_scalar_like(b, x, node_float(node, "epsilon", 1e-6F));
    return OP(b, "Div", x, OP(b, "Add", OP(b, "Sqrt", squares), epsilon));
}

static Value *after_first_step(Builder *b, const Update *u, Value *factor) {
    return OP(b, "Where", OP(b, "Greater", u->step, NUMBER(0)), factor, NUMBER(1));
}

static void descend(Builder *b, Update *u, Value *direction, Value *rate) {
    u->weight = OP(b, "Sub", u->weight, scaled(b, direction, rate));
}

static void adagrad(Builder *b, const Node *node, Update *u) {
    Value *decay = OP(b, "Mul", u->step, NUMBER(node_float(node, "decay_factor", 0)));
    u->states[0] = OP(b, "Add", u->states[0], OP(b, "Mul", u->gradient, u->gradient));
    descend(b, u, over_root(b, node, u->gradient, u->states[0]),
            OP(b, "Div", u->rate, OP(b, "Add", decay, NUMBER(1))));
}

static Value *bias_of(Builder *b, const Update *u, double decay) {
    return after_first_step(b, u, OP(b, "Sub", NUMBER(1), OP(b, "Pow", NUMBER(decay), u->step)));
}

static void adam(Builder *b, const Node *node, Update *u) {
    double alpha = node_float(node, "alpha", 0.9F), beta = node_float(node, "beta", 0.999F);
    Value *correction = OP(b, "Div", OP(b, "Sqrt", bias_of(b, u, beta)), bias_of(b, u, alpha));
    u->states[0] = averaged(b, u->states[0], u->gradient, alpha);
    u->states[1] = averaged(b, u->states[1], OP(b, "Mul", u->gradient, u->gradient), beta);
    descend(b, u, over_root(b, node, u->states[0], u->states[1]),
            OP(b, "Mul", u->rate, correction));
    u->weight = scaled(b, u->weight, NUMBER(1 - node_float(node, "norm_coefficient_post", 0)));
}

static void momentum(Builder *b, const Node *node, Update *u) {
    Value *alpha = NUMBER(node_float(node, "alpha", 0));
    Value *beta = after_first_step(b, u, NUMBER(node_float(node, "beta", 0)));
    Value *velocity = OP(b, "Add", scaled(b, u->states[0], alpha), scaled(b, u->gradient, beta));
    u->states[0] = velocity;
    if (has_mode(node, "nesterov"))
        velocity = OP(b, "Add", u->gradient, scaled(b, velocity, alpha));
    descend(b, u, velocity, u->rate);
}

static Value *scalar_input(Builder *b, const Node *node, int index) {
    return build_reshape(b, build_cast(b, node->inputs[index], SARD_FLOAT64),
                         build_ints(b, 0, NULL));
}

static void expand(Builder *b, const Node *node, Value **results) {
    const Method *method = node->op->details;
    int count = node->output_count / (1 + method->state_count);
    Value *rate = scalar_input(b, node, RATE), *step = scalar_input(b, node, STEP);
    Value *regularisation = NUMBER(node_float(node, "norm_coefficient", 0));
    for (int weight = 0; weight < count; weight++) {
        Value *const *own = node->inputs + FIRST_TENSOR + weight;
        Update u = {rate, step, own[0],
                    OP(b, "Add", own[count], scaled(b, own[0], regularisation))};
        for (int i = 0, at = FIRST_STATE * count; i < method->state_count; i++, at += count)
            u.states[i] = own[at];
        method->apply(b, node, &u);
        results[weight] = u.weight;
        for (int i = 0; i < method->state_count; i++)
            results[weight + (1 + i) * count] =
                OP(b, "Expand", u.states[i], build_shape(b, u.weight));
    }
}

#define OPTIMIZER(type, ...)                                                                       \
    {                                                                                              \
        .name = "ai.onnx.preview.training." type, .oldest = 1, .infer = infer, .expand = expand,   \
        .details = &(const Method) {                                                               \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

OPERATORS(preview_optimizers) = {
    OPTIMIZER("Adagrad", 1, adagrad),
    OPTIMIZER("Adam", 2, adam),
    OPTIMIZER("Momentum", 1, momentum),
    END_OF_OPERATORS,
};
