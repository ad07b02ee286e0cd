#include "runtime/session.h"

#include "api/api.h"

static Status create(const sard_model *model, const sard_compute_options *options,
                     sard_session **session, Error *error) {
    sard_compute_options compute;
    const Backend *backend;
    REQUIRE(model, error);
    REQUIRE(session, error);
    TRY(read_compute_options(options, &compute, &backend, error));
    return session_new(model->model, backend, &compute, session, error);
}

sard_status sard_session_new(const sard_model *model, const sard_compute_options *options,
                             sard_session **session, sard_error **error) {
    RETURN_CHECKED(create(model, options, session, &failure));
}

void sard_session_free(sard_session *session) {
    session_free(session);
}

static Status run(sard_session *session, const Request *request, sard_tensor **results,
                  Error *error) {
    REQUIRE(session, error);
    return run_for_caller(session->engine, request, results, error);
}

sard_status sard_session_run(sard_session *session, sard_feeds feeds, sard_names outputs,
                             sard_tensor **results, sard_error **error) {
    RETURN_CHECKED(run(session, &(Request){.feeds = feeds, .fetches = outputs}, results, &failure));
}

static Status find_cost(sard_session *session, sard_feeds feeds, double *flops, size_t *bytes,
                        Error *error) {
    Cost cost;
    REQUIRE(session, error);
    REQUIRE(flops, error);
    REQUIRE(bytes, error);
    TRY(check_feeds(feeds, error));
    TRY(session_cost(session, feeds, &cost, error));
    *flops = cost.flops;
    *bytes = cost.bytes;
    return SARD_OK;
}

sard_status sard_session_cost(sard_session *session, sard_feeds feeds, double *flops, size_t *bytes,
                              sard_error **error) {
    RETURN_CHECKED(find_cost(session, feeds, flops, bytes, &failure));
}
