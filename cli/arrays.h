/* Results as plain arrays, which is all that a summary or an .npz holds. */
#ifndef CLI_ARRAYS_H
#define CLI_ARRAYS_H

#include "data.h"

/* A sequence gives NAME/0, NAME/1 and so on; a map gives NAME/keys and NAME/values; an optional
 * gives NAME or nothing. Maps that share their keys, as a classifier's do, give the matrix NAME,
 * with a row for each map, and NAME/keys. */
void append_arrays(Feeds *arrays, const char *name, const sard_tensor *value);

#endif
