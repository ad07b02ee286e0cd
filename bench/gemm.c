/* MatMul on two threads beside the processor's FMA peak, measured in alternating rounds. Prints one
 * line of JSON for each shape. Both factors are inputs, so the time includes packing. With
 * --peak it measures only the peak. */
#include "base/machine.h"
#include "base/pool.h"
#include "base/random.h"
#include "simd/kernels.h"
#include <sard/sard.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 2, ROUNDS = 41, PEAK_TASKS = 16, PEAK_ROUNDS_PER_TASK = 400000 };

static void require(sard_status status, sard_error **error) {
    if (status != SARD_OK) {
        fprintf(stderr, "%s\n", sard_error_message(*error));
        exit(1);
    }
}

static sard_tensor *random_matrix(int64_t rows, int64_t columns) {
    sard_tensor *tensor;
    sard_error *error;
    require(sard_tensor_new(SARD_FLOAT32, 2, (int64_t[]){rows, columns}, &tensor, &error), &error);
    for (int64_t i = 0; i < rows * columns; i++)
        ((float *)sard_tensor_data(tensor))[i] =
            (float)random_uniform((uint64_t)rows, (uint64_t)i) - 0.5F;
    return tensor;
}

static void record_kernel(void *seconds, const sard_kernel_time *time) {
    *(double *)seconds += time->seconds;
}

static sard_session *product_session(int64_t m, int64_t k, int64_t n, double *seconds) {
    sard_builder *b = sard_builder_new(0);
    sard_value *left = sard_input(b, "a", SARD_FLOAT32, SARD_SHAPE(m, k));
    sard_value *right = sard_input(b, "b", SARD_FLOAT32, SARD_SHAPE(k, n));
    sard_output(b, sard_op(b, "MatMul", SARD_VALUES(left, right), SARD_NO_ATTRIBUTES), NULL);
    sard_model *model;
    sard_session *session;
    sard_error *error;
    require(sard_builder_finish(b, &model, &error), &error);
    sard_compute_options options =
        SARD_COMPUTE_OPTIONS(.threads = THREADS, .on_kernel = record_kernel, .user = seconds);
    require(sard_session_new(model, &options, &session, &error), &error);
    sard_model_free(model);
    sard_builder_free(b);
    return session;
}

static void saturate(void *operations, int64_t task, int thread) {
    (void)thread;
    ((double *)operations)[task] = kernels_chosen()->saturate(PEAK_ROUNDS_PER_TASK);
}

static double peak_flops(Pool *pool) {
    double operations[PEAK_TASKS], start = machine_seconds();
    pool_run(pool, PEAK_TASKS, saturate, operations);
    return PEAK_TASKS * operations[0] / (machine_seconds() - start);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values) {
    qsort(values, ROUNDS, sizeof *values, ascending);
    return values[ROUNDS / 2];
}

static void measure(int64_t m, int64_t k, int64_t n, Pool *pool) {
    double seconds, achieved[ROUNDS], peak[ROUNDS];
    sard_session *session = product_session(m, k, n, &seconds);
    sard_tensor *a = random_matrix(m, k), *b = random_matrix(k, n), *product;
    sard_error *error;
    for (int round = 0; round < ROUNDS; round++) {
        peak[round] = peak_flops(pool);
        /* The first run wakes the session's threads and outlasts the other pool's spinning. */
        for (int run = 0; run < 2; run++) {
            seconds = 0;
            require(sard_session_run(session, SARD_FEEDS({"a", a}, {"b", b}), SARD_NO_NAMES,
                                     &product, &error),
                    &error);
            sard_tensor_free(product);
        }
        achieved[round] = 2.0 * (double)(m * k * n) / seconds;
    }
    printf("{\"m\": %d, \"k\": %d, \"n\": %d, \"gflops\": %.1f, \"peak_gflops\": %.1f}\n", (int)m,
           (int)k, (int)n, median(achieved) / 1e9, median(peak) / 1e9);
    sard_tensor_free(a);
    sard_tensor_free(b);
    sard_session_free(session);
}

static void measure_peak(Pool *pool) {
    double peak[ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        peak[round] = peak_flops(pool);
    printf("{\"peak_gflops\": %.1f}\n", median(peak) / 1e9);
}

int main(int argc, char **argv) {
    static Error failure;
    Pool *pool;
    require(pool_new(THREADS, &pool, &failure), &(sard_error *){&failure});
    if (argc > 1 && !strcmp(argv[1], "--peak")) {
        measure_peak(pool);
    } else {
        measure(2048, 384, 1536, pool);
        measure(2048, 1536, 384, pool);
        measure(1024, 1024, 1024, pool);
        measure(128, 784, 512, pool);
    }
    pool_free(pool);
    return 0;
}
