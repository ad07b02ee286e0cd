/* What a check has found, so that it can go on past the first problem. */
#ifndef SARD_IR_PROBLEMS_H
#define SARD_IR_PROBLEMS_H

#include "base/map.h"
#include <sard/check.h>

typedef sard_problem_kind ProblemKind;

typedef struct Problem {
    ProblemKind kind;
    const char *message;
    size_t repeats;
} Problem;

/* All zeros is an empty list. Freeing its arena frees it. */
typedef struct sard_problems {
    Arena arena;
    LIST(Problem *) list;
    Map by_cause;
    bool is_out_of_memory;
} Problems;

/* Of the problems with one `cause`, only the first is listed; NULL lists each. */
void problems_add(Problems *problems, ProblemKind kind, const char *cause, const char *format, ...)
    PRINTF_LIKE(4);
#define ADD_INVALID(problems, ...) problems_add(problems, SARD_PROBLEM_INVALID, NULL, __VA_ARGS__)
/* Adds a failure: what is unsupported as `limit`, once for each cause, and the rest as invalid. */
void problems_add_error(Problems *problems, const Error *error, ProblemKind limit,
                        const char *cause);

/* Orders them by kind, and puts the number of repeats into the messages. */
Status problems_finish(Problems *problems, Error *error);
/* Fails with a finished list if any problem in it is invalid. */
Status problems_verdict(const Problems *problems, Error *error);
const char *problem_kind_name(ProblemKind kind);

#endif
