/* Schedules for the learning rate. */
#ifndef SARD_TRAIN_RATE_H
#define SARD_TRAIN_RATE_H

#include "base/error.h"
#include <sard/optimizer.h>

Status check_rate_schedule(const sard_schedule *schedule, Error *error);
/* Whether it runs down to an end that it does not state. */
bool rate_schedule_is_open(const sard_schedule *schedule);
/* The factor for the step that follows `done` others. `open_end` stands for unstated `steps`. */
double rate_factor(const sard_schedule *schedule, int64_t done, int64_t open_end);

#endif
