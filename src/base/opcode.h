/* The instructions of elementwise programs: compiled by the runtime, executed by back ends.
 * Everything is a float; a comparison gives 1 or 0. The operands are a, b and c. */
#ifndef SARD_BASE_OPCODE_H
#define SARD_BASE_OPCODE_H

#include <stdint.h>

typedef enum Opcode {
    DO_COPY,
    DO_NEGATE,
    DO_ABS,
    DO_SQRT,
    DO_RECIPROCAL,
    DO_EXP,
    DO_LOG,
    DO_SOFTPLUS,
    DO_SIN,
    DO_COS,
    DO_FLOOR,
    DO_CEIL,
    DO_ROUND,
    DO_SIGN,
    DO_TANH,
    DO_SIGMOID,
    DO_ERF,
    DO_RELU,
    DO_GELU,
    DO_GELU_TANH,
    DO_IS_NAN,
    DO_NOT,
    DO_ADD,
    DO_SUBTRACT,
    DO_MULTIPLY,
    DO_DIVIDE,
    DO_POWER,
    DO_MIN,
    DO_MAX,
    DO_LESS,
    DO_LESS_OR_EQUAL,
    DO_EQUAL,
    DO_GELU_GRAD,      /* a * gelu'(b) */
    DO_GELU_TANH_GRAD, /* likewise */
    DO_MULTIPLY_ADD,   /* a * b + c */
    DO_CLIP,           /* a, kept between b and c */
    DO_SELECT,         /* a ? b : c */
    DO_GATE,           /* b > c ? a : 0 */
    /* These two read or write bytes. */
    DO_LOAD_BOOL,
    DO_STORE_BOOL,
} Opcode;

enum { MAX_SOURCES = 3 };

/* The target and the sources are the numbers of a program's slots. */
typedef struct Instruction {
    uint8_t opcode, target, source_count, sources[MAX_SOURCES];
} Instruction;

#endif
