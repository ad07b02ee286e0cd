/* Converting between float32 and float16.
 *
 * The new type spreads from the inputs and the weights: a node takes it if one of its inputs leads
 * it there. Towards float32 every value leads. Towards float16, what is computed from sizes,
 * integers and small constants alone does not, so positions, scales and masks are worked out in
 * float32 and cast where they meet the data. */
#include "edit/convert.h"

#include "edit/editor.h"
#include "edit/stored.h"
#include "ir/analyse.h"
#include "ir/downgrade.h"
#include <math.h>
#include <string.h>

enum { FEWEST_ELEMENTS_OF_A_WEIGHT = 1024, BLOCK = 1024 };

static const double LARGEST_FLOAT16 = 65504, SMALLEST_FLOAT16 = 0x1p-24;

typedef struct Retyping {
    Model *model;
    const sard_convert_options *options;
    DType from, to;
    bool *has_matched; /* by glob of keep_nodes */
} Retyping;

typedef struct Form {
    bool is_affected; /* it had the old type */
    bool leads;
    bool is_huge; /* it is, or is computed from, a constant that float16 cannot hold */
    Value *other; /* the same in the other type, once something has asked for that */
} Form;

typedef struct Level {
    const Retyping *retyping;
    Editor e;
    Form *forms; /* by the ids that the graph's values had at first */
    size_t count;
} Level;

static bool narrows(const Level *level) {
    return level->retyping->to == SARD_FLOAT16;
}

static Form form_of(const Level *level, const Value *value) {
    return value && value->id < level->count ? level->forms[value->id] : (Form){0};
}

static bool is_beyond_float16(double number) {
    return isfinite(number) && fabs(number) > LARGEST_FLOAT16;
}

static bool has_huge_element(const Tensor *tensor) {
    double block[BLOCK];
    bool has = false;
    for (int64_t start = 0, total = tensor_count(tensor); !has && start < total; start += BLOCK) {
        int64_t count = MIN(total - start, BLOCK);
        widen_to_reals(tensor->dtype, tensor_element(tensor, start), count, block);
        for (int64_t i = 0; i < count; i++)
            has |= is_beyond_float16(block[i]);
    }
    return has;
}

/* A finite mask stays finite, and a lone number, such as an epsilon, stays above zero. */
static double within_float16(double number, bool is_alone) {
    if (is_beyond_float16(number))
        return copysign(LARGEST_FLOAT16, number);
    bool vanishes = number != 0 && fabs(number) < SMALLEST_FLOAT16;
    return is_alone && vanishes ? copysign(SMALLEST_FLOAT16, number) : number;
}

/* NULL if the builder has failed. */
static const StoredTensor *retyped_tensor(Level *level, const StoredTensor *source) {
    Arena *arena = level->e.graph->arena;
    StoredTensor stored = {source->tensor, source->name, source->metadata};
    stored.tensor.dtype = level->retyping->to;
    const Tensor *tensor = tensor_new_like(arena, &stored.tensor);
    if (!builder_check_memory(&level->e.b, tensor != NULL))
        return NULL;
    double block[BLOCK];
    for (int64_t start = 0, total = tensor_count(tensor); start < total; start += BLOCK) {
        int64_t count = MIN(total - start, BLOCK);
        widen_to_reals(source->tensor.dtype, tensor_element(&source->tensor, start), count, block);
        for (int64_t i = 0; narrows(level) && i < count; i++)
            block[i] = within_float16(block[i], total == 1);
        narrow_from_reals(tensor->dtype, block, count, tensor_element(tensor, start));
    }
    stored.tensor = *tensor;
    const StoredTensor *kept = arena_copy(arena, &stored, sizeof stored);
    return builder_check_memory(&level->e.b, kept != NULL) ? kept : NULL;
}

static Value *add_stored(Level *level, const StoredTensor *stored, const char *name) {
    Builder *b = &level->e.b;
    Facts facts = UNKNOWN_FACTS;
    builder_check_memory(b, stored && facts_of_shape(&facts, &stored->tensor, b->graph->arena));
    Value *value = build_source(b, &facts);
    value->name = name;
    if (b->status == SARD_OK)
        builder_check_memory(b,
                             add_initializer_to(level->retyping->model, b->graph, value, stored));
    return value;
}

static Value *add_bound(Level *level, double number) {
    Value *bound = build_scalar(&level->e.b, SARD_FLOAT32, number);
    if (level->e.b.status != SARD_OK)
        return bound;
    StoredTensor stored = {*bound->facts.data};
    return add_stored(level, arena_copy(level->e.graph->arena, &stored, sizeof stored), NULL);
}

/* An initializer that is also an input may be fed, so it is no constant. */
static bool is_constant(const Level *level, const Value *value) {
    return value->facts.data && !ports_find(&level->e.graph->inputs, value) &&
           (value->initializer || produced_by(value, "Constant"));
}

/* A copy of a constant asks for its name, and gets that if nothing reads the original any more. */
static Value *converted(Level *level, Value *value) {
    Builder *b = &level->e.b;
    if (is_constant(level, value)) {
        const StoredTensor *stored = stored_tensor(value);
        return add_stored(
            level, retyped_tensor(level, stored ? stored : &(StoredTensor){*value->facts.data}),
            value->name);
    }
    const Node *cast = produced_by(value, "Cast");
    if (form_of(level, value).is_huge)
        value = OP(b, "Clip", value, add_bound(level, -LARGEST_FLOAT16),
                   add_bound(level, LARGEST_FLOAT16));
    else if (cast)
        value = cast->inputs[0];
    return build_cast(b, value, level->retyping->to);
}

/* The value in the new type or in the old one. One that never had the old type stays as it is. */
static Value *in_type(Level *level, Value *value, bool is_new) {
    const Retyping *r = level->retyping;
    if (!form_of(level, value).is_affected || (value->facts.dtype == r->to) == is_new)
        return value;
    Form *form = &level->forms[value->id];
    if (!form->other)
        form->other = is_new ? converted(level, value) : build_cast(&level->e.b, value, r->from);
    return form->other;
}

static bool is_kept_by_user(const Retyping *r, const Node *node) {
    bool is_kept = false;
    for (size_t i = 0; i < r->options->keep_nodes.count; i++) {
        const char *glob = r->options->keep_nodes.items[i];
        if (glob_matches(glob, node->type) || (node->name && glob_matches(glob, node->name)))
            is_kept = r->has_matched[i] = true;
    }
    return is_kept;
}

static bool ports_are_typed(const PortList *ports) {
    bool are_typed = true;
    for (size_t i = 0; i < ports->count; i++)
        are_typed &= !facts_are_untyped(&ports->items[i].value->facts);
    return are_typed;
}

static bool knows_all_types(const Node *node) {
    bool knows = node->op && node_schema(node);
    for (int i = 0; i < node->input_count; i++)
        knows &= !node->inputs[i] || !facts_are_untyped(&node->inputs[i]->facts);
    for (int i = 0; i < node->output_count; i++)
        knows &= !facts_are_untyped(&node->outputs[i]->facts);
    for (Subgraphs walk = {node}; next_subgraph(&walk);)
        knows &= ports_are_typed(&walk.graph->inputs) && ports_are_typed(&walk.graph->outputs);
    return knows;
}

/* A collection cannot be cast. The operators of ai.onnx.ml and its like have attributes whose types
 * go with those of their inputs. */
static bool keeps_types(const Level *level, const Node *node) {
    return is_kept_by_user(level->retyping, node) || !knows_all_types(node) ||
           domain_is_companion(node->domain) || node_handles(node, VALUE_SEQUENCE) ||
           node_handles(node, VALUE_OPTIONAL) || node_handles(node, VALUE_MAP) ||
           node_has_trait(node, OP_QUANTIZES) ||
           (narrows(level) && node_has_trait(node, OP_OUTGROWS_FLOAT16));
}

static const SchemaInput *formal_of(const Node *node, int index) {
    const Schema *schema = node_schema(node);
    return &schema->inputs[MIN(index, schema->input_count - 1)];
}

/* Inputs under one type variable go together; each other input has a place of its own. */
static int group_of(const Node *node, int index) {
    int first = formal_of(node, index)->same_type_as;
    return first < 0 ? index : first;
}

/* As opposed to a setting, such as a ratio or a region, which may keep its precision. */
static bool is_data(const Node *node, int index) {
    return index == 0 || node->inputs[index]->facts.rank > 1 ||
           (index < MAX_ROLES && node->op->roles[index] != ROLE_SETTING);
}

/* By group, whether it takes the new type. NULL if the builder has failed. */
static bool *choose_groups(Level *level, const Node *node) {
    bool *is_new = NEW_ARRAY(&level->e.scratch, bool, node->input_count), any_leads = false;
    if (!builder_check_memory(&level->e.b, is_new != NULL))
        return NULL;
    for (int i = 0; i < node->input_count; i++)
        any_leads |= form_of(level, node->inputs[i]).leads;
    for (int i = 0; i < node->input_count; i++) {
        Form form = form_of(level, node->inputs[i]);
        if (formal_of(node, i)->dtypes >> level->retyping->to & 1)
            is_new[group_of(node, i)] |=
                form.leads || (form.is_affected && any_leads && is_data(node, i));
    }
    return is_new;
}

static void retype_attrs(Level *level, Node *node) {
    const Retyping *r = level->retyping;
    Attr *attrs = attrs_copy(level->e.graph->arena, node->attrs, 0);
    if (!builder_check_memory(&level->e.b, attrs != NULL))
        return;
    for (Attr *attr = attrs; attr < attrs + node->attrs.count; attr++) {
        bool is_type = !strcmp(attr->name, "to") || text_ends_with(attr->name, "dtype");
        if (attr->kind == ATTR_INT && is_type && attr->integer == r->from)
            *attr = attr_int(attr->name, r->to);
        else if (attr->kind == ATTR_TENSOR && attr->tensor->tensor.dtype == r->from)
            *attr = attr_tensor(attr->name, retyped_tensor(level, attr->tensor));
    }
    node->attrs.items = attrs;
}

static bool has_huge_attr(const Node *node) {
    const Attr *value = node_attr(node, "value");
    return value && value->kind == ATTR_TENSOR && value->tensor->tensor.dtype == SARD_FLOAT32 &&
           has_huge_element(&value->tensor->tensor);
}

static void note_outputs(Level *level, const Node *node, bool is_huge) {
    for (int i = 0; i < node->output_count; i++) {
        Form *form = &level->forms[node->outputs[i]->id];
        bool is_new = node->outputs[i]->facts.dtype == level->retyping->to;
        form->leads |= form->is_affected && is_new;
        form->is_huge |= form->is_affected && !is_new && is_huge && narrows(level);
    }
}

static void retype_plain_node(Level *level, Node *node) {
    bool keeps = keeps_types(level, node), changes = !keeps && !narrows(level);
    bool is_huge = !produced_by(node->outputs[0], "Constant") && has_huge_attr(node);
    const bool *is_new = keeps ? NULL : choose_groups(level, node);
    for (int i = 0; i < node->input_count; i++) {
        bool takes_new = is_new && is_new[group_of(node, i)];
        is_huge |= form_of(level, node->inputs[i]).is_huge;
        changes |= takes_new;
        node->inputs[i] = in_type(level, node->inputs[i], takes_new);
    }
    if (changes)
        retype_attrs(level, node);
    if (changes && level->e.b.status == SARD_OK)
        builder_check(&level->e.b, node_analyse(node, level->e.graph, level->e.error));
    note_outputs(level, node, is_huge);
}

static Status retype_graph(const Retyping *r, Graph *graph, const Level *outer,
                           Value *const *captured, bool changes_ports, Error *error);

/* What goes into a body and comes out changes all together, or not at all. */
static void retype_control(Level *level, Node *node) {
    bool changes = !keeps_types(level, node);
    for (int i = 0; i < node_read_count(node); i++) {
        bool is_capture = i >= node->input_count;
        node->inputs[i] = in_type(level, node->inputs[i],
                                  is_capture ? form_of(level, node->inputs[i]).leads : changes);
    }
    Value *const *captured = node->inputs + node->input_count;
    for (Subgraphs walk = {node}; level->e.b.status == SARD_OK && next_subgraph(&walk);) {
        builder_check(&level->e.b, retype_graph(level->retyping, (Graph *)walk.graph, level,
                                                captured, changes, level->e.error));
        captured += walk.graph->captures.count;
    }
    for (int i = 0; changes && i < node->output_count; i++)
        if (form_of(level, node->outputs[i]).is_affected)
            node->outputs[i]->facts.dtype = level->retyping->to;
    note_outputs(level, node, false);
}

static void redeclare(Level *level, Port *port) {
    Facts facts = port->declared->facts;
    facts.dtype = level->retyping->to;
    edit_declare(&level->e, port, &facts);
}

/* An initializer that may be fed changes only if it is a weight. */
static void retype_input(Level *level, Port *port, bool changes_ports) {
    Value *value = port->value;
    Form *form = &level->forms[value->id];
    if (!form->is_affected)
        return;
    form->leads |= !value->initializer;
    if (value->initializer ? !form->leads : !changes_ports)
        return;
    if (value->initializer)
        value->initializer = retyped_tensor(level, value->initializer);
    value->facts.dtype = level->retyping->to;
    value->facts.data = NULL;
    redeclare(level, port);
}

static void retype_output(Level *level, Port *port, bool changes_ports) {
    Value *value = port->value;
    if (!form_of(level, value).is_affected)
        return;
    port->value = in_type(level, value, changes_ports);
    /* A cast may have been undone, which leaves a value that has a name of its own. */
    if (port->value != value && port->value->id < level->count)
        port->value = OP(&level->e.b, "Identity", port->value);
    port->value->name = value->name;
    if (changes_ports)
        redeclare(level, port);
}

static Status note_weights(Level *level) {
    ParameterList parameters;
    TRY(find_parameters(level->retyping->model, &level->e.scratch, &parameters, level->e.error));
    for (size_t i = 0; i < parameters.count; i++) {
        Form *form = &level->forms[parameters.items[i].value->id];
        form->leads = form->is_affected;
    }
    return SARD_OK;
}

static Status note_sources(Level *level, const Level *outer, Value *const *captured) {
    const Graph *graph = level->e.graph;
    level->forms = NEW_ARRAY(&level->e.scratch, Form, level->count);
    TRY_MEMORY(level->forms, level->e.error);
    for (size_t id = 0; id < level->count; id++) {
        const Facts *facts = &graph->values.items[id]->facts;
        if (facts->kind != VALUE_TENSOR || facts->dtype != level->retyping->from)
            continue;
        bool is_large = facts->data && facts->rank > 1 &&
                        tensor_count(facts->data) >= FEWEST_ELEMENTS_OF_A_WEIGHT;
        level->forms[id] = (Form){true, is_large || !narrows(level),
                                  narrows(level) && facts->data && has_huge_element(facts->data)};
    }
    for (size_t i = 0; outer && i < graph->captures.count; i++) {
        Value *value = graph->captures.items[i];
        Form *form = &level->forms[value->id];
        value->facts.dtype = captured[i]->facts.dtype;
        form->leads = form->is_affected && value->facts.dtype == level->retyping->to;
        form->is_huge = form_of(outer, captured[i]).is_huge;
    }
    return outer ? SARD_OK : note_weights(level);
}

/* Only what a hint says of an operator that sard lacks is needed, and that stays true. */
static void drop_stale_hints(const Level *level) {
    Graph *graph = level->e.graph;
    size_t kept = 0;
    for (size_t i = 0; i < graph->hints.count; i++) {
        const Value *value = graph_find(graph, graph->hints.items[i]->name);
        if (!form_of(level, value).is_affected || (value->producer && !value->producer->op))
            graph->hints.items[kept++] = graph->hints.items[i];
    }
    graph->hints.count = kept;
}

static Status retype_level(Level *level, const Level *outer, Value *const *captured,
                           bool changes_ports) {
    Graph *graph = level->e.graph;
    TRY(note_sources(level, outer, captured));
    for (size_t i = 0; i < graph->inputs.count; i++)
        retype_input(level, &graph->inputs.items[i], changes_ports);
    for (size_t i = 0, count = graph->nodes.count; i < count && level->e.b.status == SARD_OK; i++) {
        Node *node = graph->nodes.items[i];
        (next_subgraph(&(Subgraphs){node}) ? retype_control : retype_plain_node)(level, node);
    }
    for (size_t i = 0; i < graph->outputs.count && level->e.b.status == SARD_OK; i++)
        retype_output(level, &graph->outputs.items[i], changes_ports);
    drop_stale_hints(level);
    return level->e.b.status;
}

static Status retype_graph(const Retyping *r, Graph *graph, const Level *outer,
                           Value *const *captured, bool changes_ports, Error *error) {
    Level level = {
        r, {builder_on(graph, error), r->model, graph, error}, NULL, graph->values.count};
    Status status = retype_level(&level, outer, captured, changes_ports);
    arena_free(&level.e.scratch);
    return status;
}

Status retype_floats(Model *model, const sard_convert_options *options, Error *error) {
    sard_names globs = options->keep_nodes;
    Retyping r = {model, options, options->dtype == SARD_FLOAT16 ? SARD_FLOAT32 : SARD_FLOAT16,
                  options->dtype, NEW_ARRAY(&model->arena, bool, globs.count)};
    TRY_MEMORY(r.has_matched, error);
    TRY(retype_graph(&r, model->graph, NULL, NULL, !options->keep_io_types, error));
    for (size_t i = 0; i < globs.count; i++)
        if (!r.has_matched[i])
            return FAIL(error, SARD_INVALID_ARGUMENT, "'%s' matches no node and no operator",
                        globs.items[i]);
    return SARD_OK;
}
