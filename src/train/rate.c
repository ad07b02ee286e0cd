#include "train/rate.h"

#include <math.h>

static const double DEFAULT_GAMMA = 0.1;

static bool runs_down(const sard_schedule *schedule) {
    return schedule->kind == SARD_SCHEDULE_LINEAR || schedule->kind == SARD_SCHEDULE_COSINE;
}

static bool is_amount(double value) {
    return value >= 0 && isfinite(value);
}

static const char *flaw_of(const sard_schedule *s) {
    if ((unsigned)s->kind > SARD_SCHEDULE_STEP)
        return "is of no known kind";
    if (s->warmup < 0 || s->steps < 0 || !is_amount(s->final) || !is_amount(s->gamma.value))
        return "needs settings that are zero or more, and finite";
    if (!runs_down(s) && (s->steps || s->final != 0))
        return "has steps and a final factor only if it is linear or cosine";
    if (s->kind != SARD_SCHEDULE_STEP && (s->step_size || SARD_IS_SET(s->gamma)))
        return "has a step size and a gamma only if it goes in steps";
    if (s->kind == SARD_SCHEDULE_STEP && s->step_size < 1)
        return "needs a positive step size";
    return s->steps && s->steps < s->warmup ? "ends before its warm-up does" : NULL;
}

Status check_rate_schedule(const sard_schedule *schedule, Error *error) {
    const char *flaw = flaw_of(schedule);
    return flaw ? FAIL(error, SARD_INVALID_ARGUMENT, "the schedule %s", flaw) : SARD_OK;
}

bool rate_schedule_is_open(const sard_schedule *schedule) {
    return runs_down(schedule) && !schedule->steps;
}

double rate_factor(const sard_schedule *schedule, int64_t done, int64_t open_end) {
    if (done < schedule->warmup)
        return (double)(done + 1) / (double)schedule->warmup;
    int64_t since = done - schedule->warmup;
    if (schedule->kind == SARD_SCHEDULE_STEP) {
        int64_t drops = since / schedule->step_size;
        return pow(SARD_IS_SET(schedule->gamma) ? schedule->gamma.value : DEFAULT_GAMMA,
                   (double)drops);
    }
    if (!runs_down(schedule))
        return 1;
    int64_t span = (schedule->steps ? schedule->steps : open_end) - schedule->warmup;
    double gone = since < span ? (double)since / (double)span : 1;
    double left = schedule->kind == SARD_SCHEDULE_LINEAR ? 1 - gone : (1 + cos(M_PI * gone)) / 2;
    return schedule->final + (1 - schedule->final) * left;
}
