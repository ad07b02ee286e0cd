/* StringSplit and com.microsoft's Tokenizer. Each gives a row of pieces for every string, padded to
 * the longest. The pieces share the input's characters. */
#include "ir/schema.h"
#include "ops/ml/lists.h"
#include "ops/strings/regex.h"

#include <string.h>

typedef LIST(String) Pieces;

static Status add_piece(const Compute *c, Pieces *pieces, String piece) {
    TRY_MEMORY(LIST_PUSH(c->scratch, pieces, piece), c->error);
    return SARD_OK;
}

static Status infer_rows(Infer *in) {
    DimList shape = facts_shape(in->inputs[0]);
    shape.at[shape.count++] =
        facts_fixed_count(in->inputs[0]) == 0 ? dim_of(0) : dim_unknown(in->symbols);
    TRY(infer_output(in, 0, SARD_STRING, shape.count, shape.at));
    return infer_output(in, 1, SARD_INT64, shape.count - 1, shape.at);
}

/* `is_marked` puts ASCII's start-of-text and end-of-text around each row, unless all are empty. */
static Status store_rows(const Compute *c, const Pieces *rows, String pad, bool is_marked) {
    const Tensor *x = c->inputs[0];
    int64_t count = tensor_count(x), shape[MAX_RANK + 1];
    size_t width = 0;
    for (int64_t i = 0; i < count; i++)
        width = MAX(width, rows[i].count);
    is_marked &= width > 0;
    width += is_marked ? 2 : 0;
    memcpy(shape, x->shape, sizeof x->shape);
    shape[x->rank] = (int64_t)width;
    TRY(compute_output(c, 0, SARD_STRING, x->rank + 1, shape));
    String *row = c->outputs[0].data;
    for (int64_t i = 0; i < count; i++, row += width) {
        for (size_t j = is_marked; j < width; j++)
            row[j] = j - is_marked < rows[i].count ? rows[i].items[j - is_marked] : pad;
        if (is_marked) {
            row[0] = (String){"\2", 1};
            row[rows[i].count + 1] = (String){"\3", 1};
        }
    }
    return SARD_OK;
}

static bool is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static Status split_at_spaces(const Compute *c, String text, size_t most_splits, Pieces *pieces) {
    while (text.size > 0 && is_space(text.data[text.size - 1]))
        text.size--;
    for (size_t first = 0, end = 0; end < text.size; first = end) {
        while (is_space(text.data[first]))
            first++;
        end = pieces->count < most_splits ? first : text.size;
        while (end < text.size && !is_space(text.data[end]))
            end++;
        TRY(add_piece(c, pieces, substring(text, first, end)));
    }
    return SARD_OK;
}

/* As in ONNX Runtime, an empty string has no pieces. */
static Status split_at(const Compute *c, String text, const char *delimiter, size_t most_splits,
                       Pieces *pieces) {
    size_t length = strlen(delimiter);
    if (!text.size)
        return SARD_OK;
    while (pieces->count < most_splits) {
        const char *found = memmem(text.data, text.size, delimiter, length);
        if (!found)
            break;
        size_t end = (size_t)(found - text.data);
        TRY(add_piece(c, pieces, substring(text, 0, end)));
        text = substring(text, end + length, text.size);
    }
    return add_piece(c, pieces, text);
}

static Status compute_split(const Compute *c) {
    const Tensor *x = c->inputs[0];
    const char *delimiter = node_string(c->node, "delimiter", "");
    size_t most_splits = (size_t)node_int(c->node, "maxsplit", -1);
    int64_t count = tensor_count(x);
    Pieces *rows = NEW_ARRAY(c->scratch, Pieces, count);
    TRY_MEMORY(rows, c->error);
    TRY(compute_output(c, 1, SARD_INT64, x->rank, x->shape));
    for (int64_t i = 0; i < count; i++) {
        TRY(*delimiter ? split_at(c, string_at(x, i), delimiter, most_splits, &rows[i])
                       : split_at_spaces(c, string_at(x, i), most_splits, &rows[i]));
        ((int64_t *)c->outputs[1].data)[i] = (int64_t)rows[i].count;
    }
    return store_rows(c, rows, (String){"", 0}, false);
}

/* Tokens are what one pattern matches, or what is left when each in turn has been cut out. */
typedef struct Tokenizer {
    Regex *patterns;
    int64_t pattern_count;
    bool are_separators;
    int64_t shortest; /* in characters */
} Tokenizer;

static Status prepare_tokenizer(Prepare *p) {
    const Attr *separators = node_attr(p->node, "separators");
    const char *expression = node_string(p->node, "tokenexp", "");
    int64_t count = list_length(p->node, "separators");
    if (!count && !*expression)
        return PREPARE_FAIL(p, "it needs separators or tokenexp");
    bool takes_characters =
        count ? count == 1 && !*separators->strings[0] : !strcmp(expression, ".");
    Tokenizer tokenizer = {NEW_ARRAY(p->arena, Regex, MAX(count, 1)), MAX(count, 1),
                           count && !takes_characters, node_int(p->node, "mincharnum", 1)};
    if (tokenizer.shortest < 1 || (takes_characters && tokenizer.shortest > 1))
        return PREPARE_FAIL(p, "mincharnum must be positive, and 1 if the tokens are characters");
    p->tables = arena_copy(p->arena, &tokenizer, sizeof tokenizer);
    TRY_MEMORY(tokenizer.patterns && p->tables, p->error);
    if (!tokenizer.are_separators)
        return regex_compile(takes_characters ? "(?s)." : expression, p->arena, tokenizer.patterns,
                             p->error);
    for (int64_t i = 0; i < count; i++)
        TRY(regex_compile(separators->strings[i], p->arena, &tokenizer.patterns[i], p->error));
    return SARD_OK;
}

static Status tokenize(const Compute *c, Matcher *matcher, String text, Pieces *tokens) {
    const Tokenizer *tokenizer = node_tables(c->node);
    for (size_t from = 0; from < text.size;) {
        Span match;
        if (!find_match(matcher, text, from, &match))
            match = (Span){text.size, text.size};
        String token = tokenizer->are_separators ? substring(text, from, match.first)
                                                 : substring(text, match.first, match.end);
        bool is_kept = utf8_length(token) >= tokenizer->shortest;
        if (is_kept)
            TRY(add_piece(c, tokens, token));
        from = is_kept || tokenizer->are_separators ? match.end : match.first;
        if (from == match.first && from < text.size)
            utf8_next(text, &from);
    }
    return SARD_OK;
}

static Status tokenize_row(const Compute *c, Matcher *matcher, Pieces *row) {
    Pieces tokens = {0};
    for (size_t i = 0; i < row->count; i++)
        TRY(tokenize(c, matcher, row->items[i], &tokens));
    *row = tokens;
    return SARD_OK;
}

static Status compute_tokenizer(const Compute *c) {
    const Tokenizer *tokenizer = node_tables(c->node);
    const char *pad = node_string(c->node, "pad_value", "");
    int64_t count = tensor_count(c->inputs[0]);
    Pieces *rows = NEW_ARRAY(c->scratch, Pieces, count);
    TRY_MEMORY(rows, c->error);
    TRY(utf8_check(c->inputs[0], c->error));
    for (int64_t i = 0; i < count; i++)
        rows[i] = (Pieces){(String *)c->inputs[0]->data + i, 1, 1};
    for (int64_t pattern = 0; pattern < tokenizer->pattern_count; pattern++) {
        Matcher *matcher = matcher_new(&tokenizer->patterns[pattern], c->scratch);
        TRY_MEMORY(matcher, c->error);
        for (int64_t i = 0; i < count; i++)
            TRY(tokenize_row(c, matcher, &rows[i]));
    }
    return store_rows(c, rows, (String){pad, strlen(pad)}, node_int(c->node, "mark", 0) != 0);
}

OPERATORS(tokens) = {
    {.name = "StringSplit",
     .oldest = 20,
     .traits = OP_HANDLES_STRINGS,
     .infer = infer_rows,
     .compute = compute_split},
    {.name = "com.microsoft.Tokenizer",
     .traits = OP_HANDLES_STRINGS,
     .schema = SCHEMA(SCHEMA_INPUTS(1, {"X", SCHEMA_TYPE(SARD_STRING)}),
                      SCHEMA_OUTPUTS(1, {SCHEMA_TYPE(SARD_STRING)}),
                      SCHEMA_ATTRS({"mark", ATTR_INT, true}, {"mincharnum", ATTR_INT, true},
                                   {"pad_value", ATTR_STRING, true}, {"separators", ATTR_STRINGS},
                                   {"tokenexp", ATTR_STRING})),
     .prepare = prepare_tokenizer,
     .infer = infer_rows,
     .compute = compute_tokenizer},
    END_OF_OPERATORS,
};
