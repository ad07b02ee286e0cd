#include "npy_text.h"

#include "compute.h"
#include "utf8.h"
#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xfffd };

/* `text` has room for `width` bytes, since no character is longer in UTF-8. */
static size_t transcode(const uint8_t *padded, size_t width, char *text, const char *label) {
    size_t size = 0;
    for (size_t at = 0; at < width; at += UTF32_BYTES) {
        uint32_t code;
        memcpy(&code, padded + at, sizeof code);
        size_t length = utf8_encode(code, text + size);
        if (!length)
            fail("%s holds text that is not valid Unicode", label);
        size += length;
    }
    return size;
}

const sard_string_view *unpad_strings(const uint8_t *data, size_t count, size_t width,
                                      bool is_utf32, const char *label) {
    sard_string_view *views = allocate(count, sizeof *views);
    char *text = is_utf32 ? allocate(count, width) : NULL;
    for (size_t i = 0; i < count; i++) {
        views[i] = (sard_string_view){(const char *)data + i * width, width};
        if (text)
            views[i] = (sard_string_view){
                text + i * width, transcode(data + i * width, width, text + i * width, label)};
        while (views[i].size && !views[i].data[views[i].size - 1])
            views[i].size--;
    }
    return views;
}

/* Gives the number of characters, and stores them unless `codes` is NULL. */
static size_t decode(sard_string_view text, uint32_t *codes) {
    size_t count = 0;
    for (size_t at = 0; at < text.size; count++) {
        uint32_t code;
        size_t length = utf8_decode(text.data + at, text.size - at, &code);
        if (codes)
            codes[count] = length ? code : REPLACEMENT_CHARACTER;
        at += length ? length : 1;
    }
    return count;
}

size_t longest_string(const sard_tensor *strings) {
    const sard_string_view *views = sard_tensor_data(strings);
    size_t longest = 1;
    for (int64_t i = 0, count = element_count(strings); i < count; i++) {
        size_t length = decode(views[i], NULL);
        longest = length > longest ? length : longest;
    }
    return longest;
}

Bytes pad_strings(const sard_tensor *strings) {
    const sard_string_view *views = sard_tensor_data(strings);
    size_t count = (size_t)element_count(strings), longest = longest_string(strings);
    uint32_t *codes = allocate(count, longest * UTF32_BYTES);
    for (size_t i = 0; i < count; i++)
        decode(views[i], codes + i * longest);
    return (Bytes){(const uint8_t *)codes, count * longest * UTF32_BYTES};
}
