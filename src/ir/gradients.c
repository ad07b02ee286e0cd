#include "ir/gradients.h"

#include "ir/body.h"

Value *body_input_item(Builder *body, const Value *sequence) {
    Facts item = facts_without_contents(&sequence->facts);
    item.kind = VALUE_TENSOR;
    return body_input(body, &item);
}

Value *build_zero_gradient(Builder *b, Value *of) {
    if (of->facts.kind == VALUE_TENSOR)
        return build_filled_like(b, of, 0);
    Builder body = body_builder(b);
    body_output(&body, build_filled_like(&body, body_input_item(&body, of), 0));
    return OP_WITH(b, "SequenceMap", ATTRS(attr_body("body", &body)), of);
}

Value *build_gradient_sum(Builder *b, Value *x, Value *y) {
    if (!x || !y)
        return x ? x : y;
    if (x->facts.kind == VALUE_TENSOR)
        return OP(b, "Add", x, y);
    Builder body = body_builder(b);
    Value *x_item = body_input_item(&body, x);
    body_output(&body, OP(&body, "Add", x_item, body_input_item(&body, y)));
    return OP_WITH(b, "SequenceMap", ATTRS(attr_body("body", &body)), x, y);
}
