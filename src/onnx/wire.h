/* The protobuf wire format. Reading borrows the input and copies nothing. */
#ifndef SARD_ONNX_WIRE_H
#define SARD_ONNX_WIRE_H

#include "base/arena.h"

typedef enum WireType {
    WIRE_VARINT = 0,
    WIRE_FIXED64 = 1,
    WIRE_BYTES = 2,
    WIRE_FIXED32 = 5
} WireType;

/* A field's number and wire type together, to switch on. A known number with the wrong wire type
 * then falls among the unknown fields, as in protobuf itself. */
#define TAG(number, type) ((uint64_t)(number) << 3 | (type))
#define VARINT(number) TAG(number, WIRE_VARINT)
#define BYTES(number) TAG(number, WIRE_BYTES)

typedef struct Field {
    uint64_t tag;
    uint64_t number; /* of a varint or fixed field */
    Bytes payload;
    Bytes whole; /* with its tag and length */
} Field;

typedef struct WireReader {
    Bytes rest;
    bool is_broken; /* cut short, or not protobuf */
} WireReader;

/* False at the end of the message, or where it is broken. */
bool wire_next_field(WireReader *reader, Field *field);
/* The last field that has the tag; all zeros if there is none. */
Field wire_find(Bytes message, uint64_t tag);
/* The next element from the payload of a repeated numeric field, packed or not. */
bool wire_next_number(WireReader *reader, WireType type, uint64_t *number);

/* An encoded message as a list of pieces, so that weights are never copied into it. */
typedef struct WireWriter {
    Arena *arena;
    LIST(Bytes) pieces;
    size_t size;
    bool is_out_of_memory;
} WireWriter;

typedef struct OpenMessage {
    size_t length_piece, size_before;
} OpenMessage;

/* Borrows already encoded fields. */
void wire_write_raw(WireWriter *writer, Bytes bytes);
void wire_write_varint(WireWriter *writer, int field, uint64_t value);
void wire_write_float(WireWriter *writer, int field, float value);
void wire_write_bytes(WireWriter *writer, int field, Bytes bytes);
/* Writes nothing for NULL. */
void wire_write_string(WireWriter *writer, int field, const char *text);
OpenMessage wire_open(WireWriter *writer, int field);
void wire_close(WireWriter *writer, OpenMessage message);
/* Copies the pieces into `memory`, which has room for writer->size bytes. */
Bytes wire_join(const WireWriter *writer, uint8_t *memory);

#endif
