#include "runtime/optional_rules.h"

#include "rewrite/stages.h"

const Rule FUSE_ELEMENTWISE = {
    .name = "fuse-elementwise",
    .summary = "Runs elementwise nodes together, and with the product that feeds them."};

static const Rule *const RULES[] = {
    &MERGE_DUPLICATES,     &DROP_IDLE,       &INLINE_BRANCH,    &TAKE_KNOWN_ITEM,
    &JOIN_KNOWN_ITEMS,     &UNWRAP_OPTIONAL, &MERGE_TRANSPOSES, &TRANSPOSE_THROUGH_RESHAPES,
    &WIDEN_HALF,           &FUSE_SOFTMAX,    &FUSE_LOG_SOFTMAX, &FUSE_LAYER_NORM,
    &FUSE_LAYER_NORM_BIAS, &FUSE_RMS_NORM,   &FUSE_GELU,        &FUSE_ATTENTION,
    &FUSE_ELEMENTWISE,
};

_Static_assert(COUNT_OF(RULES) <= MOST_OPTIONAL_RULES, "a list of their names must fit");

const Rule *optional_rule(size_t index) {
    return index < COUNT_OF(RULES) ? RULES[index] : NULL;
}

Status resolve_rule_globs(sard_names *rules, const char *storage[MOST_OPTIONAL_RULES],
                          Error *error) {
    bool is_matched[COUNT_OF(RULES)] = {0};
    TRY(switch_rules(RULES, COUNT_OF(RULES), *rules, true, is_matched, error));
    *rules = (sard_names){storage, 0};
    for (size_t i = 0; i < COUNT_OF(RULES); i++)
        if (is_matched[i])
            storage[rules->count++] = RULES[i]->name;
    return SARD_OK;
}
