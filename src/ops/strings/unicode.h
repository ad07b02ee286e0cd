/* UTF-8, and the cases of letters. */
#ifndef SARD_OPS_STRINGS_UNICODE_H
#define SARD_OPS_STRINGS_UNICODE_H

#include "ir/tensor.h"
#include <locale.h>

typedef int32_t Character;

enum { NO_CHARACTER = -1, LAST_CHARACTER = 0x10FFFF, MOST_UTF8_BYTES = 4 };

/* Reads the character at `*at`, which is before the end, and moves past it. A malformed byte gives
 * NO_CHARACTER. */
Character utf8_next(String text, size_t *at);
/* Gives the number of bytes written. */
size_t utf8_write(Character character, char *bytes);
/* The number of characters, or -1 if the text is malformed. */
int64_t utf8_length(String text);
/* Checks every element of a tensor of strings. */
Status utf8_check(const Tensor *strings, Error *error);

/* The C library's case tables for the locale `name`, or, if that is empty or not installed, for no
 * language in particular. They live as long as the arena. */
Status case_tables_open(const char *name, Arena *arena, locale_t *tables, Error *error);

static inline String substring(String text, size_t first, size_t end) {
    return (String){end > first ? text.data + first : "", end - first};
}

static inline String string_at(const Tensor *strings, int64_t index) {
    return ((const String *)strings->data)[index];
}

#endif
