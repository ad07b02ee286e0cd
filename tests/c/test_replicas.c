/* Replicas through the C interface, which the sanitizers see. */
#include "check.h"

#include <sard/graphcore.h>

enum { REPLICAS = 3, LENGTH = 2000, ROUNDS = 20 };

typedef struct Work {
    sard_session *sessions[REPLICAS];
    int failing; /* the replica that leaves out its input, or -1 */
    float last[REPLICAS];
} Work;

static sard_status add_up(void *user, int replica, sard_error **error) {
    Work *work = user;
    float data[LENGTH] = {[LENGTH - 1] = (float)replica + 1};
    sard_tensor *x = NULL, *sum;
    sard_status status = sard_tensor_borrow(SARD_FLOAT32, 1, (int64_t[]){LENGTH}, data, &x, error);
    for (int round = 0; status == SARD_OK && round < ROUNDS; round++) {
        sard_feeds feeds = {&(sard_feed){"x", x}, replica != work->failing || round == 0};
        status = sard_session_run(work->sessions[replica], feeds, SARD_NO_NAMES, &sum, error);
        if (status == SARD_OK) {
            work->last[replica] = ((const float *)sard_tensor_data(sum))[LENGTH - 1];
            sard_tensor_free(sum);
        }
    }
    sard_tensor_free(x);
    return status;
}

int main(void) {
    sard_builder *b = sard_builder_new(21);
    sard_value *x = sard_graphcore_Scale(b, sard_input(b, "x", SARD_FLOAT32, SARD_SHAPE(LENGTH)),
                                         .scale = SARD_FLOAT(10));
    sard_output(b,
                sard_graphcore_ReplicatedAllReduce(b, x, .collectiveOperator = SARD_INT(0),
                                                   .collectiveCommGroup = SARD_INTS(0, 0)),
                "sum");
    sard_model *model;
    sard_replicas *replicas;
    Work work = {.failing = 1};
    CHECK(sard_builder_finish(b, &model, NULL) == SARD_OK);
    CHECK(sard_replicas_new(REPLICAS, &replicas, NULL) == SARD_OK);
    for (int i = 0; i < REPLICAS; i++)
        CHECK(
            sard_session_new(
                model,
                &SARD_COMPUTE_OPTIONS(.threads = 1, .collectives = sard_replicas_link(replicas, i)),
                &work.sessions[i], NULL) == SARD_OK);

    CHECK_STATUS(sard_replicas_run(replicas, add_up, &work, &error), SARD_INVALID_DATA,
                 "replica 1: the input 'x'");
    work = (Work){{work.sessions[0], work.sessions[1], work.sessions[2]}, -1};
    CHECK(sard_replicas_run(replicas, add_up, &work, NULL) == SARD_OK);

    sard_replicas_free(replicas); /* before the sessions that hold its links */
    for (int i = 0; i < REPLICAS; i++) {
        CHECK(work.last[i] == 60);
        sard_session_free(work.sessions[i]);
    }
    sard_model_free(model);
    sard_builder_free(b);
    return 0;
}
