/* Reading what is in a model. */
#include "api/api.h"

#include <stdio.h>

static const char *or_empty(const char *text) {
    return text ? text : "";
}

const sard_value *sard_model_input(const sard_model *model, size_t index) {
    return index < model->inputs.count ? model->inputs.items[index] : NULL;
}

const sard_value *sard_model_output(const sard_model *model, size_t index) {
    const PortList *outputs = &model->model->graph->outputs;
    return index < outputs->count ? outputs->items[index].value : NULL;
}

const sard_node *sard_model_node(const sard_model *model, size_t index) {
    const NodeList *nodes = &model->model->graph->nodes;
    return index < nodes->count ? nodes->items[index] : NULL;
}

static Status find_value(const sard_model *model, const char *name, const sard_value **value,
                         Error *error) {
    REQUIRE(model, error);
    REQUIRE(name, error);
    REQUIRE(value, error);
    return graph_require(model->model->graph, name, (Value **)value, error);
}

sard_status sard_model_value(const sard_model *model, const char *name, const sard_value **value,
                             sard_error **error) {
    RETURN_CHECKED(find_value(model, name, value, &failure));
}

const char *sard_model_opset(const sard_model *model, size_t index, int64_t *version) {
    if (index >= model->model->opsets.count)
        return NULL;
    OpsetImport import = model->model->opsets.items[index];
    *version = import.version;
    return domain_is_onnx(import.domain) ? "" : import.domain;
}

const char *sard_model_metadata(const sard_model *model, size_t index, const char **value) {
    if (index >= model->model->metadata.count)
        return NULL;
    *value = or_empty(model->model->metadata.items[index].value);
    return or_empty(model->model->metadata.items[index].key);
}

const sard_value *sard_model_parameter(const sard_model *model, size_t index) {
    return index < model->parameters.count ? model->parameters.items[index].value : NULL;
}

const char *sard_model_parameter_path(const sard_model *model, size_t index) {
    return index < model->parameters.count ? model->parameters.items[index].path : NULL;
}

const char *sard_model_parameter_reason(const sard_model *model, size_t index) {
    return index < model->parameters.count ? model->parameters.items[index].reason : NULL;
}

/* A builder that has failed gives NULL values, so these accept NULL. */

const char *sard_value_name(const sard_value *value) {
    return value ? or_empty(value->name) : "";
}

sard_dtype sard_value_dtype(const sard_value *value) {
    return value ? value->facts.dtype : SARD_UNDEFINED;
}

int sard_value_rank(const sard_value *value) {
    return value ? value->facts.rank : UNKNOWN_RANK;
}

static bool has_axis(const sard_value *value, int axis) {
    return axis >= 0 && axis < sard_value_rank(value);
}

int64_t sard_value_size(const sard_value *value, int axis) {
    return has_axis(value, axis) && dim_is_fixed(value->facts.dims[axis])
               ? value->facts.dims[axis].constant
               : -1;
}

void sard_value_size_text(const sard_value *value, int axis, char *text, size_t capacity) {
    snprintf(text, capacity, "%s",
             has_axis(value, axis) ? dim_text(value->facts.dims[axis]).text : "?");
}

const sard_tensor *sard_value_data(const sard_value *value) {
    return value && value->facts.dtype != SARD_STRING ? value->facts.data : NULL;
}

const char *sard_node_name(const sard_node *node) {
    return or_empty(node->name);
}

const char *sard_node_op_type(const sard_node *node) {
    return node->type;
}

const char *sard_node_domain(const sard_node *node) {
    return domain_is_onnx(node->domain) ? "" : node->domain;
}

const char *sard_node_input(const sard_node *node, size_t index) {
    return index < (size_t)node->input_count ? sard_value_name(node->inputs[index]) : NULL;
}

const char *sard_node_output(const sard_node *node, size_t index) {
    return index < (size_t)node->output_count ? sard_value_name(node->outputs[index]) : NULL;
}
