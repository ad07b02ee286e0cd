/* Optionals. From opset 18 on, a plain value passes for an optional that holds it. */
#include "ir/collection.h"
#include "ir/downgrade.h"
#include "ir/eval.h"
#include "ir/type.h"
#include "ops/collection/items.h"

enum { PLAIN_VALUES_SINCE = 18 };

static Status infer_optional(Infer *in) {
    const Attr *type = node_attr(in->node, "type");
    Facts held;
    if (infer_input(in, 0))
        held = *in->inputs[0];
    else if (type)
        TRY_MEMORY(type_facts(type->type, in->symbols, &held), in->error);
    else
        return INFER_FAIL(in, "it needs an input, or the attribute 'type'");
    if (held.kind > VALUE_SEQUENCE)
        return INFER_FAIL(in, "it cannot hold %s", kind_text(held.kind));
    /* A name in the attribute's shape need not be that of any input's size. */
    if (!infer_input(in, 0))
        held.rank = facts_shape_is_fixed(&(Facts){.dtype = held.dtype, held.rank, held.dims})
                        ? held.rank
                        : UNKNOWN_RANK;
    in->outputs[0] = (Facts){VALUE_OPTIONAL, held.kind, held.dtype, held.rank, held.dims};
    return SARD_OK;
}

static Status compute_optional(const Compute *c) {
    bool holds = c->input_count && c->inputs[0];
    TRY(collection_new(SARD_OPTIONAL, holds, c->arena, c->outputs, c->error));
    return holds ? collection_store(c->outputs, 0, c->inputs[0], c->error) : SARD_OK;
}

static bool is_empty(const Tensor *value) {
    return !value || (value->dtype == SARD_OPTIONAL && !value->shape[0]);
}

static Status infer_has(Infer *in) {
    const Facts *given = infer_input(in, 0);
    TRY(infer_output(in, 0, SARD_BOOL, 0, NULL));
    if (given && (given->kind == VALUE_OPTIONAL || facts_are_untyped(given)))
        return given->data ? infer_contents(in, 0, &(DimList){1, {dim_of(!is_empty(given->data))}})
                           : SARD_OK;
    return infer_contents(in, 0, &(DimList){1, {dim_of(given != NULL)}});
}

static Status compute_has(const Compute *c) {
    TRY(compute_output(c, 0, SARD_BOOL, 0, NULL));
    *(bool *)c->outputs->data = c->input_count && !is_empty(c->inputs[0]);
    return SARD_OK;
}

static Status infer_get(Infer *in) {
    return in->inputs[0]->kind == VALUE_OPTIONAL ? infer_any_item(in, in->inputs[0], in->outputs)
                                                 : infer_like_input(in);
}

static Status compute_get(const Compute *c) {
    const Tensor *given = c->inputs[0];
    if (is_empty(given))
        return EVAL_FAIL(c, "the optional is empty");
    const Tensor *held =
        given->dtype == SARD_OPTIONAL ? collection_item(given, 0) : tensor_clone(c->arena, given);
    TRY_MEMORY(held, c->error);
    c->outputs[0] = *held;
    return SARD_OK;
}

static const char MAY_BE_EMPTY[] =
    "an optional that only a run can tell from an empty one has no shape for a gradient";

static bool reads_plain_value_at(const Node *node, int opset) {
    const Value *input = node_input(node, 0);
    return opset < PLAIN_VALUES_SINCE && node->opset >= PLAIN_VALUES_SINCE &&
           (!input || input->facts.kind != VALUE_OPTIONAL);
}

OPERATORS(optional) = {
    {.name = "Optional",
     .oldest = 15,
     .traits = OP_INFERS_FROM_LESS,
     .infer = infer_optional,
     .compute = compute_optional,
     .no_grad = MAY_BE_EMPTY},
    {.name = "OptionalHasElement",
     .oldest = 15,
     .traits = OP_INFERS_FROM_LESS,
     .infer = infer_has,
     .differs_at = reads_plain_value_at,
     .compute = compute_has},
    {.name = "OptionalGetElement",
     .oldest = 15,
     .traits = OP_INFERS_FROM_LESS,
     .infer = infer_get,
     .differs_at = reads_plain_value_at,
     .compute = compute_get,
     .no_grad = MAY_BE_EMPTY},
    END_OF_OPERATORS,
};
