/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ai.onnx.ml opset 3. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_ML_OPSET3_H
#define SARD_GENERATED_ML_OPSET3_H

#include <sard/generated/ml_opset2.h>

#undef SARD_ML_OPSET
#define SARD_ML_OPSET 3

/* https://onnx.ai/onnx/operators/onnx_aionnxml_TreeEnsembleClassifier.html#l-onnx-opai-onnx-ml-treeensembleclassifier-3
 * Outputs: Y (T2), Z (tensor(float)) */
typedef struct {
    sard_floats base_values; /* optional */
    const sard_tensor *base_values_as_tensor; /* optional */
    sard_ints class_ids; /* optional */
    sard_ints class_nodeids; /* optional */
    sard_ints class_treeids; /* optional */
    sard_floats class_weights; /* optional */
    const sard_tensor *class_weights_as_tensor; /* optional */
    sard_ints classlabels_int64s; /* optional */
    sard_names classlabels_strings; /* optional */
    sard_ints nodes_falsenodeids; /* optional */
    sard_ints nodes_featureids; /* optional */
    sard_floats nodes_hitrates; /* optional */
    const sard_tensor *nodes_hitrates_as_tensor; /* optional */
    sard_ints nodes_missing_value_tracks_true; /* optional */
    sard_names nodes_modes; /* optional */
    sard_ints nodes_nodeids; /* optional */
    sard_ints nodes_treeids; /* optional */
    sard_ints nodes_truenodeids; /* optional */
    sard_floats nodes_values; /* optional */
    const sard_tensor *nodes_values_as_tensor; /* optional */
    const char *post_transform; /* default "NONE" */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T1 */
} sard_ml_TreeEnsembleClassifier_v3_args;
static inline sard_value *sard_ml_TreeEnsembleClassifier_v3(sard_builder *b,
        const sard_ml_TreeEnsembleClassifier_v3_args *args) {
    sard_typed_call call = SARD_CALL_("TreeEnsembleClassifier", 3);
    call.domain = "ai.onnx.ml";
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(base_values, FLOATS),
            SARD_POINTER_ARG_(base_values_as_tensor, TENSOR), SARD_LIST_ARG_(class_ids, INTS),
            SARD_LIST_ARG_(class_nodeids, INTS), SARD_LIST_ARG_(class_treeids, INTS),
            SARD_LIST_ARG_(class_weights, FLOATS),
            SARD_POINTER_ARG_(class_weights_as_tensor, TENSOR),
            SARD_LIST_ARG_(classlabels_int64s, INTS), SARD_LIST_ARG_(classlabels_strings, STRINGS),
            SARD_LIST_ARG_(nodes_falsenodeids, INTS), SARD_LIST_ARG_(nodes_featureids, INTS),
            SARD_LIST_ARG_(nodes_hitrates, FLOATS),
            SARD_POINTER_ARG_(nodes_hitrates_as_tensor, TENSOR),
            SARD_LIST_ARG_(nodes_missing_value_tracks_true, INTS),
            SARD_LIST_ARG_(nodes_modes, STRINGS), SARD_LIST_ARG_(nodes_nodeids, INTS),
            SARD_LIST_ARG_(nodes_treeids, INTS), SARD_LIST_ARG_(nodes_truenodeids, INTS),
            SARD_LIST_ARG_(nodes_values, FLOATS), SARD_POINTER_ARG_(nodes_values_as_tensor, TENSOR),
            SARD_POINTER_ARG_(post_transform, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_ml_TreeEnsembleClassifier
#define sard_ml_TreeEnsembleClassifier(...) SARD_TYPED_(sard_ml_TreeEnsembleClassifier_v3, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_TreeEnsembleRegressor.html#l-onnx-opai-onnx-ml-treeensembleregressor-3
 * Outputs: Y (tensor(float)) */
typedef struct {
    const char *aggregate_function; /* default "SUM" */
    sard_floats base_values; /* optional */
    const sard_tensor *base_values_as_tensor; /* optional */
    sard_optional_int n_targets; /* optional */
    sard_ints nodes_falsenodeids; /* optional */
    sard_ints nodes_featureids; /* optional */
    sard_floats nodes_hitrates; /* optional */
    const sard_tensor *nodes_hitrates_as_tensor; /* optional */
    sard_ints nodes_missing_value_tracks_true; /* optional */
    sard_names nodes_modes; /* optional */
    sard_ints nodes_nodeids; /* optional */
    sard_ints nodes_treeids; /* optional */
    sard_ints nodes_truenodeids; /* optional */
    sard_floats nodes_values; /* optional */
    const sard_tensor *nodes_values_as_tensor; /* optional */
    const char *post_transform; /* default "NONE" */
    sard_ints target_ids; /* optional */
    sard_ints target_nodeids; /* optional */
    sard_ints target_treeids; /* optional */
    sard_floats target_weights; /* optional */
    const sard_tensor *target_weights_as_tensor; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_ml_TreeEnsembleRegressor_v3_args;
static inline sard_value *sard_ml_TreeEnsembleRegressor_v3(sard_builder *b,
        const sard_ml_TreeEnsembleRegressor_v3_args *args) {
    sard_typed_call call = SARD_CALL_("TreeEnsembleRegressor", 3);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(aggregate_function, STRING),
            SARD_LIST_ARG_(base_values, FLOATS), SARD_POINTER_ARG_(base_values_as_tensor, TENSOR),
            SARD_SCALAR_ARG_(n_targets, INT), SARD_LIST_ARG_(nodes_falsenodeids, INTS),
            SARD_LIST_ARG_(nodes_featureids, INTS), SARD_LIST_ARG_(nodes_hitrates, FLOATS),
            SARD_POINTER_ARG_(nodes_hitrates_as_tensor, TENSOR),
            SARD_LIST_ARG_(nodes_missing_value_tracks_true, INTS),
            SARD_LIST_ARG_(nodes_modes, STRINGS), SARD_LIST_ARG_(nodes_nodeids, INTS),
            SARD_LIST_ARG_(nodes_treeids, INTS), SARD_LIST_ARG_(nodes_truenodeids, INTS),
            SARD_LIST_ARG_(nodes_values, FLOATS), SARD_POINTER_ARG_(nodes_values_as_tensor, TENSOR),
            SARD_POINTER_ARG_(post_transform, STRING), SARD_LIST_ARG_(target_ids, INTS),
            SARD_LIST_ARG_(target_nodeids, INTS), SARD_LIST_ARG_(target_treeids, INTS),
            SARD_LIST_ARG_(target_weights, FLOATS),
            SARD_POINTER_ARG_(target_weights_as_tensor, TENSOR));
    return sard_op_typed(b, &call);
}
#undef sard_ml_TreeEnsembleRegressor
#define sard_ml_TreeEnsembleRegressor(...) SARD_TYPED_(sard_ml_TreeEnsembleRegressor_v3, SARD_ML_OPSET, __VA_ARGS__, )

#endif
