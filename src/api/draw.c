/* A model in Graphviz's DOT. Constants are lines in their readers' boxes, which halves most graphs.
 *
 * Boxes are numbered, so a user's text appears only inside labels. The edges come last, because
 * one that stands in a cluster pulls both its ends in. */
#include "api/text_output.h"

#include "edit/name_scopes.h"
#include "ir/body.h"
#include <string.h>

enum { LONGEST_LINE = 80, MOST_CONSTANTS_SHOWN = 6, MANY_BOXES = 1000 };

/* Where a value is drawn. */
typedef struct Origin {
    size_t box; /* 0 for a constant */
    const Value *value;
} Origin;

typedef struct Edge {
    size_t from, to;
    const Value *value; /* NULL for the edge from a subgraph's output to its node */
} Edge;

typedef struct Drawing {
    const Graph *graph;
    size_t most_nodes, boxes, clusters;
    FILE *stream;
    Arena arena;
    LIST(Edge) edges;
    Map joined; /* by the ends of an edge */
    bool is_out_of_memory;
} Drawing;

/* One graph or subgraph. */
typedef struct Sheet {
    Drawing *drawing;
    const Graph *graph;
    Origin *origins; /* by value id */
    int open_depth;  /* scopes deeper than this are one box each */
} Sheet;

static void *checked(Drawing *d, void *allocated) {
    d->is_out_of_memory |= !allocated;
    return allocated;
}

static void put_line(const Drawing *d, const char *text, bool is_first) {
    Phrase line = {""};
    phrase_append(&line, "%.*s%s", LONGEST_LINE, text, strlen(text) > LONGEST_LINE ? "..." : "");
    fputs(is_first ? "" : "\\n", d->stream);
    put_escaped(d->stream, line.text, FOR_DOT);
}

static void open_box(const Drawing *d, size_t box, const char *style, const char *title) {
    fprintf(d->stream, "n%zu [%slabel=\"", box, style);
    put_line(d, title, true);
}

static void close_box(const Drawing *d) {
    fputs("\"];\n", d->stream);
}

static void open_cluster(Drawing *d, const char *style, const char *title) {
    fprintf(d->stream, "subgraph cluster%zu {\nstyle=\"%s\"; label=\"", ++d->clusters, style);
    put_line(d, title, true);
    fputs("\";\n", d->stream);
}

static void add_edge(Drawing *d, Edge edge) {
    const size_t ends[] = {edge.from, edge.to};
    if (!edge.from || edge.from == edge.to || map_get(&d->joined, ends, sizeof ends))
        return;
    const void *key = arena_copy(&d->arena, ends, sizeof ends);
    d->is_out_of_memory |= !key || !map_put(&d->joined, &d->arena, key, sizeof ends, key) ||
                           !LIST_PUSH(&d->arena, &d->edges, edge);
}

static Origin origin_of(const Sheet *sheet, const Value *value) {
    Origin origin = sheet->origins[value->id];
    return origin.value ? origin : (Origin){0, value};
}

static size_t box_of(const Sheet *sheet, const Node *node) {
    return sheet->origins[node->outputs[0]->id].box;
}

static size_t count_boxes(const NameScope *scope, int open_depth) {
    size_t count = scope->nodes.count;
    for (size_t i = 0; i < scope->children.count; i++)
        count += open_depth ? count_boxes(scope->children.items[i], open_depth - 1) : 1;
    return count;
}

/* `shared` is the box of a folded scope around it, or 0. */
static void number_boxes(Sheet *sheet, const NameScope *scope, int depth, size_t shared) {
    if (!shared && depth > sheet->open_depth)
        shared = ++sheet->drawing->boxes;
    for (size_t n = 0; n < scope->nodes.count; n++) {
        const Node *node = scope->nodes.items[n];
        size_t box = shared ? shared : ++sheet->drawing->boxes;
        for (int i = 0; i < node->output_count; i++)
            sheet->origins[node->outputs[i]->id] = (Origin){box, node->outputs[i]};
    }
    for (size_t i = 0; i < scope->children.count; i++)
        number_boxes(sheet, scope->children.items[i], depth + 1, shared);
}

static Phrase constant_text(const Value *value) {
    Phrase line = {""};
    double number;
    if (facts_scalar(&value->facts, &number))
        phrase_append(&line, "%g", number);
    else
        phrase_append(&line, "%s %s", value->producer ? "constant" : value->name,
                      facts_shape_text(&value->facts).text);
    return line;
}

static void draw_sheet(Drawing *d, const Graph *graph, const Sheet *outer, const Node *owner);

static void draw_node(const Sheet *sheet, const Node *node) {
    Drawing *d = sheet->drawing;
    const char *name = node->name ? node->name : "", *slash = strrchr(name, '/');
    name = slash ? slash + 1 : name;
    open_box(d, box_of(sheet, node), "", node->type);
    if (*name && strcmp(name, node->type) != 0)
        put_line(d, name, false);
    for (int i = 0, shown = 0; i < node->input_count; i++) {
        if (!node->inputs[i] || origin_of(sheet, node->inputs[i]).box)
            continue;
        const Value *constant = origin_of(sheet, node->inputs[i]).value;
        if (shown++ <= MOST_CONSTANTS_SHOWN)
            put_line(d, shown > MOST_CONSTANTS_SHOWN ? "..." : constant_text(constant).text, false);
    }
    close_box(d);
    for (Subgraphs walk = {node}; next_subgraph(&walk);) {
        open_cluster(d, "dashed", node->attrs.items[walk.attr].name);
        draw_sheet(d, walk.graph, sheet, node);
        fputs("}\n", d->stream);
    }
}

static void draw_folded(const Sheet *sheet, const NameScope *scope) {
    const NameScope *holder = scope;
    while (!holder->nodes.count)
        holder = holder->children.items[0];
    open_box(sheet->drawing, box_of(sheet, holder->nodes.items[0]),
             "shape=box3d, style=filled, fillcolor=\"#fdf0d5\", ", scope->name);
    fprintf(sheet->drawing->stream, "\\n%zu node%s", scope->total, scope->total == 1 ? "" : "s");
    close_box(sheet->drawing);
}

static void draw_scope(const Sheet *sheet, const NameScope *scope, int depth) {
    for (size_t i = 0; i < scope->nodes.count; i++)
        draw_node(sheet, scope->nodes.items[i]);
    for (size_t i = 0; i < scope->children.count; i++) {
        const NameScope *child = scope->children.items[i];
        if (depth == sheet->open_depth) {
            draw_folded(sheet, child);
            continue;
        }
        open_cluster(sheet->drawing, "rounded", child->name);
        draw_scope(sheet, child, depth + 1);
        fputs("}\n", sheet->drawing->stream);
    }
}

static size_t draw_port(Drawing *d, const Value *value) {
    open_box(d, ++d->boxes, "shape=ellipse, fillcolor=\"#e0f2e0\", ", value->name);
    if (!facts_are_untyped(&value->facts))
        put_line(d, facts_text(&value->facts).text, false);
    close_box(d);
    return d->boxes;
}

static void draw_sources(Sheet *sheet, const Sheet *outer, const Node *owner) {
    const Graph *graph = sheet->graph;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        const Value *input = graph->inputs.items[i].value;
        if (!input->initializer)
            sheet->origins[input->id] = (Origin){draw_port(sheet->drawing, input), input};
    }
    for (size_t i = 0; owner && i < graph->captures.count; i++)
        sheet->origins[graph->captures.items[i]->id] =
            origin_of(outer, owner->inputs[body_first_capture(owner, graph) + (int)i]);
}

static void join(const Sheet *sheet, const Value *value, size_t to) {
    if (value)
        add_edge(sheet->drawing,
                 (Edge){origin_of(sheet, value).box, to, origin_of(sheet, value).value});
}

/* What a folded node's subgraphs capture goes to its box, since they are not drawn. */
static void join_scope(const Sheet *sheet, const NameScope *scope, int depth) {
    for (size_t n = 0; n < scope->nodes.count; n++) {
        const Node *node = scope->nodes.items[n];
        int reads = depth > sheet->open_depth ? node_read_count(node) : node->input_count;
        for (int i = 0; i < reads; i++)
            join(sheet, node->inputs[i], box_of(sheet, node));
    }
    for (size_t i = 0; i < scope->children.count; i++)
        join_scope(sheet, scope->children.items[i], depth + 1);
}

static void draw_sheet(Drawing *d, const Graph *graph, const Sheet *outer, const Node *owner) {
    NameScope root = {0};
    Sheet sheet = {d, graph, checked(d, NEW_ARRAY(&d->arena, Origin, graph->values.count)),
                   DEEPEST_SCOPE};
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (!node_is(graph->nodes.items[i], "Constant"))
            d->is_out_of_memory |= !name_scopes_add(&root, graph->nodes.items[i], &d->arena);
    if (d->is_out_of_memory)
        return;
    while (d->most_nodes && sheet.open_depth &&
           count_boxes(&root, sheet.open_depth) > d->most_nodes)
        sheet.open_depth--;
    draw_sources(&sheet, outer, owner);
    number_boxes(&sheet, &root, 0, 0);
    draw_scope(&sheet, &root, 0);
    join_scope(&sheet, &root, 0);
    for (size_t i = 0; i < graph->outputs.count; i++) {
        size_t box = draw_port(d, graph->outputs.items[i].value);
        join(&sheet, graph->outputs.items[i].value, box);
        if (owner)
            add_edge(d, (Edge){box, box_of(outer, owner)});
    }
}

static void put_edge(const Drawing *d, Edge edge) {
    fprintf(d->stream, "n%zu -> n%zu [", edge.from, edge.to);
    if (edge.value) {
        fputs("label=\" ", d->stream);
        if (edge.value->facts.rank != UNKNOWN_RANK)
            put_line(d, facts_shape_text(&edge.value->facts).text, true);
        fputs("\", tooltip=\"", d->stream);
        put_line(d, edge.value->name, true);
    }
    fputs(edge.value ? "\"];\n" : "style=dashed];\n", d->stream);
}

static Status draw(FILE *stream, void *context, Error *error) {
    Drawing *d = context;
    d->stream = stream;
    fputs("digraph model {\n"
          "graph [fontname=Helvetica, fontsize=10, labeljust=l, color=gray60, ranksep=0.25];\n"
          "node [fontname=Helvetica, fontsize=10, shape=box, style=\"rounded,filled\", "
          "fillcolor=\"#e8eefa\", height=0.3];\n"
          "edge [fontname=Helvetica, fontsize=8, arrowsize=0.6];\n",
          stream);
    draw_sheet(d, d->graph, NULL, NULL);
    for (size_t i = 0; i < d->edges.count; i++)
        put_edge(d, d->edges.items[i]);
    /* Left alone, dot spends minutes on polishing a large layout. */
    if (d->boxes > MANY_BOXES)
        fputs("graph [nslimit=0, mclimit=0.1, splines=line];\n", stream);
    fputs("}\n", stream);
    arena_free(&d->arena);
    return d->is_out_of_memory ? FAIL_MEMORY(error) : SARD_OK;
}

static Status to_dot(const sard_model *model, size_t most_nodes, sard_tensor **text, Error *error) {
    REQUIRE(model, error);
    return text_for_caller(draw, &(Drawing){model->model->graph, most_nodes}, text, error);
}

sard_status sard_model_to_dot(const sard_model *model, size_t most_nodes, sard_tensor **text,
                              sard_error **error) {
    RETURN_CHECKED(to_dot(model, most_nodes, text, &failure));
}
