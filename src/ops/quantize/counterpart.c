#include "ops/quantize/counterpart.h"

#include "ir/schema.h"

static Node counterpart_of(const Node *node, const char *name, int input_count) {
    Node counterpart = *node;
    counterpart.op = op_find(name);
    counterpart.type = name;
    counterpart.domain = "";
    counterpart.opset = NEWEST_OPSET;
    counterpart.input_count = input_count;
    return counterpart;
}

Status infer_as_counterpart(Infer *in, const char *name, const Facts *const *inputs, int count,
                            DType dtype) {
    Node node = counterpart_of(in->node, name, count);
    Facts result = UNKNOWN_FACTS;
    Infer inner = {&node, inputs, count, &result, 1, in->symbols, in->arena, in->error};
    TRY(node.op->infer(&inner));
    return infer_output(in, 0, dtype, result.rank, result.dims);
}

void grad_as_counterpart(const Grad *g, const char *name, Value **inputs, Value *dy) {
    Node node = counterpart_of(g->node, name, 2);
    node.inputs = inputs;
    node.op->grad(&(Grad){g->builder, &node, &dy, g->needs, g->dx});
}

Status infer_parameter(const Infer *in, int index, Dim size) {
    const Facts *parameter = infer_input(in, index);
    if (!parameter || !facts_shape_is_fixed(parameter) || facts_fixed_count(parameter) == 1 ||
        (parameter->rank == 1 && !dim_differ(parameter->dims[0], size)))
        return SARD_OK;
    if (dim_is(size, 1))
        return INFER_FAIL(in, "its input %d must have one element", index);
    return INFER_FAIL(in, "its input %d must have one element, or the shape [%s]", index,
                      dim_text(size).text);
}
