/* The rules that a plan is right without, and that a user may therefore switch off. */
#ifndef SARD_RUNTIME_OPTIONAL_RULES_H
#define SARD_RUNTIME_OPTIONAL_RULES_H

#include "rewrite/rewrite.h"

enum { MOST_OPTIONAL_RULES = 32 };

/* Not a rule that can be applied, but what the joining of elementwise nodes is called. */
extern const Rule FUSE_ELEMENTWISE;

/* NULL past the last. */
const Rule *optional_rule(size_t index);
/* Replaces globs with the names that they match, which are static. `storage` holds the list. */
Status resolve_rule_globs(sard_names *rules, const char *storage[MOST_OPTIONAL_RULES],
                          Error *error);

#endif
