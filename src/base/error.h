/* A status code, a message, and one early-return macro. */
#ifndef SARD_BASE_ERROR_H
#define SARD_BASE_ERROR_H

#include <sard/types.h>
#include <stdarg.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef sard_status Status;

/* The message is stored inline, so that reporting a failure cannot itself fail. */
typedef struct sard_error {
    Status status;
    char message[4096];
} Error;

void error_set(Error *error, Status status, const char *format, ...) PRINTF_LIKE(3);
void error_set_va(Error *error, Status status, const char *format, va_list arguments);
/* Puts "context: " in front of the message. */
void error_add_context(Error *error, const char *format, ...) PRINTF_LIKE(2);

/* Macros, so that static analysis sees which status comes back. */
#define FAIL(error, status, ...) (error_set(error, status, __VA_ARGS__), (status))
#define FAIL_MEMORY(error) FAIL(error, SARD_OUT_OF_MEMORY, "out of memory")

#define TRY(call)                                                                                  \
    do {                                                                                           \
        Status tried = (call);                                                                     \
        if (tried != SARD_OK)                                                                      \
            return tried;                                                                          \
    } while (0)

/* Returns from the caller if an allocation gave NULL, or a push gave false. */
#define TRY_MEMORY(allocated, error)                                                               \
    do {                                                                                           \
        if (!(allocated))                                                                          \
            return FAIL_MEMORY(error);                                                             \
    } while (0)

static inline int64_t divide_up(int64_t value, int64_t divisor) {
    return (value + divisor - 1) / divisor;
}

static inline int64_t round_up(int64_t value, int64_t multiple) {
    return divide_up(value, multiple) * multiple;
}

#endif
