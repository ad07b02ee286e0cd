/* sard run */
#include "compute.h"
#include "data.h"
#include "json.h"
#include "npz.h"
#include "text.h"

#include <inttypes.h>
#include <math.h>

enum { VALUES_SHOWN = 8 };

/* Of the finite elements; NaN if there are none. */
typedef struct Summary {
    const double *values;
    int64_t count, not_finite;
    double least, mean, most;
} Summary;

static Summary summarise(const sard_tensor *tensor) {
    Summary summary = {.least = NAN, .mean = NAN, .most = NAN};
    sard_tensor *wide;
    if (convert_tensor(tensor, SARD_FLOAT64, &wide, NULL) != SARD_OK)
        return summary; /* not real numbers */
    summary.values = sard_tensor_data(wide);
    summary.count = element_count(wide);
    double sum = 0;
    for (int64_t i = 0; i < summary.count; i++) {
        double value = summary.values[i];
        if (isfinite(value)) {
            sum += value;
            summary.least = fmin(summary.least, value);
            summary.most = fmax(summary.most, value);
        } else {
            summary.not_finite++;
        }
    }
    if (summary.count > summary.not_finite)
        summary.mean = sum / (double)(summary.count - summary.not_finite);
    return summary;
}

static void print_summary(const char *name, const sard_tensor *tensor) {
    Summary summary = summarise(tensor);
    printf("%s: %s", name, tensor_type_text(tensor));
    if (summary.count > summary.not_finite)
        printf("  min %.7g  mean %.7g  max %.7g", summary.least, summary.mean, summary.most);
    if (summary.not_finite)
        printf("  %" PRId64 " not finite", summary.not_finite);
    for (int64_t i = 0; i < summary.count && i < VALUES_SHOWN; i++)
        printf("%s%.7g", i ? " " : "\n  ", summary.values[i]);
    puts(summary.count > VALUES_SHOWN ? " ..." : "");
}

static void print_json(Words names, sard_tensor *const *results) {
    json_open(NULL, '{');
    json_open("outputs", '[');
    for (size_t i = 0; i < names.count; i++) {
        Summary summary = summarise(results[i]);
        json_open(NULL, '{');
        json_describe_tensor(names.items[i], results[i]);
        json_number("min", summary.least);
        json_number("mean", summary.mean);
        json_number("max", summary.most);
        json_number("not_finite", (double)summary.not_finite);
        json_close('}');
    }
    json_close(']');
    json_close('}');
}

static void run(int argc, char **argv) {
    sard_compute_options compute = SARD_COMPUTE_OPTIONS();
    Sources sources = {0};
    Words names = {0};
    const char *out = NULL;
    bool is_json = false;
    const Option options[] = {
        DATA_OPTION(&sources),
        INPUT_OPTION(&sources),
        {"output", "NAME", store_word, &names,
         "fetch this value of the graph, not the outputs; repeatable"},
        {"out", "FILE", store_text, &out, "write the results to an .npz, not a summary", 'o'},
        THREADS_OPTION(&compute),
        DEVICE_OPTION(&compute),
        JSON_OPTION(&is_json),
    };
    const sard_model *model =
        load_model(parse_arguments(&RUN_COMMAND, options, COUNT_OF(options), argc, argv));
    if (out)
        check_writable(out);
    if (!names.count)
        names = output_names(model);
    Feeds feeds = load_feeds(model, &sources, NULL);

    stop_on_interrupt(&compute);
    sard_tensor **results = allocate(names.count, sizeof *results);
    CHECK(sard_session_run, open_session(model, &compute), as_sard_feeds(feeds),
          words_as_names(names), results);
    for (size_t i = 0; i < names.count; i++)
        keep_tensor(results[i]);

    if (out)
        npz_write(out, names, results);
    if (is_json)
        print_json(names, results);
    else if (!out)
        for (size_t i = 0; i < names.count; i++)
            print_summary(names.items[i], results[i]);
}

const Command RUN_COMMAND = {
    .name = "run",
    .summary = "Run a model on arrays from files.",
    .example = "model.onnx -i images=batch.npy -o results.npz",
    .run = run,
};
