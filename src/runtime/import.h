/* Copies the part of a model that some values need into a private graph, for the stages to work on.
 * The copy shares the weights' bytes; the user's model stays as it was loaded. */
#ifndef SARD_RUNTIME_IMPORT_H
#define SARD_RUNTIME_IMPORT_H

#include "ir/model.h"
#include "rewrite/rewrite.h"
#include "runtime/feeds.h"

/* How far a plan relies on sizes being as the file names them. The engine tries them in order. */
typedef enum SizeTrust {
    SIZES_AS_NAMED,  /* inputs that share a name share a size, as do sizes broadcast together */
    SIZES_UNRELATED, /* every symbolic size of every input stands alone */
    SIZES_AS_FED,    /* the plan serves these shapes only */
} SizeTrust;

/* The name of the size that Import.per_example shares. */
#define EXAMPLES_SIZE "sard.examples"

/* What takes the place of a value of the model. A float32 tensor may stand for a narrower one. */
typedef struct Override {
    const Tensor *tensor;
    bool is_variable; /* else it is a constant */
    bool is_tapped;   /* in place of those: a node computes it, and its gradient is wanted */
} Override;

typedef struct Import {
    const Model *model;
    Builder *builder;
    const sard_feeds *feeds; /* NULL: every input is as the model declares it */
    SizeTrust trust;
    const Override *overrides; /* by value id, or NULL */
    NameList extra_inputs;     /* names that may be fed though the model lacks them */
    sard_names per_example;    /* feeds whose first size is one symbol, whatever the trust */
    bool checks_finite;
    Copier copier;
} Import;

/* The model to import, held by the arena: with the calls of its functions inlined. Fails with every
 * operator in it that sard lacks. */
Status prepare_model(const Model *model, Arena *arena, const Model **prepared, Error *error);

/* Gives each initializer that a CopyVarUpdate stores in a copy in the arena, as a variable, unless
 * it is overridden already. `*overrides` may be NULL, and stays so if there are none. */
Status override_stored_variables(const Model *model, Arena *arena, Override **overrides,
                                 Error *error);

/* Copies what `roots` depend on; copy_of(&import->copier, ...) then finds the copies. Inputs are
 * checked against what is fed, and those that nothing needs may be left out. */
Status import_model(Import *import, const ValueList *roots);

/* The float32 value behind the copy of an overridden, narrower one; any other value itself. */
Value *master_of(Value *copy);

/* Adds one of the extra inputs, which must be fed, with the feed's rank. */
Value *import_extra_input(Import *import, const char *name, DType dtype);
/* Adds an input with the feed's rank, and as much of the declared shape as is trusted. */
Value *import_feed(Import *import, sard_feed feed, const Facts *declared);

#endif
