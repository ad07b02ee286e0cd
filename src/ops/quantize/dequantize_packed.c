/* DequantizePacked: the block formats of GGUF files. Each function gives element i of one block,
 * and its numbers are the byte offsets of that format's fields. */
#include "ir/eval.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { LARGEST_BLOCK = 256 };

static float real_at(DType dtype, const uint8_t *bytes) {
    double value;
    widen_to_reals(dtype, bytes, 1, &value);
    return (float)value;
}

static float half(const uint8_t *bytes) {
    return real_at(SARD_FLOAT16, bytes);
}

static float signed_byte(const uint8_t *bytes, int i) {
    return (int8_t)bytes[i];
}

/* Field i, where each run of `width` bytes holds `width` fields in its lowest bits, as many in the
 * next bits, and so on. */
static int field(const uint8_t *bytes, int bits, int width, int i) {
    int per_run = width * 8 / bits;
    return bytes[i / per_run * width + i % width] >> (i % per_run / width * bits) &
           ((1 << bits) - 1);
}

static int nibble(const uint8_t *bytes, int i) {
    return field(bytes, 4, 16, i);
}

static int five_bits(const uint8_t *bytes, int i) {
    return field(bytes, 1, 1, i) << 4 | nibble(bytes + 4, i);
}

static float q1_0(const uint8_t *block, int i) {
    return field(block + 2, 1, 1, i) ? half(block) : -half(block);
}

static float q2_0(const uint8_t *block, int i) {
    return half(block) * (float)(field(block + 2, 2, 1, i) - 1);
}

static float q4_0(const uint8_t *block, int i) {
    return half(block) * (float)(nibble(block + 2, i) - 8);
}

static float q4_1(const uint8_t *block, int i) {
    return half(block) * (float)nibble(block + 4, i) + half(block + 2);
}

static float q5_0(const uint8_t *block, int i) {
    return half(block) * (float)(five_bits(block + 2, i) - 16);
}

static float q5_1(const uint8_t *block, int i) {
    return half(block) * (float)five_bits(block + 4, i) + half(block + 2);
}

static float q8_0(const uint8_t *block, int i) {
    return half(block) * signed_byte(block + 2, i);
}

static float q8_1(const uint8_t *block, int i) {
    return half(block) * signed_byte(block + 4, i);
}

static float q2_k(const uint8_t *block, int i) {
    int both = block[i / 16];
    return half(block + 80) * (float)(both & 15) * (float)field(block + 16, 2, 32, i) -
           half(block + 82) * (float)(both >> 4);
}

static float q3_k(const uint8_t *block, int i) {
    int scale = field(block + 104, 2, 4, i / 16) << 4 | field(block + 96, 4, 8, i / 16);
    int level = field(block, 1, 32, i) << 2 | field(block + 32, 2, 32, i);
    return half(block + 108) * (float)(scale - 32) * (float)(level - 4);
}

/* One of eight 6-bit scales (side 0) or offsets (side 1) in twelve bytes. */
static float six_bits(const uint8_t *bytes, int side, int part) {
    int own = bytes[4 * side + part % 4];
    return (float)(part < 4 ? own & 63 : own >> 6 << 4 | (bytes[4 + part] >> 4 * side & 15));
}

static float scaled_and_offset(const uint8_t *block, int i, int level) {
    return half(block) * six_bits(block + 4, 0, i / 32) * (float)level -
           half(block + 2) * six_bits(block + 4, 1, i / 32);
}

static float q4_k(const uint8_t *block, int i) {
    return scaled_and_offset(block, i, field(block + 16, 4, 32, i));
}

static float q5_k(const uint8_t *block, int i) {
    return scaled_and_offset(block, i,
                             field(block + 16, 1, 32, i) << 4 | field(block + 48, 4, 32, i));
}

static float q6_k(const uint8_t *block, int i) {
    int level = field(block + 128, 2, 32, i) << 4 | field(block, 4, 64, i);
    return half(block + 208) * signed_byte(block + 192, i / 16) * (float)(level - 32);
}

static float q8_k(const uint8_t *block, int i) {
    return real_at(SARD_FLOAT32, block) * signed_byte(block + 4, i);
}

static const float UNEVEN_LEVELS[] = {-127, -104, -83, -65, -49, -35, -22, -10,
                                      1,    13,   25,  38,  53,  69,  89,  113};

static float iq4_nl(const uint8_t *block, int i) {
    return half(block) * UNEVEN_LEVELS[nibble(block + 2, i)];
}

static float iq4_xs(const uint8_t *block, int i) {
    int scale = field(block + 2, 2, 1, i / 32) << 4 | field(block + 4, 4, 1, i / 32);
    return half(block) * (float)(scale - 32) * UNEVEN_LEVELS[nibble(block + 8, i)];
}

/* A byte is a fraction in base 3. The block has runs of 32, 16 and 4 of them. */
static float tq1_0(const uint8_t *block, int i) {
    static const int POWERS[] = {1, 3, 9, 27, 81};
    int start = i < 160 ? 0 : i < 240 ? 32 : 48, width = i < 160 ? 32 : i < 240 ? 16 : 4;
    int place = i - 5 * start;
    int digit = (block[start + place % width] * POWERS[place / width] & UINT8_MAX) * 3 >> 8;
    return half(block + 52) * (float)(digit - 1);
}

static float tq2_0(const uint8_t *block, int i) {
    return half(block + 64) * (float)(field(block, 2, 32, i) - 1);
}

/* These formats have no negative zero. */
static float float4(int code) {
    return real_at(SARD_FLOAT4_E2M1FN, &(uint8_t){(uint8_t)code}) + 0.0F;
}

static float mxfp4(const uint8_t *block, int i) {
    return (float)ldexp(float4(nibble(block + 1, i)), block[0] - 127);
}

/* The scale is an unsigned float8, whose NaN counts as zero. With the unused bit set it is the
 * number that its fields spell. */
static float nvfp4(const uint8_t *block, int i) {
    int code = block[i / 16];
    float scale =
        code == UINT8_MAX ? 480 : real_at(SARD_FLOAT8_E4M3FN, &(uint8_t){code & INT8_MAX});
    return (isnan(scale) ? 0 : scale) * float4(field(block + 4, 4, 8, i));
}

typedef struct Format {
    const char *name;
    int elements, bytes;
    float (*element)(const uint8_t *block, int i); /* NULL if it needs a large codebook */
} Format;

static const Format FORMATS[] = {
    {"gguf:q1_0", 128, 18, q1_0},    {"gguf:q2_0", 64, 18, q2_0},
    {"gguf:q4_0", 32, 18, q4_0},     {"gguf:q4_1", 32, 20, q4_1},
    {"gguf:q5_0", 32, 22, q5_0},     {"gguf:q5_1", 32, 24, q5_1},
    {"gguf:q8_0", 32, 34, q8_0},     {"gguf:q8_1", 32, 36, q8_1},
    {"gguf:q2_k", 256, 84, q2_k},    {"gguf:q3_k", 256, 110, q3_k},
    {"gguf:q4_k", 256, 144, q4_k},   {"gguf:q5_k", 256, 176, q5_k},
    {"gguf:q6_k", 256, 210, q6_k},   {"gguf:q8_k", 256, 292, q8_k},
    {"gguf:tq1_0", 256, 54, tq1_0},  {"gguf:tq2_0", 256, 66, tq2_0},
    {"gguf:mxfp4", 32, 17, mxfp4},   {"gguf:nvfp4", 64, 36, nvfp4},
    {"gguf:iq4_nl", 32, 18, iq4_nl}, {"gguf:iq4_xs", 256, 136, iq4_xs},
    {"gguf:iq1_s", 256, 50},         {"gguf:iq1_m", 256, 56},
    {"gguf:iq2_xxs", 256, 66},       {"gguf:iq2_xs", 256, 74},
    {"gguf:iq2_s", 256, 82},         {"gguf:iq3_xxs", 256, 98},
    {"gguf:iq3_s", 256, 110},
};

static const Format *format_of(const Node *node) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (!strcmp(FORMATS[i].name, node_string(node, "format", "")))
            return &FORMATS[i];
    return NULL;
}

static Status infer(Infer *in) {
    const Format *format = format_of(in->node);
    const Attr *shape = node_attr(in->node, "shape");
    int64_t dtype = node_int(in->node, "output_dtype", SARD_FLOAT32);
    if (!format)
        return INFER_FAIL(in, "'%s' is not a format", node_string(in->node, "format", ""));
    if (dtype < 0 || dtype > INT16_MAX || !dtype_is((DType)dtype, TYPES_FLOAT))
        return INFER_FAIL(in, "its output_dtype cannot be %" PRId64, dtype);
    Tensor y;
    TRY(tensor_init(&y, (DType)dtype, (int64_t)shape->count, shape->ints, in->error));
    if (y.rank == 0 || y.shape[y.rank - 1] % format->elements)
        return INFER_FAIL(in, "its last size must be a multiple of %d", format->elements);
    int64_t bytes = tensor_count(&y) / format->elements * format->bytes;
    if (in->inputs[0]->rank != 1 || dim_differ(in->inputs[0]->dims[0], dim_of(bytes)))
        return INFER_FAIL(in, "its input must be a vector of %" PRId64 " bytes", bytes);
    TRY_MEMORY(facts_of_shape(&in->outputs[0], &y, in->arena), in->error);
    return SARD_OK;
}

static Status eval(const Eval *e) {
    const Format *format = format_of(e->node);
    if (!format->element)
        return FAIL(e->error, SARD_UNSUPPORTED, "sard lacks the codebook of '%s'", format->name);
    const Tensor *y = e->outputs[0];
    const uint8_t *block = e->inputs[0]->data;
    for (int64_t start = 0; start < tensor_count(y); start += format->elements) {
        double reals[LARGEST_BLOCK];
        for (int i = 0; i < format->elements; i++)
            reals[i] = format->element(block, i);
        narrow_from_reals(y->dtype, reals, format->elements, tensor_element(y, start));
        block += format->bytes;
    }
    return SARD_OK;
}

OPERATORS(dequantize_packed) = {
    {.name = "DequantizePacked", .oldest = 29, .infer = infer, .eval = eval},
    END_OF_OPERATORS,
};
