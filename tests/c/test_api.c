/* The public API, as a C program uses and misuses it. */
#include "network.h"

#include <math.h>
#include <unistd.h>

#define CLASSIFY sard_cross_entropy("y", "labels")
#define CHECK_NULL_REFUSED(call) CHECK_STATUS(call, SARD_INVALID_ARGUMENT, "NULL")

enum { EXAMPLES = 30 };

static void count_epoch(void *epochs, const sard_progress *progress) {
    CHECK((progress->eval != NULL) == (progress->step == progress->steps));
    *(int *)epochs += progress->eval != NULL;
}

static void train_and_save(Batch data, const char *path) {
    sard_model *model = new_network();
    sard_trainer *trainer;
    sard_train_options options =
        SARD_TRAIN_OPTIONS(.loss = CLASSIFY, .optimizer = sard_adamw(.lr = SARD_FLOAT(0.05)));
    CHECK_OK(sard_trainer_new(model, &options, &trainer, &error));
    sard_model_free(model);

    int epochs = 0;
    double first_loss;
    sard_metrics metrics = SARD_METRICS();
    sard_fit_options fit =
        SARD_FIT_OPTIONS(.epochs = 10, .batch_size = 8, .eval = BATCH_FEEDS(data),
                         .on_progress = count_epoch, .user = &epochs);
    CHECK_OK(sard_trainer_step(trainer, BATCH_FEEDS(data), &first_loss, &error));
    CHECK_OK(sard_trainer_fit(trainer, BATCH_FEEDS(data), &fit, &error));
    CHECK_OK(sard_trainer_evaluate(trainer, BATCH_FEEDS(data), 0, &metrics, &error));
    CHECK(epochs == 10 && metrics.loss < first_loss / 2);
    CHECK(metrics.accuracy == 1 && metrics.labels == EXAMPLES);
    CHECK_OK(sard_trainer_save_model(trainer, path, &error));
    sard_trainer_free(trainer);
}

static void test_build_train_save_load_run(Batch data) {
    char path[] = "tuned-XXXXXX";
    CHECK(close(mkstemp(path)) == 0);
    train_and_save(data, path);
    sard_model *model;
    sard_session *session;
    sard_tensor *y;
    CHECK_OK(sard_model_load(path, &model, &error));
    CHECK(unlink(path) == 0);
    CHECK_OK(sard_session_new(model, NULL, &session, &error));
    sard_model_free(model);
    CHECK_OK(sard_session_run(session, SARD_FEEDS({"x", data.x}), SARD_NO_NAMES, &y, &error));
    sard_session_free(session);
    CHECK(sard_tensor_rank(y) == 2 && sard_tensor_shape(y)[0] == EXAMPLES);
    const float *scores = sard_tensor_data(y);
    for (size_t i = 0; i < EXAMPLES; i++)
        CHECK((scores[CLASSES * i + 1] > scores[CLASSES * i]) == i % CLASSES);
    sard_tensor_free(y);
    CHECK_STATUS(sard_model_load(path, &model, &error), SARD_IO_ERROR, path);
}

static void test_a_gradient_model_is_whole(const sard_model *model) {
    sard_model *gradient;
    CHECK_OK(sard_grad(model, CLASSIFY, SARD_NAMES("w"), &gradient, &error));
    CHECK_OK(sard_model_check(gradient, &error));
    const sard_value *output = sard_model_output(gradient, 2);
    CHECK(!strcmp(sard_value_name(output), "Gradient___w") && sard_value_size(output, 1) == 8);
    sard_model_free(gradient);
}

static void test_the_builder_s_first_error_sticks(void) {
    sard_model *model;
    sard_builder *b = sard_builder_new(0);
    sard_value *x = sard_input(b, "x", SARD_FLOAT32, SARD_SHAPE(2, 3));
    CHECK(!sard_output(b, NODE(b, "Relu", NODE(b, "MatMul", x, x)), "y"));
    CHECK_STATUS(sard_builder_finish(b, &model, &error), SARD_INVALID_MODEL, "inner sizes");
    CHECK_STATUS(sard_builder_take_error(b, &error), SARD_INVALID_MODEL, "MatMul");
    CHECK(!sard_op(b, "Relu", (sard_values){NULL, 1}, SARD_NO_ATTRIBUTES));
    CHECK_NULL_REFUSED(sard_builder_take_error(b, &error));
    CHECK(!sard_input(b, "z", SARD_FLOAT32, (sard_shape){NULL, 1}));
    CHECK_STATUS(sard_builder_check(b, &error), SARD_INVALID_ARGUMENT, "'z'");
    sard_builder_free(b);
    CHECK(!sard_input(NULL, "x", SARD_FLOAT32, SARD_SCALAR_SHAPE));
    CHECK(sard_builder_finish(NULL, &model, NULL) == SARD_OUT_OF_MEMORY);
}

static void test_null_arguments(const sard_model *model, Batch data) {
    sard_model *made;
    sard_session *session;
    sard_trainer *trainer;
    sard_tensor *tensor;
    CHECK_NULL_REFUSED(sard_model_load(NULL, &made, &error));
    CHECK_NULL_REFUSED(sard_model_from_bytes(NULL, 1, &made, &error));
    CHECK_NULL_REFUSED(sard_model_save(model, NULL, &error));
    CHECK_NULL_REFUSED(sard_model_to_bytes(model, NULL, &error));
    CHECK_NULL_REFUSED(sard_model_check(NULL, &error));
    CHECK_NULL_REFUSED(sard_tensor_new(SARD_FLOAT32, 1, NULL, &tensor, &error));
    CHECK_NULL_REFUSED(sard_tensor_borrow(SARD_FLOAT32, SIZES(1), NULL, &tensor, &error));
    CHECK_NULL_REFUSED(sard_grad(model, CLASSIFY, SARD_NAMES(NULL), &made, &error));
    CHECK_NULL_REFUSED(sard_session_new(NULL, NULL, &session, &error));
    CHECK_NULL_REFUSED(sard_trainer_step(NULL, BATCH_FEEDS(data), NULL, &error));
    CHECK_STATUS(sard_trainer_new(model, NULL, &trainer, &error), SARD_INVALID_ARGUMENT, "loss");

    CHECK_OK(sard_session_new(model, NULL, &session, &error));
    CHECK_NULL_REFUSED(sard_session_run(session, BATCH_FEEDS(data), SARD_NO_NAMES, NULL, &error));
    CHECK_STATUS(sard_session_run(session, SARD_FEEDS({"x", NULL}), SARD_NO_NAMES, &tensor, &error),
                 SARD_INVALID_ARGUMENT, "no tensor");
    sard_feeds twice = SARD_FEEDS({"x", data.x}, {"x", data.x});
    CHECK(sard_session_run(session, twice, SARD_NO_NAMES, &tensor, NULL) == SARD_INVALID_ARGUMENT);
    sard_session_free(session);
}

static void test_getters_and_frees_accept_null(void) {
    CHECK(!sard_model_input(NULL, 0) && !sard_model_output(NULL, 0) && !sard_model_node(NULL, 0));
    CHECK(!sard_model_opset(NULL, 0, NULL) && !sard_model_metadata(NULL, 0, NULL));
    CHECK(!sard_model_parameter(NULL, 0) && !sard_node_input(NULL, 0) && !*sard_node_name(NULL));
    CHECK(!sard_trainer_parameter(NULL, 0) && !sard_trainer_weight(NULL, "w"));
    CHECK(!sard_tensor_data(sard_value_data(NULL)) && !sard_tensor_bytes(NULL));
    sard_model_free(NULL);
    sard_builder_free(NULL);
    sard_session_free(NULL);
    sard_trainer_free(NULL);
    sard_tensor_free(NULL);
}

static void test_options_of_other_versions(const sard_model *model) {
    sard_session *session;
    sard_compute_options options = SARD_COMPUTE_OPTIONS(.device = "beyond the end");
    options.struct_size = offsetof(sard_compute_options, device);
    CHECK_OK(sard_session_new(model, &options, &session, &error));
    sard_session_free(session);
    options.struct_size = 0;
    CHECK_STATUS(sard_session_new(model, &options, &session, &error), SARD_INVALID_ARGUMENT,
                 "struct_size");

    struct {
        sard_compute_options known;
        int64_t added;
    } newer = {{.struct_size = sizeof newer}, 0};
    CHECK_OK(sard_session_new(model, &newer.known, &session, &error));
    sard_session_free(session);
    newer.added = 1;
    CHECK_STATUS(sard_session_new(model, &newer.known, &session, &error), SARD_UNSUPPORTED,
                 "does not have");
}

static bool read_flag(void *flag) {
    return *(bool *)flag;
}

static void test_a_step_that_fails_changes_nothing(const sard_model *model, Batch data) {
    bool should_stop = true;
    sard_trainer *trainer;
    sard_train_options options =
        SARD_TRAIN_OPTIONS(.loss = CLASSIFY,
                           .compute = &SARD_COMPUTE_OPTIONS(.should_stop = read_flag,
                                                            .user = &should_stop));
    CHECK_OK(sard_trainer_new(model, &options, &trainer, &error));
    CHECK_STATUS(sard_trainer_step(trainer, BATCH_FEEDS(data), NULL, &error), SARD_CANCELLED, "");
    should_stop = false;
    Batch broken = new_batch(1);
    for (int i = 0; i < PIXELS; i++)
        ((float *)sard_tensor_data(broken.x))[i] = NAN;
    CHECK_STATUS(sard_trainer_step(trainer, BATCH_FEEDS(broken), NULL, &error), SARD_NOT_FINITE,
                 "NaN");
    for (size_t i = 0; sard_model_parameter(model, i); i++) {
        const sard_value *stored = sard_model_parameter(model, i);
        const sard_tensor *now = sard_trainer_weight(trainer, sard_value_name(stored));
        CHECK(now && !memcmp(sard_tensor_data(now), sard_tensor_data(sard_value_data(stored)),
                             sard_tensor_bytes(now)));
    }
    batch_free(broken);
    sard_trainer_free(trainer);
}

int main(void) {
    Batch data = new_batch(EXAMPLES);
    sard_model *model = new_network();
    test_build_train_save_load_run(data);
    test_a_gradient_model_is_whole(model);
    test_the_builder_s_first_error_sticks();
    test_null_arguments(model, data);
    test_getters_and_frees_accept_null();
    test_options_of_other_versions(model);
    test_a_step_that_fails_changes_nothing(model, data);
    sard_model_free(model);
    batch_free(data);
}
