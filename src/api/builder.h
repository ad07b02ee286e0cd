/* The public builder's state. Unlike the inner one it names everything, copies whatever it is
 * given, and spells nodes in the model's own opset. */
#ifndef SARD_API_BUILDER_H
#define SARD_API_BUILDER_H

#include "api/api.h"
#include "ir/function.h"

/* The names of the main graph or of a function, and of the subgraphs inside it. */
typedef struct Names {
    const Graph *outermost;
    Map inner; /* the values of the subgraphs */
    Map loaded_nodes;
    Map counts;   /* a wanted name -> how often it has been numbered */
    Map lent;     /* those that came with a called model, and give way to an input's or output's */
    Map captured; /* those that a subgraph refers to */
    Map declared; /* a value's name -> the Declaration that the user gave */
} Names;

/* The model being built: what its builder shares with the builders of its subgraphs and
 * functions. */
typedef struct Draft {
    Model *model;
    sard_builder *main;
    Status status;
    bool is_finished;
    Error error;
    const char *file; /* of the user's call, or NULL */
    int line;
    NameList prefixes;    /* for each open scope, the whole prefix */
    NodeList annotations; /* for each push, a node with all that are then in force */
    size_t loaded_values;
    Map called_weights; /* the address of a called model's StoredTensor -> Value */
    Map functions;
    sard_build_log log;
    void *log_user;
} Draft;

/* All of them live in the model's arena. */
struct sard_builder {
    Draft *draft;
    Graph *graph;
    Names *names;
    sard_builder *parent;     /* whose values it sees */
    const Function *function; /* being defined, if this is its body or lies inside that */
    int nesting;              /* how deep the subgraphs inside it go */
};

static inline bool builder_is_usable(const sard_builder *builder) {
    return builder && builder->draft->status == SARD_OK;
}

static inline bool builder_is_main(const sard_builder *builder) {
    return builder == builder->draft->main;
}

static inline bool builder_is_function(const sard_builder *builder) {
    return builder->function && !builder->parent;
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
/* A copy of the graph as it stands, which later calls leave alone. */
Status builder_snapshot(const sard_builder *builder, Graph **copy);

/* Names: builder_names.c. */

/* The scopes, `name`, and a number if that is taken. NULL when memory runs out. */
const char *builder_scoped_name(sard_builder *builder, const char *name);
/* For an input or output: exactly `name` in the main graph, and a scoped name in any other. */
Status builder_port_name(sard_builder *builder, const char *name, const char **kept);
bool builder_name_value(sard_builder *builder, Value *value, const char *name);
/* With all that are in the graph already. NULL when memory runs out. */
Names *names_new(const Graph *outermost);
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

/* `type` may be NULL. */
Status builder_declaration(sard_builder *builder, const char *name, const sard_type *type,
                           const Declaration **declaration);
Status builder_add_input(sard_builder *builder, const char *name, const sard_type *type,
                         Value **input);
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
 * memory. Its name, if it has one, is free, and becomes that of the first output; else its outputs,
 * if it has any, lend theirs. */
Status builder_add_node(sard_builder *builder, Node like, Value **outputs);
void builder_clear_if_failed(const sard_builder *builder, Value **outputs, size_t count);
Status builder_rename(sard_builder *builder, Value *value, const char *free_name);
Status builder_declare(sard_builder *builder, Value *value, const sard_type *type);

/* Other graphs: builder_splice.c. */

/* How long the lists of the builder's graph, and of the main one, were. */
typedef struct Mark {
    Graph own, main;
} Mark;

Mark builder_mark(const sard_builder *builder);
/* Passes the status on; if it is a failure, drops all that was added since the mark. */
Status builder_undo_if(Status status, sard_builder *builder, const Mark *mark);

/* Copies in what the first outputs of `source` need. `map`, by the ids of its values, holds the
 * builder's values for its inputs, and gains all that are copied. */
Status builder_splice(sard_builder *builder, const Graph *source, size_t output_count, Value **map);
/* An input of a scratch graph that stands for one of the builder's values, under its name. */
Value *build_stand_in(Builder *b, const Value *value);

typedef struct TypeSpace {
    sard_type type;
    sard_dim dims[MAX_RANK];
} TypeSpace;

/* NULL unless it is a tensor of known type. */
const sard_type *type_of_facts(const Facts *facts, bool keeps_names, TypeSpace *space);

#endif
