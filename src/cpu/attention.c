/* Attention and its gradient. A task has one head of one example, and goes through its queries in
 * blocks whose scores fit in L2. The backward pass computes them again, so they are never stored.
 */
#include "cpu/few_queries.h"
#include "cpu/pack.h"

enum { QUERY, KEY, VALUE, MASK, MOST_BLOCK_ROWS = 22 * TILE_ROWS };

typedef struct Attention {
    int64_t batch, queries, keys, heads, key_size, value_size;
    int first_input; /* the gradient has dy in front */
    float scale;
    bool zeroes_nan;
    HeadStrides strides[MASK];
    int64_t mask_strides[4];
    int64_t block_rows, score_stride;
    int64_t query_parts, part_rows; /* forwards, when there are too few heads to share out */
    /* In a thread's scratch. */
    int64_t turned_keys, values, scores, plain_keys, score_gradients, packed_rows;
} Attention;

static bool accepts_grad(const Node *node) {
    return node->output_count == 3;
}

static Attention describe(const Setup *setup, int first_input) {
    const Tensor *const *x = setup->inputs + first_input;
    Attention a = {
        x[QUERY]->shape[0],
        x[QUERY]->shape[1],
        x[KEY]->shape[1],
        x[QUERY]->shape[2],
        x[QUERY]->shape[3],
        x[VALUE]->shape[3],
        first_input,
        (float)node_float(setup->node, "scale", 1),
        node_int(setup->node, "zero_nan_rows", 0),
    };
    for (int which = QUERY; which < MASK; which++)
        a.strides[which] = head_strides(setup, first_input, which);
    if (x[MASK])
        tensor_broadcast_strides(x[MASK], 4, a.mask_strides);
    /* An odd number of cache lines, since the gradient reads the scores by columns. */
    a.score_stride = (divide_up(a.keys, FLOATS_PER_LINE) | 1) * FLOATS_PER_LINE;
    a.block_rows =
        even_size(a.queries, MIN(l2_floats(0.2) / a.score_stride, MOST_BLOCK_ROWS), TILE_ROWS);
    return a;
}

static Status bind(Setup *setup) {
    if (has_few_queries(setup))
        return bind_few_queries(setup);
    Attention a = describe(setup, 0);
    size_t *bytes = &setup->thread_scratch_bytes;
    int64_t parts = divide_up(setup->threads, MAX(a.batch * a.heads, 1));
    a.part_rows = round_up(MAX(divide_up(a.queries, parts), 1), a.block_rows);
    a.query_parts = divide_up(a.queries, a.part_rows);
    a.turned_keys = reserve_floats(bytes, packed_floats(a.key_size, a.keys));
    a.values = reserve_floats(bytes, packed_floats(a.keys, a.value_size));
    a.scores = reserve_floats(bytes, a.block_rows * a.score_stride);
    return setup_keep(setup, &a, sizeof a);
}

static Status bind_grad(Setup *setup) {
    Attention a = describe(setup, 1);
    size_t *bytes = &setup->thread_scratch_bytes;
    a.turned_keys = reserve_floats(bytes, packed_floats(a.key_size, a.keys));
    a.plain_keys = reserve_floats(bytes, packed_floats(a.keys, a.key_size));
    a.values = reserve_floats(bytes, packed_floats(a.value_size, a.keys));
    a.scores = reserve_floats(bytes, a.block_rows * a.score_stride);
    a.score_gradients = reserve_floats(bytes, a.block_rows * a.score_stride);
    a.packed_rows =
        reserve_floats(bytes, packed_floats(a.block_rows, MAX(a.key_size, a.value_size)));
    return setup_keep(setup, &a, sizeof a);
}

/* One head of one example. */
typedef struct Head {
    const Job *job;
    const Attention *a;
    int64_t example, number;
    float *scratch;
} Head;

/* The head's [length, size] matrix in a tensor of [batch, length, heads, size]. */
static Matrix head_matrix(const Head *h, const float *tensor, int64_t length, int64_t size) {
    return (Matrix){tensor + (h->example * length * h->a->heads + h->number) * size,
                    h->a->heads * size, 1};
}

static Matrix turned(Matrix matrix) {
    return (Matrix){matrix.data, matrix.column_stride, matrix.row_stride};
}

static const float *input(const Head *h, int which) {
    return job_input(h->job, h->a->first_input + which);
}

/* The head's queries, keys or values, however they are stored. */
static Matrix input_matrix(const Head *h, int which) {
    const HeadStrides *strides = &h->a->strides[which];
    return (Matrix){input(h, which) + head_offset(strides, h->example, h->number),
                    strides->position, 1};
}

static Matrix queries_of(const Head *h, const float *tensor, int64_t size, int64_t row) {
    return matrix_at(head_matrix(h, tensor, h->a->queries, size), row, 0);
}

static Matrix score_matrix(const Head *h, int64_t offset) {
    return (Matrix){h->scratch + offset, h->a->score_stride, 1};
}

/* A thread's next task is usually the next head, whose rows lie right behind this one's. They are
 * far apart, which the processor's own prefetching does not follow. */
static Product fetching(Product product, const Head *h, Matrix own, int64_t rows, int64_t size) {
    int slot = product.ahead[0].rows > 0;
    if (h->number + 1 < h->a->heads && own.row_stride > size)
        product.ahead[slot] = (Region){own.data + size, rows, size, own.row_stride};
    return product;
}

static Product fetching_by_key(Product product, const Head *h, Range rows, int which,
                               int64_t size) {
    bool is_last = rows.first + rows.count >= h->a->queries;
    return fetching(product, h, input_matrix(h, which), is_last ? h->a->keys : 0, size);
}

static void multiply(Matrix left, Product product, Matrix result) {
    product.a = left.data;
    product.a_row_stride = left.row_stride;
    product.a_step = left.column_stride;
    product.c = (float *)result.data;
    product.c_row_stride = result.row_stride;
    simd()->multiply(&product);
}

static void compute_probabilities(const Head *h, Range rows) {
    const Attention *a = h->a;
    const int64_t *strides = a->mask_strides;
    const float *mask = input(h, MASK);
    Matrix queries = matrix_at(input_matrix(h, QUERY), rows.first, 0);
    Product product = plain_product(rows.count, a->key_size, a->keys, h->scratch + a->turned_keys);
    product.is_c_cached = true;
    multiply(queries, fetching(product, h, queries, rows.count, a->key_size),
             score_matrix(h, a->scores));
    float *scores = h->scratch + a->scores;
    if (mask)
        mask += h->example * strides[0] + h->number * strides[1] + rows.first * strides[2];
    simd()->softmax(&(SoftmaxRows){rows.count, a->keys, a->score_stride, scores, scores, a->scale,
                                   mask, strides[2], strides[3], a->zeroes_nan});
}

static Head start_head(const Job *job, int64_t index, int thread) {
    const Attention *a = job->parameters;
    Head h = {job, a, index / a->heads, index % a->heads, job_scratch(job, thread)};
    pack_panels(turned(input_matrix(&h, KEY)), a->key_size, a->keys, h.scratch + a->turned_keys);
    return h;
}

static Product fetch_values(const Head *h) {
    const Attention *a = h->a;
    pack_panels(input_matrix(h, VALUE), a->keys, a->value_size, h->scratch + a->values);
    return plain_product(0, a->keys, a->value_size, h->scratch + a->values);
}

static void attend(void *context, int64_t task, int thread) {
    const Job *job = context;
    const Attention *a = job->parameters;
    Head h = start_head(job, task / a->query_parts, thread);
    Product by_values = fetch_values(&h);
    Range part = piece(a->queries, a->part_rows, task % a->query_parts);
    for (int64_t row = part.first, end = row + part.count; row < end && !gives_up(a->score_stride);
         row += a->block_rows) {
        Range rows = {row, MIN(end - row, a->block_rows)};
        compute_probabilities(&h, rows);
        by_values.rows = rows.count;
        Product product = fetching_by_key(by_values, &h, rows, KEY, a->key_size);
        multiply(score_matrix(&h, a->scores),
                 fetching_by_key(product, &h, rows, VALUE, a->value_size),
                 queries_of(&h, job->output, a->value_size, row));
    }
}

/* Adds scores' * factor to the gradient of the keys or of the values. */
static void add_by_key(const Head *h, Range rows, int64_t scores, Matrix factor, int64_t size,
                       int output) {
    float *packed = h->scratch + h->a->packed_rows;
    pack_panels(factor, rows.count, size, packed);
    Product product = plain_product(h->a->keys, rows.count, size, packed);
    product.accumulates = rows.first > 0;
    product = fetching_by_key(product, h, rows, output, size);
    multiply(turned(score_matrix(h, scores)), product,
             head_matrix(h, job_output(h->job, output), h->a->keys, size));
}

static void attend_back_block(const Head *h, Range rows) {
    const Attention *a = h->a;
    Matrix dy = queries_of(h, job_input(h->job, 0), a->value_size, rows.first),
           gradients = score_matrix(h, a->score_gradients);
    compute_probabilities(h, rows);
    add_by_key(h, rows, a->scores, dy, a->value_size, VALUE);
    Product product = plain_product(rows.count, a->value_size, a->keys, h->scratch + a->values);
    product.is_c_cached = true;
    multiply(dy, fetching(product, h, dy, rows.count, a->value_size), gradients);
    for (int64_t at = 0; at < rows.count * a->score_stride; at += a->score_stride) {
        float *gradient = h->scratch + a->score_gradients + at;
        simd()->softmax_grad(a->keys, gradient, h->scratch + a->scores + at, a->scale, gradient);
    }
    multiply(gradients, plain_product(rows.count, a->keys, a->key_size, h->scratch + a->plain_keys),
             queries_of(h, job_output(h->job, QUERY), a->key_size, rows.first));
    add_by_key(h, rows, a->score_gradients, queries_of(h, input(h, QUERY), a->key_size, rows.first),
               a->key_size, KEY);
}

static void attend_back(void *context, int64_t task, int thread) {
    Head h = start_head(context, task, thread);
    const Attention *a = h.a;
    pack_panels(input_matrix(&h, KEY), a->keys, a->key_size, h.scratch + a->plain_keys);
    pack_panels(turned(input_matrix(&h, VALUE)), a->value_size, a->keys, h.scratch + a->values);
    for (int64_t block = 0;
         block < MAX(divide_up(a->queries, a->block_rows), 1) && !gives_up(a->score_stride);
         block++)
        attend_back_block(&h, piece(a->queries, a->block_rows, block));
}

static void run(const Job *job) {
    const Attention *a = job->parameters;
    job_run(job, a->batch * a->heads * a->query_parts, attend);
}

static void run_grad(const Job *job) {
    const Attention *a = job->parameters;
    job_run(job, a->batch * a->heads, attend_back);
}

const Kernel ATTENTION = {"ai.sard.Attention", NULL, bind, run,
                          .inputs = {LAYOUT_HEADS_FIRST, LAYOUT_HEADS_FIRST, LAYOUT_HEADS_FIRST}};
const Kernel ATTENTION_GRAD = {"ai.sard.AttentionGrad", accepts_grad, bind_grad, run_grad};
