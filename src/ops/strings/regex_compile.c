#include "ops/strings/regex.h"

#include <string.h>

enum { MOST_STEPS = 100000, MOST_REPEATS = 1000, DEEPEST_GROUP = 200, UNBOUNDED = -1 };

/* In the order of their letters. */
static const char FLAG_LETTERS[] = "imsU";
enum { IGNORE_CASE = 1, MULTILINE = 2, DOT_TAKES_NEWLINE = 4 };

/* Ranges are pairs of characters, ascending. Only "ascii" and "cntrl" start at NUL. */
static const struct NamedClass {
    const char *name;
    char ranges[9];
} CLASSES[] = {
    {"d", "09"},           {"s", "\t\n\f\r  "}, {"w", "09AZ__az"},   {"alnum", "09AZaz"},
    {"alpha", "AZaz"},     {"ascii", "\0\177"}, {"blank", "\t\t  "}, {"cntrl", "\0\37\177\177"},
    {"digit", "09"},       {"graph", "!~"},     {"lower", "az"},     {"print", " ~"},
    {"punct", "!/:@[`{~"}, {"space", "\t\r  "}, {"upper", "AZ"},     {"word", "09AZ__az"},
    {"xdigit", "09AFaf"},
};

typedef struct Parser {
    const char *at;
    unsigned flags;
    bool is_quoting; /* between \Q and \E */
    int depth;
    Regex *regex;
    Arena *arena;
    Error *error;
} Parser;

#define MALFORMED(p, ...) FAIL((p)->error, SARD_INVALID_MODEL, __VA_ARGS__)
#define LACKING(p, what) FAIL((p)->error, SARD_UNSUPPORTED, "sard lacks %s", what)

static bool skip(Parser *p, const char *text) {
    size_t length = strlen(text);
    bool is_there = !strncmp(p->at, text, length);
    p->at += is_there ? length : 0;
    return is_there;
}

/* The place of a character in `list`, or -1. */
static int place_in(const char *list, char character) {
    const char *found = character ? strchr(list, character) : NULL;
    return found ? (int)(found - list) : -1;
}

/* Up to `most` digits; -1 if there is none. The value saturates above every limit here. */
static int32_t read_number(Parser *p, int base, int most) {
    int32_t value = -1;
    for (; most > 0; most--, p->at++) {
        int digit = MAX(place_in("0123456789abcdef", *p->at), place_in("0123456789ABCDEF", *p->at));
        if (digit < 0 || digit >= base)
            break;
        value = MIN(MAX(value, 0) * base + digit, LAST_CHARACTER + 1);
    }
    return value;
}

static int32_t here(const Parser *p) {
    return (int32_t)p->regex->steps.count;
}

static Status emit(Parser *p, RegexStep step) {
    if (here(p) >= MOST_STEPS)
        return FAIL(p->error, SARD_UNSUPPORTED, "it needs more than %d steps", MOST_STEPS);
    TRY_MEMORY(LIST_PUSH(p->arena, &p->regex->steps, step), p->error);
    return SARD_OK;
}

/* Puts a fork in front of the steps from `start` on, which skips them and `extra` more. */
static Status make_optional(Parser *p, int32_t start, int32_t extra) {
    TRY(emit(p, (RegexStep){REGEX_FORK}));
    RegexStep *steps = p->regex->steps.items + start;
    memmove(steps + 1, steps, (size_t)(here(p) - 1 - start) * sizeof *steps);
    *steps = (RegexStep){REGEX_FORK, here(p) - start + extra};
    return SARD_OK;
}

static Status emit_set(Parser *p, CharacterSet **set) {
    *set = NEW(p->arena, CharacterSet);
    TRY_MEMORY(*set, p->error);
    (*set)->ignores_case = p->flags & IGNORE_CASE;
    if ((*set)->ignores_case && !p->regex->case_tables)
        TRY(case_tables_open("", p->arena, &p->regex->case_tables, p->error));
    return emit(p, (RegexStep){REGEX_TAKE, .set = *set});
}

static Status add_range(Parser *p, CharacterSet *set, Character first, Character last) {
    TRY_MEMORY(LIST_PUSH(p->arena, &set->ranges, ((CharacterRange){first, last})), p->error);
    return SARD_OK;
}

static Status add_class(Parser *p, CharacterSet *set, const char *name, size_t length,
                        bool is_negated) {
    const struct NamedClass *named = CLASSES, *end = CLASSES + COUNT_OF(CLASSES);
    while (named < end && (strlen(named->name) != length || memcmp(named->name, name, length) != 0))
        named++;
    if (named == end)
        return MALFORMED(p, "no class is named '%.*s'", (int)length, name);
    Character gap = 0;
    for (const char *pair = named->ranges; pair < named->ranges + 8 && pair[1]; pair += 2) {
        TRY(is_negated ? add_range(p, set, gap, pair[0] - 1) : add_range(p, set, pair[0], pair[1]));
        gap = pair[1] + 1;
    }
    return is_negated ? add_range(p, set, gap, LAST_CHARACTER) : SARD_OK;
}

static Character read_plain(Parser *p) {
    size_t size = 0;
    Character character = utf8_next((String){p->at, strnlen(p->at, MOST_UTF8_BYTES)}, &size);
    p->at += size;
    return character;
}

static Status read_hexadecimal(Parser *p, Character *character) {
    const char *start = p->at;
    bool is_braced = skip(p, "{");
    *character = read_number(p, 16, is_braced ? INT32_MAX : 2);
    if (*character < 0 || *character > LAST_CHARACTER ||
        (is_braced ? !skip(p, "}") : p->at != start + 2))
        return MALFORMED(p, "\\x needs two hexadecimal digits, or a character's code in braces");
    return SARD_OK;
}

static Status read_character(Parser *p, Character *character) {
    if (!*p->at || !strcmp(p->at, "\\"))
        return MALFORMED(p, "it ends too early");
    bool is_escaped = skip(p, "\\");
    char letter = *p->at;
    int control = place_in("afnrtv", letter), digit = place_in("01234567", letter);
    if (!is_escaped || place_in(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\t\n", letter) >= 0) {
        *character = read_plain(p);
    } else if (control >= 0) {
        *character = (uint8_t) "\a\f\n\r\t\v"[control];
        p->at++;
    } else if (digit == 0 || (digit > 0 && place_in("01234567", p->at[1]) >= 0)) {
        *character = read_number(p, 8, 3);
    } else if (skip(p, "x")) {
        return read_hexadecimal(p, character);
    } else if (letter == 'p' || letter == 'P') {
        return LACKING(p, "Unicode classes (\\p and \\P)");
    } else if (letter == 'C') {
        return LACKING(p, "the class of any byte (\\C)");
    } else {
        return MALFORMED(p, "RE2's syntax has no escape \\%c",
                         letter > ' ' && letter <= '~' ? letter : '?');
    }
    return SARD_OK;
}

/* A character, a class such as \d, or within brackets a range or a class such as [:alpha:]. */
static Status parse_member(Parser *p, CharacterSet *set, bool is_in_brackets) {
    int shorthand = *p->at == '\\' ? place_in("dswDSW", p->at[1]) : -1;
    if (shorthand >= 0) {
        p->at += 2;
        return add_class(p, set, &"dsw"[shorthand % 3], 1, shorthand >= 3);
    }
    const char *end = is_in_brackets && !strncmp(p->at, "[:", 2) ? strstr(p->at + 2, ":]") : NULL;
    if (end) {
        bool is_negated = p->at[2] == '^';
        const char *name = p->at + 2 + is_negated;
        p->at = end + 2;
        return add_class(p, set, name, (size_t)(end - name), is_negated);
    }
    Character first, last;
    TRY(read_character(p, &first));
    last = first;
    if (is_in_brackets && strncmp(p->at, "-]", 2) != 0 && skip(p, "-"))
        TRY(read_character(p, &last));
    return last < first ? MALFORMED(p, "a range of characters runs backwards")
                        : add_range(p, set, first, last);
}

static Status parse_set(Parser *p) {
    CharacterSet *set;
    TRY(emit_set(p, &set));
    if (p->is_quoting) {
        Character character = read_plain(p);
        p->is_quoting = !skip(p, "\\E");
        return add_range(p, set, character, character);
    }
    if (skip(p, ".")) {
        set->is_negated = true;
        return p->flags & DOT_TAKES_NEWLINE ? SARD_OK : add_range(p, set, '\n', '\n');
    }
    if (!skip(p, "["))
        return parse_member(p, set, false);
    set->is_negated = skip(p, "^");
    do
        TRY(parse_member(p, set, true));
    while (!skip(p, "]"));
    return SARD_OK;
}

/* After "(?": a name, or flags. Without a colon, those are for the rest of the enclosing group. */
static Status parse_group_head(Parser *p, bool *has_body) {
    if (skip(p, "=") || skip(p, "!") || skip(p, "<=") || skip(p, "<!"))
        return MALFORMED(p, "RE2's syntax has no lookahead or lookbehind");
    if (skip(p, "P<") || skip(p, "<")) {
        p->at += strcspn(p->at, ">");
        return skip(p, ">") ? SARD_OK : MALFORMED(p, "a group's name lacks its '>'");
    }
    for (bool is_clearing = false; !skip(p, ":"); p->at++) {
        int flag = place_in(FLAG_LETTERS, *p->at);
        if (skip(p, ")")) {
            *has_body = false;
            break;
        }
        if (flag >= 0)
            p->flags = is_clearing ? p->flags & ~(1U << flag) : p->flags | 1U << flag;
        else if (*p->at == '-' && !is_clearing)
            is_clearing = true;
        else
            return MALFORMED(p, "the flags of a group must be among %s", FLAG_LETTERS);
    }
    return SARD_OK;
}

static Status parse_alternatives(Parser *p);

static Status parse_group(Parser *p) {
    unsigned outer_flags = p->flags;
    bool has_body = true;
    if (skip(p, "?"))
        TRY(parse_group_head(p, &has_body));
    if (!has_body)
        return SARD_OK;
    if (++p->depth > DEEPEST_GROUP)
        return FAIL(p->error, SARD_UNSUPPORTED, "its groups nest more than %d deep", DEEPEST_GROUP);
    TRY(parse_alternatives(p));
    p->depth--;
    p->flags = outer_flags;
    return skip(p, ")") ? SARD_OK : MALFORMED(p, "a group lacks its ')'");
}

static bool read_repetition(Parser *p, int32_t *least, int32_t *most) {
    const char *start = p->at;
    *least = *start == '+';
    *most = *start == '?' ? 1 : UNBOUNDED;
    if (skip(p, "*") || skip(p, "+") || skip(p, "?"))
        return true;
    if (!skip(p, "{"))
        return false;
    *least = read_number(p, 10, INT32_MAX);
    *most = skip(p, ",") ? read_number(p, 10, INT32_MAX) : *least;
    if (*least >= 0 && skip(p, "}"))
        return true;
    p->at = start; /* any other brace stands for itself */
    return false;
}

static Status parse_atom(Parser *p) {
    static const struct {
        const char *text;
        RegexAction action, multiline_action;
    } PLACES[] = {
        {"^", REGEX_TEXT_START, REGEX_LINE_START}, {"\\A", REGEX_TEXT_START, REGEX_TEXT_START},
        {"$", REGEX_TEXT_END, REGEX_LINE_END},     {"\\z", REGEX_TEXT_END, REGEX_TEXT_END},
        {"\\b", REGEX_WORD_EDGE, REGEX_WORD_EDGE}, {"\\B", REGEX_NO_WORD_EDGE, REGEX_NO_WORD_EDGE},
    };
    int32_t least, most;
    if (p->is_quoting)
        return parse_set(p);
    if (read_repetition(p, &least, &most))
        return MALFORMED(p, "a repetition has nothing to repeat");
    if (skip(p, "\\Q")) {
        p->is_quoting = !skip(p, "\\E");
        return SARD_OK;
    }
    for (size_t i = 0; i < COUNT_OF(PLACES); i++)
        if (skip(p, PLACES[i].text))
            return emit(p, (RegexStep){p->flags & MULTILINE ? PLACES[i].multiline_action
                                                            : PLACES[i].action});
    return skip(p, "(") ? parse_group(p) : parse_set(p);
}

/* Repeats the steps from `start` on by copying them. */
static Status repeat(Parser *p, int32_t start, int32_t least, int32_t most) {
    if (MAX(least, most) > MOST_REPEATS || (most != UNBOUNDED && most < least))
        return MALFORMED(p, "a repetition's bounds must ascend, and be at most %d", MOST_REPEATS);
    int32_t length = here(p) - start, copies = most == UNBOUNDED ? MAX(least, 1) : most;
    if (copies == 0)
        p->regex->steps.count = (size_t)start;
    for (int32_t copy = 0; copy < copies; copy++) {
        int32_t previous = here(p) - length, first = copy ? here(p) : start;
        for (int32_t i = 0; copy && i < length; i++)
            TRY(emit(p, p->regex->steps.items[previous + i]));
        if (most == UNBOUNDED && copy == copies - 1)
            TRY(emit(p, (RegexStep){REGEX_FORK, -length}));
        if (copy >= least)
            TRY(make_optional(p, first, 0));
    }
    return SARD_OK;
}

static Status parse_sequence(Parser *p) {
    while (*p->at && (p->is_quoting || (*p->at != '|' && *p->at != ')'))) {
        int32_t start = here(p), least, most;
        TRY(parse_atom(p));
        if (!p->is_quoting && read_repetition(p, &least, &most)) {
            skip(p, "?");
            TRY(repeat(p, start, least, most));
        }
    }
    return SARD_OK;
}

/* Each alternative but the last ends with a jump to the next one's jump. */
static Status parse_alternatives(Parser *p) {
    for (int32_t open_jump = -1;;) {
        int32_t start = here(p);
        TRY(parse_sequence(p));
        bool has_next = skip(p, "|");
        if (has_next)
            TRY(make_optional(p, start, 1));
        if (open_jump >= 0)
            p->regex->steps.items[open_jump].jump = here(p) - open_jump;
        if (!has_next)
            return SARD_OK;
        open_jump = here(p);
        TRY(emit(p, (RegexStep){REGEX_JUMP}));
    }
}

static Status parse_pattern(Parser *p) {
    if (utf8_length((String){p->at, strlen(p->at)}) < 0)
        return MALFORMED(p, "it is not valid UTF-8");
    TRY(parse_alternatives(p));
    return *p->at ? MALFORMED(p, "a ')' closes no group") : SARD_OK;
}

Status regex_compile(const char *pattern, Arena *arena, Regex *regex, Error *error) {
    *regex = (Regex){0};
    Status status =
        parse_pattern(&(Parser){pattern, .regex = regex, .arena = arena, .error = error});
    if (status != SARD_OK)
        error_add_context(error, "the pattern '%.200s'", pattern);
    return status;
}
