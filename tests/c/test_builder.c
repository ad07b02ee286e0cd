/* The builder's larger pieces, through the macros that only C has. */
#include "check.h"

static sard_value *matrix_input(sard_builder *b) {
    return sard_input(b, "x", SARD_FLOAT32, SARD_SHAPE(SARD_DIM("n"), 3));
}

/* An If whose branch calls a function. */
static sard_model *make_inner(void) {
    sard_builder *b = sard_builder_new(18);
    sard_builder *f =
        sard_builder_function(b, "local", "Twice", SARD_ATTRIBUTES(SARD_ATTR_INT("along", 1)));
    sard_value *a = sard_typed_input(f, "a", NULL), *twice;
    sard_output(f,
                sard_op(f, "Concat", SARD_VALUES(a, a),
                        SARD_ATTRIBUTES(SARD_ATTR_REFERENCE("axis", "along"))),
                NULL);
    sard_builder_define(f);

    sard_value *x = matrix_input(b), *flag = sard_input(b, "flag", SARD_BOOL, SARD_SCALAR_SHAPE);
    sard_builder *branch = sard_builder_subgraph(b);
    sard_op_outputs(branch, "local", "Twice", SARD_VALUES(x), SARD_NO_ATTRIBUTES, &twice, 1);
    sard_output(branch, twice, NULL);
    sard_attributes branches = SARD_ATTRIBUTES(SARD_ATTR_GRAPH("then_branch", branch),
                                               SARD_ATTR_GRAPH("else_branch", branch));
    sard_output(b, sard_op(b, "If", SARD_VALUES(flag), branches), "y");
    sard_model *model = NULL;
    CHECK_OK(sard_builder_finish(b, &model, &error));
    sard_builder_free(b);
    return model;
}

static void test_a_called_model_may_be_freed(void) {
    sard_model *inner = make_inner(), *model = NULL;
    sard_builder *b = sard_builder_new(21);
    sard_value *y, *flag = sard_input(b, "flag", SARD_BOOL, SARD_SCALAR_SHAPE);
    sard_call(b, inner, SARD_BINDINGS({"x", matrix_input(b)}, {"flag", flag}), &y, 1);
    sard_model_free(inner);
    CHECK(sard_value_size(y, 1) == 6);
    sard_output(b, sard_add_loss(b, sard_cross_entropy(sard_value_name(y), "labels")), "loss");
    CHECK_OK(sard_builder_finish(b, &model, &error));
    sard_builder_free(b);
    CHECK(sard_value_rank(sard_model_output(model, 0)) == 0);
    CHECK_OK(sard_model_check(model, &error));
    sard_model_free(model);
}

static void test_a_finished_builder_leaves_its_model_alone(void) {
    sard_builder *b = sard_builder_new(21);
    sard_model *early = NULL, *model = NULL;
    sard_value *y =
        sard_output(b, sard_op(b, "Relu", SARD_VALUES(matrix_input(b)), SARD_NO_ATTRIBUTES), NULL);
    CHECK_OK(sard_builder_model(b, &early, &error));
    sard_output(b, sard_op(b, "Neg", SARD_VALUES(y), SARD_NO_ATTRIBUTES), NULL);
    CHECK_OK(sard_builder_finish(b, &model, &error));
    CHECK_STATUS(sard_builder_take_error(b, &error), SARD_INVALID_ARGUMENT, "has finished");
    CHECK(!sard_op(b, "Neg", SARD_VALUES(y), SARD_NO_ATTRIBUTES) && sard_value_rank(y) == 2);
    sard_builder_free(b);
    CHECK(!sard_model_node(early, 1) && sard_model_node(model, 1) && !sard_model_node(model, 2));
    sard_model_free(early);
    sard_model_free(model);
}

static void test_attributes_and_locations(void) {
    sard_builder *b = sard_builder_new(0);
    sard_builder_push_attributes(b, SARD_ATTRIBUTES(SARD_ATTR_INTS("stages", 4, 5)));
    sard_value *y = sard_op(b, "Softmax", SARD_VALUES(matrix_input(b)), SARD_NO_ATTRIBUTES);
    sard_builder_pop_attributes(b);
    const sard_node *node = sard_value_node(y);
    int64_t number = 0;
    double real;
    CHECK_OK(sard_node_get_int(node, "__stages", 1, &number, &error));
    CHECK(number == 5 && !sard_node_has_attribute(node, "axis"));
    CHECK_OK(sard_node_get_int(node, "axis", 0, &number, &error));
    CHECK(number == -1);
    CHECK_STATUS(sard_node_get_float(node, "axis", 0, &real, &error), SARD_INVALID_ARGUMENT,
                 "is an integer, not a float");

    sard_builder_locate(b, "net.c", 7);
    sard_set_attribute(b, y, (sard_attribute)SARD_ATTR_INT("axis", 2));
    CHECK(!sard_builder_subgraph(b));
    CHECK_STATUS(sard_builder_take_error(b, &error), SARD_INVALID_MODEL, "net.c:7: Softmax node");
    CHECK(sard_declare(b, y, SARD_TENSOR_TYPE(SARD_FLOAT32, SARD_SHAPE(8, 3))) == y);
    CHECK(sard_value_size(y, 0) == 8 && !sard_node_has_attribute(node, "axis"));
    sard_builder_free(b);
}

int main(void) {
    test_a_called_model_may_be_freed();
    test_a_finished_builder_leaves_its_model_alone();
    test_attributes_and_locations();
    return 0;
}
