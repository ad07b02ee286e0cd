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
    /* The types that quantized values are kept in. They are converted, but are not arithmetic's. */
    TYPES_NARROW_FLOAT = 16,  /* of 8 bits or fewer */
    TYPES_NARROW_SIGNED = 32, /* of less than a byte */
    TYPES_NARROW_UNSIGNED = 64,
    TYPES_NARROW = TYPES_NARROW_FLOAT | TYPES_NARROW_SIGNED | TYPES_NARROW_UNSIGNED,
    TYPES_INTEGER = TYPES_SIGNED | TYPES_UNSIGNED,
    TYPES_NUMBER = TYPES_FLOAT | TYPES_INTEGER,
    TYPES_ANY = TYPES_NUMBER | TYPES_BOOL,
} TypeClass;

/* Zero for strings and for a number that names no type. */
int dtype_bits(DType dtype);
/* Bytes an element, which for a string is its view; zero for types narrower than a byte. */
size_t dtype_width(DType dtype);
const char *dtype_name(DType dtype);
DType dtype_from_name(const char *name);
bool dtype_is(DType dtype, TypeClass classes);

/* The finite values of an integer type of up to 32 bits, or a signed float of up to 16. */
typedef struct TypeRange {
    double lowest, highest;
} TypeRange;

TypeRange dtype_range(DType dtype);

/* Element `index` of a stream of elements of 1 to 64 bits. Setting needs the element to be zero. */
uint64_t packed_get(const uint8_t *data, size_t index, int bits);
void packed_set(uint8_t *data, size_t index, int bits, uint64_t element);
/* Between a stream of elements of 1 to 8 bits, and one byte for each. */
void unpack_codes(const uint8_t *packed, int64_t count, int bits, uint8_t *codes);
void pack_codes(const uint8_t *codes, int64_t count, int bits, uint8_t *packed);

/* Memory may be unaligned. Narrowing rounds floats to nearest without saturating, truncates a real
 * to an integer (saturating at 64 bits, NaN to zero), and wraps integers. A uint64 travels as its
 * bit pattern. Elements of less than a byte start at a byte's first bit, and fill the last byte. */
void widen_to_reals(DType dtype, const void *source, int64_t count, double *reals);
void widen_to_ints(DType dtype, const void *source, int64_t count, int64_t *ints);
void narrow_from_reals(DType dtype, const double *reals, int64_t count, void *target);
void narrow_from_ints(DType dtype, const int64_t *ints, int64_t count, void *target);

#endif
