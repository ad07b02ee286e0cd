/* Making text for the caller, in which users' names stay text. */
#ifndef SARD_API_TEXT_OUTPUT_H
#define SARD_API_TEXT_OUTPUT_H

#include "api/api.h"
#include <stdio.h>

typedef Status (*TextWriter)(FILE *stream, void *context, Error *error);

/* What `write` prints, as a vector of uint8 that a NUL follows. */
Status text_for_caller(TextWriter write, void *context, sard_tensor **text, Error *error);

typedef enum Quoting { FOR_TERMINAL, FOR_JSON, FOR_DOT } Quoting;

/* Writes what goes between a string's quotes. Control characters, and bytes that are not UTF-8,
 * become U+FFFD, except that JSON can spell the former. */
void put_escaped(FILE *stream, const char *text, Quoting quoting);

#endif
