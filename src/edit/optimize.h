/* Simplifying a model for any runtime. */
#ifndef SARD_EDIT_OPTIMIZE_H
#define SARD_EDIT_OPTIMIZE_H

#include "rewrite/model_pass.h"
#include <sard/rewrite.h>

/* In the order in which they are tried; NULL past the last. */
const Rule *optimize_rule(size_t index);
size_t optimize_rule_count(void);

/* Adds to `hits`, which has a count for each rule. */
Status optimize_model(const Model *model, const sard_optimize_options *options, size_t *hits,
                      Model **optimized, Error *error);

#endif
