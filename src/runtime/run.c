/* Runs a bound plan: walks the list of steps. */
#include "base/fence.h"
#include "base/limits.h"
#include "base/machine.h"
#include "base/stop.h"
#include "ir/eval.h"
#include "runtime/device_space.h"
#include "runtime/growth.h"
#include "runtime/nested.h"
#include "runtime/results.h"
#include "runtime/route.h"
#include "runtime/runner.h"
#include <sard/replicas.h>

void workspace_free(Workspace *workspace) {
    claimed_free(workspace->memory, workspace->capacity);
    device_space_free(workspace->device_space);
    arena_free(&workspace->run);
    arena_free(&workspace->scratch);
}

Tensor runner_locate(const Runner *runner, const Value *value) {
    const Slot *slot = runner->binding.slots[value->id];
    /* One binding serves sequences of every length. */
    if (slot->region == IN_INPUT && slot->facts.kind != VALUE_TENSOR)
        return runner->inputs[slot->index];
    Tensor tensor = slot->tensor;
    if (slot->region == IN_INPUT)
        tensor.data = runner->inputs[slot->index].data;
    if (slot->region == IN_ROOM)
        tensor.data = runner->workspace->rooms[slot->index].memory;
    char *const *results = runner->workspace->result_addresses;
    if (slot->region == IN_ARENA)
        tensor.data = results && results[slot->index]
                          ? results[slot->index]
                          : runner->arena + runner->binding.buffers.items[slot->index].offset;
    return tensor;
}

static const Tensor **locate_all(const Runner *runner, Value *const *values, int count) {
    Arena *scratch = &runner->workspace->scratch;
    const Tensor **pointers = NEW_ARRAY(scratch, const Tensor *, count);
    Tensor *tensors = arena_buffer(scratch, (size_t)count * sizeof *tensors);
    for (int i = 0; pointers && tensors && i < count; i++) {
        if (values[i]) {
            tensors[i] = runner_locate(runner, values[i]);
            pointers[i] = &tensors[i];
        }
    }
    return tensors ? pointers : NULL;
}

static size_t memory_needed(const Runner *runner) {
    if (runner->binding.route && runner->binding.route->is_whole)
        return 0;
    size_t threads = (size_t)pool_threads(runner->plan->pool);
    return runner->binding.arena_bytes +
           threads * MIN(runner->binding.thread_scratch_bytes, SIZE_MAX / 4 / threads);
}

static Status call_step(const Step *step, const Call *call) {
    return step->run ? step->run(call) : node_eval(&call->io);
}

#ifdef HAS_FENCES
/* Fences off all of the run's memory that is not this step's. */
static Status call_fenced(const Runner *runner, const Step *step, const Call *call) {
    fence_off(runner->arena, memory_needed(runner));
    const Eval *io = &call->io;
    for (int i = 0; i < io->input_count + io->output_count; i++) {
        const Tensor *own = i < io->input_count ? io->inputs[i] : io->outputs[i - io->input_count];
        if (own && (uintptr_t)own->data - (uintptr_t)runner->arena < runner->binding.arena_bytes)
            fence_open(own->data, tensor_bytes(own));
    }
    fence_open(call->scratch, step->scratch_bytes);
    for (int thread = 0; thread < pool_threads(call->pool); thread++)
        fence_open(call_thread_scratch(call, thread), step->thread_scratch_bytes);
    Status status = call_step(step, call);
    fence_open(runner->arena, memory_needed(runner));
    return status;
}
#endif

static Status run_body(const Compute *c, const Graph *body, const Tensor *inputs, Arena *arena,
                       Tensor *outputs) {
    const Runner *runner = c->runner;
    TRY(check_for_stop(runner->error));
    runner->watch->body_runs++;
    return run_nested(runner->plan, runner->watch, c, body, inputs, arena, outputs);
}

static Status call_compute(Runner *runner, const Node *node, Arena *arena, Tensor *outputs) {
    const Tensor **inputs = locate_all(runner, node->inputs, node_read_count(node));
    TRY_MEMORY(inputs, runner->error);
    return node->op->compute(&(Compute){node, inputs, node->input_count, outputs,
                                        node->output_count, arena, &runner->workspace->scratch,
                                        runner->error, run_body, runner, runner->watch->hooks});
}

/* For a node whose outputs' sizes were known in advance, and have their places in the arena. */
static Status compute_in_place(Runner *runner, const Node *node) {
    Arena *arena = &runner->workspace->scratch;
    Tensor *outputs = NEW_ARRAY(arena, Tensor, node->output_count);
    TRY_MEMORY(outputs, runner->error);
    for (int i = 0; i < node->output_count; i++) {
        outputs[i] = runner_locate(runner, node->outputs[i]);
        arena = outputs[i].dtype == SARD_STRING ? &runner->workspace->run : arena;
    }
    TRY(call_compute(runner, node, arena, outputs));
    for (int i = 0; i < node->output_count; i++) {
        Tensor place = runner_locate(runner, node->outputs[i]);
        if (place.dtype != outputs[i].dtype || !tensor_same_shape(&place, &outputs[i]))
            return fail_computed(node, i, &outputs[i], runner->error);
        tensor_copy_data(&outputs[i], &place);
    }
    return SARD_OK;
}

static Status call_kernel(Runner *runner, const Step *step) {
    const Node *node = step->node;
    if (!step->run && node->op->compute)
        return compute_in_place(runner, node);
    if (node->op == &APPEND_OP) {
        const Slot *slot = runner->binding.slots[node->outputs[0]->id];
        TRY(room_reserve(&runner->workspace->rooms[slot->index], tensor_bytes(&slot->tensor),
                         runner->error));
    }
    Call call = {
        .io = {node, locate_all(runner, node->inputs, node->input_count), node->input_count,
               locate_all(runner, node->outputs, node->output_count), node->output_count,
               &runner->workspace->scratch, runner->error, &runner->workspace->run,
               runner->body_run},
        .parameters = step->parameters,
        .pool = runner->plan->pool,
        .scratch = runner->arena + step->scratch_offset,
        .thread_scratch = runner->thread_scratch,
        .thread_scratch_bytes = runner->binding.thread_scratch_bytes,
    };
    TRY_MEMORY(call.io.inputs && call.io.outputs, runner->error);
    for (int i = 0; i < node->output_count; i++)
        if (node->outputs[i]->overwrites)
            stop_commit();
#ifdef HAS_FENCES
    return call_fenced(runner, step, &call);
#else
    return call_step(step, &call);
#endif
}

/* The nodes of a subgraph report their own times. */
void runner_report_time(const Runner *runner, const Step *step, double start) {
    static const char *const PHASES[] = {
        [PHASE_FORWARD] = "forward", [PHASE_BACKWARD] = "backward", [PHASE_UPDATE] = "update"};
    double seconds = machine_seconds() - start;
    const Node *node = step->node;
    const char *name = node->name && *node->name ? node->name : node->outputs[0]->name;
    const sard_compute_options *hooks = runner->watch->hooks;
    Phrase kernel = {""};
    bool is_left = runner->plan->backend->device && !step->is_on_device;
    bool is_tuned = (step->run || step->is_on_device) && !step->is_untuned;
    phrase_append(&kernel, "%s%s", node->type,
                  is_left    ? " (on the CPU)"
                  : is_tuned ? ""
                             : " (reference)");
    if (!next_subgraph(&(Subgraphs){node}))
        hooks->on_kernel(hooks->user, &(sard_kernel_time){name ? name : "", kernel.text, seconds,
                                                          start, step->flops, PHASES[node->phase]});
}

Status runner_run_step(Runner *runner, const Step *step, Tensor *computed) {
    const sard_compute_options *hooks = runner->watch->hooks;
    TRY(check_for_stop(runner->error));
    if (hooks->collectives && hooks->collectives->progress)
        hooks->collectives->progress(hooks->collectives->user);
    double start = hooks->on_kernel ? machine_seconds() : 0;
    Status status = computed ? call_compute(runner, step->node, &runner->workspace->run, computed)
                             : call_kernel(runner, step);
    arena_reset(&runner->workspace->scratch);
    if (stop_has_come()) /* so the pool may have left work undone */
        status = fail_stopped(runner->error);
    if (status != SARD_OK && status != SARD_CANCELLED)
        error_name_node(runner->error, step->node, NULL);
    if (hooks->on_kernel)
        runner_report_time(runner, step, start);
    return status;
}

static Status run_segment(Runner *runner, char *memory) {
    if (!memory)
        return FAIL(runner->error, SARD_OUT_OF_MEMORY, "out of memory: the run needs %zu MiB",
                    memory_needed(runner) >> 20);
    runner->arena = memory;
    runner->thread_scratch = memory + runner->binding.arena_bytes;
    if (runner->binding.route)
        return run_segment_on_device(runner);
    for (size_t i = 0; i < runner->binding.steps.count; i++)
        TRY(runner_run_step(runner, &runner->binding.steps.items[i].step, NULL));
    return SARD_OK;
}

/* Pins a value that is still needed to its address, in a slot that belongs to this run. */
static Status settle_slot(Runner *runner, const Value *value) {
    Slot **slot = &runner->binding.slots[value->id];
    size_t last_reader = runner->plan->last_reader[value->id];
    if (!*slot || last_reader < runner->binding.end) {
        *slot = NULL;
        return SARD_OK;
    }
    Slot settled = {.facts = (*slot)->facts, .tensor = runner_locate(runner, value)};
    *slot = arena_copy(&runner->workspace->run, &settled, sizeof settled);
    TRY_MEMORY(*slot &&
                   segment_memory_keep(&runner->later_memory, settled.tensor.data, last_reader),
               runner->error);
    return SARD_OK;
}

/* The first segment's binding is shared, so the run goes on with a copy. */
static Status settle_first_segment(Runner *runner) {
    const Graph *graph = runner->plan->graph;
    Arena *arena = &runner->workspace->run;
    Binding *binding = &runner->binding;
    SizeValues *sizes = &binding->sizes;
    size_t atoms = (size_t)graph->symbols->atom_count;
    binding->slots = arena_copy(arena, binding->slots, graph->values.count * sizeof(Slot *));
    sizes->values = arena_copy(arena, sizes->values, atoms * sizeof *sizes->values);
    sizes->is_known = arena_copy(arena, sizes->is_known, atoms * sizeof *sizes->is_known);
    TRY_MEMORY(binding->slots && sizes->values && sizes->is_known, runner->error);
    for (size_t id = 0; id < graph->values.count; id++)
        TRY(settle_slot(runner, graph->values.items[id]));
    return SARD_OK;
}

static Status settle_later_segment(Runner *runner, size_t first) {
    for (size_t position = first; position < runner->binding.end; position++) {
        const Node *node = runner->plan->graph->nodes.items[position];
        for (int i = 0; i < node->output_count; i++)
            TRY(settle_slot(runner, node->outputs[i]));
    }
    return SARD_OK;
}

static Status run_later_segment(Runner *runner) {
    Arena *arena = &runner->workspace->run;
    size_t first = runner->binding.end;
    const Node *node = runner->plan->graph->nodes.items[first];
    Tensor *computed = NULL;
    if (node->op->compute) {
        computed = arena_copy(arena, runner->binding.foreseen,
                              (size_t)node->output_count * sizeof *computed);
        TRY_MEMORY(computed, runner->error);
        TRY(runner_run_step(runner, &(Step){.node = node}, computed));
    }
    TRY(bind_next_segment(runner->plan, computed, arena, &runner->binding, runner->error));
    TRY(run_segment(runner,
                    segment_memory_take(&runner->later_memory, memory_needed(runner), first)));
    /* The last one has a training step's updates, after which nothing should be able to fail. */
    bool is_last = runner->binding.end == runner->plan->graph->nodes.count;
    return is_last ? SARD_OK : settle_later_segment(runner, first);
}

static Status run_segments(Runner *runner) {
    Workspace *workspace = runner->workspace;
    if (!workspace->memory || memory_needed(runner) > workspace->capacity) {
        size_t roomy = size_with_room(memory_needed(runner));
        bool has_room = workspace->memory && roomy < memory_limit() / 2;
        claimed_free(workspace->memory, workspace->capacity);
        workspace->capacity = has_room ? roomy : memory_needed(runner);
        workspace->memory = claimed_buffer(workspace->capacity);
    }
    TRY(run_segment(runner, workspace->memory));
    size_t node_count = runner->plan->graph->nodes.count;
    if (runner->binding.end < node_count)
        TRY(settle_first_segment(runner));
    while (runner->binding.end < node_count)
        TRY(run_later_segment(runner));
    return SARD_OK;
}

Status plan_run(const Plan *plan, const Binding *binding, Tensor *inputs, Workspace *workspace,
                Watch *watch, Tensor *outputs, Error *error) {
    Runner runner = {.plan = plan,
                     .binding = *binding,
                     .inputs = inputs,
                     .workspace = workspace,
                     .later_memory.arena = &workspace->run,
                     .watch = watch,
                     .body_run = watch->body_runs,
                     .outputs = outputs,
                     .error = error};
    uint64_t mode = machine_flush_denormals();
    Status status = run_segments(&runner);
    machine_restore_denormals(mode);
    for (size_t i = 0; status == SARD_OK && !binding->route && i < plan->graph->outputs.count; i++)
        outputs[i] = runner_locate(&runner, plan->graph->outputs.items[i].value);
    return status;
}
