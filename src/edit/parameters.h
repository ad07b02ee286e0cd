/* Telling a model's parameters from its other constants, and choosing among them. */
#ifndef SARD_EDIT_PARAMETERS_H
#define SARD_EDIT_PARAMETERS_H

#include "edit/uses.h"

/* sard's own mark, in a tensor's metadata. */
#define TRAINABLE_KEY "sard.trainable"
/* What it says, in place of "1", of a new head that no trainer has had yet. */
#define UNTRAINED_MARK "new"

typedef struct Parameter {
    const Value *value;
    const char *path, *reason;
} Parameter;

typedef LIST(Parameter) ParameterList;

Status find_parameters(const Model *model, Arena *arena, ParameterList *parameters, Error *error);

bool is_untrained(const Value *constant);

/* Whether it is a path already, as PyTorch names a parameter. */
bool is_dotted_name(const char *name);
/* The layer that a constant belongs to, from whatever traces the exporter left; else its name. */
const char *layer_path(const Uses *uses, const Value *value, Arena *arena);
/* The same from the node alone, or "". Both give NULL when memory runs out. */
const char *path_of_use(const Use *use, Arena *arena);

/* Sets the flag of each parameter that the glob matches to `state`. It must match one. */
Status select_parameters(const ParameterList *parameters, const char *glob, bool state, bool *flags,
                         Error *error);

/* A copy in which the constants that the globs match are marked as parameters, or as not. */
Status mark_parameters(const Model *model, sard_names add, sard_names remove, Model **marked,
                       Error *error);

/* The model with the parameters that its bodies store in the main graph, and how many they are. */
Status lift_parameters(const Model *model, Model **lifted, size_t *count, Error *error);

/* Whether two constants may be one that an exporter split: equal or transposed, and not uniform. */
bool is_split_copy(const Value *a, const Value *b);

/* Exporters merge equal initializers, such as all the zero biases of one length, and training that
 * would train another model. Gives each layer its own again, and counts the new parameters. */
Status untie_parameters(const Model *model, Model **untied, size_t *added, Error *error);

#endif
