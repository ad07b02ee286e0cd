/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit. */
#ifndef SARD_OPS_GRAPHCORE_GENERATED_SCHEMAS_H
#define SARD_OPS_GRAPHCORE_GENERATED_SCHEMAS_H

#include "ir/schema.h"

extern const Schema GRAPHCORE_Abort;
extern const Schema GRAPHCORE_AddBias;
extern const Schema GRAPHCORE_Atan2;
extern const Schema GRAPHCORE_BatchNormalization;
extern const Schema GRAPHCORE_BinaryConstScalar;
extern const Schema GRAPHCORE_BitwiseAnd;
extern const Schema GRAPHCORE_BitwiseNot;
extern const Schema GRAPHCORE_BitwiseOr;
extern const Schema GRAPHCORE_BitwiseXnor;
extern const Schema GRAPHCORE_BitwiseXor;
extern const Schema GRAPHCORE_Bucketize;
extern const Schema GRAPHCORE_Call;
extern const Schema GRAPHCORE_CopyVarUpdate;
extern const Schema GRAPHCORE_Ctc;
extern const Schema GRAPHCORE_CtcBeamSearchDecoder;
extern const Schema GRAPHCORE_DepthToSpace;
extern const Schema GRAPHCORE_Detach;
extern const Schema GRAPHCORE_DynamicAdd;
extern const Schema GRAPHCORE_DynamicSlice;
extern const Schema GRAPHCORE_DynamicUpdate;
extern const Schema GRAPHCORE_DynamicZero;
extern const Schema GRAPHCORE_Expm1;
extern const Schema GRAPHCORE_Fmod;
extern const Schema GRAPHCORE_Gelu;
extern const Schema GRAPHCORE_GeluErf;
extern const Schema GRAPHCORE_GroupNormalization;
extern const Schema GRAPHCORE_GroupedGather;
extern const Schema GRAPHCORE_IdentityLoss;
extern const Schema GRAPHCORE_IncrementMod;
extern const Schema GRAPHCORE_Init;
extern const Schema GRAPHCORE_L1;
extern const Schema GRAPHCORE_LSTM;
extern const Schema GRAPHCORE_Log1p;
extern const Schema GRAPHCORE_MultiConv;
extern const Schema GRAPHCORE_NearbyInt;
extern const Schema GRAPHCORE_Nll;
extern const Schema GRAPHCORE_Nop;
extern const Schema GRAPHCORE_NormalizeImage;
extern const Schema GRAPHCORE_PackedDataBlock;
extern const Schema GRAPHCORE_ReduceMedian;
extern const Schema GRAPHCORE_Remainder;
extern const Schema GRAPHCORE_ReplicatedAllGather;
extern const Schema GRAPHCORE_ReplicatedAllReduce;
extern const Schema GRAPHCORE_ReplicatedBroadcast;
extern const Schema GRAPHCORE_ReplicatedReduceScatter;
extern const Schema GRAPHCORE_Reshape;
extern const Schema GRAPHCORE_Reverse;
extern const Schema GRAPHCORE_Round;
extern const Schema GRAPHCORE_Scale;
extern const Schema GRAPHCORE_ScaledAdd;
extern const Schema GRAPHCORE_ScatterReduce;
extern const Schema GRAPHCORE_SequenceSlice;
extern const Schema GRAPHCORE_ShapedDropout;
extern const Schema GRAPHCORE_Slice;
extern const Schema GRAPHCORE_Sort;
extern const Schema GRAPHCORE_SplineBasis;
extern const Schema GRAPHCORE_SplineWeighting;
extern const Schema GRAPHCORE_Subsample;
extern const Schema GRAPHCORE_Swish;
extern const Schema GRAPHCORE_TensorRemap;

#endif
