/* The CSV log of a fit. It grows by whole rows, so that it can be watched. */
#include "train/fit.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* A figure that was not measured is an empty field. */
static void append_number(Phrase *row, double number) {
    Phrase text = {""};
    if (!isnan(number))
        phrase_append(&text, "%.9g", number);
    char *comma = strchr(text.text, ','); /* the program's locale may write one for the point */
    if (comma)
        *comma = '.';
    phrase_append(row, ",%s", text.text);
}

Status log_epoch(const char *path, const Position *position, const sard_progress *report,
                 Error *error) {
    Phrase row = {""};
    phrase_append(&row, "%" PRId64 ",%" PRId64, position->epochs, position->steps);
    append_number(&row, report->lr);
    append_number(&row, report->loss);
    append_number(&row, report->eval ? report->eval->loss : NAN);
    append_number(&row, report->eval ? report->eval->accuracy : NAN);
    append_number(&row, report->seconds);
    FILE *stream = fopen(path, position->epochs == 1 ? "we" : "ae");
    bool is_written =
        stream && fseek(stream, 0, SEEK_END) == 0 &&
        fprintf(stream, "%s%s\n",
                ftell(stream) ? "" : "epoch,step,lr,loss,eval_loss,eval_accuracy,seconds\n",
                row.text) > 0;
    if ((stream && fclose(stream) != 0) || !is_written)
        return FAIL(error, SARD_IO_ERROR, "cannot write '%s': %s", path, strerror(errno));
    return SARD_OK;
}
