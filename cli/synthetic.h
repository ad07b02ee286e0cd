/* Inputs made up from a model's declared shapes. */
#ifndef CLI_SYNTHETIC_H
#define CLI_SYNTHETIC_H

#include "data.h"

typedef struct NamedSize {
    const char *name;
    int64_t value;
} NamedSize;

typedef struct Sizes {
    NamedSize *items;
    size_t count;
} Sizes;

/* The target is Sizes. */
void store_size(const Option *option, const char *text);

#define SIZE_OPTION(sizes)                                                                         \
    { "size", "NAME=N", store_size, (sizes), "set a symbolic size of the inputs (default 1)" }

/* Every symbolic size of the model's inputs: as given, or else 1. */
Sizes settle_sizes(const sard_model *model, Sizes given);

/* Gives why the inputs cannot be made, or NULL. The tensors have types and shapes, but no data. */
const char *describe_inputs(const sard_model *model, Sizes sizes, Feeds *feeds);
/* As load_feeds, if there are sources. Otherwise floats are uniform in [-1, 1), and integers,
 * booleans and strings are 1, which suits both masks and indices. */
Feeds load_or_make_up(const sard_model *model, const Sources *sources, Sizes sizes, Words extra);

#endif
