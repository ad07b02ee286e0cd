/* A small convolutional classifier and its data, made through the public API. */
#ifndef SARD_TESTS_NETWORK_H
#define SARD_TESTS_NETWORK_H

#include "check.h"

enum { SIDE = 4, PIXELS = SIDE * SIDE, CLASSES = 2 };

#define SIZES(...)                                                                                 \
    (int)(sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t)), (int64_t[]) {                       \
        __VA_ARGS__                                                                                \
    }
#define NODE(b, type, ...) sard_op(b, type, SARD_VALUES(__VA_ARGS__), SARD_NO_ATTRIBUTES)

static inline sard_tensor *random_floats(int rank, const int64_t *shape) {
    sard_tensor *tensor;
    CHECK_OK(sard_tensor_new(SARD_FLOAT32, rank, shape, &tensor, &error));
    for (size_t i = 0; i < sard_tensor_bytes(tensor) / sizeof(float); i++)
        ((float *)sard_tensor_data(tensor))[i] = (float)draw(-500, 500) / 1000;
    return tensor;
}

static inline sard_value *weight(sard_builder *b, const char *name, int rank,
                                 const int64_t *shape) {
    sard_tensor *tensor = random_floats(rank, shape);
    sard_value *value = sard_parameter(b, name, tensor);
    sard_tensor_free(tensor);
    return value;
}

/* x [n, 1, SIDE, SIDE] -> y [n, CLASSES] */
static inline sard_model *new_network(void) {
    sard_builder *b = sard_builder_new(0);
    sard_value *h = sard_input(b, "x", SARD_FLOAT32, SARD_SHAPE(SARD_DIM("n"), 1, SIDE, SIDE));
    h = sard_op(b, "Conv", SARD_VALUES(h, weight(b, "k", SIZES(2, 1, 3, 3))),
                SARD_ATTRIBUTES(SARD_ATTR_INTS("pads", 1, 1, 1, 1)));
    h = sard_op(
        b, "MaxPool", SARD_VALUES(NODE(b, "Relu", h)),
        SARD_ATTRIBUTES(SARD_ATTR_INTS("kernel_shape", 2, 2), SARD_ATTR_INTS("strides", 2, 2)));
    h = NODE(b, "Reshape", h,
             sard_op(b, "Constant", (sard_values){NULL, 0},
                     SARD_ATTRIBUTES(SARD_ATTR_INTS("value_ints", 0, -1))));
    h = sard_op(b, "Gemm",
                SARD_VALUES(h, weight(b, "w", SIZES(CLASSES, 8)), weight(b, "b", SIZES(CLASSES))),
                SARD_ATTRIBUTES(SARD_ATTR_INT("transB", 1)));
    sard_output(b, h, "y");
    sard_model *model;
    CHECK_OK(sard_builder_finish(b, &model, &error));
    sard_builder_free(b);
    return model;
}

typedef struct Batch {
    sard_tensor *x, *labels;
} Batch;

#define BATCH_FEEDS(batch) SARD_FEEDS({"x", (batch).x}, {"labels", (batch).labels})

/* Noise, of which the images of class 1 are brighter. */
static inline Batch new_batch(int64_t count) {
    Batch batch = {.x = random_floats(SIZES(count, 1, SIDE, SIDE))};
    CHECK_OK(sard_tensor_new(SARD_INT64, SIZES(count), &batch.labels, &error));
    for (int64_t i = 0; i < count * PIXELS; i++) {
        int64_t label = i / PIXELS % CLASSES;
        ((int64_t *)sard_tensor_data(batch.labels))[i / PIXELS] = label;
        ((float *)sard_tensor_data(batch.x))[i] += (float)label;
    }
    return batch;
}

static inline void batch_free(Batch batch) {
    sard_tensor_free(batch.x);
    sard_tensor_free(batch.labels);
}

#endif
