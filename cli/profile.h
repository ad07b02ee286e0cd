/* --profile, for every command that has it. */
#ifndef CLI_PROFILE_H
#define CLI_PROFILE_H

#include "options.h"

typedef struct Profiling {
    bool is_asked;
    const char *trace;     /* may be NULL */
    sard_profile *profile; /* NULL unless it was asked for */
} Profiling;

/* The target is Profiling. */
void store_profiling(const Option *option, const char *text);

#define PROFILE_OPTION(profiling)                                                                  \
    {                                                                                              \
        "profile", "[FILE.json]", store_profiling, (profiling),                                    \
            "show the time by kernel and node, and write a trace for Perfetto"                     \
    }

/* These do nothing unless a profile was asked for. */
void profiling_start(Profiling *profiling, sard_compute_options *compute);
/* Writes the trace, and unless JSON is wanted prints the tables. */
void profiling_finish(const Profiling *profiling, bool is_json);
/* The members "kernels" and "nodes", with the figures for one of so many runs. */
void json_profile(const Profiling *profiling, size_t runs);

#endif
