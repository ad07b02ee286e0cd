/* Element types, and their conversion to and from the wide types that reference kernels use. */
#ifndef SARD_IR_DTYPE_H
#define SARD_IR_DTYPE_H

#include "base/error.h"

typedef sard_dtype DType;
typedef sard_string_view String;

/* Bits, so that an operator can name the classes that it takes. */
typedef enum TypeClass {
    TYPES_NONE = 0, /* stored and moved, but not computed with */
    TYPES_FLOAT = 1,
    TYPES_SIGNED = 2,
    TYPES_UNSIGNED = 4,
    TYPES_BOOL = 8,
    TYPES_INTEGER = TYPES_SIGNED | TYPES_UNSIGNED,
    TYPES_NUMBER = TYPES_FLOAT | TYPES_INTEGER,
    TYPES_ANY = TYPES_NUMBER | TYPES_BOOL,
} TypeClass;

/* Zero for strings and for a number that names no type. */
int dtype_bits(DType dtype);
/* Bytes an element; zero for types narrower than a byte. */
size_t dtype_width(DType dtype);
const char *dtype_name(DType dtype);
DType dtype_from_name(const char *name);
bool dtype_is(DType dtype, TypeClass classes);

/* Element `index` of a stream of elements of 1 to 64 bits. Setting needs the element to be zero. */
uint64_t packed_get(const uint8_t *data, size_t index, int bits);
void packed_set(uint8_t *data, size_t index, int bits, uint64_t element);

/* Memory may be unaligned. Narrowing rounds floats to nearest, truncates a real to an integer
 * (saturating at 64 bits, NaN to zero), and wraps integers. A uint64 travels as its bit pattern. */
void widen_to_reals(DType dtype, const void *source, int64_t count, double *reals);
void widen_to_ints(DType dtype, const void *source, int64_t count, int64_t *ints);
void narrow_from_reals(DType dtype, const double *reals, int64_t count, void *target);
void narrow_from_ints(DType dtype, const int64_t *ints, int64_t count, void *target);

#endif
