#include "ir/compare.h"

#include "ir/collection.h"
#include "ir/non_finite.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { BLOCK = 512 };

typedef struct Gaps {
    int64_t count, place; /* of the largest */
    double largest;
} Gaps;

static void note_gap(Gaps *gaps, int64_t place, double gap) {
    gap = isnan(gap) ? INFINITY : gap;
    if (!gaps->count++ || gap > gaps->largest) {
        gaps->largest = gap;
        gaps->place = place;
    }
}

static bool are_close(double a, double b, Tolerance tolerance) {
    if (!isfinite(a) || !isfinite(b))
        return a == b || (isnan(a) && isnan(b));
    return fabs(a - b) <= tolerance.absolute + tolerance.relative * fabs(b);
}

static bool is_float(const Tensor *tensor) {
    return dtype_is(tensor->dtype, TYPES_FLOAT | TYPES_NARROW_FLOAT);
}

static Gaps number_gaps(const Tensor *a, const Tensor *b, Tolerance tolerance) {
    Gaps gaps = {0};
    bool is_exact = !is_float(a) && !is_float(b);
    for (int64_t start = 0, total = tensor_count(a); start < total; start += BLOCK) {
        int64_t count = MIN(BLOCK, total - start), a_ints[BLOCK], b_ints[BLOCK];
        double a_reals[BLOCK], b_reals[BLOCK];
        widen_to_reals(a->dtype, tensor_element(a, start), count, a_reals);
        widen_to_reals(b->dtype, tensor_element(b, start), count, b_reals);
        if (is_exact) {
            widen_to_ints(a->dtype, tensor_element(a, start), count, a_ints);
            widen_to_ints(b->dtype, tensor_element(b, start), count, b_ints);
        }
        for (int64_t i = 0; i < count; i++)
            if (is_exact ? a_ints[i] != b_ints[i] : !are_close(a_reals[i], b_reals[i], tolerance))
                note_gap(&gaps, start + i, fabs(a_reals[i] - b_reals[i]));
    }
    return gaps;
}

/* A string's characters, or the bytes of a complex number. */
static String bytes_at(const Tensor *tensor, int64_t place) {
    const void *element = tensor_element(tensor, place);
    return tensor->dtype == SARD_STRING ? *(const String *)element
                                        : (String){element, dtype_width(tensor->dtype)};
}

static Gaps byte_gaps(const Tensor *a, const Tensor *b) {
    Gaps gaps = {0};
    for (int64_t place = 0, count = tensor_count(a); place < count; place++) {
        String x = bytes_at(a, place), y = bytes_at(b, place);
        if (x.size != y.size || (x.size && memcmp(x.data, y.data, x.size) != 0))
            note_gap(&gaps, place, INFINITY);
    }
    return gaps;
}

/* Collections nest only two deep. */
static bool items_agree(const Tensor *a, const Tensor *b, Tolerance tolerance, Mismatch *mismatch) {
    for (int64_t i = 0; i < a->shape[0]; i++) {
        if (!values_agree(collection_item(a, i), collection_item(b, i), tolerance, mismatch)) {
            phrase_append(&mismatch->text, ", in item %" PRId64, i);
            return false;
        }
    }
    return true;
}

bool values_agree(const Tensor *a, const Tensor *b, Tolerance tolerance, Mismatch *mismatch) {
    bool are_numbers = dtype_is(a->dtype, TYPES_ANY | TYPES_NARROW) &&
                       dtype_is(b->dtype, TYPES_ANY | TYPES_NARROW);
    if (!tensor_same_shape(a, b) || (!are_numbers && a->dtype != b->dtype)) {
        *mismatch = (Mismatch){.largest = INFINITY};
        phrase_append(&mismatch->text, "%s %s against %s %s", dtype_name(a->dtype),
                      tensor_shape_text(a).text, dtype_name(b->dtype), tensor_shape_text(b).text);
        return false;
    }
    if (is_collection(a->dtype))
        return items_agree(a, b, tolerance, mismatch);
    Gaps gaps = are_numbers ? number_gaps(a, b, tolerance) : byte_gaps(a, b);
    if (!gaps.count)
        return true;
    *mismatch = (Mismatch){gaps.count, gaps.largest};
    phrase_append(&mismatch->text, "%" PRId64 " of %" PRId64 " elements differ, %s at %s",
                  gaps.count, tensor_count(a), are_numbers ? "most" : "first",
                  tensor_index_text(a, gaps.place).text);
    if (are_numbers)
        phrase_append(&mismatch->text, ": %.9g against %.9g", tensor_real_at(a, gaps.place),
                      tensor_real_at(b, gaps.place));
    return false;
}
