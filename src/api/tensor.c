/* Tensors, and handing them to the caller. */
#include "api/owned_tensor.h"

#include "base/limits.h"
#include "ir/collection.h"
#include "onnx/onnx.h"
#include "runtime/results.h"
#include <stdlib.h>
#include <string.h>

const char *sard_dtype_name(sard_dtype dtype) {
    return dtype_name(dtype);
}

sard_dtype sard_dtype_from_name(const char *name) {
    return name ? dtype_from_name(name) : SARD_UNDEFINED;
}

int sard_dtype_bits(sard_dtype dtype) {
    return dtype_bits(dtype);
}

Status owned_tensor_like(const Tensor *like, sard_tensor **tensor, Error *error) {
    OwnedTensor *owned = calloc(1, sizeof *owned);
    TRY_MEMORY(owned, error);
    owned->tensor = *like;
    *tensor = &owned->tensor;
    return SARD_OK;
}

static Status new_tensor(DType dtype, int rank, const int64_t *shape, sard_tensor **tensor,
                         Error *error) {
    Tensor checked;
    REQUIRE(tensor, error);
    if (rank > 0)
        REQUIRE(shape, error);
    if (!dtype_bits(dtype) && dtype != SARD_STRING)
        return FAIL(error, SARD_UNSUPPORTED, "a tensor cannot have the type %s", dtype_name(dtype));
    TRY(tensor_init(&checked, dtype, rank, shape, error));
    return owned_tensor_like(&checked, tensor, error);
}

static Status keep_if(Status status, sard_tensor **tensor) {
    if (status != SARD_OK) {
        sard_tensor_free(*tensor);
        *tensor = NULL;
    }
    return status;
}

/* Gives a new tensor uninitialised memory of its own, or else frees it. */
static Status allocate(sard_tensor **tensor, size_t bytes, Error *error) {
    OwnedTensor *owned = (OwnedTensor *)*tensor;
    (*tensor)->data = owned->memory = claimed_buffer(bytes);
    owned->claimed = bytes;
    return keep_if((*tensor)->data ? SARD_OK : FAIL_MEMORY(error), tensor);
}

static Status new_zeros(DType dtype, int rank, const int64_t *shape, sard_tensor **tensor,
                        Error *error) {
    TRY(new_tensor(dtype, rank, shape, tensor, error));
    TRY(allocate(tensor, tensor_bytes(*tensor), error));
    memset((*tensor)->data, 0, tensor_bytes(*tensor));
    return SARD_OK;
}

sard_status sard_tensor_new(sard_dtype dtype, int rank, const int64_t *shape, sard_tensor **tensor,
                            sard_error **error) {
    RETURN_CHECKED(new_zeros(dtype, rank, shape, tensor, &failure));
}

static Status borrow(DType dtype, int rank, const int64_t *shape, const void *data,
                     sard_tensor **tensor, Error *error) {
    REQUIRE(data, error);
    TRY(new_tensor(dtype, rank, shape, tensor, error));
    (*tensor)->data = (void *)data;
    return SARD_OK;
}

sard_status sard_tensor_borrow(sard_dtype dtype, int rank, const int64_t *shape, const void *data,
                               sard_tensor **tensor, sard_error **error) {
    RETURN_CHECKED(borrow(dtype, rank, shape, data, tensor, &failure));
}

Status owned_tensor_new_like(const Tensor *like, sard_tensor **tensor, Error *error) {
    TRY(owned_tensor_like(like, tensor, error));
    return allocate(tensor, tensor_bytes(like), error);
}

Status owned_tensor_copy(const Tensor *source, sard_tensor **tensor, Error *error) {
    TRY(owned_tensor_like(source, tensor, error));
    TRY(allocate(tensor, tensor_deep_bytes(source), error));
    (*tensor)->data = tensor_copy_deep(source, (*tensor)->data);
    return SARD_OK;
}

static Status check_items(DType kind, const Tensor *const *items, size_t count, Error *error) {
    if (!is_collection(kind))
        return FAIL(error, SARD_INVALID_ARGUMENT, "%d names no kind of collection", (int)kind);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(items && items[i], error);
        TRY(check_on_host("an item of a collection", items[i], error));
        /* Nothing takes deeper ones, and freeing recurses. */
        bool is_deep = is_collection(items[i]->dtype) && items[i]->shape[0] &&
                       is_collection(collection_item(items[i], 0)->dtype);
        if (is_deep)
            return FAIL(error, SARD_INVALID_DATA, "collections nest only two deep");
    }
    if (kind == SARD_OPTIONAL && count > 1)
        return FAIL(error, SARD_INVALID_DATA, "an optional cannot hold %zu items", count);
    if (kind == SARD_MAP &&
        !(count == MAP_ITEMS && items[MAP_KEYS]->rank == 1 &&
          !is_collection(items[MAP_VALUES]->dtype) &&
          tensor_same_shape(items[MAP_KEYS], items[MAP_VALUES]) &&
          (items[MAP_KEYS]->dtype == SARD_STRING || items[MAP_KEYS]->dtype == SARD_INT64)))
        return FAIL(error, SARD_INVALID_DATA,
                    "a map needs a vector of keys, int64 or strings, and one of as many values");
    return SARD_OK;
}

static Status collect(DType kind, const Tensor *const *items, size_t count,
                      sard_tensor **collection, Error *error) {
    REQUIRE(collection, error);
    TRY(check_items(kind, items, count, error));
    Arena scratch = {0};
    Tensor filled;
    Status status = collection_new(kind, (int64_t)count, &scratch, &filled, error);
    for (size_t i = 0; status == SARD_OK && i < count; i++)
        status = collection_store(&filled, (int64_t)i, items[i], error);
    if (status == SARD_OK)
        status = owned_tensor_copy(&filled, collection, error);
    arena_free(&scratch);
    return status;
}

sard_status sard_collection_new(sard_dtype kind, const sard_tensor *const *items, size_t count,
                                sard_tensor **collection, sard_error **error) {
    RETURN_CHECKED(collect(kind, items, count, collection, &failure));
}

const sard_tensor *sard_collection_item(const sard_tensor *collection, size_t index) {
    return collection && is_collection(collection->dtype) && index < (size_t)collection->shape[0]
               ? collection_item(collection, (int64_t)index)
               : NULL;
}

static Status load(const char *path, sard_tensor **tensor, Error *error) {
    REQUIRE(path, error);
    Arena scratch = {0};
    Tensor stored;
    Status status = onnx_load_tensor(path, &scratch, &stored, error);
    if (status == SARD_OK)
        status = owned_tensor_copy(&stored, tensor, error);
    arena_free(&scratch);
    return status;
}

sard_status sard_tensor_load(const char *path, sard_tensor **tensor, sard_error **error) {
    RETURN_CHECKED(load(path, tensor, &failure));
}

void sard_tensor_free(sard_tensor *tensor) {
    OwnedTensor *owned = (OwnedTensor *)tensor;
    if (!owned || owned->sharers-- > 0)
        return;
    if (owned->memory) {
        collection_release(tensor);
        claimed_free(owned->memory, owned->claimed);
    }
    result_block_release(owned->block);
    if (owned->give_back)
        owned->give_back(owned->lender);
    free(tensor);
}

sard_dtype sard_tensor_dtype(const sard_tensor *tensor) {
    return tensor ? tensor->dtype : SARD_UNDEFINED;
}

int sard_tensor_rank(const sard_tensor *tensor) {
    return tensor ? tensor->rank : 0;
}

const int64_t *sard_tensor_shape(const sard_tensor *tensor) {
    return tensor ? tensor->shape : NULL;
}

size_t sard_tensor_bytes(const sard_tensor *tensor) {
    return tensor ? tensor_bytes(tensor) : 0;
}

void *sard_tensor_data(const sard_tensor *tensor) {
    return tensor ? tensor->data : NULL;
}

typedef struct Receiver {
    sard_tensor **results;
    Handover handover;
    struct Device *device; /* where they go; NULL for the host */
} Receiver;

Status take_result(Handover *handover, const Tensor *outputs, size_t index, struct Device *device,
                   sard_tensor **result, Error *error) {
    ResultBlock **blocks = handover->blocks;
    if (!blocks || !blocks[index])
        return owned_tensor_copy_to(&outputs[index], device, result, error);
    TRY(owned_tensor_like(&outputs[index], result, error));
    ((OwnedTensor *)*result)->block = blocks[index];
    blocks[index] = NULL;
    return SARD_OK;
}

static Status receive_all(void *context, const Tensor *outputs, size_t count, Error *error) {
    Receiver *receiver = context;
    for (size_t i = 0; i < count; i++) {
        Status status = take_result(&receiver->handover, outputs, i, receiver->device,
                                    &receiver->results[i], error);
        if (status == SARD_OK)
            continue;
        while (i-- > 0)
            keep_if(status, &receiver->results[i]);
        return status;
    }
    return SARD_OK;
}

Status copy_results(void *context, const Tensor *outputs, size_t count, Error *error) {
    return copy_results_to(NULL, context, outputs, count, error);
}

Status copy_results_to(struct Device *device, sard_tensor **results, const Tensor *outputs,
                       size_t count, Error *error) {
    return receive_all(&(Receiver){results, .device = device}, outputs, count, error);
}

Status run_for_caller(Engine *engine, const Request *request, sard_tensor **results, Error *error) {
    REQUIRE(results, error);
    TRY(check_run_feeds(request->feeds, error));
    TRY(check_names(request->fetches, error));
    Receiver receiver = {results};
    Request receiving = *request;
    receiving.handover = &receiver.handover;
    return engine_run(engine, &receiving, receive_all, &receiver, error);
}

Status adopt_bytes(void *memory, size_t size, sard_tensor **bytes, Error *error) {
    Status status = new_tensor(SARD_UINT8, 1, &(int64_t){(int64_t)size}, bytes, error);
    if (status == SARD_OK)
        (*bytes)->data = ((OwnedTensor *)*bytes)->memory = memory;
    else
        free(memory);
    return status;
}
