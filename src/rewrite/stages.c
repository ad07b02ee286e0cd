#include "rewrite/stages.h"

#include "ir/body.h"

Status normalise(Graph **graph, Error *error) {
    static RuleList RULES = {&UPGRADE,
                             &SERIALISE_MATMUL,
                             &INLINE_BRANCH,
                             &TAKE_KNOWN_ITEM,
                             &JOIN_KNOWN_ITEMS,
                             &UNWRAP_OPTIONAL,
                             &DROP_COLLECTION_IDENTITY,
                             TIDYING_RULES,
                             &TRANSPOSE_THROUGH_RESHAPES,
                             NULL};
    return rewrite(graph, RULES, NULL, error);
}

Status fuse(Graph **graph, Error *error) {
    static RuleList RULES = {
        TIDYING_RULES,    &WIDEN_HALF,           &FUSE_SOFTMAX,         &FUSE_LOG_SOFTMAX,
        &FUSE_LAYER_NORM, &FUSE_LAYER_NORM_BIAS, &FUSE_RMS_NORM,        &FUSE_GELU,
        &FUSE_ATTENTION,  &FUSE_FAKE_QUANTIZE,   &FUSE_DYNAMIC_PRODUCT, NULL};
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

Status normalised_body(const Graph *body, Value *const *sources, Graph *around, Graph **graph,
                       Error *error) {
    *graph = graph_new(around->arena, around->symbols);
    TRY_MEMORY(*graph, error);
    Builder b = builder_on(*graph, error);
    Value **inputs = build_value_array(&b, (size_t)body_source_count(body));
    Value **results = build_value_array(&b, body->outputs.count);
    for (int i = 0; b.status == SARD_OK && i < body_source_count(body); i++) {
        inputs[i] = build_source(&b, &sources[i]->facts);
        builder_check_memory(&b, graph_add_input(*graph, inputs[i], NULL));
    }
    TRY(b.status);
    inline_body(&b, body, inputs, results);
    for (size_t i = 0; i < body->outputs.count; i++)
        builder_check_memory(&b, graph_add_output(*graph, results[i], NULL));
    TRY(b.status);
    return normalise(graph, error);
}
