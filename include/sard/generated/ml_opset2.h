/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ai.onnx.ml opset 2. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_ML_OPSET2_H
#define SARD_GENERATED_ML_OPSET2_H

#include <sard/generated/ml_opset1.h>

#undef SARD_ML_OPSET
#define SARD_ML_OPSET 2

/* https://onnx.ai/onnx/operators/onnx_aionnxml_LabelEncoder.html#l-onnx-opai-onnx-ml-labelencoder-2
 * Outputs: Y (T2) */
typedef struct {
    sard_optional_float default_float; /* default -0.0 */
    sard_optional_int default_int64; /* default -1 */
    const char *default_string; /* default "_Unused" */
    sard_floats keys_floats; /* optional */
    sard_ints keys_int64s; /* optional */
    sard_names keys_strings; /* optional */
    sard_floats values_floats; /* optional */
    sard_ints values_int64s; /* optional */
    sard_names values_strings; /* optional */
    sard_call_site site;
    sard_value *X; /* T1 */
} sard_ml_LabelEncoder_v2_args;
static inline sard_value *sard_ml_LabelEncoder_v2(sard_builder *b,
        const sard_ml_LabelEncoder_v2_args *args) {
    sard_typed_call call = SARD_CALL_("LabelEncoder", 2);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(default_float, FLOAT),
            SARD_SCALAR_ARG_(default_int64, INT), SARD_POINTER_ARG_(default_string, STRING),
            SARD_LIST_ARG_(keys_floats, FLOATS), SARD_LIST_ARG_(keys_int64s, INTS),
            SARD_LIST_ARG_(keys_strings, STRINGS), SARD_LIST_ARG_(values_floats, FLOATS),
            SARD_LIST_ARG_(values_int64s, INTS), SARD_LIST_ARG_(values_strings, STRINGS));
    return sard_op_typed(b, &call);
}
#undef sard_ml_LabelEncoder
#define sard_ml_LabelEncoder(...) SARD_TYPED_(sard_ml_LabelEncoder_v2, SARD_ML_OPSET, __VA_ARGS__, )

#endif
