/* The one IR: the ONNX graph.
 *
 * A finished graph never changes. A transformation builds a new one, which may share the old one's
 * names, attributes and tensors, and so must not outlive its arena. */
#ifndef SARD_IR_GRAPH_H
#define SARD_IR_GRAPH_H

#include "ir/attr.h"
#include "ir/facts.h"

/* The deepest that subgraphs, or calls of functions, may nest. It bounds all recursion. */
enum { DEEPEST_NESTING = 64 };

typedef struct sard_node Node;
typedef struct sard_graph Graph;

/* A ValueInfoProto. What it says of an input is binding; anything else is a hint, since files
 * carry stale and wrong shapes. */
typedef struct Declaration {
    const char *name;
    Facts facts;
    const sard_type *type; /* in full, if it was given to a builder */
    Metadata metadata;
    Bytes encoded; /* the whole message, if it came from a file */
} Declaration;

typedef struct sard_value {
    const char *name; /* NULL in a value that a rewrite made; "" in an omitted output */
    size_t id;        /* its place in graph->values, for side tables */
    Facts facts;
    Node *producer;
    const StoredTensor *initializer;
    /* Storage that outlives a run, such as a weight being trained. */
    const Tensor *variable;
    /* The variable's value whose storage this one replaces. */
    struct sard_value *overwrites;
} Value;

typedef LIST(Value *) ValueList;
typedef LIST(Node *) NodeList;

/* The part of a training step that a node belongs to. */
typedef enum Phase { PHASE_FORWARD, PHASE_BACKWARD, PHASE_UPDATE } Phase;

struct sard_node {
    const struct Op *op;             /* NULL if sard lacks the operator */
    const struct Function *function; /* the model-local one that it calls, or NULL */
    const char *type, *domain, *name;
    int opset; /* the version of its domain that it is spelled in */
    Phase phase;
    /* An omitted input is NULL. After the inputs come the outer values that its subgraphs capture,
     * in the order of the attributes and of each subgraph's `captures`. */
    Value **inputs;
    int input_count, capture_count;
    Value **outputs;
    int output_count;
    bool is_inlined; /* from the body of a function */
    Attrs attrs;
    Metadata metadata;
    Bytes unknown;
    const void *payload; /* what attributes cannot hold: a back end's settings, or node_tables */
};

typedef struct Port {
    Value *value;
    const Declaration *declared; /* may be NULL */
} Port;

typedef LIST(Port) PortList;

struct sard_graph {
    Arena *arena;
    Symbols *symbols;
    const char *name;
    ValueList values;
    /* Producers come first, except in a loaded model, which keeps the file's order. */
    NodeList nodes;
    PortList inputs, outputs;
    ValueList initializers;
    ValueList captures; /* stand-ins for the values of outer graphs */
    ValueList captured; /* those values, in a body that has just been built */
    LIST(const Declaration *) hints;
    Map by_name;
    Bytes unknown;
};

/* These give NULL, or false, when memory runs out. */
Symbols *symbols_new(Arena *arena);
Graph *graph_new(Arena *arena, Symbols *symbols);
Value *graph_new_value(Graph *graph);
bool graph_name_value(Graph *graph, Value *value, const char *name);
/* `wanted`, with a number behind it if a value has that name already. */
const char *graph_unused_name(const Graph *graph, Arena *arena, const char *wanted);
bool graph_add_input(Graph *graph, Value *value, const Declaration *declared);
bool graph_add_output(Graph *graph, Value *value, const Declaration *declared);
/* A copy of `like` with its own array of inputs and new, nameless outputs, in no graph's list. */
Node *graph_new_node(Graph *graph, const Node *like);

/* Fills the empty `copy` with nodes and values of its own, which keep their ids but no facts. */
bool graph_copy(const Graph *source, Graph *copy);

Value *graph_find(const Graph *graph, const char *name);
/* Fails with the nearest names. */
Status graph_require(const Graph *graph, const char *name, Value **value, Error *error);
const Port *ports_find(const PortList *ports, const Value *value);

/* The nodes that `roots` depend on, producers first and otherwise in the graph's order; all nodes
 * if `roots` is NULL. The walk stops at values for which `is_cut`, if given, is true by id. */
Status graph_sorted_nodes(const Graph *graph, const ValueList *roots, const bool *is_cut,
                          Arena *arena, NodeList *sorted, Error *error);
/* Drops, from a sorted graph under construction, the nodes that no output depends on. */
Status graph_prune(Graph *graph, Error *error);

/* `name` has the domain in front unless it is ONNX's own: "Add", "ai.sard.Gate". */
bool node_is(const Node *node, const char *name);
/* The value's producer, if it is that operator; `value` may be NULL. */
const Node *produced_by(const Value *value, const char *name);
/* NULL if the input is omitted. */
Value *node_input(const Node *node, int index);
int node_read_count(const Node *node); /* inputs and captures */
/* Whether it has an input that is a tensor of unknown type or rank. */
bool node_reads_unranked(const Node *node);
/* "Conv node '/stem/Conv'" */
Phrase node_text(const Node *node);

/* for (Subgraphs walk = {node}; next_subgraph(&walk);) visits each walk.graph of the node. */
typedef struct Subgraphs {
    const Node *node;
    const Graph *graph;
    size_t attr, next_item;
} Subgraphs;

bool next_subgraph(Subgraphs *walk);

/* A node's attributes have been checked against its schema, so their kinds are right. */
const Attr *node_attr(const Node *node, const char *name);
int64_t node_int(const Node *node, const char *name, int64_t fallback);
double node_float(const Node *node, const char *name, double fallback);
const char *node_string(const Node *node, const char *name, const char *fallback);

#endif
