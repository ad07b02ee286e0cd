/* The tensors that a caller is handed, and frees. */
#ifndef SARD_API_OWNED_TENSOR_H
#define SARD_API_OWNED_TENSOR_H

#include "api/api.h"
#include <stdatomic.h>

typedef struct OwnedTensor {
    Tensor tensor;
    void *memory; /* on the host; NULL if the data is borrowed, or is the lender's */
    size_t claimed;
    struct ResultBlock *block;       /* in place of `memory`, for a large result */
    void (*give_back)(void *lender); /* may be NULL */
    void *lender;
    atomic_int sharers; /* owners beyond the first */
} OwnedTensor;

/* tensor.c */

/* Borrows the data of `like`. */
Status owned_tensor_like(const Tensor *like, sard_tensor **tensor, Error *error);
/* With uninitialised memory on the host. */
Status owned_tensor_new_like(const Tensor *like, sard_tensor **tensor, Error *error);
/* Of the host's memory. */
Status owned_tensor_copy(const Tensor *source, sard_tensor **tensor, Error *error);
/* As copy_results, into memory of the device. */
Status copy_results_to(struct Device *device, sard_tensor **results, const Tensor *outputs,
                       size_t count, Error *error);
/* One of a run's outputs: with the handover's block if it has one, else as a copy on the device. */
Status take_result(struct Handover *handover, const Tensor *outputs, size_t index,
                   struct Device *device, sard_tensor **result, Error *error);

/* device_tensors.c */

/* Between tensors of one type and shape, wherever each is. */
Status copy_across(const Tensor *source, const Tensor *target, Error *error);
/* `device` is NULL for the host, where all that is not numbers stays. */
Status owned_tensor_copy_to(const Tensor *source, struct Device *device, sard_tensor **tensor,
                            Error *error);

#endif
