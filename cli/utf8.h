/* Characters in UTF-8. */
#ifndef CLI_UTF8_H
#define CLI_UTF8_H

#include "program.h"

enum { MOST_UTF8_BYTES = 4 };

/* Stores the first of `size` bytes' characters and gives its length; 0 if it is not UTF-8. */
size_t utf8_decode(const char *text, size_t size, uint32_t *code);
/* Gives the length written; 0 if the code is no character. */
size_t utf8_encode(uint32_t code, char *text);

#endif
