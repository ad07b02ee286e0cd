#include "ops/graphcore/tensor_text.h"

#include "ir/eval.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char ELLIPSIS[] = "...";

typedef struct Writer {
    const Tensor *tensor;
    TextFormat format;
    bool is_summarised;
    int64_t strides[MAX_RANK];
    size_t width; /* that elements are padded to */
    Arena *arena;
    LIST(char) text;
    size_t line_start;
    bool is_out_of_memory;
} Writer;

/* The indices that an axis shows: those before `gap`, and those from `resume` on. */
typedef struct Shown {
    int64_t gap, resume;
} Shown;

static Shown shown_of(const Writer *w, int axis) {
    int64_t size = w->tensor->shape[axis], edge = w->format.edge_items;
    if (!w->is_summarised || edge >= size - edge)
        return (Shown){size, size};
    return (Shown){edge, size - MAX(edge, 1)};
}

/* Steps to the next element that is shown; false after the last. */
static bool next_shown(const Writer *w, int64_t *index) {
    for (int axis = w->tensor->rank; axis-- > 0;) {
        Shown shown = shown_of(w, axis);
        index[axis] = index[axis] + 1 == shown.gap ? shown.resume : index[axis] + 1;
        if (index[axis] < w->tensor->shape[axis])
            return true;
        index[axis] = shown.gap ? 0 : shown.resume;
    }
    return false;
}

static void visit_shown(Writer *w, void (*visit)(Writer *, int64_t, void *), void *context) {
    int64_t index[MAX_RANK];
    for (int axis = 0; axis < w->tensor->rank; axis++)
        index[axis] = shown_of(w, axis).gap ? 0 : shown_of(w, axis).resume;
    do
        visit(w, offset_at(w->tensor->rank, index, w->strides), context);
    while (next_shown(w, index));
}

/* Of the finite elements other than zero. */
typedef struct Magnitudes {
    double least, most;
} Magnitudes;

static void note_magnitude(Writer *w, int64_t offset, void *context) {
    Magnitudes *seen = context;
    double size = fabs(tensor_real_at(w->tensor, offset));
    if (isfinite(size) && size != 0)
        *seen = (Magnitudes){MIN(seen->least, size), MAX(seen->most, size)};
}

/* NumPy's rule, which compares in the tensor's own precision. */
static FloatFormat choose_float_format(Writer *w) {
    DType dtype = w->tensor->dtype;
    double too_large = dtype == SARD_FLOAT64 ? 1e8 : dtype == SARD_FLOAT16 ? 1e3 : 1e6;
    double too_small = dtype == SARD_FLOAT64 ? 1e-4 : (double)1e-4F;
    Magnitudes seen = {INFINITY, 0};
    visit_shown(w, note_magnitude, &seen);
    return seen.most >= too_large || seen.least < too_small || seen.most / seen.least > 1e3
               ? FLOATS_SCIENTIFIC
               : FLOATS_FIXED;
}

/* Counted after rounding, which may add one. */
static int whole_digits(double value, int digits) {
    Phrase rounded = {""};
    phrase_append(&rounded, "%.*e", digits - 1, value);
    return (int)MAX(strtol(strchr(rounded.text, 'e') + 1, NULL, 10), 0) + 1;
}

static Phrase float_word(const TextFormat *format, double value) {
    Phrase word = {""};
    int digits = format->digits;
    if (!isfinite(value))
        phrase_append(&word, "%s", isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
    else if (!digits)
        phrase_append(&word, "%g", value);
    else if (format->floats == FLOATS_FREE)
        phrase_append(&word, "%.*g", digits, value);
    else if (format->floats == FLOATS_SCIENTIFIC)
        phrase_append(&word, "%.*e", digits - 1, value);
    else
        phrase_append(&word, "%.*f", MAX(digits - whole_digits(value, digits), 0), value);
    return word;
}

static bool holds_floats(const Tensor *tensor) {
    return dtype_is(tensor->dtype, TYPES_FLOAT | TYPES_NARROW_FLOAT);
}

static Phrase number_word(const Writer *w, int64_t offset) {
    const Tensor *tensor = w->tensor;
    if (holds_floats(tensor))
        return float_word(&w->format, tensor_real_at(tensor, offset));
    Phrase word = {""};
    int64_t value = tensor_int_at(tensor, offset);
    if (tensor->dtype == SARD_BOOL)
        phrase_append(&word, "%s", value ? "True" : "False");
    else if (tensor->dtype == SARD_UINT64)
        phrase_append(&word, "%" PRIu64, (uint64_t)value);
    else
        phrase_append(&word, "%" PRId64, value);
    return word;
}

static void note_width(Writer *w, int64_t offset, void *context) {
    (void)context;
    size_t width = strlen(number_word(w, offset).text);
    w->width = MAX(w->width, width);
}

static void put(Writer *w, char character, size_t count) {
    for (size_t i = 0; i < count; i++)
        w->is_out_of_memory |= !LIST_PUSH(w->arena, &w->text, character);
}

static void put_text(Writer *w, const char *text) {
    for (; *text; text++)
        put(w, *text, 1);
}

static void put_quoted(Writer *w, int64_t offset) {
    String string;
    memcpy(&string, tensor_element(w->tensor, offset), sizeof string);
    put(w, '\'', 1);
    for (size_t i = 0; i < string.size; i++) {
        unsigned char byte = (unsigned char)string.data[i];
        char escaped[sizeof "\\x00"];
        snprintf(escaped, sizeof escaped, "\\x%02x", byte);
        put(w, '\\', byte == '\'' || byte == '\\');
        if (byte < ' ' || byte == '\x7f')
            put_text(w, escaped);
        else
            put(w, (char)byte, 1);
    }
    put(w, '\'', 1);
}

static void put_element(Writer *w, int64_t offset) {
    if (w->tensor->dtype == SARD_STRING) {
        put_quoted(w, offset);
        return;
    }
    Phrase word = number_word(w, offset);
    put(w, ' ', w->width - MIN(w->width, strlen(word.text)));
    put_text(w, word.text);
}

static void break_line(Writer *w, int newlines, int indent) {
    while (w->text.count && w->text.items[w->text.count - 1] == ' ')
        w->text.count--;
    put(w, '\n', (size_t)newlines);
    w->line_start = w->text.count;
    put(w, ' ', (size_t)indent);
}

static void put_block(Writer *w, int axis, int64_t offset);

/* A negative offset stands for the ellipsis. */
static void put_item(Writer *w, int axis, int64_t offset) {
    if (offset < 0)
        put_text(w, ELLIPSIS);
    else
        put_block(w, axis + 1, offset);
}

/* Every line leaves room for all the closing brackets. */
static bool is_line_too_long(const Writer *w) {
    return w->format.line_width &&
           (int64_t)(w->text.count - w->line_start) > w->format.line_width - w->tensor->rank;
}

static void put_later_item(Writer *w, int axis, int64_t offset) {
    int axes_within = w->tensor->rank - 1 - axis;
    put(w, w->format.separator, 1);
    if (!axes_within) {
        size_t start = w->text.count;
        put_item(w, axis, offset);
        if (!is_line_too_long(w))
            return;
        w->text.count = start;
    }
    break_line(w, MAX(axes_within, 1), axis + 1);
    put_item(w, axis, offset);
}

static void put_block(Writer *w, int axis, int64_t offset) {
    if (axis == w->tensor->rank) {
        put_element(w, offset);
        return;
    }
    Shown shown = shown_of(w, axis);
    put(w, w->format.open, 1);
    put_item(w, axis, shown.gap ? offset : -1);
    for (int64_t i = 1; i <= shown.gap && i < w->tensor->shape[axis]; i++)
        put_later_item(w, axis, i < shown.gap ? offset + i * w->strides[axis] : -1);
    for (int64_t i = shown.resume; i < w->tensor->shape[axis]; i++)
        put_later_item(w, axis, offset + i * w->strides[axis]);
    put(w, w->format.close, 1);
}

static void put_tensor(Writer *w) {
    tensor_strides(w->tensor, w->strides);
    if (holds_floats(w->tensor) && w->format.floats == FLOATS_AUTO)
        w->format.floats = choose_float_format(w);
    if (w->format.digits && w->tensor->dtype == SARD_BOOL)
        w->width = w->tensor->rank ? strlen("False") : 0;
    else if (w->format.digits && w->tensor->dtype != SARD_STRING)
        visit_shown(w, note_width, NULL);
    put_block(w, 0, 0);
}

const char *tensor_text(const Tensor *tensor, const TextFormat *format, Arena *arena) {
    int64_t count = tensor_count(tensor);
    Writer w = {tensor, *format, format->threshold && count > format->threshold, .arena = arena};
    if (count)
        put_tensor(&w);
    else
        put_text(&w, (char[]){format->open, format->close, '\0'});
    put(&w, '\0', 1);
    return w.is_out_of_memory ? NULL : w.text.items;
}
