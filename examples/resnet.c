/* Builds a small ResNet, trains it to tell which way noisy stripes run, and saves it as ONNX. */
#include <err.h>
#include <math.h>
#include <sard/opset21.h>
#include <sard/sard.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 16, CLASSES = 8, WIDTH = 16, STAGES = 3 };

static sard_error *error;
#define CHECK(call) ((call) == SARD_OK ? (void)0 : errx(1, "%s", sard_error_message(error)))

static sard_tensor *zeros(sard_dtype dtype, sard_ints shape) {
    sard_tensor *tensor;
    CHECK(sard_tensor_new(dtype, (int)shape.count, shape.items, &tensor, &error));
    return tensor;
}

/* A parameter drawn evenly from centre - spread to centre + spread. */
static sard_value *weight(sard_builder *b, const char *name, sard_ints shape, double centre,
                          double spread) {
    sard_tensor *tensor = zeros(SARD_FLOAT32, shape);
    float *data = sard_tensor_data(tensor);
    for (size_t i = 0; i < sard_tensor_bytes(tensor) / sizeof *data; i++)
        data[i] = (float)(centre + spread * (2 * drand48() - 1));
    sard_value *value = sard_parameter(b, name, tensor);
    sard_tensor_free(tensor);
    return value;
}

/* GroupNormalization, unlike BatchNormalization, computes the same in training and after it. */
static sard_value *conv_norm(sard_builder *b, const char *name, sard_value *x, int64_t out,
                             int64_t kernel, int64_t stride) {
    sard_builder_push_scope(b, name);
    int64_t in = sard_value_size(x, 1), pad = kernel / 2;
    sard_value *w = weight(b, "weight", SARD_INTS(out, in, kernel, kernel), 0,
                           sqrt(6 / (double)(in * kernel * kernel)));
    x = sard_Conv(b, x, w, .strides = SARD_INTS(stride, stride),
                  .pads = SARD_INTS(pad, pad, pad, pad));
    sard_value *scale = weight(b, "scale", SARD_INTS(out), 1, 0);
    x = sard_GroupNormalization(b, x, scale, weight(b, "bias", SARD_INTS(out), 0, 0),
                                .num_groups = SARD_INT(4));
    sard_builder_pop_scope(b);
    return x;
}

static sard_value *residual_block(sard_builder *b, sard_value *x, int64_t out, int64_t stride) {
    sard_value *y = sard_Relu(b, conv_norm(b, "conv1", x, out, 3, stride));
    y = conv_norm(b, "conv2", y, out, 3, 1);
    sard_value *shortcut = stride == 1 ? x : conv_norm(b, "shortcut", x, out, 1, stride);
    return sard_Relu(b, sard_Add(b, y, shortcut));
}

static sard_model *build_resnet(void) {
    sard_builder *b = sard_builder_new(21);
    sard_value *x =
        sard_input(b, "images", SARD_FLOAT32, SARD_SHAPE(SARD_DIM("batch"), 1, SIDE, SIDE));
    x = sard_Relu(b, conv_norm(b, "stem", x, WIDTH, 3, 1));
    for (int stage = 0; stage < STAGES; stage++) {
        char name[16];
        snprintf(name, sizeof name, "stage%d", stage);
        sard_builder_push_scope(b, name);
        x = residual_block(b, x, WIDTH << stage, stage ? 2 : 1);
        sard_builder_pop_scope(b);
    }
    x = sard_Flatten(b, sard_GlobalAveragePool(b, x));
    sard_value *w = weight(b, "head/weight", SARD_INTS(sard_value_size(x, 1), CLASSES), 0, 0.1);
    sard_output(b, sard_Gemm(b, x, w, weight(b, "head/bias", SARD_INTS(CLASSES), 0, 0)), "logits");
    sard_model *model;
    CHECK(sard_builder_finish(b, &model, &error)); /* the first error sticks, so check once */
    sard_builder_free(b);
    return model;
}

typedef struct Stripes {
    sard_tensor *images, *labels;
} Stripes;

/* The label gives the angle of the stripes. Their spacing and phase are random. */
static Stripes draw_stripes(int64_t count) {
    Stripes data = {zeros(SARD_FLOAT32, SARD_INTS(count, 1, SIDE, SIDE)),
                    zeros(SARD_INT64, SARD_INTS(count))};
    float *pixel = sard_tensor_data(data.images);
    int64_t *labels = sard_tensor_data(data.labels);
    for (int64_t i = 0; i < count; i++) {
        labels[i] = i % CLASSES;
        double angle = M_PI * (double)labels[i] / CLASSES;
        double frequency = 1 + drand48(), phase = 2 * M_PI * drand48();
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                *pixel++ = (float)(sin(frequency * (x * cos(angle) + y * sin(angle)) + phase) +
                                   2 * drand48() - 1);
    }
    return data;
}

static void report(void *log, const sard_progress *p) {
    if (p->eval)
        fprintf(log, "epoch %d  loss %.4f  accuracy %.4f\n", (int)p->epoch, p->loss,
                p->eval->accuracy);
}

int main(int argc, char **argv) {
    if (argc != 2)
        errx(2, "usage: resnet OUT.onnx");
    Stripes train = draw_stripes(512), test = draw_stripes(128);
    sard_train_options options = SARD_TRAIN_OPTIONS(.loss = sard_cross_entropy("logits", "labels"));
    sard_fit_options fit =
        SARD_FIT_OPTIONS(.epochs = 6, .batch_size = 32, .on_progress = report, .user = stdout,
                         .eval = SARD_FEEDS({"images", test.images}, {"labels", test.labels}));
    sard_model *model = build_resnet();
    sard_trainer *trainer;
    CHECK(sard_trainer_new(model, &options, &trainer, &error));
    CHECK(sard_trainer_fit(trainer, SARD_FEEDS({"images", train.images}, {"labels", train.labels}),
                           &fit, &error));
    CHECK(sard_trainer_save_model(trainer, argv[1], &error));
    sard_trainer_free(trainer);
    sard_model_free(model);
    sard_tensor_free(train.images);
    sard_tensor_free(train.labels);
    sard_tensor_free(test.images);
    sard_tensor_free(test.labels);
}
