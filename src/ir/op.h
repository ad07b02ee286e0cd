/* The operator contract, and the registry. One file under src/ops/ holds all that sard knows of an
 * operator; the build finds the file, so adding one touches nothing else. */
#ifndef SARD_IR_OP_H
#define SARD_IR_OP_H

#include "ir/graph.h"

typedef struct Builder Builder;

/* What `prepare` works on. */
typedef struct Prepare {
    const Node *node; /* only its attributes may be read */
    Arena *arena;     /* lives as long as the node and its copies */
    Arena *scratch;   /* emptied after the call */
    Error *error;
    const void *tables; /* to set */
} Prepare;

#define PREPARE_FAIL(p, ...) FAIL((p)->error, SARD_INVALID_MODEL, __VA_ARGS__)

/* What `infer` works on. It runs on symbolic sizes when a graph is built, and again on fixed ones
 * when it is bound. Every input is a tensor of known type and rank. */
typedef struct Infer {
    const Node *node;
    const Facts *const
        *inputs; /* use these, not the node's; NULL where omitted. Captures follow. */
    int input_count;
    Facts *outputs;
    int output_count;
    Symbols *symbols;
    Arena *arena;
    Error *error;
    bool awaits_data; /* the shapes given are provisional, even one with no size to be unknown */
    /* An operator whose body has inputs sets this to what holds of them in every run. */
    const Facts *body_inputs;
} Infer;

/* What `eval` works on. Outputs are allocated, with the shapes that `infer` gave, and at least one
 * has elements. */
typedef struct Eval {
    const Node *node;
    const Tensor *const *inputs; /* NULL where omitted */
    int input_count;
    const Tensor *const *outputs;
    int output_count;
    Arena *scratch; /* emptied after the call */
    Error *error;
    Arena *lasting;    /* lives as long as the outputs: for the characters of new strings */
    uint64_t body_run; /* tells apart the runs of subgraphs in a run; 0 outside of them */
    struct Pool *pool; /* for kernels that share their work out; may be NULL */
} Eval;

/* What `compute` works on. */
typedef struct Compute {
    const Node *node;
    const Tensor *const *inputs; /* NULL where omitted */
    int input_count;
    /* To set whole, with data in `arena` or in an input's items. They come as `infer` gave them,
     * with zero for each size that it did not know; and with a place for their data, to use or not,
     * if it knew them all. */
    Tensor *outputs;
    int output_count;
    Arena *arena;
    Arena *scratch; /* emptied after the call */
    Error *error;
    /* Runs one of the node's subgraphs, and copies its outputs into `arena`. */
    Status (*run_body)(const struct Compute *c, const Graph *body, const Tensor *inputs,
                       Arena *arena, Tensor *outputs);
    void *runner;
    const sard_compute_options *hooks;
} Compute;

/* What `grad` works on. Every input and output has a known type and rank. */
typedef struct Grad {
    Builder *builder;
    const Node *node;
    Value *const *dy;  /* by output; NULL where the loss does not depend on it */
    const bool *needs; /* by input */
    Value **dx;        /* by input. Leaving a needed one NULL is an error, never a zero. */
    /* For a node with subgraphs, whose `needs` and `dx` go on over what those capture. Builds the
     * body on `sources` again, and its gradient; dx stays NULL where the outputs do not depend. */
    void (*through_body)(Builder *b, const Graph *body, Value *const *sources, Value *const *dy,
                         const bool *needs, Value **dx);
} Grad;

/* Builds the values that stand for the node's outputs. */
typedef void (*Replacer)(Builder *b, const Node *node, Value **results);

typedef enum Effect {
    EFFECT_NONE,   /* may be folded and merged */
    EFFECT_RANDOM, /* never folded or merged */
    EFFECT_ORDERED /* also runs before any variable is overwritten */
} Effect;

typedef enum OpTrait {
    /* Each output element depends only on the same element of the broadcast inputs. */
    OP_ELEMENTWISE = 1,
    /* When the output has as many elements as input 0, it is the same bytes. */
    OP_VIEW = 2,
    /* The output is a rearrangement or conversion of input 0: a weight stays a weight. */
    OP_REARRANGES = 4,
    /* Its derivative is zero wherever it has one. */
    OP_FLAT = 8,
    /* It moves elements without computing on them, so takes any type. Its kernel is given
     * elements of less than a byte as one uint8 each. */
    OP_MOVES_DATA = 16,
    /* The output takes over the storage of input 0, a variable. */
    OP_OVERWRITES = 32,
    /* Its `infer` also takes inputs that are not tensors, or whose type or rank is unknown. */
    OP_INFERS_FROM_LESS = 64,

    /* Its kernel takes every type that its schema allows, as it is stored. */
    OP_ANY_TYPE = 256,
    /* Its integer results stand for real numbers, so a gradient may not stop at them unnoticed. */
    OP_QUANTIZES = 512,
    /* Its `eval` reads or writes strings. */
    OP_HANDLES_STRINGS = 1024,
    /* Its axes are numbered by the output's rank, not the first input's. */
    OP_AXES_OF_OUTPUT = 1 << 16,
    /* On ordinary inputs, its results may be too large for float16. */
    OP_OUTGROWS_FLOAT16 = 1 << 17,
    /* It prints, so it runs even if nothing reads its output: see ir/prints.h. */
    OP_PRINTS = 1 << 18,
    /* A user registered it. Its kernel may fail for any reason. */
    OP_CUSTOM = 1 << 19,
    /* Like one that prints, it runs even if nothing reads its output. */
    OP_ALWAYS_RUNS = 1 << 24,
} OpTrait;

/* The part that a constant plays as an input, for telling parameters from constants. */
typedef enum InputRole {
    ROLE_SETTING,   /* a shape, a bound, a rate: never trained */
    ROLE_WEIGHT,    /* trained */
    ROLE_OPERAND,   /* of arithmetic: a bias or a scale, or else an epsilon or a mask */
    ROLE_STATISTIC, /* updated, but not by the optimizer */
} InputRole;

enum { MAX_ROLES = 8 };

typedef struct Op {
    const char *name; /* with the domain in front, unless it is ONNX's own */
    int oldest;       /* the oldest opset handled */
    int newest_since; /* the opset from which nodes have today's spelling and meaning */
    Effect effect;
    unsigned traits;
    InputRole roles[MAX_ROLES];
    const struct Schema *schema; /* for the opsets in which ONNX has none */

    /* Checks large attributes and turns them into tables, once for a node and all its copies. The
     * functions below get them from node_tables. */
    Status (*prepare)(Prepare *p);
    /* Types and shapes, for every version. */
    Status (*infer)(Infer *in);
    /* Respells a node older than `newest_since`. The rest see only the newest version. */
    Replacer upgrade;
    /* Whether the node would mean something else at that opset, or be invalid there, for a reason
     * that neither `newest_since` nor the schemas show. Its inputs' types and ranks may be unknown.
     * A conversion then asks `upgrade` or `downgrade`, whatever `newest_since` says. */
    bool (*differs_at)(const Node *node, int opset);
    /* Builds what stands for the node in an older opset, where it cannot stay as it is; see
     * ir/downgrade.h. Ranks may be unknown. If it fails, a conversion tries `expand`. */
    void (*downgrade)(Builder *b, const Node *node, int opset, Value **results);
    /* The reference kernel: also the constant folder, and the oracle for tuned kernels. */
    Status (*eval)(const Eval *e);
    /* In place of `eval`, for an operator that learns its outputs' sizes only by computing them,
     * takes or gives collections, or has subgraphs. `infer` has accepted the inputs. */
    Status (*compute)(const Compute *c);
    /* Into other operators. Without `grad` it always is; with it, only if a back end declines a
     * node that has no `eval`. Every operator of the domain ai.sard expands into standard ONNX. */
    Replacer expand;
    void (*grad)(const Grad *g);
    /* Why it has no gradient, if it takes and gives floats but has neither `grad` nor `expand`. */
    const char *no_grad;
    /* Multiplications and additions, for operators where they dominate. Sizes are fixed. */
    double (*flops)(const Infer *in);
    const void *details; /* for operators that share their functions */
} Op;

/* `OPERATORS(stem) = {{...}, END_OF_OPERATORS};` in the file stem.c. */
#define OPERATORS(stem) const Op stem##_operators[]
#define END_OF_OPERATORS                                                                           \
    { NULL }

/* Called once, before any lookup, with a NULL-terminated array of each file's operators. */
bool op_registry_init(const Op *const *files);
/* Adds a user's operator, which is never freed, or replaces the one of its name. Any thread may
 * call it at any time. False when memory runs out. */
bool op_register(const Op *op);
/* Those, oldest name first; NULL past the last. */
const Op *op_registered(size_t index);
/* Gives nodes the operators that were registered since they were made: see ir/deep.h. */
extern const struct NodeEdit REFRESH_OPERATORS;
const Op *op_find(const char *name);
/* What a file or a user may name: sard's internal operators are not among them. */
const Op *op_find_public(const char *domain, const char *type);

/* What `prepare` made of a node that has been inferred. */
const void *node_tables(const Node *node);

bool op_is_internal(const Op *op);
bool node_has_trait(const Node *node, OpTrait trait);

#endif
