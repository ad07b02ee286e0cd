/* A plug-in with the Snake activation, y = x + sin(a x)^2 / a, which learns one frequency for each
 * element of the last axis. The gradient is a second custom operator and a few of ONNX's.
 *
 *     cc -shared -fPIC -Iinclude examples/plugins/snake.c -o snake.so -lm
 *     sard train model.onnx --plugin snake.so ...
 */
#include <math.h>
#include <sard/opset21.h>
#include <sard/sard.h>

#define EXAMPLE_DOMAIN "com.example"

/* The outputs start out like x, which is right for both operators. */
static const char *infer(const sard_infer_call *call) {
    const sard_facts *x = &call->inputs[0], *a = &call->inputs[1];
    if (x->rank < 1 || a->rank != 1 || sard_sizes_differ(a->sizes[0], x->sizes[x->rank - 1]))
        return "it needs one frequency for each element of the last axis";
    return NULL;
}

static size_t count_of(const sard_tensor *tensor) {
    return sard_tensor_bytes(tensor) / sizeof(float);
}

static const char *snake(const sard_kernel_call *call) {
    const float *x = sard_tensor_data(call->inputs[0]), *a = sard_tensor_data(call->inputs[1]);
    float *y = sard_tensor_data(call->outputs[0]);
    size_t count = count_of(call->inputs[0]), width = count_of(call->inputs[1]);
    for (size_t i = 0; i < count; i++) {
        float frequency = a[i % width], sine = sinf(frequency * x[i]);
        if (frequency == 0)
            return "a frequency is zero";
        y[i] = x[i] + sine * sine / frequency;
    }
    return NULL;
}

/* Each element's derivatives by x and by its frequency. */
static const char *slopes(const sard_kernel_call *call) {
    const float *x = sard_tensor_data(call->inputs[0]), *a = sard_tensor_data(call->inputs[1]);
    float *by_x = sard_tensor_data(call->outputs[0]), *by_a = sard_tensor_data(call->outputs[1]);
    size_t count = count_of(call->inputs[0]), width = count_of(call->inputs[1]);
    for (size_t i = 0; i < count; i++) {
        float frequency = a[i % width], sine = sinf(frequency * x[i]);
        float doubled = sinf(2 * frequency * x[i]);
        by_x[i] = 1 + doubled;
        by_a[i] = (x[i] * doubled - sine * sine / frequency) / frequency;
    }
    return NULL;
}

static const char *grad(const sard_grad_call *call) {
    sard_builder *b = call->builder;
    sard_value *slope[2], *dy = call->dy[0];
    sard_op_outputs(b, EXAMPLE_DOMAIN, "SnakeSlopes", SARD_VALUES(call->inputs[0], call->inputs[1]),
                    SARD_NO_ATTRIBUTES, slope, 2);
    sard_value *rows = sard_Flatten(b, sard_Mul(b, dy, slope[1]), .axis = SARD_INT(-1));
    sard_value *first_axis = sard_Constant(b, .value_ints = SARD_INTS(0));
    call->dx[0] = sard_Mul(b, dy, slope[0]);
    call->dx[1] = sard_ReduceSum(b, rows, first_axis, .keepdims = SARD_INT(0));
    return NULL;
}

sard_status sard_plugin_init(sard_error **error) {
    sard_operator forward = SARD_OPERATOR(.domain = EXAMPLE_DOMAIN, .op_type = "Snake", .inputs = 2,
                                          .dtypes = SARD_DTYPE_BIT(SARD_FLOAT32), .infer = infer,
                                          .kernel = snake, .grad = grad);
    sard_operator backward =
        SARD_OPERATOR(.domain = EXAMPLE_DOMAIN, .op_type = "SnakeSlopes", .inputs = 2, .outputs = 2,
                      .dtypes = SARD_DTYPE_BIT(SARD_FLOAT32), .infer = infer, .kernel = slopes);
    sard_status status = sard_register_operator(&forward, error);
    return status == SARD_OK ? sard_register_operator(&backward, error) : status;
}
