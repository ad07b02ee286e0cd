#include "tally.h"

#include <stdlib.h>
#include <string.h>

void tally_add(Tally *tally, const char *name, double amount) {
    size_t row = 0;
    while (row < tally->count && strcmp(tally->items[row].name, name) != 0)
        row++;
    if (row == tally->count)
        APPEND(tally, (TallyRow){.name = format("%s", name)});
    tally->items[row].count++;
    tally->items[row].total += amount;
}

static int compare_rows(const void *left, const void *right) {
    const TallyRow *a = left, *b = right;
    if (a->total != b->total)
        return a->total > b->total ? -1 : 1;
    return strcmp(a->name, b->name);
}

void tally_sort(Tally *tally) {
    if (tally->count)
        qsort(tally->items, tally->count, sizeof *tally->items, compare_rows);
}
