/* A model keeps a constant in an initializer or in a Constant node; these hide which. */
#ifndef SARD_EDIT_STORED_H
#define SARD_EDIT_STORED_H

#include "ir/model.h"

/* NULL if the value is neither. */
const StoredTensor *stored_tensor(const Value *value);

/* Whether they hold the same type, shape and bytes. */
bool holds_same_data(const Tensor *a, const Tensor *b);
/* Whether they are constants of one name and one content, as two branches may each have. */
bool is_same_constant(const Value *a, const Value *b);

/* In a model being edited: replaces a constant's tensor with a copy, and gives that to change. NULL
 * when memory runs out. */
StoredTensor *edit_stored_tensor(Graph *graph, Value *value);

/* Makes a value of a model being edited an initializer. */
bool add_initializer(Model *model, Value *value, const StoredTensor *stored);
/* The same, in any graph of the model. */
bool add_initializer_to(Model *model, Graph *graph, Value *value, const StoredTensor *stored);

#endif
