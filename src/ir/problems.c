#include "ir/problems.h"

#include <stdio.h>
#include <string.h>

static bool add(Problems *problems, ProblemKind kind, const char *cause, const char *message) {
    Arena *arena = &problems->arena;
    Problem *problem = NEW(arena, Problem);
    if (!problem || !LIST_PUSH(arena, &problems->list, problem))
        return false;
    *problem = (Problem){.kind = kind, .message = arena_format(arena, "%s", message)};
    const char *key = cause ? arena_format(arena, "%s", cause) : NULL;
    return problem->message &&
           (!cause || (key && map_put_name(&problems->by_cause, arena, key, problem)));
}

void problems_add(Problems *problems, ProblemKind kind, const char *cause, const char *format,
                  ...) {
    Problem *first = cause ? map_get_name(&problems->by_cause, cause) : NULL;
    if (first && first->kind == kind) {
        first->repeats++;
        return;
    }
    Error worded;
    va_list arguments;
    va_start(arguments, format);
    error_set_va(&worded, SARD_INVALID_MODEL, format, arguments);
    va_end(arguments);
    problems->is_out_of_memory |= !add(problems, kind, cause, worded.message);
}

void problems_add_error(Problems *problems, const Error *error, ProblemKind limit,
                        const char *cause) {
    if (error->status == SARD_OUT_OF_MEMORY)
        problems->is_out_of_memory = true;
    else if (error->status == SARD_UNSUPPORTED)
        problems_add(problems, limit, cause, "%s", error->message);
    else
        ADD_INVALID(problems, "%s", error->message);
}

Status problems_finish(Problems *problems, Error *error) {
    Problem **sorted = NEW_ARRAY(&problems->arena, Problem *, problems->list.count),
            **next = sorted;
    TRY_MEMORY(sorted && !problems->is_out_of_memory, error);
    for (ProblemKind kind = SARD_PROBLEM_INVALID; kind <= SARD_PROBLEM_NO_GRADIENT; kind++) {
        for (size_t i = 0; i < problems->list.count; i++) {
            Problem *problem = problems->list.items[i];
            if (problem->kind != kind)
                continue;
            if (problem->repeats)
                problem->message = arena_format(&problems->arena, "%s (and %zu more like it)",
                                                problem->message, problem->repeats);
            TRY_MEMORY(problem->message, error);
            *next++ = problem;
        }
    }
    problems->list.items = sorted;
    problems->list.capacity = problems->list.count;
    return SARD_OK;
}

Status problems_verdict(const Problems *problems, Error *error) {
    enum { ROOM_FOR_WORDING = 64 };
    size_t count = problems->list.count;
    if (!count || problems->list.items[0]->kind != SARD_PROBLEM_INVALID)
        return SARD_OK;
    if (count == 1)
        return FAIL(error, SARD_INVALID_MODEL, "%s", problems->list.items[0]->message);
    error_set(error, SARD_INVALID_MODEL, "the model has %zu problems:", count);
    for (size_t i = 0; i < count; i++) {
        const Problem *problem = problems->list.items[i];
        size_t length = strlen(error->message), room = sizeof error->message - length;
        if (strlen(problem->message) + ROOM_FOR_WORDING > room) {
            snprintf(error->message + length, room, "\n  and %zu more", count - i);
            break;
        }
        snprintf(error->message + length, room, "\n  %s: %s", problem_kind_name(problem->kind),
                 problem->message);
    }
    return SARD_INVALID_MODEL;
}

const char *problem_kind_name(ProblemKind kind) {
    return kind == SARD_PROBLEM_CANNOT_RUN    ? "cannot run"
           : kind == SARD_PROBLEM_NO_GRADIENT ? "no gradient"
                                              : "invalid";
}
