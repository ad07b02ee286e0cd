/* A model: a graph, its opsets, and the memory behind them. Models are shared by reference count
 * and never change once finished; an edit makes a new one that shares the weights' bytes. */
#ifndef SARD_IR_MODEL_H
#define SARD_IR_MODEL_H

#include "ir/graph.h"
#include <stdatomic.h>

/* What new models are written as: the newest opset and IR version that all current runtimes load,
 * and in which every operator that a rewrite emits has its present spelling. */
enum { DEFAULT_OPSET = 21, DEFAULT_IR_VERSION = 10 };
/* Until this IR version, every initializer had to be an input too. */
enum { IR_WITH_PLAIN_INITIALIZERS = 4 };

typedef struct OpsetImport {
    const char *domain; /* NULL where the file has none */
    int64_t version;
} OpsetImport;

typedef LIST(OpsetImport) OpsetList;

typedef struct Model {
    Arena arena;
    atomic_int references;
    Graph *graph;
    int64_t ir_version;
    OpsetList opsets;
    LIST(const struct Function *) functions;
    Metadata metadata;
    Bytes unknown;
    bool is_from_file; /* so its producer, if any, is among the unknown fields */
} Model;

/* An empty model with an empty graph. */
Status model_new(Model **model, Error *error);
Model *model_retain(const Model *model);
void model_release(const Model *model);
/* Passes the status on; if it is a failure, releases the model and clears the pointer. */
Status model_keep_if(Status status, Model **model);
/* Keeps `model` alive for as long as the arena is. */
bool model_hold(const Model *model, Arena *arena);

/* A copy with nodes and values of its own, for an edit to change and then give to model_analyse.
 * Values keep their ids. */
Status model_copy(const Model *source, Model **copy, Error *error);

/* Refuses a cycle, and works out the facts of every value. Where a node is wrong or its operator is
 * missing they stay unknown, or as an output declares them: such a model can still be inspected and
 * saved. */
Status model_analyse(Model *model, Error *error);
/* The same for only the inputs and initializers of a graph. */
Status graph_analyse_sources(Graph *graph, Error *error);

bool domain_is_onnx(const char *domain);
/* Zero if the domain is not imported. */
int opsets_version(const OpsetList *opsets, const char *domain);
int model_opset(const Model *model, const char *domain);
/* The IR version that came out with the opset, and brought the types that it allows. */
int ir_version_of_opset(int opset);
/* Imports ONNX's own domain, with an IR version to suit. */
bool model_set_opset(Model *model, int opset);

/* An input's facts in `symbols`: a size keeps its name, or is named after the input and axis. */
bool input_facts(const Facts *declared, const char *name, Symbols *symbols, Facts *facts);

#endif
