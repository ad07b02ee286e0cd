/* A step of the CPU back end: a kernel, a program, or a kernel and the program that follows it. */
#ifndef SARD_CPU_BOUND_H
#define SARD_CPU_BOUND_H

#include "cpu/elementwise.h"

enum { IN_SCRATCH = -1, NOWHERE = -2 };

typedef struct Bound {
    const Kernel *kernel;
    void (*run)(const Job *job);
    DescribeBands describe_bands;
    const void *parameters;
    int input_count; /* the kernel's */
    const BoundProgram *program;
    bool is_epilogue; /* else the program is a pass of its own */
    /* The output that the kernel writes to, for the program to replace; or one of the above. */
    int accumulator;
    size_t accumulator_offset;
    bool stores_once;
} Bound;

/* Either may be NULL. `node` is the kernel's. */
Status bind_step(const Bind *bind, const Kernel *kernel, const Node *node, const Fused *fused,
                 Step *step);
/* NULL for a step that `bind_step` did not bind. */
const Bound *bound_of(const Step *step);

/* A job, with what it points to. */
typedef struct ReadyJob {
    Job job;
    Call call;
    Epilogue epilogue;
} ReadyJob;

/* `may_stream` allows a large result to be written past the caches. */
void ready_job(const Call *call, bool may_stream, ReadyJob *ready);

#endif
