/* Runs of a session that follow one another, each taking some of its inputs from the outputs of the
 * one before: a decoder's cache, or a recurrent layer's state.
 *
 * Where the output is the input with more joined on behind, it grows in place on the CPU. A session
 * may have many streams. Each takes one call at a time, and refuses a second. */
#ifndef SARD_STREAM_H
#define SARD_STREAM_H

#include <sard/session.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sard_stream sard_stream;

/* The output, which may be any value of the graph, feeds the input in the next run. */
typedef struct sard_carry {
    const char *output, *input;
} sard_carry;

/* With a `count` of zero, each output "presentX" feeds the input "past_key_valuesX" or "pastX",
 * unless X has ".encoder." in it. */
SARD_API sard_status sard_stream_new(sard_session *session, const sard_carry *carries, size_t count,
                                     sard_stream **stream, sard_error **error);
SARD_API void sard_stream_free(sard_stream *stream);

/* NULL past the last. */
SARD_API const sard_carry *sard_stream_carry(const sard_stream *stream, size_t index);
/* The model's outputs that are not carried. NULL past the last. */
SARD_API const char *sard_stream_output(const sard_stream *stream, size_t index);

/* As sard_session_run, where SARD_NO_NAMES stands for the outputs that are not carried. A run that
 * fails leaves the state as it was.
 *
 * A feed for a carried input takes the place of the state's value. With neither, the input starts
 * as its initializer, or else as zeros: the axis that grows is empty, and the others are as the
 * model declares them, with named sizes taken from the feeds. */
SARD_API sard_status sard_stream_run(sard_stream *stream, sard_feeds feeds, sard_names outputs,
                                     sard_tensor **results, sard_error **error);

/* A copy of what the next run would feed to a carried input, for the caller to free. It is NULL
 * before the first run. */
SARD_API sard_status sard_stream_state(sard_stream *stream, const char *input, sard_tensor **value,
                                       sard_error **error);
/* Frees the state, so that the next run is a first one. */
SARD_API sard_status sard_stream_reset(sard_stream *stream, sard_error **error);

#ifdef __cplusplus
}
#endif
#endif
