/* The weight's gradient of a 1x1 convolution, which on channels-last images is a plain product. */
#include "cpu/bands.h"
#include "cpu/tall_product.h"

typedef struct Pointwise {
    Sliding sliding;
    TallProduct tall;
} Pointwise;

static bool accepts(const Node *node) {
    const Facts *weight = &node->outputs[0]->facts;
    if (!has_planar_windows(node) || !facts_shape_is_fixed(weight) ||
        node_int(node, "group", 1) != 1)
        return false;
    for (int axis = 0, rank = weight->rank - 2; axis < rank; axis++)
        if (!dim_is(weight->dims[2 + axis], 1) || window_attr(node, "strides", axis, 1) != 1 ||
            window_attr(node, "pads", axis, 0) != 0 ||
            window_attr(node, "pads", rank + axis, 0) != 0)
            return false;
    return tall_product_fits(weight->dims[0].constant, weight->dims[1].constant);
}

static void run_band(const Job *job, Band band, int thread, float *sums) {
    const Pointwise *p = job->parameters;
    Range rows = target_rows(&p->sliding, band);
    int64_t width = p->sliding.across.target_size;
    add_to_tall_product(job, &p->tall, (Range){rows.first * width, rows.count * width}, thread,
                        sums);
}

static void store_sums(const Job *job, float *sums) {
    store_tall_product(job, &((const Pointwise *)job->parameters)->tall, sums, 1);
}

static bool describe_bands(const void *parameters, Banded *banded) {
    const Pointwise *p = parameters;
    *banded = weight_grad_bands(&p->sliding);
    banded->sum_floats = p->tall.slice_floats;
    banded->run = run_band;
    banded->store_sums = store_sums;
    return true;
}

static Status bind(Setup *setup) {
    const int64_t *shape = setup->output->shape;
    Pointwise p = {.tall = plan_tall_product(setup, tensor_count(setup->inputs[0]) / shape[0],
                                             shape[0], shape[1])};
    TRY(sliding_init(&p.sliding, setup, setup->inputs[1], setup->inputs[0], shape + 2, FORWARDS));
    setup->describe_bands = describe_bands;
    return setup_keep(setup, &p, sizeof p);
}

static void run(const Job *job) {
    run_tall_product(job, &((const Pointwise *)job->parameters)->tall);
}

const Kernel POINTWISE_WEIGHT_GRAD = {"ai.sard.ConvWeightGrad",
                                      accepts,
                                      bind,
                                      run,
                                      NULL,
                                      {LAYOUT_CHANNELS_LAST, LAYOUT_CHANNELS_LAST},
                                      .gives_bias_gradient = true};
