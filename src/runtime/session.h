/* A session runs a model as it is. */
#ifndef SARD_RUNTIME_SESSION_H
#define SARD_RUNTIME_SESSION_H

#include "runtime/engine.h"
#include <stdatomic.h>

typedef struct sard_session {
    Arena arena; /* holds the model */
    const Model *model;
    Override *overrides; /* NULL unless the model stores in its initializers */
    Engine *engine;
    atomic_int sharers; /* owners beyond the first */
} Session;

Status session_new(const Model *model, const Backend *backend, const sard_compute_options *options,
                   Session **session, Error *error);
/* For one more owner, who frees it too. */
Session *session_share(Session *session);
void session_free(Session *session);
/* The normalised graph of a request's fetches, with the inputs as the model declares them. */
Status session_outline(const Session *session, const Request *request, Arena *arena, Graph **graph,
                       Error *error);
/* Reads no large constant, so it takes little memory however large the model is. */
Status session_cost(Session *session, sard_feeds feeds, Cost *cost, Error *error);

/* The values that `names` name, or the model's outputs if there are none. */
Status find_fetches(const Model *model, sard_names names, Arena *arena, ValueList *values,
                    Error *error);
/* Imports them as the graph's outputs, before any rewrite runs, so that no rule fuses one away. */
Status import_fetches(Import *import, sard_names names);

#endif
