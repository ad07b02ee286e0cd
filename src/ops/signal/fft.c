/* Three layers: Stockham passes for lengths made of 2, 3 and 5; Bluestein's convolution for other
 * lengths; and a real signal of even length packed into a complex one of half the length. */
#include "ops/signal/fft.h"

#include <math.h>
#include <string.h>

enum { LARGEST_RADIX = 5 };

/* Beyond any memory, and far from overflow. */
static const int64_t LONGEST = (int64_t)1 << 48;

typedef struct Passes {
    int64_t length;
    Complex *roots; /* of unity, clockwise */
    Complex *spare;
} Passes;

struct Fft {
    int64_t length;
    int64_t complex_length; /* half the length if the signal is packed */
    bool is_real;
    Passes passes;
    Complex *values;
    Complex *chirp, *chirp_spectrum; /* NULL if the passes have the complex length */
    Complex *unpacking_roots;        /* NULL unless the signal is packed */
};

static inline Complex plus(Complex a, Complex b) {
    return (Complex){a.re + b.re, a.im + b.im};
}

static inline Complex minus(Complex a, Complex b) {
    return (Complex){a.re - b.re, a.im - b.im};
}

static inline Complex times(Complex a, Complex b) {
    return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static inline Complex scaled(Complex a, double factor) {
    return (Complex){a.re * factor, a.im * factor};
}

static inline Complex conjugate(Complex a) {
    return (Complex){a.re, -a.im};
}

static inline Complex times_minus_i(Complex a) {
    return (Complex){a.im, -a.re};
}

static Complex root_of_unity(int64_t power, int64_t order) {
    double angle = FULL_TURN * (double)power / (double)order;
    return (Complex){cos(angle), -sin(angle)};
}

static Complex *new_roots(Arena *arena, int64_t count, int64_t order) {
    Complex *roots = NEW_ARRAY(arena, Complex, count);
    for (int64_t i = 0; roots && i < count; i++)
        roots[i] = 2 * i > order ? conjugate(roots[order - i]) : root_of_unity(i, order);
    return roots;
}

static inline void sum_and_difference(Complex a, Complex b, Complex *sum, Complex *difference) {
    *sum = plus(a, b);
    *difference = minus(a, b);
}

static inline void butterfly3(Complex *a) {
    const double sine = 0.86602540378443864676;
    Complex sum = plus(a[1], a[2]), odd = times_minus_i(scaled(minus(a[1], a[2]), sine));
    sum_and_difference(minus(a[0], scaled(sum, 0.5)), odd, &a[1], &a[2]);
    a[0] = plus(a[0], sum);
}

static inline void butterfly4(Complex *a) {
    Complex even = plus(a[0], a[2]), odd = plus(a[1], a[3]);
    sum_and_difference(minus(a[0], a[2]), times_minus_i(minus(a[1], a[3])), &a[1], &a[3]);
    sum_and_difference(even, odd, &a[0], &a[2]);
}

static inline Complex mix(Complex a, double of_a, Complex b, double of_b) {
    return plus(scaled(a, of_a), scaled(b, of_b));
}

static inline __attribute__((always_inline)) void butterfly5(Complex *a) {
    const double cos1 = 0.30901699437494742410, cos2 = -0.80901699437494742410;
    const double sin1 = 0.95105651629515357212, sin2 = 0.58778525229247312917;
    Complex sum1 = plus(a[1], a[4]), odd1 = times_minus_i(minus(a[1], a[4]));
    Complex sum2 = plus(a[2], a[3]), odd2 = times_minus_i(minus(a[2], a[3]));
    sum_and_difference(plus(a[0], mix(sum1, cos1, sum2, cos2)), mix(odd1, sin1, odd2, sin2), &a[1],
                       &a[4]);
    sum_and_difference(plus(a[0], mix(sum1, cos2, sum2, cos1)), mix(odd1, sin2, odd2, -sin1), &a[2],
                       &a[3]);
    a[0] = plus(a[0], plus(sum1, sum2));
}

/* Splits each of `count` interleaved transforms into `radix` shorter ones. Inlined with a constant
 * radix, so that a butterfly stays in registers. */
static inline __attribute__((always_inline)) void
split(const Passes *passes, int radix, int64_t count, const Complex *from, Complex *to) {
    int64_t part = passes->length / radix;
    for (int64_t first = 0; first < part; first += count) {
        for (int64_t i = 0; i < count; i++) {
            Complex a[LARGEST_RADIX];
#pragma GCC unroll 5
            for (int k = 0; k < radix; k++)
                a[k] = from[first + i + k * part];
            if (radix == 2)
                sum_and_difference(a[0], a[1], &a[0], &a[1]);
            else if (radix == 3)
                butterfly3(a);
            else if (radix == 4)
                butterfly4(a);
            else
                butterfly5(a);
#pragma GCC unroll 5
            for (int k = 0; k < radix; k++)
                to[first * radix + k * count + i] =
                    k ? times(a[k], passes->roots[first * k]) : a[k];
        }
    }
}

/* One that divides the length, if any does. */
static int radix_for(int64_t length) {
    return length % 4 == 0 ? 4 : length % 2 == 0 ? 2 : length % 3 == 0 ? 3 : 5;
}

static bool suits_passes(int64_t length) {
    while (length % radix_for(length) == 0)
        length /= radix_for(length);
    return length == 1;
}

static void run_passes(const Passes *passes, Complex *values) {
    Complex *from = values, *to = passes->spare;
    for (int64_t count = 1; count < passes->length;) {
        int radix = radix_for(passes->length / count);
        if (radix == 2)
            split(passes, 2, count, from, to);
        else if (radix == 3)
            split(passes, 3, count, from, to);
        else if (radix == 4)
            split(passes, 4, count, from, to);
        else
            split(passes, 5, count, from, to);
        count *= radix;
        Complex *written = to;
        to = from;
        from = written;
    }
    if (from != values)
        memcpy(values, from, (size_t)passes->length * sizeof *values);
}

static bool prepare_chirp(Fft *fft, Arena *arena) {
    int64_t length = fft->complex_length, padded = fft->passes.length;
    fft->chirp = NEW_ARRAY(arena, Complex, length);
    fft->chirp_spectrum = NEW_ARRAY(arena, Complex, padded);
    if (!fft->chirp || !fft->chirp_spectrum)
        return false;
    /* The square is kept small, so that the angle loses no digits. */
    for (int64_t i = 0, square = 0; i < length; square = (square + 2 * i + 1) % (2 * length), i++) {
        fft->chirp[i] = root_of_unity(square, 2 * length);
        fft->chirp_spectrum[i] = scaled(conjugate(fft->chirp[i]), 1 / (double)padded);
        fft->chirp_spectrum[i ? padded - i : 0] = fft->chirp_spectrum[i];
    }
    run_passes(&fft->passes, fft->chirp_spectrum);
    return true;
}

static void convolve_with_chirp(const Fft *fft) {
    Complex *values = fft->values;
    for (int64_t i = 0; i < fft->passes.length; i++)
        values[i] = i < fft->complex_length ? times(values[i], fft->chirp[i]) : (Complex){0};
    run_passes(&fft->passes, values);
    /* Between two conjugations the forward transform is the inverse one. */
    for (int64_t i = 0; i < fft->passes.length; i++)
        values[i] = conjugate(times(values[i], fft->chirp_spectrum[i]));
    run_passes(&fft->passes, values);
    for (int64_t i = 0; i < fft->complex_length; i++)
        values[i] = times(conjugate(values[i]), fft->chirp[i]);
}

/* Even samples went in as real parts, and odd ones as imaginary parts. */
static void unpack(const Fft *fft) {
    Complex *values = fft->values;
    int64_t half = fft->complex_length;
    values[half] = values[0];
    for (int64_t i = 0; 2 * i <= half; i++) {
        Complex mirrored = conjugate(values[half - i]);
        Complex even = scaled(plus(values[i], mirrored), 0.5);
        Complex odd = times_minus_i(scaled(minus(values[i], mirrored), 0.5));
        odd = times(odd, fft->unpacking_roots[i]);
        values[i] = plus(even, odd);
        values[half - i] = conjugate(minus(even, odd));
    }
    for (int64_t i = 1; i < half; i++)
        values[fft->length - i] = conjugate(values[i]);
}

static int64_t padded_length(int64_t length) {
    if (suits_passes(length))
        return length;
    int64_t power_of_two = 4;
    while (power_of_two < 2 * length)
        power_of_two *= 2;
    return power_of_two / 4 * 3 >= 2 * length ? power_of_two / 4 * 3 : power_of_two;
}

Fft *fft_new(Arena *arena, int64_t length, bool is_real) {
    Fft *fft = length <= LONGEST ? NEW(arena, Fft) : NULL;
    if (!fft)
        return NULL;
    bool is_packed = is_real && length % 2 == 0;
    *fft = (Fft){length, is_packed ? length / 2 : length, is_real};
    int64_t padded = padded_length(fft->complex_length);
    fft->passes =
        (Passes){padded, new_roots(arena, padded, padded), NEW_ARRAY(arena, Complex, padded)};
    fft->values = NEW_ARRAY(arena, Complex, MAX(length, padded));
    fft->unpacking_roots = is_packed ? new_roots(arena, length / 4 + 1, length) : NULL;
    if (!fft->passes.roots || !fft->passes.spare || !fft->values ||
        (is_packed && !fft->unpacking_roots))
        return NULL;
    return padded == fft->complex_length || prepare_chirp(fft, arena) ? fft : NULL;
}

double *fft_samples(const Fft *fft) {
    return (double *)fft->values;
}

const Complex *fft_run(const Fft *fft) {
    if (fft->is_real && !fft->unpacking_roots)
        for (int64_t i = fft->length - 1; i >= 0; i--)
            fft->values[i] = (Complex){fft_samples(fft)[i], 0};
    if (fft->chirp)
        convolve_with_chirp(fft);
    else
        run_passes(&fft->passes, fft->values);
    if (fft->unpacking_roots)
        unpack(fft);
    return fft->values;
}
