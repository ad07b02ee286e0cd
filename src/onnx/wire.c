#include "onnx/wire.h"

#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "sard borrows ONNX's little-endian tensor data as it is"
#endif

enum { LONGEST_VARINT = 10 };

static bool take(WireReader *reader, uint64_t size, Bytes *taken) {
    reader->is_broken |= size > reader->rest.size;
    if (reader->is_broken)
        return false;
    *taken = (Bytes){reader->rest.data, size};
    reader->rest = (Bytes){reader->rest.data + size, reader->rest.size - size};
    return true;
}

static bool read_number(WireReader *reader, WireType type, uint64_t *number) {
    Bytes bytes;
    *number = 0;
    if (type == WIRE_FIXED32 || type == WIRE_FIXED64)
        return take(reader, type == WIRE_FIXED32 ? 4 : 8, &bytes) &&
               memcpy(number, bytes.data, bytes.size);
    for (int i = 0; type == WIRE_VARINT && i < LONGEST_VARINT && take(reader, 1, &bytes); i++) {
        *number |= (uint64_t)(*bytes.data & 0x7f) << (7 * i);
        if (*bytes.data < 0x80)
            return true;
    }
    reader->is_broken = true;
    return false;
}

bool wire_next_number(WireReader *reader, WireType type, uint64_t *number) {
    return reader->rest.size > 0 && read_number(reader, type, number);
}

bool wire_next_field(WireReader *reader, Field *field) {
    const uint8_t *start = reader->rest.data;
    if (!wire_next_number(reader, WIRE_VARINT, &field->tag))
        return false;
    reader->is_broken |= field->tag >> 3 == 0;
    WireType type = (WireType)(field->tag & 7);
    const uint8_t *after_tag = reader->rest.data;
    if (!read_number(reader, type == WIRE_BYTES ? WIRE_VARINT : type, &field->number))
        return false;
    field->payload = (Bytes){after_tag, (size_t)(reader->rest.data - after_tag)};
    if (type == WIRE_BYTES && !take(reader, field->number, &field->payload))
        return false;
    field->whole = (Bytes){start, (size_t)(reader->rest.data - start)};
    return true;
}

Field wire_find(Bytes message, uint64_t tag) {
    Field found = {0};
    WireReader reader = {.rest = message};
    for (Field field; wire_next_field(&reader, &field);)
        if (field.tag == tag)
            found = field;
    return found;
}

static Bytes keep(WireWriter *writer, const void *data, size_t size) {
    Bytes kept = {arena_copy(writer->arena, data, size), size};
    writer->is_out_of_memory |= !kept.data;
    return kept;
}

static Bytes encode_varint(WireWriter *writer, uint64_t value) {
    uint8_t bytes[LONGEST_VARINT];
    size_t size = 0;
    for (; value >= 0x80; value >>= 7)
        bytes[size++] = (uint8_t)(value | 0x80);
    bytes[size++] = (uint8_t)value;
    return keep(writer, bytes, size);
}

static void push_piece(WireWriter *writer, Bytes bytes) {
    writer->is_out_of_memory |= !LIST_PUSH(writer->arena, &writer->pieces, bytes);
    writer->size += bytes.size;
}

void wire_write_raw(WireWriter *writer, Bytes bytes) {
    if (bytes.size)
        push_piece(writer, bytes);
}

void wire_write_varint(WireWriter *writer, int field, uint64_t value) {
    push_piece(writer, encode_varint(writer, VARINT(field)));
    push_piece(writer, encode_varint(writer, value));
}

void wire_write_float(WireWriter *writer, int field, float value) {
    push_piece(writer, encode_varint(writer, TAG(field, WIRE_FIXED32)));
    push_piece(writer, keep(writer, &value, sizeof value));
}

void wire_write_bytes(WireWriter *writer, int field, Bytes bytes) {
    OpenMessage message = wire_open(writer, field);
    wire_write_raw(writer, bytes);
    wire_close(writer, message);
}

void wire_write_string(WireWriter *writer, int field, const char *text) {
    if (text)
        wire_write_bytes(writer, field, (Bytes){(const uint8_t *)text, strlen(text)});
}

OpenMessage wire_open(WireWriter *writer, int field) {
    push_piece(writer, encode_varint(writer, BYTES(field)));
    push_piece(writer, (Bytes){0});
    return (OpenMessage){writer->pieces.count - 1, writer->size};
}

void wire_close(WireWriter *writer, OpenMessage message) {
    Bytes length = encode_varint(writer, writer->size - message.size_before);
    if (writer->is_out_of_memory)
        return;
    writer->pieces.items[message.length_piece] = length;
    writer->size += length.size;
}

Bytes wire_join(const WireWriter *writer, uint8_t *memory) {
    uint8_t *end = memory;
    for (size_t i = 0; i < writer->pieces.count; i++) {
        Bytes piece = writer->pieces.items[i];
        end = (uint8_t *)memcpy(end, piece.data, piece.size) + piece.size;
    }
    return (Bytes){memory, writer->size};
}
