/* The typed calls: what they write, how many outputs they give, and how they fail. */
#include "check.h"

#include <sard/ml_opset3.h>
#include <sard/opset21.h>

#define CHECK_REFUSED(b, call, status, words)                                                      \
    do {                                                                                           \
        CHECK((call) == NULL);                                                                     \
        CHECK_STATUS(sard_builder_take_error(b, &error), status, words);                           \
    } while (0)

static bool has_sizes(const sard_value *value, sard_ints sizes) {
    bool is_equal = sard_value_rank(value) == (int)sizes.count;
    for (int axis = 0; is_equal && axis < (int)sizes.count; axis++)
        is_equal = sard_value_size(value, axis) == sizes.items[axis];
    return is_equal;
}

static void test_inputs_and_attributes(sard_builder *b, sard_value *x) {
    sard_value *image = sard_input(b, "image", SARD_FLOAT32, SARD_SHAPE(1, 2, 7, 7));
    sard_value *w = sard_input(b, "w", SARD_FLOAT32, SARD_SHAPE(5, 2, 3, 3));
    CHECK(has_sizes(sard_Conv(b, image, w), SARD_INTS(1, 5, 5, 5)));
    CHECK(
        has_sizes(sard_Conv(b, image, w, NULL, .strides = SARD_INTS(2, 2)), SARD_INTS(1, 5, 3, 3)));
    CHECK(has_sizes(sard_Conv(b, .W = w, .X = image, .auto_pad = "SAME_UPPER"),
                    SARD_INTS(1, 5, 7, 7)));
    CHECK(has_sizes(sard_Concat(b, SARD_VALUES(x, sard_Relu(b, x), x), .axis = SARD_INT(0)),
                    SARD_INTS(12, 6)));
    CHECK(sard_value_dtype(sard_Cast(b, x, .to = SARD_INT32)) == SARD_INT32);
    CHECK(sard_SequenceEmpty(b) != NULL);
}

static void test_unset_differs_from_zero_and_empty(sard_builder *b, sard_value *x) {
    CHECK(has_sizes(sard_Flatten(b, x), SARD_INTS(4, 6)));
    CHECK(has_sizes(sard_Flatten(b, x, .axis = SARD_INT(0)), SARD_INTS(1, 24)));
    CHECK(has_sizes(sard_Constant(b, .value_ints = SARD_EMPTY_INTS), SARD_INTS(0)));
}

static void test_outputs(sard_builder *b, sard_value *x) {
    sard_value *three[3], *two[2];
    sard_value *first = sard_Split(b, x, .axis = SARD_INT(1), .num_outputs = SARD_INT(3),
                                   .outputs = SARD_OUTPUTS(three));
    CHECK(first == three[0] && has_sizes(three[2], SARD_INTS(4, 2)));
    sard_value *sizes = sard_Constant(b, .value_ints = SARD_INTS(1, 3));
    CHECK(has_sizes(sard_Split(b, x, sizes), SARD_INTS(1, 6)));
    sard_value *k = sard_Constant(b, .value_ints = SARD_INTS(2));
    CHECK(has_sizes(sard_TopK(b, x, k), SARD_INTS(4, 2)));
    sard_TopK(b, x, k, .outputs = SARD_OUTPUTS(two));
    CHECK(sard_value_dtype(two[1]) == SARD_INT64);
    CHECK_REFUSED(b, sard_TopK(b, x, k, .outputs = SARD_OUTPUTS(three)), SARD_INVALID_MODEL,
                  "3 outputs");
    CHECK(!three[0] && !three[2]);
}

static void test_loop(sard_builder *b, sard_value *x) {
    sard_builder *body = sard_builder_subgraph(b);
    sard_input(body, "turn", SARD_INT64, SARD_SCALAR_SHAPE);
    sard_value *go_on = sard_input(body, "go_on", SARD_BOOL, SARD_SCALAR_SHAPE);
    sard_value *total = sard_input(body, "total", SARD_FLOAT32, SARD_SHAPE(4, 6));
    sard_output(body, sard_Identity(body, go_on), NULL);
    sard_output(body, sard_Add(body, total, x), NULL);
    sard_output(body, sard_Neg(body, total), NULL);
    sard_value *turns = sard_Constant(b, .value_int = SARD_INT(3));
    CHECK(sard_Loop(b, turns, NULL, SARD_VALUES(x), .body = body) != NULL);
    sard_attribute given = SARD_ATTR_GRAPH("body", body);
    CHECK(sard_op_output_count(b, NULL, "Loop", SARD_VALUES(turns, NULL, x),
                               (sard_attributes){&given, 1}) == 2);
}

static void test_the_header_chooses_the_ml_opset(sard_builder *b, sard_value *x) {
    CHECK(sard_ml_Binarizer(b, x, .threshold = SARD_FLOAT(0.5)) != NULL);
    CHECK(sard_builder_opset(b, "ai.onnx.ml") == 3);
}

static void test_errors_name_the_line(sard_builder *b, sard_value *x) {
    char place[sizeof __FILE__ + 16];
    snprintf(place, sizeof place, "%s:%d: ", __FILE__, __LINE__ + 1);
    CHECK(sard_Relu(b, sard_MatMul(b, x, x)) == NULL);
    CHECK_STATUS(sard_builder_take_error(b, &error), SARD_INVALID_MODEL, place);
    CHECK_REFUSED(b, sard_Add(b, x), SARD_INVALID_MODEL, "at least 2");
    CHECK_REFUSED(b, sard_Cast(b, x), SARD_INVALID_MODEL, "'to' is required");
    CHECK_REFUSED(b, sard_op_typed(b, NULL), SARD_INVALID_ARGUMENT, "NULL");
    CHECK(sard_Relu(NULL, x) == NULL);
}

static void test_another_opset(void) {
    sard_builder *b = sard_builder_new(13);
    sard_value *x = sard_input(b, "x", SARD_FLOAT32, SARD_SHAPE(2));
    CHECK(sard_Softmax(b, x) != NULL); /* unchanged from 13 to 21 */
    CHECK_REFUSED(b, sard_ReduceMean(b, x), SARD_INVALID_ARGUMENT, "include <sard/opset13.h>");
    CHECK_REFUSED(b, sard_Gelu(b, x), SARD_INVALID_ARGUMENT, "version 20 of Gelu");
    sard_builder_free(b);
}

int main(void) {
    sard_builder *b = sard_builder_new(SARD_OPSET);
    sard_value *x = sard_input(b, "x", SARD_FLOAT32, SARD_SHAPE(4, 6));
    test_inputs_and_attributes(b, x);
    test_unset_differs_from_zero_and_empty(b, x);
    test_outputs(b, x);
    test_loop(b, x);
    test_the_header_chooses_the_ml_opset(b, x);
    test_errors_name_the_line(b, x);
    CHECK_OK(sard_builder_check(b, &error));
    sard_builder_free(b);
    test_another_opset();
}
