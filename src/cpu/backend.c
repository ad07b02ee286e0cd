#include "cpu/cpu.h"

#include "rewrite/stages.h"

static bool takes(const Node *node) {
    (void)node;
    return false;
}

static Status lower(Graph **graph, Pool *pool, Error *error) {
    (void)pool;
    return rewrite(graph, (RuleList){&FOLD_ALL_CONSTANTS, NULL}, NULL, error);
}

static Status bind(const Bind *bind, Step *step) {
    (void)bind, (void)step;
    return SARD_OK;
}

Status cpu_backend(const Backend **backend, Error *error) {
    static const Backend CPU = {"cpu", takes, lower, bind};
    (void)error;
    *backend = &CPU;
    return SARD_OK;
}

const char *cpu_instruction_set(void) {
    return "scalar";
}
