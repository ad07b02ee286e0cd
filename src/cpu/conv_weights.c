#include "cpu/conv_weights.h"

#include "cpu/pack.h"

typedef struct KernelAxis {
    int64_t size, stride, dilation;
} KernelAxis;

static KernelAxis kernel_axis(const Node *node, const Tensor *weight, int axis) {
    if (axis < 0)
        return (KernelAxis){1, 1, 1};
    return (KernelAxis){weight->shape[2 + axis], window_attr(node, "strides", axis, 1),
                        window_attr(node, "dilations", axis, 1)};
}

/* Taps k and k + period serve the same phase. */
static int64_t period_of(KernelAxis axis) {
    int64_t period = 1;
    while (period < axis.size && period * axis.dilation % axis.stride != 0)
        period++;
    return period;
}

static int64_t last_in_class(KernelAxis axis, int64_t period, int64_t first) {
    return first + (axis.size - 1 - first) / period * period;
}

static void order_backward_taps(KernelAxis down, KernelAxis across, int64_t step,
                                int64_t *offsets) {
    int64_t down_period = period_of(down), across_period = period_of(across), next = 0;
    for (int64_t phase = 0; phase < down_period * across_period; phase++)
        for (int64_t i = last_in_class(down, down_period, phase / across_period); i >= 0;
             i -= down_period)
            for (int64_t j = last_in_class(across, across_period, phase % across_period); j >= 0;
                 j -= across_period)
                offsets[i * across.size + j] = step * next++;
}

bool weight_packing_init(WeightPacking *packing, const Node *node, const Tensor *weight,
                         Direction direction, Arena *arena) {
    int64_t groups = node_int(node, "group", 1), taps = tensor_span(weight, 2, weight->rank),
            panel = simd()->panel_width;
    int64_t filters = weight->shape[0] / groups, channels = weight->shape[1];
    int64_t *offsets =
        NEW_ARRAY(arena, int64_t, taps * (direction == FORWARDS ? MAX(channels, 1) : 1));
    *packing = direction == FORWARDS
                   ? (WeightPacking){direction, groups, taps, channels, filters, offsets}
                   : (WeightPacking){direction, groups, taps, filters, channels, offsets};
    if (offsets && direction == BACKWARDS)
        order_backward_taps(kernel_axis(node, weight, weight->rank - 4),
                            kernel_axis(node, weight, weight->rank - 3), filters * panel, offsets);
    for (int64_t channel = 0; offsets && direction == FORWARDS && channel < channels; channel++)
        for (int64_t tap = 0; tap < taps; tap++)
            offsets[channel * taps + tap] = (tap * channels + channel) * panel;
    return offsets != NULL;
}

int64_t packed_row(const WeightPacking *packing, int64_t kernel_tap) {
    return packing->offsets[kernel_tap] / simd()->panel_width;
}

int64_t packed_weight_floats(const WeightPacking *packing) {
    return packing->groups * packed_floats(packing->taps * packing->sources, packing->targets);
}

typedef struct PackJob {
    const WeightPacking *packing;
    const float *weights;
    float *packed;
    int64_t panels; /* of one group */
} PackJob;

static void pack_panel(void *context, int64_t task, int thread) {
    (void)thread;
    const PackJob *job = context;
    const WeightPacking *p = job->packing;
    const Kernels *kernels = simd();
    int64_t depth = p->taps * p->sources, width = kernels->panel_width;
    Range targets = piece(p->targets, width, task % job->panels);
    const float *group = job->weights + task / job->panels * depth * p->targets;
    Block block = {targets.count,
                   depth,
                   group + targets.first * depth,
                   depth,
                   job->packed + task * depth * width,
                   width,
                   p->offsets,
                   round_up(targets.count, kernels->lanes)};
    if (p->direction == FORWARDS) {
        kernels->transpose(&block);
    } else if (p->taps == 1) {
        pack_panels((Matrix){group + targets.first, p->targets, 1}, depth, targets.count,
                    block.target);
    } else {
        block.columns = block.source_stride = p->taps;
        for (int64_t filter = 0; filter < p->sources; filter++, block.target += width) {
            block.source = group + (filter * p->targets + targets.first) * p->taps;
            kernels->transpose(&block);
        }
    }
}

void pack_weights(const WeightPacking *packing, const float *weights, float *packed, Pool *pool) {
    PackJob job = {packing, weights, packed, divide_up(packing->targets, simd()->panel_width)};
    pool_run(pool, packing->groups * job.panels, pack_panel, &job);
}
