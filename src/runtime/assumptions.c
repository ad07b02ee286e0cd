#include "runtime/assumptions.h"

/* Infers nodes again, on the sizes of one binding. */
typedef struct Recheck {
    SizeValues *sizes;
    Arena scratch;
    Symbols symbols;
    Error *error;
} Recheck;

Status fail_assumption(Error *error) {
    return FAIL(error, SARD_INVALID_DATA, "the sizes of the inputs do not fit together");
}

static const Dim *evaluated(Recheck *r, const Dim *dims, int64_t count) {
    Dim *fixed = NEW_ARRAY(&r->scratch, Dim, MAX(count, 0));
    for (int64_t i = 0; fixed && i < count; i++) {
        int64_t size;
        fixed[i] = dim_evaluate(dims[i], r->sizes, &size) ? dim_of(size) : dim_unknown(&r->symbols);
    }
    return fixed;
}

static Status fix_facts(Recheck *r, const Facts *planned, const Facts **fixed) {
    DimList contents;
    Facts *facts = NEW(&r->scratch, Facts);
    TRY_MEMORY(facts, r->error);
    *fixed = facts;
    *facts = facts_without_contents(planned);
    facts->data = planned->data;
    facts->dims = evaluated(r, planned->dims, planned->rank);
    TRY_MEMORY(facts->dims, r->error);
    if (!planned->data && facts_contents(planned, &contents)) {
        facts->contents = evaluated(r, contents.at, contents.count);
        TRY_MEMORY(facts->contents, r->error);
    }
    return SARD_OK;
}

static Status infer_again(Recheck *r, const Node *node) {
    const Facts **inputs = NEW_ARRAY(&r->scratch, const Facts *, node_read_count(node));
    Facts *outputs = NEW_ARRAY(&r->scratch, Facts, node->output_count);
    TRY_MEMORY(inputs && outputs, r->error);
    for (int i = 0; i < node_read_count(node); i++)
        if (node->inputs[i])
            TRY(fix_facts(r, &node->inputs[i]->facts, &inputs[i]));
    for (int i = 0; i < node->output_count; i++)
        outputs[i] = UNKNOWN_FACTS;
    return node->op->infer(&(Infer){node, inputs, node->input_count, outputs, node->output_count,
                                    &r->symbols, &r->scratch, r->error});
}

Status check_assumptions(const Symbols *planned, SizeValues *sizes, Error *error) {
    for (size_t i = 0; i < planned->assumptions.count; i++) {
        int64_t a, b;
        if (!dim_evaluate(planned->assumptions.items[i].a, sizes, &a) ||
            !dim_evaluate(planned->assumptions.items[i].b, sizes, &b) || a != b)
            return fail_assumption(error);
    }
    Recheck r = {.sizes = sizes, .error = error};
    r.symbols.arena = &r.scratch;
    Status status = SARD_OK;
    for (size_t i = 0; status == SARD_OK && i < planned->replaced.count; i++)
        status = infer_again(&r, planned->replaced.items[i]);
    arena_free(&r.scratch);
    return status;
}
