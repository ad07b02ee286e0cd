/* Serves requests for sessions and trainers: finds or makes the plan and the binding, and runs
 * them. Plans are cached by the names fed and fetched, bindings by shape. Any number of threads may
 * make requests at once; each run has a workspace of its own. */
#ifndef SARD_RUNTIME_ENGINE_H
#define SARD_RUNTIME_ENGINE_H

#include "runtime/backend.h"
#include "runtime/growth.h"
#include "runtime/import.h"

typedef struct Request {
    int purpose; /* the owner's, to tell its graphs apart */
    sard_feeds feeds;
    sard_names fetches;
    sard_feeds fixed; /* small inputs on the host, for the plan to take as constants */
    Growth growth;
    bool polls_last;     /* once more before the consumer */
    bool polls_late;     /* not before its first kernel */
    struct Watch *watch; /* that of the outer run, in a request to a nested engine */
    bool must_finish;    /* nothing stops it, since other replicas depend on it */
    bool keeps_results;  /* the consumer takes outputs that are still on the device */
    /* Set if the run changes a variable, even if it then fails. May be NULL. */
    bool *has_overwritten;
    /* If set, large outputs get memory of their own, which the consumer may take from here. */
    struct Handover *handover;
} Request;

/* Builds the device-independent graph for a request. `import` comes with its builder, feeds and
 * trust set; the recipe gives the graph that it ends with. */
typedef Status (*Recipe)(void *owner, const Request *request, Import *import, Graph **graph);
/* Takes the graph's outputs, which are valid only during the call. */
typedef Status (*Consumer)(void *context, const Tensor *outputs, size_t count, Error *error);

typedef struct Engine Engine;
struct Residents;

Status engine_new(const Backend *backend, const sard_compute_options *options, Recipe recipe,
                  void *owner, Engine **engine, Error *error);
/* For a subgraph: it borrows the pool, and trusts its feeds. */
Status engine_new_nested(const Backend *backend, Pool *pool, Recipe recipe, void *owner,
                         Engine **engine, Error *error);
void engine_free(Engine *engine);
const Backend *engine_backend(const Engine *engine);
/* Before its first run: the variables that stay on its device. Any other is copied in each run. */
void engine_keep_variables(Engine *engine, struct Residents *variables);

Status engine_run(Engine *engine, const Request *request, Consumer consume, void *context,
                  Error *error);

/* What a run would take, up to the first size that depends on data. The feeds need no data. */
typedef struct Cost {
    double flops;
    size_t bytes, thread_bytes; /* for tensors, and for the threads' scratch */
} Cost;

Status engine_cost(Engine *engine, const Request *request, Cost *cost, Error *error);
/* The memory that the engine keeps between runs for the next one. */
size_t engine_idle_bytes(Engine *engine);
void engine_release_idle(Engine *engine);

#endif
