/* CRC-32, as zlib computes it. */
#ifndef SARD_BASE_CHECKSUM_H
#define SARD_BASE_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

/* The checksum of the bytes that gave `before`, followed by these. That of no bytes is 0. */
uint32_t checksum_add(uint32_t before, const void *data, size_t size);

#endif
