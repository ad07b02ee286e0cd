#include "base/checksum.h"

#include <pthread.h>
#include <string.h>

static const uint32_t POLYNOMIAL = 0xedb88320;

/* [n][byte] is what the byte contributes when n others follow it, so eight are taken at once. */
static uint32_t tables[8][256];

static void fill_tables(void) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t remainder = byte;
        for (int following = 0; following < 8; following++) {
            for (int bit = 0; bit < 8; bit++)
                remainder = remainder >> 1 ^ (remainder & 1 ? POLYNOMIAL : 0);
            tables[following][byte] = remainder;
        }
    }
}

uint32_t checksum_add(uint32_t before, const void *data, size_t size) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_tables);
    const uint8_t *bytes = data;
    uint32_t remainder = ~before;
    for (; size >= 8; size -= 8, bytes += 8) {
        uint64_t word;
        memcpy(&word, bytes, sizeof word);
        word ^= remainder;
        remainder = 0;
        for (int i = 0; i < 8; i++)
            remainder ^= tables[7 - i][word >> 8 * i & 0xff];
    }
    for (; size; size--, bytes++)
        remainder = remainder >> 8 ^ tables[0][(remainder ^ *bytes) & 0xff];
    return ~remainder;
}
