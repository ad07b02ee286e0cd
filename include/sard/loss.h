/* Losses, with PyTorch's formulas, and a model's gradient as a model. */
#ifndef SARD_LOSS_H
#define SARD_LOSS_H

#include <sard/model.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each is a mean over the batch. A target is never broadcast: [N] against [N, 1] is reshaped, and
 * other mismatches are errors. */
typedef enum sard_loss_kind {
    SARD_LOSS_VALUE = 1,         /* `output` is the loss itself, a value of one element */
    SARD_LOSS_CROSS_ENTROPY = 2, /* logits, against class numbers or probabilities */
    SARD_LOSS_MEAN_SQUARED_ERROR = 3,
    SARD_LOSS_BINARY_CROSS_ENTROPY = 4, /* logits, against targets from 0 to 1 */
    SARD_LOSS_L1 = 5,
    SARD_LOSS_HUBER = 6,
    SARD_LOSS_KL_DIVERGENCE = 7, /* logits or log-probabilities, against probabilities */
    SARD_LOSS_COSINE = 8,        /* 1 minus the cosine of the angle between vectors */
    SARD_LOSS_CTC = 9            /* [batch, time, classes] of logits, against [batch, length] */
} sard_loss_kind;

/* A setting that the kind of loss does not have is an error. */
typedef struct sard_loss {
    size_t struct_size;
    sard_loss_kind kind;
    const char *output;             /* any value of the model; NULL for its first output */
    const char *target;             /* a new input, unless the model has a value of that name */
    sard_optional_float scale;      /* default 1 */
    sard_optional_int axis;         /* of the classes, or of the vectors; default -1 */
    sard_optional_int ignore_index; /* a label that counts for nothing; default -100 */
    const struct sard_loss *plus;   /* a further loss, added to this one */

    /* Cross-entropy. */
    const sard_tensor *weight; /* one for each class */
    double label_smoothing;
    int64_t shift; /* position t is scored against the label at t + shift */
    bool soft;     /* the target holds probabilities; a target of floats implies it */

    /* Binary cross-entropy. */
    const sard_tensor *pos_weight; /* of the positive targets: one, or one for each last index */
    bool from_probabilities;       /* the output has been through a Sigmoid */

    sard_optional_float delta; /* Huber; default 1 */
    bool log_target;           /* KL divergence: the target is logits or log-probabilities too */

    /* CTC. The lengths are named as `target` is. */
    const char *input_lengths;  /* default: every frame */
    const char *target_lengths; /* default: the labels that are not `ignore_index`, which pads */
    int64_t blank;
    bool time_major;    /* the output is [time, batch, classes] */
    bool zero_infinity; /* a target that cannot be aligned counts as zero, not as infinity */
} sard_loss;

/* sard_cross_entropy("logits", "labels", .axis = SARD_INT(1)) */
#define SARD_LOSS_(which, ...)                                                                     \
    (&(const sard_loss){                                                                           \
        .struct_size = sizeof(sard_loss), .kind = SARD_LOSS_##which, .output = __VA_ARGS__})
#define sard_value_loss(...) SARD_LOSS_(VALUE, __VA_ARGS__)
#define sard_cross_entropy(...) SARD_LOSS_(CROSS_ENTROPY, __VA_ARGS__)
#define sard_mean_squared_error(...) SARD_LOSS_(MEAN_SQUARED_ERROR, __VA_ARGS__)
#define sard_binary_cross_entropy(...) SARD_LOSS_(BINARY_CROSS_ENTROPY, __VA_ARGS__)
#define sard_l1(...) SARD_LOSS_(L1, __VA_ARGS__)
#define sard_huber(...) SARD_LOSS_(HUBER, __VA_ARGS__)
#define sard_kl_divergence(...) SARD_LOSS_(KL_DIVERGENCE, __VA_ARGS__)
#define sard_cosine(...) SARD_LOSS_(COSINE, __VA_ARGS__)
#define sard_ctc(...) SARD_LOSS_(CTC, __VA_ARGS__)

/* A model of standard ONNX with the extra outputs "Gradient___" + name, for the inputs and
 * parameters that `wrt` names or matches; for SARD_NO_NAMES, all parameters. Where `of` is one
 * value and not a scalar, the model also has the input "Gradient___" + its name, of the same shape.
 * Any other loss becomes the output "loss". */
SARD_API sard_status sard_grad(const sard_model *model, const sard_loss *of, sard_names wrt,
                               sard_model **gradient, sard_error **error);

#ifdef __cplusplus
}
#endif
#endif
