/* Finding everything that is wrong with a model, or that sard cannot do with it. */
#ifndef SARD_CHECK_H
#define SARD_CHECK_H

#include <sard/model.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum sard_problem_kind {
    SARD_PROBLEM_INVALID = 1,    /* it breaks ONNX's rules */
    SARD_PROBLEM_CANNOT_RUN = 2, /* it may be valid, but sard lacks an operator, opset or type */
    SARD_PROBLEM_NO_GRADIENT = 3 /* it runs, but no gradient passes back through it */
} sard_problem_kind;

typedef struct sard_problems sard_problems;

/* Fails with SARD_INVALID_MODEL if the model is not valid, and lists its problems in the message,
 * as many as fit. What sard only cannot run or differentiate is no failure. */
SARD_API sard_status sard_model_check(const sard_model *model, sard_error **error);

/* Gives every problem; finding some is no failure. */
SARD_API sard_status sard_diagnose(const sard_model *model, sard_problems **problems,
                                   sard_error **error);
/* The same for a file, which need not load: why it does not is among the problems. Fails only if
 * the file cannot be read. */
SARD_API sard_status sard_diagnose_file(const char *path, sard_problems **problems,
                                        sard_error **error);
/* The same for a serialized model. */
SARD_API sard_status sard_diagnose_bytes(const void *data, size_t size, sard_problems **problems,
                                         sard_error **error);
/* Gives the message, and stores its kind; NULL past the last. They come in the order of kinds. */
SARD_API const char *sard_problem(const sard_problems *problems, size_t index,
                                  sard_problem_kind *kind);
/* "invalid", "cannot run" or "no gradient". */
SARD_API const char *sard_problem_kind_name(sard_problem_kind kind);
/* Frees the messages too. */
SARD_API void sard_problems_free(sard_problems *problems);

#ifdef __cplusplus
}
#endif
#endif
