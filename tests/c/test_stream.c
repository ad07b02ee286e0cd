/* Streams from C: a log that grows, a total that is handed over, and what they do without memory.
 */
#include "sweep.h"

#include <sard/opset21.h>

enum { ROWS = 2, MOST_COLUMNS = 64 };

static const sard_carry CARRIES[] = {{"longer", "log"}, {"sum", "total"}};

/* longer is the log with x behind it; sum adds x's rows to the total; y is the log's rows' sums. */
static sard_model *make_model(void) {
    sard_builder *b = sard_builder_new(21);
    sard_value *x = sard_input(b, "x", SARD_FLOAT32, SARD_SHAPE(SARD_DIM("rows"), SARD_DIM("n")));
    sard_value *log =
        sard_input(b, "log", SARD_FLOAT32, SARD_SHAPE(SARD_DIM("rows"), SARD_DIM("length")));
    sard_value *total = sard_input(b, "total", SARD_FLOAT32, SARD_SHAPE(SARD_DIM("rows"), 1));
    sard_tensor *axis;
    static const int64_t ONE = 1;
    CHECK_OK(sard_tensor_borrow(SARD_INT64, 1, &ONE, &ONE, &axis, &error));
    sard_value *axes = sard_constant(b, "axes", axis);
    sard_value *longer = sard_Concat(b, SARD_VALUES(log, x), .axis = SARD_INT(1));
    sard_output(b, longer, "longer");
    sard_output(b, sard_ReduceSum(b, longer, axes), "y");
    sard_output(b, sard_Add(b, total, sard_ReduceSum(b, x, axes)), "sum");
    sard_model *model;
    CHECK_OK(sard_builder_finish(b, &model, &error));
    sard_builder_free(b);
    sard_tensor_free(axis);
    return model;
}

/* Feeds columns `first` and on of a log whose element (row, column) is 100 * row + column. */
static Status feed_columns(sard_stream *stream, int64_t first, int64_t count, sard_tensor **y,
                           sard_error **error) {
    float data[ROWS * MOST_COLUMNS];
    for (int64_t row = 0; row < ROWS; row++)
        for (int64_t i = 0; i < count; i++)
            data[row * count + i] = (float)(100 * row + first + i);
    Tensor x = {SARD_FLOAT32, 2, {ROWS, count}, data};
    return sard_stream_run(stream, SARD_FEEDS({"x", &x}), SARD_NO_NAMES, y, error);
}

static void check_state(sard_stream *stream, int64_t length, const sard_tensor *y) {
    sard_tensor *log, *total;
    CHECK_OK(sard_stream_state(stream, "log", &log, &error));
    CHECK_OK(sard_stream_state(stream, "total", &total, &error));
    CHECK(sard_tensor_shape(log)[0] == ROWS && sard_tensor_shape(log)[1] == length);
    for (int64_t row = 0; row < ROWS; row++) {
        int64_t sum = 100 * row * length + length * (length - 1) / 2;
        CHECK(tensor_real_at(total, row) == (double)sum && tensor_real_at(y, row) == (double)sum);
        for (int64_t i = 0; i < length; i++)
            CHECK(tensor_real_at(log, row * length + i) == (double)(100 * row + i));
    }
    sard_tensor_free(log);
    sard_tensor_free(total);
}

static void test_carrying(const sard_model *model) {
    sard_session *session;
    sard_stream *stream;
    sard_tensor *y;
    CHECK_OK(sard_session_new(model, NULL, &session, &error));
    CHECK_STATUS(sard_stream_new(session, NULL, 0, &stream, &error), SARD_INVALID_ARGUMENT,
                 "say which outputs");
    CHECK_STATUS(sard_stream_new(session, NULL, 1, &stream, &error), SARD_INVALID_ARGUMENT, "NULL");
    CHECK_OK(sard_stream_new(session, CARRIES, COUNT_OF(CARRIES), &stream, &error));
    sard_session_free(session);
    CHECK(!strcmp(sard_stream_carry(stream, 1)->input, "total") && !sard_stream_carry(stream, 2));
    CHECK(!strcmp(sard_stream_output(stream, 0), "y") && !sard_stream_output(stream, 1));
    for (int round = 0; round < 2; round++) {
        CHECK_OK(sard_stream_state(stream, "log", &y, &error));
        CHECK(!y);
        for (int64_t length = 0, count; length < 200; length += count) {
            count = draw(0, 9);
            CHECK_STATUS(feed_columns(stream, 0, 1, NULL, &error), SARD_INVALID_ARGUMENT, "NULL");
            CHECK_OK(feed_columns(stream, length, count, &y, &error));
            check_state(stream, length + count, y);
            sard_tensor_free(y);
        }
        CHECK_OK(sard_stream_reset(stream, &error));
    }
    CHECK_STATUS(sard_stream_reset(NULL, &error), SARD_INVALID_ARGUMENT, "NULL");
    sard_stream_free(stream);
}

static Status open_session(Work *work, sard_error **error) {
    return sard_session_new(work->subject->model, &SARD_COMPUTE_OPTIONS(.threads = 1),
                            &work->session, error);
}

static Status open_stream(Work *work, sard_error **error) {
    if (!work->session)
        TRY(open_session(work, error));
    return sard_stream_new(work->session, CARRIES, COUNT_OF(CARRIES), &work->stream, error);
}

static Status run_first(Work *work, sard_error **error) {
    return feed_columns(work->stream, 0, 4, &work->results[0], error);
}

static Status open_and_run(Work *work, sard_error **error) {
    TRY(open_stream(work, error));
    return run_first(work, error);
}

/* A failed try that had changed the state would show in the sums of the next. */
static Status run_within_room(Work *work, sard_error **error) {
    return feed_columns(work->stream, 4, 1, &work->results[1], error);
}

static Status run_past_room(Work *work, sard_error **error) {
    return feed_columns(work->stream, 4, MOST_COLUMNS, &work->results[1], error);
}

static Status read_state(Work *work, sard_error **error) {
    return sard_stream_state(work->stream, "log", &work->results[1], error);
}

static const Stage STAGES[] = {
    {"open", open_stream, open_session},
    {"first run", run_first, open_stream},
    {"run within its room", run_within_room, open_and_run},
    {"run past its room", run_past_room, open_and_run},
    {"state", read_state, open_and_run},
};

int main(void) {
    sard_model *model = make_model();
    test_carrying(model);
    sweeper.most_for_every = LONG_MAX;
    sweeper.telling_frames = 7;
    for (size_t i = 0; i < COUNT_OF(STAGES); i++)
        sweep(&STAGES[i], &(Subject){"log", .model = model});
    sard_model_free(model);
    printf("%ld trials, %ld faults\n", sweeper.trials, sweeper.faults);
    return sweeper.faults || !sweeper.trials ? EXIT_FAILURE : EXIT_SUCCESS;
}
