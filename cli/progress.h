/* A progress bar on standard error, drawn only if that is a terminal. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "program.h"

typedef struct Bar {
    bool is_drawn;
    double drawn_at; /* seconds into the epoch */
} Bar;

void bar_update(Bar *bar, const sard_progress *progress);
void bar_erase(Bar *bar);

#endif
