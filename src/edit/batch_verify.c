/* Verifies a change of batch size by running both models on a few made-up examples. */
#include "base/random.h"
#include "edit/batch.h"
#include <math.h>
#include <string.h>

enum { FEWEST_EXAMPLES = 3 };

/* For the inputs' other open sizes, the first of these that the source accepts. */
static const int64_t OPEN_SIZES[] = {8, 64, 224, 1};

typedef struct Verifier {
    const Model *source, *edited;
    const BatchPlan *plan;
    const Machine *machine;
    int64_t new_size, examples, open_size;
    Arena arena;
    Error *error;
} Verifier;

/* A tensor as [outer, batch, inner]. */
typedef struct Share {
    int64_t outer, batch, inner;
} Share;

static Placement place_named(const Verifier *v, const char *name) {
    const Value *value = graph_find(v->edited->graph, name);
    return value && value->id < v->plan->value_count ? v->plan->places[value->id] : (Placement){0};
}

/* False if the tensor cannot hold the batch there. */
static bool find_share(const Tensor *tensor, Placement place, int64_t batch, Share *share) {
    *share = (Share){1, 1, tensor_count(tensor)};
    if (!place.is_batched)
        return true;
    if (place.axis >= tensor->rank || !dim_is_fixed(place.outer))
        return false;
    share->outer = tensor_span(tensor, 0, place.axis) * place.outer.constant;
    share->batch = batch;
    share->inner = share->outer ? tensor_count(tensor) / share->outer / batch : 0;
    return share->outer * batch * share->inner == tensor_count(tensor);
}

/* A decoder's cache starts empty, so that its mask is as long as its tokens. */
static int64_t open_size(const Verifier *v, Dim size) {
    const char *name = dim_name(size);
    return name && !strncmp(name, "past", 4) && !strchr(name, '+') && !strchr(name, '[')
               ? 0
               : v->open_size;
}

/* Integers are 0 or 1, which any table or mask takes; each example starts with a 1. */
static void fill(Tensor *tensor, Share share, uint64_t key, int64_t first, int64_t examples) {
    for (int64_t i = 0, count = tensor_count(tensor); i < count; i++) {
        int64_t example = (first + i / share.inner % share.batch) % examples;
        int64_t element = i / share.inner / share.batch * share.inner + i % share.inner;
        double drawn = random_uniform(random_bits(key, (uint64_t)example), (uint64_t)element);
        if (!dtype_is(tensor->dtype, TYPES_FLOAT))
            drawn = element == 0 || drawn < 0.5;
        else
            drawn *= 1 + (double)(example % FEWEST_EXAMPLES);
        narrow_from_reals(tensor->dtype, &drawn, 1, tensor_element(tensor, i));
    }
}

static Status make_feed(Verifier *v, const Value *input, int64_t batch, int64_t first,
                        sard_feed *feed) {
    const Facts *facts = &input->facts;
    Placement place = place_named(v, input->name);
    int64_t shape[MAX_RANK];
    Tensor like;
    Share share;
    if (!facts_are_known(facts) || !dtype_is(facts->dtype, TYPES_ANY))
        return FAIL(v->error, SARD_UNSUPPORTED, "no data can be made up for '%s'", input->name);
    for (int axis = 0; axis < facts->rank; axis++)
        shape[axis] = place.is_batched && axis == place.axis ? batch
                      : dim_is_fixed(facts->dims[axis])      ? facts->dims[axis].constant
                                                             : open_size(v, facts->dims[axis]);
    TRY(tensor_init(&like, facts->dtype, facts->rank, shape, v->error));
    Tensor *tensor = tensor_new_like(&v->arena, &like);
    TRY_MEMORY(tensor, v->error);
    find_share(tensor, place, batch, &share);
    fill(tensor, share, input->id, first, place.is_batched ? v->examples : 1);
    *feed = (sard_feed){input->name, tensor};
    return SARD_OK;
}

/* The batch holds the examples from `first` on, in a circle. */
static Status run(Verifier *v, const Model *model, int64_t first, sard_names fetches,
                  Tensor **results) {
    const PortList *inputs = &v->source->graph->inputs;
    int64_t batch = model == v->source ? v->plan->size : v->new_size;
    sard_feed *feeds = NEW_ARRAY(&v->arena, sard_feed, inputs->count);
    size_t count = 0;
    TRY_MEMORY(feeds, v->error);
    for (size_t i = 0; i < inputs->count; i++)
        if (!inputs->items[i].value->initializer)
            TRY(make_feed(v, inputs->items[i].value, batch, first, &feeds[count++]));
    return run_once(model, v->machine, (sard_feeds){feeds, count}, fetches, &v->arena, results,
                    v->error);
}

/* Another batch size changes the order of sums, and nothing else. */
static double tolerance(const Tensor *tensor) {
    double largest = 0;
    if (!dtype_is(tensor->dtype, TYPES_FLOAT))
        return 0;
    for (int64_t i = 0, count = tensor_count(tensor); i < count; i++)
        if (isfinite(tensor_real_at(tensor, i)))
            largest = fmax(largest, fabs(tensor_real_at(tensor, i)));
    return largest * (dtype_bits(tensor->dtype) < 32 ? 3e-2 : 1e-3);
}

/* Compares the examples that the source's batch, from `first` on, has in common with the new. */
static bool agree(const Verifier *v, const char *name, const Tensor *expected, const Tensor *actual,
                  int64_t first) {
    Placement place = place_named(v, name);
    Share old, new;
    if (!dtype_is(expected->dtype, TYPES_ANY) || (place.is_batched && !dim_is_fixed(place.outer)))
        return true;
    if (!find_share(expected, place, v->plan->size, &old) ||
        !find_share(actual, place, v->new_size, &new) || old.outer != new.outer ||
        old.inner != new.inner)
        return false;
    double limit = tolerance(expected);
    for (int64_t i = 0, count = new.outer *new.batch *new.inner; new.inner &&i < count; i++) {
        int64_t slot = place.is_batched ? i / new.inner % new.batch % v->examples - first : 0;
        if (slot < 0 || slot >= old.batch)
            continue;
        int64_t at = (i / new.inner / new.batch *old.batch + slot) * old.inner + i % new.inner;
        double a = tensor_real_at(actual, i), b = tensor_real_at(expected, at);
        if (a != b && !(isnan(a) && isnan(b)) && !(fabs(a - b) <= limit))
            return false;
    }
    return true;
}

/* Gives the first of the values that differs, or their count. */
static Status compare(Verifier *v, sard_names names, size_t *differing) {
    Tensor *actual, *expected;
    Status status = run(v, v->edited, 0, names, &actual);
    if (status != SARD_OK) {
        error_add_context(v->error, "a node resists the new batch size");
        return status;
    }
    *differing = names.count;
    for (int64_t first = 0; first < MIN(v->examples, v->new_size); first += v->plan->size) {
        TRY(run(v, v->source, first, names, &expected));
        for (size_t i = 0; i < *differing; i++)
            if (!agree(v, names.items[i], &expected[i], &actual[i], first))
                *differing = i;
    }
    return SARD_OK;
}

/* Looks among all values with a batch for the first that is wrong. */
static Status blame(Verifier *v, const char *output) {
    const Graph *graph = v->edited->graph;
    NameList names = {0};
    size_t differing;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const char *name = graph->nodes.items[i]->outputs[0]->name;
        if (*name && place_named(v, name).is_batched && graph_find(v->source->graph, name))
            TRY_MEMORY(LIST_PUSH(&v->arena, &names, name), v->error);
    }
    TRY_MEMORY(LIST_PUSH(&v->arena, &names, output), v->error);
    TRY(compare(v, (sard_names){names.items, names.count}, &differing));
    const Value *value = graph_find(graph, names.items[MIN(differing, names.count - 1)]);
    return FAIL(v->error, SARD_UNSUPPORTED,
                "the %s resists the new batch size: an example's share of '%s' changes with its "
                "place in the batch, with the other examples, or at random",
                value->producer ? node_text(value->producer).text : "model", value->name);
}

static Status choose_open_size(Verifier *v) {
    Status status = SARD_OK;
    for (size_t i = 0; i < COUNT_OF(OPEN_SIZES); i++) {
        Tensor *results;
        v->open_size = OPEN_SIZES[i];
        status = run(v, v->source, 0, SARD_NO_NAMES, &results);
        if (status == SARD_OK || status == SARD_CANCELLED)
            return status;
    }
    error_add_context(v->error, "the model does not run on made-up data, so its batch size can be "
                                "changed only without verification");
    return status;
}

static Status verify(Verifier *v) {
    const PortList *outputs = &v->source->graph->outputs;
    const char **names = NEW_ARRAY(&v->arena, const char *, outputs->count);
    size_t differing;
    TRY_MEMORY(names, v->error);
    for (size_t i = 0; i < outputs->count; i++)
        names[i] = outputs->items[i].value->name;
    TRY(choose_open_size(v));
    TRY(compare(v, (sard_names){names, outputs->count}, &differing));
    return differing < outputs->count ? blame(v, names[differing]) : SARD_OK;
}

Status verify_batch(const Model *source, const Model *edited, const BatchPlan *plan,
                    int64_t new_size, const Machine *machine, Error *error) {
    int64_t examples = MAX(FEWEST_EXAMPLES, plan->size + 1);
    Verifier v = {source,   edited,        plan, machine, new_size ? new_size : examples,
                  examples, .error = error};
    Status status = verify(&v);
    arena_free(&v.arena);
    return status;
}
