#include "ops/elementwise/cast_text.h"

#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_DIGITS = 8, LONGEST_NUMBER = 32, LONGEST_QUOTE = 40 };

/* ONNX Runtime's digits, and more where those would not read back as the same number. */
static void write_real(double value, bool is_double, char *text) {
    if (!isfinite(value)) {
        snprintf(text, LONGEST_NUMBER, "%s%s", value < 0 ? "-" : "", isnan(value) ? "NaN" : "INF");
        return;
    }
    for (int digits = FEWEST_DIGITS; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, LONGEST_NUMBER, "%.*g", digits, value);
        if ((is_double ? strtod(text, NULL) : strtof(text, NULL)) == value)
            break;
    }
}

static Status write_all(const Eval *e, const Tensor *numbers, const Tensor *strings) {
    for (int64_t i = 0, count = tensor_count(numbers); i < count; i++) {
        char text[LONGEST_NUMBER];
        if (dtype_is(numbers->dtype, TYPES_FLOAT | TYPES_NARROW_FLOAT))
            write_real(tensor_real_at(numbers, i), numbers->dtype == SARD_FLOAT64, text);
        else if (numbers->dtype == SARD_UINT64)
            snprintf(text, sizeof text, "%" PRIu64, (uint64_t)tensor_int_at(numbers, i));
        else
            snprintf(text, sizeof text, "%" PRId64, tensor_int_at(numbers, i));
        String string = {arena_copy(e->lasting, text, strlen(text) + 1), strlen(text)};
        TRY_MEMORY(string.data, e->error);
        ((String *)strings->data)[i] = string;
    }
    return SARD_OK;
}

static bool is_blank(const char *text, const char *end) {
    while (text < end && isspace((unsigned char)*text))
        text++;
    return text == end;
}

/* An integer is read as one, since a double holds only 53 bits of it. */
static bool read_number(const char *text, size_t size, DType dtype, void *number) {
    char *end;
    if (dtype != SARD_FLOAT64) {
        int64_t value =
            dtype == SARD_UINT64 ? (int64_t)strtoull(text, &end, 10) : strtoll(text, &end, 10);
        narrow_from_ints(dtype, &value, 1, number);
        if (end != text && is_blank(end, text + size))
            return true;
    }
    double value = strtod(text, &end);
    narrow_from_reals(dtype, &value, 1, number);
    return end != text && is_blank(end, text + size);
}

static Status read_all(const Eval *e, const Tensor *strings, const Tensor *numbers) {
    for (int64_t i = 0, count = tensor_count(strings); i < count; i++) {
        String string = ((const String *)strings->data)[i];
        char *text = NEW_ARRAY(e->scratch, char, string.size + 1);
        TRY_MEMORY(text, e->error);
        if (string.size)
            memcpy(text, string.data, string.size);
        if (!read_number(text, string.size, numbers->dtype, tensor_element(numbers, i)))
            return EVAL_FAIL(e, "'%.*s' is not a number", LONGEST_QUOTE, text);
    }
    return SARD_OK;
}

typedef Status (*Conversion)(const Eval *e, const Tensor *source, const Tensor *target);

/* The caller's locale may have a decimal comma. */
static Status in_plain_locale(Conversion convert, const Eval *e, const Tensor *source,
                              const Tensor *target) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    TRY_MEMORY(plain, e->error);
    locale_t callers = uselocale(plain);
    Status status = convert(e, source, target);
    uselocale(callers);
    freelocale(plain);
    return status;
}

Status cast_to_text(const Eval *e, const Tensor *numbers, const Tensor *strings) {
    return in_plain_locale(write_all, e, numbers, strings);
}

Status cast_from_text(const Eval *e, const Tensor *strings, const Tensor *numbers) {
    return in_plain_locale(read_all, e, strings, numbers);
}
