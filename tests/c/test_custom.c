/* Custom operators and printing, through the public headers. */
#include "check.h"
#include <pthread.h>
#include <sard/graphcore.h>
#include <sard/opset21.h>

enum { THREADS = 4, NAMES_PER_THREAD = 20, LONGEST_TEXT = 256 };

/* Repeat(x) is the vector x, `times` times over. */
static const char *infer_repeat(const sard_infer_call *call) {
    int64_t times;
    CHECK_OK(sard_node_get_int(call->node, "times", 0, &times, &error));
    if (call->inputs[0].rank != 1)
        return "it takes a vector";
    call->outputs[0].sizes[0] =
        sard_size_combine(call, call->inputs[0].sizes[0], SARD_SIZE_MULTIPLY, SARD_SIZE(times));
    return NULL;
}

static const char *repeat(const sard_kernel_call *call) {
    size_t bytes = sard_tensor_bytes(call->inputs[0]);
    char *y = sard_tensor_data(call->outputs[0]);
    for (size_t at = 0; at < sard_tensor_bytes(call->outputs[0]); at += bytes)
        memcpy(y + at, sard_tensor_data(call->inputs[0]), bytes);
    return NULL;
}

static const char *repeat_grad(const sard_grad_call *call) {
    sard_builder *b = call->builder;
    int64_t times;
    CHECK_OK(sard_node_get_int(call->node, "times", 0, &times, &error));
    sard_value *shape = sard_Constant(b, .value_ints = SARD_INTS(times, -1));
    sard_value *first_axis = sard_Constant(b, .value_ints = SARD_INTS(0));
    call->dx[0] =
        sard_ReduceSum(b, sard_Reshape(b, call->dy[0], shape), first_axis, .keepdims = SARD_INT(0));
    return NULL;
}

static const char *expand_square(const sard_expand_call *call) {
    call->outputs[0] = sard_Mul(call->builder, call->inputs[0], call->inputs[0]);
    return NULL;
}

static sard_value *add_custom(sard_builder *b, const char *type, sard_value *x) {
    sard_value *y;
    sard_op_outputs(b, "test", type, SARD_VALUES(x), SARD_NO_ATTRIBUTES, &y, 1);
    return y;
}

static void collect(void *user, const char *text) {
    size_t length = strlen(user);
    snprintf((char *)user + length, LONGEST_TEXT - length, "%s\n", text);
}

static sard_model *build_model(void) {
    sard_builder *b = sard_builder_new(0);
    sard_value *x = sard_input(b, "x", SARD_FLOAT32, SARD_SHAPE(SARD_DIM("n")));
    sard_value *repeated = add_custom(b, "Repeat", x);
    char size[LONGEST_TEXT];
    sard_value_size_text(repeated, 0, size, sizeof size);
    CHECK(!strcmp(size, "2*n"));
    sard_value *shown = sard_graphcore_PrintTensor(b, repeated, .title = "h", .digits = SARD_INT(0),
                                                   .separator = SARD_INT(','));
    sard_output(b, sard_ReduceSum(b, add_custom(b, "Square", shown), .keepdims = SARD_INT(0)), "y");
    sard_model *model;
    CHECK_OK(sard_builder_model(b, &model, &error));
    add_custom(b, "Repeat", sard_input(b, "matrix", SARD_FLOAT32, SARD_SHAPE(2, 2)));
    CHECK_STATUS(sard_builder_check(b, &error), SARD_INVALID_MODEL, "it takes a vector");
    sard_builder_free(b);
    return model;
}

static void check_printed(const sard_model *model, const sard_tensor *x, const char *output,
                          sard_names print, const char *expected) {
    char text[LONGEST_TEXT] = "";
    sard_session *session;
    sard_tensor *result;
    CHECK_OK(sard_session_new(
        model,
        &SARD_COMPUTE_OPTIONS(.threads = 1, .on_print = collect, .user = text, .print = print),
        &session, &error));
    CHECK_OK(sard_session_run(session, SARD_FEEDS({"x", x}), SARD_NAMES(output), &result, &error));
    CHECK(!strcmp(text, expected));
    sard_tensor_free(result);
    sard_session_free(session);
}

static void test_gradient_and_printing(void) {
    CHECK_OK(sard_register_operator(
        &SARD_OPERATOR(.domain = "test", .op_type = "Repeat", .inputs = 1,
                       .attributes = SARD_ATTRIBUTES(SARD_ATTR_INT("times", 2)),
                       .infer = infer_repeat, .kernel = repeat, .grad = repeat_grad),
        &error));
    CHECK_OK(sard_register_operator(
        &SARD_OPERATOR(.domain = "test", .op_type = "Square", .inputs = 1, .expand = expand_square),
        &error));
    sard_model *model = build_model(), *gradient;
    CHECK_OK(sard_grad(model, sard_value_loss("y"), SARD_NAMES("x"), &gradient, &error));

    sard_tensor *x;
    const float data[] = {1, 3};
    CHECK_OK(sard_tensor_borrow(SARD_FLOAT32, 1, (int64_t[]){2}, data, &x, &error));
    check_printed(model, x, "y", SARD_NO_NAMES, "h: [1,3,1,3]\n");
    /* A gradient model is standard ONNX, so it has lost the model's own prints. */
    check_printed(gradient, x, "Gradient___x", SARD_NAMES("Gradient___x"),
                  "Gradient___x: [4.0000000 12.000000]\n");
    sard_model_free(gradient);
    sard_model_free(model);
    sard_tensor_free(x);
}

/* Every thread registers the same names, and uses each at once. */
static void *register_and_build(void *unused) {
    for (int i = 0; i < NAMES_PER_THREAD; i++) {
        char type[LONGEST_TEXT];
        snprintf(type, sizeof type, "Square%d", i);
        CHECK_OK(sard_register_operator(
            &SARD_OPERATOR(.domain = "test", .op_type = type, .inputs = 1, .expand = expand_square),
            &error));
        sard_builder *b = sard_builder_new(0);
        sard_value *y = add_custom(b, type, sard_input(b, "x", SARD_FLOAT32, SARD_SHAPE(i)));
        CHECK(sard_value_size(y, 0) == i);
        sard_builder_free(b);
    }
    return unused;
}

static void test_concurrent_registration(void) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        CHECK(!pthread_create(&threads[i], NULL, register_and_build, NULL));
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    CHECK(!strcmp(sard_custom_operator(NAMES_PER_THREAD - 1), "test.Square19"));
    CHECK(!sard_custom_operator(NAMES_PER_THREAD));
}

int main(void) {
    test_concurrent_registration();
    test_gradient_and_printing();
    CHECK_STATUS(
        sard_register_operator(&SARD_OPERATOR(.domain = "test", .op_type = "Idle"), &error),
        SARD_INVALID_ARGUMENT, "either a kernel or an expansion");
    CHECK_STATUS(sard_load_plugin(NULL, &error), SARD_INVALID_ARGUMENT, "'path' is NULL");
    return 0;
}
