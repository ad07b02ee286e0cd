/* Patterns and sard_optimize, as C calls them. */
#include "check.h"

static sard_value *unary(sard_builder *b, const char *type, sard_value *x) {
    return sard_op(b, type, SARD_VALUES(x), SARD_NO_ATTRIBUTES);
}

/* x * sigmoid(x) */
static sard_value *gated(sard_builder *b, sard_value *x) {
    return sard_op(b, "Mul", SARD_VALUES(x, unary(b, "Sigmoid", x)), SARD_NO_ATTRIBUTES);
}

static sard_model *make_model(void) {
    sard_builder *b = sard_builder_new(24);
    sard_value *x = sard_input(b, "x", SARD_FLOAT32, SARD_SHAPE(SARD_DIM("n"), 3));
    sard_output(b, gated(b, gated(b, unary(b, "Identity", x))), "y");
    sard_model *model = NULL;
    CHECK_OK(sard_builder_finish(b, &model, &error));
    sard_builder_free(b);
    return model;
}

static sard_value *find_gate(sard_builder *b, void *user) {
    (void)user;
    return gated(b, sard_typed_input(b, "x", NULL));
}

/* With the operator that `user` names, the first time only. */
static const char *replace_once(sard_builder *b, const sard_match *match, void *user) {
    const char **type = user;
    CHECK(sard_match_input_count(match) == 1 && !sard_match_node(match, 2));
    CHECK(!strcmp(sard_node_op_type(sard_match_node(match, 0)), "Sigmoid"));
    if (!*type)
        return "once is enough";
    sard_output(b, unary(b, *type, sard_match_input(match, 0)), NULL);
    *type = NULL;
    return NULL;
}

static void test_a_pattern(void) {
    const char *type = "Swish";
    sard_model *model = make_model(), *fused = NULL;
    sard_pattern pattern =
        SARD_PATTERN(.name = "swish", .find = find_gate, .replace = replace_once, .user = &type);
    sard_rewrite_report *report = NULL;
    size_t hits = 0;
    CHECK_OK(sard_rewrite(model, &pattern, 1, &fused, &report, &error));
    CHECK(!strcmp(sard_rewrite_report_rule(report, 0, &hits), "swish") && hits == 1);
    CHECK(strstr(sard_rewrite_report_miss(report, 0, 0), "once is enough"));
    sard_rewrite_report_free(report);

    type = "Swoosh";
    CHECK_STATUS(sard_rewrite(model, &pattern, 1, &fused, NULL, &error), SARD_INVALID_MODEL,
                 "pattern 'swish' at the Mul node");
    sard_model_free(model);
    CHECK(!strcmp(sard_node_op_type(sard_model_node(fused, 1)), "Swish"));
    sard_model_free(fused);
}

static void test_optimizing(void) {
    sard_model *model = make_model(), *optimized = NULL;
    CHECK_STATUS(sard_optimize(model, &SARD_OPTIMIZE_OPTIONS(.skip = SARD_NAMES("none")),
                               &optimized, NULL, &error),
                 SARD_INVALID_ARGUMENT, "matches no rule");
    CHECK_OK(sard_optimize(model, NULL, &optimized, NULL, &error));
    sard_model_free(model);
    CHECK(!strcmp(sard_node_output(sard_model_node(optimized, 3), 0), "y"));
    CHECK(!sard_model_node(optimized, 4));
    sard_model_free(optimized);
}

static void test_skipping_a_sessions_rules(void) {
    sard_model *model = make_model();
    sard_session *session = NULL;
    const char *summary = NULL, *first = sard_session_rule(0, &summary);
    CHECK(first && summary && !sard_session_rule(SIZE_MAX, NULL));
    CHECK_STATUS(sard_session_new(model, &SARD_COMPUTE_OPTIONS(.skip_rules = SARD_NAMES("none")),
                                  &session, &error),
                 SARD_INVALID_ARGUMENT, "matches no rule");
    CHECK_OK(sard_session_new(model, &SARD_COMPUTE_OPTIONS(.skip_rules = SARD_NAMES(first)),
                              &session, &error));
    sard_session_free(session);
    sard_model_free(model);
}

int main(void) {
    test_a_pattern();
    test_optimizing();
    test_skipping_a_sessions_rules();
    return EXIT_SUCCESS;
}
