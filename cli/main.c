#include "options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Command *const COMMANDS[] = {
    &INFO_COMMAND, &CHECK_COMMAND,    &RUN_COMMAND,   &TRAIN_COMMAND, &GRAD_COMMAND,
    &EDIT_COMMAND, &OPTIMIZE_COMMAND, &BENCH_COMMAND, &DIFF_COMMAND,  &DRAW_COMMAND};

static void print_overview(FILE *stream) {
    fputs("Usage: sard COMMAND MODEL [OPTION...]\n"
          "Inspects, runs and trains ONNX models.\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        fprintf(stream, "  %-10s%s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fprintf(
        stream,
        "\n'sard COMMAND --help' lists a command's options; 'sard --version' gives the version.\n"
        "\nExample:\n  sard train %s\n",
        TRAIN_COMMAND.example);
}

static const Command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (!strcmp(name, COMMANDS[i]->name))
            return COMMANDS[i];
    fail_usage("there is no command '%s'; see 'sard --help'", name);
}

int main(int argc, char **argv) {
    atexit(release_all);
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_USAGE;
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h"))
        print_overview(stdout);
    else if (!strcmp(argv[1], "--version"))
        printf("sard %s\n", sard_version());
    else
        find_command(argv[1])->run(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write to standard output");
    return EXIT_SUCCESS;
}
