#include "api/carried.h"
#include "api/owned_tensor.h"
#include "base/limits.h"
#include "ir/eval.h"
#include "runtime/results.h"

#include <stdlib.h>
#include <string.h>

struct sard_stream {
    Arena arena;
    Session *session;
    Carried carried;
    sard_tensor **state; /* by pair, as it is stored; all NULL before the first run */
    atomic_bool is_busy;
};

/* One run. Its request has the caller's feeds and fetches, and then those of the pairs. */
typedef struct Turn {
    sard_stream *stream;
    Arena arena;
    Request request;
    Handover handover;
    sard_tensor **results;
    size_t result_count;
    /* The caller's results, and then the next state: NULL for a value that stays where it is. */
    sard_tensor **taken;
    bool *is_guess; /* by pair, as carried_start has it */
} Turn;

static void forget_state(sard_stream *stream) {
    for (size_t i = 0; stream->state && i < stream->carried.count; i++) {
        sard_tensor_free(stream->state[i]);
        stream->state[i] = NULL;
    }
}

void sard_stream_free(sard_stream *stream) {
    if (stream) {
        forget_state(stream);
        session_free(stream->session);
        arena_free(&stream->arena);
    }
    free(stream);
}

static Status set_up(sard_stream *stream, const sard_carry *carries, size_t count, Error *error) {
    Carried *carried = &stream->carried;
    TRY(carried_init(carried, stream->session, carries, count, &stream->arena, error));
    /* Devices have no kernel that appends. */
    for (size_t i = 0; engine_backend(stream->session->engine)->device && i < carried->count; i++)
        carried->axes[i] = DOES_NOT_GROW;
    stream->state = NEW_ARRAY(&stream->arena, sard_tensor *, carried->count);
    TRY_MEMORY(stream->state, error);
    return SARD_OK;
}

static Status create(sard_session *session, const sard_carry *carries, size_t count,
                     sard_stream **stream, Error *error) {
    REQUIRE(session, error);
    REQUIRE(stream, error);
    if (count)
        REQUIRE(carries, error);
    sard_stream *created = calloc(1, sizeof *created);
    TRY_MEMORY(created, error);
    created->session = session_share(session);
    Status status = set_up(created, carries, count, error);
    if (status == SARD_OK)
        *stream = created;
    else
        sard_stream_free(created);
    return status;
}

sard_status sard_stream_new(sard_session *session, const sard_carry *carries, size_t count,
                            sard_stream **stream, sard_error **error) {
    RETURN_CHECKED(create(session, carries, count, stream, &failure));
}

const sard_carry *sard_stream_carry(const sard_stream *stream, size_t index) {
    return stream && index < stream->carried.count ? &stream->carried.pairs[index] : NULL;
}

const char *sard_stream_output(const sard_stream *stream, size_t index) {
    return stream && index < stream->carried.others.count ? stream->carried.others.items[index]
                                                          : NULL;
}

static Status enter(sard_stream *stream, Error *error) {
    REQUIRE(stream, error);
    if (atomic_exchange(&stream->is_busy, true))
        return FAIL(error, SARD_INVALID_ARGUMENT, "the stream is busy with another call");
    return SARD_OK;
}

static Status leave(sard_stream *stream, Status status) {
    stream->is_busy = false;
    return status;
}

static void copy_in_order(const Tensor *source, const IntList *order, const Tensor *target) {
    int64_t strides[MAX_RANK], ordered[MAX_RANK];
    tensor_strides(source, strides);
    for (int axis = 0; axis < order->count; axis++)
        ordered[axis] = strides[order->at[axis]];
    if (tensor_count(target))
        gather_strided(NULL, source->data, ordered, target);
}

/* Replaces a value that is as the model has it with one as the stream stores it. */
static Status store(Turn *turn, size_t pair, const Tensor **value, Error *error) {
    const Carried *carried = &turn->stream->carried;
    if (carried->axes[pair] == DOES_NOT_GROW)
        return SARD_OK;
    const char *name = carried->pairs[pair].input;
    const Facts *declared = &carried->inputs[pair]->declared->facts;
    TRY(check_feed_kind(name, *value, declared, error));
    TRY(check_feed_type(name, (*value)->dtype, declared->dtype, error));
    TRY(check_feed_shape(name, *value, declared, error));
    TRY(check_feed_device(name, *value, engine_backend(turn->stream->session->engine), error));
    IntList order = growth_order(carried->axes[pair], (*value)->rank, false);
    Tensor shape = shape_in_order(*value, &order), *stored = tensor_new_like(&turn->arena, &shape);
    TRY_MEMORY(stored, error);
    copy_in_order(*value, &order, stored);
    *value = stored;
    return SARD_OK;
}

static Status find_carried_feed(Turn *turn, size_t pair, sard_feeds given, sard_feed *feed,
                                Error *error) {
    const sard_stream *stream = turn->stream;
    const OwnedTensor *held = (OwnedTensor *)stream->state[pair];
    feed->name = stream->carried.pairs[pair].input;
    feed->tensor = feeds_find(&given, feed->name);
    if (!feed->tensor && held) {
        feed->tensor = &held->tensor;
        turn->request.growth.rooms[pair] = (Room){held->memory, held->claimed};
        return SARD_OK;
    }
    if (!feed->tensor) {
        Tensor *start = NEW(&turn->arena, Tensor);
        TRY_MEMORY(start, error);
        TRY(carried_start(&stream->carried, pair, stream->session->model->graph, given,
                          &turn->arena, start, &turn->is_guess[pair], error));
        feed->tensor = start;
    }
    return store(turn, pair, &feed->tensor, error);
}

/* Planned as a constant, it leaves only its branch, in which a cache can grow. */
static bool is_condition(const Carried *carried, sard_feed feed, Error *error) {
    const Port *port = carried->condition;
    return port && !strcmp(feed.name, port->value->name) && feed.tensor->dtype == SARD_BOOL &&
           !feed.tensor->device &&
           check_feed_shape(feed.name, feed.tensor, &port->declared->facts, error) == SARD_OK;
}

static Status list_feeds(Turn *turn, sard_feeds given, Error *error) {
    const Carried *carried = &turn->stream->carried;
    sard_feed *feeds = NEW_ARRAY(&turn->arena, sard_feed, given.count + carried->count);
    TRY_MEMORY(feeds, error);
    size_t count = 0;
    for (size_t i = 0; i < given.count; i++) {
        if (feeds_find(&(sard_feeds){given.items, i}, given.items[i].name))
            return FAIL(error, SARD_INVALID_ARGUMENT, "'%s' is fed twice", given.items[i].name);
        if (is_condition(carried, given.items[i], error))
            turn->request.fixed = (sard_feeds){&given.items[i], 1};
        else if (carried_index(carried, given.items[i].name) == carried->count)
            feeds[count++] = given.items[i];
    }
    for (size_t pair = 0; pair < carried->count; pair++)
        TRY(find_carried_feed(turn, pair, given, &feeds[count++], error));
    turn->request.feeds = (sard_feeds){feeds, count};
    return SARD_OK;
}

static Status prepare(Turn *turn, sard_feeds feeds, sard_names outputs, Error *error) {
    const Carried *carried = &turn->stream->carried;
    size_t count = outputs.count + carried->count;
    const char **fetches = NEW_ARRAY(&turn->arena, const char *, count);
    Room *rooms = NEW_ARRAY(&turn->arena, Room, carried->count);
    turn->taken = NEW_ARRAY(&turn->arena, sard_tensor *, count);
    turn->is_guess = NEW_ARRAY(&turn->arena, bool, carried->count);
    TRY_MEMORY(fetches && rooms && turn->taken && turn->is_guess, error);
    for (size_t i = 0; i < count; i++)
        fetches[i] =
            i < outputs.count ? outputs.items[i] : carried->pairs[i - outputs.count].output;
    turn->result_count = outputs.count;
    turn->request = (Request){.fetches = {fetches, count},
                              .growth = {carried->count, carried->axes, rooms},
                              .polls_last = true,
                              .keeps_results = true,
                              .handover = &turn->handover};
    return list_feeds(turn, feeds, error);
}

static Status take_next(Turn *turn, const Tensor *outputs, size_t pair, Error *error) {
    size_t index = turn->result_count + pair;
    const Tensor *output = &outputs[index], *held = turn->stream->state[pair];
    Room *room = &turn->request.growth.rooms[pair];
    if (turn->is_guess[pair] && !tensor_count(output))
        return FAIL(error, SARD_INVALID_DATA, "'%s' is empty too",
                    turn->stream->carried.pairs[pair].output);
    if (held && dtype_bits(output->dtype) && output->data == held->data &&
        output->device == held->device)
        return SARD_OK;
    if (!room->memory || output->data != room->memory)
        return take_result(&turn->handover, outputs, index,
                           engine_backend(turn->stream->session->engine)->device,
                           &turn->taken[index], error);
    TRY(owned_tensor_like(output, &turn->taken[index], error));
    OwnedTensor *next = (OwnedTensor *)turn->taken[index];
    next->memory = room->memory;
    next->claimed = room->bytes;
    *room = (Room){0};
    return SARD_OK;
}

/* Frees the rooms that the run made and no value has taken over. */
static void free_rooms(Turn *turn) {
    for (size_t pair = 0; pair < turn->request.growth.count; pair++) {
        const OwnedTensor *held = (OwnedTensor *)turn->stream->state[pair];
        Room *room = &turn->request.growth.rooms[pair];
        if (!held || room->memory != held->memory)
            claimed_free(room->memory, room->bytes);
        *room = (Room){0};
    }
}

/* Nothing changes until all that can fail has been done. */
static Status advance(void *context, const Tensor *outputs, size_t count, Error *error) {
    Turn *turn = context;
    size_t first = turn->result_count;
    for (size_t i = 0; i < count; i++)
        TRY(i < first ? take_result(&turn->handover, outputs, i, NULL, &turn->taken[i], error)
                      : take_next(turn, outputs, i - first, error));
    free_rooms(turn);
    for (size_t i = 0; i < count; i++) {
        sard_tensor **place = i < first ? &turn->results[i] : &turn->stream->state[i - first];
        if (!turn->taken[i]) {
            **place = outputs[i];
            continue;
        }
        if (i >= first)
            sard_tensor_free(*place);
        *place = turn->taken[i];
        turn->taken[i] = NULL;
    }
    return SARD_OK;
}

static void mention_guess(const Turn *turn, Error *error) {
    const Request *request = &turn->request;
    const sard_feed *feeds = request->feeds.items + request->feeds.count - request->growth.count;
    for (size_t pair = 0; pair < request->growth.count; pair++) {
        if (turn->is_guess[pair]) {
            error_add_context(error, "'%s' was not fed, and so started with the shape %s",
                              feeds[pair].name, tensor_shape_text(feeds[pair].tensor).text);
            return;
        }
    }
}

static Status run_turn(Turn *turn, sard_feeds feeds, sard_names outputs, Error *error) {
    const NameList *others = &turn->stream->carried.others;
    sard_tensor **results = turn->results;
    TRY(check_run_feeds(feeds, error));
    TRY(check_names(outputs, error));
    outputs = outputs.count ? outputs : (sard_names){others->items, others->count};
    if (outputs.count)
        REQUIRE(results, error);
    TRY(prepare(turn, feeds, outputs, error));
    Status status = engine_run(turn->stream->session->engine, &turn->request, advance, turn, error);
    if (status == SARD_INVALID_DATA || status == SARD_INVALID_MODEL)
        mention_guess(turn, error);
    return status;
}

static Status run(sard_stream *stream, sard_feeds feeds, sard_names outputs, sard_tensor **results,
                  Error *error) {
    TRY(enter(stream, error));
    Turn turn = {.stream = stream, .results = results};
    Status status = run_turn(&turn, feeds, outputs, error);
    free_rooms(&turn);
    for (size_t i = 0; i < turn.request.fetches.count; i++)
        sard_tensor_free(turn.taken[i]);
    arena_free(&turn.arena);
    return leave(stream, status);
}

sard_status sard_stream_run(sard_stream *stream, sard_feeds feeds, sard_names outputs,
                            sard_tensor **results, sard_error **error) {
    RETURN_CHECKED(run(stream, feeds, outputs, results, &failure));
}

static Status copy_state(const sard_stream *stream, const char *input, sard_tensor **value,
                         Error *error) {
    REQUIRE(input, error);
    REQUIRE(value, error);
    size_t pair = carried_index(&stream->carried, input);
    if (pair == stream->carried.count)
        return FAIL(error, SARD_INVALID_ARGUMENT, "'%s' is not an input that the stream carries",
                    input);
    const Tensor *held = stream->state[pair];
    int axis = stream->carried.axes[pair];
    *value = NULL;
    if (!held || axis == DOES_NOT_GROW)
        return held ? owned_tensor_copy_to(held, NULL, value, error) : SARD_OK;
    IntList order = growth_order(axis, held->rank, true);
    Tensor shape = shape_in_order(held, &order);
    TRY(owned_tensor_new_like(&shape, value, error));
    copy_in_order(held, &order, *value);
    return SARD_OK;
}

static Status read_state(sard_stream *stream, const char *input, sard_tensor **value,
                         Error *error) {
    TRY(enter(stream, error));
    return leave(stream, copy_state(stream, input, value, error));
}

sard_status sard_stream_state(sard_stream *stream, const char *input, sard_tensor **value,
                              sard_error **error) {
    RETURN_CHECKED(read_state(stream, input, value, &failure));
}

static Status reset(sard_stream *stream, Error *error) {
    TRY(enter(stream, error));
    forget_state(stream);
    return leave(stream, SARD_OK);
}

sard_status sard_stream_reset(sard_stream *stream, sard_error **error) {
    RETURN_CHECKED(reset(stream, &failure));
}
