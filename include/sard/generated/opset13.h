/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 13. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET13_H
#define SARD_GENERATED_OPSET13_H

#include <sard/generated/opset12.h>

#undef SARD_OPSET
#define SARD_OPSET 13

/* https://onnx.ai/onnx/operators/onnx__Abs.html#abs-13
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Abs_v13_args;
static inline sard_value *sard_Abs_v13(sard_builder *b, const sard_Abs_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Abs", 13);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_Abs
#define sard_Abs(...) SARD_TYPED_(sard_Abs_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Add.html#add-13
 * Outputs: C (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Add_v13_args;
static inline sard_value *sard_Add_v13(sard_builder *b, const sard_Add_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Add", 13);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Add
#define sard_Add(...) SARD_TYPED_(sard_Add_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ArgMax.html#argmax-13
 * Outputs: reduced (tensor(int64)) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int select_last_index; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ArgMax_v13_args;
static inline sard_value *sard_ArgMax_v13(sard_builder *b, const sard_ArgMax_v13_args *args) {
    sard_typed_call call = SARD_CALL_("ArgMax", 13);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(select_last_index, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ArgMax
#define sard_ArgMax(...) SARD_TYPED_(sard_ArgMax_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ArgMin.html#argmin-13
 * Outputs: reduced (tensor(int64)) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int select_last_index; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ArgMin_v13_args;
static inline sard_value *sard_ArgMin_v13(sard_builder *b, const sard_ArgMin_v13_args *args) {
    sard_typed_call call = SARD_CALL_("ArgMin", 13);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(select_last_index, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ArgMin
#define sard_ArgMin(...) SARD_TYPED_(sard_ArgMin_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Cast.html#cast-13
 * Outputs: output (T2) */
typedef struct {
    sard_dtype to; /* required */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_Cast_v13_args;
static inline sard_value *sard_Cast_v13(sard_builder *b, const sard_Cast_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Cast", 13);
    int64_t to = args->to;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(to));
    return sard_op_typed(b, &call);
}
#undef sard_Cast
#define sard_Cast(...) SARD_TYPED_(sard_Cast_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Ceil.html#ceil-13
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Ceil_v13_args;
static inline sard_value *sard_Ceil_v13(sard_builder *b, const sard_Ceil_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Ceil", 13);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_Ceil
#define sard_Ceil(...) SARD_TYPED_(sard_Ceil_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Clip.html#clip-13
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *min; /* T, optional */
    sard_value *max; /* T, optional */
} sard_Clip_v13_args;
static inline sard_value *sard_Clip_v13(sard_builder *b, const sard_Clip_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Clip", 13);
    SARD_CALL_INPUTS_(args->input, args->min, args->max);
    return sard_op_typed(b, &call);
}
#undef sard_Clip
#define sard_Clip(...) SARD_TYPED_(sard_Clip_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Concat.html#concat-13
 * Outputs: concat_result (T) */
typedef struct {
    sard_optional_int axis; /* required */
    sard_call_site site;
    sard_values inputs; /* T, variadic */
} sard_Concat_v13_args;
static inline sard_value *sard_Concat_v13(sard_builder *b, const sard_Concat_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Concat", 13);
    call.variadic = args->inputs;
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Concat
#define sard_Concat(...) SARD_TYPED_(sard_Concat_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Constant.html#constant-13
 * Outputs: output (T) */
typedef struct {
    const sard_sparse_tensor *sparse_value; /* optional */
    const sard_tensor *value; /* optional */
    sard_optional_float value_float; /* optional */
    sard_floats value_floats; /* optional */
    sard_optional_int value_int; /* optional */
    sard_ints value_ints; /* optional */
    const char *value_string; /* optional */
    sard_names value_strings; /* optional */
    sard_call_site site;
} sard_Constant_v13_args;
static inline sard_value *sard_Constant_v13(sard_builder *b, const sard_Constant_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Constant", 13);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(sparse_value, SPARSE_TENSOR),
            SARD_POINTER_ARG_(value, TENSOR), SARD_SCALAR_ARG_(value_float, FLOAT),
            SARD_LIST_ARG_(value_floats, FLOATS), SARD_SCALAR_ARG_(value_int, INT),
            SARD_LIST_ARG_(value_ints, INTS), SARD_POINTER_ARG_(value_string, STRING),
            SARD_LIST_ARG_(value_strings, STRINGS));
    return sard_op_typed(b, &call);
}
#undef sard_Constant
#define sard_Constant(...) SARD_TYPED_(sard_Constant_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__DepthToSpace.html#depthtospace-13
 * Outputs: output (T) */
typedef struct {
    sard_optional_int blocksize; /* required */
    const char *mode; /* default "DCR" */
    sard_call_site site;
    sard_value *input; /* T */
} sard_DepthToSpace_v13_args;
static inline sard_value *sard_DepthToSpace_v13(sard_builder *b,
        const sard_DepthToSpace_v13_args *args) {
    sard_typed_call call = SARD_CALL_("DepthToSpace", 13);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(blocksize, INT), SARD_POINTER_ARG_(mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_DepthToSpace
#define sard_DepthToSpace(...) SARD_TYPED_(sard_DepthToSpace_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__DequantizeLinear.html#dequantizelinear-13
 * Outputs: y (tensor(float)) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_call_site site;
    sard_value *x; /* T */
    sard_value *x_scale; /* tensor(float) */
    sard_value *x_zero_point; /* T, optional */
} sard_DequantizeLinear_v13_args;
static inline sard_value *sard_DequantizeLinear_v13(sard_builder *b,
        const sard_DequantizeLinear_v13_args *args) {
    sard_typed_call call = SARD_CALL_("DequantizeLinear", 13);
    SARD_CALL_INPUTS_(args->x, args->x_scale, args->x_zero_point);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_DequantizeLinear
#define sard_DequantizeLinear(...) SARD_TYPED_(sard_DequantizeLinear_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Div.html#div-13
 * Outputs: C (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Div_v13_args;
static inline sard_value *sard_Div_v13(sard_builder *b, const sard_Div_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Div", 13);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Div
#define sard_Div(...) SARD_TYPED_(sard_Div_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Dropout.html#dropout-13
 * Outputs: output (T), mask (tensor(bool), optional) */
typedef struct {
    sard_optional_int seed; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *ratio; /* T1, optional */
    sard_value *training_mode; /* tensor(bool), optional */
} sard_Dropout_v13_args;
static inline sard_value *sard_Dropout_v13(sard_builder *b, const sard_Dropout_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Dropout", 13);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->data, args->ratio, args->training_mode);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(seed, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Dropout
#define sard_Dropout(...) SARD_TYPED_(sard_Dropout_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Equal.html#equal-13
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Equal_v13_args;
static inline sard_value *sard_Equal_v13(sard_builder *b, const sard_Equal_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Equal", 13);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Equal
#define sard_Equal(...) SARD_TYPED_(sard_Equal_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Erf.html#erf-13
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Erf_v13_args;
static inline sard_value *sard_Erf_v13(sard_builder *b, const sard_Erf_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Erf", 13);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Erf
#define sard_Erf(...) SARD_TYPED_(sard_Erf_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Exp.html#exp-13
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Exp_v13_args;
static inline sard_value *sard_Exp_v13(sard_builder *b, const sard_Exp_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Exp", 13);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Exp
#define sard_Exp(...) SARD_TYPED_(sard_Exp_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Expand.html#expand-13
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *shape; /* tensor(int64) */
} sard_Expand_v13_args;
static inline sard_value *sard_Expand_v13(sard_builder *b, const sard_Expand_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Expand", 13);
    SARD_CALL_INPUTS_(args->input, args->shape);
    return sard_op_typed(b, &call);
}
#undef sard_Expand
#define sard_Expand(...) SARD_TYPED_(sard_Expand_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Flatten.html#flatten-13
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_Flatten_v13_args;
static inline sard_value *sard_Flatten_v13(sard_builder *b, const sard_Flatten_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Flatten", 13);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Flatten
#define sard_Flatten(...) SARD_TYPED_(sard_Flatten_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Floor.html#floor-13
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Floor_v13_args;
static inline sard_value *sard_Floor_v13(sard_builder *b, const sard_Floor_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Floor", 13);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_Floor
#define sard_Floor(...) SARD_TYPED_(sard_Floor_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Gather.html#gather-13
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* Tind */
} sard_Gather_v13_args;
static inline sard_value *sard_Gather_v13(sard_builder *b, const sard_Gather_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Gather", 13);
    SARD_CALL_INPUTS_(args->data, args->indices);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Gather
#define sard_Gather(...) SARD_TYPED_(sard_Gather_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GatherElements.html#gatherelements-13
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* Tind */
} sard_GatherElements_v13_args;
static inline sard_value *sard_GatherElements_v13(sard_builder *b,
        const sard_GatherElements_v13_args *args) {
    sard_typed_call call = SARD_CALL_("GatherElements", 13);
    SARD_CALL_INPUTS_(args->data, args->indices);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_GatherElements
#define sard_GatherElements(...) SARD_TYPED_(sard_GatherElements_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GatherND.html#gathernd-13
 * Outputs: output (T) */
typedef struct {
    sard_optional_int batch_dims; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* tensor(int64) */
} sard_GatherND_v13_args;
static inline sard_value *sard_GatherND_v13(sard_builder *b, const sard_GatherND_v13_args *args) {
    sard_typed_call call = SARD_CALL_("GatherND", 13);
    SARD_CALL_INPUTS_(args->data, args->indices);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(batch_dims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_GatherND
#define sard_GatherND(...) SARD_TYPED_(sard_GatherND_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Gemm.html#gemm-13
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float alpha; /* default 1.0 */
    sard_optional_float beta; /* default 1.0 */
    sard_optional_int transA; /* default 0 */
    sard_optional_int transB; /* default 0 */
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
    sard_value *C; /* T, optional */
} sard_Gemm_v13_args;
static inline sard_value *sard_Gemm_v13(sard_builder *b, const sard_Gemm_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Gemm", 13);
    SARD_CALL_INPUTS_(args->A, args->B, args->C);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT), SARD_SCALAR_ARG_(beta, FLOAT),
            SARD_SCALAR_ARG_(transA, INT), SARD_SCALAR_ARG_(transB, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Gemm
#define sard_Gemm(...) SARD_TYPED_(sard_Gemm_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Greater.html#greater-13
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Greater_v13_args;
static inline sard_value *sard_Greater_v13(sard_builder *b, const sard_Greater_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Greater", 13);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Greater
#define sard_Greater(...) SARD_TYPED_(sard_Greater_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Hardmax.html#hardmax-13
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default -1 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_Hardmax_v13_args;
static inline sard_value *sard_Hardmax_v13(sard_builder *b, const sard_Hardmax_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Hardmax", 13);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Hardmax
#define sard_Hardmax(...) SARD_TYPED_(sard_Hardmax_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Identity.html#identity-13
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Identity_v13_args;
static inline sard_value *sard_Identity_v13(sard_builder *b, const sard_Identity_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Identity", 13);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Identity
#define sard_Identity(...) SARD_TYPED_(sard_Identity_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__If.html#if-13
 * Outputs: outputs (V, variadic) */
typedef struct {
    sard_builder *else_branch; /* required */
    sard_builder *then_branch; /* required */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *cond; /* tensor(bool) */
} sard_If_v13_args;
static inline sard_value *sard_If_v13(sard_builder *b, const sard_If_v13_args *args) {
    sard_typed_call call = SARD_CALL_("If", 13);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->cond);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(else_branch, GRAPH),
            SARD_POINTER_ARG_(then_branch, GRAPH));
    return sard_op_typed(b, &call);
}
#undef sard_If
#define sard_If(...) SARD_TYPED_(sard_If_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__IsNaN.html#isnan-13
 * Outputs: Y (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T1 */
} sard_IsNaN_v13_args;
static inline sard_value *sard_IsNaN_v13(sard_builder *b, const sard_IsNaN_v13_args *args) {
    sard_typed_call call = SARD_CALL_("IsNaN", 13);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_IsNaN
#define sard_IsNaN(...) SARD_TYPED_(sard_IsNaN_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LRN.html#lrn-13
 * Outputs: Y (T) */
typedef struct {
    sard_optional_int size; /* required */
    sard_optional_float alpha; /* default 0.0001 */
    sard_optional_float beta; /* default 0.75 */
    sard_optional_float bias; /* default 1.0 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_LRN_v13_args;
static inline sard_value *sard_LRN_v13(sard_builder *b, const sard_LRN_v13_args *args) {
    sard_typed_call call = SARD_CALL_("LRN", 13);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(size, INT), SARD_SCALAR_ARG_(alpha, FLOAT),
            SARD_SCALAR_ARG_(beta, FLOAT), SARD_SCALAR_ARG_(bias, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_LRN
#define sard_LRN(...) SARD_TYPED_(sard_LRN_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Less.html#less-13
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Less_v13_args;
static inline sard_value *sard_Less_v13(sard_builder *b, const sard_Less_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Less", 13);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Less
#define sard_Less(...) SARD_TYPED_(sard_Less_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Log.html#log-13
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Log_v13_args;
static inline sard_value *sard_Log_v13(sard_builder *b, const sard_Log_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Log", 13);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Log
#define sard_Log(...) SARD_TYPED_(sard_Log_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LogSoftmax.html#logsoftmax-13
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default -1 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_LogSoftmax_v13_args;
static inline sard_value *sard_LogSoftmax_v13(sard_builder *b,
        const sard_LogSoftmax_v13_args *args) {
    sard_typed_call call = SARD_CALL_("LogSoftmax", 13);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_LogSoftmax
#define sard_LogSoftmax(...) SARD_TYPED_(sard_LogSoftmax_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Loop.html#loop-13
 * Outputs: v_final_and_scan_outputs (V, variadic) */
typedef struct {
    sard_builder *body; /* required */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *M; /* tensor(int64), optional */
    sard_value *cond; /* tensor(bool), optional */
    sard_values v_initial; /* V, variadic */
} sard_Loop_v13_args;
static inline sard_value *sard_Loop_v13(sard_builder *b, const sard_Loop_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Loop", 13);
    call.outputs = args->outputs;
    call.variadic = args->v_initial;
    SARD_CALL_INPUTS_(args->M, args->cond);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(body, GRAPH));
    return sard_op_typed(b, &call);
}
#undef sard_Loop
#define sard_Loop(...) SARD_TYPED_(sard_Loop_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MatMul.html#matmul-13
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_MatMul_v13_args;
static inline sard_value *sard_MatMul_v13(sard_builder *b, const sard_MatMul_v13_args *args) {
    sard_typed_call call = SARD_CALL_("MatMul", 13);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_MatMul
#define sard_MatMul(...) SARD_TYPED_(sard_MatMul_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Max.html#max-13
 * Outputs: max (T) */
typedef struct {
    sard_call_site site;
    sard_values data_0; /* T, variadic */
} sard_Max_v13_args;
static inline sard_value *sard_Max_v13(sard_builder *b, const sard_Max_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Max", 13);
    call.variadic = args->data_0;
    return sard_op_typed(b, &call);
}
#undef sard_Max
#define sard_Max(...) SARD_TYPED_(sard_Max_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Mean.html#mean-13
 * Outputs: mean (T) */
typedef struct {
    sard_call_site site;
    sard_values data_0; /* T, variadic */
} sard_Mean_v13_args;
static inline sard_value *sard_Mean_v13(sard_builder *b, const sard_Mean_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Mean", 13);
    call.variadic = args->data_0;
    return sard_op_typed(b, &call);
}
#undef sard_Mean
#define sard_Mean(...) SARD_TYPED_(sard_Mean_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MeanVarianceNormalization.html#meanvariancenormalization-13
 * Outputs: Y (T) */
typedef struct {
    sard_ints axes; /* default [0, 2, 3] */
    sard_call_site site;
    sard_value *X; /* T */
} sard_MeanVarianceNormalization_v13_args;
static inline sard_value *sard_MeanVarianceNormalization_v13(sard_builder *b,
        const sard_MeanVarianceNormalization_v13_args *args) {
    sard_typed_call call = SARD_CALL_("MeanVarianceNormalization", 13);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_MeanVarianceNormalization
#define sard_MeanVarianceNormalization(...) SARD_TYPED_(sard_MeanVarianceNormalization_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Min.html#min-13
 * Outputs: min (T) */
typedef struct {
    sard_call_site site;
    sard_values data_0; /* T, variadic */
} sard_Min_v13_args;
static inline sard_value *sard_Min_v13(sard_builder *b, const sard_Min_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Min", 13);
    call.variadic = args->data_0;
    return sard_op_typed(b, &call);
}
#undef sard_Min
#define sard_Min(...) SARD_TYPED_(sard_Min_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Mod.html#mod-13
 * Outputs: C (T) */
typedef struct {
    sard_optional_int fmod; /* default 0 */
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Mod_v13_args;
static inline sard_value *sard_Mod_v13(sard_builder *b, const sard_Mod_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Mod", 13);
    SARD_CALL_INPUTS_(args->A, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(fmod, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Mod
#define sard_Mod(...) SARD_TYPED_(sard_Mod_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Mul.html#mul-13
 * Outputs: C (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Mul_v13_args;
static inline sard_value *sard_Mul_v13(sard_builder *b, const sard_Mul_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Mul", 13);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Mul
#define sard_Mul(...) SARD_TYPED_(sard_Mul_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Neg.html#neg-13
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Neg_v13_args;
static inline sard_value *sard_Neg_v13(sard_builder *b, const sard_Neg_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Neg", 13);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_Neg
#define sard_Neg(...) SARD_TYPED_(sard_Neg_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__NegativeLogLikelihoodLoss.html#negativeloglikelihoodloss-13
 * Outputs: loss (T) */
typedef struct {
    sard_optional_int ignore_index; /* optional */
    const char *reduction; /* default "mean" */
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *target; /* Tind */
    sard_value *weight; /* T, optional */
} sard_NegativeLogLikelihoodLoss_v13_args;
static inline sard_value *sard_NegativeLogLikelihoodLoss_v13(sard_builder *b,
        const sard_NegativeLogLikelihoodLoss_v13_args *args) {
    sard_typed_call call = SARD_CALL_("NegativeLogLikelihoodLoss", 13);
    SARD_CALL_INPUTS_(args->input, args->target, args->weight);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(ignore_index, INT),
            SARD_POINTER_ARG_(reduction, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_NegativeLogLikelihoodLoss
#define sard_NegativeLogLikelihoodLoss(...) SARD_TYPED_(sard_NegativeLogLikelihoodLoss_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__NonZero.html#nonzero-13
 * Outputs: Y (tensor(int64)) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_NonZero_v13_args;
static inline sard_value *sard_NonZero_v13(sard_builder *b, const sard_NonZero_v13_args *args) {
    sard_typed_call call = SARD_CALL_("NonZero", 13);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_NonZero
#define sard_NonZero(...) SARD_TYPED_(sard_NonZero_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Pad.html#pad-13
 * Outputs: output (T) */
typedef struct {
    const char *mode; /* default "constant" */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *pads; /* tensor(int64) */
    sard_value *constant_value; /* T, optional */
} sard_Pad_v13_args;
static inline sard_value *sard_Pad_v13(sard_builder *b, const sard_Pad_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Pad", 13);
    SARD_CALL_INPUTS_(args->data, args->pads, args->constant_value);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_Pad
#define sard_Pad(...) SARD_TYPED_(sard_Pad_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Pow.html#pow-13
 * Outputs: Z (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *Y; /* T1 */
} sard_Pow_v13_args;
static inline sard_value *sard_Pow_v13(sard_builder *b, const sard_Pow_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Pow", 13);
    SARD_CALL_INPUTS_(args->X, args->Y);
    return sard_op_typed(b, &call);
}
#undef sard_Pow
#define sard_Pow(...) SARD_TYPED_(sard_Pow_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__QuantizeLinear.html#quantizelinear-13
 * Outputs: y (T2) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_call_site site;
    sard_value *x; /* T1 */
    sard_value *y_scale; /* tensor(float) */
    sard_value *y_zero_point; /* T2, optional */
} sard_QuantizeLinear_v13_args;
static inline sard_value *sard_QuantizeLinear_v13(sard_builder *b,
        const sard_QuantizeLinear_v13_args *args) {
    sard_typed_call call = SARD_CALL_("QuantizeLinear", 13);
    SARD_CALL_INPUTS_(args->x, args->y_scale, args->y_zero_point);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_QuantizeLinear
#define sard_QuantizeLinear(...) SARD_TYPED_(sard_QuantizeLinear_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Reciprocal.html#reciprocal-13
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Reciprocal_v13_args;
static inline sard_value *sard_Reciprocal_v13(sard_builder *b,
        const sard_Reciprocal_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Reciprocal", 13);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_Reciprocal
#define sard_Reciprocal(...) SARD_TYPED_(sard_Reciprocal_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceL1.html#reducel1-13
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceL1_v13_args;
static inline sard_value *sard_ReduceL1_v13(sard_builder *b, const sard_ReduceL1_v13_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceL1", 13);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceL1
#define sard_ReduceL1(...) SARD_TYPED_(sard_ReduceL1_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceL2.html#reducel2-13
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceL2_v13_args;
static inline sard_value *sard_ReduceL2_v13(sard_builder *b, const sard_ReduceL2_v13_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceL2", 13);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceL2
#define sard_ReduceL2(...) SARD_TYPED_(sard_ReduceL2_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceLogSum.html#reducelogsum-13
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceLogSum_v13_args;
static inline sard_value *sard_ReduceLogSum_v13(sard_builder *b,
        const sard_ReduceLogSum_v13_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceLogSum", 13);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceLogSum
#define sard_ReduceLogSum(...) SARD_TYPED_(sard_ReduceLogSum_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceLogSumExp.html#reducelogsumexp-13
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceLogSumExp_v13_args;
static inline sard_value *sard_ReduceLogSumExp_v13(sard_builder *b,
        const sard_ReduceLogSumExp_v13_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceLogSumExp", 13);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceLogSumExp
#define sard_ReduceLogSumExp(...) SARD_TYPED_(sard_ReduceLogSumExp_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceMax.html#reducemax-13
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceMax_v13_args;
static inline sard_value *sard_ReduceMax_v13(sard_builder *b, const sard_ReduceMax_v13_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMax", 13);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceMax
#define sard_ReduceMax(...) SARD_TYPED_(sard_ReduceMax_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceMean.html#reducemean-13
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceMean_v13_args;
static inline sard_value *sard_ReduceMean_v13(sard_builder *b,
        const sard_ReduceMean_v13_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMean", 13);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceMean
#define sard_ReduceMean(...) SARD_TYPED_(sard_ReduceMean_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceMin.html#reducemin-13
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceMin_v13_args;
static inline sard_value *sard_ReduceMin_v13(sard_builder *b, const sard_ReduceMin_v13_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMin", 13);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceMin
#define sard_ReduceMin(...) SARD_TYPED_(sard_ReduceMin_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceProd.html#reduceprod-13
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceProd_v13_args;
static inline sard_value *sard_ReduceProd_v13(sard_builder *b,
        const sard_ReduceProd_v13_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceProd", 13);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceProd
#define sard_ReduceProd(...) SARD_TYPED_(sard_ReduceProd_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceSum.html#reducesum-13
 * Outputs: reduced (T) */
typedef struct {
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int noop_with_empty_axes; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64), optional */
} sard_ReduceSum_v13_args;
static inline sard_value *sard_ReduceSum_v13(sard_builder *b, const sard_ReduceSum_v13_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceSum", 13);
    SARD_CALL_INPUTS_(args->data, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(noop_with_empty_axes, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceSum
#define sard_ReduceSum(...) SARD_TYPED_(sard_ReduceSum_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceSumSquare.html#reducesumsquare-13
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceSumSquare_v13_args;
static inline sard_value *sard_ReduceSumSquare_v13(sard_builder *b,
        const sard_ReduceSumSquare_v13_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceSumSquare", 13);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceSumSquare
#define sard_ReduceSumSquare(...) SARD_TYPED_(sard_ReduceSumSquare_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Relu.html#relu-13
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Relu_v13_args;
static inline sard_value *sard_Relu_v13(sard_builder *b, const sard_Relu_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Relu", 13);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_Relu
#define sard_Relu(...) SARD_TYPED_(sard_Relu_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Reshape.html#reshape-13
 * Outputs: reshaped (T) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *shape; /* tensor(int64) */
} sard_Reshape_v13_args;
static inline sard_value *sard_Reshape_v13(sard_builder *b, const sard_Reshape_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Reshape", 13);
    SARD_CALL_INPUTS_(args->data, args->shape);
    return sard_op_typed(b, &call);
}
#undef sard_Reshape
#define sard_Reshape(...) SARD_TYPED_(sard_Reshape_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Resize.html#resize-13
 * Outputs: Y (T1) */
typedef struct {
    const char *coordinate_transformation_mode; /* default "half_pixel" */
    sard_optional_float cubic_coeff_a; /* default -0.75 */
    sard_optional_int exclude_outside; /* default 0 */
    sard_optional_float extrapolation_value; /* default 0.0 */
    const char *mode; /* default "nearest" */
    const char *nearest_mode; /* default "round_prefer_floor" */
    sard_call_site site;
    sard_value *X; /* T1 */
    sard_value *roi; /* T2, optional */
    sard_value *scales; /* tensor(float), optional */
    sard_value *sizes; /* tensor(int64), optional */
} sard_Resize_v13_args;
static inline sard_value *sard_Resize_v13(sard_builder *b, const sard_Resize_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Resize", 13);
    SARD_CALL_INPUTS_(args->X, args->roi, args->scales, args->sizes);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(coordinate_transformation_mode, STRING),
            SARD_SCALAR_ARG_(cubic_coeff_a, FLOAT), SARD_SCALAR_ARG_(exclude_outside, INT),
            SARD_SCALAR_ARG_(extrapolation_value, FLOAT), SARD_POINTER_ARG_(mode, STRING),
            SARD_POINTER_ARG_(nearest_mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_Resize
#define sard_Resize(...) SARD_TYPED_(sard_Resize_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ScatterElements.html#scatterelements-13
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* Tind */
    sard_value *updates; /* T */
} sard_ScatterElements_v13_args;
static inline sard_value *sard_ScatterElements_v13(sard_builder *b,
        const sard_ScatterElements_v13_args *args) {
    sard_typed_call call = SARD_CALL_("ScatterElements", 13);
    SARD_CALL_INPUTS_(args->data, args->indices, args->updates);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ScatterElements
#define sard_ScatterElements(...) SARD_TYPED_(sard_ScatterElements_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ScatterND.html#scatternd-13
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* tensor(int64) */
    sard_value *updates; /* T */
} sard_ScatterND_v13_args;
static inline sard_value *sard_ScatterND_v13(sard_builder *b, const sard_ScatterND_v13_args *args) {
    sard_typed_call call = SARD_CALL_("ScatterND", 13);
    SARD_CALL_INPUTS_(args->data, args->indices, args->updates);
    return sard_op_typed(b, &call);
}
#undef sard_ScatterND
#define sard_ScatterND(...) SARD_TYPED_(sard_ScatterND_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Shape.html#shape-13
 * Outputs: shape (tensor(int64)) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
} sard_Shape_v13_args;
static inline sard_value *sard_Shape_v13(sard_builder *b, const sard_Shape_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Shape", 13);
    SARD_CALL_INPUTS_(args->data);
    return sard_op_typed(b, &call);
}
#undef sard_Shape
#define sard_Shape(...) SARD_TYPED_(sard_Shape_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sigmoid.html#sigmoid-13
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Sigmoid_v13_args;
static inline sard_value *sard_Sigmoid_v13(sard_builder *b, const sard_Sigmoid_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Sigmoid", 13);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_Sigmoid
#define sard_Sigmoid(...) SARD_TYPED_(sard_Sigmoid_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sign.html#sign-13
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Sign_v13_args;
static inline sard_value *sard_Sign_v13(sard_builder *b, const sard_Sign_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Sign", 13);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Sign
#define sard_Sign(...) SARD_TYPED_(sard_Sign_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Size.html#size-13
 * Outputs: size (tensor(int64)) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
} sard_Size_v13_args;
static inline sard_value *sard_Size_v13(sard_builder *b, const sard_Size_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Size", 13);
    SARD_CALL_INPUTS_(args->data);
    return sard_op_typed(b, &call);
}
#undef sard_Size
#define sard_Size(...) SARD_TYPED_(sard_Size_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Slice.html#slice-13
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *starts; /* Tind */
    sard_value *ends; /* Tind */
    sard_value *axes; /* Tind, optional */
    sard_value *steps; /* Tind, optional */
} sard_Slice_v13_args;
static inline sard_value *sard_Slice_v13(sard_builder *b, const sard_Slice_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Slice", 13);
    SARD_CALL_INPUTS_(args->data, args->starts, args->ends, args->axes, args->steps);
    return sard_op_typed(b, &call);
}
#undef sard_Slice
#define sard_Slice(...) SARD_TYPED_(sard_Slice_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Softmax.html#softmax-13
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default -1 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_Softmax_v13_args;
static inline sard_value *sard_Softmax_v13(sard_builder *b, const sard_Softmax_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Softmax", 13);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Softmax
#define sard_Softmax(...) SARD_TYPED_(sard_Softmax_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__SoftmaxCrossEntropyLoss.html#softmaxcrossentropyloss-13
 * Outputs: output (T), log_prob (T, optional) */
typedef struct {
    sard_optional_int ignore_index; /* optional */
    const char *reduction; /* default "mean" */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *scores; /* T */
    sard_value *labels; /* Tind */
    sard_value *weights; /* T, optional */
} sard_SoftmaxCrossEntropyLoss_v13_args;
static inline sard_value *sard_SoftmaxCrossEntropyLoss_v13(sard_builder *b,
        const sard_SoftmaxCrossEntropyLoss_v13_args *args) {
    sard_typed_call call = SARD_CALL_("SoftmaxCrossEntropyLoss", 13);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->scores, args->labels, args->weights);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(ignore_index, INT),
            SARD_POINTER_ARG_(reduction, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_SoftmaxCrossEntropyLoss
#define sard_SoftmaxCrossEntropyLoss(...) SARD_TYPED_(sard_SoftmaxCrossEntropyLoss_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__SpaceToDepth.html#spacetodepth-13
 * Outputs: output (T) */
typedef struct {
    sard_optional_int blocksize; /* required */
    sard_call_site site;
    sard_value *input; /* T */
} sard_SpaceToDepth_v13_args;
static inline sard_value *sard_SpaceToDepth_v13(sard_builder *b,
        const sard_SpaceToDepth_v13_args *args) {
    sard_typed_call call = SARD_CALL_("SpaceToDepth", 13);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(blocksize, INT));
    return sard_op_typed(b, &call);
}
#undef sard_SpaceToDepth
#define sard_SpaceToDepth(...) SARD_TYPED_(sard_SpaceToDepth_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Split.html#split-13
 * Outputs: outputs (T, variadic) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *split; /* tensor(int64), optional */
} sard_Split_v13_args;
static inline sard_value *sard_Split_v13(sard_builder *b, const sard_Split_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Split", 13);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->input, args->split);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Split
#define sard_Split(...) SARD_TYPED_(sard_Split_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sqrt.html#sqrt-13
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Sqrt_v13_args;
static inline sard_value *sard_Sqrt_v13(sard_builder *b, const sard_Sqrt_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Sqrt", 13);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_Sqrt
#define sard_Sqrt(...) SARD_TYPED_(sard_Sqrt_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Squeeze.html#squeeze-13
 * Outputs: squeezed (T) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64), optional */
} sard_Squeeze_v13_args;
static inline sard_value *sard_Squeeze_v13(sard_builder *b, const sard_Squeeze_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Squeeze", 13);
    SARD_CALL_INPUTS_(args->data, args->axes);
    return sard_op_typed(b, &call);
}
#undef sard_Squeeze
#define sard_Squeeze(...) SARD_TYPED_(sard_Squeeze_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sub.html#sub-13
 * Outputs: C (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Sub_v13_args;
static inline sard_value *sard_Sub_v13(sard_builder *b, const sard_Sub_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Sub", 13);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Sub
#define sard_Sub(...) SARD_TYPED_(sard_Sub_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sum.html#sum-13
 * Outputs: sum (T) */
typedef struct {
    sard_call_site site;
    sard_values data_0; /* T, variadic */
} sard_Sum_v13_args;
static inline sard_value *sard_Sum_v13(sard_builder *b, const sard_Sum_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Sum", 13);
    call.variadic = args->data_0;
    return sard_op_typed(b, &call);
}
#undef sard_Sum
#define sard_Sum(...) SARD_TYPED_(sard_Sum_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Tanh.html#tanh-13
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Tanh_v13_args;
static inline sard_value *sard_Tanh_v13(sard_builder *b, const sard_Tanh_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Tanh", 13);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Tanh
#define sard_Tanh(...) SARD_TYPED_(sard_Tanh_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Tile.html#tile-13
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *repeats; /* tensor(int64) */
} sard_Tile_v13_args;
static inline sard_value *sard_Tile_v13(sard_builder *b, const sard_Tile_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Tile", 13);
    SARD_CALL_INPUTS_(args->input, args->repeats);
    return sard_op_typed(b, &call);
}
#undef sard_Tile
#define sard_Tile(...) SARD_TYPED_(sard_Tile_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Transpose.html#transpose-13
 * Outputs: transposed (T) */
typedef struct {
    sard_ints perm; /* optional */
    sard_call_site site;
    sard_value *data; /* T */
} sard_Transpose_v13_args;
static inline sard_value *sard_Transpose_v13(sard_builder *b, const sard_Transpose_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Transpose", 13);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(perm, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_Transpose
#define sard_Transpose(...) SARD_TYPED_(sard_Transpose_v13, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Unsqueeze.html#unsqueeze-13
 * Outputs: expanded (T) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64) */
} sard_Unsqueeze_v13_args;
static inline sard_value *sard_Unsqueeze_v13(sard_builder *b, const sard_Unsqueeze_v13_args *args) {
    sard_typed_call call = SARD_CALL_("Unsqueeze", 13);
    SARD_CALL_INPUTS_(args->data, args->axes);
    return sard_op_typed(b, &call);
}
#undef sard_Unsqueeze
#define sard_Unsqueeze(...) SARD_TYPED_(sard_Unsqueeze_v13, SARD_OPSET, __VA_ARGS__, )

#endif
