/* Prints docs/operators.md: what sard does with each public operator, and those that it lacks. */
#include "api/api.h"
#include "cpu/cpu.h"
#include "ir/eval.h"
#include "ir/schema.h"
#include "runtime/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const Op *const OPERATOR_FILES[];

static const char INTRODUCTION[] =
    "# Operators\n\n"
    "`make docs` writes this page from the registry. [Running models](running.md) has the options "
    "that\nsard refuses, and [Data types and quantization](quantization.md) the gradients of "
    "quantized paths.\n\n"
    "| runs as | meaning |\n"
    "|---|---|\n"
    "| kernel | A tuned kernel, for float32. |\n"
    "| program | An instruction of the fused elementwise programs, for float32 and bool. |\n"
    "| view | The same bytes under another shape, with no copy. |\n"
    "| expansion | Other operators, each of which runs as its own row says. |\n"
    "| reference | A plain kernel on one thread. It also takes what a kernel or program declines. "
    "|\n"
    "| inference | The result is known once the shapes are. |\n"
    "| missing | sard loads, edits and saves the node, but cannot run it. |\n\n"
    "| gradient | meaning |\n"
    "|---|---|\n"
    "| yes | Checked against finite differences, and so is the gradient's gradient, unless it "
    "passes straight through a quantizer. |\n"
    "| flat | Zero wherever there is a derivative. |\n"
    "| no floats | It takes no floats, or gives none. A path through quantized values is an error. "
    "|\n"
    "| none | Unless the reason says otherwise, a path through it is an error that names the node. "
    "|\n";

typedef LIST(const char *) Listing;

static int domain_length(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? (int)(dot - name) : 0;
}

static int compare_domains(const char *a, const char *b) {
    int first = domain_length(a), second = domain_length(b);
    int order = strncmp(a, b, (size_t)MIN(first, second));
    return order ? order : first - second;
}

static int by_domain_and_name(const void *a, const void *b) {
    const char *first = *(const char *const *)a, *second = *(const char *const *)b;
    int order = compare_domains(first, second);
    return order ? order : strcmp(first, second);
}

static bool list_names(Arena *arena, Listing *names) {
    bool ok = true;
    for (size_t i = 0; i < SCHEMA_COUNT; i++)
        if (schema_find(SCHEMAS[i].name, NEWEST_OPSET) == &SCHEMAS[i] && !op_find(SCHEMAS[i].name))
            ok = ok && LIST_PUSH(arena, names, SCHEMAS[i].name);
    for (const Op *const *file = OPERATOR_FILES; *file; file++)
        for (const Op *op = *file; op->name; op++)
            ok = ok && (op_is_internal(op) || LIST_PUSH(arena, names, op->name));
    if (ok && names->count)
        qsort((void *)names->items, names->count, sizeof *names->items, by_domain_and_name);
    return ok;
}

static Phrase versions_of(const char *name, const Op *op) {
    Phrase versions = {""};
    if (op && op->schema && !schema_find(name, 1))
        phrase_append(&versions, "1");
    for (size_t i = 0; i < SCHEMA_COUNT; i++) {
        const Schema *schema = &SCHEMAS[i];
        if (!strcmp(schema->name, name) && (!op || schema->since >= op->oldest))
            phrase_append(&versions, "%s%d%s", *versions.text ? ", " : "", schema->since,
                          schema->is_deprecated ? " (deprecated)" : "");
    }
    return versions;
}

static const char *way_of_running(const Op *op) {
    if (op->expand && !op->grad)
        return "expansion";
    if (op_has_kernel(op))
        return "kernel";
    if (op_is_programmable(op))
        return "program";
    if (op->eval == eval_copy && (op->traits & OP_VIEW))
        return "view";
    if (op->eval || op->compute)
        return "reference";
    return op->expand ? "expansion" : "inference";
}

/* A schema lists no types for what can only be a collection. */
static bool may_be_float(uint64_t dtypes) {
    return !dtypes || (dtypes & SCHEMA_FLOATS);
}

static bool takes_and_gives_floats(const Schema *schema) {
    bool takes = false, gives = false;
    for (int i = 0; i < schema->input_count; i++)
        takes |= may_be_float(schema->inputs[i].dtypes);
    for (int i = 0; i < schema->output_count; i++)
        gives |= may_be_float(schema->outputs[i].dtypes);
    return takes && gives;
}

static const char *kind_of_gradient(const Op *op) {
    if (op->no_grad)
        return "none: ";
    if (op->grad && !(op->traits & OP_FLAT))
        return "yes";
    if (!takes_and_gives_floats(op_schema(op, NEWEST_OPSET)))
        return "no floats";
    if (op->traits & OP_FLAT)
        return "flat";
    return op->expand ? "yes" : "unexplained";
}

static void print_heading(const char *name) {
    int length = domain_length(name);
    printf("\n## %.*s%s\n\n| operator | versions | runs as | gradient |\n|---|---|---|---|\n",
           length, name, length ? "" : "ai.onnx");
}

static void print_row(const char *name) {
    const Op *op = op_find(name);
    int skipped = domain_length(name) ? domain_length(name) + 1 : 0;
    printf("| %s | %s | %s | %s%s |\n", name + skipped, versions_of(name, op).text,
           op ? way_of_running(op) : "missing", op ? kind_of_gradient(op) : "",
           op && op->no_grad ? op->no_grad : "");
}

int main(void) {
    Arena arena = {0};
    Listing names = {0};
    Error error;
    if (library_init(&error) != SARD_OK || !list_names(&arena, &names)) {
        fputs("list_operators: out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    fputs(INTRODUCTION, stdout);
    for (size_t i = 0; i < names.count; i++) {
        if (!i || compare_domains(names.items[i - 1], names.items[i]))
            print_heading(names.items[i]);
        print_row(names.items[i]);
    }
    arena_free(&arena);
    return fflush(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
