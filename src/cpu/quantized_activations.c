/* QuantizeLinear, DequantizeLinear and DynamicQuantizeLinear, for bytes with one scale. */
#include "cpu/quantized.h"

enum { DATA, SCALE, ZERO };

typedef struct Parts {
    int64_t total, size, count;
} Parts;

static bool is_bytes(const Value *value) {
    return value->facts.dtype == SARD_INT8 || value->facts.dtype == SARD_UINT8;
}

static bool has_one_scale(const Node *node) {
    const Value *scale = node->inputs[SCALE], *zero = node_input(node, ZERO);
    return scale->facts.dtype == SARD_FLOAT32 && facts_fixed_count(&scale->facts) == 1 &&
           (!zero || facts_fixed_count(&zero->facts) == 1);
}

static bool accepts_quantizer(const Node *node) {
    return has_one_scale(node) && node->inputs[DATA]->facts.dtype == SARD_FLOAT32 &&
           is_bytes(node->outputs[0]) && !node_int(node, "precision", 0);
}

static bool accepts_dequantizer(const Node *node) {
    return has_one_scale(node) && is_bytes(node->inputs[DATA]);
}

static bool accepts_dynamic(const Node *node) {
    return node->output_count == 3;
}

/* The scratch is for the lowest and the highest of each part. */
static Status bind(Setup *setup) {
    Parts parts = {tensor_count(setup->inputs[DATA])};
    parts.size = round_up(items_per_task(parts.total, 1, setup->threads), CACHE_LINE);
    parts.count = divide_up(parts.total, parts.size);
    reserve_floats(&setup->scratch_bytes, 2 * parts.count);
    return setup_keep(setup, &parts, sizeof parts);
}

static Range part_of(const Job *job, int64_t task) {
    const Parts *parts = job->parameters;
    return piece(parts->total, parts->size, task);
}

/* A dynamic quantizer has its scale and zero point among its outputs. */
static ByteScale scale_of(const Job *job, const Tensor *bytes) {
    bool is_dynamic = job->call->io.output_count > ZERO;
    const void *zero = is_dynamic ? job_output(job, ZERO) : job_input(job, ZERO);
    uint8_t flip = flip_of(bytes->dtype);
    return (ByteScale){is_dynamic ? *job_output(job, SCALE) : *job_input(job, SCALE),
                       (float)((zero ? *(const uint8_t *)zero : 0) ^ flip), flip};
}

static void quantize_task(void *context, int64_t task, int thread) {
    (void)thread;
    const Job *job = context;
    const Tensor *y = job->call->io.outputs[DATA];
    Range part = part_of(job, task);
    quantized_simd()->to_bytes(part.count, job_input(job, DATA) + part.first, scale_of(job, y),
                               (uint8_t *)y->data + part.first);
}

static void dequantize_task(void *context, int64_t task, int thread) {
    (void)thread;
    const Job *job = context;
    const Tensor *x = job->call->io.inputs[DATA];
    Range part = part_of(job, task);
    quantized_simd()->from_bytes(part.count, (const uint8_t *)x->data + part.first,
                                 scale_of(job, x), job->output + part.first);
}

static void measure_task(void *context, int64_t task, int thread) {
    (void)thread;
    const Job *job = context;
    Range part = part_of(job, task);
    float *extremes = (float *)job->call->scratch + 2 * task;
    extremes[0] = extremes[1] = 0;
    quantized_simd()->find_extremes(part.count, job_input(job, DATA) + part.first, extremes);
}

static void run_quantizer(const Job *job) {
    job_run(job, ((const Parts *)job->parameters)->count, quantize_task);
}

static void run_dequantizer(const Job *job) {
    job_run(job, ((const Parts *)job->parameters)->count, dequantize_task);
}

static void run_dynamic(const Job *job) {
    const Parts *parts = job->parameters;
    float extremes[2] = {0, 0};
    job_run(job, parts->count, measure_task);
    quantized_simd()->find_extremes(2 * parts->count, job->call->scratch, extremes);
    float scale = extremes[1] > extremes[0] ? (extremes[1] - extremes[0]) / UINT8_MAX : 1;
    *job_output(job, SCALE) = scale;
    quantized_simd()->to_bytes(1, &(float){-extremes[0]}, (ByteScale){scale},
                               (uint8_t *)job_output(job, ZERO));
    run_quantizer(job);
}

const Kernel QUANTIZE = {"QuantizeLinear", accepts_quantizer, bind, run_quantizer,
                         .gives_integers = true};
const Kernel DEQUANTIZE = {"DequantizeLinear", accepts_dequantizer, bind, run_dequantizer};
const Kernel DYNAMIC_QUANTIZE = {"DynamicQuantizeLinear", accepts_dynamic, bind, run_dynamic,
                                 .gives_integers = true};
