/* Running a pipeline. */
#include "cpu/pipeline.h"

#include <string.h>

/* Where a task is in one image. */
typedef struct Progress {
    int64_t done[MAX_JOINED], due[MAX_JOINED]; /* rows of points, by member */
    int64_t tops[MAX_FLOWS];                   /* the first row in each window */
} Progress;

static int input_count(const Member *member) {
    return member->step->node->input_count;
}

static const Axis *axis_of(const Member *member) {
    return &member->banded.sliding->down;
}

/* The rows of one of its banded inputs that these rows of points read. */
static Range rows_read(const Pipeline *p, const Member *member, int input, Range points) {
    const Axis *axis = axis_of(member);
    int64_t height = p->flows[member->flows[input]].height, last = points.first + points.count - 1;
    bool is_windowed = member->banded.windowed_inputs >> input & 1;
    int64_t first = is_windowed ? points.first * axis->source_stride + axis->lowest
                                : points.first * axis->target_stride;
    int64_t end = is_windowed ? last * axis->source_stride + axis->highest + 1
                              : (last + 1) * axis->target_stride;
    first = MIN(MAX(first, 0), height);
    return (Range){first, MAX(MIN(end, height) - first, 0)};
}

/* Widens the range to cover `first` up to `end`, in whole units. */
static void cover(Range *range, int64_t first, int64_t end, int64_t unit) {
    first /= unit;
    end = MAX(divide_up(end, unit), range->first + range->count);
    range->first = MIN(range->first, first);
    range->count = end - range->first;
}

/* Each member's share of these rounds, and whatever later members need for theirs. */
static void find_points(const Pipeline *p, Range rounds, Range *points) {
    for (int m = 0; m < p->member_count; m++) {
        int64_t all = axis_of(&p->members[m])->points, first = all * rounds.first / p->pace.rounds;
        points[m] = (Range){first, all * (rounds.first + rounds.count) / p->pace.rounds - first};
    }
    for (int m = p->member_count - 1; m >= 0; m--) {
        const Member *member = &p->members[m];
        for (int i = 0; i < input_count(member) && points[m].count; i++) {
            int writer =
                member->banded_inputs >> i & 1 ? p->flows[member->flows[i]].writer : NO_INDEX;
            if (writer == NO_INDEX)
                continue;
            Range rows = rows_read(p, member, i, points[m]);
            cover(&points[writer], rows.first, rows.first + rows.count,
                  axis_of(&p->members[writer])->target_stride);
        }
    }
}

static int64_t rows_written(const Pipeline *p, const Flow *flow, const int64_t *points) {
    return MIN(points[flow->writer] * axis_of(&p->members[flow->writer])->target_stride,
               flow->height);
}

static Range rounds_of_part(const Pipeline *p, int64_t part) {
    return piece(p->pace.rounds, p->pace.rounds / p->pace.parts, part);
}

static void start_part(const Pipeline *p, Range rounds, Progress *progress) {
    Range points[MAX_JOINED] = {0};
    find_points(p, rounds, points);
    for (int m = 0; m < p->member_count; m++)
        progress->done[m] = progress->due[m] = points[m].first;
    for (int f = 0; f < p->flow_count; f++)
        progress->tops[f] =
            p->flows[f].is_inside ? rows_written(p, &p->flows[f], progress->done) : 0;
}

/* Goes on to the last of these rounds. Gives the first row that each window must still hold. */
static void start_round(const Pipeline *p, Range rounds, Progress *progress, int64_t *tops) {
    Range points[MAX_JOINED] = {0};
    find_points(p, rounds, points);
    for (int m = 0; m < p->member_count; m++) {
        progress->done[m] = progress->due[m];
        progress->due[m] = MAX(points[m].first + points[m].count, progress->done[m]);
    }
    for (int f = 0; f < p->flow_count; f++)
        tops[f] = p->flows[f].is_inside ? rows_written(p, &p->flows[f], progress->done) : 0;
    for (int m = 0; m < p->member_count; m++) {
        const Member *member = &p->members[m];
        for (int i = 0; i < input_count(member); i++) {
            if (!(member->banded_inputs >> i & 1))
                continue;
            int f = member->flows[i];
            int64_t needed = rows_read(p, member, i, (Range){progress->done[m], 1}).first;
            tops[f] = MIN(tops[f], MAX(needed, progress->tops[f]));
        }
    }
}

/* One thread's work on some images. */
typedef struct Lane {
    const Pipeline *pipeline;
    const Call *call;
    int thread;
    float *sums;
    Range images;
    Progress progress;
} Lane;

static char *window_of_flow(const Lane *lane, const Flow *flow) {
    return (char *)call_thread_scratch(lane->call, lane->thread) + flow->window_offset;
}

static const Tensor *locate(const Lane *lane, int f, Tensor *shifted) {
    if (f == NO_INDEX)
        return NULL;
    const Flow *flow = &lane->pipeline->flows[f];
    if (!flow->is_inside)
        return (flow->writer == NO_INDEX ? lane->call->io.inputs
                                         : lane->call->io.outputs)[flow->place];
    *shifted = *flow->tensor;
    shifted->data = window_of_flow(lane, flow) -
                    (lane->images.first * flow->height + lane->progress.tops[f]) * flow->row_bytes;
    return shifted;
}

typedef struct MemberJob {
    ReadyJob ready;
    const Tensor *tensors[MAX_MEMBER_TENSORS];
    Tensor shifted[MAX_MEMBER_TENSORS];
} MemberJob;

static const Job *job_of(const Lane *lane, const Member *member, MemberJob *storage) {
    const Node *node = member->step->node;
    for (int i = 0; i < node->input_count + node->output_count; i++)
        storage->tensors[i] = locate(lane, member->flows[i], &storage->shifted[i]);
    Call call = *lane->call;
    call.io.node = node;
    call.io.inputs = storage->tensors;
    call.io.input_count = node->input_count;
    call.io.outputs = storage->tensors + node->input_count;
    call.io.output_count = node->output_count;
    call.parameters = member->step->parameters;
    call.scratch = (char *)call.scratch + member->scratch_offset;
    ready_job(&call, member->may_stream, &storage->ready);
    Job *job = &storage->ready.job;
    job->is_source_cached = member->is_source_cached;
    job->is_output_cached = member->is_output_cached;
    job->are_operands_cached = member->are_operands_cached;
    return job;
}

/* In bands that the kernel has room for. */
static void run_member(const Lane *lane, const Member *member, Range points) {
    MemberJob storage;
    const Job *job = job_of(lane, member, &storage);
    Bands largest = member->banded.largest;
    int64_t images = largest.rows ? largest.images : lane->images.count;
    int64_t rows = largest.rows ? even_size(points.count, largest.rows, 1) : points.count;
    for (int64_t i = 0; i * images < lane->images.count; i++) {
        for (int64_t j = 0; j * rows < points.count; j++) {
            Band band = {piece(lane->images.count, images, i), piece(points.count, rows, j)};
            band.images.first += lane->images.first;
            band.rows.first += points.first;
            member->banded.run(job, band, lane->thread, lane->sums + member->sums_offset);
        }
    }
}

static void slide_windows(Lane *lane, const int64_t *tops) {
    const Pipeline *p = lane->pipeline;
    for (int f = 0; f < p->flow_count; f++) {
        const Flow *flow = &p->flows[f];
        int64_t dropped = tops[f] - lane->progress.tops[f];
        if (!dropped)
            continue;
        char *window = window_of_flow(lane, flow);
        int64_t kept = rows_written(p, flow, lane->progress.done) - tops[f];
        memmove(window, window + dropped * flow->row_bytes, (size_t)(kept * flow->row_bytes));
        lane->progress.tops[f] = tops[f];
    }
}

static void run_part(Lane *lane, Range rounds) {
    const Pipeline *p = lane->pipeline;
    Progress *progress = &lane->progress;
    start_part(p, rounds, progress);
    for (int64_t count = 1; count <= rounds.count && !stop_may_skip_work(); count++) {
        int64_t tops[MAX_FLOWS];
        start_round(p, (Range){rounds.first, count}, progress, tops);
        slide_windows(lane, tops);
        for (int m = 0; m < p->member_count; m++)
            if (progress->due[m] > progress->done[m])
                run_member(lane, &p->members[m],
                           (Range){progress->done[m], progress->due[m] - progress->done[m]});
    }
}

/* Each task has sums of its own, so that the result does not depend on who ran it. */
static void run_task(void *context, int64_t task, int thread) {
    const Call *call = context;
    const Pipeline *p = call->parameters;
    Lane lane = {p, call, thread, (float *)call->scratch + task * p->sum_floats};
    memset(lane.sums, 0, (size_t)p->sum_floats * sizeof(float));
    int64_t parts = p->images * p->pace.parts, end = parts * (task + 1) / p->pace.tasks;
    for (int64_t part = parts * task / p->pace.tasks; part < end; part += lane.images.count) {
        lane.images = (Range){part / p->pace.parts, MIN(p->pace.images, end - part)};
        run_part(&lane, rounds_of_part(p, part % p->pace.parts));
    }
}

enum { FLOATS_PER_TOTAL = 8192 };

static void add_up_sums(void *context, int64_t task, int thread) {
    (void)thread;
    const Call *call = context;
    const Pipeline *p = call->parameters;
    Range range = piece(p->sum_floats, FLOATS_PER_TOTAL, task);
    float *sums = (float *)call->scratch + range.first;
    simd()->add_rows(&(Region){sums + p->sum_floats, p->pace.tasks - 1, range.count, p->sum_floats},
                     sums);
}

static Status run(const Call *call) {
    const Pipeline *p = call->parameters;
    const Member *end = p->members + p->member_count;
    Lane lane = {p, call, .sums = call->scratch};
    MemberJob storage;
    for (const Member *member = p->members; member < end; member++)
        if (member->banded.prepare)
            member->banded.prepare(job_of(&lane, member, &storage));
    pool_run(call->pool, p->pace.tasks, run_task, (void *)call);
    if (p->pace.tasks > 1)
        pool_run(call->pool, divide_up(p->sum_floats, FLOATS_PER_TOTAL), add_up_sums, (void *)call);
    for (const Member *member = p->members; member < end; member++)
        if (member->banded.store_sums)
            member->banded.store_sums(job_of(&lane, member, &storage),
                                      lane.sums + member->sums_offset);
    return SARD_OK;
}

/* Goes through an image's rounds without running them, for the most rows in each window. */
static void measure_windows(const Pipeline *p, int64_t *heights) {
    for (int64_t part = 0; part < p->pace.parts; part++) {
        Range rounds = rounds_of_part(p, part);
        Progress progress;
        start_part(p, rounds, &progress);
        for (int64_t count = 1; count <= rounds.count; count++) {
            int64_t tops[MAX_FLOWS];
            start_round(p, (Range){rounds.first, count}, &progress, tops);
            for (int f = 0; f < p->flow_count; f++) {
                progress.tops[f] = tops[f];
                if (p->flows[f].is_inside)
                    heights[f] =
                        MAX(heights[f], rows_written(p, &p->flows[f], progress.due) - tops[f]);
            }
        }
    }
}

static size_t reserve_bytes(size_t *bytes, int64_t count) {
    return sizeof(float) * (size_t)reserve_floats(bytes, divide_up(count, sizeof(float)));
}

void bind_pipeline(Pipeline *p, Step *step) {
    const Member *end = p->members + p->member_count;
    size_t sum_bytes = 0;
    for (Member *member = p->members; member < end; member++)
        member->sums_offset = reserve_floats(&sum_bytes, member->banded.sum_floats);
    p->sum_floats = (int64_t)(sum_bytes / sizeof(float));
    step->scratch_bytes = sum_bytes * (size_t)p->pace.tasks;
    for (Member *member = p->members; member < end; member++) {
        const Step *own = member->step;
        if (member->banded.prepare)
            member->scratch_offset =
                reserve_bytes(&step->scratch_bytes, (int64_t)own->scratch_bytes);
        step->thread_scratch_bytes =
            MAX(step->thread_scratch_bytes,
                (size_t)round_up((int64_t)own->thread_scratch_bytes, CACHE_LINE));
        step->flops += own->flops;
    }
    int64_t heights[MAX_FLOWS] = {0};
    measure_windows(p, heights);
    for (int f = 0; f < p->flow_count; f++)
        p->flows[f].window_offset = reserve_bytes(
            &step->thread_scratch_bytes, p->pace.images * heights[f] * p->flows[f].row_bytes);
    step->run = run;
    step->parameters = p;
}
