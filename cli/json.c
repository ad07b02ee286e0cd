#include "json.h"

#include "utf8.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

static int depth;
static bool needs_comma;

static void put_string(const char *text) {
    putchar('"');
    for (const char *at = text, *end = text + strlen(text); at < end;) {
        uint32_t code;
        size_t length = utf8_decode(at, (size_t)(end - at), &code);
        if (!length)
            fputs("\\ufffd", stdout);
        else if (*at == '"' || *at == '\\')
            printf("\\%c", *at);
        else if (code < ' ')
            printf("\\u%04x", *at);
        else
            fwrite(at, 1, length, stdout);
        at += length ? length : 1;
    }
    putchar('"');
}

static void begin_item(const char *key) {
    if (needs_comma)
        fputs(", ", stdout);
    if (key) {
        put_string(key);
        fputs(": ", stdout);
    }
    needs_comma = true;
}

void json_open(const char *key, char bracket) {
    begin_item(key);
    putchar(bracket);
    needs_comma = false;
    depth++;
}

void json_close(char bracket) {
    putchar(bracket);
    needs_comma = true;
    if (--depth == 0)
        putchar('\n');
}

void json_text(const char *key, const char *text) {
    begin_item(key);
    if (text)
        put_string(text);
    else
        fputs("null", stdout);
}

void json_flag(const char *key, bool flag) {
    begin_item(key);
    fputs(flag ? "true" : "false", stdout);
}

void json_number(const char *key, double number) {
    begin_item(key);
    if (isfinite(number))
        printf("%.17g", number);
    else
        fputs("null", stdout);
}

void json_describe_tensor(const char *name, const sard_tensor *tensor) {
    json_text("name", name);
    json_text("dtype", sard_dtype_name(sard_tensor_dtype(tensor)));
    json_open("shape", '[');
    for (int axis = 0; axis < sard_tensor_rank(tensor); axis++)
        json_number(NULL, (double)sard_tensor_shape(tensor)[axis]);
    json_close(']');
}
