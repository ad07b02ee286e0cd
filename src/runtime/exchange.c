/* The arithmetic of an exchange in shared memory. */
#include "runtime/replicas.h"

#include "ir/dtype.h"
#include <math.h>
#include <string.h>

enum { BLOCK = 512 };

static void combine_reals(sard_combiner how, double *into, const double *next, int64_t count) {
    for (int64_t i = 0; how == SARD_COMBINE_SUM && i < count; i++)
        into[i] += next[i];
    for (int64_t i = 0; how == SARD_COMBINE_PRODUCT && i < count; i++)
        into[i] *= next[i];
    for (int64_t i = 0; how >= SARD_COMBINE_MIN && i < count; i++)
        if (isnan(next[i]) || (how == SARD_COMBINE_MIN ? next[i] < into[i] : next[i] > into[i]))
            into[i] = next[i];
}

static int64_t combined_ints(sard_combiner how, int64_t a, int64_t b, bool is_signed) {
    if (how == SARD_COMBINE_SUM)
        return (int64_t)((uint64_t)a + (uint64_t)b);
    if (how == SARD_COMBINE_PRODUCT)
        return (int64_t)((uint64_t)a * (uint64_t)b);
    bool is_less = is_signed ? a < b : (uint64_t)a < (uint64_t)b;
    return is_less == (how == SARD_COMBINE_MIN) ? a : b;
}

static void reduce_reals(const sard_exchange *const *members, size_t offset, int64_t count,
                         void *target) {
    double total[BLOCK], next[BLOCK];
    for (int m = 0; m < members[0]->group.size; m++) {
        widen_to_reals(members[m]->dtype, (const char *)members[m]->input + offset, count,
                       m ? next : total);
        if (m)
            combine_reals(members[m]->combiner, total, next, count);
    }
    narrow_from_reals(members[0]->dtype, total, count, target);
}

static void reduce_ints(const sard_exchange *const *members, size_t offset, int64_t count,
                        void *target) {
    int64_t total[BLOCK], next[BLOCK];
    bool is_signed = dtype_is(members[0]->dtype, TYPES_SIGNED);
    for (int m = 0; m < members[0]->group.size; m++) {
        widen_to_ints(members[m]->dtype, (const char *)members[m]->input + offset, count,
                      m ? next : total);
        for (int64_t i = 0; m && i < count; i++)
            total[i] = combined_ints(members[m]->combiner, total[i], next[i], is_signed);
    }
    narrow_from_ints(members[0]->dtype, total, count, target);
}

/* Up to a block of the inputs, from the byte `offset` on. */
static void reduce(const sard_exchange *const *members, size_t offset, size_t count, void *target) {
    bool is_real = dtype_is(members[0]->dtype, TYPES_FLOAT);
    (is_real ? reduce_reals : reduce_ints)(members, offset, (int64_t)MIN(count, BLOCK), target);
}

/* Each member reduces one part of the elements, for all. No other touches that part. */
static void all_reduce(const sard_exchange *const *members, int member) {
    const sard_exchange *own = members[member];
    size_t width = dtype_width(own->dtype);
    size_t part = (size_t)round_up(divide_up((int64_t)own->count, own->group.size), BLOCK);
    size_t end = MIN(part * (size_t)(member + 1), own->count);
    for (size_t at = part * (size_t)member; at < end; at += BLOCK) {
        char *reduced = (char *)own->output + at * width;
        reduce(members, at * width, end - at, reduced);
        for (int m = 0; m < own->group.size; m++)
            if (m != member)
                memcpy((char *)members[m]->output + at * width, reduced,
                       MIN(end - at, BLOCK) * width);
    }
}

void exchange_share(const sard_exchange *const *members, int member) {
    const sard_exchange *own = members[member];
    size_t width = dtype_width(own->dtype), bytes = own->count * width;
    char *output = own->output;
    if (!bytes)
        return;
    switch (own->kind) {
    case SARD_ALL_REDUCE:
        all_reduce(members, member);
        break;
    case SARD_REDUCE_SCATTER:
        for (size_t at = 0; at < own->count; at += BLOCK)
            reduce(members, (size_t)member * bytes + at * width, own->count - at,
                   output + at * width);
        break;
    case SARD_ALL_GATHER:
        for (int m = 0; m < own->group.size; m++)
            memcpy(output + (size_t)m * bytes, members[m]->input, bytes);
        break;
    case SARD_BROADCAST:
        memcpy(output, members[own->root]->input, bytes);
    }
}
