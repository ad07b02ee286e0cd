/* Turns a custom optimizer's builder calls into a model, for the trainer to inline. */
#ifndef SARD_API_UPDATE_RULE_H
#define SARD_API_UPDATE_RULE_H

#include "api/api.h"

/* TrainerSetup's `trace_rule`. */
Status trace_update_rule(const sard_optimizer *custom, const char *name, const Tensor *weight,
                         Model **rule, Error *error);

#endif
