/* Moves the conversion, transposition and normalisation of an input into the model. */
#include "edit/editor.h"
#include "edit/edits.h"
#include <math.h>
#include <string.h>

enum { MOST_COLOURS = 4 };

typedef struct Preprocessing {
    const char *input;
    const sard_preprocess_options *options;
} Preprocessing;

/* Where the model's axes lie in the data that is fed. */
typedef struct Layout {
    int64_t perm[MAX_RANK];
    int channels; /* the model's axis, or -1 */
    bool transposes;
} Layout;

static bool can_hold_channels(Dim size, size_t count) {
    return count > 1 ? dim_is(size, (int64_t)count)
                     : dim_is_fixed(size) && size.constant <= MOST_COLOURS;
}

static int guess_channels(const Facts *x, const sard_preprocess_options *options) {
    size_t count = MAX(options->mean.count, options->std.count);
    if (x->rank < 2)
        return x->rank - 1;
    if (x->rank == 3 && options->layout && !strchr(options->layout, 'N'))
        return can_hold_channels(x->dims[2], count) && !can_hold_channels(x->dims[0], count) ? 2
                                                                                             : 0;
    return can_hold_channels(facts_dim(x, -1), count) && !can_hold_channels(x->dims[1], count)
               ? x->rank - 1
               : 1;
}

static Status check_layout(Editor *e, const char *layout, const Value *x) {
    bool is_valid = !layout || (int)strlen(layout) == x->facts.rank;
    for (const char *at = layout; is_valid && at && *at; at++)
        is_valid = !strchr(at + 1, *at);
    if (!is_valid)
        return FAIL(e->error, SARD_INVALID_ARGUMENT,
                    "the layout '%s' needs a different letter for each axis of '%s', which is %s",
                    layout, x->name, facts_text(&x->facts).text);
    return SARD_OK;
}

/* The fed layout with its C moved to the given axis. */
static Phrase with_channels_at(const char *fed, int axis) {
    Phrase layout = {""};
    const char *next = fed;
    for (int i = 0; fed[i]; i++) {
        next += *next == 'C';
        layout.text[i] = *(i == axis ? "C" : next++);
    }
    return layout;
}

static Status find_layout(Editor *e, const Value *x, const sard_preprocess_options *options,
                          Layout *layout) {
    const char *fed = options->layout, *own = options->model_layout;
    TRY(check_layout(e, fed, x));
    TRY(check_layout(e, own, x));
    *layout = (Layout){.channels = guess_channels(&x->facts, options)};
    if (own)
        layout->channels = strchr(own, 'C') ? (int)(strchr(own, 'C') - own) : -1;
    if (fed && !own && !strchr(fed, 'C'))
        return FAIL(e->error, SARD_INVALID_ARGUMENT,
                    "the layout '%s' has no C, so the model's layout must be given too", fed);
    Phrase guessed = fed && !own ? with_channels_at(fed, layout->channels) : (Phrase){""};
    own = own ? own : guessed.text;
    for (int axis = 0; axis < x->facts.rank; axis++) {
        const char *place = fed ? strchr(fed, own[axis]) : NULL;
        if (fed && !place)
            return FAIL(e->error, SARD_INVALID_ARGUMENT,
                        "the layouts '%s' and '%s' have different letters", fed, own);
        layout->perm[axis] = fed ? place - fed : axis;
        layout->transposes |= layout->perm[axis] != axis;
    }
    return SARD_OK;
}

/* Shaped to broadcast along the channels of x. */
static Value *per_channel(Editor *e, const Value *x, int axis, sard_floats numbers,
                          const char *what) {
    if (numbers.count == 1)
        return build_scalar_like(&e->b, x, numbers.items[0]);
    int64_t count = (int64_t)numbers.count;
    if (e->b.status != SARD_OK || axis < 0 || dim_differ(x->facts.dims[axis], dim_of(count)))
        return builder_fail(&e->b, SARD_INVALID_ARGUMENT,
                            "the %s has %zu numbers, which is not one for each channel of %s", what,
                            numbers.count, facts_shape_text(&x->facts).text);
    Tensor like = {.dtype = x->facts.dtype, .rank = x->facts.rank - axis};
    for (int i = 0; i < like.rank; i++)
        like.shape[i] = i ? 1 : count;
    Tensor *tensor = tensor_new_like(e->graph->arena, &like);
    if (!builder_check_memory(&e->b, tensor != NULL))
        return &e->b.placeholder;
    narrow_from_reals(like.dtype, numbers.items, count, tensor->data);
    return build_constant(&e->b, tensor);
}

static Status check_numbers(Editor *e, const Value *x, const sard_preprocess_options *options,
                            bool *normalises) {
    bool is_sound = isfinite(options->scale.value);
    for (size_t i = 0; i < options->mean.count; i++)
        is_sound &= options->mean.items && isfinite(options->mean.items[i]);
    for (size_t i = 0; i < options->std.count; i++)
        is_sound &= options->std.items && isnormal(options->std.items[i]);
    if (!is_sound)
        return FAIL(e->error, SARD_INVALID_ARGUMENT,
                    "the scale, mean and std must be finite, and the std not zero");
    *normalises = SARD_IS_SET(options->scale) || options->mean.count || options->std.count;
    if (*normalises && !dtype_is(x->facts.dtype, TYPES_FLOAT))
        return FAIL(e->error, SARD_INVALID_ARGUMENT, "'%s' is %s, so it cannot be normalised",
                    x->name, dtype_name(x->facts.dtype));
    if (options->dtype != SARD_UNDEFINED && !dtype_is(options->dtype, TYPES_ANY))
        return FAIL(e->error, SARD_INVALID_ARGUMENT, "an input of %s cannot be converted",
                    dtype_name(options->dtype));
    return SARD_OK;
}

static Value *normalised(Editor *e, Value *x, int channels,
                         const sard_preprocess_options *options) {
    Builder *b = &e->b;
    if (SARD_IS_SET(options->scale))
        x = OP(b, "Mul", x, build_scalar_like(b, x, options->scale.value));
    if (options->mean.count)
        x = OP(b, "Sub", x, per_channel(e, x, channels, options->mean, "mean"));
    if (options->std.count)
        x = OP(b, "Div", x, per_channel(e, x, channels, options->std, "std"));
    return x;
}

/* A new input takes the port and the name; the old one becomes an inner value. */
static Value *take_port(Editor *e, Port *port, const Layout *layout, DType dtype) {
    Value *old = port->value;
    const char *name = old->name;
    Map names = {0};
    Dim *dims = NEW_ARRAY(e->graph->arena, Dim, old->facts.rank);
    const char *inner = edit_unused_name(e, arena_format(&e->scratch, "%s/preprocessed", name));
    if (!builder_check_memory(&e->b, dims && map_put_name(&names, &e->scratch, name, inner)))
        return &e->b.placeholder;
    edit_rename(e, &names);
    for (int axis = 0; axis < old->facts.rank; axis++)
        dims[layout->perm[axis]] = old->facts.dims[axis];
    Value *fed =
        build_source(&e->b, &(Facts){.dtype = dtype, .rank = old->facts.rank, .dims = dims});
    fed->name = name;
    port->value = fed;
    edit_declare(e, port, &fed->facts);
    return fed;
}

static Status preprocess(Editor *e, const void *request) {
    const Preprocessing *wanted = request;
    const sard_preprocess_options *options = wanted->options;
    Value *input;
    Layout layout;
    bool normalises;
    TRY(graph_require(e->graph, wanted->input, &input, e->error));
    Port *port = (Port *)ports_find(&e->graph->inputs, input);
    if (!port || input->initializer || !facts_are_known(&input->facts))
        return FAIL(e->error, SARD_INVALID_ARGUMENT,
                    "'%s' is not an input of the model with a known type and rank", input->name);
    TRY(check_numbers(e, input, options, &normalises));
    TRY(find_layout(e, input, options, &layout));
    DType own = input->facts.dtype, dtype = options->dtype ? options->dtype : own;
    if (!normalises && !layout.transposes && dtype == own)
        return SARD_OK;

    Builder *b = &e->b;
    e->scope = "preprocess";
    Value *x = take_port(e, port, &layout, dtype);
    if (layout.transposes)
        x = build_transpose(b, x, layout.perm);
    if (normalises)
        x = normalised(e, build_cast(b, x, own == SARD_FLOAT64 ? own : SARD_FLOAT32),
                       layout.channels, options);
    edit_redefine(e, input, build_cast(b, x, own));
    return SARD_OK;
}

Status add_preprocessing(const Model *model, const char *input,
                         const sard_preprocess_options *options, Model **edited, Error *error) {
    return edit_model(model, preprocess, &(Preprocessing){input, options}, edited, error);
}
