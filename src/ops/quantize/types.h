/* Sets of types, for the schemas of the com.microsoft operators. */
#ifndef SARD_OPS_QUANTIZE_TYPES_H
#define SARD_OPS_QUANTIZE_TYPES_H

#include "ir/schema.h"

#define BYTE_TYPES (SCHEMA_TYPE(SARD_INT8) | SCHEMA_TYPE(SARD_UINT8))
#define NIBBLE_TYPES (SCHEMA_TYPE(SARD_INT4) | SCHEMA_TYPE(SARD_UINT4))
#define SCALE_TYPES                                                                                \
    (SCHEMA_TYPE(SARD_FLOAT32) | SCHEMA_TYPE(SARD_FLOAT16) | SCHEMA_TYPE(SARD_BFLOAT16))
#define FLOAT32_TYPE SCHEMA_TYPE(SARD_FLOAT32)

#endif
