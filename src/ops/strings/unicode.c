#include "ops/strings/unicode.h"

#include <inttypes.h>
#include <string.h>

enum { FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF };

/* By the number of bytes after the first. */
static const Character LEAST[MOST_UTF8_BYTES] = {0, 0x80, 0x800, 0x10000};
static const uint8_t LEAD[MOST_UTF8_BYTES] = {0, 0xC0, 0xE0, 0xF0};

Character utf8_next(String text, size_t *at) {
    const uint8_t *bytes = (const uint8_t *)text.data + (*at)++;
    if (*bytes < 0x80)
        return *bytes;
    size_t more = (size_t)(*bytes >= LEAD[1]) + (*bytes >= LEAD[2]) + (*bytes >= LEAD[3]);
    if (!more || more > text.size - *at)
        return NO_CHARACTER;
    Character character = *bytes - LEAD[more];
    for (size_t i = 1; i <= more; i++) {
        if (bytes[i] >> 6 != 2)
            return NO_CHARACTER;
        character = character << 6 | (bytes[i] & 0x3F);
    }
    if (character < LEAST[more] || character > LAST_CHARACTER ||
        (character >= FIRST_SURROGATE && character <= LAST_SURROGATE))
        return NO_CHARACTER;
    *at += more;
    return character;
}

size_t utf8_write(Character character, char *bytes) {
    int more = (character >= LEAST[1]) + (character >= LEAST[2]) + (character >= LEAST[3]);
    for (int i = more; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3F));
    bytes[0] = (char)(LEAD[more] | character);
    return (size_t)more + 1;
}

int64_t utf8_length(String text) {
    int64_t length = 0;
    for (size_t at = 0; at < text.size; length++)
        if (utf8_next(text, &at) == NO_CHARACTER)
            return -1;
    return length;
}

Status utf8_check(const Tensor *strings, Error *error) {
    for (int64_t i = 0, count = tensor_count(strings); i < count; i++)
        if (utf8_length(string_at(strings, i)) < 0)
            return FAIL(error, SARD_INVALID_DATA, "string %" PRId64 " is not valid UTF-8", i);
    return SARD_OK;
}

static void close_tables(void *tables) {
    freelocale(tables);
}

Status case_tables_open(const char *name, Arena *arena, locale_t *tables, Error *error) {
    Phrase in_utf8 = {""};
    phrase_append(&in_utf8, "%.*s.UTF-8", (int)strcspn(name, "."), name);
    const char *const candidates[] = {in_utf8.text, "C.UTF-8", "en_US.UTF-8"};
    /* With a slash the name would be a path, and a model must not choose a file to be read. */
    for (size_t i = !*name || strchr(name, '/'); i < COUNT_OF(candidates); i++) {
        *tables = newlocale(LC_CTYPE_MASK, candidates[i], (locale_t)0);
        if (*tables)
            return arena_on_free(arena, close_tables, *tables) ? SARD_OK : FAIL_MEMORY(error);
    }
    return FAIL(error, SARD_UNSUPPORTED,
                "changing case needs a UTF-8 locale, and none is installed");
}
