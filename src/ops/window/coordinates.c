#include "ops/window/coordinates.h"

#include "ops/index/positions.h"

BoxLayout build_box_layout(Builder *b, Value *sizes, int rank) {
    Value *strides[MAX_RANK], *count = INTS(b, 1);
    for (int axis = rank - 1; axis >= 0; axis--) {
        strides[axis] = count;
        count = OP(b, "Mul", count, build_part(b, sizes, axis, axis + 1));
    }
    return (BoxLayout){build_concat(b, 0, strides, rank), count};
}

Value *build_coordinates(Builder *b, Value *sizes, int rank) {
    BoxLayout layout = build_box_layout(b, sizes, rank);
    Value *offsets = build_counting(b, OP(b, "Squeeze", layout.count, INTS(b, 0)));
    return OP(b, "Mod", OP(b, "Div", OP(b, "Unsqueeze", offsets, INTS(b, 1)), layout.strides),
              sizes);
}

Value *build_tap_coordinates(Builder *b, const Settings *settings, Extents extents) {
    int rank = settings->rank;
    Value *taps = OP(b, "Mul", build_coordinates(b, extents.kernel, rank),
                     build_ints(b, rank, settings->dilations));
    Value *starts = OP(b, "Mul", build_coordinates(b, extents.output, rank),
                       build_ints(b, rank, settings->strides));
    return OP(b, "Add", OP(b, "Unsqueeze", taps, INTS(b, 1)), starts);
}
