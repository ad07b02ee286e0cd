#include "ops/control/repeat.h"

#include "ir/eval.h"
#include <inttypes.h>
#include <string.h>

enum { FEWEST_STACKED = 4 };

static Status check_whole_bytes(const Compute *c, DType dtype) {
    if (kind_of_dtype(dtype) != VALUE_TENSOR || dtype_bits(dtype) % 8)
        return FAIL(c->error, SARD_UNSUPPORTED, "sard cannot scan or stack %s",
                    dtype_bits(dtype) ? dtype_name(dtype) : kind_text(kind_of_dtype(dtype)));
    return SARD_OK;
}

static Status grow(const Repeater *r, Stack *stack, const Tensor *foreseen) {
    size_t item_bytes = tensor_bytes(&stack->item), bytes;
    stack->capacity =
        MAX(r->expected_runs, MAX(2 * r->runs, r->expected_runs ? 1 : FEWEST_STACKED));
    TRY_MEMORY(!__builtin_mul_overflow((size_t)stack->capacity, item_bytes, &bytes), r->c->error);
    bool is_in_place = foreseen->data && stack->axis == 0 && tensor_bytes(foreseen) == bytes;
    char *data =
        is_in_place && r->expected_runs ? foreseen->data : arena_buffer(r->c->arena, bytes);
    TRY_MEMORY(data, r->c->error);
    if (r->runs)
        memcpy(data, stack->data, (size_t)r->runs * item_bytes);
    stack->data = data;
    return SARD_OK;
}

static Status push(const Repeater *r, int output, const Tensor *item) {
    Stack *stack = &r->stacks[output];
    TRY(check_whole_bytes(r->c, item->dtype));
    if (!r->runs)
        stack->item = *item;
    if (item->dtype != stack->item.dtype || !tensor_same_shape(item, &stack->item))
        return EVAL_FAIL(r->c, "output %d cannot be stacked: run 0 gave %s, and run %" PRId64 " %s",
                         output, tensor_shape_text(&stack->item).text, r->runs,
                         tensor_shape_text(item).text);
    if (r->runs == stack->capacity)
        TRY(grow(r, stack, &r->c->outputs[output]));
    item = item->dtype == SARD_STRING ? tensor_clone(r->c->arena, item) : item;
    TRY_MEMORY(item, r->c->error);
    int64_t place = stack->is_reversed ? r->expected_runs - 1 - r->runs : r->runs;
    tensor_copy_data(item, &(Tensor){.data = stack->data + (size_t)place * tensor_bytes(item)});
    return SARD_OK;
}

Status repeat_once(Repeater *r) {
    Arena *arena = &r->turns[r->runs % 2];
    arena_reset(arena);
    TRY(r->c->run_body(r->c, r->body, r->inputs, arena, r->outputs));
    for (int i = 0; i < r->c->output_count; i++) {
        const Tensor *result = &r->outputs[r->carried.first_output + i];
        if (i < r->carried.count)
            r->inputs[r->carried.first_input + i] = *result;
        else
            TRY(push(r, i, result));
    }
    r->runs++;
    return SARD_OK;
}

/* After no run at all, inference has given the shape, as far as anything can. */
static Status finish_empty(const Repeater *r, int output) {
    Tensor foreseen = r->c->outputs[output];
    const Declaration *declared = r->body->outputs.items[r->carried.first_output + output].declared;
    DType dtype = foreseen.dtype || !declared ? foreseen.dtype : declared->facts.dtype;
    if (dtype == SARD_UNDEFINED)
        return EVAL_FAIL(r->c, "its body did not run, so output %d has no type", output);
    return compute_output(r->c, output, dtype, MAX(foreseen.rank, 1), foreseen.shape);
}

static Status finish_stack(const Repeater *r, int output) {
    if (!r->runs)
        return finish_empty(r, output);
    const Stack *stack = &r->stacks[output];
    const Tensor *item = &stack->item;
    int position;
    TRY(infer_axis(&(Infer){.error = r->c->error}, stack->axis, item->rank + 1, &position));
    int64_t shape[MAX_RANK + 1];
    for (int i = 0; i <= item->rank; i++)
        shape[i] = i == position ? r->runs : item->shape[i - (i > position)];
    Tensor *whole = &r->c->outputs[output];
    if (position == 0) {
        TRY(tensor_init(whole, item->dtype, item->rank + 1, shape, r->c->error));
        whole->data = stack->data;
        return SARD_OK;
    }
    TRY(compute_output(r->c, output, item->dtype, item->rank + 1, shape));
    size_t outer = (size_t)tensor_span(item, 0, position), runs = (size_t)r->runs;
    size_t bytes = outer ? tensor_bytes(item) / outer : 0;
    for (size_t run = 0; bytes && run < runs; run++)
        for (size_t i = 0; i < outer; i++)
            memcpy((char *)whole->data + (i * runs + run) * bytes,
                   stack->data + (run * outer + i) * bytes, bytes);
    return SARD_OK;
}

static Status drive_and_keep(Repeater *r, Status (*drive)(Repeater *r)) {
    TRY(drive(r));
    for (int i = 0; i < r->carried.count; i++) {
        const Tensor *kept = tensor_clone(r->c->arena, &r->inputs[r->carried.first_input + i]);
        TRY_MEMORY(kept, r->c->error);
        r->c->outputs[i] = *kept;
    }
    for (int i = r->carried.count; i < r->c->output_count; i++)
        TRY(finish_stack(r, i));
    return SARD_OK;
}

Status repeat(const Compute *c, Carried carried, const Tensor *const *initial,
              Status (*drive)(Repeater *r)) {
    const Graph *body = node_attr(c->node, "body")->graph;
    Repeater *r = &(Repeater){c,
                              body,
                              carried,
                              NEW_ARRAY(c->scratch, Tensor, body->inputs.count),
                              NEW_ARRAY(c->scratch, Tensor, body->outputs.count),
                              NEW_ARRAY(c->scratch, Stack, c->output_count)};
    TRY_MEMORY(r->inputs && r->outputs && r->stacks, c->error);
    for (int i = 0; i < carried.count; i++)
        r->inputs[carried.first_input + i] = *initial[i];
    Status status = drive_and_keep(r, drive);
    arena_free(&r->turns[0]);
    arena_free(&r->turns[1]);
    return status;
}

Status take_slice(const Compute *c, const Tensor *whole, int axis, int64_t index, Tensor *part) {
    TRY(check_whole_bytes(c, whole->dtype));
    *part = (Tensor){.dtype = whole->dtype, .rank = whole->rank - 1, .data = part->data};
    for (int i = 0; i < part->rank; i++)
        part->shape[i] = whole->shape[i + (i >= axis)];
    size_t outer = (size_t)tensor_span(whole, 0, axis);
    size_t bytes = outer ? tensor_bytes(part) / outer : 0;
    part->data = part->data ? part->data : arena_buffer(c->scratch, tensor_bytes(part));
    TRY_MEMORY(part->data, c->error);
    for (size_t i = 0; bytes && i < outer; i++)
        memcpy((char *)part->data + i * bytes,
               (const char *)whole->data + (i * (size_t)whole->shape[axis] + (size_t)index) * bytes,
               bytes);
    return SARD_OK;
}
