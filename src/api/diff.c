/* The first value at which two models part.
 *
 * The outputs are compared first, as an ordinary run gives them. Then the inner values are fetched
 * a batch at a time, each from a new session, so that memory holds one batch and one plan. */
#include "api/api.h"

#include "edit/edits.h"
#include "ir/compare.h"
#include <math.h>
#include <stdlib.h>

enum { SIDES = 2, DEFAULT_MEMORY = 128 << 20 };
static const double DEFAULT_TOLERANCE = 1e-4;

typedef struct Side {
    const sard_model *model;
    const Graph *graph;
    LIST(sard_feed) feeds;
    NodeList needed; /* by the outputs, and sorted */
} Side;

typedef struct Pair {
    const Value *of[SIDES];
} Pair;

typedef LIST(Pair) PairList;

/* What sard_difference_free frees. */
typedef struct Verdict {
    sard_difference shown;
    Arena arena;
} Verdict;

typedef struct Differ {
    Side sides[SIDES];
    Machine machine;
    Tolerance tolerance;
    size_t memory;
    Arena arena;
    size_t compared;
    Pair parted; /* NULLs while they agree */
    Mismatch mismatch;
    Error *error;
} Differ;

/* A float input takes floats of any width, so that a model compares with its float16 form. */
static Status add_feed(Differ *d, Side *side, const Value *input, const Tensor *fed) {
    if (input->facts.kind == VALUE_TENSOR && fed->dtype != input->facts.dtype &&
        dtype_is(fed->dtype, TYPES_FLOAT) && dtype_is(input->facts.dtype, TYPES_FLOAT)) {
        Tensor like = *fed;
        like.dtype = input->facts.dtype;
        const Tensor *converted = tensor_new_like(&d->arena, &like);
        TRY_MEMORY(converted, d->error);
        tensor_convert(fed, converted);
        fed = converted;
    }
    TRY_MEMORY(LIST_PUSH(&d->arena, &side->feeds, ((sard_feed){input->name, fed})), d->error);
    return SARD_OK;
}

static const Value *input_named(const Side *side, const char *name) {
    const Port *port = ports_find(&side->graph->inputs, graph_find(side->graph, name));
    return port ? port->value : NULL;
}

/* The input in the place of `other`'s, unless it has data or a namesake of its own. */
static const Value *input_in_place(const Side *side, const Side *other, const char *name,
                                   sard_feeds feeds) {
    const ValueList *own = &side->model->inputs, *others = &other->model->inputs;
    for (size_t i = 0; i < MIN(own->count, others->count); i++)
        if (others->items[i] == graph_find(other->graph, name) &&
            !feeds_find(&feeds, own->items[i]->name) && !input_named(other, own->items[i]->name))
            return own->items[i];
    return NULL;
}

static Status prepare_side(Differ *d, Side *side, const Side *other, sard_feeds feeds) {
    for (size_t i = 0; i < feeds.count; i++) {
        const char *name = feeds.items[i].name;
        const Value *input = input_named(side, name);
        if (!input && !input_named(other, name))
            return FAIL(d->error, SARD_INVALID_DATA, "neither model has an input named '%s'", name);
        input = input ? input : input_in_place(side, other, name, feeds);
        if (input)
            TRY(add_feed(d, side, input, feeds.items[i].tensor));
    }
    ValueList outputs = {0};
    for (size_t i = 0; i < side->graph->outputs.count; i++)
        TRY_MEMORY(LIST_PUSH(&d->arena, &outputs, side->graph->outputs.items[i].value), d->error);
    return graph_sorted_nodes(side->graph, &outputs, NULL, &d->arena, &side->needed, d->error);
}

static Status pair_outputs(Differ *d, PairList *pairs) {
    const Graph *a = d->sides[0].graph, *b = d->sides[1].graph;
    for (size_t i = 0; i < a->outputs.count; i++) {
        Pair pair = {{a->outputs.items[i].value}};
        const Port *port = ports_find(&b->outputs, graph_find(b, pair.of[0]->name));
        if (!port && a->outputs.count == b->outputs.count &&
            !ports_find(&a->outputs, graph_find(a, b->outputs.items[i].value->name)))
            port = &b->outputs.items[i];
        pair.of[1] = port ? port->value : NULL;
        TRY_MEMORY(!port || LIST_PUSH(&d->arena, pairs, pair), d->error);
    }
    return SARD_OK;
}

/* In the first model's order. An output keeps the partner that it has. */
static Status pair_computed(Differ *d, PairList outputs, PairList *pairs) {
    const Side *a = &d->sides[0], *b = &d->sides[1];
    const Value **partners = NEW_ARRAY(&d->arena, const Value *, a->graph->values.count);
    TRY_MEMORY(partners, d->error);
    for (size_t n = 0; n < b->needed.count; n++) {
        for (int i = 0; i < b->needed.items[n]->output_count; i++) {
            const Value *value = b->needed.items[n]->outputs[i];
            const Value *namesake = *value->name ? graph_find(a->graph, value->name) : NULL;
            if (namesake && !node_is(value->producer, "Constant") &&
                !produced_by(namesake, "Constant"))
                partners[namesake->id] = value;
        }
    }
    for (size_t i = 0; i < outputs.count; i++)
        partners[outputs.items[i].of[0]->id] = outputs.items[i].of[1];
    for (size_t n = 0; n < a->needed.count; n++) {
        for (int i = 0; i < a->needed.items[n]->output_count; i++) {
            const Value *value = a->needed.items[n]->outputs[i];
            Pair pair = {{value, partners[value->id]}};
            TRY_MEMORY(!pair.of[1] || LIST_PUSH(&d->arena, pairs, pair), d->error);
        }
    }
    return SARD_OK;
}

static Status fetch(Differ *d, int index, PairList pairs, Arena *arena, Tensor **results) {
    const Side *side = &d->sides[index];
    const char **names = NEW_ARRAY(arena, const char *, pairs.count);
    TRY_MEMORY(names, d->error);
    for (size_t i = 0; i < pairs.count; i++)
        names[i] = pairs.items[i].of[index]->name;
    Status status = run_once(side->model->model, &d->machine,
                             (sard_feeds){side->feeds.items, side->feeds.count},
                             (sard_names){names, pairs.count}, arena, results, d->error);
    if (status != SARD_OK && status != SARD_CANCELLED)
        error_add_context(d->error, "the %s model", index ? "second" : "first");
    return status;
}

/* Stops at the first pair that parts. */
static Status compare_batch(Differ *d, PairList pairs, bool *agree) {
    Arena arena = {0};
    Tensor *a = NULL, *b = NULL;
    Status status = fetch(d, 0, pairs, &arena, &a);
    if (status == SARD_OK)
        status = fetch(d, 1, pairs, &arena, &b);
    for (size_t i = 0; status == SARD_OK && *agree && i < pairs.count; i++) {
        d->compared++;
        *agree = values_agree(&a[i], &b[i], d->tolerance, &d->mismatch);
        d->parted = *agree ? d->parted : pairs.items[i];
    }
    arena_free(&arena);
    return status;
}

static Status assign_sizes(Differ *d, SizeValues *sizes) {
    const Side *side = &d->sides[0];
    TRY_MEMORY(size_values_init(sizes, side->graph->symbols, &d->arena), d->error);
    for (size_t i = 0; i < side->feeds.count; i++) {
        const Tensor *fed = side->feeds.items[i].tensor;
        const Facts *facts = &input_named(side, side->feeds.items[i].name)->facts;
        for (int axis = 0; facts->rank == fed->rank && axis < fed->rank; axis++)
            size_values_assign(sizes, facts->dims[axis], fed->shape[axis]);
    }
    return SARD_OK;
}

/* NaN if the size depends on data. */
static double bytes_of(const Facts *facts, SizeValues *sizes) {
    double bytes = facts_are_known(facts) ? (double)MAX(dtype_width(facts->dtype), 1) : NAN;
    for (int axis = 0; axis < facts->rank; axis++) {
        int64_t size;
        bytes *= dim_evaluate(facts->dims[axis], sizes, &size) ? (double)size : NAN;
    }
    return bytes;
}

/* A value whose size is not known counts as the largest so far. */
static Status compare_in_batches(Differ *d, PairList pairs) {
    SizeValues sizes;
    bool agree = true;
    double largest = 0;
    TRY(assign_sizes(d, &sizes));
    for (size_t first = 0, end = 0; first < pairs.count && agree; first = end) {
        for (double held = 0; end < pairs.count && held < (double)d->memory; end++) {
            double bytes = bytes_of(&pairs.items[end].of[0]->facts, &sizes);
            largest = fmax(largest, bytes);
            held += isnan(bytes) ? largest : bytes;
        }
        TRY(compare_batch(d, (PairList){pairs.items + first, end - first}, &agree));
    }
    return SARD_OK;
}

/* What else differs at the two nodes, which is likely the cause. */
static Phrase find_cause(const Node *a, const Node *b) {
    Phrase cause = {""};
    Mismatch ignored;
    if (!a || !b)
        return cause;
    if (a->op != b->op)
        phrase_append(&cause, "\nThe second model computes it with the %s.", node_text(b).text);
    for (int i = 0; a->op == b->op && i < MIN(a->input_count, b->input_count); i++) {
        const Value *x = a->inputs[i], *y = b->inputs[i];
        if (x && y && x->facts.data && y->facts.data &&
            !values_agree(x->facts.data, y->facts.data, (Tolerance){0}, &ignored))
            phrase_append(&cause, "\nIts constant '%s' differs too.", x->name);
    }
    return cause;
}

static Status word_verdict(const Differ *d, Verdict *verdict) {
    sard_difference *shown = &verdict->shown;
    const Value *value = d->parted.of[0];
    shown->compared = d->compared;
    if (!value) {
        shown->node = "";
        shown->message = arena_format(&verdict->arena, "The models agree on %zu value%s.",
                                      d->compared, d->compared == 1 ? "" : "s");
        return shown->message ? SARD_OK : FAIL_MEMORY(d->error);
    }
    const Node *node = value->producer;
    shown->differing = d->mismatch.count;
    shown->largest = d->mismatch.largest;
    shown->value = arena_format(&verdict->arena, "%s", value->name);
    shown->node = arena_format(&verdict->arena, "%s", node && node->name ? node->name : "");
    shown->message =
        arena_format(&verdict->arena, "The models part at '%s'%s%s: %s.%s\nTheir outputs %s.",
                     value->name, node ? ", from the " : "", node ? node_text(node).text : "",
                     d->mismatch.text.text, find_cause(node, d->parted.of[1]->producer).text,
                     shown->outputs_agree ? "still agree" : "differ");
    TRY_MEMORY(shown->value && shown->node && shown->message, d->error);
    return SARD_OK;
}

static Status compare(Differ *d, sard_feeds feeds, bool outputs_only, Verdict *verdict) {
    PairList outputs = {0}, computed = {0};
    for (int i = 0; i < SIDES; i++)
        TRY(prepare_side(d, &d->sides[i], &d->sides[!i], feeds));
    TRY(pair_outputs(d, &outputs));
    if (!outputs.count)
        return FAIL(d->error, SARD_INVALID_ARGUMENT,
                    "the models' outputs match neither by name nor by position");
    verdict->shown.outputs_agree = true;
    TRY(compare_batch(d, outputs, &verdict->shown.outputs_agree));
    if (!outputs_only)
        TRY(pair_computed(d, outputs, &computed));
    d->compared = computed.count ? 0 : d->compared;
    TRY(compare_in_batches(d, computed));
    return word_verdict(d, verdict);
}

static Status read_tolerance(sard_optional_float given, const char *name, double *tolerance,
                             Error *error) {
    *tolerance = SARD_IS_SET(given) ? given.value : DEFAULT_TOLERANCE;
    if (!(*tolerance >= 0 && isfinite(*tolerance)))
        return FAIL(error, SARD_INVALID_ARGUMENT, "%s must be zero or more, not %g", name,
                    *tolerance);
    return SARD_OK;
}

static Status diff(const sard_model *a, const sard_model *b, sard_feeds feeds,
                   const sard_diff_options *given, sard_difference **difference, Error *error) {
    sard_diff_options options;
    REQUIRE(a, error);
    REQUIRE(b, error);
    REQUIRE(difference, error);
    TRY(check_feeds(feeds, error));
    TRY(read_options(given, &options, sizeof options, error));
    Differ d = {.sides = {{a, a->model->graph}, {b, b->model->graph}},
                .memory = options.memory ? options.memory : DEFAULT_MEMORY,
                .error = error};
    TRY(read_compute_options(options.compute, &d.machine.options, &d.machine.backend, error));
    TRY(read_tolerance(options.rtol, "rtol", &d.tolerance.relative, error));
    TRY(read_tolerance(options.atol, "atol", &d.tolerance.absolute, error));
    Verdict *verdict = calloc(1, sizeof *verdict);
    TRY_MEMORY(verdict, error);
    Status status = compare(&d, feeds, options.outputs_only, verdict);
    arena_free(&d.arena);
    if (status == SARD_OK)
        *difference = &verdict->shown;
    else
        sard_difference_free(&verdict->shown);
    return status;
}

sard_status sard_diff(const sard_model *a, const sard_model *b, sard_feeds feeds,
                      const sard_diff_options *options, sard_difference **difference,
                      sard_error **error) {
    RETURN_CHECKED(diff(a, b, feeds, options, difference, &failure));
}

void sard_difference_free(sard_difference *difference) {
    if (difference)
        arena_free(&((Verdict *)difference)->arena);
    free(difference);
}
