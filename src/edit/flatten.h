/* Lets an edit that was written for one graph reach into the bodies of If, Loop and Scan. */
#ifndef SARD_EDIT_FLATTEN_H
#define SARD_EDIT_FLATTEN_H

#include "edit/editor.h"

/* Runs the edit with the bodies' nodes and initializers laid out in the main graph, where they read
 * outer values directly, and then gathers each body again. A new node joins the body that reads it,
 * and a new initializer the main graph.
 *
 * Meanwhile the bodies' values cannot be found by name, since two may have the same. */
Status edit_flattened(Editor *e, Edit edit, const void *request);

/* Inside such an edit: whether the value was one of a body. */
bool is_from_body(const Editor *e, const Value *value);
/* Inside such an edit: moves a body's constant to the main graph, under its name. If that has a
 * constant of the name already, which must be equal, the two become one. */
void edit_lift(Editor *e, Value *constant);

#endif
