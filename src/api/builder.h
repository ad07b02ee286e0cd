/* The public builder's state. Unlike the inner one it names everything, copies whatever it is
 * given, and spells nodes in the model's own opset. */
#ifndef SARD_API_BUILDER_H
#define SARD_API_BUILDER_H

#include "api/api.h"

struct sard_builder {
    Model *model;
    Builder inner;
    Error error;
    NameList prefixes; /* for each open scope, the whole prefix */
    Map name_counts;   /* a wanted name -> how often it has been asked for */
};

static inline bool builder_is_usable(const sard_builder *builder) {
    return builder && builder->inner.status == SARD_OK;
}

/* The scopes, `name`, and a number if that is taken. NULL when memory runs out. */
const char *builder_scoped_name(sard_builder *builder, const char *name);
/* Whether the value is NULL or this builder's; if not, the builder fails. */
bool builder_owns(sard_builder *builder, const Value *value);
/* Adds a node whose one output is named exactly `name`. */
Value *builder_add_identity(sard_builder *builder, Value *value, const char *name);

#endif
