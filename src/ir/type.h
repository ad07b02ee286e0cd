/* Whole types, as a TypeProto spells them. Facts keep only what inference needs of one. */
#ifndef SARD_IR_TYPE_H
#define SARD_IR_TYPE_H

#include "ir/graph.h"

/* Checks a user's type, and copies it with all that it points to. */
Status type_copy(const sard_type *type, Arena *arena, const sard_type **copy, Error *error);
/* False when memory runs out. */
bool type_facts(const sard_type *type, Symbols *symbols, Facts *facts);

#endif
