/* Groups elementwise nodes into chains, and replaces each chain with one FUSED_OP node.
 *
 * A chain runs where its last node stood. So it may grow only until some node outside it reads one
 * of its values; that closes it, and no cycle can form. */
#include "ir/infer.h"
#include "runtime/optional_rules.h"
#include "runtime/program.h"

typedef struct Chain {
    const Node *anchor;
    NodeList nodes; /* without the anchor; producers first */
    const Node *last;
    bool is_closed;
} Chain;

typedef struct Fuser {
    Arena *arena;
    Chain **chain_of; /* by value id: the chain that computes it */
    bool *escapes;    /* by value id: it is needed outside that chain */
    bool is_skipped;  /* every node is then a chain of its own */
    NodeTest is_fusable;
} Fuser;

static Chain *chain_computing(const Fuser *fuser, const Value *value) {
    return value ? fuser->chain_of[value->id] : NULL;
}

static bool may_merge(const Chain *chain, const Chain *into, const Node *node) {
    return !chain->is_closed && !(chain->anchor && into->anchor) &&
           chain->last->phase == node->phase &&
           chain->nodes.count + into->nodes.count < MAX_PROGRAM_NODES &&
           facts_same_shape(&chain->last->outputs[0]->facts, &node->outputs[0]->facts);
}

static bool merge(Fuser *fuser, Chain *chain, Chain *into) {
    if (chain->anchor) {
        into->anchor = chain->anchor;
        fuser->chain_of[chain->anchor->outputs[0]->id] = into;
    }
    for (size_t i = 0; i < chain->nodes.count; i++) {
        fuser->chain_of[chain->nodes.items[i]->outputs[0]->id] = into;
        if (!LIST_PUSH(fuser->arena, &into->nodes, chain->nodes.items[i]))
            return false;
    }
    return true;
}

/* The chain of the node's latest input that it may join; so of two anchors, the fresher wins. */
static Chain *next_to_merge(const Fuser *fuser, const Node *node, const Chain *into) {
    const Value *latest = NULL;
    for (int i = 0; i < node->input_count && !fuser->is_skipped; i++) {
        const Chain *chain = chain_computing(fuser, node->inputs[i]);
        if (chain && chain != into && may_merge(chain, into, node) &&
            (!latest || node->inputs[i]->id > latest->id))
            latest = node->inputs[i];
    }
    return chain_computing(fuser, latest);
}

static bool add_node(Fuser *fuser, Node *node, bool is_anchor) {
    Chain *own = NULL;
    if (is_anchor || fuser->is_fusable(node)) {
        own = arena_copy(fuser->arena, &(Chain){.anchor = is_anchor ? node : NULL, .last = node},
                         sizeof *own);
        if (!own)
            return false;
        fuser->chain_of[node->outputs[0]->id] = own;
    }
    if (own && !is_anchor) {
        for (Chain *chain; (chain = next_to_merge(fuser, node, own));)
            if (!merge(fuser, chain, own))
                return false;
        if (!LIST_PUSH(fuser->arena, &own->nodes, node))
            return false;
    }
    for (int i = 0; i < node_read_count(node); i++) {
        Chain *chain = chain_computing(fuser, node->inputs[i]);
        if (chain && chain != own)
            chain->is_closed = fuser->escapes[node->inputs[i]->id] = true;
    }
    return true;
}

/* The program's view of a chain, in the source graph's values. */
typedef struct Signature {
    ValueList operands, results;
    LIST(DType) dtypes;
} Signature;

static bool add_once(Arena *arena, ValueList *list, Value *value) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == value)
            return true;
    return LIST_PUSH(arena, list, value);
}

static bool add_if_escaping(const Fuser *fuser, Value *value, Signature *signature) {
    return !fuser->escapes[value->id] ||
           (LIST_PUSH(fuser->arena, &signature->results, value) &&
            LIST_PUSH(fuser->arena, &signature->dtypes, value->facts.dtype));
}

static bool find_signature(const Fuser *fuser, const Chain *chain, Signature *signature) {
    Value *anchored = chain->anchor ? chain->anchor->outputs[0] : NULL;
    bool ok = !anchored || (LIST_PUSH(fuser->arena, &signature->operands, anchored) &&
                            add_if_escaping(fuser, anchored, signature));
    for (size_t i = 0; ok && i < chain->nodes.count; i++) {
        const Node *node = chain->nodes.items[i];
        for (int j = 0; ok && j < node->input_count; j++)
            ok = chain_computing(fuser, node->inputs[j]) == chain ||
                 add_once(fuser->arena, &signature->operands, node->inputs[j]);
        ok = ok && add_if_escaping(fuser, node->outputs[0], signature);
    }
    return ok;
}

/* "Conv+Add+Relu", for profiles and errors. */
static const char *chain_label(Arena *arena, const Chain *chain) {
    Phrase label = {""};
    phrase_append(&label, "%s", chain->anchor ? chain->anchor->type : "");
    for (size_t i = 0; i < chain->nodes.count; i++)
        phrase_append(&label, "%s%s", *label.text ? "+" : "", chain->nodes.items[i]->type);
    return arena_format(arena, "%s", label.text);
}

static Status copy_chain(const Fuser *fuser, const Chain *chain, Copier *copier) {
    Builder *b = copier->builder;
    Signature signature = {0};
    Fused *fused = NEW(fuser->arena, Fused);
    const Node *anchor = chain->anchor;
    TRY_MEMORY(fused && find_signature(fuser, chain, &signature) &&
                   program_compile(&chain->nodes, &signature.operands, &signature.results,
                                   fuser->arena, &fused->program),
               b->error);
    fused->anchor = anchor;
    fused->result_dtypes = signature.dtypes.items;
    fused->keeps_anchored = anchor && fuser->escapes[anchor->outputs[0]->id];

    ValueList inputs = {0};
    for (int i = 0; anchor && i < anchor->input_count; i++)
        TRY_MEMORY(LIST_PUSH(fuser->arena, &inputs, anchor->inputs[i]), b->error);
    for (size_t i = anchor != NULL; i < signature.operands.count; i++)
        TRY_MEMORY(LIST_PUSH(fuser->arena, &inputs, signature.operands.items[i]), b->error);
    Node like = {
        .op = &FUSED_OP,
        .type = chain_label(fuser->arena, chain),
        .name = (anchor ? anchor : chain->last)->name,
        .phase = chain->last->phase,
        .inputs = inputs.items,
        .input_count = (int)inputs.count,
        .outputs = signature.results.items,
        .output_count = (int)signature.results.count,
        .payload = fused,
    };
    TRY_MEMORY(like.type, b->error);
    copy_node(copier, &like);
    for (int i = 0; b->status == SARD_OK && i < like.output_count; i++)
        copy_of(copier, like.outputs[i])->overwrites = copy_of(copier, like.outputs[i]->overwrites);
    return b->status;
}

Status fuse_elementwise(Graph **graph, NodeTest is_fusable, NodeTest takes_epilogue, Error *error) {
    const Graph *source = *graph;
    Arena *arena = source->arena;
    Fuser fuser = {arena, NEW_ARRAY(arena, Chain *, source->values.count),
                   NEW_ARRAY(arena, bool, source->values.count),
                   graph_skips(source, &FUSE_ELEMENTWISE), is_fusable};
    TRY_MEMORY(fuser.chain_of && fuser.escapes, error);
    for (size_t i = 0; i < source->nodes.count; i++)
        TRY_MEMORY(add_node(&fuser, source->nodes.items[i], takes_epilogue(source->nodes.items[i])),
                   error);
    for (size_t i = 0; i < source->outputs.count; i++)
        fuser.escapes[source->outputs.items[i].value->id] = true;

    Builder b;
    Copier copier;
    TRY(start_copy(&copier, &b, graph, error));
    for (size_t i = 0; i < source->nodes.count; i++) {
        const Node *node = source->nodes.items[i];
        const Chain *chain = chain_computing(&fuser, node->outputs[0]);
        if (!chain || !chain->nodes.count)
            copy_node(&copier, node);
        else if (chain->last == node)
            TRY(copy_chain(&fuser, chain, &copier));
    }
    return copy_outputs(&copier, source);
}

static Status infer_anchor(const Infer *in, const Node *anchor, Infer *inner, Facts *output) {
    *inner = *in;
    inner->node = anchor;
    inner->input_count = anchor->input_count;
    inner->outputs = output;
    inner->output_count = 1;
    return anchor->op->infer(inner);
}

static Status infer_fused(Infer *in) {
    const Fused *fused = in->node->payload;
    Facts anchored = {0};
    Infer inner = {0};
    if (fused->anchor)
        TRY(infer_anchor(in, fused->anchor, &inner, &anchored));
    DimList shape = facts_shape(&anchored);
    for (int i = inner.input_count; i < in->input_count; i++)
        TRY(infer_broadcast(in, &shape, in->inputs[i]->rank, in->inputs[i]->dims));
    for (int i = 0; i < in->output_count; i++)
        TRY(infer_output(in, i, fused->result_dtypes[i], shape.count, shape.at));
    return SARD_OK;
}

static double fused_flops(const Infer *in) {
    const Node *anchor = ((const Fused *)in->node->payload)->anchor;
    Facts anchored;
    Infer inner;
    return anchor && anchor->op->flops && infer_anchor(in, anchor, &inner, &anchored) == SARD_OK
               ? anchor->op->flops(&inner)
               : 0;
}

const Op FUSED_OP = {.name = "ai.sard.Fused", .infer = infer_fused, .flops = fused_flops};
