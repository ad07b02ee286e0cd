#include "rewrite/stages.h"

Status normalise(Graph **graph, Error *error) {
    static RuleList RULES = {&UPGRADE, TIDYING_RULES, &TRANSPOSE_THROUGH_RESHAPES, NULL};
    return rewrite(graph, RULES, NULL, error);
}

Status fuse(Graph **graph, Error *error) {
    static RuleList RULES = {
        TIDYING_RULES, &FUSE_LAYER_NORM, &FUSE_LAYER_NORM_BIAS, &FUSE_RMS_NORM,
        &FUSE_GELU,    &FUSE_ATTENTION,  &FUSE_FAKE_QUANTIZE,   &FUSE_DYNAMIC_PRODUCT,
        NULL};
    return rewrite(graph, RULES, NULL, error);
}

Status fuse_quantized(Graph **graph, Error *error) {
    static RuleList RULES = {&FUSE_FAKE_QUANTIZE, &FUSE_DYNAMIC_PRODUCT, NULL};
    return rewrite(graph, RULES, NULL, error);
}

Status standardise(Graph **graph, Error *error) {
    static RuleList RULES = {&EXPAND_INTERNAL, TIDYING_RULES, NULL};
    return rewrite(graph, RULES, NULL, error);
}
