/* Writes one JSON document to standard output. `key` is NULL at the top and inside an array. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include "program.h"

/* The brackets are '{' and '}', or '[' and ']'. */
void json_open(const char *key, char bracket);
void json_close(char bracket);

/* NULL becomes null, and bytes that are not UTF-8 become U+FFFD. */
void json_text(const char *key, const char *text);
void json_flag(const char *key, bool flag);
/* NaN and infinities become null. */
void json_number(const char *key, double number);
/* The members "name", "dtype" and "shape". */
void json_describe_tensor(const char *name, const sard_tensor *tensor);

#endif
