#include "json.h"

#include <math.h>
#include <stdio.h>

static int depth;
static bool needs_comma;

/* The length of the character that `text` starts with, or 0 if that is not UTF-8. */
static int character_length(const unsigned char *text) {
    static const uint32_t LEAST_OF_LENGTH[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (*text < 0x80)
        return 1;
    if (*text < 0xc0 || *text >= 0xf8)
        return 0;
    int length = 2 + (*text >= 0xe0) + (*text >= 0xf0);
    uint32_t code = *text & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < LEAST_OF_LENGTH[length] || code > 0x10ffff || is_surrogate ? 0 : length;
}

static void put_string(const char *text) {
    putchar('"');
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        int length = character_length(at);
        if (!length)
            fputs("\\ufffd", stdout);
        else if (*at == '"' || *at == '\\')
            printf("\\%c", *at);
        else if (*at < ' ')
            printf("\\u%04x", *at);
        else
            fwrite(at, 1, (size_t)length, stdout);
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
