/* The public builder's state. Unlike the inner one it names everything, copies whatever it is
 * given, and spells nodes in the model's own opset. */
#ifndef SARD_API_BUILDER_H
#define SARD_API_BUILDER_H

#include "api/api.h"
#include "ir/schema.h"

/* The model being built: what its builder shares with the builders of its subgraphs. */
typedef struct Draft {
    Model *model;
    sard_builder *main;
    Status status;
    Error error;
    const char *file; /* of the user's call, or NULL */
    int line;
    NameList prefixes;       /* for each open scope, the whole prefix */
    LIST(Attrs) annotations; /* for each push, all that are then in force */
    Map name_counts;         /* a wanted name -> how often it has been numbered */
    Map inner_names;         /* of the values in subgraphs */
    Map loaded_node_names;
} Draft;

/* All of them live in the model's arena. */
struct sard_builder {
    Draft *draft;
    Graph *graph;
    sard_builder *parent; /* whose values it sees */
    int nesting;          /* how deep the subgraphs inside it go */
};

static inline bool builder_is_usable(const sard_builder *builder) {
    return builder && builder->draft->status == SARD_OK;
}

static inline bool builder_is_main(const sard_builder *builder) {
    return builder == builder->draft->main;
}

static inline Error *builder_error(const sard_builder *builder) {
    return &builder->draft->error;
}

#define BUILD_FAIL(builder, ...) FAIL(builder_error(builder), SARD_INVALID_ARGUMENT, __VA_ARGS__)
#define BUILD_MEMORY(builder, allocated) TRY_MEMORY(allocated, builder_error(builder))

/* Ends a public call: a failure gets the user's file and line, and sticks. Gives whether all is
 * still well. */
bool builder_settle(sard_builder *builder, Status status);
/* The body of a public function: runs `call` unless the builder has failed already. */
#define BUILD_STEP(builder, call)                                                                  \
    (void)(builder_is_usable(builder) && builder_settle(builder, call))
/* The same for one that gives `result`, or else NULL. */
#define BUILD_RESULT(builder, call, result)                                                        \
    (builder_is_usable(builder) && builder_settle(builder, call) ? (result) : NULL)

/* A copy in the model's arena; NULL when memory runs out. */
const char *builder_keep_text(sard_builder *builder, const char *text);
Status builder_import(sard_builder *builder, const char *domain, int version);
Status builder_new_subgraph(sard_builder *builder, sard_builder **subgraph);

/* Names: builder_names.c. */

/* The scopes, `name`, and a number if that is taken. NULL when memory runs out. */
const char *builder_scoped_name(sard_builder *builder, const char *name);
/* For an input or output: exactly `name` in the main graph, and a scoped name in any other. */
Status builder_port_name(sard_builder *builder, const char *name, const char **kept);
bool builder_name_value(sard_builder *builder, Value *value, const char *name);
/* Records the names in a loaded model, so that new ones avoid them. */
bool draft_reserve_names(Draft *draft, Model *model);
bool builder_owns(const sard_builder *builder, const Value *value);
/* The value itself, or this graph's stand-in for it if it lives in one further out. NULL stays. */
Status builder_local(sard_builder *builder, Value *value, Value **local);
/* Looks in this graph, and then in those around it. */
Status builder_find(sard_builder *builder, const char *name, Value **value);

/* Attributes: builder_attributes.c. */

/* `schema` may be NULL. */
Status builder_copy_attribute(sard_builder *builder, const Schema *schema,
                              const sard_attribute *given, Attr *attr);
Status builder_copy_attributes(sard_builder *builder, const Schema *schema, sard_attributes given,
                               Attrs *attrs);
/* Gives the dense tensor, which remembers its sparse form. */
Status builder_copy_sparse(sard_builder *builder, const sard_sparse_tensor *given,
                           StoredTensor **dense);
/* Adds the annotations in force. */
Status builder_annotate(sard_builder *builder, Attrs *attrs);
/* A copy of a subgraph's graph as it stands, for a node of `builder`. */
Status builder_take_subgraph(sard_builder *builder, const sard_builder *subgraph,
                             const void **graph);

/* Inputs, constants and outputs: builder_values.c. */

/* Borrows the tensor. */
Status builder_add_stored(sard_builder *builder, const char *name, const StoredTensor *stored,
                          Value **value);
/* Copies the tensor. */
Status builder_add_tensor(sard_builder *builder, const char *name, const Tensor *tensor,
                          bool is_trainable, Value **value);
Status builder_add_output(sard_builder *builder, Value *value, const char *name, Value **output);

/* Nodes: builder_ops.c. */

const Schema *builder_schema(const sard_builder *builder, const char *domain, const char *type);
/* `like` has the type, domain, inputs, attributes and output count, all but the inputs in lasting
 * memory. Its name, if it has one, is free, and becomes that of the first output. */
Status builder_add_node(sard_builder *builder, Node like, Value **outputs);

#endif
