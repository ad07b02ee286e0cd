/* Builds a small CNN, trains it on Fashion-MNIST, and saves it as ONNX. */
#include <err.h>
#include <math.h>
#include <sard/opset21.h>
#include <sard/sard.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

static sard_error *error;
#define CHECK(call) ((call) == SARD_OK ? (void)0 : errx(1, "%s", sard_error_message(error)))

/* An idx file is four bytes of magic, four for each axis, and then the data. */
static sard_tensor *read_idx(const char *folder, const char *name, int axes, int64_t count) {
    sard_tensor *data;
    CHECK(sard_tensor_new(SARD_UINT8, axes == 1 ? 1 : 4, (int64_t[]){count, 1, 28, 28}, &data,
                          &error));
    char path[4096];
    snprintf(path, sizeof path, "%s/%s-idx%d-ubyte.gz", folder, name, axes);
    gzFile file = gzopen(path, "rb");
    if (!file || gzseek(file, 4 + 4 * axes, SEEK_SET) < 0 ||
        !gzfread(sard_tensor_data(data), sard_tensor_bytes(data), 1, file) || gzclose(file))
        errx(1, "cannot read %s", path);
    return data;
}

static sard_value *uniform(sard_builder *b, int rank, const int64_t *shape, double bound) {
    sard_tensor *tensor;
    CHECK(sard_tensor_new(SARD_FLOAT32, rank, shape, &tensor, &error));
    for (size_t i = 0; i < sard_tensor_bytes(tensor) / sizeof(float); i++)
        ((float *)sard_tensor_data(tensor))[i] = (float)(bound * (2 * drand48() - 1));
    sard_value *parameter = sard_parameter(b, NULL, tensor);
    sard_tensor_free(tensor);
    return parameter;
}

static sard_value *conv_relu_pool(sard_builder *b, sard_value *x, int64_t in, int64_t out) {
    sard_value *w = uniform(b, 4, (int64_t[]){out, in, 3, 3}, sqrt(6 / (9.0 * (double)in)));
    x = sard_Relu(b, sard_Conv(b, x, w, uniform(b, 1, &out, 0), .pads = SARD_INTS(1, 1, 1, 1)));
    return sard_MaxPool(b, x, .kernel_shape = SARD_INTS(2, 2), .strides = SARD_INTS(2, 2));
}

static sard_value *dense(sard_builder *b, sard_value *x, int64_t in, int64_t out) {
    sard_value *w = uniform(b, 2, (int64_t[]){in, out}, sqrt(6 / (double)in));
    return sard_Gemm(b, x, w, uniform(b, 1, &out, 0));
}

static sard_model *build_cnn(void) {
    sard_builder *b = sard_builder_new(21);
    sard_value *x = sard_input(b, "images", SARD_UINT8, SARD_SHAPE(SARD_DIM("batch"), 1, 28, 28));
    sard_value *white = sard_Constant(b, .value_float = SARD_FLOAT(255));
    x = sard_Div(b, sard_Cast(b, x, .to = SARD_FLOAT32), white);
    x = conv_relu_pool(b, conv_relu_pool(b, x, 1, 32), 32, 64);
    x = sard_Relu(b, dense(b, sard_Flatten(b, x), 64L * 7 * 7, 128));
    sard_output(b, dense(b, x, 128, 10), "logits");
    sard_model *model;
    CHECK(sard_builder_finish(b, &model, &error)); /* the first error sticks, so check once */
    sard_builder_free(b);
    return model;
}

static void report(void *log, const sard_progress *p) {
    if (p->eval)
        fprintf(log, "epoch %d  loss %.4f  accuracy %.4f\n", (int)p->epoch, p->loss,
                p->eval->accuracy);
}

int main(int argc, char **argv) {
    if (argc != 3)
        errx(2, "usage: fashion_mnist DATA_FOLDER OUT.onnx");
    sard_feeds train = SARD_FEEDS({"images", read_idx(argv[1], "train-images", 3, 60000)},
                                  {"labels", read_idx(argv[1], "train-labels", 1, 60000)});
    sard_feeds test = SARD_FEEDS({"images", read_idx(argv[1], "t10k-images", 3, 10000)},
                                 {"labels", read_idx(argv[1], "t10k-labels", 1, 10000)});
    sard_train_options options = SARD_TRAIN_OPTIONS(.loss = sard_cross_entropy("logits", "labels"));
    sard_fit_options fit =
        SARD_FIT_OPTIONS(.epochs = 3, .eval = test, .on_progress = report, .user = stdout);
    sard_model *model = build_cnn();
    sard_trainer *trainer;
    CHECK(sard_trainer_new(model, &options, &trainer, &error));
    CHECK(sard_trainer_fit(trainer, train, &fit, &error));
    CHECK(sard_trainer_save_model(trainer, argv[2], &error));
    sard_trainer_free(trainer);
    sard_model_free(model);
    for (size_t i = 0; i < train.count; i++) {
        sard_tensor_free((sard_tensor *)train.items[i].tensor);
        sard_tensor_free((sard_tensor *)test.items[i].tensor);
    }
}
