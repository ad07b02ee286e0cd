/* Seeing inside a model: where its time goes, where it parts from another, and a drawing of it. */
#ifndef SARD_DEBUG_H
#define SARD_DEBUG_H

#include <sard/model.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Profiles. One gathers the kernels of any number of sessions and trainers, on any threads:
 *
 *     SARD_COMPUTE_OPTIONS(.on_kernel = sard_profile_record, .user = profile)
 *
 * It must outlive their runs. */

typedef struct sard_profile sard_profile;

typedef enum sard_profile_grouping {
    SARD_PROFILE_BY_KERNEL = 0,
    SARD_PROFILE_BY_NODE = 1 /* and within that by phase and kernel */
} sard_profile_grouping;

/* Totals over all calls. By kernel, `node` and `phase` are empty. */
typedef struct sard_profile_total {
    const char *node, *phase, *kernel;
    int64_t calls;
    double seconds, flops;
} sard_profile_total;

SARD_API sard_status sard_profile_new(sard_profile **profile, sard_error **error);
SARD_API void sard_profile_free(sard_profile *profile);
SARD_API void sard_profile_record(void *profile, const sard_kernel_time *time);
/* Forgets what it has recorded, such as the runs that warmed up. */
SARD_API void sard_profile_clear(sard_profile *profile);
/* The longest first; NULL past the last. A row lives until the profile is cleared, and grows with
 * every call that is recorded. */
SARD_API const sard_profile_total *sard_profile_row(sard_profile *profile,
                                                    sard_profile_grouping grouping, size_t index);
/* Both tables, each with up to `most_rows` rows, as a vector of uint8 that a NUL follows. */
SARD_API sard_status sard_profile_to_text(sard_profile *profile, size_t most_rows,
                                          sard_tensor **text, sard_error **error);
/* Writes the first million calls as JSON in the Trace Event format, which Perfetto opens. */
SARD_API sard_status sard_profile_save(sard_profile *profile, const char *path, sard_error **error);

/* Comparing two models. */

typedef struct sard_diff_options {
    size_t struct_size;
    /* Floats agree if |a - b| <= atol + rtol * |b|, or both are NaN. Each is 1e-4 by default. */
    sard_optional_float rtol, atol;
    bool outputs_only; /* for models whose inner values share names by accident */
    size_t memory; /* the bytes of each model's values that are fetched at once; default 128 MiB */
    const sard_compute_options *compute;
} sard_diff_options;

#define SARD_DIFF_OPTIONS(...)                                                                     \
    ((sard_diff_options){.struct_size = sizeof(sard_diff_options), __VA_ARGS__})

typedef struct sard_difference {
    const char *value; /* the first that differs, as the first model names it; NULL if none does */
    const char *node;  /* the name of the first model's node that computes it; may be empty */
    const char *message; /* for people, in either case */
    size_t compared;     /* how many values were */
    bool outputs_agree;
    int64_t differing; /* elements of the value; 0 where its shape or type is what differs */
    double largest;    /* |a - b| among those; infinite where they are not both finite numbers */
} sard_difference;

/* Runs both models, and compares the computed values that they name alike, in the order of `a`, and
 * their outputs. Inputs and outputs go by name, or else by position. A difference is no failure. */
SARD_API sard_status sard_diff(const sard_model *a, const sard_model *b, sard_feeds feeds,
                               const sard_diff_options *options, sard_difference **difference,
                               sard_error **error);
SARD_API void sard_difference_free(sard_difference *difference);

/* The graph in Graphviz's DOT, as a vector of uint8 that a NUL follows. Name scopes and subgraphs
 * are clusters. Unless `most_nodes` is 0, scopes fold into one box each, the innermost first, until
 * the graph has no more boxes than that or no scope is left. */
SARD_API sard_status sard_model_to_dot(const sard_model *model, size_t most_nodes,
                                       sard_tensor **text, sard_error **error);

#ifdef __cplusplus
}
#endif
#endif
