/* The losses that measure a distance, and the one that the model computes itself. */
#include "train/loss_parts.h"

/* What PyTorch adds to each squared length, so that a vector of zeros has a cosine. */
static const double COSINE_EPSILON = 1e-12;

LossTerm loss_of_value(Import *import, const Loss *loss, Value *output) {
    Builder *b = import->builder;
    if (facts_fixed_count(&output->facts) != 1)
        builder_fail(b, SARD_INVALID_ARGUMENT,
                     "a loss must have one element, but '%s' has shape %s", loss->output->name,
                     facts_shape_text(&output->facts).text);
    return (LossTerm){build_sum_of_all(b, output), build_int(b, 1)};
}

static Value *difference(Import *import, const Loss *loss, Value *output) {
    return OP(import->builder, "Sub", output, build_target_like(import, loss, output));
}

LossTerm loss_mean_squared_error(Import *import, const Loss *loss, Value *output) {
    Value *error = difference(import, loss, output);
    return mean_term(import->builder, OP(import->builder, "Mul", error, error));
}

LossTerm loss_l1(Import *import, const Loss *loss, Value *output) {
    return mean_term(import->builder, OP(import->builder, "Abs", difference(import, loss, output)));
}

LossTerm loss_huber(Import *import, const Loss *loss, Value *output) {
    Builder *b = import->builder;
    Value *size = OP(b, "Abs", difference(import, loss, output));
    Value *capped = OP(b, "Min", size, build_scalar_like(b, output, loss->delta));
    Value *half = OP(b, "Mul", capped, build_scalar_like(b, output, 0.5));
    return mean_term(b, OP(b, "Mul", capped, OP(b, "Sub", size, half)));
}

static Value *length_of(Builder *b, Value *x) {
    Value *square = build_sum_of_last(b, OP(b, "Mul", x, x));
    return OP(b, "Sqrt", OP(b, "Add", square, build_scalar_like(b, x, COSINE_EPSILON)));
}

LossTerm loss_cosine(Import *import, const Loss *loss, Value *output) {
    Builder *b = import->builder;
    Value *x = build_axis_last(b, loss, output);
    Value *y = build_axis_last(b, loss, build_target_like(import, loss, output));
    Value *product = build_sum_of_last(b, OP(b, "Mul", x, y)), *x_length = length_of(b, x);
    Value *cosine = OP(b, "Div", product, OP(b, "Mul", x_length, length_of(b, y)));
    return mean_term(b, OP(b, "Sub", build_scalar_like(b, output, 1), cosine));
}
