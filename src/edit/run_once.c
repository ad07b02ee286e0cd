#include "edit/edits.h"
#include "runtime/session.h"

typedef struct Keeper {
    Arena *arena;
    Tensor *results;
} Keeper;

static Status keep_results(void *context, const Tensor *outputs, size_t count, Error *error) {
    Keeper *keeper = context;
    keeper->results = NEW_ARRAY(keeper->arena, Tensor, count);
    TRY_MEMORY(keeper->results, error);
    for (size_t i = 0; i < count; i++) {
        const Tensor *copy = tensor_clone(keeper->arena, &outputs[i]);
        TRY_MEMORY(copy, error);
        keeper->results[i] = *copy;
    }
    return SARD_OK;
}

Status run_once(const Model *model, const Machine *machine, sard_feeds feeds, sard_names fetches,
                Arena *arena, Tensor **results, Error *error) {
    Session *session;
    Keeper keeper = {arena};
    TRY(session_new(model, machine->backend, &machine->options, &session, error));
    Status status = engine_run(session->engine, &(Request){.feeds = feeds, .fetches = fetches},
                               keep_results, &keeper, error);
    session_free(session);
    *results = keeper.results;
    return status;
}
