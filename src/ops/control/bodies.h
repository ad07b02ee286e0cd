/* What If, Loop and Scan share. */
#ifndef SARD_OPS_CONTROL_BODIES_H
#define SARD_OPS_CONTROL_BODIES_H

#include "ir/analyse.h"

/* The graph attribute `name`, checked to have these many inputs and as many outputs. */
Status find_body(const Infer *in, const char *name, int inputs, int outputs, const Graph **body);

/* Checks that an input, if it is given, can be a tensor of one element. */
Status check_one_element(const Infer *in, int index, const char *what);

/* What holds of a value that is either of two. */
Status join_facts(const Infer *in, const Facts *a, const Facts *b, Facts *joined);

/* A body that is run again and again. From `first_input` on, `count` of its inputs are carried:
 * each run gets what the one before gave as the outputs from `first_output` on. */
typedef struct Carried {
    int first_input, first_output, count;
} Carried;

/* Widens the carried `inputs` until they hold for every run, and gives the outputs' facts. */
Status infer_repeated(Infer *in, const Graph *body, Carried carried, Facts *inputs,
                      Facts **outputs);

/* Puts each output that is inferred to be an optional into one, unless it is one. */
Status wrap_optionals(const Compute *c);

/* Sets an output to `length` of `item`, stacked along a new axis. */
Status infer_stacked(Infer *in, int index, const Facts *item, int64_t axis, Dim length);

/* The `differs_at` of If and Loop. */
bool control_differs_at(const Node *node, int opset);

#endif
