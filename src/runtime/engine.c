#include "runtime/engine.h"

#include "base/lock.h"
#include "base/machine.h"
#include "base/stop.h"
#include "ir/collection.h"
#include "runtime/cache.h"
#include "runtime/feeds.h"
#include "runtime/mirrors.h"
#include "runtime/optional_rules.h"
#include "runtime/plan.h"
#include "runtime/results.h"
#include <sard/replicas.h>
#include <stdlib.h>
#include <string.h>

enum { PLANS_KEPT = 8, BINDINGS_KEPT = 128 };

typedef struct IdleWorkspace {
    Workspace workspace;
    struct IdleWorkspace *next;
} IdleWorkspace;

struct Engine {
    const Backend *backend;
    sard_compute_options options;
    const char *skipped_rules[MOST_OPTIONAL_RULES]; /* for the options to point to */
    sard_collectives link;                          /* what the options point to, or zeros */
    Recipe recipe;
    void *owner;
    Pool *pool;
    bool is_nested;
    Lock lock; /* over the caches and the idle list; never held during a run */
    Cache plans;
    IdleWorkspace *idle;
    ResultStore *results; /* NULL in a nested one */
    Residents *variables;
};

/* In either cache, an entry with no item remembers a failure that a later try may get past. */
typedef struct CachedPlan {
    Plan plan;
    Cache bindings;
} CachedPlan;

/* One request on its way through the engine. */
typedef struct Job {
    Engine *engine;
    const Request *request;
    IdleWorkspace *space;
    Entry *plan, *binding;
    Tensor *inputs; /* in the order of the plan's inputs */
    Stop stop;      /* unless the engine is nested */
    Error *error;
} Job;

Status engine_new_nested(const Backend *backend, Pool *pool, Recipe recipe, void *owner,
                         Engine **engine, Error *error) {
    *engine = malloc(sizeof **engine);
    TRY_MEMORY(*engine, error);
    **engine = (Engine){
        .backend = backend, .recipe = recipe, .owner = owner, .pool = pool, .is_nested = true};
    lock_init(&(*engine)->lock);
    return SARD_OK;
}

Status engine_new(const Backend *backend, const sard_compute_options *options, Recipe recipe,
                  void *owner, Engine **engine, Error *error) {
    Pool *pool;
    TRY(pool_new(options->threads ? options->threads : MIN(machine_usable_cores(), MAX_THREADS),
                 &pool, error));
    Status status = engine_new_nested(backend, pool, recipe, owner, engine, error);
    if (status != SARD_OK) {
        pool_free(pool);
        return status;
    }
    (*engine)->options = *options;
    (*engine)->is_nested = false;
    if (options->collectives) {
        (*engine)->link = *options->collectives;
        (*engine)->options.collectives = &(*engine)->link;
    }
    if ((*engine)->link.retain)
        (*engine)->link.retain((*engine)->link.user);
    (*engine)->results = result_store_new();
    status = (*engine)->results ? resolve_rule_globs(&(*engine)->options.skip_rules,
                                                     (*engine)->skipped_rules, error)
                                : FAIL_MEMORY(error);
    if (status != SARD_OK) {
        engine_free(*engine);
        *engine = NULL;
    }
    return status;
}

/* A child that was forked while another thread was planning plans everything again. */
static void take_lock(Engine *engine) {
    if (lock_take(&engine->lock))
        return;
    engine->plans = (Cache){0};
    engine->idle = NULL;
}

const Backend *engine_backend(const Engine *engine) {
    return engine->backend;
}

void engine_keep_variables(Engine *engine, Residents *variables) {
    engine->variables = variables;
}

size_t engine_idle_bytes(Engine *engine) {
    size_t bytes = 0;
    take_lock(engine);
    for (const IdleWorkspace *space = engine->idle; space; space = space->next)
        bytes += space->workspace.memory ? space->workspace.capacity : 0;
    lock_release(&engine->lock);
    return bytes;
}

void engine_release_idle(Engine *engine) {
    result_store_trim(engine->results);
    take_lock(engine);
    while (engine->idle) {
        IdleWorkspace *space = engine->idle;
        engine->idle = space->next;
        workspace_free(&space->workspace);
        free(space);
    }
    lock_release(&engine->lock);
}

void engine_free(Engine *engine) {
    if (!engine)
        return;
    take_lock(engine);
    cache_clear(&engine->plans);
    lock_release(&engine->lock);
    engine_release_idle(engine);
    result_store_close(engine->results);
    if (!engine->is_nested)
        pool_free(engine->pool);
    if (engine->link.release)
        engine->link.release(engine->link.user);
    free(engine);
}

/* Only counts, if it has no memory. */
typedef struct Key {
    uint8_t *data;
    size_t size;
} Key;

static void key_add(Key *key, const void *data, size_t size) {
    if (key->data)
        memcpy(key->data + key->size, data, size);
    key->size += size;
}

/* A plan's key has the shapes only if it serves no others; a binding's always does. */
static void write_key(const Request *request, SizeTrust trust, Key *key) {
    int head[] = {request->purpose, trust, (int)request->feeds.count, (int)request->fixed.count,
                  (int)request->growth.count};
    key_add(key, head, sizeof head);
    for (size_t i = 0; i < request->feeds.count; i++) {
        sard_feed feed = request->feeds.items[i];
        bool has_sizes = trust == SIZES_AS_FED && !is_collection(feed.tensor->dtype);
        size_t sizes = has_sizes ? (size_t)feed.tensor->rank : 0;
        key_add(key, feed.name, strlen(feed.name) + 1);
        key_add(key, feed.tensor, offsetof(Tensor, shape) + sizes * sizeof(int64_t));
    }
    for (size_t i = 0; i < request->fetches.count; i++)
        key_add(key, request->fetches.items[i], strlen(request->fetches.items[i]) + 1);
    for (size_t i = 0; i < request->fixed.count; i++) {
        sard_feed feed = request->fixed.items[i];
        key_add(key, feed.name, strlen(feed.name) + 1);
        key_add(key, feed.tensor->data, tensor_bytes(feed.tensor));
    }
    if (request->growth.count)
        key_add(key, request->growth.axes, request->growth.count * sizeof(int));
}

static Status make_key(const Job *job, SizeTrust trust, Bytes *bytes) {
    Key key = {0};
    write_key(job->request, trust, &key);
    key = (Key){arena_buffer(&job->space->workspace.run, key.size)};
    TRY_MEMORY(key.data, job->error);
    write_key(job->request, trust, &key);
    *bytes = (Bytes){key.data, key.size};
    return SARD_OK;
}

static void clear_bindings(void *cached) {
    cache_clear(&((CachedPlan *)cached)->bindings);
}

static Status make_plan(const Job *job, SizeTrust trust, Entry *entry) {
    Engine *engine = job->engine;
    CachedPlan *cached = NEW(&entry->arena, CachedPlan);
    Graph *graph = graph_new(&entry->arena, symbols_new(&entry->arena));
    TRY_MEMORY(cached && graph && arena_on_free(&entry->arena, clear_bindings, cached), job->error);
    graph->symbols->optimism = trust == SIZES_AS_NAMED ? ASSUME_ALL_EQUAL : ASSUME_NO_COPYING_ZEROS;
    graph->symbols->is_for_a_plan = true;
    graph->symbols->skipped_rules = engine->options.skip_rules;
    Builder builder = builder_on(graph, job->error);
    Import import = {.builder = &builder, .feeds = &job->request->feeds, .trust = trust};
    import.checks_finite = engine->options.check_finite;
    TRY(engine->recipe(engine->owner, job->request, &import, &graph));
    TRY(plan_init(&cached->plan, graph, engine->backend, engine->pool, job->error));
    TRY(check_for_stop(job->error)); /* the pool may have left weights unpacked */
    cached->plan.variables = engine->variables;
    entry->item = cached;
    return SARD_OK;
}

/* Whether a plan that assumes less might get past the failure. */
static bool may_try_again(Status status, SizeTrust trust) {
    return status != SARD_OUT_OF_MEMORY && trust != SIZES_AS_FED && !stop_has_come();
}

static Status find_plan(Job *job, SizeTrust trust) {
    Bytes key;
    TRY(make_key(job, trust, &key));
    job->plan = cache_use(&job->engine->plans, key);
    if (job->plan)
        return job->plan->item ? SARD_OK : SARD_UNSUPPORTED;
    Entry *entry = entry_new(key);
    TRY_MEMORY(entry, job->error);
    Status status = make_plan(job, trust, entry);
    if (status != SARD_OK) {
        entry_free(entry);
        /* Other failures may come from this request's shapes, which the key does not hold. */
        entry = status == SARD_UNSUPPORTED && may_try_again(status, trust) ? entry_new(key) : NULL;
    }
    if (entry)
        cache_add(&job->engine->plans, entry, PLANS_KEPT);
    job->plan = entry;
    return status;
}

static const Plan *plan_of(const Job *job) {
    return &((CachedPlan *)job->plan->item)->plan;
}

/* Feeds usually come in the order of the plan's inputs. */
static const Tensor *feed_for(const Job *job, size_t input) {
    const sard_feeds *feeds = &job->request->feeds;
    const char *name = plan_of(job)->graph->inputs.items[input].value->name;
    return input < feeds->count && !strcmp(feeds->items[input].name, name)
               ? feeds->items[input].tensor
               : feeds_find(feeds, name);
}

static Status find_binding(Job *job, SizeTrust trust) {
    const PortList *ports = &plan_of(job)->graph->inputs;
    job->inputs = NEW_ARRAY(&job->space->workspace.run, Tensor, ports->count);
    TRY_MEMORY(job->inputs, job->error);
    for (size_t i = 0; i < ports->count; i++) {
        job->inputs[i] = *feed_for(job, i);
        job->inputs[i].dtype = run_time_dtype(&ports->items[i].value->facts);
    }
    Bytes key;
    Cache *bindings = &((CachedPlan *)job->plan->item)->bindings;
    TRY(make_key(job, SIZES_AS_FED, &key));
    job->binding = cache_use(bindings, key);
    if (job->binding)
        return job->binding->item ? SARD_OK : SARD_INVALID_DATA;
    Entry *entry = entry_new(key);
    Binding *binding = entry ? NEW(&entry->arena, Binding) : NULL;
    Status status =
        binding ? bind_first_segment(plan_of(job), job->inputs, &entry->arena, binding, job->error)
                : FAIL_MEMORY(job->error);
    if (status == SARD_OK) {
        entry->item = binding;
    } else {
        entry_free(entry);
        entry = may_try_again(status, trust) ? entry_new(key) : NULL;
    }
    if (entry)
        cache_add(bindings, entry, BINDINGS_KEPT);
    job->binding = entry;
    return status;
}

static void release_entries(Job *job) {
    if (job->binding)
        job->binding->users--;
    if (job->plan)
        job->plan->users--;
    job->plan = job->binding = NULL;
}

/* Whatever fails is tried again with less assumed. The last try works on the user's own nodes with
 * every size fixed, so its error is the one worth reading. */
static Status find_plan_and_binding(Job *job) {
    for (SizeTrust trust = SIZES_AS_NAMED;; trust++) {
        Status status = find_plan(job, trust);
        if (status == SARD_OK)
            status = find_binding(job, trust);
        if (status == SARD_OK || !may_try_again(status, trust))
            return status;
        release_entries(job);
    }
}

static Status job_start(Job *job) {
    Engine *engine = job->engine;
    if (!engine->is_nested) {
        double first_poll =
            job->request->polls_late ? machine_seconds() + SECONDS_BETWEEN_POLLS : 0;
        job->stop = (Stop){engine->options.should_stop, engine->options.user, first_poll,
                           job->request->must_finish};
        stop_begin(&job->stop);
    }
    take_lock(engine);
    job->space = engine->idle ? engine->idle : calloc(1, sizeof *job->space);
    engine->idle = engine->idle ? engine->idle->next : NULL;
    Status status = job->space ? find_plan_and_binding(job) : FAIL_MEMORY(job->error);
    lock_release(&engine->lock);
    return status;
}

static Status job_finish(Job *job, Status status) {
    if (job->request->has_overwritten)
        *job->request->has_overwritten = job->stop.is_committed;
    if (!job->engine->is_nested)
        status = stop_end(&job->stop, status, job->error);
    if (!job->space)
        return status;
    arena_reset(&job->space->workspace.run);
    take_lock(job->engine);
    release_entries(job);
    job->space->next = job->engine->idle;
    job->engine->idle = job->space;
    lock_release(&job->engine->lock);
    return status;
}

static Status job_run(Job *job, Consumer consume, void *context) {
    const Plan *plan = plan_of(job);
    Workspace *workspace = &job->space->workspace;
    for (size_t i = 0; i < plan->graph->inputs.count; i++) {
        const Value *input = plan->graph->inputs.items[i].value;
        TRY(check_feed_device(input->name, feed_for(job, i), plan->backend, job->error));
        if (input->facts.kind == VALUE_TENSOR)
            TRY(feed_prepare(input->name, feed_for(job, i), input->facts.dtype, &workspace->run,
                             &job->inputs[i], job->error));
        else if (!job->engine->is_nested || feed_for(job, i)->dtype != job->inputs[i].dtype)
            TRY(feed_prepare_collection(input->name, feed_for(job, i), &input->facts,
                                        &workspace->run, &job->inputs[i], job->error));
    }
    Tensor *outputs = NEW_ARRAY(&workspace->run, Tensor, plan->graph->outputs.count);
    TRY_MEMORY(outputs, job->error);
    Watch own = {&job->engine->options};
    Watch *watch = job->request->watch ? job->request->watch : &own;
    workspace->keeps_results = job->request->keeps_results;
    Handover *handover = plan->backend->device ? NULL : job->request->handover;
    if (handover)
        TRY(place_results(job->engine->results, plan, job->binding->item, &workspace->run, handover,
                          job->error));
    workspace->result_addresses = handover ? handover->addresses : NULL;
    workspace->rooms = job->request->growth.rooms;
    TRY(plan_run(plan, job->binding->item, job->inputs, workspace, watch, outputs, job->error));
    if (job->request->polls_last) {
        job->stop.next_poll = 0;
        TRY(check_for_stop(job->error));
    }
    return consume(context, outputs, plan->graph->outputs.count, job->error);
}

Status engine_run(Engine *engine, const Request *request, Consumer consume, void *context,
                  Error *error) {
    Job job = {.engine = engine, .request = request, .error = error};
    Status status = job_start(&job);
    if (status == SARD_OK)
        status = job_run(&job, consume, context);
    if (request->handover)
        end_handover(request->handover);
    status = job_finish(&job, status);
    if (status != SARD_OK && engine->link.abandon)
        engine->link.abandon(engine->link.user, status, error->message);
    return status;
}

Status engine_cost(Engine *engine, const Request *request, Cost *cost, Error *error) {
    Job job = {.engine = engine, .request = request, .error = error};
    Status status = job_start(&job);
    if (status == SARD_OK) {
        const Binding *binding = job.binding->item;
        *cost = (Cost){binding->flops, binding->arena_bytes,
                       binding->thread_scratch_bytes * (size_t)pool_threads(engine->pool)};
    }
    return job_finish(&job, status);
}
