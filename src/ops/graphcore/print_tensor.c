/* PrintTensor: an Identity that prints its input, and its gradient on the way back. */
#include "ir/builder.h"
#include "ir/eval.h"
#include "ir/prints.h"
#include "ir/schema.h"
#include "ops/graphcore/tensor_text.h"
#include <inttypes.h>

enum { LAST_ASCII = 127 };

#define PRINTABLE_TYPES (~(SCHEMA_TYPE(SARD_COMPLEX64) | SCHEMA_TYPE(SARD_COMPLEX128)))
#define INT_ATTR(attr_name, default_value)                                                         \
    {                                                                                              \
        attr_name, ATTR_INT, false, &(const Attr) {                                                \
            .name = (attr_name), .kind = ATTR_INT, .integer = (default_value)                      \
        }                                                                                          \
    }

static int64_t setting(const Node *node, const char *name) {
    return node_int(node, name, schema_attr(node->op->schema, name)->fallback->integer);
}

static Status infer(Infer *in) {
    static const struct {
        const char *name;
        int64_t least, most;
    } RANGES[] = {
        {"summariseThreshold", 0, INT64_MAX}, {"edgeItems", 0, INT64_MAX},
        {"maxLineWidth", 0, INT64_MAX},       {"digits", 0, MOST_DIGITS},
        {"floatFormat", 0, FLOATS_FREE},      {"separator", 1, LAST_ASCII},
        {"openBracket", 1, LAST_ASCII},       {"closeBracket", 1, LAST_ASCII},
    };
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        int64_t value = setting(in->node, RANGES[i].name);
        bool is_low = value < RANGES[i].least;
        if (is_low || value > RANGES[i].most)
            return INFER_FAIL(in, "its attribute '%s' must be at %s %" PRId64 ", not %" PRId64,
                              RANGES[i].name, is_low ? "least" : "most",
                              is_low ? RANGES[i].least : RANGES[i].most, value);
    }
    TRY(infer_like_input(in));
    return infer_same_contents(in);
}

static const char *printed_name(const Node *node) {
    const Attr *kept = node_attr(node, PRINTED_NAME_ANNOTATION);
    const char *name = kept && kept->kind == ATTR_STRING ? kept->string : node->inputs[0]->name;
    return name ? name : "";
}

static TextFormat format_of(const Node *node) {
    return (TextFormat){.threshold = setting(node, "summariseThreshold"),
                        .edge_items = setting(node, "edgeItems"),
                        .line_width = setting(node, "maxLineWidth"),
                        .digits = (int)setting(node, "digits"),
                        .floats = (FloatFormat)setting(node, "floatFormat"),
                        .separator = (char)setting(node, "separator"),
                        .open = (char)setting(node, "openBracket"),
                        .close = (char)setting(node, "closeBracket")};
}

static Status compute(const Compute *c) {
    c->outputs[0] = *c->inputs[0];
    if (!c->hooks->on_print)
        return SARD_OK;
    TextFormat format = format_of(c->node);
    const char *title = node_string(c->node, "title", "");
    const char *values = tensor_text(c->inputs[0], &format, c->scratch);
    TRY_MEMORY(values, c->error);
    const char *text =
        arena_format(c->scratch, "%s: %s", *title ? title : printed_name(c->node), values);
    TRY_MEMORY(text, c->error);
    c->hooks->on_print(c->hooks->user, text);
    return SARD_OK;
}

static void grad(const Grad *g) {
    Builder *b = g->builder;
    g->dx[0] = g->dy[0];
    if (!setting(g->node, "print_gradient"))
        return;
    Arena *arena = b->graph->arena;
    const char *title = node_string(g->node, "title", "");
    title = *title ? arena_format(arena, "%s_gradient", title)
                   : arena_format(arena, "Gradient___%s", printed_name(g->node));
    Attr *attrs = NEW_ARRAY(arena, Attr, g->node->attrs.count + 2);
    if (!builder_check_memory(b, title && attrs))
        return;
    Node like = *g->node;
    like.attrs = (Attrs){attrs, 0};
    attrs[like.attrs.count++] = attr_string("title", title);
    attrs[like.attrs.count++] = attr_int("print_gradient", 0);
    for (size_t i = 0; i < g->node->attrs.count; i++)
        if (!node_attr(&like, g->node->attrs.items[i].name))
            attrs[like.attrs.count++] = g->node->attrs.items[i];
    like.phase = b->phase;
    like.inputs = &(Value *){g->dy[0]};
    like.outputs = NULL;
    build_like(b, &like, g->dx);
}

OPERATORS(print_tensor) = {
    {.name = PRINT_OPERATOR,
     .oldest = 1,
     .effect = EFFECT_ORDERED,
     .traits = OP_PRINTS | OP_REARRANGES,
     .schema = SCHEMA(SCHEMA_INPUTS(1, {"X", PRINTABLE_TYPES, -1}),
                      SCHEMA_OUTPUTS(1, {PRINTABLE_TYPES, 0}),
                      SCHEMA_ATTRS({"title", ATTR_STRING, false,
                                    &(const Attr){"title", ATTR_STRING, .string = ""}},
                                   INT_ATTR("print_gradient", 1),
                                   INT_ATTR("summariseThreshold", 1000), INT_ATTR("edgeItems", 3),
                                   INT_ATTR("maxLineWidth", 75), INT_ATTR("digits", 8),
                                   INT_ATTR("floatFormat", FLOATS_AUTO), INT_ATTR("separator", ' '),
                                   INT_ATTR("openBracket", '['), INT_ATTR("closeBracket", ']'))),
     .infer = infer,
     .compute = compute,
     .grad = grad},
    END_OF_OPERATORS,
};
