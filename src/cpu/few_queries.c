/* A task has some heads of one example. It goes once through their keys, and then once through
 * their values, in the order in which these lie in memory. Nothing is packed. */
#include "cpu/few_queries.h"

#include <string.h>

enum { QUERY, KEY, VALUE, MASK };
enum { MOST_QUERIES = 8, KEYS_AT_ONCE = 16 };

typedef struct FewQueries {
    int64_t batch, queries, keys, heads, key_size, value_size;
    HeadStrides strides[MASK];
    int64_t mask_strides[4];
    float scale;
    bool zeroes_nan;
    int64_t task_heads, tasks_per_example, score_stride;
} FewQueries;

typedef struct Heads {
    const Job *job;
    const FewQueries *a;
    int64_t example;
    Range range;
    float *scores; /* [head of the range, query, key] */
} Heads;

HeadStrides head_strides(const Setup *setup, int first, int which) {
    const Tensor *operand = setup->inputs[first + which];
    IntList order = layout_order(setup->lowered ? setup->lowered->inputs[which] : LAYOUT_PLAIN, 4);
    int64_t strides[4], stride = 1;
    for (int axis = 3; axis >= 0; axis--) {
        strides[order.at[axis]] = stride;
        stride *= operand->shape[order.at[axis]];
    }
    return (HeadStrides){strides[0], strides[1], strides[2],
                         which == QUERY ? 1 : node_int(setup->node, "group", 1)};
}

static const float *operand_of(const Heads *h, int which, int64_t head) {
    return job_input(h->job, which) +
           head_offset(&h->a->strides[which], h->example, h->range.first + head);
}

static float *scores_of(const Heads *h, int64_t head) {
    return h->scores + head * h->a->queries * h->a->score_stride;
}

static float *result_of(const Heads *h, int64_t head) {
    const FewQueries *a = h->a;
    return h->job->output +
           (h->example * a->queries * a->heads + h->range.first + head) * a->value_size;
}

/* Computes the scores from the keys, or the results from the values. */
static void go_through(const Heads *h, int which) {
    const FewQueries *a = h->a;
    bool is_keys = which == KEY;
    KeyRows block = {
        .queries = a->queries,
        .size = is_keys ? a->key_size : a->value_size,
        .row_stride = a->strides[which].position,
        .vector_stride = is_keys ? a->strides[QUERY].position : a->heads * a->value_size,
        .score_stride = a->score_stride,
    };
    for (int64_t first = 0; first < a->keys; first += KEYS_AT_ONCE) {
        block.count = MIN(a->keys - first, KEYS_AT_ONCE);
        block.ahead = MIN(a->keys - first - block.count, KEYS_AT_ONCE) * block.row_stride;
        for (int64_t head = 0; head < h->range.count; head++) {
            block.rows = operand_of(h, which, head) + first * block.row_stride;
            block.vectors = is_keys ? (float *)operand_of(h, QUERY, head) : result_of(h, head);
            block.scores = scores_of(h, head) + first;
            (is_keys ? simd()->score_keys : simd()->mix_values)(&block);
        }
    }
}

static void make_probabilities(const Heads *h, int64_t head) {
    const FewQueries *a = h->a;
    const int64_t *strides = a->mask_strides;
    const float *mask = job_input(h->job, MASK);
    float *scores = scores_of(h, head);
    if (mask)
        mask += h->example * strides[0] + (h->range.first + head) * strides[1];
    simd()->softmax(&(SoftmaxRows){a->queries, a->keys, a->score_stride, scores, scores, a->scale,
                                   mask, strides[2], strides[3], a->zeroes_nan});
}

static void attend(void *context, int64_t task, int thread) {
    const Job *job = context;
    const FewQueries *a = job->parameters;
    Heads h = {job, a, task / a->tasks_per_example,
               piece(a->heads, a->task_heads, task % a->tasks_per_example),
               job_scratch(job, thread)};
    go_through(&h, KEY);
    for (int64_t head = 0; head < h.range.count; head++) {
        make_probabilities(&h, head);
        for (int64_t query = 0; query < a->queries; query++)
            memset(result_of(&h, head) + query * a->heads * a->value_size, 0,
                   (size_t)a->value_size * sizeof(float));
    }
    go_through(&h, VALUE);
}

static void run(const Job *job) {
    const FewQueries *a = job->parameters;
    job_run(job, a->batch * a->tasks_per_example, attend);
}

bool has_few_queries(const Setup *setup) {
    return setup->inputs[QUERY]->shape[1] <= MOST_QUERIES;
}

/* Heads whose rows are the same, or lie side by side, stay together as far as that leaves each
 * thread a task. */
static int64_t heads_per_task(const FewQueries *a, int threads) {
    const HeadStrides *keys = &a->strides[KEY];
    int64_t share = MAX(divide_up(a->heads, a->batch % threads ? threads : 1), 1);
    return keys->head > keys->position ? MIN(share, keys->group) : share;
}

Status bind_few_queries(Setup *setup) {
    const Tensor *const *x = setup->inputs;
    FewQueries a = {
        .batch = x[QUERY]->shape[0],
        .queries = x[QUERY]->shape[1],
        .keys = x[KEY]->shape[1],
        .heads = x[QUERY]->shape[2],
        .key_size = x[QUERY]->shape[3],
        .value_size = x[VALUE]->shape[3],
        .scale = (float)node_float(setup->node, "scale", 1),
        .zeroes_nan = node_int(setup->node, "zero_nan_rows", 0),
    };
    for (int which = QUERY; which < MASK; which++)
        a.strides[which] = head_strides(setup, 0, which);
    if (x[MASK])
        tensor_broadcast_strides(x[MASK], 4, a.mask_strides);
    a.task_heads = heads_per_task(&a, setup->threads);
    a.tasks_per_example = divide_up(a.heads, a.task_heads);
    a.score_stride = round_up(a.keys, FLOATS_PER_LINE);
    reserve_floats(&setup->thread_scratch_bytes, a.task_heads * a.queries * a.score_stride);
    setup->run = run;
    return setup_keep(setup, &a, sizeof a);
}
