/* Resize, Pad by reflection and the like, and their gradients. Along each axis, a position of the
 * result is a weighted sum of a few of the operand's; a gradient has the same terms, turned round.
 *
 * A line is what the last axis that changes spans. The kernel blends lines of the operand into one,
 * and then blends along it. Channels-last, both steps are on whole vectors. */
#include "cpu/kernel.h"

#include "ir/padding.h"
#include "ir/resizing.h"

#include <string.h>

/* A term's offset counts elements of the operand. */
typedef struct AxisTerms {
    int64_t *starts; /* by position in the result, and one more */
    Term *terms;
    int64_t most; /* of any position */
} AxisTerms;

typedef struct Resample {
    int last; /* the axis of a line */
    AxisTerms axes[MAX_RANK];
    int64_t shape[MAX_RANK]; /* of the result; at `last`, the number of pieces in a line */
    int64_t positions, piece_positions, inner, source_line;
    int64_t items, items_per_task, most_lines;
} Resample;

/* Either gives the taps from x to y along an axis, with a count of zero if it is unchanged. */
typedef Status (*TapFinder)(const Eval *e, const Tensor *x, const Tensor *y, int axis, Taps *taps);

static Status resize_taps(const Eval *e, const Tensor *x, const Tensor *y, int axis, Taps *taps) {
    ResizeOptions options;
    TRY(resize_options(e->node, x->rank, &options, e->error));
    *taps = (Taps){.length = y->shape[axis]};
    for (int index = 0; index < options.axes.count; index++)
        if (options.axes.at[index] == axis)
            return find_taps(e, &options, x, y, index, taps);
    return SARD_OK;
}

static Status pad_taps(const Eval *e, const Tensor *x, const Tensor *y, int axis, Taps *taps) {
    Interior inside = pad_interior(x, y, e->inputs[PAD_WIDTHS], eval_input(e, PAD_AXES));
    Border border = pad_border(e->node);
    *taps = (Taps){.length = y->shape[axis]};
    if (inside.shape[axis] == x->shape[axis] && x->shape[axis] == y->shape[axis])
        return SARD_OK;
    taps->count = 1;
    taps->positions = NEW_ARRAY(e->scratch, int64_t, taps->length);
    taps->weights = eval_zeros(e, taps->length);
    TRY_MEMORY(taps->positions && taps->weights, e->error);
    for (int64_t i = 0; inside.shape[axis] > 0 && i < taps->length; i++) {
        taps->positions[i] = inside.skipped[axis] +
                             border_source(border, i - inside.start[axis], inside.shape[axis]);
        taps->weights[i] = 1;
    }
    return SARD_OK;
}

typedef struct Link {
    int64_t source, target;
    float weight;
} Link;

static Link link_at(const Taps *taps, int64_t index, bool is_backward) {
    if (!taps->count)
        return (Link){index, index, 1};
    int64_t in_x = taps->positions[index], in_y = index / taps->count;
    return (Link){is_backward ? in_y : in_x, is_backward ? in_x : in_y,
                  (float)taps->weights[index]};
}

/* Sorts the taps by target, by counting. Weights of zero go, lest an infinity spread as NaN. */
static Status list_terms(Setup *setup, const Taps *taps, int axis, bool is_backward,
                         AxisTerms *list) {
    const Tensor *source = setup->inputs[0];
    int64_t size = setup->output->shape[axis], links = taps->length * MAX(taps->count, 1),
            stride = tensor_span(source, axis + 1, source->rank);
    int64_t *starts = list->starts = NEW_ARRAY(setup->arena, int64_t, size + 1);
    list->terms = NEW_ARRAY(setup->arena, Term, links);
    TRY_MEMORY(starts && list->terms, setup->error);
    for (int64_t i = 0; i < links; i++) {
        Link link = link_at(taps, i, is_backward);
        starts[link.target] += link.weight != 0;
        list->most = MAX(list->most, starts[link.target]);
    }
    for (int64_t i = 1; i <= size; i++)
        starts[i] += starts[i - 1];
    for (int64_t i = links - 1; i >= 0; i--) {
        Link link = link_at(taps, i, is_backward);
        if (link.weight != 0)
            list->terms[--starts[link.target]] = (Term){link.source * stride, link.weight};
    }
    return SARD_OK;
}

static void share_out(Setup *setup, Resample *r) {
    const Tensor *source = setup->inputs[0], *target = setup->output;
    int64_t lines = tensor_span(target, 0, r->last);
    r->positions = target->shape[r->last];
    r->inner = tensor_span(target, r->last + 1, target->rank);
    r->source_line = source->shape[r->last] * r->inner;
    r->piece_positions = divide_up(r->positions, divide_up(setup->threads, lines));
    memcpy(r->shape, target->shape, sizeof r->shape);
    r->shape[r->last] = divide_up(r->positions, r->piece_positions);
    r->items = lines * r->shape[r->last];
    r->items_per_task = items_per_task(r->items, r->piece_positions * r->inner, setup->threads);
    r->most_lines = 1;
    for (int axis = 0; axis < r->last; axis++)
        r->most_lines *= MAX(r->axes[axis].most, 1);
    setup->thread_scratch_bytes =
        (size_t)round_up(r->most_lines * (int64_t)sizeof(Term), CACHE_LINE);
    reserve_floats(&setup->thread_scratch_bytes, r->source_line);
}

static void give_zeros(const Job *job) {
    clear_tensor(job->call->pool, job->call->io.outputs[0]);
}

static Status bind_with(Setup *setup, TapFinder find, bool is_backward, Arena *scratch) {
    const Tensor *x = is_backward ? setup->output : setup->inputs[0],
                 *y = is_backward ? setup->inputs[0] : setup->output;
    Eval e = {setup->node, setup->inputs, setup->node->input_count, .scratch = scratch,
              .error = setup->error};
    Resample r = {0};
    Taps taps[MAX_RANK] = {0};
    for (int axis = 0; axis < x->rank; axis++) {
        TRY(find(&e, x, y, axis, &taps[axis]));
        r.last = taps[axis].count ? axis : r.last;
    }
    for (int axis = 0; axis <= r.last; axis++)
        TRY(list_terms(setup, &taps[axis], axis, is_backward, &r.axes[axis]));
    share_out(setup, &r);
    return setup_keep(setup, &r, sizeof r);
}

static bool is_padding(const Node *node) {
    return node_is(node, "Pad") || node_is(node, "ai.sard.PadGrad");
}

static Status bind(Setup *setup) {
    if (!tensor_count(setup->inputs[0]) || !tensor_count(setup->output)) {
        setup->run = give_zeros;
        return SARD_OK;
    }
    Arena scratch = {0};
    Status status = bind_with(setup, is_padding(setup->node) ? pad_taps : resize_taps,
                              op_is_internal(setup->node->op), &scratch);
    arena_free(&scratch);
    return status;
}

/* The operand's lines that make the result's line at `index`: one for each choice of terms. */
static int64_t list_lines(const Resample *r, const int64_t *index, Term *lines) {
    int64_t count = 1;
    lines[0] = (Term){0, 1};
    for (int axis = 0; axis < r->last; axis++) {
        const int64_t *start = r->axes[axis].starts + index[axis];
        const Term *terms = r->axes[axis].terms + start[0];
        for (int64_t j = start[1] - start[0] - 1; j >= 0; j--)
            for (int64_t i = 0; i < count; i++)
                lines[j * count + i] =
                    (Term){lines[i].offset + terms[j].offset, lines[i].weight * terms[j].weight};
        count *= start[1] - start[0];
    }
    return count;
}

static const float *blended_line(const Job *job, const int64_t *index, int thread) {
    const Resample *r = job->parameters;
    Term *lines = job_scratch(job, thread);
    int64_t starts[] = {0, list_lines(r, index, lines)};
    if (starts[1] == 1 && lines->weight == 1)
        return job_input(job, 0) + lines->offset;
    float *line = (float *)(lines + round_up(r->most_lines, CACHE_LINE / sizeof(Term)));
    simd()->blend(&(Blend){1, r->source_line, starts, lines, job_input(job, 0), line});
    return line;
}

static void resample_lines(void *context, int64_t task, int thread) {
    const Job *job = context;
    const Resample *r = job->parameters;
    const AxisTerms *along = &r->axes[r->last];
    Range items = piece(r->items, r->items_per_task, task);
    int64_t index[MAX_RANK];
    index_of_offset(r->last + 1, r->shape, items.first, index);
    for (int64_t item = items.first; item < items.first + items.count; item++) {
        Range positions = piece(r->positions, r->piece_positions, index[r->last]);
        int64_t first = item / r->shape[r->last] * r->positions + positions.first;
        simd()->blend(&(Blend){positions.count, r->inner, along->starts + positions.first,
                               along->terms, blended_line(job, index, thread),
                               job->output + first * r->inner});
        next_index(r->last + 1, r->shape, index);
    }
}

static void run(const Job *job) {
    const Resample *r = job->parameters;
    job_run(job, divide_up(r->items, r->items_per_task), resample_lines);
}

/* Whether the input is omitted, or will have its contents when the node is bound. */
static bool is_settled(const Node *node, int index) {
    const Value *input = node_input(node, index);
    return !input || input->facts.data || facts_fixed_count(&input->facts) == 0 ||
           (!input->producer && input->facts.contents);
}

static bool accepts_padding(const Node *node) {
    return node->inputs[0]->facts.rank > 0 && pad_border(node) != BORDER_CONSTANT &&
           is_settled(node, PAD_WIDTHS) && is_settled(node, PAD_AXES);
}

static bool accepts_resizing(const Node *node) {
    ResizeOptions options;
    Error ignored;
    int rank = node->inputs[0]->facts.rank;
    return rank > 0 && resize_options(node, rank, &options, &ignored) == SARD_OK &&
           options.mapping != MAP_CROP && is_settled(node, RESIZE_SCALES) &&
           (options.aspect == ASPECT_STRETCH || is_settled(node, RESIZE_SIZES));
}

const Kernel PAD = {"Pad", accepts_padding, bind, run};
const Kernel PAD_GRAD = {"ai.sard.PadGrad", accepts_padding, bind, run};
const Kernel RESIZE = {"Resize", accepts_resizing, bind, run};
const Kernel RESIZE_GRAD = {"ai.sard.ResizeGrad", accepts_resizing, bind, run};
