/* What a stream carries from run to run, and how that starts. */
#ifndef SARD_API_CARRIED_H
#define SARD_API_CARRIED_H

#include "runtime/session.h"
#include <sard/stream.h>

typedef struct Carried {
    size_t count;
    sard_carry *pairs;   /* the names are the model's */
    const Port **inputs; /* by pair */
    int *axes;           /* by pair, as in a Growth */
    NameList others;     /* the model's outputs that are not carried */
    /* The input on which an If decides how to compute them, as in a "merged" decoder; or NULL. */
    const Port *condition;
} Carried;

/* With a `count` of zero it pairs the usual names. */
Status carried_init(Carried *carried, const Session *session, const sard_carry *pairs, size_t count,
                    Arena *arena, Error *error);
/* The pair that has this input; `count` if there is none. */
size_t carried_index(const Carried *carried, const char *input);

/* What a pair's input is in a first run that does not feed it. Sets `*is_guess` if it is empty only
 * because nothing tells one of its sizes. */
Status carried_start(const Carried *carried, size_t index, const Graph *graph, sard_feeds feeds,
                     Arena *arena, Tensor *start, bool *is_guess, Error *error);

#endif
