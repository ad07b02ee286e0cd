/* The forward discrete Fourier transform, in O(n log n) steps for any length. */
#ifndef SARD_OPS_SIGNAL_FFT_H
#define SARD_OPS_SIGNAL_FFT_H

#include "base/arena.h"

#define FULL_TURN 6.283185307179586476925

typedef struct Complex {
    double re, im;
} Complex;

/* Tables and buffers for many transforms of one length. */
typedef struct Fft Fft;

/* The length is at least 1. NULL when memory runs out. */
Fft *fft_new(Arena *arena, int64_t length, bool is_real);
/* To fill before each run: `length` reals, or as many pairs of a real and an imaginary part. */
double *fft_samples(const Fft *fft);
/* Gives `length` frequencies, which last until the samples are next written. */
const Complex *fft_run(const Fft *fft);

#endif
