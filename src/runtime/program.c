/* Compiles a chain of elementwise nodes into a register program. */
#include "runtime/program.h"

#include <math.h>
#include <string.h>

/* `operands` lists the node's inputs in the instruction's order. */
typedef struct Spelling {
    const char *op;
    Opcode opcode;
    int input_count;
    const char *operands;
    const char *approximate; /* the value of that attribute, where it selects the opcode */
} Spelling;

static const Spelling SPELLINGS[] = {
    {"Add", DO_ADD, 2, "01"},
    {"Mul", DO_MULTIPLY, 2, "01"},
    {"Sub", DO_SUBTRACT, 2, "01"},
    {"Div", DO_DIVIDE, 2, "01"},
    {"Pow", DO_POWER, 2, "01"},
    {"Min", DO_MIN, 2, "01"},
    {"Max", DO_MAX, 2, "01"},
    {"Neg", DO_NEGATE, 1, "0"},
    {"Abs", DO_ABS, 1, "0"},
    {"Sqrt", DO_SQRT, 1, "0"},
    {"Reciprocal", DO_RECIPROCAL, 1, "0"},
    {"Exp", DO_EXP, 1, "0"},
    {"Log", DO_LOG, 1, "0"},
    {"Softplus", DO_SOFTPLUS, 1, "0"},
    {"Sin", DO_SIN, 1, "0"},
    {"Cos", DO_COS, 1, "0"},
    {"Floor", DO_FLOOR, 1, "0"},
    {"Ceil", DO_CEIL, 1, "0"},
    {"Round", DO_ROUND, 1, "0"},
    {"Sign", DO_SIGN, 1, "0"},
    {"Tanh", DO_TANH, 1, "0"},
    {"Sigmoid", DO_SIGMOID, 1, "0"},
    {"Erf", DO_ERF, 1, "0"},
    {"Relu", DO_RELU, 1, "0"},
    {"Clip", DO_CLIP, 3, "012"},
    {"Gelu", DO_GELU, 1, "0", "none"},
    {"Gelu", DO_GELU_TANH, 1, "0", "tanh"},
    {"Cast", DO_COPY, 1, "0"},
    {"IsNaN", DO_IS_NAN, 1, "0"},
    {"Not", DO_NOT, 1, "0"},
    {"And", DO_MIN, 2, "01"},
    {"Or", DO_MAX, 2, "01"},
    {"Less", DO_LESS, 2, "01"},
    {"Greater", DO_LESS, 2, "10"},
    {"LessOrEqual", DO_LESS_OR_EQUAL, 2, "01"},
    {"GreaterOrEqual", DO_LESS_OR_EQUAL, 2, "10"},
    {"Equal", DO_EQUAL, 2, "01"},
    {"Where", DO_SELECT, 3, "012"},
    {"ai.sard.Gate", DO_GATE, 3, "012"},
    {"ai.sard.GeluGrad", DO_GELU_GRAD, 2, "01", "none"},
    {"ai.sard.GeluGrad", DO_GELU_TANH_GRAD, 2, "01", "tanh"},
    {"ai.sard.Assign", DO_COPY, 2, "1"},
};

static const Spelling *spelling_of(const Node *node) {
    for (const Spelling *spelling = SPELLINGS; spelling < SPELLINGS + COUNT_OF(SPELLINGS);
         spelling++)
        if (node->input_count == spelling->input_count && node_is(node, spelling->op) &&
            (!spelling->approximate ||
             !strcmp(spelling->approximate, node_string(node, "approximate", "none"))))
            return spelling;
    return NULL;
}

bool op_is_programmable(const Op *op) {
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++)
        if (op_find(SPELLINGS[i].op) == op)
            return true;
    return false;
}

static bool is_bool(const Value *value) {
    return value->facts.dtype == SARD_BOOL;
}

static bool fits_a_register(const Value *value) {
    return value && facts_are_known(&value->facts) &&
           (value->facts.dtype == SARD_FLOAT32 || is_bool(value));
}

/* A bound of shape [1] does not broadcast, as an operand would, and DO_CLIP ignores a NaN bound. */
static bool is_plain_bound(const Value *bound) {
    double number;
    return bound->facts.rank == 0 && facts_scalar(&bound->facts, &number) && !isnan(number);
}

bool node_is_programmable(const Node *node) {
    for (int i = 0; i < node->input_count; i++)
        if (!fits_a_register(node->inputs[i]))
            return false;
    for (int i = 1; i < node->input_count; i++)
        if (node_is(node, "Clip") && !is_plain_bound(node->inputs[i]))
            return false;
    /* A cast to bool is a comparison, not a copy. */
    return fits_a_register(node->outputs[0]) && spelling_of(node) &&
           !(node_is(node, "Cast") && is_bool(node->outputs[0]));
}

/* An instruction on values, before they have slots. */
typedef struct Draft {
    Opcode opcode;
    const Value *target, *sources[MAX_SOURCES];
    int source_count;
} Draft;

typedef struct Compiler {
    Arena *arena;
    Program *program;
    const ValueList *operands, *results;
    Draft drafts[MAX_PROGRAM_NODES];
    int draft_count;
    const Value *held[MAX_PROGRAM_SLOTS]; /* what each slot holds, as floats */
    bool is_out_of_memory;
} Compiler;

static int index_in(const ValueList *list, const Value *value) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == value)
            return (int)i;
    return -1;
}

static int reads_from(const Compiler *c, int first_draft, const Value *value) {
    int reads = 0;
    for (int i = first_draft; i < c->draft_count; i++)
        for (int j = 0; j < c->drafts[i].source_count; j++)
            reads += c->drafts[i].sources[j] == value;
    return reads;
}

static Draft draft_of(const Node *node) {
    const Spelling *spelling = spelling_of(node);
    Draft draft = {.opcode = spelling->opcode, .target = node->outputs[0]};
    for (const char *operand = spelling->operands; *operand; operand++)
        draft.sources[draft.source_count++] = node->inputs[*operand - '0'];
    return draft;
}

/* Variables are overwritten last, when nothing reads their old values any more. */
static void draft_nodes(Compiler *c, const NodeList *nodes) {
    for (int overwriting = 0; overwriting < 2; overwriting++)
        for (size_t i = 0; i < nodes->count; i++)
            if (node_has_trait(nodes->items[i], OP_OVERWRITES) == overwriting)
                c->drafts[c->draft_count++] = draft_of(nodes->items[i]);
}

/* A product whose only use is one sum moves into it. The emptied draft has no target. */
static void merge_multiply_adds(Compiler *c) {
    for (Draft *sum = c->drafts; sum < c->drafts + c->draft_count; sum++) {
        for (Draft *product = sum; sum->opcode == DO_ADD && product-- > c->drafts;) {
            int side = sum->sources[1] == product->target;
            if (product->opcode != DO_MULTIPLY || sum->sources[side] != product->target ||
                reads_from(c, 0, product->target) != 1 ||
                index_in(c->results, product->target) >= 0)
                continue;
            *sum = (Draft){DO_MULTIPLY_ADD,
                           sum->target,
                           {product->sources[0], product->sources[1], sum->sources[1 - side]},
                           3};
            *product = (Draft){0};
        }
    }
}

static void rename_value(Compiler *c, const Value *old, const Value *new_value) {
    for (Draft *draft = c->drafts; draft < c->drafts + c->draft_count; draft++) {
        draft->target = draft->target == old ? new_value : draft->target;
        for (int i = 0; i < draft->source_count; i++)
            draft->sources[i] = draft->sources[i] == old ? new_value : draft->sources[i];
    }
}

/* A variable's next value is computed straight into it, if nothing later reads the old one. */
static void merge_overwrites(Compiler *c) {
    for (Draft *store = c->drafts; store < c->drafts + c->draft_count; store++) {
        const Value *variable = store->target ? store->target->overwrites : NULL;
        for (int i = 0; variable && &c->drafts[i] < store; i++) {
            const Value *next = store->sources[0], *stored = store->target;
            if (c->drafts[i].target != next || index_in(c->results, next) >= 0 ||
                reads_from(c, i + 1, variable))
                continue;
            *store = (Draft){0};
            rename_value(c, next, stored);
            break;
        }
    }
}

static void emit(Compiler *c, Instruction instruction) {
    c->is_out_of_memory |= !LIST_PUSH(c->arena, &c->program->code, instruction);
}

/* A register whose value no draft from `first_draft` on reads. */
static uint8_t take_register(Compiler *c, int first_draft, const Value *value) {
    int first = c->program->operand_count + c->program->result_count, slot = first;
    while (c->held[slot] && reads_from(c, first_draft, c->held[slot]))
        slot++;
    c->program->register_count = MAX(c->program->register_count, slot - first + 1);
    c->held[slot] = value;
    return (uint8_t)slot;
}

static uint8_t source_slot(Compiler *c, int draft, const Value *value) {
    for (int slot = 0; slot < MAX_PROGRAM_SLOTS; slot++)
        if (c->held[slot] == value)
            return (uint8_t)slot;
    uint8_t slot = take_register(c, draft, value);
    emit(c, (Instruction){DO_LOAD_BOOL, slot, 1, {(uint8_t)index_in(c->operands, value)}});
    return slot;
}

static void emit_draft(Compiler *c, int index) {
    const Draft *draft = &c->drafts[index];
    Instruction instruction = {.opcode = draft->opcode,
                               .source_count = (uint8_t)draft->source_count};
    for (int i = 0; i < draft->source_count; i++)
        instruction.sources[i] = source_slot(c, index, draft->sources[i]);
    int result = index_in(c->results, draft->target);
    uint8_t result_slot = (uint8_t)(c->program->operand_count + result);
    bool is_direct = result >= 0 && !is_bool(draft->target);
    instruction.target = is_direct ? result_slot : take_register(c, index + 1, draft->target);
    c->held[instruction.target] = draft->target;
    emit(c, instruction);
    if (result >= 0 && !is_direct)
        emit(c, (Instruction){DO_STORE_BOOL, result_slot, 1, {instruction.target}});
}

bool program_compile(const NodeList *nodes, const ValueList *operands, const ValueList *results,
                     Arena *arena, Program *program) {
    *program =
        (Program){.operand_count = (int)operands->count, .result_count = (int)results->count};
    Compiler c = {.arena = arena, .program = program, .operands = operands, .results = results};
    for (size_t i = 0; i < operands->count; i++)
        c.held[i] = is_bool(operands->items[i]) ? NULL : operands->items[i];
    draft_nodes(&c, nodes);
    merge_multiply_adds(&c);
    merge_overwrites(&c);
    for (int i = 0; i < c.draft_count; i++)
        if (c.drafts[i].target)
            emit_draft(&c, i);
    return !c.is_out_of_memory;
}

bool program_may_overwrite(const Program *program, int result, int operand) {
    bool is_written = false;
    for (size_t i = 0; i < program->code.count; i++) {
        const Instruction *instruction = &program->code.items[i];
        if (is_written && memchr(instruction->sources, operand, instruction->source_count))
            return false;
        is_written |= instruction->target == program->operand_count + result;
    }
    return true;
}
