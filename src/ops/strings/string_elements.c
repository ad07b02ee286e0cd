/* StringConcat and RegexFullMatch, which take their strings one at a time. */
#include "ir/eval.h"
#include "ops/strings/regex.h"

#include <string.h>

static Status infer_concat(Infer *in) {
    DimList shape;
    TRY(infer_broadcast_inputs(in, &shape));
    return infer_output(in, 0, SARD_STRING, shape.count, shape.at);
}

static Status eval_concat(const Eval *e) {
    const Tensor *y = e->outputs[0];
    int64_t index[MAX_RANK] = {0}, strides[2][MAX_RANK];
    for (int i = 0; i < 2; i++)
        tensor_broadcast_strides(e->inputs[i], y->rank, strides[i]);
    String *joined = y->data;
    do {
        String head = string_at(e->inputs[0], offset_at(y->rank, index, strides[0]));
        String tail = string_at(e->inputs[1], offset_at(y->rank, index, strides[1]));
        char *text = NEW_ARRAY(e->lasting, char, head.size + tail.size);
        TRY_MEMORY(text, e->error);
        if (head.size)
            memcpy(text, head.data, head.size);
        if (tail.size)
            memcpy(text + head.size, tail.data, tail.size);
        *joined++ = (String){text, head.size + tail.size};
    } while (next_index(y->rank, y->shape, index));
    return SARD_OK;
}

static Status prepare_match(Prepare *p) {
    Regex *regex = NEW(p->arena, Regex);
    TRY_MEMORY(regex, p->error);
    p->tables = regex;
    return regex_compile(node_string(p->node, "pattern", ""), p->arena, regex, p->error);
}

static Status infer_match(Infer *in) {
    return infer_output(in, 0, SARD_BOOL, in->inputs[0]->rank, in->inputs[0]->dims);
}

static Status eval_match(const Eval *e) {
    Matcher *matcher = matcher_new(node_tables(e->node), e->scratch);
    TRY_MEMORY(matcher, e->error);
    uint8_t *matches = e->outputs[0]->data;
    for (int64_t i = 0, count = tensor_count(e->inputs[0]); i < count; i++)
        matches[i] = matches_whole(matcher, string_at(e->inputs[0], i));
    return SARD_OK;
}

OPERATORS(string_elements) = {
    {.name = "StringConcat",
     .oldest = 20,
     .traits = OP_HANDLES_STRINGS,
     .infer = infer_concat,
     .eval = eval_concat},
    {.name = "RegexFullMatch",
     .oldest = 20,
     .traits = OP_HANDLES_STRINGS,
     .prepare = prepare_match,
     .infer = infer_match,
     .eval = eval_match},
    END_OF_OPERATORS,
};
