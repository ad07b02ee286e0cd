/* Text for messages, and the matching of names. */
#ifndef SARD_BASE_TEXT_H
#define SARD_BASE_TEXT_H

#include "base/arena.h"

/* A short string held by value; what does not fit is cut. `f(x).text` lives to the end of the full
 * expression, which is enough to pass it to a printf. */
typedef struct Phrase {
    char text[512];
} Phrase;

void phrase_append(Phrase *phrase, const char *format, ...) PRINTF_LIKE(2);

/* The few candidates nearest to `name`, quoted and separated by commas. */
Phrase nearest_names(const char *name, const char *const *candidates, size_t count);

/* Whether a shell-style pattern matches `name`, from its start or from after any '.' or '/'. */
bool glob_matches(const char *pattern, const char *name);

bool text_ends_with(const char *text, const char *suffix);

#endif
