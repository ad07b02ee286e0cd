#include "utf8.h"

static size_t length_of(uint32_t code) {
    if (code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return 0;
    return 1 + (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

size_t utf8_decode(const char *text, size_t size, uint32_t *code) {
    const unsigned char *bytes = (const unsigned char *)text;
    *code = *bytes;
    if (*bytes < 0x80)
        return 1;
    size_t length = 2 + (size_t)(*bytes >= 0xe0) + (*bytes >= 0xf0);
    if (*bytes < 0xc0 || *bytes >= 0xf8 || length > size)
        return 0;
    *code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3FU);
    }
    return length_of(*code) == length ? length : 0;
}

size_t utf8_encode(uint32_t code, char *text) {
    size_t length = length_of(code);
    for (size_t i = length; i-- > 1; code >>= 6)
        text[i] = (char)(0x80 | (code & 0x3f));
    if (length)
        text[0] = (char)(length == 1 ? code : 0xff00U >> length | code);
    return length;
}
