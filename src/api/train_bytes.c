/* Sizes of memory, as people write them. */
#include "api/api.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

/* Zero if it is no unit. */
static double unit_bytes(const char *unit) {
    static const char PREFIXES[] = "KMGT";
    if (!*unit || !strcasecmp(unit, "B"))
        return 1;
    const char *prefix = strchr(PREFIXES, toupper((unsigned char)*unit++));
    double base = !*unit || !strcasecmp(unit, "iB") ? 1024 : !strcasecmp(unit, "B") ? 1000 : 0;
    return prefix ? pow(base, (double)(prefix - PREFIXES + 1)) : 0;
}

/* Not strtod, whose decimal point follows the locale. */
static Status parse_bytes(const char *text, size_t *bytes, Error *error) {
    REQUIRE(text, error);
    REQUIRE(bytes, error);
    const char *at = text;
    double digits = 0;
    int decimals = 0;
    for (; isdigit((unsigned char)*at); at++)
        digits = 10 * digits + (*at - '0');
    if (*at == '.')
        for (at++; isdigit((unsigned char)*at); at++, decimals++)
            digits = 10 * digits + (*at - '0');
    double size = digits * unit_bytes(at + strspn(at, " ")) / pow(10, decimals);
    if (!(size >= 1 && size <= (double)(SIZE_MAX / 4)))
        return FAIL(error, SARD_INVALID_ARGUMENT,
                    "'%s' is not a size of memory, such as 600MiB or 2GiB", text);
    *bytes = (size_t)size;
    return SARD_OK;
}

sard_status sard_parse_bytes(const char *text, size_t *bytes, sard_error **error) {
    RETURN_CHECKED(parse_bytes(text, bytes, &failure));
}
