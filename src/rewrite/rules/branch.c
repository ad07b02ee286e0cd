/* Replaces an If whose condition is known with the branch that it takes. */
#include "ir/body.h"
#include "rewrite/stages.h"

static Refusal inline_branch(Builder *b, const Node *node, Value **results) {
    IntList condition;
    if (!facts_ints(&node->inputs[0]->facts, &condition))
        return "the condition is not known";
    const Graph *body = node_attr(node, condition.at[0] ? "then_branch" : "else_branch")->graph;
    inline_body(b, body, node->inputs + body_first_capture(node, body), results);
    return APPLIED;
}

const Rule INLINE_BRANCH = {"inline-branches", "If", inline_branch,
                            "Replaces an If whose condition is known with its branch."};
