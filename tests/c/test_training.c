/* A whole recipe from C: an optimizer of the user's, groups, a schedule, and resuming a fit. */
#include "network.h"

#include <unistd.h>

enum { EPOCHS = 4, STOP_AFTER = 7 };

typedef struct Run {
    sard_trainer *trainer;
    int64_t stop_after;
    sard_progress last;
} Run;

static void signed_momentum(void *user, sard_builder *b, sard_update *u) {
    (void)user;
    u->state[0] = NODE(b, "Mean", u->state[0], u->gradient);
    u->weight = NODE(b, "Sub", u->weight, NODE(b, "Mul", NODE(b, "Sign", u->state[0]), u->lr));
}

static bool should_stop(void *user) {
    const Run *run = user;
    return run->stop_after && sard_trainer_steps(run->trainer) == run->stop_after;
}

static void remember(void *user, const sard_progress *progress) {
    ((Run *)user)->last = *progress;
}

static void start(Run *run, const sard_model *model) {
    sard_compute_options compute = SARD_COMPUTE_OPTIONS(.should_stop = should_stop, .user = run);
    sard_train_options options =
        SARD_TRAIN_OPTIONS(.loss = sard_cross_entropy("y", "labels", .label_smoothing = 0.05),
                           .optimizer = sard_custom_optimizer(.lr = SARD_FLOAT(0.05),
                                                              .update = signed_momentum,
                                                              .state = SARD_NAMES("mean")),
                           .groups =
                               SARD_GROUPS({"k", sard_lamb(.lr = SARD_FLOAT(0.02))},
                                           {"b", sard_optimizer_settings(.lr = SARD_FLOAT(0.1))}),
                           .schedule = sard_cosine_schedule(.warmup = 2), .clip_norm = 1,
                           .compute = &compute);
    CHECK_OK(sard_trainer_new(model, &options, &run->trainer, &error));
}

static sard_status fit(Run *run, Batch data, const char *checkpoint, bool resume,
                       sard_error **error) {
    sard_fit_options options =
        SARD_FIT_OPTIONS(.epochs = EPOCHS, .batch_size = 8, .eval = BATCH_FEEDS(data),
                         .keep_best = true, .checkpoint = checkpoint, .resume = resume,
                         .on_progress = remember, .user = run);
    return sard_trainer_fit(run->trainer, BATCH_FEEDS(data), &options, error);
}

static void check_same_weights(const sard_trainer *a, const sard_trainer *b) {
    const char *name;
    for (size_t i = 0; (name = sard_trainer_parameter(a, i)); i++) {
        const sard_tensor *weight = sard_trainer_weight(a, name);
        CHECK(!memcmp(sard_tensor_data(weight), sard_tensor_data(sard_trainer_weight(b, name)),
                      sard_tensor_bytes(weight)));
    }
}

static sard_status get_once(void *data, int64_t index, sard_feeds *batch) {
    if (!index)
        *batch = *(const sard_feeds *)data;
    return SARD_OK;
}

/* The step model outlives its trainer, and its loss is that of the trainer's next step. */
static void check_step_model(sard_trainer *trainer, Batch data) {
    sard_model *model;
    sard_session *session;
    sard_tensor *result;
    sard_feeds feeds = BATCH_FEEDS(data);
    sard_metrics metrics = SARD_METRICS();
    CHECK_OK(sard_trainer_step_model(trainer, &model, &error));
    CHECK_OK(sard_trainer_evaluate_batches(trainer, &SARD_BATCHES(.get = get_once, .user = &feeds),
                                           &metrics, &error));
    sard_trainer_free(trainer);
    CHECK_OK(sard_session_new(model, NULL, &session, &error));
    CHECK_OK(sard_session_run(session, feeds, SARD_NAMES("loss"), &result, &error));
    double difference = *(float *)sard_tensor_data(result) - metrics.loss;
    CHECK(difference < 1e-5 && difference > -1e-5 && metrics.accuracy > 0.9);
    sard_tensor_free(result);
    sard_session_free(session);
    sard_model_free(model);
}

int main(void) {
    char path[] = "checkpoint-XXXXXX";
    CHECK(close(mkstemp(path)) == 0);
    sard_model *model = new_network();
    Batch data = new_batch(37);
    Run straight = {0}, stopped = {.stop_after = STOP_AFTER}, resumed = {0};
    start(&straight, model);
    start(&stopped, model);
    start(&resumed, model);
    CHECK_OK(fit(&straight, data, NULL, false, &error));
    CHECK_STATUS(fit(&stopped, data, path, false, &error), SARD_CANCELLED, "after 7 steps");
    CHECK_OK(fit(&resumed, data, path, true, &error));
    CHECK(resumed.last.epoch == EPOCHS && resumed.last.loss == straight.last.loss);
    check_same_weights(resumed.trainer, straight.trainer);

    sard_trainer *other;
    sard_train_options plain = SARD_TRAIN_OPTIONS(.loss = sard_huber("y", "target"));
    CHECK_OK(sard_trainer_new(model, &plain, &other, &error));
    CHECK_STATUS(sard_trainer_load_checkpoint(other, path, &error), SARD_INVALID_DATA, "not AdamW");
    sard_trainer_free(other);
    plain.loss = sard_l1("y", "target", .shift = 1);
    CHECK_STATUS(sard_trainer_new(model, &plain, &other, &error), SARD_INVALID_ARGUMENT,
                 "shift is not a setting");

    unlink(path);
    sard_model_free(model);
    sard_trainer_free(straight.trainer);
    sard_trainer_free(stopped.trainer);
    check_step_model(resumed.trainer, data);
    batch_free(data);
    return 0;
}
