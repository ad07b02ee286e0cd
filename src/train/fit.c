/* Training and evaluating on a whole data set, batch by batch. */
#include "base/machine.h"
#include "base/random.h"
#include "train/trainer.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { DEFAULT_BATCH_SIZE = 64 };

/* Cuts a data set into batches. Only one batch is ever copied, so the data may be a mapped file. */
typedef struct Batches {
    sard_feeds data, batch;
    Tensor *tensors; /* of the batch */
    int64_t examples, size;
    int64_t *order; /* NULL for the data's own */
} Batches;

static Status count_examples(sard_feeds data, int64_t *examples, Error *error) {
    if (!data.count)
        return FAIL(error, SARD_INVALID_DATA, "the data has no arrays");
    for (size_t i = 0; i < data.count; i++) {
        sard_feed feed = data.items[i];
        if (feed.tensor->rank == 0 || !dtype_width(feed.tensor->dtype))
            return FAIL(error, SARD_INVALID_DATA, "'%s', %s %s, cannot be cut into batches",
                        feed.name, dtype_name(feed.tensor->dtype),
                        tensor_shape_text(feed.tensor).text);
        *examples = data.items[0].tensor->shape[0];
        if (feed.tensor->shape[0] != *examples)
            return FAIL(error, SARD_INVALID_DATA,
                        "'%s' has %" PRId64 " examples, but '%s' has %" PRId64, data.items[0].name,
                        *examples, feed.name, feed.tensor->shape[0]);
    }
    return *examples ? SARD_OK : FAIL(error, SARD_INVALID_DATA, "the data has no examples");
}

static Status batches_init(Batches *batches, sard_feeds data, int64_t size, Arena *arena,
                           Error *error) {
    if (size < 0)
        return FAIL(error, SARD_INVALID_ARGUMENT, "the batch size must be positive, not %" PRId64,
                    size);
    *batches = (Batches){.data = data, .tensors = NEW_ARRAY(arena, Tensor, data.count)};
    TRY(count_examples(data, &batches->examples, error));
    batches->size = MIN(size ? size : DEFAULT_BATCH_SIZE, batches->examples);
    sard_feed *feeds = NEW_ARRAY(arena, sard_feed, data.count);
    TRY_MEMORY(feeds && batches->tensors, error);
    for (size_t i = 0; i < data.count; i++) {
        Tensor *tensor = &batches->tensors[i];
        *tensor = *data.items[i].tensor;
        tensor->shape[0] = batches->size;
        tensor->data = arena_buffer(arena, tensor_bytes(tensor));
        TRY_MEMORY(tensor->data, error);
        feeds[i] = (sard_feed){data.items[i].name, tensor};
    }
    batches->batch = (sard_feeds){feeds, data.count};
    return SARD_OK;
}

/* Fills the batch that begins at `first`, and gives its size. */
static int64_t load_batch(Batches *batches, int64_t first) {
    int64_t size = MIN(batches->size, batches->examples - first);
    for (size_t i = 0; i < batches->data.count; i++) {
        Tensor *tensor = &batches->tensors[i];
        size_t row = (size_t)tensor_span(tensor, 1, tensor->rank) * dtype_width(tensor->dtype);
        tensor->shape[0] = size;
        for (int64_t j = 0; row && j < size; j++) {
            size_t example = (size_t)(batches->order ? batches->order[first + j] : first + j);
            memcpy((char *)tensor->data + (size_t)j * row,
                   (const char *)batches->data.items[i].tensor->data + example * row, row);
        }
    }
    return size;
}

static void shuffle(int64_t *order, int64_t count, uint64_t key) {
    for (int64_t i = 0; i < count; i++) {
        int64_t other = (int64_t)(random_bits(key, (uint64_t)i) % (uint64_t)(i + 1));
        order[i] = order[other];
        order[other] = i;
    }
}

typedef struct Totals {
    double *of_output;
    const LossList *losses;
    int64_t batch_size;
} Totals;

/* A loss that the model computes itself is taken to be its batch's mean. */
static Status add_to_totals(void *context, const Tensor *outputs, size_t count, Error *error) {
    (void)error;
    const Totals *totals = context;
    for (size_t i = 0; i < count; i++) {
        bool is_mean = totals->losses->items[i / OUTPUTS_PER_LOSS_TERM].kind == SARD_LOSS_VALUE;
        totals->of_output[i] +=
            tensor_real_at(&outputs[i], 0) * (double)(is_mean ? totals->batch_size : 1);
    }
    return SARD_OK;
}

static void summarise(const Totals *totals, sard_metrics *metrics) {
    *metrics = (sard_metrics){.struct_size = sizeof *metrics, .accuracy = NAN};
    for (size_t i = totals->losses->count; i-- > 0;) {
        const double *term = totals->of_output + i * OUTPUTS_PER_LOSS_TERM;
        double sum = term[0], weight = term[1], correct = term[2];
        metrics->loss += totals->losses->items[i].scale * sum / fmax(weight, 1);
        if (totals->losses->items[i].kind == SARD_LOSS_CROSS_ENTROPY) {
            metrics->accuracy = correct / weight;
            metrics->labels = weight;
        }
    }
}

/* Evaluates the examples before `end`. */
static Status evaluate(Trainer *trainer, Batches *batches, int64_t end, Arena *arena,
                       sard_metrics *metrics, Error *error) {
    size_t outputs = trainer->losses.count * OUTPUTS_PER_LOSS_TERM;
    Totals totals = {NEW_ARRAY(arena, double, outputs), &trainer->losses};
    TRY_MEMORY(totals.of_output, error);
    for (int64_t first = 0; first < end; first += batches->size) {
        totals.batch_size = load_batch(batches, first);
        TRY(engine_run(trainer->engine, &(Request){FOR_EVALUATION, batches->batch}, add_to_totals,
                       &totals, error));
    }
    summarise(&totals, metrics);
    return SARD_OK;
}

Status trainer_evaluate(Trainer *trainer, sard_feeds data, int64_t batch_size,
                        sard_metrics *metrics, Error *error) {
    Arena arena = {0};
    /* A whole batch counts as one example, with no arrays to cut. */
    Batches batches = {.batch = data, .examples = 1, .size = 1};
    Status status = batch_size == SARD_WHOLE_BATCH
                        ? SARD_OK
                        : batches_init(&batches, data, batch_size, &arena, error);
    if (status == SARD_OK)
        status = evaluate(trainer, &batches, batches.examples, &arena, metrics, error);
    arena_free(&arena);
    return status;
}

typedef struct Fit {
    Trainer *trainer;
    const sard_fit_options *options;
    Batches training, held_out;
    Arena arena;
    Error *error;
} Fit;

static Status in_held_out_data(Status status, Error *error) {
    if (status != SARD_OK && status != SARD_CANCELLED)
        error_add_context(error, "in the held-out data");
    return status;
}

static Status run_epoch(Fit *fit, sard_progress progress) {
    Batches *batches = &fit->training;
    sard_metrics metrics;
    double start = machine_seconds(), loss_sum = 0;
    if (batches->order)
        shuffle(batches->order, batches->examples,
                random_bits(~fit->trainer->seed, fit->trainer->epochs_done));
    for (progress.step = 1; progress.step <= progress.steps; progress.step++) {
        int64_t first = (progress.step - 1) * batches->size, size = load_batch(batches, first);
        double loss;
        Status status = trainer_step(fit->trainer, batches->batch, &loss, fit->error);
        if (status != SARD_OK) {
            error_add_context(fit->error, "epoch %" PRIu64 ", batch %" PRId64,
                              fit->trainer->epochs_done + 1, progress.step);
            return status;
        }
        loss_sum += loss * (double)size;
        progress.loss = loss_sum / (double)(first + size);
        if (progress.step == progress.steps && fit->options->eval.count) {
            TRY(in_held_out_data(evaluate(fit->trainer, &fit->held_out, fit->held_out.examples,
                                          &fit->arena, &metrics, fit->error),
                                 fit->error));
            progress.eval = &metrics;
        }
        progress.seconds = machine_seconds() - start;
        if (fit->options->on_progress)
            fit->options->on_progress(fit->options->user, &progress);
    }
    fit->trainer->epochs_done++;
    return SARD_OK;
}

/* Tries one batch now, so that data of the wrong shape does not cost an epoch. */
static Status prepare_held_out(Fit *fit) {
    sard_metrics metrics;
    TRY(batches_init(&fit->held_out, fit->options->eval, fit->options->batch_size, &fit->arena,
                     fit->error));
    return evaluate(fit->trainer, &fit->held_out, fit->held_out.size, &fit->arena, &metrics,
                    fit->error);
}

static Status run_epochs(Fit *fit, sard_feeds data) {
    const sard_fit_options *options = fit->options;
    if (options->epochs < 0)
        return FAIL(fit->error, SARD_INVALID_ARGUMENT, "epochs must be positive, not %" PRId64,
                    options->epochs);
    TRY(batches_init(&fit->training, data, options->batch_size, &fit->arena, fit->error));
    if (options->eval.count)
        TRY(in_held_out_data(prepare_held_out(fit), fit->error));
    if (!options->keep_order) {
        fit->training.order = NEW_ARRAY(&fit->arena, int64_t, fit->training.examples);
        TRY_MEMORY(fit->training.order, fit->error);
    }
    sard_progress progress = {.epochs = MAX(options->epochs, 1),
                              .steps = divide_up(fit->training.examples, fit->training.size)};
    for (progress.epoch = 1; progress.epoch <= progress.epochs; progress.epoch++)
        TRY(run_epoch(fit, progress));
    return SARD_OK;
}

Status trainer_fit(Trainer *trainer, sard_feeds data, const sard_fit_options *options,
                   Error *error) {
    Fit fit = {.trainer = trainer, .options = options, .error = error};
    Status status = run_epochs(&fit, data);
    arena_free(&fit.arena);
    return status;
}
