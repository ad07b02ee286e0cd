/* Subgraphs in the internal builder: building the body of an If, Loop or Scan, and inlining one.
 *
 *     Builder body = body_builder(b);
 *     Value *sum = body_input(&body, &zero->facts), *row = body_input(&body, &row_facts);
 *     body_output(&body, OP(&body, "Add", sum, OP(&body, "Mul", row, scale)));
 *     OP_WITH(b, "Scan", ATTRS(attr_body("body", &body), attr_int("num_scan_inputs", 1)), zero, x);
 *
 * A body may use any value of the builders around it, such as `scale` here. */
#ifndef SARD_IR_BODY_H
#define SARD_IR_BODY_H

#include "ir/builder.h"

Builder body_builder(Builder *outer);
/* It has the type and shape of `like`, except for sizes that depend on data: it may have others. */
Value *body_input(Builder *body, const Facts *like);
/* The same, for one step of a Scan over the first axis of `whole`. */
Value *body_input_row(Builder *body, const Value *whole);
void body_output(Builder *body, Value *value);
/* Finishes the body, and passes any failure on to the outer builder. */
Attr attr_body(const char *name, Builder *body);

/* The body's own value for one of an outer builder. Adding a node does this for its inputs. */
Value *body_capture(Builder *body, Value *value);

/* A body's sources are its inputs, followed by what it captures. */
static inline int body_source_count(const Graph *body) {
    return (int)(body->inputs.count + body->captures.count);
}

/* Where among the node's inputs those lie that one of its subgraphs captures. */
int body_first_capture(const Node *node, const Graph *body);
/* `inputs`, followed by what `node` gives the body to capture. NULL after a failure. */
Value **body_sources(Builder *b, const Node *node, const Graph *body, Value *const *inputs);
/* Builds the body's nodes, and sets `results` to its outputs. */
void inline_body(Builder *b, const Graph *body, Value *const *sources, Value **results);
/* The same for a body that has run once already, and so must not print again. */
void replay_body(Builder *b, const Graph *body, Value *const *sources, Value **results);

/* What holds of the inputs of the node's subgraphs in every run; NULL if they have none. */
Status body_input_facts(const Node *node, Graph *graph, const Facts **inputs, Error *error);

/* An array of NULLs that lives as long as the graph. NULL after a failure. */
Value **build_value_array(Builder *b, size_t count);

#endif
