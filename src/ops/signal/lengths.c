#include "ops/signal/lengths.h"

#include <inttypes.h>

Status infer_check_scalar(const Infer *in, int index, const char *name) {
    const Facts *input = in->inputs[index];
    if (facts_shape_is_fixed(input) && facts_fixed_count(input) != 1)
        return INFER_FAIL(in, "its %s must be a scalar", name);
    return SARD_OK;
}

Status infer_length(Infer *in, int index, const char *name, int64_t least, Dim *length) {
    DimList contents;
    TRY(infer_check_scalar(in, index, name));
    bool is_known = facts_contents(in->inputs[index], &contents);
    in->awaits_data |= !is_known;
    *length = is_known ? contents.at[0] : dim_unknown(in->symbols);
    if (dim_is_fixed(*length) && length->constant < least)
        return INFER_FAIL(in, "its %s must be at least %" PRId64 ", not %" PRId64, name, least,
                          length->constant);
    return SARD_OK;
}

Dim onesided_length(Symbols *symbols, Dim length) {
    return dim_add(symbols, dim_floor_divide(symbols, length, dim_of(2)), dim_of(1));
}

Value *build_length(Builder *b, Value *length) {
    length = build_cast(b, length, SARD_INT64);
    return length->facts.rank == 0 ? length : build_reshape(b, length, build_ints(b, 0, NULL));
}
