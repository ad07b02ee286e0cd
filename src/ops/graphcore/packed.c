/* SequenceSlice and PackedDataBlock: sequences of rows, packed one behind the other. */
#include "ops/graphcore/composite.h"

#include <inttypes.h>

/* A run of rows for each count. They are numbered as a matrix with a line for each run. */
typedef struct Runs {
    Value *steps, *is_used;
} Runs;

static Value *as_column(Builder *b, Value *x) {
    return OP(b, "Reshape", build_cast(b, x, SARD_INT64), INTS(b, -1, 1));
}

static Value *rows_of(Builder *b, Runs runs, Value *offsets) {
    return OP(b, "Compress", OP(b, "Add", as_column(b, offsets), runs.steps), runs.is_used);
}

static Value *copy_runs(Builder *b, Value *source, Value *target, Value *counts, Value *from,
                        Value *to) {
    counts = as_column(b, counts);
    Value *longest = build_reduce(b, "ReduceMax", counts, axis_range(0, 2), false);
    Runs runs = {build_count(b, OP(b, "Max", longest, build_int(b, 0)))};
    runs.is_used = OP(b, "Reshape", OP(b, "Less", runs.steps, counts), INTS(b, -1));
    return OP(b, "ScatterND", target, OP(b, "Unsqueeze", rows_of(b, runs, to), INTS(b, 1)),
              build_gather(b, source, 0, rows_of(b, runs, from)));
}

static void expand_sequence_slice(Builder *b, const Node *node, Value **results) {
    enum { SOURCE, TARGET, COUNTS, FROM, TO };
    Value *const *x = node->inputs;
    DimList shape = facts_shape(&x[SOURCE]->facts);
    if (!require(b, shape.count && x[TARGET]->facts.rank, "its source and target must have rows"))
        return;
    shape.at[0] = x[TARGET]->facts.dims[0];
    require_shape(b, node, TARGET, shape.count, shape.at);
    for (int i = FROM; i <= TO; i++)
        require_shape(b, node, i, x[COUNTS]->facts.rank, x[COUNTS]->facts.dims);
    Value *target =
        int_setting(node, "zeroUnused") ? build_filled_like(b, x[TARGET], 0) : x[TARGET];
    results[0] = copy_runs(b, x[SOURCE], target, x[COUNTS], x[FROM], x[TO]);
}

enum { DATA, OFFSETS, LENGTHS, PER_INPUT, FOR_RESULT = 2 };

/* The lengths again, from a Gather that refuses any beyond `longest`. */
static Value *limited(Builder *b, Value *lengths, Value *longest) {
    return build_gather(b, build_count(b, OP(b, "Add", longest, INTS(b, 1))), 0, lengths);
}

static Value *padded_offsets(Builder *b, Value *lengths, Value *longest) {
    return OP(b, "Mul", build_count(b, build_sizes(b, lengths, 0, 1)), longest);
}

static Value *zero_rows(Builder *b, Value *like, Value *count) {
    return OP(b, "Expand", build_scalar_like(b, like, 0),
              JOIN(b, count, build_sizes(b, like, 1, like->facts.rank)));
}

/* As [batches, batch, longest, ...]. */
static Value *unpack(Builder *b, Value *const *x, int64_t length, int64_t batch) {
    Value *count = build_sizes(b, x[LENGTHS], 0, 1), *longest = INTS(b, length);
    Value *padded = copy_runs(b, x[DATA], zero_rows(b, x[DATA], OP(b, "Mul", count, longest)),
                              limited(b, x[LENGTHS], longest), x[OFFSETS],
                              padded_offsets(b, x[LENGTHS], longest));
    return build_reshape(b, padded,
                         JOIN(b, OP(b, "Div", count, INTS(b, batch)), INTS(b, batch), longest,
                              build_sizes(b, x[DATA], 1, x[DATA]->facts.rank)));
}

static Value *repack(Builder *b, const Node *node, Value *batches) {
    Value *offsets = node->inputs[node->input_count - 2],
          *lengths = node->inputs[node->input_count - 1];
    if (!require(b, batches->facts.rank >= 3, "its callback must give [batch, length, ...]"))
        return batches;
    Value *longest = build_sizes(b, batches, 2, 3);
    Value *rows = build_reshape(b, batches,
                                JOIN(b, OP(b, "Mul", build_sizes(b, lengths, 0, 1), longest),
                                     build_sizes(b, batches, 3, batches->facts.rank)));
    return copy_runs(b, rows, zero_rows(b, rows, INTS(b, int_setting(node, "resultSize"))),
                     limited(b, lengths, longest), padded_offsets(b, lengths, longest), offsets);
}

static bool check_block(Builder *b, const Node *node, const Graph *callback, size_t count) {
    int64_t batch = int_setting(node, "callbackBatchSize");
    if (!require(
            b, count && (size_t)node->input_count == PER_INPUT * count + FOR_RESULT,
            "it needs three inputs for each of its maxSequenceLengths, and two for the result") ||
        !require(b, callback->inputs.count == count && callback->outputs.count == 1,
                 "its callback must take %zu inputs and give one output", count) ||
        !require_rank(b, node, OFFSETS, 1))
        return false;
    const Dim *sequences = node->inputs[OFFSETS]->facts.dims;
    for (int i = 0; i < node->input_count; i++) {
        if (i % PER_INPUT == DATA && i < node->input_count - FOR_RESULT)
            require(b, node->inputs[i]->facts.rank > 0, "its data must have rows");
        else if (require_shape(b, node, i, 1, sequences))
            require(b, dtype_is(node->inputs[i]->facts.dtype, TYPES_INTEGER),
                    "its offsets and lengths must be integers");
    }
    return require(b, batch > 0 && (!dim_is_fixed(*sequences) || sequences->constant % batch == 0),
                   "its callbackBatchSize, %" PRId64 ", must divide the number of sequences",
                   batch);
}

static void expand_block(Builder *b, const Node *node, Value **results) {
    const Attr *lengths = node_attr(node, "maxSequenceLengths");
    const Graph *callback = node_attr(node, "callback")->graph;
    size_t count = lengths->count;
    Value **batches = build_value_array(b, count), **batch = build_value_array(b, count), *result;
    if (!check_block(b, node, callback, count))
        return;
    for (size_t i = 0; i < count; i++)
        batches[i] = unpack(b, node->inputs + PER_INPUT * i, lengths->ints[i],
                            int_setting(node, "callbackBatchSize"));
    if (b->status != SARD_OK)
        return;
    Builder step = body_builder(b);
    for (size_t i = 0; i < count; i++)
        batch[i] = body_input_row(&step, batches[i]);
    inline_body(&step, callback, body_sources(&step, node, callback, batch), &result);
    body_output(&step, result);
    Attrs attrs = ATTRS(attr_body("body", &step), attr_int("num_scan_inputs", (int64_t)count));
    results[0] = repack(b, node, build_value(b, "Scan", attrs, batches, (int)count));
}

OPERATORS(graphcore_packed) = {
    {COMPOSITE(SequenceSlice, expand_sequence_slice)},
    {COMPOSITE(PackedDataBlock, expand_block)},
    END_OF_OPERATORS,
};
