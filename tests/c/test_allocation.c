/* Work on shapes that have been seen calls no allocator, and any call to one may fail. The linker
 * sends each call through here. */
#include "network.h"
#include "runtime/session.h"

#include <errno.h>
#include <stdatomic.h>

static atomic_long allocations;
static long failing_allocation; /* counted from 1 */

#define COUNTED(Result, name, parameters, arguments, failure)                                      \
    Result __real_##name parameters;                                                               \
    Result __wrap_##name parameters {                                                              \
        return ++allocations == failing_allocation ? (failure) : __real_##name arguments;          \
    }

COUNTED(void *, malloc, (size_t size), (size), NULL)
COUNTED(void *, calloc, (size_t count, size_t size), (count, size), NULL)
COUNTED(void *, realloc, (void *old, size_t size), (old, size), NULL)
COUNTED(int, posix_memalign, (void **at, size_t alignment, size_t size), (at, alignment, size),
        ENOMEM)

static void test_training(const Batch *batches, size_t count) {
    sard_model *model = new_network();
    sard_trainer *trainer;
    sard_train_options options = SARD_TRAIN_OPTIONS(.loss = sard_cross_entropy("y", "labels"),
                                                    .compute = &SARD_COMPUTE_OPTIONS(.threads = 2));
    CHECK_OK(sard_trainer_new(model, &options, &trainer, &error));
    for (int pass = 0; pass < 3; pass++) {
        allocations = 0;
        CHECK_OK(sard_trainer_set_lr(trainer, 0.01 / (pass + 1), &error));
        for (size_t i = 0; i < count; i++)
            CHECK_OK(sard_trainer_step(trainer, BATCH_FEEDS(batches[i]), NULL, &error));
        CHECK((allocations > 0) == (pass == 0));
    }
    sard_trainer_free(trainer);
    sard_model_free(model);
}

static Status ignore_outputs(void *context, const Tensor *outputs, size_t count, Error *error) {
    (void)context, (void)outputs, (void)count, (void)error;
    return SARD_OK;
}

/* The second input has one example, so most runs break the assumption that the sizes are equal. The
 * engine is called directly, since the public function allocates the caller's results. */
static void test_inference(const Batch *batches, size_t count) {
    sard_model *network = new_network(), *model;
    sard_builder *b = sard_builder_from_model(network);
    sard_value *other =
        sard_input(b, "other", SARD_FLOAT32, SARD_SHAPE(SARD_DIM("n"), 1, SIDE, SIDE));
    sard_output(b, NODE(b, "Add", sard_builder_value(b, "x"), other), "sum");
    sard_session *session;
    CHECK_OK(sard_builder_finish(b, &model, &error));
    CHECK_OK(sard_session_new(model, NULL, &session, &error));
    for (int pass = 0; pass < 3; pass++) {
        allocations = 0;
        for (size_t i = 0; i < count; i++) {
            Request request = {.feeds = SARD_FEEDS({"x", batches[i].x}, {"other", batches[0].x})};
            CHECK(engine_run(session->engine, &request, ignore_outputs, NULL, &(Error){0}) ==
                  SARD_OK);
        }
        CHECK((allocations > 0) == (pass == 0));
    }
    sard_session_free(session);
    sard_builder_free(b);
    sard_model_free(model);
    sard_model_free(network);
}

typedef struct Handles {
    sard_tensor *bytes, *y;
    sard_model *loaded, *gradient, *tuned;
    sard_trainer *trainer;
} Handles;

static Status use_everything(const sard_model *model, Batch batch, Handles *h) {
    sard_train_options options = SARD_TRAIN_OPTIONS(.loss = sard_cross_entropy("y", "labels"));
    TRY(sard_model_to_bytes(model, &h->bytes, NULL));
    TRY(sard_model_from_bytes(sard_tensor_data(h->bytes), sard_tensor_bytes(h->bytes), &h->loaded,
                              NULL));
    TRY(sard_grad(h->loaded, options.loss, SARD_NO_NAMES, &h->gradient, NULL));
    TRY(sard_trainer_new(h->loaded, &options, &h->trainer, NULL));
    TRY(sard_trainer_fit(h->trainer, BATCH_FEEDS(batch), NULL, NULL));
    TRY(sard_trainer_run(h->trainer, BATCH_FEEDS(batch), SARD_NO_NAMES, &h->y, NULL));
    return sard_trainer_model(h->trainer, &h->tuned, NULL);
}

static void test_running_out_of_memory(Batch batch) {
    sard_model *model = new_network();
    do {
        Handles h = {0};
        allocations = 0;
        failing_allocation++;
        Status status = use_everything(model, batch, &h);
        CHECK(status == SARD_OK ||
              (status == SARD_OUT_OF_MEMORY && allocations >= failing_allocation));
        sard_tensor_free(h.bytes);
        sard_tensor_free(h.y);
        sard_model_free(h.loaded);
        sard_model_free(h.gradient);
        sard_model_free(h.tuned);
        sard_trainer_free(h.trainer);
    } while (allocations >= failing_allocation);
    failing_allocation = 0;
    sard_model_free(model);
}

int main(void) {
    Batch batches[] = {new_batch(1), new_batch(64), new_batch(7), new_batch(500)};
    test_training(batches, COUNT_OF(batches));
    test_inference(batches, COUNT_OF(batches));
    test_running_out_of_memory(batches[2]);
    for (size_t i = 0; i < COUNT_OF(batches); i++)
        batch_free(batches[i]);
}
