#include "ops/ml/lists.h"
#include "ops/strings/unicode.h"

#include <wctype.h>

typedef enum Case { CASE_AS_IS, CASE_LOWER, CASE_UPPER } Case;

typedef struct Normalizer {
    Case given, compared; /* the case of the output, and that in which stop words are looked up */
    locale_t case_tables;
    Vocabulary stop_words;
} Normalizer;

/* The text is valid UTF-8. */
static Status change_case(const Normalizer *normalizer, Case to, String *text, Arena *arena,
                          Error *error) {
    if (to == CASE_AS_IS)
        return SARD_OK;
    wint_t (*change)(wint_t, locale_t) = to == CASE_LOWER ? towlower_l : towupper_l;
    char unkept[MOST_UTF8_BYTES];
    size_t size = 0;
    /* A letter's other case may take more bytes. */
    for (size_t at = 0; at < text->size;)
        size += utf8_write(
            (Character)change((wint_t)utf8_next(*text, &at), normalizer->case_tables), unkept);
    char *changed = NEW_ARRAY(arena, char, size), *end = changed;
    TRY_MEMORY(changed, error);
    for (size_t at = 0; at < text->size;)
        end += utf8_write((Character)change((wint_t)utf8_next(*text, &at), normalizer->case_tables),
                          end);
    *text = (String){changed, size};
    return SARD_OK;
}

static Status prepare(Prepare *p) {
    Normalizer *normalizer = NEW(p->arena, Normalizer);
    TRY_MEMORY(normalizer, p->error);
    p->tables = normalizer;
    int given;
    Tensor words;
    TRY(read_choice(p->node, "case_change_action", "NONE", NAMES("NONE", "LOWER", "UPPER"), &given,
                    p->error));
    TRY(first_list(p, NAMES("stopwords"), &words));
    TRY(utf8_check(&words, p->error));
    normalizer->given = (Case)given;
    if (words.shape[0] && !node_int(p->node, "is_case_sensitive", 0))
        normalizer->compared = CASE_LOWER;
    if (normalizer->given != CASE_AS_IS || normalizer->compared != CASE_AS_IS)
        TRY(case_tables_open(node_string(p->node, "locale", ""), p->arena, &normalizer->case_tables,
                             p->error));
    for (int64_t i = 0; i < words.shape[0]; i++)
        TRY(change_case(normalizer, normalizer->compared, (String *)words.data + i, p->arena,
                        p->error));
    return vocabulary_init(&normalizer->stop_words, &words, p->arena, p->error);
}

static Status infer(Infer *in) {
    DimList shape = facts_shape(in->inputs[0]);
    if (shape.count != 1 && (shape.count != 2 || dim_differ(shape.at[0], dim_of(1))))
        return INFER_FAIL(in, "its input must have the shape [C] or [1, C]");
    if (list_length(in->node, "stopwords"))
        shape.at[shape.count - 1] = dim_unknown(in->symbols);
    return infer_output(in, 0, SARD_STRING, shape.count, shape.at);
}

static Status compute(const Compute *c) {
    const Normalizer *normalizer = node_tables(c->node);
    const Tensor *x = c->inputs[0];
    int64_t count = tensor_count(x), kept = 0;
    String *words = NEW_ARRAY(c->arena, String, count + 1);
    TRY_MEMORY(words, c->error);
    TRY(utf8_check(x, c->error));
    for (int64_t i = 0; i < count; i++) {
        String key = string_at(x, i);
        TRY(change_case(normalizer, normalizer->compared, &key, c->scratch, c->error));
        if (vocabulary_find(&normalizer->stop_words, &(Tensor){SARD_STRING, .data = &key}, 0) !=
            NOT_FOUND)
            continue;
        words[kept] = string_at(x, i);
        TRY(change_case(normalizer, normalizer->given, &words[kept++], c->arena, c->error));
    }
    /* In place of words that were all dropped stands one empty string. */
    if (count && !kept)
        words[kept++] = (String){"", 0};
    c->outputs[0] = *x;
    c->outputs[0].shape[x->rank - 1] = kept;
    c->outputs[0].data = words;
    return SARD_OK;
}

OPERATORS(string_normalizer) = {
    {.name = "StringNormalizer",
     .oldest = 10,
     .traits = OP_HANDLES_STRINGS,
     .prepare = prepare,
     .infer = infer,
     .compute = compute},
    END_OF_OPERATORS,
};
