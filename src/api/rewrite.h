/* What optimising and rewriting by patterns share: the report. */
#ifndef SARD_API_REWRITE_H
#define SARD_API_REWRITE_H

#include "api/api.h"

typedef struct RuleRecord {
    const char *name;
    size_t hits;
    NameList misses;
} RuleRecord;

typedef struct OperatorRecord {
    const char *name;
    size_t nodes[2]; /* before and after */
} OperatorRecord;

struct sard_rewrite_report {
    Arena arena;
    RuleRecord *rules;
    size_t rule_count;
    LIST(OperatorRecord *) operators;
    const char *text;
};

Status report_new(size_t rule_count, sard_rewrite_report **report, Error *error);
/* Compares the models, once the rules' records are filled, and wraps the second. It takes over the
 * reference to that, also on failure. */
Status report_conclude(sard_rewrite_report *report, const Model *before, Model *after,
                       sard_model **wrapped, Error *error);

#endif
