#include "cmd/cli/arguments.h"
#include "cmd/cli/connection.h"
#include "cmd/cli/help.h"
#include "cmd/cli/interrupt.h"
#include "cmd/cli/message.h"
#include "cmd/cli/suggest.h"
#include "cmd/cli/wildcards.h"
#include "parsers/base/platform.h"
#include "queries/engine/report/report.h"

#include <errno.h>
#include <sqlite3.h>
#include <string.h>
#include <strings.h>

static enum exit_code print_version(void)
{
    puts("smfq " SMFQ_VERSION);
    if (*SMFQ_MISSING_FEATURES)
        puts("built without " SMFQ_MISSING_FEATURES);
    return EXIT_DONE;
}

static bool is_report(const char *name)
{
    for (size_t i = 0; i < queries_reports.count; i++)
        if (strcmp(queries_reports.files[i].name, name) == 0)
            return true;
    return false;
}

static const struct command *find_command(const char *name, struct error *error)
{
    struct suggestion suggestion = {.typed = name + strspn(name, "-")};
    for (const struct command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
        suggestion_consider(&suggestion, (*command)->name);
    }
    suggestion_consider(&suggestion, "--help");
    suggestion_consider(&suggestion, "--version");
    error_set_usage(error, "there is no command '%s'", name);
    if (is_report(name))
        error_hint(error, "did you mean 'smfq report %s'?", name);
    else if (suggestion.best)
        error_hint(error, "did you mean '%s'?", suggestion.best);
    else if (*name == '-')
        error_hint(error, "put the command first, then its options");
    else
        error_hint(error, "'smfq --help' lists the commands");
    return NULL;
}

static enum exit_code run_checked(const struct arguments *arguments)
{
    struct error error;
    if (!limit_waiting(arguments, &error))
        return exit_with(&error);
    const enum exit_code code = arguments->command->run(arguments);
    interrupt_deliver();
    return sharing_check_undisturbed(&error) ? code : exit_with(&error);
}

static enum exit_code run_parsed(const struct arguments *arguments)
{
    const struct command *command = arguments->command;
    const int count = (int)arguments->operand_count;
    struct error error;
    if (argument(arguments, "version"))
        return print_version();
    if (argument(arguments, "help") && !(command->explains_operand && count > 0)) {
        print_command_help(command);
        return EXIT_DONE;
    }
    message_set_quiet(argument(arguments, "quiet"));
    if (count < command->min_operands)
        error_set_usage(&error, "%s needs %s", command->name, command->operands);
    else if (command->max_operands >= 0 && count > command->max_operands)
        error_set_usage(&error, "%s does not expect '%s'", command->name,
                        arguments->operands[command->max_operands]);
    else
        return run_checked(arguments);
    if (count > 0 && strchr(arguments->operands[count - 1], ':'))
        error_hint(&error, "a time goes in quotes, '2025-03-04 11:00', or as 2025-03-04T11:00");
    else
        error_hint(&error, "'smfq %s --help' shows how to use it", command->name);
    return exit_with(&error);
}

// Only the names of dumps are expanded: a * also stands in SQL and in the names of queues.
static enum exit_code run_expanded(struct arguments arguments)
{
    if (platform_shell_expands_wildcards || !strstr(arguments.command->operands, "DUMP"))
        return run_parsed(&arguments);
    struct names names = {0};
    struct error error;
    bool ok = true;
    for (size_t i = 0; ok && i < arguments.operand_count; i++)
        ok = names_add_matches(&names, arguments.operands[i]) || fail_memory(&error);
    if (names.count > 0) {
        arguments.operands = names.items;
        arguments.operand_count = names.count;
    }
    const enum exit_code code = ok ? run_parsed(&arguments) : exit_with(&error);
    names_free(&names);
    return code;
}

static enum exit_code run_command(const char *name, int argc, char **argv)
{
    struct error error;
    const struct command *command = find_command(name, &error);
    if (!command)
        return exit_with(&error);
    struct arguments arguments;
    const enum exit_code code = arguments_parse(command, argc, argv, &arguments, &error)
                                    ? run_expanded(arguments)
                                    : exit_with(&error);
    arguments_free(&arguments);
    return code;
}

static bool is_called_as_mqsmfcsv(const char *path)
{
    const char *name = path;
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            name = at + 1;
    return strcasecmp(name, "mqsmfcsv") == 0 || strcasecmp(name, "mqsmfcsv.exe") == 0;
}

// General options may stand before the command.
static int command_position(int argc, char **argv)
{
    int at = 1;
    while (at < argc && (strncmp(argv[at], "--db", 4) == 0 || strncmp(argv[at], "--wait", 6) == 0 ||
                         strcmp(argv[at], "--quiet") == 0 || strcmp(argv[at], "-q") == 0))
        at += strcmp(argv[at], "--db") == 0 || strcmp(argv[at], "--wait") == 0 ? 2 : 1;
    return at;
}

static enum exit_code run(int argc, char **argv)
{
    if (argc > 0 && is_called_as_mqsmfcsv(argv[0]))
        return run_command("convert", argc, argv);
    const int at = command_position(argc, argv);
    if (at >= argc) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    const char *name = argv[at];
    if (strcmp(name, "--version") == 0)
        return print_version();
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        static char help[] = "--help";
        if (at + 1 < argc)
            return run_command(argv[at + 1], 2, (char *[]){argv[0], help, NULL});
        print_overview(stdout);
        return EXIT_DONE;
    }
    memmove(argv + 1, argv, (size_t)at * sizeof *argv);
    return run_command(name, argc - 1, argv + 1);
}

int main(int argc, char **argv)
{
    // Counting allocations takes a lock for each. This works only before SQLite is first used.
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    sqlite3_config(SQLITE_CONFIG_PMASZ, 64U); // Or each sort takes 4 MB, however small the cache.
    // A sort would map its temporary file, which then counts as memory.
    sqlite3_config(SQLITE_CONFIG_MMAP_SIZE, (sqlite3_int64)0, (sqlite3_int64)0);
    platform_start();
    interrupt_start();
    const enum exit_code code = run(argc, argv);
    const bool written = !ferror(stdout);
    if ((fclose(stdout) == 0 && written) || code == EXIT_FAILED)
        return (int)code;
    if (!platform_reader_has_gone(stdout))
        fprintf(stderr, "smfq: cannot write to stdout: %s\n", strerror(errno));
    return EXIT_FAILED;
}
