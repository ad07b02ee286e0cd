#include "base/text.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

enum { SUGGESTIONS = 4, LONGEST_COMPARED = 128 };

void phrase_append(Phrase *phrase, const char *format, ...) {
    size_t length = strlen(phrase->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase->text + length, sizeof phrase->text - length, format, arguments);
    va_end(arguments);
}

/* The fewest edits that turn `name` into some part of `candidate`. */
static size_t edits_to_part(const char *name, const char *candidate) {
    size_t length = MIN(strlen(name), LONGEST_COMPARED), column[LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= length; i++)
        column[i] = i;
    size_t fewest = length;
    for (; *candidate; candidate++) {
        size_t diagonal = 0;
        for (size_t i = 1; i <= length; i++) {
            size_t replaced = diagonal + (name[i - 1] != *candidate);
            diagonal = column[i];
            column[i] = MIN(replaced, MIN(column[i], column[i - 1]) + 1);
        }
        fewest = MIN(fewest, column[length]);
    }
    return fewest;
}

Phrase nearest_names(const char *name, const char *const *candidates, size_t count) {
    struct {
        const char *name;
        size_t distance;
    } best[SUGGESTIONS + 1];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        /* Among equally near candidates, the shortest. */
        size_t distance = edits_to_part(name, candidates[i]) * 1024 + strlen(candidates[i]);
        size_t place = kept;
        for (; place > 0 && best[place - 1].distance > distance; place--)
            best[place] = best[place - 1];
        best[place].name = candidates[i];
        best[place].distance = distance;
        kept = MIN(kept + 1, SUGGESTIONS);
    }
    Phrase phrase = {""};
    for (size_t i = 0; i < kept; i++)
        phrase_append(&phrase, "%s'%s'", i ? ", " : "", best[i].name);
    return kept ? phrase : (Phrase){"none"};
}

bool glob_matches(const char *pattern, const char *name) {
    for (const char *start = name;; start++) {
        /* Names may hold brackets, so a name always matches itself. */
        if (!strcmp(pattern, start) || fnmatch(pattern, start, 0) == 0)
            return true;
        start = strpbrk(start, "./");
        if (!start)
            return false;
    }
}

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && !strcmp(text + length - suffix_length, suffix);
}
