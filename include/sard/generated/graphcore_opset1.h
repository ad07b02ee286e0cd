/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ai.graphcore opset 1. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_GRAPHCORE_OPSET1_H
#define SARD_GENERATED_GRAPHCORE_OPSET1_H

#include <sard/typed.h>

#define SARD_GRAPHCORE_OPSET 1

/* Ends the run, unless the condition is zero.
 * Outputs: done (tensor(bool), optional) */
typedef struct {
    sard_call_site site;
    sard_value *condition; /* T, optional */
} sard_graphcore_Abort_v1_args;
static inline sard_value *sard_graphcore_Abort_v1(sard_builder *b,
        const sard_graphcore_Abort_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Abort", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->condition);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Abort(...) SARD_TYPED_(sard_graphcore_Abort_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* X with the bias added along axis 1.
 * Outputs: Y (N) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* N */
    sard_value *bias; /* N */
} sard_graphcore_AddBias_v1_args;
static inline sard_value *sard_graphcore_AddBias_v1(sard_builder *b,
        const sard_graphcore_AddBias_v1_args *args) {
    sard_typed_call call = SARD_CALL_("AddBias", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X, args->bias);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_AddBias(...) SARD_TYPED_(sard_graphcore_AddBias_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The angle of the point (X, Y).
 * Outputs: angle (F) */
typedef struct {
    sard_call_site site;
    sard_value *Y; /* F */
    sard_value *X; /* F */
} sard_graphcore_Atan2_v1_args;
static inline sard_value *sard_graphcore_Atan2_v1(sard_builder *b,
        const sard_graphcore_Atan2_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Atan2", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->Y, args->X);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Atan2(...) SARD_TYPED_(sard_graphcore_Atan2_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* As at opset 9, but the running variance takes the unbiased estimate.
 * Outputs: Y (F), next_mean (F3, optional), next_var (F3, optional), batch_mean (F3, optional),
 *     batch_var (F3, optional) */
typedef struct {
    sard_optional_float epsilon; /* default 1e-05 */
    sard_optional_float momentum; /* default 0.9 */
    sard_optional_int unbiased_variance; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* F */
    sard_value *scale; /* F2 */
    sard_value *bias; /* F2 */
    sard_value *mean; /* F3 */
    sard_value *var; /* F3 */
} sard_graphcore_BatchNormalization_v1_args;
static inline sard_value *sard_graphcore_BatchNormalization_v1(sard_builder *b,
        const sard_graphcore_BatchNormalization_v1_args *args) {
    sard_typed_call call = SARD_CALL_("BatchNormalization", 1);
    call.domain = "ai.graphcore";
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->scale, args->bias, args->mean, args->var);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(epsilon, FLOAT), SARD_SCALAR_ARG_(momentum, FLOAT),
            SARD_SCALAR_ARG_(unbiased_variance, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_BatchNormalization(...) SARD_TYPED_(sard_graphcore_BatchNormalization_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* Add, Sub, Mul, Div or Pow, with the value as operand 0 or 1.
 * Outputs: Y (N) */
typedef struct {
    const char *op; /* required */
    sard_optional_int scalar_in_index; /* required */
    sard_optional_float value; /* required */
    sard_call_site site;
    sard_value *X; /* N */
} sard_graphcore_BinaryConstScalar_v1_args;
static inline sard_value *sard_graphcore_BinaryConstScalar_v1(sard_builder *b,
        const sard_graphcore_BinaryConstScalar_v1_args *args) {
    sard_typed_call call = SARD_CALL_("BinaryConstScalar", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(op, STRING), SARD_SCALAR_ARG_(scalar_in_index, INT),
            SARD_SCALAR_ARG_(value, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_BinaryConstScalar(...) SARD_TYPED_(sard_graphcore_BinaryConstScalar_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The and of each pair of bits.
 * Outputs: Y (I) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* I */
    sard_value *B; /* I */
} sard_graphcore_BitwiseAnd_v1_args;
static inline sard_value *sard_graphcore_BitwiseAnd_v1(sard_builder *b,
        const sard_graphcore_BitwiseAnd_v1_args *args) {
    sard_typed_call call = SARD_CALL_("BitwiseAnd", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_BitwiseAnd(...) SARD_TYPED_(sard_graphcore_BitwiseAnd_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* X with each bit flipped.
 * Outputs: Y (I) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* I */
} sard_graphcore_BitwiseNot_v1_args;
static inline sard_value *sard_graphcore_BitwiseNot_v1(sard_builder *b,
        const sard_graphcore_BitwiseNot_v1_args *args) {
    sard_typed_call call = SARD_CALL_("BitwiseNot", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_BitwiseNot(...) SARD_TYPED_(sard_graphcore_BitwiseNot_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The or of each pair of bits.
 * Outputs: Y (I) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* I */
    sard_value *B; /* I */
} sard_graphcore_BitwiseOr_v1_args;
static inline sard_value *sard_graphcore_BitwiseOr_v1(sard_builder *b,
        const sard_graphcore_BitwiseOr_v1_args *args) {
    sard_typed_call call = SARD_CALL_("BitwiseOr", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_BitwiseOr(...) SARD_TYPED_(sard_graphcore_BitwiseOr_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The xnor of each pair of bits.
 * Outputs: Y (I) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* I */
    sard_value *B; /* I */
} sard_graphcore_BitwiseXnor_v1_args;
static inline sard_value *sard_graphcore_BitwiseXnor_v1(sard_builder *b,
        const sard_graphcore_BitwiseXnor_v1_args *args) {
    sard_typed_call call = SARD_CALL_("BitwiseXnor", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_BitwiseXnor(...) SARD_TYPED_(sard_graphcore_BitwiseXnor_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The xor of each pair of bits.
 * Outputs: Y (I) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* I */
    sard_value *B; /* I */
} sard_graphcore_BitwiseXor_v1_args;
static inline sard_value *sard_graphcore_BitwiseXor_v1(sard_builder *b,
        const sard_graphcore_BitwiseXor_v1_args *args) {
    sard_typed_call call = SARD_CALL_("BitwiseXor", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_BitwiseXor(...) SARD_TYPED_(sard_graphcore_BitwiseXor_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* How many bounds lie below X, or with `right` not above it.
 * Outputs: Y (tensor(int32)) */
typedef struct {
    sard_optional_int right; /* default 0 */
    sard_call_site site;
    sard_value *X; /* N */
    sard_value *bounds; /* N */
} sard_graphcore_Bucketize_v1_args;
static inline sard_value *sard_graphcore_Bucketize_v1(sard_builder *b,
        const sard_graphcore_Bucketize_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Bucketize", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X, args->bounds);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(right, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Bucketize(...) SARD_TYPED_(sard_graphcore_Bucketize_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The callee's outputs.
 * Outputs: results (T, variadic) */
typedef struct {
    sard_builder *callee; /* required */
    sard_optional_int num_outputs; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_values arguments; /* T, variadic */
} sard_graphcore_Call_v1_args;
static inline sard_value *sard_graphcore_Call_v1(sard_builder *b,
        const sard_graphcore_Call_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Call", 1);
    call.domain = "ai.graphcore";
    call.outputs = args->outputs;
    call.variadic = args->arguments;
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(callee, GRAPH), SARD_SCALAR_ARG_(num_outputs, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Call(...) SARD_TYPED_(sard_graphcore_Call_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* Stores the value in an initializer, for later runs too, and gives it.
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *variable; /* T */
    sard_value *value; /* T */
} sard_graphcore_CopyVarUpdate_v1_args;
static inline sard_value *sard_graphcore_CopyVarUpdate_v1(sard_builder *b,
        const sard_graphcore_CopyVarUpdate_v1_args *args) {
    sard_typed_call call = SARD_CALL_("CopyVarUpdate", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->variable, args->value);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_CopyVarUpdate(...) SARD_TYPED_(sard_graphcore_CopyVarUpdate_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The CTC loss of logp [T, N, C], and its derivative.
 * Outputs: loss (F2), slope (F2, optional) */
typedef struct {
    sard_optional_int blank; /* default 0 */
    sard_optional_int enableReducedClassesInLabel; /* optional */
    sard_optional_int outDataType; /* default 0 */
    const char *reduction; /* default "Mean" */
    sard_optional_int zeroInfinity; /* default 0 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *logp; /* F */
    sard_value *targets; /* I */
    sard_value *input_lengths; /* I2 */
    sard_value *target_lengths; /* I3 */
} sard_graphcore_Ctc_v1_args;
static inline sard_value *sard_graphcore_Ctc_v1(sard_builder *b,
        const sard_graphcore_Ctc_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Ctc", 1);
    call.domain = "ai.graphcore";
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->logp, args->targets, args->input_lengths, args->target_lengths);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(blank, INT),
            SARD_SCALAR_ARG_(enableReducedClassesInLabel, INT), SARD_SCALAR_ARG_(outDataType, INT),
            SARD_POINTER_ARG_(reduction, STRING), SARD_SCALAR_ARG_(zeroInfinity, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Ctc(...) SARD_TYPED_(sard_graphcore_Ctc_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The likeliest label sequences for logp [T, N, C].
 * Outputs: label_logp (F), label_lengths (tensor(uint32)), labels (tensor(uint32)) */
typedef struct {
    sard_optional_int beam_width; /* default 100 */
    sard_optional_int blank; /* default 0 */
    sard_optional_int top_paths; /* default 1 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *logp; /* F */
    sard_value *lengths; /* I */
} sard_graphcore_CtcBeamSearchDecoder_v1_args;
static inline sard_value *sard_graphcore_CtcBeamSearchDecoder_v1(sard_builder *b,
        const sard_graphcore_CtcBeamSearchDecoder_v1_args *args) {
    sard_typed_call call = SARD_CALL_("CtcBeamSearchDecoder", 1);
    call.domain = "ai.graphcore";
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->logp, args->lengths);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(beam_width, INT), SARD_SCALAR_ARG_(blank, INT),
            SARD_SCALAR_ARG_(top_paths, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_CtcBeamSearchDecoder(...) SARD_TYPED_(sard_graphcore_CtcBeamSearchDecoder_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* As in ONNX.
 * Outputs: Y (T) */
typedef struct {
    sard_optional_int blocksize; /* required */
    const char *mode; /* default "DCR" */
    sard_call_site site;
    sard_value *X; /* T */
} sard_graphcore_DepthToSpace_v1_args;
static inline sard_value *sard_graphcore_DepthToSpace_v1(sard_builder *b,
        const sard_graphcore_DepthToSpace_v1_args *args) {
    sard_typed_call call = SARD_CALL_("DepthToSpace", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(blocksize, INT), SARD_POINTER_ARG_(mode, STRING));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_DepthToSpace(...) SARD_TYPED_(sard_graphcore_DepthToSpace_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* X, through which no gradient passes.
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_graphcore_Detach_v1_args;
static inline sard_value *sard_graphcore_Detach_v1(sard_builder *b,
        const sard_graphcore_Detach_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Detach", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Detach(...) SARD_TYPED_(sard_graphcore_Detach_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* X with the update added to a window.
 * Outputs: Y (N) */
typedef struct {
    sard_ints axes; /* required */
    sard_ints sizes; /* required */
    sard_optional_int noOverlap; /* default 0 */
    sard_call_site site;
    sard_value *X; /* N */
    sard_value *offset; /* I */
    sard_value *update; /* N */
} sard_graphcore_DynamicAdd_v1_args;
static inline sard_value *sard_graphcore_DynamicAdd_v1(sard_builder *b,
        const sard_graphcore_DynamicAdd_v1_args *args) {
    sard_typed_call call = SARD_CALL_("DynamicAdd", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X, args->offset, args->update);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_LIST_ARG_(sizes, INTS),
            SARD_SCALAR_ARG_(noOverlap, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_DynamicAdd(...) SARD_TYPED_(sard_graphcore_DynamicAdd_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The window of X that starts at the offset.
 * Outputs: Y (T) */
typedef struct {
    sard_ints axes; /* required */
    sard_ints sizes; /* required */
    sard_optional_int noOverlap; /* default 0 */
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *offset; /* I */
} sard_graphcore_DynamicSlice_v1_args;
static inline sard_value *sard_graphcore_DynamicSlice_v1(sard_builder *b,
        const sard_graphcore_DynamicSlice_v1_args *args) {
    sard_typed_call call = SARD_CALL_("DynamicSlice", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X, args->offset);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_LIST_ARG_(sizes, INTS),
            SARD_SCALAR_ARG_(noOverlap, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_DynamicSlice(...) SARD_TYPED_(sard_graphcore_DynamicSlice_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* X with a window replaced.
 * Outputs: Y (T) */
typedef struct {
    sard_ints axes; /* required */
    sard_ints sizes; /* required */
    sard_optional_int noOverlap; /* default 0 */
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *offset; /* I */
    sard_value *update; /* T */
} sard_graphcore_DynamicUpdate_v1_args;
static inline sard_value *sard_graphcore_DynamicUpdate_v1(sard_builder *b,
        const sard_graphcore_DynamicUpdate_v1_args *args) {
    sard_typed_call call = SARD_CALL_("DynamicUpdate", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X, args->offset, args->update);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_LIST_ARG_(sizes, INTS),
            SARD_SCALAR_ARG_(noOverlap, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_DynamicUpdate(...) SARD_TYPED_(sard_graphcore_DynamicUpdate_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* X with a window zeroed.
 * Outputs: Y (T) */
typedef struct {
    sard_ints axes; /* required */
    sard_ints sizes; /* required */
    sard_optional_int noOverlap; /* default 0 */
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *offset; /* I */
} sard_graphcore_DynamicZero_v1_args;
static inline sard_value *sard_graphcore_DynamicZero_v1(sard_builder *b,
        const sard_graphcore_DynamicZero_v1_args *args) {
    sard_typed_call call = SARD_CALL_("DynamicZero", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X, args->offset);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_LIST_ARG_(sizes, INTS),
            SARD_SCALAR_ARG_(noOverlap, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_DynamicZero(...) SARD_TYPED_(sard_graphcore_DynamicZero_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* exp(X) - 1, accurate near zero.
 * Outputs: Y (F) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* F */
} sard_graphcore_Expm1_v1_args;
static inline sard_value *sard_graphcore_Expm1_v1(sard_builder *b,
        const sard_graphcore_Expm1_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Expm1", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Expm1(...) SARD_TYPED_(sard_graphcore_Expm1_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The remainder with the sign of A.
 * Outputs: Y (N) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* N */
    sard_value *B; /* N */
} sard_graphcore_Fmod_v1_args;
static inline sard_value *sard_graphcore_Fmod_v1(sard_builder *b,
        const sard_graphcore_Fmod_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Fmod", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Fmod(...) SARD_TYPED_(sard_graphcore_Fmod_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* GELU, approximated with tanh.
 * Outputs: Y (F) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* F */
} sard_graphcore_Gelu_v1_args;
static inline sard_value *sard_graphcore_Gelu_v1(sard_builder *b,
        const sard_graphcore_Gelu_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Gelu", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Gelu(...) SARD_TYPED_(sard_graphcore_Gelu_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* Exact GELU.
 * Outputs: Y (F) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* F */
} sard_graphcore_GeluErf_v1_args;
static inline sard_value *sard_graphcore_GeluErf_v1(sard_builder *b,
        const sard_graphcore_GeluErf_v1_args *args) {
    sard_typed_call call = SARD_CALL_("GeluErf", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_GeluErf(...) SARD_TYPED_(sard_graphcore_GeluErf_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* X normalised over runs of channels. The statistics are [N * num_groups].
 * Outputs: Y (F), mean (F, optional), inverse_deviation (F, optional) */
typedef struct {
    sard_optional_int num_groups; /* required */
    sard_optional_float epsilon; /* default 1e-05 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* F */
    sard_value *scale; /* F2 */
    sard_value *bias; /* F2 */
} sard_graphcore_GroupNormalization_v1_args;
static inline sard_value *sard_graphcore_GroupNormalization_v1(sard_builder *b,
        const sard_graphcore_GroupNormalization_v1_args *args) {
    sard_typed_call call = SARD_CALL_("GroupNormalization", 1);
    call.domain = "ai.graphcore";
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->scale, args->bias);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(num_groups, INT), SARD_SCALAR_ARG_(epsilon, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_GroupNormalization(...) SARD_TYPED_(sard_graphcore_GroupNormalization_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* Gather. With several groups, axis 0 of both inputs is a batch.
 * Outputs: Y (T) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_optional_int group_size; /* default 1 */
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *indices; /* I */
} sard_graphcore_GroupedGather_v1_args;
static inline sard_value *sard_graphcore_GroupedGather_v1(sard_builder *b,
        const sard_graphcore_GroupedGather_v1_args *args) {
    sard_typed_call call = SARD_CALL_("GroupedGather", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X, args->indices);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(group_size, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_GroupedGather(...) SARD_TYPED_(sard_graphcore_GroupedGather_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* X, reduced by Sum, Mean or None.
 * Outputs: loss (F) */
typedef struct {
    const char *reduction; /* default "Mean" */
    sard_call_site site;
    sard_value *X; /* F */
} sard_graphcore_IdentityLoss_v1_args;
static inline sard_value *sard_graphcore_IdentityLoss_v1(sard_builder *b,
        const sard_graphcore_IdentityLoss_v1_args *args) {
    sard_typed_call call = SARD_CALL_("IdentityLoss", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(reduction, STRING));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_IdentityLoss(...) SARD_TYPED_(sard_graphcore_IdentityLoss_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* fmod(X + increment, modulus).
 * Outputs: Y (N) */
typedef struct {
    sard_optional_float increment; /* required */
    sard_optional_float modulus; /* required */
    sard_call_site site;
    sard_value *X; /* N */
} sard_graphcore_IncrementMod_v1_args;
static inline sard_value *sard_graphcore_IncrementMod_v1(sard_builder *b,
        const sard_graphcore_IncrementMod_v1_args *args) {
    sard_typed_call call = SARD_CALL_("IncrementMod", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(increment, FLOAT), SARD_SCALAR_ARG_(modulus, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_IncrementMod(...) SARD_TYPED_(sard_graphcore_IncrementMod_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* Zeros. data_type is 6 for int32, 8 for uint32, 11 for float32, or 12 for float16.
 * Outputs: Y (N) */
typedef struct {
    sard_optional_int data_type; /* required */
    sard_ints shape; /* required */
    sard_optional_int batch_axis; /* default -1 */
    sard_optional_int init_type; /* default 1 */
    sard_optional_int tensor_type; /* default 0 */
    sard_call_site site;
} sard_graphcore_Init_v1_args;
static inline sard_value *sard_graphcore_Init_v1(sard_builder *b,
        const sard_graphcore_Init_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Init", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(data_type, INT), SARD_LIST_ARG_(shape, INTS),
            SARD_SCALAR_ARG_(batch_axis, INT), SARD_SCALAR_ARG_(init_type, INT),
            SARD_SCALAR_ARG_(tensor_type, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Init(...) SARD_TYPED_(sard_graphcore_Init_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* lambda * abs(X), reduced.
 * Outputs: loss (F) */
typedef struct {
    sard_optional_float lambda; /* required */
    const char *reduction; /* default "Mean" */
    sard_call_site site;
    sard_value *X; /* F */
} sard_graphcore_L1_v1_args;
static inline sard_value *sard_graphcore_L1_v1(sard_builder *b,
        const sard_graphcore_L1_v1_args *args) {
    sard_typed_call call = SARD_CALL_("L1", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(lambda, FLOAT), SARD_POINTER_ARG_(reduction, STRING));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_L1(...) SARD_TYPED_(sard_graphcore_L1_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* A forward LSTM with weights [4, I + H, H] for the gates forget, input, cell, output.
 * Outputs: Y (F), cell (F) */
typedef struct {
    sard_optional_int output_full_sequence; /* default 1 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* F */
    sard_value *weights; /* F */
    sard_value *biases; /* F, optional */
    sard_value *state; /* F, optional */
    sard_value *lengths; /* I, optional */
} sard_graphcore_LSTM_v1_args;
static inline sard_value *sard_graphcore_LSTM_v1(sard_builder *b,
        const sard_graphcore_LSTM_v1_args *args) {
    sard_typed_call call = SARD_CALL_("LSTM", 1);
    call.domain = "ai.graphcore";
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->weights, args->biases, args->state, args->lengths);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(output_full_sequence, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_LSTM(...) SARD_TYPED_(sard_graphcore_LSTM_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* log(1 + X), accurate near zero.
 * Outputs: Y (F) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* F */
} sard_graphcore_Log1p_v1_args;
static inline sard_value *sard_graphcore_Log1p_v1(sard_builder *b,
        const sard_graphcore_Log1p_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Log1p", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Log1p(...) SARD_TYPED_(sard_graphcore_Log1p_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* A Conv for each X, W and optional bias. Each list joins those of all of them.
 * Outputs: results (F, variadic) */
typedef struct {
    sard_optional_float cycleBackOff; /* optional */
    sard_ints dilations; /* optional */
    sard_ints inDilations; /* optional */
    sard_optional_int numConvs; /* optional */
    sard_ints outPads; /* optional */
    sard_ints pads; /* optional */
    sard_optional_int perConvReservedTiles; /* optional */
    const char *planType; /* optional */
    sard_ints strides; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_values operands; /* F, variadic */
} sard_graphcore_MultiConv_v1_args;
static inline sard_value *sard_graphcore_MultiConv_v1(sard_builder *b,
        const sard_graphcore_MultiConv_v1_args *args) {
    sard_typed_call call = SARD_CALL_("MultiConv", 1);
    call.domain = "ai.graphcore";
    call.outputs = args->outputs;
    call.variadic = args->operands;
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(cycleBackOff, FLOAT), SARD_LIST_ARG_(dilations, INTS),
            SARD_LIST_ARG_(inDilations, INTS), SARD_SCALAR_ARG_(numConvs, INT),
            SARD_LIST_ARG_(outPads, INTS), SARD_LIST_ARG_(pads, INTS),
            SARD_SCALAR_ARG_(perConvReservedTiles, INT), SARD_POINTER_ARG_(planType, STRING),
            SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_MultiConv(...) SARD_TYPED_(sard_graphcore_MultiConv_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The nearest integer; ties go to the even one.
 * Outputs: Y (F) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* F */
} sard_graphcore_NearbyInt_v1_args;
static inline sard_value *sard_graphcore_NearbyInt_v1(sard_builder *b,
        const sard_graphcore_NearbyInt_v1_args *args) {
    sard_typed_call call = SARD_CALL_("NearbyInt", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_NearbyInt(...) SARD_TYPED_(sard_graphcore_NearbyInt_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The negative log-likelihood of the labels, with the classes on the last axis.
 * Outputs: loss (F) */
typedef struct {
    sard_optional_int ignoreIndex; /* optional */
    sard_optional_int inputIsLogProbability; /* default 0 */
    const char *reduction; /* default "Mean" */
    sard_call_site site;
    sard_value *probabilities; /* F */
    sard_value *labels; /* I */
} sard_graphcore_Nll_v1_args;
static inline sard_value *sard_graphcore_Nll_v1(sard_builder *b,
        const sard_graphcore_Nll_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Nll", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->probabilities, args->labels);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(ignoreIndex, INT),
            SARD_SCALAR_ARG_(inputIsLogProbability, INT), SARD_POINTER_ARG_(reduction, STRING));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Nll(...) SARD_TYPED_(sard_graphcore_Nll_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* X, in a node that rewrites leave in place.
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_graphcore_Nop_v1_args;
static inline sard_value *sard_graphcore_Nop_v1(sard_builder *b,
        const sard_graphcore_Nop_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Nop", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Nop(...) SARD_TYPED_(sard_graphcore_Nop_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* (image * scale - offsets) * scales, with a fourth channel of zeros.
 * Outputs: Y (F2) */
typedef struct {
    sard_optional_float scale; /* default 1.0 */
    sard_call_site site;
    sard_value *image; /* N */
    sard_value *offsets; /* F */
    sard_value *scales; /* F */
} sard_graphcore_NormalizeImage_v1_args;
static inline sard_value *sard_graphcore_NormalizeImage_v1(sard_builder *b,
        const sard_graphcore_NormalizeImage_v1_args *args) {
    sard_typed_call call = SARD_CALL_("NormalizeImage", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->image, args->offsets, args->scales);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(scale, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_NormalizeImage(...) SARD_TYPED_(sard_graphcore_NormalizeImage_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The callback's results for padded batches of packed sequences, packed again.
 * Outputs: Y (T2) */
typedef struct {
    sard_builder *callback; /* required */
    sard_optional_int callbackBatchSize; /* required */
    sard_ints maxSequenceLengths; /* required */
    sard_optional_int resultSize; /* required */
    sard_call_site site;
    sard_values operands; /* T, variadic */
} sard_graphcore_PackedDataBlock_v1_args;
static inline sard_value *sard_graphcore_PackedDataBlock_v1(sard_builder *b,
        const sard_graphcore_PackedDataBlock_v1_args *args) {
    sard_typed_call call = SARD_CALL_("PackedDataBlock", 1);
    call.domain = "ai.graphcore";
    call.variadic = args->operands;
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(callback, GRAPH),
            SARD_SCALAR_ARG_(callbackBatchSize, INT), SARD_LIST_ARG_(maxSequenceLengths, INTS),
            SARD_SCALAR_ARG_(resultSize, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_PackedDataBlock(...) SARD_TYPED_(sard_graphcore_PackedDataBlock_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The lower median, and its flat index over the reduced axes.
 * Outputs: values (N), indices (tensor(int32)) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* N */
} sard_graphcore_ReduceMedian_v1_args;
static inline sard_value *sard_graphcore_ReduceMedian_v1(sard_builder *b,
        const sard_graphcore_ReduceMedian_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMedian", 1);
    call.domain = "ai.graphcore";
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_ReduceMedian(...) SARD_TYPED_(sard_graphcore_ReduceMedian_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The remainder with the sign of B.
 * Outputs: Y (N) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* N */
    sard_value *B; /* N */
} sard_graphcore_Remainder_v1_args;
static inline sard_value *sard_graphcore_Remainder_v1(sard_builder *b,
        const sard_graphcore_Remainder_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Remainder", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Remainder(...) SARD_TYPED_(sard_graphcore_Remainder_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The group's tensors, flattened and joined.
 * Outputs: Y (T) */
typedef struct {
    sard_ints collectiveCommGroup; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_graphcore_ReplicatedAllGather_v1_args;
static inline sard_value *sard_graphcore_ReplicatedAllGather_v1(sard_builder *b,
        const sard_graphcore_ReplicatedAllGather_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ReplicatedAllGather", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_ARG_(__collectiveCommGroup, INTS, args->collectiveCommGroup.items, args->collectiveCommGroup.count));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_ReplicatedAllGather(...) SARD_TYPED_(sard_graphcore_ReplicatedAllGather_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* X, reduced over a group of replicas.
 * Outputs: Y (T) */
typedef struct {
    sard_ints collectiveCommGroup; /* optional */
    sard_optional_int collectiveOperator; /* default 0 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_graphcore_ReplicatedAllReduce_v1_args;
static inline sard_value *sard_graphcore_ReplicatedAllReduce_v1(sard_builder *b,
        const sard_graphcore_ReplicatedAllReduce_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ReplicatedAllReduce", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_ARG_(__collectiveCommGroup, INTS, args->collectiveCommGroup.items, args->collectiveCommGroup.count),
            SARD_ARG_(__collectiveOperator, INT, SARD_IS_SET(args->collectiveOperator) ? &args->collectiveOperator.value : NULL, 1));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_ReplicatedAllReduce(...) SARD_TYPED_(sard_graphcore_ReplicatedAllReduce_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The X of one member of the group.
 * Outputs: Y (T) */
typedef struct {
    sard_ints collectiveCommGroup; /* optional */
    sard_optional_int root; /* default 0 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_graphcore_ReplicatedBroadcast_v1_args;
static inline sard_value *sard_graphcore_ReplicatedBroadcast_v1(sard_builder *b,
        const sard_graphcore_ReplicatedBroadcast_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ReplicatedBroadcast", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_ARG_(__collectiveCommGroup, INTS, args->collectiveCommGroup.items, args->collectiveCommGroup.count),
            SARD_SCALAR_ARG_(root, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_ReplicatedBroadcast(...) SARD_TYPED_(sard_graphcore_ReplicatedBroadcast_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* This replica's part of X, reduced over its group and flattened.
 * Outputs: Y (T) */
typedef struct {
    sard_ints collectiveCommGroup; /* optional */
    sard_optional_int collectiveOperator; /* default 0 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_graphcore_ReplicatedReduceScatter_v1_args;
static inline sard_value *sard_graphcore_ReplicatedReduceScatter_v1(sard_builder *b,
        const sard_graphcore_ReplicatedReduceScatter_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ReplicatedReduceScatter", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_ARG_(__collectiveCommGroup, INTS, args->collectiveCommGroup.items, args->collectiveCommGroup.count),
            SARD_ARG_(__collectiveOperator, INT, SARD_IS_SET(args->collectiveOperator) ? &args->collectiveOperator.value : NULL, 1));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_ReplicatedReduceScatter(...) SARD_TYPED_(sard_graphcore_ReplicatedReduceScatter_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* As in ONNX, to a fixed shape.
 * Outputs: Y (T) */
typedef struct {
    sard_ints shape; /* required */
    sard_call_site site;
    sard_value *X; /* T */
} sard_graphcore_Reshape_v1_args;
static inline sard_value *sard_graphcore_Reshape_v1(sard_builder *b,
        const sard_graphcore_Reshape_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Reshape", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(shape, INTS));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Reshape(...) SARD_TYPED_(sard_graphcore_Reshape_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* X with those axes flipped.
 * Outputs: Y (T) */
typedef struct {
    sard_ints dimensions; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_graphcore_Reverse_v1_args;
static inline sard_value *sard_graphcore_Reverse_v1(sard_builder *b,
        const sard_graphcore_Reverse_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Reverse", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(dimensions, INTS));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Reverse(...) SARD_TYPED_(sard_graphcore_Reverse_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The nearest integer; ties go away from zero.
 * Outputs: Y (F) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* F */
} sard_graphcore_Round_v1_args;
static inline sard_value *sard_graphcore_Round_v1(sard_builder *b,
        const sard_graphcore_Round_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Round", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Round(...) SARD_TYPED_(sard_graphcore_Round_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* scale * X.
 * Outputs: Y (N) */
typedef struct {
    sard_optional_float scale; /* default 1.0 */
    sard_call_site site;
    sard_value *X; /* N */
} sard_graphcore_Scale_v1_args;
static inline sard_value *sard_graphcore_Scale_v1(sard_builder *b,
        const sard_graphcore_Scale_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Scale", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(scale, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Scale(...) SARD_TYPED_(sard_graphcore_Scale_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* s0 * A + s1 * B. An attribute stands in for a scale that is left out.
 * Outputs: Y (N) */
typedef struct {
    sard_optional_float scale0; /* default 1.0 */
    sard_optional_float scale1; /* default 1.0 */
    sard_call_site site;
    sard_value *A; /* N */
    sard_value *B; /* N */
    sard_value *s0; /* N2, optional */
    sard_value *s1; /* N3, optional */
} sard_graphcore_ScaledAdd_v1_args;
static inline sard_value *sard_graphcore_ScaledAdd_v1(sard_builder *b,
        const sard_graphcore_ScaledAdd_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ScaledAdd", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->A, args->B, args->s0, args->s1);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(scale0, FLOAT), SARD_SCALAR_ARG_(scale1, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_ScaledAdd(...) SARD_TYPED_(sard_graphcore_ScaledAdd_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* For each slot along the axis, the sum, max, min, mul or last of the entries sent there.
 * Outputs: Y (S) */
typedef struct {
    sard_optional_int axis_size; /* required */
    sard_optional_int axis; /* default -1 */
    sard_optional_int enable_index_broadcast; /* default 1 */
    sard_optional_int group_size; /* default 1 */
    const char *reduction; /* default "sum" */
    sard_call_site site;
    sard_value *source; /* S */
    sard_value *indices; /* I */
    sard_value *initial; /* S, optional */
} sard_graphcore_ScatterReduce_v1_args;
static inline sard_value *sard_graphcore_ScatterReduce_v1(sard_builder *b,
        const sard_graphcore_ScatterReduce_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ScatterReduce", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->source, args->indices, args->initial);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis_size, INT), SARD_SCALAR_ARG_(axis, INT),
            SARD_SCALAR_ARG_(enable_index_broadcast, INT), SARD_SCALAR_ARG_(group_size, INT),
            SARD_POINTER_ARG_(reduction, STRING));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_ScatterReduce(...) SARD_TYPED_(sard_graphcore_ScatterReduce_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The target, with runs of the source's rows copied into it.
 * Outputs: Y (T) */
typedef struct {
    sard_optional_int zeroUnused; /* default 0 */
    sard_call_site site;
    sard_value *source; /* T */
    sard_value *target; /* T */
    sard_value *counts; /* I */
    sard_value *source_offsets; /* I2 */
    sard_value *target_offsets; /* I3 */
} sard_graphcore_SequenceSlice_v1_args;
static inline sard_value *sard_graphcore_SequenceSlice_v1(sard_builder *b,
        const sard_graphcore_SequenceSlice_v1_args *args) {
    sard_typed_call call = SARD_CALL_("SequenceSlice", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->source, args->target, args->counts, args->source_offsets,
            args->target_offsets);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(zeroUnused, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_SequenceSlice(...) SARD_TYPED_(sard_graphcore_SequenceSlice_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* Dropout with a mask of this shape, broadcast to X.
 * Outputs: Y (F) */
typedef struct {
    sard_ints shape; /* required */
    sard_optional_float ratio; /* default 0.5 */
    sard_call_site site;
    sard_value *X; /* F */
} sard_graphcore_ShapedDropout_v1_args;
static inline sard_value *sard_graphcore_ShapedDropout_v1(sard_builder *b,
        const sard_graphcore_ShapedDropout_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ShapedDropout", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(shape, INTS), SARD_SCALAR_ARG_(ratio, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_ShapedDropout(...) SARD_TYPED_(sard_graphcore_ShapedDropout_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* As at opset 1.
 * Outputs: Y (T) */
typedef struct {
    sard_ints ends; /* required */
    sard_ints starts; /* required */
    sard_ints axes; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_graphcore_Slice_v1_args;
static inline sard_value *sard_graphcore_Slice_v1(sard_builder *b,
        const sard_graphcore_Slice_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Slice", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(ends, INTS), SARD_LIST_ARG_(starts, INTS),
            SARD_LIST_ARG_(axes, INTS));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Slice(...) SARD_TYPED_(sard_graphcore_Slice_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* X sorted along an axis. It is always stable.
 * Outputs: values (N), indices (tensor(int32)) */
typedef struct {
    sard_optional_int axis; /* default -1 */
    sard_optional_int descending; /* default 0 */
    sard_optional_int stable; /* default 0 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* N */
} sard_graphcore_Sort_v1_args;
static inline sard_value *sard_graphcore_Sort_v1(sard_builder *b,
        const sard_graphcore_Sort_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Sort", 1);
    call.domain = "ai.graphcore";
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(descending, INT),
            SARD_SCALAR_ARG_(stable, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Sort(...) SARD_TYPED_(sard_graphcore_Sort_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* The B-spline products for each edge, and the weights that they belong to.
 * Outputs: basis (F), indices (tensor(int32)) */
typedef struct {
    sard_optional_int degree; /* default 0 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *pseudo; /* F */
    sard_value *kernel_size; /* I */
    sard_value *is_open; /* B */
} sard_graphcore_SplineBasis_v1_args;
static inline sard_value *sard_graphcore_SplineBasis_v1(sard_builder *b,
        const sard_graphcore_SplineBasis_v1_args *args) {
    sard_typed_call call = SARD_CALL_("SplineBasis", 1);
    call.domain = "ai.graphcore";
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->pseudo, args->kernel_size, args->is_open);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(degree, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_SplineBasis(...) SARD_TYPED_(sard_graphcore_SplineBasis_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* Each edge's features times its blend of the weights.
 * Outputs: Y (F) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* F */
    sard_value *weights; /* F */
    sard_value *basis; /* F */
    sard_value *indices; /* I */
} sard_graphcore_SplineWeighting_v1_args;
static inline sard_value *sard_graphcore_SplineWeighting_v1(sard_builder *b,
        const sard_graphcore_SplineWeighting_v1_args *args) {
    sard_typed_call call = SARD_CALL_("SplineWeighting", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X, args->weights, args->basis, args->indices);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_SplineWeighting(...) SARD_TYPED_(sard_graphcore_SplineWeighting_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* Every stride-th element along each axis.
 * Outputs: Y (T) */
typedef struct {
    sard_ints strides; /* required */
    sard_call_site site;
    sard_value *X; /* T */
} sard_graphcore_Subsample_v1_args;
static inline sard_value *sard_graphcore_Subsample_v1(sard_builder *b,
        const sard_graphcore_Subsample_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Subsample", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Subsample(...) SARD_TYPED_(sard_graphcore_Subsample_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* X * sigmoid(X).
 * Outputs: Y (F) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* F */
} sard_graphcore_Swish_v1_args;
static inline sard_value *sard_graphcore_Swish_v1(sard_builder *b,
        const sard_graphcore_Swish_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Swish", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_graphcore_Swish(...) SARD_TYPED_(sard_graphcore_Swish_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

/* X. It is a hint for other hardware.
 * Outputs: Y (T) */
typedef struct {
    sard_optional_int remap_type; /* default 0 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_graphcore_TensorRemap_v1_args;
static inline sard_value *sard_graphcore_TensorRemap_v1(sard_builder *b,
        const sard_graphcore_TensorRemap_v1_args *args) {
    sard_typed_call call = SARD_CALL_("TensorRemap", 1);
    call.domain = "ai.graphcore";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(remap_type, INT));
    return sard_op_typed(b, &call);
}
#define sard_graphcore_TensorRemap(...) SARD_TYPED_(sard_graphcore_TensorRemap_v1, SARD_GRAPHCORE_OPSET, __VA_ARGS__, )

#endif
