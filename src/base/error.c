#include "base/error.h"

#include <stdio.h>
#include <string.h>

void error_set_va(Error *error, Status status, const char *format, va_list arguments) {
    error->status = status;
    vsnprintf(error->message, sizeof error->message, format, arguments);
}

void error_set(Error *error, Status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_va(error, status, format, arguments);
    va_end(arguments);
}

void error_add_context(Error *error, const char *format, ...) {
    char context[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);

    Error cause = *error;
    error_set(error, cause.status, "%s: %s", context, cause.message);
}
