/* Times each stage in the life of a chain of nodes: building NODES. Prints processor seconds, as
 * JSON. The chain is that of building.py. */
#include <sard/opset21.h>
#include <sard/sard.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 8, NODES_PER_BLOCK = 4 };

static double last_time;

/* Prints the time since the last lap, under the stage's name. */
static void lap(const char *stage) {
    static const char *separator = "{";
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    double time = (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
    if (stage) {
        printf("%s\"%s\": %.6f", separator, stage, time - last_time);
        separator = ", ";
    }
    last_time = time;
}

static sard_builder *build_chain(long nodes, const sard_tensor *square) {
    sard_builder *b = sard_builder_new(21);
    sard_value *x = sard_input(b, "x", SARD_FLOAT32, SARD_SHAPE(SARD_DIM("batch"), WIDTH));
    sard_value *w = sard_parameter(b, "w", square), *h = x;
    for (long count = 0; count < nodes; count += NODES_PER_BLOCK)
        h = sard_Softmax(b, sard_Relu(b, sard_Add(b, sard_MatMul(b, h, w), x)),
                         .axis = SARD_INT(1));
    sard_output(b, h, NULL);
    return b;
}

/* What the stages make. */
typedef struct Made {
    sard_tensor *square, *bytes;
    sard_builder *builder;
    sard_model *model, *loaded;
    sard_session *session;
} Made;

static bool time_stages(long nodes, Made *made, sard_error **error) {
    double flops;
    size_t bytes;
    if (sard_tensor_new(SARD_FLOAT32, 2, (int64_t[]){WIDTH, WIDTH}, &made->square, error))
        return false;
    lap(NULL);
    made->builder = build_chain(nodes, made->square);
    lap("build");
    if (sard_builder_finish(made->builder, &made->model, error))
        return false;
    lap("finish");
    if (sard_model_to_bytes(made->model, &made->bytes, error))
        return false;
    lap("save");
    if (sard_model_from_bytes(sard_tensor_data(made->bytes), sard_tensor_bytes(made->bytes),
                              &made->loaded, error))
        return false;
    lap("load");
    if (sard_session_new(made->loaded, &SARD_COMPUTE_OPTIONS(.threads = 1), &made->session,
                         error) ||
        sard_session_cost(made->session, SARD_FEEDS({"x", made->square}), &flops, &bytes, error))
        return false;
    lap("plan");
    return puts("}") >= 0;
}

int main(int argc, char **argv) {
    long nodes = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
    if (nodes < 1) {
        fputs("usage: building NODES\n", stderr);
        return 2;
    }
    Made made = {0};
    sard_error *error = NULL;
    bool ok = time_stages(nodes, &made, &error);
    if (error)
        fprintf(stderr, "%s\n", sard_error_message(error));
    sard_error_free(error);
    sard_session_free(made.session);
    sard_model_free(made.loaded);
    sard_model_free(made.model);
    sard_builder_free(made.builder);
    sard_tensor_free(made.bytes);
    sard_tensor_free(made.square);
    return !ok;
}
