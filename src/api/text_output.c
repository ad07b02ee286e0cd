#include "api/text_output.h"

#include "ops/strings/unicode.h"
#include <stdlib.h>
#include <string.h>

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

Status text_for_caller(TextWriter write, void *context, sard_tensor **text, Error *error) {
    char *data = NULL;
    size_t size;
    FILE *stream = open_memstream(&data, &size);
    TRY_MEMORY(stream, error);
    Status status = write(stream, context, error);
    bool is_whole = !ferror(stream);
    is_whole &= fclose(stream) == 0;
    if (status == SARD_OK && is_whole && data)
        return adopt_bytes(data, size, text, error);
    free(data);
    return status == SARD_OK ? FAIL_MEMORY(error) : status;
}

/* XML, and so a drawing as SVG, also forbids the two last characters of the basic plane. */
static bool is_printable(Character character) {
    return character >= ' ' && character != 0xFFFE && character != 0xFFFF;
}

void put_escaped(FILE *stream, const char *text, Quoting quoting) {
    String whole = {text, strlen(text)};
    for (size_t at = 0; at < whole.size;) {
        size_t start = at;
        Character character = utf8_next(whole, &at);
        if (quoting == FOR_JSON && character >= 0 && character < ' ')
            fprintf(stream, "\\u%04x", (unsigned)character);
        else if (!is_printable(character))
            fputs(REPLACEMENT_CHARACTER, stream);
        else if (quoting != FOR_TERMINAL && (character == '"' || character == '\\'))
            fprintf(stream, "\\%c", character);
        else if (quoting == FOR_DOT && character == '&') /* a label may hold HTML's entities */
            fputs("&amp;", stream);
        else
            fwrite(text + start, 1, at - start, stream);
    }
}
