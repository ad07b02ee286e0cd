/* The operators of the domain ai.graphcore, version 1. <sard/typed.h> explains the calls. */
#ifndef SARD_GRAPHCORE_H
#define SARD_GRAPHCORE_H

#include <sard/generated/graphcore_opset1.h>

#define SARD_GRAPHCORE_DOMAIN "ai.graphcore"

/* Gives its input, and hands it as text to sard_compute_options.on_print.
 * Outputs: Y (T) */
typedef struct {
    const char *title;                    /* default: the input's name */
    sard_optional_int print_gradient;     /* default 1 */
    sard_optional_int summariseThreshold; /* default 1000 elements; 0: never */
    sard_optional_int edgeItems;          /* default 3 */
    sard_optional_int maxLineWidth;       /* default 75; 0: never wrap */
    sard_optional_int digits;             /* default 8; 0: no padding, and format 3 */
    sard_optional_int floatFormat;        /* 0 auto, 1 fixed, 2 scientific, 3 each its own way */
    sard_optional_int separator;          /* default ' ' */
    sard_optional_int openBracket;        /* default '[' */
    sard_optional_int closeBracket;       /* default ']' */
    sard_call_site site;
    sard_value *X; /* T */
} sard_graphcore_PrintTensor_v1_args;

static inline sard_value *
sard_graphcore_PrintTensor_v1(sard_builder *b, const sard_graphcore_PrintTensor_v1_args *args) {
    sard_typed_call call = SARD_CALL_("PrintTensor", 1);
    call.domain = SARD_GRAPHCORE_DOMAIN;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(title, STRING), SARD_SCALAR_ARG_(print_gradient, INT),
                          SARD_SCALAR_ARG_(summariseThreshold, INT),
                          SARD_SCALAR_ARG_(edgeItems, INT), SARD_SCALAR_ARG_(maxLineWidth, INT),
                          SARD_SCALAR_ARG_(digits, INT), SARD_SCALAR_ARG_(floatFormat, INT),
                          SARD_SCALAR_ARG_(separator, INT), SARD_SCALAR_ARG_(openBracket, INT),
                          SARD_SCALAR_ARG_(closeBracket, INT));
    return sard_op_typed(b, &call);
}

#define sard_graphcore_PrintTensor(...) SARD_TYPED_(sard_graphcore_PrintTensor_v1, 1, __VA_ARGS__, )

#endif
