/* Reading what is in a model. A call that failed leaves NULL, so all of these accept it. */
#include "api/api.h"

#include "runtime/feeds.h"
#include <stdio.h>

static const char *or_empty(const char *text) {
    return text ? text : "";
}

const sard_value *sard_model_input(const sard_model *model, size_t index) {
    return model && index < model->inputs.count ? model->inputs.items[index] : NULL;
}

const sard_value *sard_model_output(const sard_model *model, size_t index) {
    const PortList *outputs = model ? &model->model->graph->outputs : NULL;
    return outputs && index < outputs->count ? outputs->items[index].value : NULL;
}

const sard_value *sard_model_initializer(const sard_model *model, size_t index) {
    const ValueList *values = model ? &model->model->graph->initializers : NULL;
    return values && index < values->count ? values->items[index] : NULL;
}

const sard_node *sard_model_node(const sard_model *model, size_t index) {
    const NodeList *nodes = model ? &model->model->graph->nodes : NULL;
    return nodes && index < nodes->count ? nodes->items[index] : NULL;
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
    if (!model || index >= model->model->opsets.count)
        return NULL;
    OpsetImport import = model->model->opsets.items[index];
    if (version)
        *version = import.version;
    return domain_is_onnx(import.domain) ? "" : import.domain;
}

const char *sard_model_metadata(const sard_model *model, size_t index, const char **value) {
    if (!model || index >= model->model->metadata.count)
        return NULL;
    if (value)
        *value = or_empty(model->model->metadata.items[index].value);
    return or_empty(model->model->metadata.items[index].key);
}

static Parameter parameter_at(const sard_model *model, size_t index) {
    return model && index < model->parameters.count ? model->parameters.items[index]
                                                    : (Parameter){0};
}

const sard_value *sard_model_parameter(const sard_model *model, size_t index) {
    return parameter_at(model, index).value;
}

const char *sard_model_parameter_path(const sard_model *model, size_t index) {
    return parameter_at(model, index).path;
}

const char *sard_model_parameter_reason(const sard_model *model, size_t index) {
    return parameter_at(model, index).reason;
}

const char *sard_value_name(const sard_value *value) {
    return value ? or_empty(value->name) : "";
}

sard_dtype sard_value_collection(const sard_value *value, int level) {
    if (!value || level < 0 || level > 1)
        return SARD_UNDEFINED;
    return run_time_dtype(&(Facts){.kind = level ? value->facts.item_kind : value->facts.kind});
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
    snprintf(text, text ? capacity : 0, "%s",
             has_axis(value, axis) ? dim_text(value->facts.dims[axis]).text : "?");
}

const sard_tensor *sard_value_data(const sard_value *value) {
    return value ? value->facts.data : NULL;
}

const char *sard_node_name(const sard_node *node) {
    return node ? or_empty(node->name) : "";
}

const char *sard_node_op_type(const sard_node *node) {
    return node ? node->type : "";
}

const char *sard_node_domain(const sard_node *node) {
    return !node || domain_is_onnx(node->domain) ? "" : node->domain;
}

const char *sard_node_input(const sard_node *node, size_t index) {
    return node && index < (size_t)node->input_count ? sard_value_name(node->inputs[index]) : NULL;
}

const char *sard_node_output(const sard_node *node, size_t index) {
    return node && index < (size_t)node->output_count ? sard_value_name(node->outputs[index])
                                                      : NULL;
}
