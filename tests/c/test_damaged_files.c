/* Every truncation of a model, and damage to each of its bytes, through all that takes a model. The
 * sanitizers are the chief check. */
#include "network.h"

/* A damaged size may be valid, and only too large to run here. */
enum { MOST_BYTES = 1 << 20 };

typedef struct Tally {
    int refused, ran, trained;
} Tally;

static bool runs(const sard_model *model, Batch batch, const sard_compute_options *compute) {
    sard_session *session = NULL;
    sard_tensor *y = NULL;
    sard_feeds feeds = SARD_FEEDS({"x", batch.x});
    double flops;
    size_t bytes;
    bool has_run = sard_session_new(model, compute, &session, NULL) == SARD_OK &&
                   sard_session_cost(session, feeds, &flops, &bytes, NULL) == SARD_OK &&
                   bytes < MOST_BYTES &&
                   sard_session_run(session, feeds, SARD_NAMES("y"), &y, NULL) == SARD_OK;
    sard_tensor_free(y);
    sard_session_free(session);
    return has_run;
}

static bool trains(const sard_model *model, Batch batch, const sard_compute_options *compute) {
    sard_trainer *trainer = NULL;
    sard_train_options options =
        SARD_TRAIN_OPTIONS(.loss = sard_cross_entropy("y", "labels"), .compute = compute);
    bool has_trained = sard_trainer_new(model, &options, &trainer, NULL) == SARD_OK &&
                       sard_trainer_step(trainer, BATCH_FEEDS(batch), NULL, NULL) == SARD_OK;
    sard_trainer_free(trainer);
    return has_trained;
}

static void check_saves_and_loads(const sard_model *model) {
    sard_tensor *bytes;
    sard_model *again;
    CHECK_OK(sard_model_to_bytes(model, &bytes, &error));
    CHECK_OK(
        sard_model_from_bytes(sard_tensor_data(bytes), sard_tensor_bytes(bytes), &again, &error));
    sard_model_free(again);
    sard_tensor_free(bytes);
    CHECK_OK(sard_model_to_text(model, SIZE_MAX, &bytes, &error));
    sard_tensor_free(bytes);
}

static bool is_called_invalid(const uint8_t *data, size_t size) {
    sard_problems *problems;
    sard_problem_kind worst = 0;
    CHECK_OK(sard_diagnose_bytes(data, size, &problems, &error));
    sard_problem(problems, 0, &worst);
    sard_problems_free(problems);
    return worst == SARD_PROBLEM_INVALID;
}

static void try_everything(const uint8_t *data, size_t size, Batch batch, Tally *tally) {
    sard_model *model, *gradient = NULL;
    sard_compute_options compute = SARD_COMPUTE_OPTIONS(.threads = 1);
    sard_status status = sard_model_from_bytes(data, size, &model, NULL);
    CHECK(is_called_invalid(data, size) || status != SARD_INVALID_MODEL);
    if (status != SARD_OK) {
        tally->refused++;
        return;
    }
    check_saves_and_loads(model);
    if (sard_grad(model, sard_value_loss("y"), SARD_NO_NAMES, &gradient, NULL) == SARD_OK)
        check_saves_and_loads(gradient);
    if (runs(model, batch, &compute)) {
        tally->ran++;
        tally->trained += trains(model, batch, &compute);
    }
    sard_model_free(gradient);
    sard_model_free(model);
}

int main(void) {
    sard_model *model = new_network();
    sard_tensor *bytes;
    CHECK_OK(sard_model_to_bytes(model, &bytes, &error));
    uint8_t *data = sard_tensor_data(bytes);
    size_t size = sard_tensor_bytes(bytes);
    Batch batch = new_batch(2);

    Tally cut = {0}, damaged = {0};
    for (size_t at = 0; at < size; at++) {
        try_everything(data, at, batch, &cut);
        uint8_t original = data[at];
        const int others[] = {0, original + 1, original - 1, 0x7f, (int)draw(0, 0xff)};
        for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
            data[at] = (uint8_t)others[i];
            try_everything(data, size, batch, &damaged);
        }
        data[at] = original;
    }
    CHECK(cut.refused == (int)size);
    CHECK(damaged.refused > 0 && damaged.trained > 0 && damaged.ran < 5 * (int)size);
    batch_free(batch);
    sard_tensor_free(bytes);
    sard_model_free(model);
}
