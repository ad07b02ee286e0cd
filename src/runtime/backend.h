/* The back-end contract. A back end says which nodes it takes, lowers a graph into nodes of its
 * own, and binds each to a kernel once the sizes are fixed. A node that it declines is expanded, or
 * runs on its operator's reference kernel. */
#ifndef SARD_RUNTIME_BACKEND_H
#define SARD_RUNTIME_BACKEND_H

#include "base/pool.h"
#include "ir/op.h"

typedef struct Step Step;
struct Binding;

/* How a kernel on a device reports a bad index, a bad label or a loss that is not finite. A run has
 * one there, and clears it first. The first kernel to fail fills it in, and stays within its
 * tensors. From then on no kernel overwrites a variable, so the run need only look at it when it
 * ends. */
typedef struct Fault {
    uint64_t step; /* the failed kernel's Call.number, or zero */
    int64_t detail, limit;
} Fault;

/* What a kernel is called with. Its tensors are aligned to their type. */
typedef struct Call {
    Eval io;
    const void *parameters;
    Pool *pool;
    void *scratch;
    char *thread_scratch; /* thread t has the part that starts at t * thread_scratch_bytes */
    size_t thread_scratch_bytes;
    /* On a device, where the tensors and the scratch memory are too. The number is not zero. */
    void *fault;
    size_t number;
} Call;

/* A node bound to fixed sizes. It is shared between concurrent runs. */
struct Step {
    const Node *node;
    Status (*run)(const Call *call); /* NULL for the reference kernel */
    const void *parameters;
    size_t scratch_bytes, thread_scratch_bytes;
    /* For each output, a bit for each input whose storage it may take over; or NULL. */
    const uint64_t *may_reuse;
    size_t scratch_offset; /* set by the memory planner */
    double flops;          /* set by the binder */
    bool is_on_device;     /* likewise */
    bool is_untuned;       /* `run` is no faster than a reference kernel */
    /* Sets the error that a fault stands for. NULL if the kernel reports none. */
    Status (*explain)(const Step *step, const Fault *fault, Error *error);
};

/* What binding a node works on: tensors with shapes, and with data only where it is constant. */
typedef struct Bind {
    const Node *node;
    const Tensor *const *inputs;
    const Tensor *const *outputs;
    int threads;
    Arena *arena; /* lives as long as the step */
    Error *error;
    const struct Backend *backend;
} Bind;

/* What the factors of a product may be rounded to. */
typedef enum Precision { PRECISION_FLOAT32, PRECISION_TF32, PRECISION_BFLOAT16 } Precision;

typedef struct Backend {
    const char *name;
    Precision precision;
    bool (*takes)(const Node *node);
    /* Runs once a plan, on symbolic sizes. Every node is taken or has a reference kernel. */
    Status (*lower)(const struct Backend *backend, Graph **graph, Pool *pool, Error *error);
    /* Leaves step->run NULL for a node that is not the back end's. */
    Status (*bind)(const Bind *bind, Step *step);
    /* Where its kernels run, unless on the host: see runtime/device.h. A kernel there only queues
     * its work. What it leaves is offered to the `bind` of `host`. */
    struct Device *device;
    const struct Backend *host;
    /* Makes one step of several, before memory is planned: see runtime/join.h. May be NULL. */
    Status (*join)(struct Binding *binding, int threads, Arena *arena, Error *error);
} Backend;

static inline void *call_thread_scratch(const Call *call, int thread) {
    return call->thread_scratch + (size_t)thread * call->thread_scratch_bytes;
}

#endif
