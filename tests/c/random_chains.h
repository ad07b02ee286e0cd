/* Random graphs of elementwise operators: programs of their own, or a kernel's epilogue. */
#ifndef SARD_TESTS_RANDOM_CHAINS_H
#define SARD_TESTS_RANDOM_CHAINS_H

#include "trial.h"

enum { LONGEST_CHAIN = 36 };

/* A letter for each operand:
 *   x  any float             e  one that is exact, so that both types compare alike
 *   b  a bool                k  exact if a gradient is taken, which jumps at the kink
 *   n  a new operand         p  a new, positive one          s  a new, finite bound */
typedef struct Link {
    const char *op, *operands;
    bool stays_exact;
} Link;

static const Link LINKS[] = {
    {"Add", "xx", true},    {"Add", "nx", true},    {"Sub", "xx", true},
    {"Sub", "nx", true},    {"Mul", "xn"},          {"Mul", "nx"},
    {"Div", "xp"},          {"Min", "kk", true},    {"Max", "kk", true},
    {"Neg", "x", true},     {"Abs", "k", true},     {"Relu", "k", true},
    {"Clip", "kss", true},  {"Sqrt", "p"},          {"Reciprocal", "p"},
    {"Exp", "n"},           {"Tanh", "x"},          {"Sigmoid", "x"},
    {"Erf", "x"},           {"Gelu", "x"},          {"Cast", "b", true},
    {"IsNaN", "e"},         {"Not", "b"},           {"And", "bb"},
    {"Or", "bb"},           {"Less", "ee"},         {"Greater", "ee"},
    {"LessOrEqual", "ee"},  {"Equal", "ee"},        {"GreaterOrEqual", "ee"},
    {"Where", "bxx", true}, {"Where", "bnx", true},
};

typedef struct Chain {
    Trial *t;
    Shape shape;
    struct Member {
        sard_value *value;
        bool is_exact, is_read;
    } members[LONGEST_CHAIN + 1];
    int count;
    bool reads_only_exact; /* the link being added */
} Chain;

/* Any shape that broadcasts to `full`. */
static inline Shape narrower(Trial *t, Shape full) {
    if (one_in(t, 3))
        return full;
    Shape shape = {(int)pick(t, 0, full.rank)};
    for (int axis = 0; axis < shape.rank; axis++)
        shape.at[axis] = one_in(t, 2) ? 1 : full.at[full.rank - shape.rank + axis];
    return shape;
}

static inline sard_value *chain_operand(Chain *c, char letter) {
    Trial *t = c->t;
    bool needs_exact = letter == 'e' || (letter == 'k' && is_backward(t));
    for (int i = c->count - 1; i >= 0 && strchr("xekb", letter); i--) {
        struct Member *member = &c->members[i];
        bool is_bool = sard_value_dtype(member->value) == SARD_BOOL;
        if (is_bool != (letter == 'b') || (needs_exact && !member->is_exact) ||
            one_in(t, member->is_read ? 2 : 8))
            continue;
        member->is_read = true;
        c->reads_only_exact &= is_bool || member->is_exact;
        return member->value;
    }
    if (letter == 's')
        return weight(t, (Shape){one_in(t, 4), {1}}, 1);
    Shape shape = narrower(t, c->shape);
    if (letter == 'b')
        return feed(t, new_name(t), random_tensor(t, SARD_BOOL, shape, 0, 1, 1));
    if (letter == 'p')
        return data_between(t, shape, 48, 128);
    return one_in(t, 3) ? weight(t, shape, 1) : data(t, shape);
}

static inline void add_link(Chain *c, const Link *link) {
    sard_value *inputs[3];
    size_t count = 0;
    c->reads_only_exact = true;
    for (; link->operands[count]; count++)
        inputs[count] = chain_operand(c, link->operands[count]);
    bool is_cast = !strcmp(link->op, "Cast");
    bool uses_tanh = !strcmp(link->op, "Gelu") && one_in(c->t, 2);
    sard_attributes attributes = is_cast ? SARD_ATTRIBUTES(SARD_ATTR_INT("to", c->t->dtype))
                                 : uses_tanh
                                     ? SARD_ATTRIBUTES(SARD_ATTR_STRING("approximate", "tanh"))
                                     : SARD_NO_ATTRIBUTES;
    c->members[c->count++] =
        (struct Member){sard_op(c->t->b, link->op, (sard_values){inputs, count}, attributes),
                        link->stays_exact && c->reads_only_exact};
}

/* What nothing reads becomes an output, and so do a few values from the middle. */
static inline void finish_with_chain(Trial *t, sard_value *start, bool is_exact, int64_t length) {
    Chain c = {t, shape_of(t, start), {{start, is_exact}}, 1};
    while (c.count <= length)
        add_link(&c, &LINKS[pick(t, 0, (int64_t)COUNT_OF(LINKS) - 1)]);
    for (int i = 0; i < c.count; i++)
        if (!c.members[i].is_read || one_in(t, 6))
            output(t, c.members[i].value);
}

static inline void finish(Trial *t, sard_value *y) {
    finish_with_chain(t, y, false, pick(t, 0, 5));
}

#endif
