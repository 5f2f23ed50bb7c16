#include "cmd/cli/help.h"

#include "cmd/cli/arguments.h"

#include <string.h>

enum {
    HELP_COLUMN = 26,
    MOST_UNGROUPED_OPTIONS = 16,
};

// Whatever no heading names stands under the one that has no names.
struct heading {
    const char *title, *names;
};

static const struct heading jobs[] = {
    {"Load dumps", "load info sample"},
    {"Find what is wrong, and why", "check why report compare review show"},
    {"Run it every night", "nightly ack prune"},
    {"Ask in SQL", "query describe"},
    {"Move data in and out", NULL},
    {0},
};

static const struct heading subjects[] = {
    {"Options", NULL},
    {"More about time", "at days hours horizon written utc"},
    {"More filters",
     "lpar qsg structure channel application pool pageset open-name user connection service"},
    {"Rows and columns", "fold sort columns"},
    {"Formats", "format wide delimiter decimal-comma bom raw"},
    {"Rules, baselines and your own SQL", "reports rules rule-dir baseline track only-new"},
    {"For every command", "db wait quiet help version"},
    {0},
};

static bool has_word(const char *words, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = words; (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

static const struct heading *heading_of(const struct heading *headings, const char *name)
{
    const struct heading *rest = NULL;
    for (const struct heading *heading = headings; heading->title; heading++) {
        if (!heading->names)
            rest = heading;
        else if (has_word(heading->names, name))
            return heading;
    }
    return rest;
}

void print_overview(FILE *stream)
{
    fputs("smfq loads IBM MQ for z/OS SMF dumps into SQLite, reports on them and says what is "
          "wrong.\n\nUsage: smfq COMMAND [OPTION...]\n",
          stream);
    for (const struct heading *job = jobs; job->title; job++) {
        fprintf(stream, "\n%s:\n", job->title);
        for (const struct command *const *command = commands; *command; command++)
            if (heading_of(jobs, (*command)->name) == job)
                fprintf(stream, "  %-10s %s\n", (*command)->name, (*command)->summary);
    }
    fputs("\nExamples:\n"
          "  smfq load monday.smf\n"
          "  smfq check\n"
          "  smfq report valid-gets -o valid-gets.csv\n"
          "\nExit codes: 0 done, 1 failed, 2 wrong usage, 3 done but damaged input was skipped,\n"
          "4 check found something. 'smfq COMMAND --help' explains a command.\n",
          stream);
}

static void print_option(const struct option_spec *spec)
{
    int width = spec->letter ? printf("  -%c, ", spec->letter) : printf("      ");
    width += printf("--%s %s", spec->name, spec->argument ? spec->argument : "");
    if (width >= HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", spec->help);
}

// A command's first list is its own, and stays at the top.
static const struct heading *subject_of(const struct command *command,
                                        const struct option_spec *spec)
{
    for (const struct option_spec *own = command->options[0]; own && own->name; own++)
        if (own == spec)
            return subjects;
    const bool is_long = command_option(command, MOST_UNGROUPED_OPTIONS) != NULL;
    return is_long ? heading_of(subjects, spec->name) : subjects;
}

static void print_options(const struct command *command)
{
    for (const struct heading *subject = subjects; subject->title; subject++) {
        const struct option_spec *spec;
        bool has_title = false;
        for (size_t i = 0; (spec = command_option(command, i)); i++) {
            if (subject_of(command, spec) != subject)
                continue;
            if (!has_title)
                printf("\n%s:\n", subject->title);
            has_title = true;
            print_option(spec);
        }
    }
}

void print_command_help(const struct command *command)
{
    printf("Usage: smfq %s [OPTION...] %s\n\n%s.\n\n%s", command->name, command->operands,
           command->summary, command->details);
    print_options(command);
    puts("\nExamples:");
    for (const char *line = command->examples; *line;) {
        const size_t length = strcspn(line, "\n");
        printf("  %.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
}
