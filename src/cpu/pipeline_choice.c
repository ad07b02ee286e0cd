/* Chooses the pipelines of a binding: those runs of steps that save the most traffic to memory,
 * while a round of theirs fits in L2. */
#include "cpu/pipeline.h"

#include <string.h>

enum { LONGEST_SPAN = 4 * MAX_JOINED, MOST_TASKS_PER_THREAD = 4 };

/* Shares of L2: what a round may take, and a thread's part of a tensor that counts as large. */
static const double ROUND_SHARE = 0.7, LARGE_SHARE = 0.4;
/* Calling a member takes about as long as fetching this share of L2 from memory. */
static const double CALL_SHARE = 0.01;

/* A pipeline that may yet grow. */
typedef struct Draft {
    const Binding *binding;
    int threads;
    Members steps;
    Pipeline pipeline;
    Member members[MAX_JOINED];
    Flow flows[MAX_FLOWS];
} Draft;

static double l2_bytes(double share) {
    return (double)l2_floats(share) * sizeof(float);
}

static const Step *step_at(const Binding *binding, size_t index) {
    return &binding->steps.items[index].step;
}

static bool is_large(const Tensor *tensor, int threads) {
    return (double)tensor_bytes(tensor) > threads * l2_bytes(LARGE_SHARE);
}

static bool describe_member(const Binding *binding, const Step *step, Member *member) {
    const Bound *bound = bound_of(step);
    const Node *node = step->node;
    if (!bound || !bound->describe_bands || bound->accumulator < 0 ||
        (bound->program && !bound->is_epilogue) ||
        node->input_count + node->output_count > MAX_MEMBER_TENSORS)
        return false;
    *member = (Member){step};
    if (!bound->describe_bands(bound->parameters, &member->banded))
        return false;
    for (int i = 0; i < node->output_count; i++)
        if (node->outputs[i]->overwrites || !tensor_count(bound_tensor(binding, node->outputs[i])))
            return false;
    const Tensor *output = bound_tensor(binding, node->outputs[0]);
    member->banded_inputs = member->banded.windowed_inputs | member->banded.aligned_inputs;
    for (int i = 0; i < node->input_count; i++) {
        const Tensor *input = node->inputs[i] ? bound_tensor(binding, node->inputs[i]) : NULL;
        if (input && !tensor_count(input))
            return false;
        if (i >= bound->input_count && tensor_same_shape(input, output))
            member->banded_inputs |= 1U << i;
    }
    return true;
}

static int flow_of(Draft *d, Value *value, bool is_banded) {
    int f = 0;
    while (f < d->pipeline.flow_count && d->flows[f].value != value)
        f++;
    Flow *flow = &d->flows[f];
    if (f == d->pipeline.flow_count) {
        *flow = (Flow){value, bound_tensor(d->binding, value), NO_INDEX};
        d->pipeline.flow_count++;
    }
    if (is_banded) {
        flow->height = flow->tensor->rank == 4 ? flow->tensor->shape[1] : 1;
        flow->row_bytes = (int64_t)tensor_bytes(flow->tensor) / d->pipeline.images / flow->height;
    }
    return f;
}

/* It may read what the steps since the first member wrote only as bands of a member's images. */
static bool may_move_up(const Draft *d, const Member *member, size_t index) {
    const Node *node = member->step->node;
    for (int i = 0; i < node->input_count; i++) {
        size_t writer = find_writer(d->binding, node->inputs[i], d->steps.at[0], index);
        int m = 0;
        while (m < d->steps.count && d->steps.at[m] != writer)
            m++;
        if (writer != index && (m == d->steps.count || !(member->banded_inputs >> i & 1) ||
                                d->members[m].banded.sum_floats ||
                                node->inputs[i]->producer != d->members[m].step->node))
            return false;
    }
    return member->banded.sliding->images == d->pipeline.images &&
           node->phase == d->members[0].step->node->phase;
}

static void add_member(Draft *d, const Member *described, size_t index) {
    int m = d->pipeline.member_count++;
    d->steps.at[d->steps.count++] = index;
    Member *member = &d->members[m];
    *member = *described;
    const Node *node = member->step->node;
    const Axis *down = &member->banded.sliding->down;
    for (int i = 0; i < node->input_count; i++) {
        bool is_banded = member->banded_inputs >> i & 1;
        member->flows[i] = node->inputs[i] ? flow_of(d, node->inputs[i], is_banded) : NO_INDEX;
        Flow *flow = is_banded ? &d->flows[member->flows[i]] : NULL;
        if (flow)
            flow->reads++;
        if (flow && member->banded.windowed_inputs >> i & 1)
            flow->halo = MAX(flow->halo, down->highest - down->lowest + 1 - down->source_stride);
    }
    for (int i = 0; i < node->output_count; i++) {
        int f = flow_of(d, node->outputs[i], !member->banded.sum_floats);
        member->flows[node->input_count + i] = f;
        d->flows[f].writer = m;
    }
}

static bool start_draft(Draft *d, size_t index) {
    Member member;
    if (!describe_member(d->binding, step_at(d->binding, index), &member))
        return false;
    d->steps.count = 0;
    d->pipeline = (Pipeline){d->members, d->flows, .images = member.banded.sliding->images};
    add_member(d, &member, index);
    for (int f = 0; f < d->pipeline.flow_count; f++)
        if (d->flows[f].height && is_large(d->flows[f].tensor, d->threads))
            return true;
    return false;
}

/* Adds the next step that works band by band, if it can join. */
static bool grow_draft(Draft *d) {
    size_t end = MIN(d->steps.at[0] + LONGEST_SPAN, d->binding->steps.count);
    size_t index = d->steps.at[d->steps.count - 1] + 1;
    Member member;
    while (index < end && !describe_member(d->binding, step_at(d->binding, index), &member))
        index++;
    if (index == end || d->steps.count == MAX_JOINED || !may_move_up(d, &member, index))
        return false;
    add_member(d, &member, index);
    for (Flow *flow = d->flows; flow < d->flows + d->pipeline.flow_count; flow++)
        flow->is_inside = flow->writer != NO_INDEX && flow->height &&
                          !value_escapes(d->binding, &d->steps, flow->value);
    return true;
}

/* In bytes, but for the last two. */
typedef struct Needs {
    double resident, sums, scratch, halos, image;
    double saved;
    int64_t fewest_rows; /* of any member, in one image */
    bool may_split;
} Needs;

/* Two threads that share an image both run a member at the seam, if a later one reads its rows. So
 * all that it writes must be their own. */
static bool may_split_image(const Draft *d, const Member *member) {
    const Node *node = member->step->node;
    bool is_read = false, stays_inside = true;
    for (int i = 0; i < node->output_count; i++) {
        const Flow *flow = &d->flows[member->flows[node->input_count + i]];
        is_read |= flow->reads > 0;
        stays_inside &= flow->is_inside;
    }
    return !is_read || stays_inside;
}

static Needs needs_of(const Draft *d) {
    Needs needs = {.fewest_rows = INT64_MAX, .may_split = true};
    for (const Member *member = d->members; member < d->members + d->steps.count; member++) {
        const Banded *banded = &member->banded;
        const Sliding *s = banded->sliding;
        needs.resident += (double)banded->resident_floats * sizeof(float);
        needs.sums += (double)banded->sum_floats * sizeof(float);
        needs.scratch = MAX(needs.scratch, (double)banded->scratch_floats * sizeof(float));
        needs.fewest_rows = MIN(needs.fewest_rows, s->down.points);
        needs.may_split &= may_split_image(d, member);
    }
    for (const Flow *flow = d->flows; flow < d->flows + d->pipeline.flow_count; flow++) {
        bool is_written = flow->writer != NO_INDEX;
        needs.image += (double)(flow->height * flow->row_bytes);
        needs.halos += (double)(flow->halo * flow->row_bytes);

        if (flow->height && is_large(flow->tensor, d->threads))
            needs.saved +=
                (double)tensor_bytes(flow->tensor) * (flow->reads + is_written - !flow->is_inside);
    }
    return needs;
}

static bool shares_out_fairly(int64_t items, int threads) {
    return (double)items >= 0.85 * (double)round_up(items, threads);
}

/* Sets the pace, and gives the bytes that are saved, less the costs of working so. */
static double judge_draft(Draft *d) {
    Needs needs = needs_of(d);
    Pace *pace = &d->pipeline.pace;
    int64_t images = d->pipeline.images;
    double room = l2_bytes(ROUND_SHARE) - needs.resident - needs.sums - needs.scratch;
    if (room <= needs.halos || needs.image / (room - needs.halos) > (double)needs.fewest_rows)
        return 0;
    *pace = (Pace){1, 1, 1};
    while (needs.may_split && !shares_out_fairly(images * pace->parts, d->threads))
        pace->parts++;
    if (needs.image > room || pace->parts > 1)
        pace->rounds = round_up((int64_t)(needs.image / (room - needs.halos)) + 1, pace->parts);
    else
        pace->images = even_size(divide_up(images, d->threads), (int64_t)(room / needs.image), 1);
    int64_t parts = images * pace->parts;
    if (pace->rounds > needs.fewest_rows || !shares_out_fairly(parts, d->threads))
        return 0;
    int64_t per_thread =
        (int64_t)MIN(needs.saved / (64 * d->threads * (needs.sums + 1)), MOST_TASKS_PER_THREAD);
    per_thread = MAX(MIN(per_thread, parts / pace->images / d->threads), 1);
    pace->tasks = MIN(per_thread * d->threads, parts);

    double rounds = (double)(divide_up(images, pace->images) * pace->rounds);
    double per_round = d->steps.count * l2_bytes(CALL_SHARE) +
                       (needs.resident + 2 * needs.sums) / 8 +
                       (pace->rounds > 1 ? needs.halos / 4 : 0);
    double seams = (double)(images * (pace->parts - 1)) * 2 * needs.halos;
    return needs.saved - rounds * per_round - seams;
}

/* What an earlier member of the round has touched, or stays inside, needs no prefetching. */
static void note_cached(Pipeline *p) {
    bool is_touched[MAX_FLOWS] = {0};
    for (Member *member = p->members; member < p->members + p->member_count; member++) {
        const Node *node = member->step->node;
        member->is_source_cached = member->are_operands_cached = true;
        for (int i = 0; i < node->input_count; i++) {
            if (!(member->banded_inputs >> i & 1))
                continue;
            bool is_source = member->banded.windowed_inputs >> i & 1;
            *(is_source ? &member->is_source_cached : &member->are_operands_cached) &=
                is_touched[member->flows[i]];
            is_touched[member->flows[i]] = true;
        }
        for (int i = 0; i < node->output_count; i++)
            is_touched[member->flows[node->input_count + i]] = true;
        const Flow *output = &p->flows[member->flows[node->input_count]];
        member->is_output_cached = output->is_inside;
        member->may_stream = !output->reads && !output->is_inside;
    }
}

static Node *joined_node(Pipeline *p, Arena *arena) {
    Node *node = arena_copy(arena, p->members->step->node, sizeof *node);
    Value **values = NEW_ARRAY(arena, Value *, 2 * p->flow_count);
    if (!node || !values)
        return NULL;
    node->inputs = values;
    node->outputs = values + p->flow_count;
    node->input_count = node->output_count = 0;
    for (Flow *flow = p->flows; flow < p->flows + p->flow_count; flow++) {
        if (flow->writer == NO_INDEX)
            node->inputs[flow->place = node->input_count++] = flow->value;
        else if (!flow->is_inside)
            node->outputs[flow->place = node->output_count++] = flow->value;
    }
    Phrase label = {"Pipeline"};
    for (int m = 0; m < p->member_count; m++)
        phrase_append(&label, "+%s", p->members[m].step->node->type);
    node->type = arena_format(arena, "%s", label.text);
    return node->type ? node : NULL;
}

static Status join_draft(Draft *d, Binding *binding, Arena *arena, Error *error) {
    Pipeline *p = arena_copy(arena, &d->pipeline, sizeof *p);
    Step *steps = NEW_ARRAY(arena, Step, d->steps.count);
    TRY_MEMORY(p && steps, error);
    p->members = arena_copy(arena, d->members, (size_t)p->member_count * sizeof *p->members);
    p->flows = arena_copy(arena, d->flows, (size_t)p->flow_count * sizeof *p->flows);
    TRY_MEMORY(p->members && p->flows, error);
    for (int m = 0; m < p->member_count; m++) {
        steps[m] = *p->members[m].step;
        p->members[m].step = &steps[m];
    }
    note_cached(p);
    Step joined = {joined_node(p, arena)};
    TRY_MEMORY(joined.node, error);
    bind_pipeline(p, &joined);
    join_steps(binding, &d->steps, joined);
    return SARD_OK;
}

/* The best for the steps from this one on. */
typedef struct Choice {
    double gain;
    int members; /* of the pipeline that starts here, if any */
} Choice;

static bool has_large_bands(Draft *d) {
    for (size_t index = 0; index < d->binding->steps.count; index++)
        if (start_draft(d, index))
            return true;
    return false;
}

Status form_pipelines(Binding *binding, int threads, Arena *arena, Error *error) {
    Draft draft = {binding, threads};
    if (!has_large_bands(&draft))
        return SARD_OK;
    size_t count = binding->steps.count;
    Choice *choices = NEW_ARRAY(arena, Choice, count + 1);
    TRY_MEMORY(choices, error);
    for (size_t index = count; index-- > 0;) {
        choices[index].gain = choices[index + 1].gain;
        for (bool grows = start_draft(&draft, index); grows && grow_draft(&draft);) {
            double own = judge_draft(&draft);
            double gain = own + choices[draft.steps.at[draft.steps.count - 1] + 1].gain;
            if (own > 0 && gain > choices[index].gain)
                choices[index] = (Choice){gain, draft.steps.count};
        }
    }
    for (size_t index = 0; index < count; index++) {
        if (!choices[index].members)
            continue;
        start_draft(&draft, index);
        while (draft.steps.count < choices[index].members)
            grow_draft(&draft);
        judge_draft(&draft);
        TRY(join_draft(&draft, binding, arena, error));
        index = draft.steps.at[draft.steps.count - 1];
    }
    close_up_steps(binding);
    return SARD_OK;
}
