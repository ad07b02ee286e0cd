/* Copies a convolution's windows out of a channels-last image of bytes, each into a row. */
#ifndef SARD_CPU_QUANTIZED_WINDOWS_H
#define SARD_CPU_QUANTIZED_WINDOWS_H

#include "cpu/sliding.h"

typedef struct WindowRows {
    const uint8_t *image;
    uint8_t padding;
    Range pixels;   /* of the output, counted through all images */
    Range channels; /* of the image */
    uint8_t *rows;  /* tap by tap */
    int64_t row_stride;
} WindowRows;

/* Whether each window is just its own pixel, so that the image is its rows already. */
bool is_pointwise(const Sliding *sliding);
void gather_windows(const Sliding *sliding, const WindowRows *windows);

#endif
