#include "cpu/finish.h"

#include <math.h>

typedef struct Matcher {
    const Program *program;
    const Extent *extents;
    const Instruction *next;
    uint8_t held; /* the slot with the result so far */
} Matcher;

static bool is_operand(const Matcher *m, uint8_t slot, Extent extent) {
    return slot > 0 && slot < m->program->operand_count && m->extents[slot] == extent;
}

/* The next instruction's sources, if it is this one. */
static const uint8_t *peek(const Matcher *m, Opcode opcode) {
    bool is_left = m->next < m->program->code.items + m->program->code.count;
    return is_left && m->next->opcode == opcode ? m->next->sources : NULL;
}

static void advance(Matcher *m) {
    m->held = m->next++->target;
}

static uint8_t take_sum(Matcher *m, Extent extent) {
    const uint8_t *sources = peek(m, DO_ADD);
    for (int side = 0; sources && side < 2; side++) {
        if (sources[side] == m->held && is_operand(m, sources[1 - side], extent)) {
            advance(m);
            return sources[1 - side];
        }
    }
    return 0;
}

/* Takes an instruction on the result so far and two operands. */
static const uint8_t *take(Matcher *m, Opcode opcode, Extent second, Extent third) {
    const uint8_t *sources = peek(m, opcode);
    if (!sources || sources[0] != m->held || !is_operand(m, sources[1], second) ||
        !is_operand(m, sources[2], third))
        return NULL;
    advance(m);
    return sources;
}

/* A Relu's gradient; or a Clip's, which gates by its ceiling first. */
static void take_gates(Matcher *m, FinishSlots *slots) {
    Matcher ahead = *m;
    const uint8_t *ceiling = take(&ahead, DO_GATE, EXTENT_SCALAR, EXTENT_WHOLE);
    const uint8_t *bottom = take(&ahead, DO_GATE, EXTENT_WHOLE, EXTENT_SCALAR);
    if (!bottom || (ceiling && ceiling[2] != bottom[1]))
        return;
    *m = ahead;
    slots->gate = bottom[1];
    slots->low = bottom[2];
    slots->high = ceiling ? ceiling[1] : 0;
}

static void take_bounds(Matcher *m, FinishSlots *slots) {
    const uint8_t *sources = peek(m, DO_RELU);
    if (sources && sources[0] == m->held) {
        advance(m);
        slots->clips = true;
    } else if ((sources = take(m, DO_CLIP, EXTENT_SCALAR, EXTENT_SCALAR)) != NULL) {
        slots->clips = true;
        slots->low = sources[1];
        slots->high = sources[2];
    } else {
        take_gates(m, slots);
    }
}

FinishSlots match_finish(const Program *program, const Extent *extents) {
    Matcher m = {program, extents, program->code.items};
    FinishSlots slots = {.bias = take_sum(&m, EXTENT_ROW)};
    slots.addend = take_sum(&m, EXTENT_WHOLE);
    take_bounds(&m, &slots);
    slots.matches = program->result_count == 1 && m.held == program->operand_count &&
                    m.next == program->code.items + program->code.count;
    return slots;
}

static const float *located(char *const *data, uint8_t slot) {
    return slot ? (const float *)data[slot] : NULL;
}

Finish locate_finish(const FinishSlots *slots, char *const *data) {
    return (Finish){(const float *)data[0],
                    located(data, slots->bias),
                    located(data, slots->addend),
                    located(data, slots->gate),
                    slots->clips,
                    slots->high != 0,
                    slots->low ? *located(data, slots->low) : 0,
                    slots->high ? *located(data, slots->high) : INFINITY};
}
