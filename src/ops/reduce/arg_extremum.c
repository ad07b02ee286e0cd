/* ArgMax and ArgMin. As in NumPy, a NaN beats every number in both. */
#include "ir/eval.h"
#include "ops/index/order.h"

enum { BLOCK = 256 };

typedef struct Search {
    const Tensor *x;
    int64_t length, inner; /* the size of the axis, and its stride */
    bool is_max, prefers_last;
} Search;

static Status infer(Infer *in) {
    const Facts *x = in->inputs[0];
    int reduced;
    TRY(infer_axis(in, node_int(in->node, "axis", 0), x->rank, &reduced));
    if (dim_is(x->dims[reduced], 0))
        return INFER_FAIL(in, "axis %d is empty", reduced);
    DimList shape = {0};
    for (int axis = 0; axis < x->rank; axis++)
        if (axis != reduced || node_int(in->node, "keepdims", 1))
            shape.at[shape.count++] = axis == reduced ? dim_of(1) : x->dims[axis];
    return infer_output(in, 0, SARD_INT64, shape.count, shape.at);
}

/* The larger, the better. */
static void read_scores(const Search *search, int64_t first, int64_t count, uint64_t *scores) {
    bool is_float = dtype_is(search->x->dtype, TYPES_FLOAT);
    ordered_keys(search->x, first, count, scores);
    for (int64_t i = 0; !search->is_max && i < count; i++)
        scores[i] = is_float && scores[i] == NAN_KEY ? NAN_KEY : ~scores[i];
}

/* Searches `width` neighbouring lines at once. Along the last axis, it reads many steps at once. */
static void search_lines(const Search *search, int64_t first, int64_t width, int64_t *positions) {
    uint64_t best[BLOCK], scores[BLOCK];
    int64_t steps_a_read = search->inner == 1 ? BLOCK : 1;
    for (int64_t start = 0; start < search->length; start += steps_a_read) {
        int64_t steps = MIN(search->length - start, steps_a_read);
        const uint64_t *score = scores;
        read_scores(search, first + start * search->inner, steps * width, scores);
        for (int64_t position = start; position < start + steps; position++) {
            for (int64_t i = 0; i < width; i++, score++) {
                if (position == 0 || *score > best[i] ||
                    (*score == best[i] && search->prefers_last)) {
                    best[i] = *score;
                    positions[i] = position;
                }
            }
        }
    }
}

static Status eval(const Eval *e) {
    const Tensor *x = e->inputs[0], *y = e->outputs[0];
    int axis = normalised_axis(node_int(e->node, "axis", 0), x->rank);
    int64_t length = x->shape[axis], inner = tensor_span(x, axis + 1, x->rank), positions[BLOCK];
    Search search = {x, length, inner, node_is(e->node, "ArgMax"),
                     node_int(e->node, "select_last_index", 0) != 0};
    for (int64_t start = 0, total = tensor_count(y); start < total; start += inner) {
        for (int64_t column = 0; column < inner; column += BLOCK) {
            int64_t width = MIN(inner - column, BLOCK);
            search_lines(&search, start * length + column, width, positions);
            narrow_from_ints(y->dtype, positions, width, tensor_element(y, start + column));
        }
    }
    return SARD_OK;
}

OPERATORS(arg_extremum) = {
    {.name = "ArgMax", .oldest = 1, .infer = infer, .eval = eval},
    {.name = "ArgMin", .oldest = 1, .infer = infer, .eval = eval},
    END_OF_OPERATORS,
};
