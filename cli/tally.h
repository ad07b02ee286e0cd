/* Counts and totals by name. */
#ifndef CLI_TALLY_H
#define CLI_TALLY_H

#include "program.h"

typedef struct TallyRow {
    const char *name;
    size_t count;
    double total;
} TallyRow;

typedef struct Tally {
    TallyRow *items;
    size_t count;
} Tally;

/* Copies the name. */
void tally_add(Tally *tally, const char *name, double amount);
/* Largest total first, and then by name. */
void tally_sort(Tally *tally);

#endif
