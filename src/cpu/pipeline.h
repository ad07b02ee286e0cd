/* Consecutive convolutions, pools and their gradients, on images that outgrow the caches, run as a
 * pipeline: a thread takes a few rows of an image through all of them, and then the next few. What
 * one member writes, the next finds in L2, and what only members read never reaches memory.
 *
 * Members address rows as they do in a whole tensor. A tensor that stays inside is a window of rows
 * in the thread's scratch, and they are given the address that its first row would have. */
#ifndef SARD_CPU_PIPELINE_H
#define SARD_CPU_PIPELINE_H

#include "cpu/bands.h"
#include "cpu/bound.h"
#include "runtime/join.h"

enum { MAX_MEMBER_TENSORS = 10, MAX_FLOWS = MAX_JOINED * MAX_MEMBER_TENSORS, NO_INDEX = -1 };

/* A tensor that members read or write. */
typedef struct Flow {
    Value *value;
    const Tensor *tensor;
    int writer;                /* a member, or NO_INDEX */
    int reads;                 /* band by band */
    int64_t height, row_bytes; /* zero unless it is gone through band by band */
    int64_t halo;              /* rows that are read in two rounds */
    bool is_inside;
    int place;            /* otherwise: among the joined step's inputs or outputs */
    size_t window_offset; /* in a thread's scratch */
} Flow;

typedef struct Member {
    const Step *step;
    Banded banded;
    int flows[MAX_MEMBER_TENSORS]; /* inputs, then outputs; NO_INDEX where omitted */
    unsigned banded_inputs;        /* bits; an epilogue's operands are among them */
    size_t scratch_offset;
    int64_t sums_offset;
    bool may_stream, is_source_cached, is_output_cached, are_operands_cached;
} Member;

/* Either several images go through in one round, or one in several. */
typedef struct Pace {
    int64_t images, rounds;
    int64_t parts; /* of an image's rounds, where there are too few images to share out */
    int64_t tasks;
} Pace;

typedef struct Pipeline {
    Member *members;
    Flow *flows;
    int member_count, flow_count;
    int64_t images;
    Pace pace;
    int64_t sum_floats; /* of one task; all tasks' lie at the start of the scratch */
} Pipeline;

/* For Backend.join. */
Status form_pipelines(Binding *binding, int threads, Arena *arena, Error *error);

/* Lays the pipeline's memory out, and makes `step` run it. */
void bind_pipeline(Pipeline *pipeline, Step *step);

#endif
