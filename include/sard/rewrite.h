/* Rewriting a model: by the built-in rules, or by patterns of your own.
 *
 * Both give a new model at the same opset, with the same inputs and outputs, and reach into
 * subgraphs. A node that nothing touches stays as it is. A node opts out of a rule or a pattern
 * with the annotation "__skip_rules": their names, with commas between them, or "*". */
#ifndef SARD_REWRITE_H
#define SARD_REWRITE_H

#include <sard/builder.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a rewrite did. Strings belong to it, and an index out of range gives NULL. */
typedef struct sard_rewrite_report sard_rewrite_report;

SARD_API void sard_rewrite_report_free(sard_rewrite_report *report);
/* A table of the operators whose counts changed, the totals, and the rules' hits. */
SARD_API const char *sard_rewrite_report_text(const sard_rewrite_report *report);
/* Gives the name of a rule or pattern, and stores how often it fired. */
SARD_API const char *sard_rewrite_report_rule(const sard_rewrite_report *report, size_t index,
                                              size_t *hits);
/* Gives an operator, and stores its number of nodes, those of subgraphs among them. */
SARD_API const char *sard_rewrite_report_operator(const sard_rewrite_report *report, size_t index,
                                                  size_t *before, size_t *after);
/* Names a node with the pattern's last operator, and says why it was not replaced. The first 1000
 * are kept for each pattern, and none for built-in rules. */
SARD_API const char *sard_rewrite_report_miss(const sard_rewrite_report *report, size_t pattern,
                                              size_t index);

/* The built-in rules. */

/* Gives its name, and stores what it does. NULL past the last. */
SARD_API const char *sard_optimize_rule(size_t index, const char **summary);

typedef struct sard_optimize_options {
    size_t struct_size;
    sard_names only; /* globs of the rules to use; default: all but "lower-..." */
    sard_names skip; /* globs of the rules to leave out */
    /* Initializers that are inputs too become constants, and can no longer be fed. They
     * always do below IR version 4, where a file has to list every initializer as an input. */
    bool freeze_initializers;
    /* The bytes by which folding constants may enlarge the model in all; default: 5% of its
     * tensors, or 1 MiB if that is more. */
    sard_optional_int max_growth;
    /* The calls of the model's functions become their nodes, which the rules then reach. */
    bool inline_functions;
} sard_optimize_options;

#define SARD_OPTIMIZE_OPTIONS(...)                                                                 \
    ((sard_optimize_options){.struct_size = sizeof(sard_optimize_options), __VA_ARGS__})

/* Simplifies a model for inference, in standard ONNX. `options` and `report` may be NULL. */
SARD_API sard_status sard_optimize(const sard_model *model, const sard_optimize_options *options,
                                   sard_model **optimized, sard_rewrite_report **report,
                                   sard_error **error);

/* Patterns. Their callbacks get a builder at the model's opset, which is not theirs to free. */

typedef struct sard_match sard_match;

typedef struct sard_pattern {
    size_t struct_size;
    const char *name;
    /* Called once. It builds the nodes to look for, on inputs from sard_typed_input that need no
     * type, and gives the output of the last. An input matches any value of its type and fixed
     * sizes, and a constant any constant of its value. Operands that commute match in either order.
     * An attribute that it leaves out must have its default, unless the node's annotation
     * "__any_attributes" names it or is "*". No node but the last may be read from outside. */
    sard_value *(*find)(sard_builder *builder, void *user);
    /* In place of `find`: every node of this operator, with its domain in front unless that is
     * ONNX's own. With neither, every node. */
    const char *op_type;
    /* Builds the replacement, calls sard_output for each output of the last node, and gives NULL.
     * Or it gives its reason to decline, which is copied. It is never offered its own nodes. */
    const char *(*replace)(sard_builder *builder, const sard_match *match, void *user);
    void *user;
} sard_pattern;

#define SARD_PATTERN(...) ((sard_pattern){.struct_size = sizeof(sard_pattern), __VA_ARGS__})

/* What the pattern's inputs matched, as values of the replacement's builder, with their types,
 * shapes and constant data. Without `find`, the node's own inputs; NULL where one is omitted. */
SARD_API sard_value *sard_match_input(const sard_match *match, size_t index);
SARD_API size_t sard_match_input_count(const sard_match *match);
/* The matched nodes, in the order in which `find` built them; NULL past the last. */
SARD_API const sard_node *sard_match_node(const sard_match *match, size_t index);

/* Goes through the nodes once, from the inputs on, and offers each to the patterns in order.
 * `report` may be NULL. It owns the builders, values and nodes that the callbacks were given, and
 * so is handed over even on failure. */
SARD_API sard_status sard_rewrite(const sard_model *model, const sard_pattern *patterns,
                                  size_t count, sard_model **rewritten,
                                  sard_rewrite_report **report, sard_error **error);

#ifdef __cplusplus
}
#endif
#endif
