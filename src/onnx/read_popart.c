/* PopART copied the bytes of a narrow tensor into the words of int32_data or uint64_data, where
 * ONNX wants a word for each element. It kept as many words as float16 needs, and for the other
 * types one for each element, the last of them zero. */
#include "onnx/reader.h"

#include <string.h>

typedef struct Words {
    WireReader fields, numbers;
    uint64_t field;
} Words;

static bool next_word(Words *words, uint64_t *word) {
    while (!wire_next_number(&words->numbers, WIRE_VARINT, word)) {
        Field field;
        if (!wire_next_field(&words->fields, &field))
            return false;
        if (field.tag >> 3 == words->field)
            words->numbers = (WireReader){.rest = field.payload};
    }
    return true;
}

static Words words_of(Bytes typed, const Tensor *tensor) {
    return (Words){.fields = {.rest = typed}, .field = typed_layout(tensor->dtype).field};
}

/* Zero for a type that PopART stored as ONNX does. */
static size_t word_bytes(DType dtype) {
    if (dtype == SARD_UINT32)
        return sizeof(uint64_t);
    bool is_narrow = dtype == SARD_FLOAT16 || dtype == SARD_BOOL || dtype == SARD_INT8 ||
                     dtype == SARD_UINT8 || dtype == SARD_INT16 || dtype == SARD_UINT16;
    return is_narrow ? sizeof(int32_t) : 0;
}

/* Some writers extend a sign, even that of a float16. */
static bool is_one_element(uint64_t word, DType dtype) {
    int bits = dtype_bits(dtype);
    int64_t number = (int64_t)word;
    return number >= -((int64_t)1 << (bits - 1)) && number < (int64_t)1 << bits;
}

static bool has_popart_name(const Reader *reader) {
    static const char STEM[] = "BuilderGraph_";
    const char *name = reader->model ? reader->model->graph->name : NULL;
    return name && !strncmp(name, STEM, sizeof STEM - 1);
}

bool is_packed_by_popart(const Reader *reader, Bytes typed, const Tensor *tensor) {
    size_t width = word_bytes(tensor->dtype), elements = (size_t)tensor_count(tensor), count = 0;
    if (!width || elements < 2)
        return false;
    size_t filled = (tensor_bytes(tensor) + width - 1) / width;
    bool holds_several = false;
    Words words = words_of(typed, tensor);
    for (uint64_t word; next_word(&words, &word); count++) {
        if (count >= filled && word)
            return false;
        holds_several |= !is_one_element(word, tensor->dtype);
    }
    if (tensor->dtype == SARD_FLOAT16)
        return count == filled;
    /* Words that are all small could be meant either way. */
    return count == elements && (holds_several || has_popart_name(reader));
}

Status unpack_popart(Reader *reader, Bytes typed, Tensor *tensor) {
    size_t width = word_bytes(tensor->dtype), size = tensor_bytes(tensor);
    uint8_t *data = NEW_ARRAY(reader->arena, uint8_t, size);
    TRY_MEMORY(data, reader->error);
    Words words = words_of(typed, tensor);
    uint64_t word;
    for (size_t at = 0; at < size && next_word(&words, &word); at += width)
        memcpy(data + at, &word, MIN(width, size - at));
    tensor->data = data;
    return SARD_OK;
}
