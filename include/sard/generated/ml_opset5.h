/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ai.onnx.ml opset 5. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_ML_OPSET5_H
#define SARD_GENERATED_ML_OPSET5_H

#include <sard/generated/ml_opset4.h>

#undef SARD_ML_OPSET
#define SARD_ML_OPSET 5

/* https://onnx.ai/onnx/operators/onnx_aionnxml_TreeEnsemble.html#l-onnx-opai-onnx-ml-treeensemble-5
 * Outputs: Y (T) */
typedef struct {
    sard_ints leaf_targetids; /* required */
    const sard_tensor *leaf_weights; /* required */
    sard_ints nodes_falseleafs; /* required */
    sard_ints nodes_falsenodeids; /* required */
    sard_ints nodes_featureids; /* required */
    const sard_tensor *nodes_modes; /* required */
    const sard_tensor *nodes_splits; /* required */
    sard_ints nodes_trueleafs; /* required */
    sard_ints nodes_truenodeids; /* required */
    sard_ints tree_roots; /* required */
    sard_optional_int aggregate_function; /* default 1 */
    const sard_tensor *membership_values; /* optional */
    sard_optional_int n_targets; /* optional */
    const sard_tensor *nodes_hitrates; /* optional */
    sard_ints nodes_missing_value_tracks_true; /* optional */
    sard_optional_int post_transform; /* default 0 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_ml_TreeEnsemble_v5_args;
static inline sard_value *sard_ml_TreeEnsemble_v5(sard_builder *b,
        const sard_ml_TreeEnsemble_v5_args *args) {
    sard_typed_call call = SARD_CALL_("TreeEnsemble", 5);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(leaf_targetids, INTS),
            SARD_POINTER_ARG_(leaf_weights, TENSOR), SARD_LIST_ARG_(nodes_falseleafs, INTS),
            SARD_LIST_ARG_(nodes_falsenodeids, INTS), SARD_LIST_ARG_(nodes_featureids, INTS),
            SARD_POINTER_ARG_(nodes_modes, TENSOR), SARD_POINTER_ARG_(nodes_splits, TENSOR),
            SARD_LIST_ARG_(nodes_trueleafs, INTS), SARD_LIST_ARG_(nodes_truenodeids, INTS),
            SARD_LIST_ARG_(tree_roots, INTS), SARD_SCALAR_ARG_(aggregate_function, INT),
            SARD_POINTER_ARG_(membership_values, TENSOR), SARD_SCALAR_ARG_(n_targets, INT),
            SARD_POINTER_ARG_(nodes_hitrates, TENSOR),
            SARD_LIST_ARG_(nodes_missing_value_tracks_true, INTS),
            SARD_SCALAR_ARG_(post_transform, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ml_TreeEnsemble
#define sard_ml_TreeEnsemble(...) SARD_TYPED_(sard_ml_TreeEnsemble_v5, SARD_ML_OPSET, __VA_ARGS__, )

#undef sard_ml_TreeEnsembleClassifier
#define sard_ml_TreeEnsembleClassifier(...) sard_ml_TreeEnsembleClassifier_is_deprecated_from_opset_5

#undef sard_ml_TreeEnsembleRegressor
#define sard_ml_TreeEnsembleRegressor(...) sard_ml_TreeEnsembleRegressor_is_deprecated_from_opset_5

#endif
