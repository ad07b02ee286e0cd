/* The forward pass is cut into segments, where little crosses the cut. What crosses is kept, and a
 * segment is copied just before the backward pass first reads from it. */
#include "train/recompute.h"

#include "ir/prints.h"
#include "rewrite/rewrite.h"
#include "train/fed_sizes.h"
#include <math.h>

#define MARK "__recompute"
#define POPART_MARK "__recompute_output_in_backward_pass"
/* Nodes merge only if their attributes are equal, and replacements inherit annotations. */
#define COPY_MARK "__recomputed"

enum { MOST_SEGMENTS = 64 };

/* The arrays go by position in the forward pass, unless they say otherwise. */
typedef struct Forward {
    const Graph *graph;
    size_t count;
    bool *is_redone;
    double *saved_before; /* bytes that the backward pass reads of the earlier, redone nodes */
    double *crossing;     /* bytes that a cut in front of the node would keep */
    size_t *position;     /* by value id: of its producer */
    size_t *last_reader;  /* by value id: in the forward pass */
    size_t *start, *end;  /* of the node's segment */
} Forward;

static bool is_marked(const Node *node) {
    enum { POPART_RECOMPUTE = 2 }; /* its 1 means to keep the result */
    const Attr *mark = node_attr(node, MARK), *popart = node_attr(node, POPART_MARK);
    return (mark && mark->kind == ATTR_INT && mark->integer) ||
           (popart && popart->kind == ATTR_INT && popart->integer == POPART_RECOMPUTE);
}

static bool can_be_redone(const Node *node) {
    for (int i = 0; i < node->output_count; i++) {
        const Facts *facts = &node->outputs[i]->facts;
        if (!facts_are_known(facts))
            return false;
        for (int axis = 0; axis < facts->rank; axis++)
            if (!dim_is_determined(facts->dims[axis]))
                return false;
    }
    return node->op->effect == EFFECT_NONE && !node_prints(node) && !gives_sizes(node);
}

static bool reads_copies(const Node *node) {
    return node->phase == PHASE_BACKWARD && !gives_sizes(node);
}

static double bytes_of(const Value *value, SizeValues *sizes) {
    return fed_span(value, value->facts.rank, sizes) * dtype_bits(value->facts.dtype) / 8;
}

static void find_readers(Forward *f, bool *is_saved) {
    for (size_t at = 0; at < f->graph->nodes.count; at++) {
        const Node *node = f->graph->nodes.items[at];
        for (int i = 0; i < node->output_count; i++)
            f->position[node->outputs[i]->id] = f->last_reader[node->outputs[i]->id] = at;
        for (int i = 0; i < node_read_count(node); i++) {
            if (node->inputs[i] && at < f->count && !gives_sizes(node))
                f->last_reader[node->inputs[i]->id] = at;
            if (node->inputs[i] && reads_copies(node))
                is_saved[node->inputs[i]->id] = true;
        }
    }
}

static void weigh(Forward *f, const bool *is_saved, SizeValues *sizes) {
    for (size_t at = 0; at < f->count; at++) {
        const Node *node = f->graph->nodes.items[at];
        f->saved_before[at + 1] = f->saved_before[at];
        for (int i = 0; i < node->output_count; i++) {
            const Value *value = node->outputs[i];
            double bytes = bytes_of(value, sizes);
            f->saved_before[at + 1] += f->is_redone[at] && is_saved[value->id] ? bytes : 0;
            f->crossing[at + 1] += bytes;
            f->crossing[f->last_reader[value->id] + 1] -= bytes;
        }
    }
    for (size_t at = 0; at < f->count; at++)
        f->crossing[at + 1] += f->crossing[at];
}

/* The cheapest cut of those that leave between half the limit and all of it in the segment. */
static size_t next_cut(const Forward *f, size_t start, double limit) {
    size_t best = start + 1;
    for (size_t at = start + 1; at <= f->count; at++) {
        if (f->saved_before[at] - f->saved_before[start] > limit)
            break;
        if (f->crossing[at] <= f->crossing[best] ||
            f->saved_before[best] - f->saved_before[start] < limit / 2)
            best = at;
    }
    return best;
}

/* Gives about the most that the backward pass then holds. */
static double cut_into_segments(Forward *f, double limit) {
    double kept = 0, peak = 0;
    for (size_t start = 0, end; start < f->count; start = end) {
        end = next_cut(f, start, limit);
        peak = fmax(peak, kept + f->saved_before[end] - f->saved_before[start]);
        kept += f->crossing[end];
        for (size_t at = start; at < end; at++)
            f->start[at] = start, f->end[at] = end;
    }
    return peak;
}

static void choose_segments(Forward *f) {
    double total = f->saved_before[f->count], least = INFINITY, best = total;
    for (int parts = 1; parts <= MOST_SEGMENTS; parts++) {
        double peak = cut_into_segments(f, total / parts);
        if (peak < least)
            least = peak, best = total / parts;
    }
    cut_into_segments(f, best);
}

/* The last segment is needed at once, so nothing is gained there. */
static void spare_later_segments(Forward *f, Recomputation extent) {
    double redone = f->saved_before[f->count] / (extent == RECOMPUTE_HALF ? 2 : 1);
    for (size_t at = 0; at < f->count; at++)
        if (f->end[at] == f->count || f->saved_before[f->start[at]] >= redone)
            f->is_redone[at] &= is_marked(f->graph->nodes.items[at]);
}

typedef struct Redoer {
    const Forward *forward;
    Copier first, again; /* `again` holds only the copies that have been made */
    bool *is_copied;     /* by the start of a segment */
} Redoer;

static bool is_dropped(const Forward *f, const Value *value) {
    size_t at = f->position[value->id];
    return value->producer && at < f->count && f->is_redone[at] &&
           f->last_reader[value->id] < f->end[at];
}

/* Copies the node into `into`, reading what has been recomputed in place of the first values. */
static void copy_reading_again(Redoer *r, const Node *node, Copier *into) {
    Builder *b = into->builder;
    int reads = node_read_count(node);
    Value **inputs = NEW_ARRAY(b->graph->arena, Value *, reads + node->output_count);
    if (!builder_check_memory(b, inputs != NULL))
        return;
    for (int i = 0; i < reads; i++) {
        const Value *input = node->inputs[i];
        inputs[i] = copy_of(input && is_dropped(r->forward, input) ? &r->again : &r->first, input);
    }
    rebuild_with(b, node, inputs, inputs + reads);
    for (int i = 0; i < node->output_count; i++)
        into->copies[node->outputs[i]->id] = inputs[reads + i];
}

/* Copies that nothing reads are pruned. */
static void redo_segment_of(Redoer *r, const Value *value) {
    const Forward *f = r->forward;
    size_t start = f->start[f->position[value->id]];
    if (r->is_copied[start])
        return;
    r->is_copied[start] = true;
    for (size_t at = start; at < f->end[start]; at++) {
        if (!f->is_redone[at])
            continue;
        Node copy = *f->graph->nodes.items[at];
        copy.attrs = attrs_with(r->again.builder, &copy, attr_int(COPY_MARK, 1));
        copy.phase = PHASE_BACKWARD;
        copy_reading_again(r, &copy, &r->again);
    }
}

static Status insert_copies(const Forward *f, Graph **graph, Error *error) {
    const Graph *source = f->graph;
    *graph = graph_new(source->arena, source->symbols);
    Redoer r = {f, .is_copied = NEW_ARRAY(source->arena, bool, f->count)};
    TRY_MEMORY(*graph && r.is_copied, error);
    Builder b = builder_on(*graph, error);
    TRY(copier_init(&r.first, &b, source));
    TRY(copier_init(&r.again, &b, source));
    copy_inputs(&r.first, source);
    for (size_t at = 0; at < source->nodes.count && b.status == SARD_OK; at++) {
        const Node *node = source->nodes.items[at];
        if (!reads_copies(node)) {
            copy_node(&r.first, node);
            continue;
        }
        for (int i = 0; i < node_read_count(node); i++)
            if (node->inputs[i] && is_dropped(f, node->inputs[i]))
                redo_segment_of(&r, node->inputs[i]);
        copy_reading_again(&r, node, &r.first);
    }
    return copy_outputs(&r.first, source);
}

Status recompute(Graph **graph, Recomputation extent, const sard_feeds *feeds, Error *error) {
    const NodeList *nodes = &(*graph)->nodes;
    Arena *arena = (*graph)->arena;
    Forward f = {*graph, .is_redone = NEW_ARRAY(arena, bool, nodes->count)};
    TRY_MEMORY(f.is_redone, error);
    bool has_work = false;
    for (; f.count < nodes->count && nodes->items[f.count]->phase == PHASE_FORWARD; f.count++) {
        const Node *node = nodes->items[f.count];
        f.is_redone[f.count] =
            (extent != RECOMPUTE_MARKED || is_marked(node)) && can_be_redone(node);
        has_work |= f.is_redone[f.count];
    }
    if (!has_work)
        return SARD_OK;

    size_t values = (*graph)->values.count;
    SizeValues sizes;
    bool *is_saved = NEW_ARRAY(arena, bool, values);
    f.saved_before = NEW_ARRAY(arena, double, f.count + 1);
    f.crossing = NEW_ARRAY(arena, double, f.count + 1);
    f.position = NEW_ARRAY(arena, size_t, values);
    f.last_reader = NEW_ARRAY(arena, size_t, values);
    f.start = NEW_ARRAY(arena, size_t, f.count);
    f.end = NEW_ARRAY(arena, size_t, f.count);
    TRY_MEMORY(is_saved && f.saved_before && f.crossing && f.position && f.last_reader && f.start &&
                   f.end && fed_sizes(*graph, feeds, 0, &sizes),
               error);
    find_readers(&f, is_saved);
    weigh(&f, is_saved, &sizes);
    choose_segments(&f);
    spare_later_segments(&f, extent);
    return insert_copies(&f, graph, error);
}
