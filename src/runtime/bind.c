/* Binds a plan to fixed sizes. Each node's `infer` runs again, so a kernel never meets a shape that
 * its operator has not accepted. */
#include "base/stop.h"
#include "ir/collection.h"
#include "ir/eval.h"
#include "runtime/assumptions.h"
#include "runtime/growth.h"
#include "runtime/route.h"

/* Results up to this size that follow from sizes alone are computed here, once. */
enum { LARGEST_BOUND_CONSTANT = 4096 };

typedef struct Binder {
    const Plan *plan;
    Binding *binding;
    Arena *arena;
    Symbols symbols;
    SizeValues *sizes;
    Error *error;
    bool is_first; /* of the segments */
} Binder;

static Status new_slot(Binder *binder, const Value *value, const Facts *facts, Slot **slot) {
    *slot = binder->binding->slots[value->id] = NEW(binder->arena, Slot);
    TRY_MEMORY(*slot, binder->error);
    (*slot)->facts = *facts;
    return facts_to_tensor(facts, &(*slot)->tensor, binder->error);
}

/* A slot for a value that exists. What a collection holds is known only as the plan has it. */
static Status slot_for(Binder *binder, const Value *value, const Tensor *tensor, Slot **slot) {
    *slot = binder->binding->slots[value->id] = NEW(binder->arena, Slot);
    TRY_MEMORY(*slot && facts_of_shape(&(*slot)->facts, tensor, binder->arena), binder->error);
    (*slot)->tensor = *tensor;
    if (is_collection(tensor->dtype)) {
        (*slot)->facts.item_kind = value->facts.item_kind;
        (*slot)->facts.dtype = value->facts.dtype;
    }
    return SARD_OK;
}

static Status make_constant(Binder *binder, Slot *slot) {
    slot->tensor.data = arena_buffer(binder->arena, tensor_bytes(&slot->tensor));
    slot->facts.data = &slot->tensor;
    TRY_MEMORY(slot->tensor.data, binder->error);
    return SARD_OK;
}

static Status store_contents(Binder *binder, Slot *slot, const DimList *contents) {
    int64_t values[MAX_CONTENTS];
    for (int i = 0; i < contents->count; i++)
        if (!dim_evaluate(contents->at[i], binder->sizes, &values[i]))
            return fail_assumption(binder->error);
    TRY(make_constant(binder, slot));
    narrow_from_ints(slot->tensor.dtype, values, contents->count, slot->tensor.data);
    return SARD_OK;
}

/* A constant, a variable, a vector of sizes, or a weight that the back end holds in its own form.
 */
static Status bind_source(Binder *binder, const Value *value) {
    Slot *slot;
    DimList contents;
    if (value->facts.kind != VALUE_TENSOR)
        return slot_for(binder, value, value->facts.data, &slot);
    TRY(new_slot(binder, value, &value->facts, &slot));
    const Tensor *stored = value->variable ? value->variable : value->facts.data;
    if (stored)
        slot->tensor.data = stored->data;
    else if (facts_contents(&value->facts, &contents))
        TRY(store_contents(binder, slot, &contents));
    return SARD_OK;
}

static bool is_bound_or_idle(const Binder *binder, const Value *value) {
    return !value || value->producer || binder->binding->slots[value->id];
}

/* Rewrites relied on the symbolic shape, so the real one has to agree with it. */
static bool agrees_with_plan(Binder *binder, const Facts *planned, const Tensor *tensor) {
    if (planned->kind != VALUE_TENSOR || is_collection(tensor->dtype))
        return facts_are_untyped(planned) || planned->kind == kind_of_dtype(tensor->dtype);
    for (int axis = 0; axis < MIN(planned->rank, tensor->rank); axis++) {
        int64_t size;
        if (dim_evaluate(planned->dims[axis], binder->sizes, &size) && size != tensor->shape[axis])
            return false;
    }
    return planned->rank == UNKNOWN_RANK || planned->rank == tensor->rank;
}

/* One node's slots, in the forms that `infer` and `eval` take. */
typedef struct Operands {
    Infer in;
    const Tensor **inputs, **outputs;
    bool are_constant;
} Operands;

static Status gather_operands(Binder *binder, const Node *node, Operands *operands) {
    const Facts **facts = NEW_ARRAY(binder->arena, const Facts *, node_read_count(node));
    *operands = (Operands){
        .in = {node, facts, node->input_count, NEW_ARRAY(binder->arena, Facts, node->output_count),
               node->output_count, &binder->symbols, binder->arena, binder->error},
        .inputs = NEW_ARRAY(binder->arena, const Tensor *, node_read_count(node)),
        .outputs = NEW_ARRAY(binder->arena, const Tensor *, node->output_count),
        .are_constant = true,
    };
    TRY_MEMORY(facts && operands->in.outputs && operands->inputs && operands->outputs,
               binder->error);
    for (int i = 0; i < node->output_count; i++)
        operands->in.outputs[i] = UNKNOWN_FACTS;
    for (int i = 0; i < node_read_count(node); i++) {
        if (!node->inputs[i])
            continue;
        const Slot *slot = binder->binding->slots[node->inputs[i]->id];
        facts[i] = &slot->facts;
        operands->inputs[i] = &slot->tensor;
        operands->are_constant &= slot->facts.data != NULL;
    }
    return SARD_OK;
}

static Slot *output_slot(const Binder *binder, const Node *node, int index) {
    return binder->binding->slots[node->outputs[index]->id];
}

static void share_storage(Binder *binder, const Value *view, const Value *of) {
    Slot *slot = binder->binding->slots[view->id];
    const Slot *owner = binder->binding->slots[of->id];
    slot->region = owner->region;
    slot->index = owner->index;
    slot->tensor.data = owner->tensor.data;
    slot->facts.data = owner->facts.data && !view->overwrites ? &slot->tensor : NULL;
    if (slot->region == IN_ARENA) {
        Buffer *buffer = &binder->binding->buffers.items[slot->index];
        buffer->last_reader = MAX(buffer->last_reader, binder->plan->last_reader[view->id]);
    }
}

static bool is_view(const Node *node, const Operands *operands) {
    return node_has_trait(node, OP_VIEW) && node->output_count == 1 &&
           tensor_count(operands->inputs[0]) == tensor_count(operands->outputs[0]);
}

static bool is_foldable(const Node *node, const Operands *operands) {
    for (int i = 0; i < node->output_count; i++)
        if (tensor_count(operands->outputs[i]) > LARGEST_BOUND_CONSTANT)
            return false;
    return operands->are_constant && node->op->eval && node->op->effect == EFFECT_NONE;
}

static Status fold(Binder *binder, const Node *node, const Operands *operands) {
    for (int i = 0; i < node->output_count; i++)
        TRY(make_constant(binder, output_slot(binder, node, i)));
    return node_eval(&(Eval){node, operands->inputs, node->input_count, operands->outputs,
                             node->output_count, binder->arena, binder->error, binder->arena});
}

static Status bind_on_either_side(Bind *bind, Step *step) {
    const Backend *backend = bind->backend;
    TRY(backend->bind(bind, step));
    step->is_on_device = backend->device && step->run;
    if (!backend->device || step->run)
        return SARD_OK;
    bind->backend = backend->host;
    return backend->host->bind(bind, step);
}

static Status add_step(Binder *binder, const Node *node, const Operands *operands) {
    Binding *binding = binder->binding;
    for (int i = 0; i < node->output_count; i++) {
        const Value *output = node->outputs[i];
        if (output->overwrites) {
            share_storage(binder, output, output->overwrites);
            continue;
        }
        Slot *slot = output_slot(binder, node, i);
        if (node->op == &APPEND_OP) {
            slot->region = IN_ROOM;
            slot->index = append_room(node);
            continue;
        }
        slot->region = IN_ARENA;
        slot->index = binding->buffers.count;
        Buffer buffer = {.bytes = tensor_bytes(&slot->tensor),
                         .last_reader = binder->plan->last_reader[output->id]};
        TRY_MEMORY(LIST_PUSH(binder->arena, &binding->buffers, buffer), binder->error);
    }
    BoundStep bound = {{.node = node}, binding->end};
    Bind bind = {
        node,          operands->inputs, operands->outputs,    pool_threads(binder->plan->pool),
        binder->arena, binder->error,    binder->plan->backend};
    TRY(bind_on_either_side(&bind, &bound.step));
    if (!bound.step.run && !node->op->eval && !node->op->compute)
        return FAIL(binder->error, SARD_UNSUPPORTED, "sard has no kernel for it");
    bound.step.flops = node->op->flops ? node->op->flops(&operands->in) : 0;
    binding->flops += bound.step.flops;
    TRY_MEMORY(LIST_PUSH(binder->arena, &binding->steps, bound), binder->error);
    return SARD_OK;
}

/* Leaves `*is_bound` false if a size depends on data that is not there yet. */
static Status bind_node(Binder *binder, const Node *node, Operands *operands, bool *is_bound) {
    TRY(node->op->infer(&operands->in));
    TRY_MEMORY(!binder->symbols.is_out_of_memory, binder->error);
    for (int i = 0; i < node->output_count; i++)
        if (operands->in.awaits_data || !facts_shape_is_fixed(&operands->in.outputs[i]))
            return SARD_OK;
    *is_bound = true;
    for (int i = 0; i < node->output_count; i++) {
        Slot *slot;
        TRY(new_slot(binder, node->outputs[i], &operands->in.outputs[i], &slot));
        if (!agrees_with_plan(binder, &node->outputs[i]->facts, &slot->tensor))
            return fail_assumption(binder->error);
        operands->outputs[i] = &slot->tensor;
    }
    if (is_view(node, operands)) {
        share_storage(binder, node->outputs[0], node->inputs[0]);
        return SARD_OK;
    }
    return is_foldable(node, operands) ? fold(binder, node, operands)
                                       : add_step(binder, node, operands);
}

static Status foresee_outputs(Binder *binder, const Infer *in) {
    Tensor *outputs = NEW_ARRAY(binder->arena, Tensor, in->output_count);
    TRY_MEMORY(outputs, binder->error);
    for (int i = 0; i < in->output_count; i++) {
        const Facts *facts = &in->outputs[i];
        outputs[i] = (Tensor){.dtype = facts->dtype, .rank = MAX(facts->rank, 0)};
        for (int axis = 0; axis < facts->rank; axis++)
            outputs[i].shape[axis] =
                dim_is_fixed(facts->dims[axis]) ? facts->dims[axis].constant : 0;
    }
    binder->binding->foreseen = outputs;
    return SARD_OK;
}

static Status bind_segment(Binder *binder, bool has_data) {
    Binding *binding = binder->binding;
    const NodeList *nodes = &binder->plan->graph->nodes;
    for (size_t first = binding->end; binding->end < nodes->count; binding->end++) {
        const Node *node = nodes->items[binding->end];
        Operands operands;
        bool is_bound = false;
        TRY(check_for_stop(binder->error));
        TRY(gather_operands(binder, node, &operands));
        Status status = bind_node(binder, node, &operands, &is_bound);
        if (status == SARD_OK && !is_bound && node->op->compute)
            status = foresee_outputs(binder, &operands.in);
        else if (status == SARD_OK && !is_bound && has_data && binding->end == first)
            status =
                FAIL(binder->error, SARD_INVALID_DATA, "the size of its output is out of range");
        if (status != SARD_OK) {
            error_name_node(binder->error, node, operands.in.inputs);
            return status;
        }
        if (!is_bound)
            break;
    }
    const Backend *backend = binder->plan->backend;
    if (backend->join)
        TRY(backend->join(binding, pool_threads(binder->plan->pool), binder->arena, binder->error));
    bool has_device = backend->device != NULL;
    TRY(plan_memory(binding, has_device ? DEVICE_ALIGNMENT : CACHE_LINE, binder->arena,
                    binder->error));
    return has_device
               ? plan_route(binder->plan, binding, binder->is_first, binder->arena, binder->error)
               : SARD_OK;
}

static Status bind_input(Binder *binder, size_t index, const Tensor *tensor) {
    const Value *value = binder->plan->graph->inputs.items[index].value;
    for (int axis = 0; axis < tensor->rank && !is_collection(tensor->dtype); axis++)
        if (!size_values_assign(binder->sizes, value->facts.dims[axis], tensor->shape[axis]))
            return fail_assumption(binder->error);
    Slot *slot;
    TRY(slot_for(binder, value, tensor, &slot));
    slot->tensor.data = NULL;
    slot->region = IN_INPUT;
    slot->index = index;
    return SARD_OK;
}

static Status bind_sources(Binder *binder) {
    const Graph *graph = binder->plan->graph;
    for (size_t position = 0; position < graph->nodes.count; position++) {
        const Node *node = graph->nodes.items[position];
        for (int i = 0; i < node_read_count(node); i++)
            if (!is_bound_or_idle(binder, node->inputs[i]))
                TRY(bind_source(binder, node->inputs[i]));
    }
    for (size_t i = 0; i < graph->outputs.count; i++)
        if (!is_bound_or_idle(binder, graph->outputs.items[i].value))
            TRY(bind_source(binder, graph->outputs.items[i].value));
    return SARD_OK;
}

Status bind_first_segment(const Plan *plan, const Tensor *inputs, Arena *arena, Binding *binding,
                          Error *error) {
    const Graph *graph = plan->graph;
    *binding = (Binding){.slots = NEW_ARRAY(arena, Slot *, graph->values.count)};
    TRY_MEMORY(binding->slots && size_values_init(&binding->sizes, graph->symbols, arena), error);
    Binder binder = {plan, binding, arena, {.arena = arena}, &binding->sizes, error, true};
    for (size_t i = 0; i < graph->inputs.count; i++)
        TRY(bind_input(&binder, i, &inputs[i]));
    TRY(check_assumptions(graph->symbols, &binding->sizes, error));
    TRY(bind_sources(&binder));
    return bind_segment(&binder, false);
}

Status fail_computed(const Node *node, int index, const Tensor *computed, Error *error) {
    return FAIL(error, SARD_INVALID_DATA, "output %d of the %s has the shape %s, but must be %s",
                index, node_text(node).text, tensor_shape_text(computed).text,
                facts_text(&node->outputs[index]->facts).text);
}

static Status bind_computed(Binder *binder, const Node *node, const Tensor *computed) {
    for (int i = 0; i < node->output_count; i++) {
        Slot *slot;
        TRY(slot_for(binder, node->outputs[i], &computed[i], &slot));
        if (!agrees_with_plan(binder, &node->outputs[i]->facts, &computed[i]))
            return fail_computed(node, i, &computed[i], binder->error);
    }
    binder->binding->end++;
    return SARD_OK;
}

Status bind_next_segment(const Plan *plan, const Tensor *computed, Arena *arena, Binding *binding,
                         Error *error) {
    const Node *node = plan->graph->nodes.items[binding->end];
    for (int i = 0; i < node->input_count && !computed; i++) {
        Slot *slot = node->inputs[i] ? binding->slots[node->inputs[i]->id] : NULL;
        if (slot)
            slot->facts.data = &slot->tensor;
    }
    *binding = (Binding){.slots = binding->slots, .sizes = binding->sizes, .end = binding->end};
    Binder binder = {plan, binding, arena, {.arena = arena}, &binding->sizes, error};
    if (computed)
        TRY(bind_computed(&binder, node, computed));
    return bind_segment(&binder, !computed);
}
