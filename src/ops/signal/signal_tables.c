/* Operators that make a table from a few scalars: the cosine windows, and MelWeightMatrix. */
#include "ir/downgrade.h"
#include "ir/eval.h"
#include "ops/index/positions.h"
#include "ops/signal/fft.h"
#include "ops/signal/lengths.h"

#include <inttypes.h>
#include <math.h>

enum { HAMMING_WITH_COEFFICIENTS = 29 };
enum { MEL_BANDS, MEL_DFT_LENGTH, MEL_SAMPLE_RATE, MEL_LOWER_EDGE, MEL_UPPER_EDGE };

static Status infer_table(Infer *in, int rank, const Dim *dims) {
    int64_t dtype = node_int(in->node, "output_datatype", SARD_FLOAT32);
    if (dtype < 0 || dtype > INT8_MAX || !dtype_is((DType)dtype, TYPES_NUMBER))
        return INFER_FAIL(in, "its output_datatype, %" PRId64 ", is not a type of number", dtype);
    return infer_output(in, 0, (DType)dtype, rank, dims);
}

static Status infer_window(Infer *in) {
    Dim size;
    TRY(infer_length(in, 0, "size", 0, &size));
    return infer_table(in, 1, &size);
}

/* The sum of coefficients[k] * cos(k * angle), where the angle makes one turn. */
static Value *cosine_sum(Builder *b, const Node *node, int count, const double *coefficients) {
    DType dtype = node->outputs[0]->facts.dtype,
          wide = dtype == SARD_FLOAT64 ? dtype : SARD_FLOAT32;
    Value *size = build_length(b, node->inputs[0]);
    Value *period = node_int(node, "periodic", 1) ? size : OP(b, "Sub", size, build_int(b, 1));
    Value *turns =
        OP(b, "Div", build_cast(b, build_counting(b, size), wide), build_cast(b, period, wide));
    Value *sum = build_scalar(b, wide, coefficients[0]);
    for (int k = 1; k < count; k++) {
        Value *cosine = OP(b, "Cos", OP(b, "Mul", turns, build_scalar(b, wide, k * FULL_TURN)));
        sum = OP(b, "Add", sum, OP(b, "Mul", cosine, build_scalar(b, wide, coefficients[k])));
    }
    return build_cast(b, sum, dtype);
}

static void expand_hann(Builder *b, const Node *node, Value **results) {
    results[0] = cosine_sum(b, node, 2, (double[]){0.5, -0.5});
}

static void expand_blackman(Builder *b, const Node *node, Value **results) {
    results[0] = cosine_sum(b, node, 3, (double[]){0.42, -0.5, 0.08});
}

static void expand_hamming(Builder *b, const Node *node, Value **results) {
    double alpha = node->opset < HAMMING_WITH_COEFFICIENTS ? 25.0 / 46 : 0.54;
    results[0] = cosine_sum(
        b, node, 2,
        (double[]){node_float(node, "alpha", alpha), -node_float(node, "beta", 1 - alpha)});
}

static Status infer_mel(Infer *in) {
    Dim bands, length;
    TRY(infer_length(in, MEL_BANDS, "num_mel_bins", 0, &bands));
    TRY(infer_length(in, MEL_DFT_LENGTH, "dft_length", 1, &length));
    TRY(infer_check_scalar(in, MEL_SAMPLE_RATE, "sample_rate"));
    TRY(infer_check_scalar(in, MEL_LOWER_EDGE, "lower_edge_hertz"));
    TRY(infer_check_scalar(in, MEL_UPPER_EDGE, "upper_edge_hertz"));
    return infer_table(in, 2, (Dim[]){onesided_length(in->symbols, length), bands});
}

/* The row of a triangle's corner. Corners are evenly spaced in mels, and stop one step short of the
 * upper edge. The factor of the mel scale cancels. */
static double corner_row(const Eval *e, int64_t corner) {
    const double knee_hertz = 700;
    double low = log1p(tensor_real_at(e->inputs[MEL_LOWER_EDGE], 0) / knee_hertz);
    double high = log1p(tensor_real_at(e->inputs[MEL_UPPER_EDGE], 0) / knee_hertz);
    double step = (high - low) / (double)(e->outputs[0]->shape[1] + 2);
    double hertz = corner ? knee_hertz * expm1(low + (double)corner * step)
                          : tensor_real_at(e->inputs[MEL_LOWER_EDGE], 0);
    return floor((tensor_real_at(e->inputs[MEL_DFT_LENGTH], 0) + 1) * hertz /
                 tensor_real_at(e->inputs[MEL_SAMPLE_RATE], 0));
}

static Status eval_mel(const Eval *e) {
    int64_t rows = e->outputs[0]->shape[0], bands = e->outputs[0]->shape[1];
    double *y = eval_zeros(e, rows * bands);
    TRY_MEMORY(y, e->error);
    for (int64_t band = 0; band < bands; band++) {
        double left = corner_row(e, band), peak = corner_row(e, band + 1);
        double right = corner_row(e, band + 2);
        if (!(left >= 0 && left <= peak && peak <= right && right < (double)rows))
            return EVAL_FAIL(e, "its edges must rise, from zero to half its sample_rate at most");
        for (int64_t row = (int64_t)left; row <= (int64_t)right; row++) {
            double foot = (double)row < peak ? left : right;
            y[row * bands + band] =
                (double)row == peak ? 1 : fabs(((double)row - foot) / (peak - foot));
        }
    }
    return eval_store_reals(e, 0, y);
}

#define WINDOW .oldest = 17, .infer = infer_window

static bool hamming_differs_at(const Node *node, int opset) {
    return node_crosses(node, opset, HAMMING_WITH_COEFFICIENTS);
}

OPERATORS(signal_tables) = {
    {.name = "HannWindow", WINDOW, .expand = expand_hann},
    {.name = "HammingWindow", WINDOW, .differs_at = hamming_differs_at, .expand = expand_hamming},
    {.name = "BlackmanWindow", WINDOW, .expand = expand_blackman},
    {.name = "MelWeightMatrix",
     .oldest = 17,
     .traits = OP_FLAT,
     .infer = infer_mel,
     .eval = eval_mel},
    END_OF_OPERATORS,
};
