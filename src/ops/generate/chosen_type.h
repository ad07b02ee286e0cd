/* For operators whose attribute `dtype` chooses the type of their output. */
#ifndef SARD_OPS_GENERATE_CHOSEN_TYPE_H
#define SARD_OPS_GENERATE_CHOSEN_TYPE_H

#include "ir/infer.h"
#include "ir/schema.h"

#include <inttypes.h>

/* Checks the choice against what the schema allows. */
static inline Status infer_chosen_type(const Infer *in, DType fallback, DType *dtype) {
    const Schema *schema = node_schema(in->node);
    int64_t chosen = node_int(in->node, "dtype", fallback);
    if (chosen < 0 || chosen >= 64)
        return INFER_FAIL(in, "%" PRId64 " is not a data type", chosen);
    *dtype = (DType)chosen;
    if (schema && !(schema->outputs[0].dtypes >> chosen & 1))
        return INFER_FAIL(in, "its output cannot be %s", dtype_name(*dtype));
    return SARD_OK;
}

#endif
