/* Rewriting by the built-in rules. */
#include "api/rewrite.h"

#include "edit/optimize.h"

const char *sard_optimize_rule(size_t index, const char **summary) {
    const Rule *rule = optimize_rule(index);
    if (rule && summary)
        *summary = rule->summary;
    return rule ? rule->name : NULL;
}

static Status optimize(const sard_model *model, const sard_optimize_options *given,
                       sard_model **optimized, sard_rewrite_report **report, Error *error) {
    sard_optimize_options options;
    Model *result;
    REQUIRE(model, error);
    REQUIRE(optimized, error);
    TRY(read_options(given, &options, sizeof options, error));
    TRY(check_names(options.only, error));
    TRY(check_names(options.skip, error));
    TRY(report_new(optimize_rule_count(), report, error));
    size_t *hits = NEW_ARRAY(&(*report)->arena, size_t, optimize_rule_count());
    TRY_MEMORY(hits, error);
    TRY(optimize_model(model->model, &options, hits, &result, error));
    for (size_t i = 0; i < optimize_rule_count(); i++)
        (*report)->rules[i] = (RuleRecord){optimize_rule(i)->name, hits[i]};
    return report_conclude(*report, model->model, result, optimized, error);
}

sard_status sard_optimize(const sard_model *model, const sard_optimize_options *options,
                          sard_model **optimized, sard_rewrite_report **report,
                          sard_error **error) {
    Error failure;
    sard_rewrite_report *made = NULL;
    Status status = optimize(model, options, optimized, &made, &failure);
    if (status == SARD_OK && report)
        *report = made;
    else
        sard_rewrite_report_free(made);
    return hand_over(status, &failure, error);
}
