/* Running a model. One session may be run from many threads at once. */
#ifndef SARD_SESSION_H
#define SARD_SESSION_H

#include <sard/model.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sard_session sard_session;

/* `options` may be NULL. Fails with every operator of the model that sard lacks. */
SARD_API sard_status sard_session_new(const sard_model *model, const sard_compute_options *options,
                                      sard_session **session, sard_error **error);
SARD_API void sard_session_free(sard_session *session);

/* Computes the values that `outputs` names, which may be any of the graph's, or the model's outputs
 * for SARD_NO_NAMES. `results` has room for that many tensors, which the caller frees.
 *
 * Inputs that these values do not depend on may be left out. float64 and int64 data is converted
 * for a narrower float or integer input; any other mismatch is an error. */
SARD_API sard_status sard_session_run(sard_session *session, sard_feeds feeds, sard_names outputs,
                                      sard_tensor **results, sard_error **error);

/* The same into the caller's tensors, which must have the results' types and shapes and may be
 * borrowed; strings and collections cannot go this way. Run again and again, it allocates nothing,
 * and leaves should_stop alone until it has lasted a twentieth of a second. */
SARD_API sard_status sard_session_run_into(sard_session *session, sard_feeds feeds,
                                           sard_names outputs, sard_tensor *const *results,
                                           sard_error **error);

/* The floating-point operations in the products and convolutions of one run, and the bytes planned
 * for its intermediate values. Only the types and shapes of the feeds and of large weights are
 * read. Counts up to the first size that depends on data. */
SARD_API sard_status sard_session_cost(sard_session *session, sard_feeds feeds, double *flops,
                                       size_t *bytes, sard_error **error);

/* The rules that a session or a trainer may go without. Gives the name of one, and stores what it
 * does. NULL past the last. */
SARD_API const char *sard_session_rule(size_t index, const char **summary);

#ifdef __cplusplus
}
#endif
#endif
