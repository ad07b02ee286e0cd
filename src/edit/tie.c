/* Undoes an exporter's splitting of a shared weight, such as an embedding that is also the head. */
#include "edit/editor.h"
#include "edit/edits.h"
#include "edit/parameters.h"
#include "edit/stored.h"
#include <string.h>

typedef enum Likeness { DIFFERENT, EQUAL, TRANSPOSED } Likeness;

static bool is_transposed_copy(const Tensor *a, const Tensor *b) {
    if (a->rank != 2 || b->rank != 2 || a->shape[0] != b->shape[1] || a->shape[1] != b->shape[0])
        return false;
    size_t width = dtype_width(a->dtype);
    for (int64_t row = 0; row < a->shape[0]; row++)
        for (int64_t column = 0; column < a->shape[1]; column++)
            if (memcmp(tensor_element(a, row * a->shape[1] + column),
                       tensor_element(b, column * a->shape[0] + row), width) != 0)
                return false;
    return true;
}

static Likeness compare(const Value *first, const Value *second) {
    const Tensor *a = &stored_tensor(first)->tensor, *b = &stored_tensor(second)->tensor;
    if (holds_same_data(a, b))
        return EQUAL;
    return a->dtype == b->dtype && is_transposed_copy(a, b) ? TRANSPOSED : DIFFERENT;
}

bool is_split_copy(const Value *a, const Value *b) {
    return compare(a, b) != DIFFERENT && !tensor_is_uniform(&stored_tensor(a)->tensor);
}

static Value *value_of(const Editor *e, const Parameter *parameter) {
    return e->graph->values.items[parameter->value->id];
}

/* The copy's name lives on, for whatever reads it. The mark keeps `untie` away. */
static void tie_to(Editor *e, Value *kept, Value *copy, Likeness likeness) {
    edit_mark(e, kept, TRAINABLE_KEY, "1");
    edit_redefine(e, copy,
                  likeness == EQUAL ? OP(&e->b, "Identity", kept)
                                    : build_swap_last_axes(&e->b, kept));
}

static void tie_all(Editor *e, const ParameterList *parameters) {
    for (size_t i = 0; i < parameters->count; i++) {
        Value *kept = value_of(e, &parameters->items[i]);
        const StoredTensor *stored = stored_tensor(kept);
        if (!stored || stored->tensor.rank != 2 || tensor_is_uniform(&stored->tensor))
            continue;
        for (size_t j = i + 1; j < parameters->count; j++) {
            Value *copy = value_of(e, &parameters->items[j]);
            Likeness likeness = stored_tensor(copy) ? compare(kept, copy) : DIFFERENT;
            if (likeness != DIFFERENT)
                tie_to(e, kept, copy, likeness);
        }
    }
}

/* Appends what the name or glob matches, without repeats. A name means only itself. */
static Status choose(Editor *e, const ParameterList *parameters, const char *glob, bool *is_chosen,
                     ValueList *chosen) {
    bool *matches = NEW_ARRAY(&e->scratch, bool, parameters->count);
    TRY_MEMORY(matches, e->error);
    TRY(select_parameters(parameters, glob, true, matches, e->error));
    const Value *named = graph_find(e->graph, glob);
    for (size_t i = 0; i < parameters->count; i++) {
        Value *value = value_of(e, &parameters->items[i]);
        if (!matches[i] || is_chosen[i] || (named && named != value))
            continue;
        is_chosen[i] = true;
        TRY_MEMORY(LIST_PUSH(&e->scratch, chosen, value), e->error);
    }
    return SARD_OK;
}

static Status tie_chosen(Editor *e, const ValueList *chosen) {
    if (chosen->count < 2)
        return FAIL(e->error, SARD_INVALID_ARGUMENT, "tying takes at least two parameters");
    Value *kept = chosen->items[0];
    for (size_t i = 1; i < chosen->count; i++) {
        Value *copy = chosen->items[i];
        Likeness likeness = compare(kept, copy);
        if (likeness == DIFFERENT)
            return FAIL(e->error, SARD_INVALID_ARGUMENT,
                        "'%s' (%s) and '%s' (%s) do not hold the same numbers, as they are or "
                        "transposed, so tying them would change the model",
                        kept->name, facts_text(&kept->facts).text, copy->name,
                        facts_text(&copy->facts).text);
        tie_to(e, kept, copy, likeness);
    }
    return SARD_OK;
}

static Status tie(Editor *e, const void *request) {
    const sard_names *globs = request;
    ParameterList parameters;
    ValueList chosen = {0};
    e->scope = "tie";
    TRY(find_parameters(e->model, &e->scratch, &parameters, e->error));
    if (!globs->count) {
        tie_all(e, &parameters);
        return SARD_OK;
    }
    bool *is_chosen = NEW_ARRAY(&e->scratch, bool, parameters.count);
    TRY_MEMORY(is_chosen, e->error);
    for (size_t i = 0; i < globs->count; i++)
        TRY(choose(e, &parameters, globs->items[i], is_chosen, &chosen));
    return tie_chosen(e, &chosen);
}

Status tie_parameters(const Model *model, sard_names names, Model **edited, Error *error) {
    return edit_model(model, tie, &names, edited, error);
}
