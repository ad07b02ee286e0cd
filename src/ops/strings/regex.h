/* Regular expressions in RE2's syntax, over UTF-8.
 *
 * A pattern becomes a short program, all of whose paths are followed at once, so a match takes time
 * in proportion to the text times the program. The longest match always wins: groups capture
 * nothing, and a lazy repetition equals a greedy one. */
#ifndef SARD_OPS_STRINGS_REGEX_H
#define SARD_OPS_STRINGS_REGEX_H

#include "ops/strings/unicode.h"

typedef struct CharacterRange {
    Character first, last;
} CharacterRange;

typedef struct CharacterSet {
    LIST(CharacterRange) ranges;
    bool is_negated, ignores_case;
} CharacterSet;

typedef enum RegexAction {
    REGEX_TAKE, /* a character of the set */
    REGEX_JUMP,
    REGEX_FORK, /* both jump and go on */
    /* These go on if the place is such. */
    REGEX_TEXT_START,
    REGEX_TEXT_END,
    REGEX_LINE_START,
    REGEX_LINE_END,
    REGEX_WORD_EDGE,
    REGEX_NO_WORD_EDGE,
} RegexAction;

typedef struct RegexStep {
    RegexAction action;
    int32_t jump; /* relative, so that a piece of a program can be copied or moved */
    const CharacterSet *set;
} RegexStep;

/* A path that runs off the end has matched. */
typedef struct Regex {
    LIST(RegexStep) steps;
    locale_t case_tables; /* if a set ignores case */
} Regex;

Status regex_compile(const char *pattern, Arena *arena, Regex *regex, Error *error);

/* The working memory for matching one pattern. NULL when memory runs out. */
typedef struct Matcher Matcher;
Matcher *matcher_new(const Regex *regex, Arena *arena);

typedef struct Span {
    size_t first, end;
} Span;

bool matches_whole(Matcher *matcher, String text);
/* The leftmost match at or after the byte `from`. */
bool find_match(Matcher *matcher, String text, size_t from, Span *match);

#endif
