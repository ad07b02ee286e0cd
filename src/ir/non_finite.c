#include "ir/non_finite.h"

#include <inttypes.h>
#include <math.h>

enum { BLOCK = 512 };

typedef struct Census {
    int64_t kinds, count, first;
} Census;

static int64_t kind_of(double number) {
    return isnan(number) ? HAS_NAN : number > 0 ? HAS_PLUS_INFINITY : HAS_MINUS_INFINITY;
}

static Census take_census(const Tensor *tensor, int64_t kinds) {
    Census census = {0};
    double block[BLOCK];
    for (int64_t start = 0, total = tensor_count(tensor); start < total; start += BLOCK) {
        int64_t count = MIN(BLOCK, total - start);
        widen_to_reals(tensor->dtype, tensor_element(tensor, start), count, block);
        for (int64_t i = 0; i < count; i++) {
            if (isfinite(block[i]) || !(kind_of(block[i]) & kinds))
                continue;
            census.kinds |= kind_of(block[i]);
            if (!census.count++)
                census.first = start + i;
        }
    }
    return census;
}

int64_t non_finite_kinds(const Tensor *tensor) {
    return take_census(tensor, HAS_ANY_KIND).kinds;
}

Phrase tensor_index_text(const Tensor *tensor, int64_t place) {
    int64_t index[MAX_RANK] = {0};
    for (int axis = tensor->rank; axis-- > 0; place /= tensor->shape[axis])
        index[axis] = place % tensor->shape[axis];
    return ints_text(index, tensor->rank);
}

Phrase non_finite_text(const Tensor *tensor, int64_t kinds) {
    Census census = take_census(tensor, kinds);
    double first = tensor_real_at(tensor, census.first);
    Phrase phrase = {""};
    phrase_append(&phrase, "%s", isnan(first) ? "NaN" : first > 0 ? "infinity" : "-infinity");
    if (tensor->rank)
        phrase_append(&phrase, " at %s of %s", tensor_index_text(tensor, census.first).text,
                      tensor_shape_text(tensor).text);
    if (census.count > 1)
        phrase_append(&phrase, ", the first of %" PRId64, census.count);
    return phrase;
}
