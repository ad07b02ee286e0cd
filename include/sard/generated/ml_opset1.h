/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ai.onnx.ml opset 1. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_ML_OPSET1_H
#define SARD_GENERATED_ML_OPSET1_H

#include <sard/typed.h>

#define SARD_ML_OPSET 1

/* https://onnx.ai/onnx/operators/onnx_aionnxml_ArrayFeatureExtractor.html#l-onnx-opai-onnx-ml-arrayfeatureextractor-1
 * Outputs: Z (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *Y; /* tensor(int64) */
} sard_ml_ArrayFeatureExtractor_v1_args;
static inline sard_value *sard_ml_ArrayFeatureExtractor_v1(sard_builder *b,
        const sard_ml_ArrayFeatureExtractor_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ArrayFeatureExtractor", 1);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X, args->Y);
    return sard_op_typed(b, &call);
}
#define sard_ml_ArrayFeatureExtractor(...) SARD_TYPED_(sard_ml_ArrayFeatureExtractor_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_Binarizer.html#l-onnx-opai-onnx-ml-binarizer-1
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float threshold; /* default 0.0 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_ml_Binarizer_v1_args;
static inline sard_value *sard_ml_Binarizer_v1(sard_builder *b,
        const sard_ml_Binarizer_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Binarizer", 1);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(threshold, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_ml_Binarizer(...) SARD_TYPED_(sard_ml_Binarizer_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_CastMap.html#l-onnx-opai-onnx-ml-castmap-1
 * Outputs: Y (T2) */
typedef struct {
    const char *cast_to; /* default "TO_FLOAT" */
    const char *map_form; /* default "DENSE" */
    sard_optional_int max_map; /* default 1 */
    sard_call_site site;
    sard_value *X; /* T1 */
} sard_ml_CastMap_v1_args;
static inline sard_value *sard_ml_CastMap_v1(sard_builder *b, const sard_ml_CastMap_v1_args *args) {
    sard_typed_call call = SARD_CALL_("CastMap", 1);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(cast_to, STRING), SARD_POINTER_ARG_(map_form, STRING),
            SARD_SCALAR_ARG_(max_map, INT));
    return sard_op_typed(b, &call);
}
#define sard_ml_CastMap(...) SARD_TYPED_(sard_ml_CastMap_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_CategoryMapper.html#l-onnx-opai-onnx-ml-categorymapper-1
 * Outputs: Y (T2) */
typedef struct {
    sard_ints cats_int64s; /* optional */
    sard_names cats_strings; /* optional */
    sard_optional_int default_int64; /* default -1 */
    const char *default_string; /* default "_Unused" */
    sard_call_site site;
    sard_value *X; /* T1 */
} sard_ml_CategoryMapper_v1_args;
static inline sard_value *sard_ml_CategoryMapper_v1(sard_builder *b,
        const sard_ml_CategoryMapper_v1_args *args) {
    sard_typed_call call = SARD_CALL_("CategoryMapper", 1);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(cats_int64s, INTS), SARD_LIST_ARG_(cats_strings, STRINGS),
            SARD_SCALAR_ARG_(default_int64, INT), SARD_POINTER_ARG_(default_string, STRING));
    return sard_op_typed(b, &call);
}
#define sard_ml_CategoryMapper(...) SARD_TYPED_(sard_ml_CategoryMapper_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_DictVectorizer.html#l-onnx-opai-onnx-ml-dictvectorizer-1
 * Outputs: Y (T2) */
typedef struct {
    sard_ints int64_vocabulary; /* optional */
    sard_names string_vocabulary; /* optional */
    sard_call_site site;
    sard_value *X; /* T1 */
} sard_ml_DictVectorizer_v1_args;
static inline sard_value *sard_ml_DictVectorizer_v1(sard_builder *b,
        const sard_ml_DictVectorizer_v1_args *args) {
    sard_typed_call call = SARD_CALL_("DictVectorizer", 1);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(int64_vocabulary, INTS),
            SARD_LIST_ARG_(string_vocabulary, STRINGS));
    return sard_op_typed(b, &call);
}
#define sard_ml_DictVectorizer(...) SARD_TYPED_(sard_ml_DictVectorizer_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_FeatureVectorizer.html#l-onnx-opai-onnx-ml-featurevectorizer-1
 * Outputs: Y (tensor(float)) */
typedef struct {
    sard_ints inputdimensions; /* optional */
    sard_call_site site;
    sard_values X; /* T1, variadic */
} sard_ml_FeatureVectorizer_v1_args;
static inline sard_value *sard_ml_FeatureVectorizer_v1(sard_builder *b,
        const sard_ml_FeatureVectorizer_v1_args *args) {
    sard_typed_call call = SARD_CALL_("FeatureVectorizer", 1);
    call.domain = "ai.onnx.ml";
    call.variadic = args->X;
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(inputdimensions, INTS));
    return sard_op_typed(b, &call);
}
#define sard_ml_FeatureVectorizer(...) SARD_TYPED_(sard_ml_FeatureVectorizer_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_Imputer.html#l-onnx-opai-onnx-ml-imputer-1
 * Outputs: Y (T) */
typedef struct {
    sard_floats imputed_value_floats; /* optional */
    sard_ints imputed_value_int64s; /* optional */
    sard_optional_float replaced_value_float; /* default 0.0 */
    sard_optional_int replaced_value_int64; /* default 0 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_ml_Imputer_v1_args;
static inline sard_value *sard_ml_Imputer_v1(sard_builder *b, const sard_ml_Imputer_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Imputer", 1);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(imputed_value_floats, FLOATS),
            SARD_LIST_ARG_(imputed_value_int64s, INTS),
            SARD_SCALAR_ARG_(replaced_value_float, FLOAT),
            SARD_SCALAR_ARG_(replaced_value_int64, INT));
    return sard_op_typed(b, &call);
}
#define sard_ml_Imputer(...) SARD_TYPED_(sard_ml_Imputer_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_LabelEncoder.html#l-onnx-opai-onnx-ml-labelencoder-1
 * Outputs: Y (T2) */
typedef struct {
    sard_names classes_strings; /* optional */
    sard_optional_int default_int64; /* default -1 */
    const char *default_string; /* default "_Unused" */
    sard_call_site site;
    sard_value *X; /* T1 */
} sard_ml_LabelEncoder_v1_args;
static inline sard_value *sard_ml_LabelEncoder_v1(sard_builder *b,
        const sard_ml_LabelEncoder_v1_args *args) {
    sard_typed_call call = SARD_CALL_("LabelEncoder", 1);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(classes_strings, STRINGS),
            SARD_SCALAR_ARG_(default_int64, INT), SARD_POINTER_ARG_(default_string, STRING));
    return sard_op_typed(b, &call);
}
#define sard_ml_LabelEncoder(...) SARD_TYPED_(sard_ml_LabelEncoder_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_LinearClassifier.html#l-onnx-opai-onnx-ml-linearclassifier-1
 * Outputs: Y (T2), Z (tensor(float)) */
typedef struct {
    sard_floats coefficients; /* required */
    sard_ints classlabels_ints; /* optional */
    sard_names classlabels_strings; /* optional */
    sard_floats intercepts; /* optional */
    sard_optional_int multi_class; /* default 0 */
    const char *post_transform; /* default "NONE" */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T1 */
} sard_ml_LinearClassifier_v1_args;
static inline sard_value *sard_ml_LinearClassifier_v1(sard_builder *b,
        const sard_ml_LinearClassifier_v1_args *args) {
    sard_typed_call call = SARD_CALL_("LinearClassifier", 1);
    call.domain = "ai.onnx.ml";
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(coefficients, FLOATS),
            SARD_LIST_ARG_(classlabels_ints, INTS), SARD_LIST_ARG_(classlabels_strings, STRINGS),
            SARD_LIST_ARG_(intercepts, FLOATS), SARD_SCALAR_ARG_(multi_class, INT),
            SARD_POINTER_ARG_(post_transform, STRING));
    return sard_op_typed(b, &call);
}
#define sard_ml_LinearClassifier(...) SARD_TYPED_(sard_ml_LinearClassifier_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_LinearRegressor.html#l-onnx-opai-onnx-ml-linearregressor-1
 * Outputs: Y (tensor(float)) */
typedef struct {
    sard_floats coefficients; /* optional */
    sard_floats intercepts; /* optional */
    const char *post_transform; /* default "NONE" */
    sard_optional_int targets; /* default 1 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_ml_LinearRegressor_v1_args;
static inline sard_value *sard_ml_LinearRegressor_v1(sard_builder *b,
        const sard_ml_LinearRegressor_v1_args *args) {
    sard_typed_call call = SARD_CALL_("LinearRegressor", 1);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(coefficients, FLOATS), SARD_LIST_ARG_(intercepts, FLOATS),
            SARD_POINTER_ARG_(post_transform, STRING), SARD_SCALAR_ARG_(targets, INT));
    return sard_op_typed(b, &call);
}
#define sard_ml_LinearRegressor(...) SARD_TYPED_(sard_ml_LinearRegressor_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_Normalizer.html#l-onnx-opai-onnx-ml-normalizer-1
 * Outputs: Y (tensor(float)) */
typedef struct {
    const char *norm; /* default "MAX" */
    sard_call_site site;
    sard_value *X; /* T */
} sard_ml_Normalizer_v1_args;
static inline sard_value *sard_ml_Normalizer_v1(sard_builder *b,
        const sard_ml_Normalizer_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Normalizer", 1);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(norm, STRING));
    return sard_op_typed(b, &call);
}
#define sard_ml_Normalizer(...) SARD_TYPED_(sard_ml_Normalizer_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_OneHotEncoder.html#l-onnx-opai-onnx-ml-onehotencoder-1
 * Outputs: Y (tensor(float)) */
typedef struct {
    sard_ints cats_int64s; /* optional */
    sard_names cats_strings; /* optional */
    sard_optional_int zeros; /* default 1 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_ml_OneHotEncoder_v1_args;
static inline sard_value *sard_ml_OneHotEncoder_v1(sard_builder *b,
        const sard_ml_OneHotEncoder_v1_args *args) {
    sard_typed_call call = SARD_CALL_("OneHotEncoder", 1);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(cats_int64s, INTS), SARD_LIST_ARG_(cats_strings, STRINGS),
            SARD_SCALAR_ARG_(zeros, INT));
    return sard_op_typed(b, &call);
}
#define sard_ml_OneHotEncoder(...) SARD_TYPED_(sard_ml_OneHotEncoder_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_SVMClassifier.html#l-onnx-opai-onnx-ml-svmclassifier-1
 * Outputs: Y (T2), Z (tensor(float)) */
typedef struct {
    sard_ints classlabels_ints; /* optional */
    sard_names classlabels_strings; /* optional */
    sard_floats coefficients; /* optional */
    sard_floats kernel_params; /* optional */
    const char *kernel_type; /* default "LINEAR" */
    const char *post_transform; /* default "NONE" */
    sard_floats prob_a; /* optional */
    sard_floats prob_b; /* optional */
    sard_floats rho; /* optional */
    sard_floats support_vectors; /* optional */
    sard_ints vectors_per_class; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T1 */
} sard_ml_SVMClassifier_v1_args;
static inline sard_value *sard_ml_SVMClassifier_v1(sard_builder *b,
        const sard_ml_SVMClassifier_v1_args *args) {
    sard_typed_call call = SARD_CALL_("SVMClassifier", 1);
    call.domain = "ai.onnx.ml";
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(classlabels_ints, INTS),
            SARD_LIST_ARG_(classlabels_strings, STRINGS), SARD_LIST_ARG_(coefficients, FLOATS),
            SARD_LIST_ARG_(kernel_params, FLOATS), SARD_POINTER_ARG_(kernel_type, STRING),
            SARD_POINTER_ARG_(post_transform, STRING), SARD_LIST_ARG_(prob_a, FLOATS),
            SARD_LIST_ARG_(prob_b, FLOATS), SARD_LIST_ARG_(rho, FLOATS),
            SARD_LIST_ARG_(support_vectors, FLOATS), SARD_LIST_ARG_(vectors_per_class, INTS));
    return sard_op_typed(b, &call);
}
#define sard_ml_SVMClassifier(...) SARD_TYPED_(sard_ml_SVMClassifier_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_SVMRegressor.html#l-onnx-opai-onnx-ml-svmregressor-1
 * Outputs: Y (tensor(float)) */
typedef struct {
    sard_floats coefficients; /* optional */
    sard_floats kernel_params; /* optional */
    const char *kernel_type; /* default "LINEAR" */
    sard_optional_int n_supports; /* default 0 */
    sard_optional_int one_class; /* default 0 */
    const char *post_transform; /* default "NONE" */
    sard_floats rho; /* optional */
    sard_floats support_vectors; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_ml_SVMRegressor_v1_args;
static inline sard_value *sard_ml_SVMRegressor_v1(sard_builder *b,
        const sard_ml_SVMRegressor_v1_args *args) {
    sard_typed_call call = SARD_CALL_("SVMRegressor", 1);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(coefficients, FLOATS),
            SARD_LIST_ARG_(kernel_params, FLOATS), SARD_POINTER_ARG_(kernel_type, STRING),
            SARD_SCALAR_ARG_(n_supports, INT), SARD_SCALAR_ARG_(one_class, INT),
            SARD_POINTER_ARG_(post_transform, STRING), SARD_LIST_ARG_(rho, FLOATS),
            SARD_LIST_ARG_(support_vectors, FLOATS));
    return sard_op_typed(b, &call);
}
#define sard_ml_SVMRegressor(...) SARD_TYPED_(sard_ml_SVMRegressor_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_Scaler.html#l-onnx-opai-onnx-ml-scaler-1
 * Outputs: Y (tensor(float)) */
typedef struct {
    sard_floats offset; /* optional */
    sard_floats scale; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_ml_Scaler_v1_args;
static inline sard_value *sard_ml_Scaler_v1(sard_builder *b, const sard_ml_Scaler_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Scaler", 1);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(offset, FLOATS), SARD_LIST_ARG_(scale, FLOATS));
    return sard_op_typed(b, &call);
}
#define sard_ml_Scaler(...) SARD_TYPED_(sard_ml_Scaler_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_TreeEnsembleClassifier.html#l-onnx-opai-onnx-ml-treeensembleclassifier-1
 * Outputs: Y (T2), Z (tensor(float)) */
typedef struct {
    sard_floats base_values; /* optional */
    sard_ints class_ids; /* optional */
    sard_ints class_nodeids; /* optional */
    sard_ints class_treeids; /* optional */
    sard_floats class_weights; /* optional */
    sard_ints classlabels_int64s; /* optional */
    sard_names classlabels_strings; /* optional */
    sard_ints nodes_falsenodeids; /* optional */
    sard_ints nodes_featureids; /* optional */
    sard_floats nodes_hitrates; /* optional */
    sard_ints nodes_missing_value_tracks_true; /* optional */
    sard_names nodes_modes; /* optional */
    sard_ints nodes_nodeids; /* optional */
    sard_ints nodes_treeids; /* optional */
    sard_ints nodes_truenodeids; /* optional */
    sard_floats nodes_values; /* optional */
    const char *post_transform; /* default "NONE" */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T1 */
} sard_ml_TreeEnsembleClassifier_v1_args;
static inline sard_value *sard_ml_TreeEnsembleClassifier_v1(sard_builder *b,
        const sard_ml_TreeEnsembleClassifier_v1_args *args) {
    sard_typed_call call = SARD_CALL_("TreeEnsembleClassifier", 1);
    call.domain = "ai.onnx.ml";
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(base_values, FLOATS), SARD_LIST_ARG_(class_ids, INTS),
            SARD_LIST_ARG_(class_nodeids, INTS), SARD_LIST_ARG_(class_treeids, INTS),
            SARD_LIST_ARG_(class_weights, FLOATS), SARD_LIST_ARG_(classlabels_int64s, INTS),
            SARD_LIST_ARG_(classlabels_strings, STRINGS), SARD_LIST_ARG_(nodes_falsenodeids, INTS),
            SARD_LIST_ARG_(nodes_featureids, INTS), SARD_LIST_ARG_(nodes_hitrates, FLOATS),
            SARD_LIST_ARG_(nodes_missing_value_tracks_true, INTS),
            SARD_LIST_ARG_(nodes_modes, STRINGS), SARD_LIST_ARG_(nodes_nodeids, INTS),
            SARD_LIST_ARG_(nodes_treeids, INTS), SARD_LIST_ARG_(nodes_truenodeids, INTS),
            SARD_LIST_ARG_(nodes_values, FLOATS), SARD_POINTER_ARG_(post_transform, STRING));
    return sard_op_typed(b, &call);
}
#define sard_ml_TreeEnsembleClassifier(...) SARD_TYPED_(sard_ml_TreeEnsembleClassifier_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_TreeEnsembleRegressor.html#l-onnx-opai-onnx-ml-treeensembleregressor-1
 * Outputs: Y (tensor(float)) */
typedef struct {
    const char *aggregate_function; /* default "SUM" */
    sard_floats base_values; /* optional */
    sard_optional_int n_targets; /* optional */
    sard_ints nodes_falsenodeids; /* optional */
    sard_ints nodes_featureids; /* optional */
    sard_floats nodes_hitrates; /* optional */
    sard_ints nodes_missing_value_tracks_true; /* optional */
    sard_names nodes_modes; /* optional */
    sard_ints nodes_nodeids; /* optional */
    sard_ints nodes_treeids; /* optional */
    sard_ints nodes_truenodeids; /* optional */
    sard_floats nodes_values; /* optional */
    const char *post_transform; /* default "NONE" */
    sard_ints target_ids; /* optional */
    sard_ints target_nodeids; /* optional */
    sard_ints target_treeids; /* optional */
    sard_floats target_weights; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_ml_TreeEnsembleRegressor_v1_args;
static inline sard_value *sard_ml_TreeEnsembleRegressor_v1(sard_builder *b,
        const sard_ml_TreeEnsembleRegressor_v1_args *args) {
    sard_typed_call call = SARD_CALL_("TreeEnsembleRegressor", 1);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(aggregate_function, STRING),
            SARD_LIST_ARG_(base_values, FLOATS), SARD_SCALAR_ARG_(n_targets, INT),
            SARD_LIST_ARG_(nodes_falsenodeids, INTS), SARD_LIST_ARG_(nodes_featureids, INTS),
            SARD_LIST_ARG_(nodes_hitrates, FLOATS),
            SARD_LIST_ARG_(nodes_missing_value_tracks_true, INTS),
            SARD_LIST_ARG_(nodes_modes, STRINGS), SARD_LIST_ARG_(nodes_nodeids, INTS),
            SARD_LIST_ARG_(nodes_treeids, INTS), SARD_LIST_ARG_(nodes_truenodeids, INTS),
            SARD_LIST_ARG_(nodes_values, FLOATS), SARD_POINTER_ARG_(post_transform, STRING),
            SARD_LIST_ARG_(target_ids, INTS), SARD_LIST_ARG_(target_nodeids, INTS),
            SARD_LIST_ARG_(target_treeids, INTS), SARD_LIST_ARG_(target_weights, FLOATS));
    return sard_op_typed(b, &call);
}
#define sard_ml_TreeEnsembleRegressor(...) SARD_TYPED_(sard_ml_TreeEnsembleRegressor_v1, SARD_ML_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx_aionnxml_ZipMap.html#l-onnx-opai-onnx-ml-zipmap-1
 * Outputs: Z (T) */
typedef struct {
    sard_ints classlabels_int64s; /* optional */
    sard_names classlabels_strings; /* optional */
    sard_call_site site;
    sard_value *X; /* tensor(float) */
} sard_ml_ZipMap_v1_args;
static inline sard_value *sard_ml_ZipMap_v1(sard_builder *b, const sard_ml_ZipMap_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ZipMap", 1);
    call.domain = "ai.onnx.ml";
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(classlabels_int64s, INTS),
            SARD_LIST_ARG_(classlabels_strings, STRINGS));
    return sard_op_typed(b, &call);
}
#define sard_ml_ZipMap(...) SARD_TYPED_(sard_ml_ZipMap_v1, SARD_ML_OPSET, __VA_ARGS__, )

#endif
