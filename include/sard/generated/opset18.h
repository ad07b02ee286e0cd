/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 18. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET18_H
#define SARD_GENERATED_OPSET18_H

#include <sard/generated/opset17.h>

#undef SARD_OPSET
#define SARD_OPSET 18

/* https://onnx.ai/onnx/operators/onnx__BitwiseAnd.html#bitwiseand-18
 * Outputs: C (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_BitwiseAnd_v18_args;
static inline sard_value *sard_BitwiseAnd_v18(sard_builder *b,
        const sard_BitwiseAnd_v18_args *args) {
    sard_typed_call call = SARD_CALL_("BitwiseAnd", 18);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_BitwiseAnd
#define sard_BitwiseAnd(...) SARD_TYPED_(sard_BitwiseAnd_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__BitwiseNot.html#bitwisenot-18
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_BitwiseNot_v18_args;
static inline sard_value *sard_BitwiseNot_v18(sard_builder *b,
        const sard_BitwiseNot_v18_args *args) {
    sard_typed_call call = SARD_CALL_("BitwiseNot", 18);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_BitwiseNot
#define sard_BitwiseNot(...) SARD_TYPED_(sard_BitwiseNot_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__BitwiseOr.html#bitwiseor-18
 * Outputs: C (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_BitwiseOr_v18_args;
static inline sard_value *sard_BitwiseOr_v18(sard_builder *b, const sard_BitwiseOr_v18_args *args) {
    sard_typed_call call = SARD_CALL_("BitwiseOr", 18);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_BitwiseOr
#define sard_BitwiseOr(...) SARD_TYPED_(sard_BitwiseOr_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__BitwiseXor.html#bitwisexor-18
 * Outputs: C (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_BitwiseXor_v18_args;
static inline sard_value *sard_BitwiseXor_v18(sard_builder *b,
        const sard_BitwiseXor_v18_args *args) {
    sard_typed_call call = SARD_CALL_("BitwiseXor", 18);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_BitwiseXor
#define sard_BitwiseXor(...) SARD_TYPED_(sard_BitwiseXor_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__CenterCropPad.html#centercroppad-18
 * Outputs: output_data (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_call_site site;
    sard_value *input_data; /* T */
    sard_value *shape; /* Tind */
} sard_CenterCropPad_v18_args;
static inline sard_value *sard_CenterCropPad_v18(sard_builder *b,
        const sard_CenterCropPad_v18_args *args) {
    sard_typed_call call = SARD_CALL_("CenterCropPad", 18);
    SARD_CALL_INPUTS_(args->input_data, args->shape);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_CenterCropPad
#define sard_CenterCropPad(...) SARD_TYPED_(sard_CenterCropPad_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Col2Im.html#col2im-18
 * Outputs: output (T) */
typedef struct {
    sard_ints dilations; /* optional */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *image_shape; /* tensor(int64) */
    sard_value *block_shape; /* tensor(int64) */
} sard_Col2Im_v18_args;
static inline sard_value *sard_Col2Im_v18(sard_builder *b, const sard_Col2Im_v18_args *args) {
    sard_typed_call call = SARD_CALL_("Col2Im", 18);
    SARD_CALL_INPUTS_(args->input, args->image_shape, args->block_shape);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(dilations, INTS), SARD_LIST_ARG_(pads, INTS),
            SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_Col2Im
#define sard_Col2Im(...) SARD_TYPED_(sard_Col2Im_v18, SARD_OPSET, __VA_ARGS__, )

#undef sard_GroupNormalization
#define sard_GroupNormalization(...) sard_GroupNormalization_is_deprecated_from_opset_18

/* https://onnx.ai/onnx/operators/onnx__LpPool.html#lppool-18
 * Outputs: Y (T) */
typedef struct {
    sard_ints kernel_shape; /* required */
    const char *auto_pad; /* default "NOTSET" */
    sard_optional_int ceil_mode; /* default 0 */
    sard_ints dilations; /* optional */
    sard_optional_int p; /* default 2 */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_LpPool_v18_args;
static inline sard_value *sard_LpPool_v18(sard_builder *b, const sard_LpPool_v18_args *args) {
    sard_typed_call call = SARD_CALL_("LpPool", 18);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_POINTER_ARG_(auto_pad, STRING),
            SARD_SCALAR_ARG_(ceil_mode, INT), SARD_LIST_ARG_(dilations, INTS),
            SARD_SCALAR_ARG_(p, INT), SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_LpPool
#define sard_LpPool(...) SARD_TYPED_(sard_LpPool_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Mish.html#mish-18
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Mish_v18_args;
static inline sard_value *sard_Mish_v18(sard_builder *b, const sard_Mish_v18_args *args) {
    sard_typed_call call = SARD_CALL_("Mish", 18);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_Mish
#define sard_Mish(...) SARD_TYPED_(sard_Mish_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__OptionalGetElement.html#optionalgetelement-18
 * Outputs: output (V) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* O */
} sard_OptionalGetElement_v18_args;
static inline sard_value *sard_OptionalGetElement_v18(sard_builder *b,
        const sard_OptionalGetElement_v18_args *args) {
    sard_typed_call call = SARD_CALL_("OptionalGetElement", 18);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_OptionalGetElement
#define sard_OptionalGetElement(...) SARD_TYPED_(sard_OptionalGetElement_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__OptionalHasElement.html#optionalhaselement-18
 * Outputs: output (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* O, optional */
} sard_OptionalHasElement_v18_args;
static inline sard_value *sard_OptionalHasElement_v18(sard_builder *b,
        const sard_OptionalHasElement_v18_args *args) {
    sard_typed_call call = SARD_CALL_("OptionalHasElement", 18);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_OptionalHasElement
#define sard_OptionalHasElement(...) SARD_TYPED_(sard_OptionalHasElement_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Pad.html#pad-18
 * Outputs: output (T) */
typedef struct {
    const char *mode; /* default "constant" */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *pads; /* tensor(int64) */
    sard_value *constant_value; /* T, optional */
    sard_value *axes; /* Tind, optional */
} sard_Pad_v18_args;
static inline sard_value *sard_Pad_v18(sard_builder *b, const sard_Pad_v18_args *args) {
    sard_typed_call call = SARD_CALL_("Pad", 18);
    SARD_CALL_INPUTS_(args->data, args->pads, args->constant_value, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_Pad
#define sard_Pad(...) SARD_TYPED_(sard_Pad_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceL1.html#reducel1-18
 * Outputs: reduced (T) */
typedef struct {
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int noop_with_empty_axes; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64), optional */
} sard_ReduceL1_v18_args;
static inline sard_value *sard_ReduceL1_v18(sard_builder *b, const sard_ReduceL1_v18_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceL1", 18);
    SARD_CALL_INPUTS_(args->data, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(noop_with_empty_axes, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceL1
#define sard_ReduceL1(...) SARD_TYPED_(sard_ReduceL1_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceL2.html#reducel2-18
 * Outputs: reduced (T) */
typedef struct {
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int noop_with_empty_axes; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64), optional */
} sard_ReduceL2_v18_args;
static inline sard_value *sard_ReduceL2_v18(sard_builder *b, const sard_ReduceL2_v18_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceL2", 18);
    SARD_CALL_INPUTS_(args->data, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(noop_with_empty_axes, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceL2
#define sard_ReduceL2(...) SARD_TYPED_(sard_ReduceL2_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceLogSum.html#reducelogsum-18
 * Outputs: reduced (T) */
typedef struct {
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int noop_with_empty_axes; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64), optional */
} sard_ReduceLogSum_v18_args;
static inline sard_value *sard_ReduceLogSum_v18(sard_builder *b,
        const sard_ReduceLogSum_v18_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceLogSum", 18);
    SARD_CALL_INPUTS_(args->data, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(noop_with_empty_axes, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceLogSum
#define sard_ReduceLogSum(...) SARD_TYPED_(sard_ReduceLogSum_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceLogSumExp.html#reducelogsumexp-18
 * Outputs: reduced (T) */
typedef struct {
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int noop_with_empty_axes; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64), optional */
} sard_ReduceLogSumExp_v18_args;
static inline sard_value *sard_ReduceLogSumExp_v18(sard_builder *b,
        const sard_ReduceLogSumExp_v18_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceLogSumExp", 18);
    SARD_CALL_INPUTS_(args->data, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(noop_with_empty_axes, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceLogSumExp
#define sard_ReduceLogSumExp(...) SARD_TYPED_(sard_ReduceLogSumExp_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceMax.html#reducemax-18
 * Outputs: reduced (T) */
typedef struct {
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int noop_with_empty_axes; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64), optional */
} sard_ReduceMax_v18_args;
static inline sard_value *sard_ReduceMax_v18(sard_builder *b, const sard_ReduceMax_v18_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMax", 18);
    SARD_CALL_INPUTS_(args->data, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(noop_with_empty_axes, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceMax
#define sard_ReduceMax(...) SARD_TYPED_(sard_ReduceMax_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceMean.html#reducemean-18
 * Outputs: reduced (T) */
typedef struct {
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int noop_with_empty_axes; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64), optional */
} sard_ReduceMean_v18_args;
static inline sard_value *sard_ReduceMean_v18(sard_builder *b,
        const sard_ReduceMean_v18_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMean", 18);
    SARD_CALL_INPUTS_(args->data, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(noop_with_empty_axes, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceMean
#define sard_ReduceMean(...) SARD_TYPED_(sard_ReduceMean_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceMin.html#reducemin-18
 * Outputs: reduced (T) */
typedef struct {
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int noop_with_empty_axes; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64), optional */
} sard_ReduceMin_v18_args;
static inline sard_value *sard_ReduceMin_v18(sard_builder *b, const sard_ReduceMin_v18_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMin", 18);
    SARD_CALL_INPUTS_(args->data, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(noop_with_empty_axes, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceMin
#define sard_ReduceMin(...) SARD_TYPED_(sard_ReduceMin_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceProd.html#reduceprod-18
 * Outputs: reduced (T) */
typedef struct {
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int noop_with_empty_axes; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64), optional */
} sard_ReduceProd_v18_args;
static inline sard_value *sard_ReduceProd_v18(sard_builder *b,
        const sard_ReduceProd_v18_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceProd", 18);
    SARD_CALL_INPUTS_(args->data, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(noop_with_empty_axes, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceProd
#define sard_ReduceProd(...) SARD_TYPED_(sard_ReduceProd_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceSumSquare.html#reducesumsquare-18
 * Outputs: reduced (T) */
typedef struct {
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int noop_with_empty_axes; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64), optional */
} sard_ReduceSumSquare_v18_args;
static inline sard_value *sard_ReduceSumSquare_v18(sard_builder *b,
        const sard_ReduceSumSquare_v18_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceSumSquare", 18);
    SARD_CALL_INPUTS_(args->data, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(noop_with_empty_axes, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceSumSquare
#define sard_ReduceSumSquare(...) SARD_TYPED_(sard_ReduceSumSquare_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Resize.html#resize-18
 * Outputs: Y (T1) */
typedef struct {
    sard_optional_int antialias; /* default 0 */
    sard_ints axes; /* optional */
    const char *coordinate_transformation_mode; /* default "half_pixel" */
    sard_optional_float cubic_coeff_a; /* default -0.75 */
    sard_optional_int exclude_outside; /* default 0 */
    sard_optional_float extrapolation_value; /* default 0.0 */
    const char *keep_aspect_ratio_policy; /* default "stretch" */
    const char *mode; /* default "nearest" */
    const char *nearest_mode; /* default "round_prefer_floor" */
    sard_call_site site;
    sard_value *X; /* T1 */
    sard_value *roi; /* T2, optional */
    sard_value *scales; /* tensor(float), optional */
    sard_value *sizes; /* tensor(int64), optional */
} sard_Resize_v18_args;
static inline sard_value *sard_Resize_v18(sard_builder *b, const sard_Resize_v18_args *args) {
    sard_typed_call call = SARD_CALL_("Resize", 18);
    SARD_CALL_INPUTS_(args->X, args->roi, args->scales, args->sizes);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(antialias, INT), SARD_LIST_ARG_(axes, INTS),
            SARD_POINTER_ARG_(coordinate_transformation_mode, STRING),
            SARD_SCALAR_ARG_(cubic_coeff_a, FLOAT), SARD_SCALAR_ARG_(exclude_outside, INT),
            SARD_SCALAR_ARG_(extrapolation_value, FLOAT),
            SARD_POINTER_ARG_(keep_aspect_ratio_policy, STRING), SARD_POINTER_ARG_(mode, STRING),
            SARD_POINTER_ARG_(nearest_mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_Resize
#define sard_Resize(...) SARD_TYPED_(sard_Resize_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ScatterElements.html#scatterelements-18
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    const char *reduction; /* default "none" */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* Tind */
    sard_value *updates; /* T */
} sard_ScatterElements_v18_args;
static inline sard_value *sard_ScatterElements_v18(sard_builder *b,
        const sard_ScatterElements_v18_args *args) {
    sard_typed_call call = SARD_CALL_("ScatterElements", 18);
    SARD_CALL_INPUTS_(args->data, args->indices, args->updates);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_POINTER_ARG_(reduction, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_ScatterElements
#define sard_ScatterElements(...) SARD_TYPED_(sard_ScatterElements_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ScatterND.html#scatternd-18
 * Outputs: output (T) */
typedef struct {
    const char *reduction; /* default "none" */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* tensor(int64) */
    sard_value *updates; /* T */
} sard_ScatterND_v18_args;
static inline sard_value *sard_ScatterND_v18(sard_builder *b, const sard_ScatterND_v18_args *args) {
    sard_typed_call call = SARD_CALL_("ScatterND", 18);
    SARD_CALL_INPUTS_(args->data, args->indices, args->updates);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(reduction, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_ScatterND
#define sard_ScatterND(...) SARD_TYPED_(sard_ScatterND_v18, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Split.html#split-18
 * Outputs: outputs (T, variadic) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_optional_int num_outputs; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *split; /* tensor(int64), optional */
} sard_Split_v18_args;
static inline sard_value *sard_Split_v18(sard_builder *b, const sard_Split_v18_args *args) {
    sard_typed_call call = SARD_CALL_("Split", 18);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->input, args->split);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(num_outputs, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Split
#define sard_Split(...) SARD_TYPED_(sard_Split_v18, SARD_OPSET, __VA_ARGS__, )

#endif
