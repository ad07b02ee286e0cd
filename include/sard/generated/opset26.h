/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 26. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET26_H
#define SARD_GENERATED_OPSET26_H

#include <sard/generated/opset25.h>

#undef SARD_OPSET
#define SARD_OPSET 26

/* https://onnx.ai/onnx/operators/onnx__BitCast.html#bitcast-26
 * Outputs: output (T2) */
typedef struct {
    sard_dtype to; /* required */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_BitCast_v26_args;
static inline sard_value *sard_BitCast_v26(sard_builder *b, const sard_BitCast_v26_args *args) {
    sard_typed_call call = SARD_CALL_("BitCast", 26);
    int64_t to = args->to;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(to));
    return sard_op_typed(b, &call);
}
#undef sard_BitCast
#define sard_BitCast(...) SARD_TYPED_(sard_BitCast_v26, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__CumProd.html#cumprod-26
 * Outputs: y (T) */
typedef struct {
    sard_optional_int exclusive; /* default 0 */
    sard_optional_int reverse; /* default 0 */
    sard_call_site site;
    sard_value *x; /* T */
    sard_value *axis; /* T2 */
} sard_CumProd_v26_args;
static inline sard_value *sard_CumProd_v26(sard_builder *b, const sard_CumProd_v26_args *args) {
    sard_typed_call call = SARD_CALL_("CumProd", 26);
    SARD_CALL_INPUTS_(args->x, args->axis);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(exclusive, INT), SARD_SCALAR_ARG_(reverse, INT));
    return sard_op_typed(b, &call);
}
#undef sard_CumProd
#define sard_CumProd(...) SARD_TYPED_(sard_CumProd_v26, SARD_OPSET, __VA_ARGS__, )

#endif
