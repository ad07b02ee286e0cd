/* Recurrent linear attention, as a Scan over the tokens. Each head's state is a matrix of [key
 * size, value size], which a token may decay, then adds an outer product to, and then reads. */
#include "ir/body.h"
#include "ops/attention/forms.h"

#include <string.h>

enum { QUERY, KEY, VALUE, PAST, DECAY, BETA, INPUTS };
enum { Y, PRESENT, STATES };

typedef struct UpdateRule {
    const char *name;
    bool decays, corrects;
} UpdateRule;

static const UpdateRule RULES[] = {{"linear", false, false},
                                   {"gated", true, false},
                                   {"delta", false, true},
                                   {"gated_delta", true, true}};

static Status check_rule(const Infer *in) {
    const char *name = node_string(in->node, "update_rule", "gated_delta");
    for (const UpdateRule *rule = RULES; rule < RULES + COUNT_OF(RULES); rule++) {
        if (strcmp(name, rule->name) != 0)
            continue;
        if (rule->decays != (infer_input(in, DECAY) != NULL))
            return INFER_FAIL(in, "the rule '%s' takes %s decay", name, rule->decays ? "a" : "no");
        if (rule->corrects != (infer_input(in, BETA) != NULL))
            return INFER_FAIL(in, "the rule '%s' takes %s beta", name, rule->corrects ? "a" : "no");
        return SARD_OK;
    }
    return INFER_FAIL(
        in, "its update_rule must be 'linear', 'gated', 'delta' or 'gated_delta', not '%s'", name);
}

/* The attribute that counts the heads of the values and of the state. */
static const char *state_heads(const Node *node) {
    return node_int(node, "v_num_heads", 0) ? "v_num_heads" : "kv_num_heads";
}

static Status check_head_counts(const Infer *in, int64_t queries, int64_t keys, int64_t values) {
    if (node_int(in->node, "v_num_heads", 0) && queries != keys)
        return INFER_FAIL(in, "with v_num_heads, q_num_heads must equal kv_num_heads");
    if (queries % keys != 0 || values % keys != 0)
        return INFER_FAIL(in, "q_num_heads and v_num_heads must be multiples of kv_num_heads");
    return SARD_OK;
}

/* A decay or a beta, which may be NULL, has one of two widths. */
static Status check_gate(const Infer *in, const Facts *gate, const char *name, HeadShape value,
                         Dim other_width) {
    if (!gate)
        return SARD_OK;
    TRY(infer_rank(in, gate, name, 3));
    Dim width = dim_differ(gate->dims[2], other_width) ? value.heads : other_width;
    return infer_same_shape(in, gate, 3, (Dim[]){value.batch, value.length, width});
}

static Status infer_parts(const Infer *in, HeadShape *query, HeadShape *value) {
    const Facts *const *x = in->inputs;
    HeadShape key;
    TRY(infer_rank(in, x[QUERY], "query", 3));
    TRY(infer_rank(in, x[KEY], "key", 3));
    TRY(infer_rank(in, x[VALUE], "value", 3));
    TRY(infer_heads(in, x[QUERY], "q_num_heads", query));
    TRY(infer_heads(in, x[KEY], "kv_num_heads", &key));
    TRY(infer_heads(in, x[VALUE], state_heads(in->node), value));
    TRY(check_head_counts(in, query->heads.constant, key.heads.constant, value->heads.constant));
    if (dim_is(query->size, 0) || dim_is(value->size, 0))
        return INFER_FAIL(in, "its heads must not be empty");
    TRY(infer_same_shape(
        in, x[KEY], 3,
        (Dim[]){query->batch, query->length, dim_multiply(in->symbols, key.heads, query->size)}));
    return infer_same_shape(in, x[VALUE], 3,
                            (Dim[]){query->batch, query->length, x[VALUE]->dims[2]});
}

static Status infer(Infer *in) {
    const Facts *past = infer_input(in, PAST);
    DType dtype = in->inputs[QUERY]->dtype, state_dtype = past ? past->dtype : dtype;
    HeadShape query, value;
    TRY(check_rule(in));
    TRY(infer_parts(in, &query, &value));
    TRY(check_gate(in, infer_input(in, DECAY), "decay", value,
                   dim_multiply(in->symbols, value.heads, query.size)));
    TRY(check_gate(in, infer_input(in, BETA), "beta", value, dim_of(1)));
    Dim state[] = {query.batch, value.heads, query.size, value.size};
    if (past)
        TRY(infer_same_shape(in, past, 4, state));
    TRY(infer_output(in, PRESENT, state_dtype, 4, state));
    TRY(infer_output(in, STATES, state_dtype, 5,
                     (Dim[]){query.batch, query.length, value.heads, query.size, value.size}));
    value.heads = dim_of(MAX(query.heads.constant, value.heads.constant));
    return infer_packed_output(in, Y, dtype, value);
}

static Value *swap_batch_and_time(Builder *b, Value *x) {
    return OP_WITH(b, "Transpose", ATTRS(attr_ints("perm", 5, (const int64_t[]){1, 0, 2, 3, 4})),
                   x);
}

/* A packed input as [tokens, batch, heads, rows, columns]. */
static Value *as_matrices(Builder *b, Value *x, Value *heads, Value *rows, Value *columns) {
    Value *shape = build_concat(b, 0, VALUES(build_sizes(b, x, 0, 2), heads, rows, columns));
    return swap_batch_and_time(b, build_reshape(b, build_widened(b, x), shape));
}

/* Packed keys or queries, with each head repeated for the state heads that share it. */
static Value *repeated_heads(Builder *b, Value *x, int64_t heads, int64_t repeats) {
    if (repeats == 1)
        return x;
    Value *single = build_with_axis(b, build_split_heads(b, x, INTS(b, heads)), 3);
    Value *width = OP(b, "Mul", build_size_of(b, x, 2), INTS(b, repeats));
    return build_reshape(b, OP(b, "Expand", single, INTS(b, repeats, 1)),
                         build_concat(b, 0, VALUES(build_sizes(b, x, 0, 2), width)));
}

static Value *scaled_queries(Builder *b, const Node *node, Value *size) {
    Value *query = build_widened(b, node->inputs[QUERY]);
    double scale = node_float(node, "scale", 0);
    if (scale != 0)
        return OP(b, "Mul", query, build_scalar_like(b, query, scale));
    return OP(b, "Div", query, OP(b, "Sqrt", build_cast(b, size, query->facts.dtype)));
}

/* Sets `x`, by input, to the first state and to matrices for each token. */
static void arrange(Builder *b, const Node *node, Value **x) {
    int64_t query_heads = node_int(node, "q_num_heads", 1),
            key_heads = node_int(node, "kv_num_heads", 1);
    int64_t value_heads = node_int(node, state_heads(node), 1), repeats = value_heads / key_heads;
    Value *one = INTS(b, 1), *heads = INTS(b, value_heads);
    Value *past = node_input(node, PAST), *decay = node_input(node, DECAY),
          *beta = node_input(node, BETA);
    Value *key_size = OP(b, "Div", build_size_of(b, node->inputs[KEY], 2), INTS(b, key_heads));
    Value *value_size = OP(b, "Div", build_size_of(b, node->inputs[VALUE], 2), heads);
    Value *query = repeated_heads(b, scaled_queries(b, node, key_size), query_heads, repeats);
    x[QUERY] = as_matrices(b, query, heads, INTS(b, query_heads / key_heads), key_size);
    x[KEY] = as_matrices(b, repeated_heads(b, node->inputs[KEY], key_heads, repeats), heads, one,
                         key_size);
    x[VALUE] = as_matrices(b, node->inputs[VALUE], heads, one, value_size);
    Value *state_shape =
        build_concat(b, 0, VALUES(build_size_of(b, query, 0), heads, key_size, value_size));
    x[PAST] = past ? build_reshape(b, build_widened(b, past), state_shape)
                   : build_zeros(b, SARD_FLOAT32, state_shape);
    x[DECAY] =
        decay
            ? OP(b, "Exp",
                 as_matrices(b, decay, heads, OP(b, "Div", build_size_of(b, decay, 2), heads), one))
            : NULL;
    x[BETA] = beta ? as_matrices(b, beta, build_size_of(b, beta, 2), one, one) : NULL;
}

static Value *next_state(Builder *b, Value *const *token) {
    Value *state = token[DECAY] ? OP(b, "Mul", token[PAST], token[DECAY]) : token[PAST];
    Value *written = token[VALUE];
    if (token[BETA])
        written =
            OP(b, "Mul", OP(b, "Sub", written, OP(b, "MatMul", token[KEY], state)), token[BETA]);
    return OP(b, "Add", state, OP(b, "Mul", build_swap_last_axes(b, token[KEY]), written));
}

/* Gives the last state, what each token read and, if `count` is 3, each token's state. */
static void scan_tokens(Builder *b, Value *const *x, Value **outputs, int count) {
    Builder body = body_builder(b);
    Value *inputs[INPUTS] = {x[PAST]},
          *token[INPUTS] = {[PAST] = body_input(&body, &x[PAST]->facts)};
    int input_count = 1;
    for (int i = 0; i < INPUTS; i++) {
        if (i == PAST || !x[i])
            continue;
        inputs[input_count++] = x[i];
        token[i] = body_input_row(&body, x[i]);
    }
    Value *state = next_state(&body, token);
    body_output(&body, state);
    body_output(&body, OP(&body, "MatMul", token[QUERY], state));
    if (count > STATES)
        body_output(&body, OP(&body, "Identity", state));
    build_node(b, "Scan",
               ATTRS(attr_body("body", &body), attr_int("num_scan_inputs", input_count - 1)),
               inputs, input_count, outputs, count);
}

static void expand(Builder *b, const Node *node, Value **results) {
    DType state_dtype = node->outputs[PRESENT]->facts.dtype;
    bool keeps_states = has_output(node, STATES);
    Value *x[INPUTS], *scanned[STATES + 1];
    arrange(b, node, x);
    scan_tokens(b, x, scanned, STATES + keeps_states);
    Value *read = swap_batch_and_time(b, scanned[1]);
    Value *width = OP(b, "Mul", OP(b, "Mul", build_size_of(b, read, 2), build_size_of(b, read, 3)),
                      build_size_of(b, read, 4));
    Value *y =
        build_reshape(b, read, build_concat(b, 0, VALUES(build_sizes(b, read, 0, 2), width)));
    Value *present = build_cast(b, scanned[0], state_dtype);
    Value *states = keeps_states
                        ? build_cast(b, swap_batch_and_time(b, scanned[STATES]), state_dtype)
                        : present;
    set_results(node,
                (Value *[]){build_cast(b, y, node->inputs[QUERY]->facts.dtype), present, states},
                results);
}

OPERATORS(linear_attention) = {
    {.name = "LinearAttention", .oldest = 27, .infer = infer, .expand = expand},
    END_OF_OPERATORS,
};
