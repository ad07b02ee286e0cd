/* What RoiAlign and MaxRoiPool share: each cuts regions of an image into a fixed grid of bins. */
#ifndef SARD_OPS_VISION_REGIONS_H
#define SARD_OPS_VISION_REGIONS_H

#include "ops/vision/sampler.h"
#include "ops/vision/sampling.h"

enum { REGIONS = 1 };

/* `columns` is the length of a region's row, and `bins` the output's height and width. */
Status infer_regions(Infer *in, int columns, const int64_t *bins);

/* The taps of a region's bins along one axis, bin after bin. */
typedef struct BinTaps {
    LIST(Tap) taps;
    size_t *starts; /* by bin, and one more for the end */
} BinTaps;

/* Fills the empty `found`, given the region's row. */
typedef Status (*BinFinder)(const Eval *e, const double *region, int axis, BinTaps *found);

/* `images` says which image each region lies in. */
Status eval_regions(const Eval *e, const int64_t *images, BinFinder find, bool takes_maximum);

/* A column of the regions, as [regions, 1, 1, 1]. */
Value *build_region_column(Builder *b, Value *regions, int column);
/* The numbers of the bins along an axis: [bins, 1, 1] for the rows, and [bins, 1] for columns. */
Value *build_bin_numbers(Builder *b, const Node *node, int axis, DType dtype);
/* Counts up to the largest of `counts`, or to one. */
Value *build_counting_to_largest(Builder *b, Value *counts);

#endif
