/* Does a piece of work again and again, with another of its allocations failing each time. It must
 * then report that memory ran out, or give its usual result. It must give that result when it is
 * tried again on the same objects, and freeing those must give everything back. */
#ifndef SARD_TESTS_SWEEP_H
#define SARD_TESTS_SWEEP_H

#include "allocator.h"
#include "base/checksum.h"
#include "base/limits.h"
#include "ir/tensor.h"

#include <execinfo.h>
#include <limits.h>
#include <unistd.h>

enum { MOST_RESULTS = 32, MOST_FRAMES = 48, MOST_REQUESTS = 1 << 20, STACK_SLOTS = 1 << 22 };

typedef struct Subject {
    const char *name, *path;
    const sard_model *model;
    sard_feeds feeds;
} Subject;

/* All that a piece of work makes. */
typedef struct Work {
    const Subject *subject;
    sard_model *source, *model; /* the first is the result only without the second */
    sard_session *session;
    sard_stream *stream;
    sard_trainer *trainer;
    sard_tensor *results[MOST_RESULTS];
    double number;
} Work;

typedef Status (*Action)(Work *work, sard_error **error);

typedef struct Stage {
    const char *name;
    Action act;
    Action prepare; /* what comes before it, and does not fail; may be NULL */
    bool varies;    /* its result, from run to run or when it is tried again */
} Stage;

static struct {
    int telling_frames; /* the innermost, with the allocator's own, by which calls are told apart */
    long most_for_every; /* in work of more requests, only the first of each call fails */
    bool is_first[MOST_REQUESTS], is_stack_seen[STACK_SLOTS];
    const char *subject, *stage;
    void *failed_stack[MOST_FRAMES];
    int failed_frames;
    long trials, faults;
} sweeper;

static void report_fault(const char *what) {
    fprintf(stderr, "%s, %s, allocation %ld: %s\n", sweeper.subject, sweeper.stage,
            allocator.first_failure, what);
    backtrace_symbols_fd(sweeper.failed_stack, sweeper.failed_frames, STDERR_FILENO);
    sweeper.faults++;
}

static void note_call(long number) {
    void *stack[MOST_FRAMES];
    int frames = backtrace(stack, sweeper.telling_frames);
    uint64_t key = 0;
    for (int i = 0; i < frames; i++) /* the low bits are the same wherever the program is loaded */
        key = mix_bits(key + ((uintptr_t)stack[i] & 0xfff));
    bool *is_seen = &sweeper.is_stack_seen[key % STACK_SLOTS];
    CHECK(number < MOST_REQUESTS);
    sweeper.is_first[number] = !*is_seen;
    *is_seen = true;
}

static void note_failed_stack(long number) {
    if (number == allocator.first_failure)
        sweeper.failed_frames = backtrace(sweeper.failed_stack, MOST_FRAMES);
}

static uint32_t add_tensor(uint32_t sum, const sard_tensor *tensor) {
    if (!tensor)
        return sum;
    sum = checksum_add(sum, tensor->shape, (size_t)tensor->rank * sizeof *tensor->shape);
    return sard_dtype_bits(tensor->dtype) && tensor->dtype < SARD_SEQUENCE
               ? checksum_add(sum, tensor->data, sard_tensor_bytes(tensor))
               : sum;
}

static uint32_t result_of(const Work *work) {
    uint32_t sum = checksum_add(0, &work->number, sizeof work->number);
    for (size_t i = 0; i < MOST_RESULTS; i++)
        sum = add_tensor(sum, work->results[i]);
    const char *name;
    for (size_t i = 0; work->trainer && (name = sard_trainer_parameter(work->trainer, i)); i++)
        sum = add_tensor(sum, sard_trainer_weight(work->trainer, name));
    sard_tensor *bytes = NULL;
    if (work->model || work->source)
        CHECK_OK(sard_model_to_bytes(work->model ? work->model : work->source, &bytes, &error));
    sum = add_tensor(sum, bytes);
    sard_tensor_free(bytes);
    return sum;
}

static void work_free(Work *work) {
    sard_model_free(work->source);
    sard_model_free(work->model);
    sard_session_free(work->session);
    sard_stream_free(work->stream);
    sard_trainer_free(work->trainer);
    for (size_t i = 0; i < MOST_RESULTS; i++)
        sard_tensor_free(work->results[i]);
}

typedef struct Outcome {
    Status status;
    uint32_t result;
    long requests;
} Outcome;

static Outcome watch(const Stage *stage, Work *work, void (*on_request)(long), sard_error **error) {
    allocator.requests = 0;
    allocator.on_request = on_request;
    Outcome outcome = {stage->act(work, error), 0, allocator.requests};
    allocator.on_request = NULL;
    allocator.last_failure = 0;
    outcome.result = stage->varies ? 0 : result_of(work);
    return outcome;
}

static bool is_same(Outcome a, Outcome b) {
    return a.status == b.status && a.result == b.result;
}

static void check_recovery(const Stage *stage, Work *work, Outcome usual, const char *message) {
    if (!strstr(message, "memory") && !strstr(message, "thread"))
        report_fault(message);
    /* Past its first update, a step counts as taken. */
    bool has_stepped = sard_trainer_steps(work->trainer) > 0;
    Outcome again = watch(stage, work, NULL, NULL);
    if (has_stepped ? again.status != SARD_OK : !is_same(again, usual))
        report_fault("trying again did not give the usual result");
}

static void try_failing(const Stage *stage, const Subject *subject, Outcome usual, long first,
                        long last) {
    long held = allocator.held;
    size_t bytes_held = memory_held();
    Work work = {subject};
    sard_error *error = NULL;
    CHECK(!stage->prepare || stage->prepare(&work, NULL) == SARD_OK);
    allocator.first_failure = first;
    allocator.last_failure = last;
    Outcome outcome = watch(stage, &work, note_failed_stack, &error);
    if (outcome.status != SARD_OUT_OF_MEMORY && !is_same(outcome, usual))
        report_fault(error ? sard_error_message(error) : "it gave another result");
    if (outcome.status == SARD_OUT_OF_MEMORY)
        check_recovery(stage, &work, usual, sard_error_message(error));
    sard_error_free(error);
    work_free(&work);
    if (allocator.held != held || memory_held() != bytes_held)
        report_fault("something was not given back");
    sweeper.trials++;
}

static void sweep(const Stage *stage, const Subject *subject) {
    Work work = {subject};
    sweeper.subject = subject->name;
    sweeper.stage = stage->name;
    bool is_prepared = !stage->prepare || stage->prepare(&work, NULL) == SARD_OK;
    Outcome usual = is_prepared ? watch(stage, &work, note_call, NULL) : (Outcome){0};
    work_free(&work);
    /* A model from outside may be one that a stage refuses. */
    check_that(subject->path || (is_prepared && usual.status == SARD_OK), subject->name, 0,
               stage->name);
    for (long number = 1; number <= usual.requests; number++) {
        if (sweeper.is_first[number] || usual.requests <= sweeper.most_for_every)
            try_failing(stage, subject, usual, number, number);
        if (sweeper.is_first[number]) /* and memory stays short */
            try_failing(stage, subject, usual, number, LONG_MAX);
    }
}

#endif
