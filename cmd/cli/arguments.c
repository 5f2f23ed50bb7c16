#include "cmd/cli/arguments.h"

#include "cmd/cli/suggest.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_OPTIONS = 64,
    OPERAND = 1,        // What getopt returns for one, given a leading '-'.
    FIRST_LONG = 0x100, // A long option is returned as this plus its index.
};

static bool is_declared_before(const struct command *command, size_t group, const char *name)
{
    for (size_t i = 0; i < group; i++)
        for (const struct option_spec *spec = command->options[i]; spec && spec->name; spec++)
            if (strcmp(spec->name, name) == 0)
                return true;
    return false;
}

const struct option_spec *command_option(const struct command *command, size_t index)
{
    for (size_t group = 0; group <= MAX_OPTION_GROUPS; group++) {
        const struct option_spec *spec =
            group < MAX_OPTION_GROUPS ? command->options[group] : general_options;
        for (; spec && spec->name; spec++)
            if (!is_declared_before(command, group, spec->name) && index-- == 0)
                return spec;
    }
    return NULL;
}

static const struct option_spec *spec_of(const struct command *command, int code)
{
    if (code >= FIRST_LONG)
        return command_option(command, (size_t)(code - FIRST_LONG));
    const struct option_spec *spec = NULL;
    for (size_t i = 0; code && (spec = command_option(command, i)) && spec->letter != code; i++)
        continue;
    return spec;
}

// Then it is no slip of the fingers.
static bool is_option_elsewhere(const char *word, int length)
{
    const struct option_spec *spec;
    for (const struct command *const *command = commands; *command; command++)
        for (size_t i = 0; (spec = command_option(*command, i)); i++)
            if ((int)strlen(spec->name) + 2 == length &&
                strncmp(word + 2, spec->name, strlen(spec->name)) == 0)
                return true;
    return false;
}

static bool fail_unknown(const struct command *command, const char *word, struct error *error)
{
    const int length = (int)strcspn(word, "=");
    error_set_usage(error, "%s has no option %.*s", command->name, length, word);
    struct suggestion suggestion = {.typed = word + strspn(word, "-")};
    const struct option_spec *spec;
    for (size_t i = 0; (spec = command_option(command, i)); i++)
        suggestion_consider(&suggestion, spec->name);
    if (suggestion.best && !is_option_elsewhere(word, length))
        error_hint(error, "did you mean --%s?", suggestion.best);
    else
        error_hint(error, "'smfq %s --help' lists its options", command->name);
    return false;
}

static bool fail_option(const struct command *command, const char *word, struct error *error)
{
    const struct option_spec *spec = spec_of(command, optopt);
    if (spec && spec->argument)
        return fail_usage(error, "--%s needs a value: %s", spec->name, spec->argument);
    if (spec)
        return fail_usage(error, "--%s takes no value", spec->name);
    if (optopt)
        return fail_usage(error, "%s has no option -%c", command->name, optopt);
    return fail_unknown(command, word, error);
}

// getopt takes any unique prefix of a name, and a later release could make it ambiguous.
static bool is_abbreviated(const char *word, const struct option_spec *spec)
{
    return strcspn(word + 2, "=") != strlen(spec->name);
}

bool arguments_parse(const struct command *command, int argc, char **argv,
                     struct arguments *arguments, struct error *error)
{
    struct option longs[MAX_OPTIONS + 1] = {{0}};
    char letters[2 * MAX_OPTIONS + 3] = "-:";
    size_t used = strlen(letters);
    size_t capacity = 0;
    const struct option_spec *spec;
    for (size_t i = 0; i < MAX_OPTIONS && (spec = command_option(command, i)); i++) {
        longs[i] = (struct option){spec->name, spec->argument != NULL, NULL, FIRST_LONG + (int)i};
        if (spec->letter)
            letters[used++] = spec->letter;
        if (spec->letter && spec->argument)
            letters[used++] = ':';
    }
    for (int i = 0; i < argc; i++)
        capacity += strlen(argv[i]); // One word may hold many single-letter options.
    *arguments = (struct arguments){
        .command = command,
        .options = calloc(capacity + 1, sizeof *arguments->options),
        .operands = calloc((size_t)argc + 1, sizeof *arguments->operands),
    };
    if (!arguments->options || !arguments->operands)
        return fail_memory(error);

    opterr = 0;
    for (int at = 1, code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;
         at = optind) {
        spec = code == '?' && optopt == 'h' ? help_option : spec_of(command, code);
        if (code == OPERAND)
            arguments->operands[arguments->operand_count++] = optarg;
        else if (!spec)
            return fail_option(command, argv[at], error);
        else if (code >= FIRST_LONG && is_abbreviated(argv[at], spec))
            return fail_unknown(command, argv[at], error);
        else
            arguments->options[arguments->option_count++] =
                (struct given_option){spec, spec->argument ? optarg : ""};
    }
    while (optind < argc)
        arguments->operands[arguments->operand_count++] = argv[optind++];
    return true;
}

void arguments_free(struct arguments *arguments)
{
    free(arguments->options);
    free(arguments->operands);
}

const char *argument_next(const struct arguments *arguments, const char *name, size_t *position)
{
    while (*position < arguments->option_count) {
        const struct given_option *given = &arguments->options[(*position)++];
        if (strcmp(given->spec->name, name) == 0)
            return given->value;
    }
    return NULL;
}

static const struct given_option *last_given(const struct arguments *arguments, const char *name)
{
    for (size_t i = arguments->option_count; i-- > 0;)
        if (strcmp(arguments->options[i].spec->name, name) == 0)
            return &arguments->options[i];
    return NULL;
}

const char *argument(const struct arguments *arguments, const char *name)
{
    const struct given_option *given = last_given(arguments, name);
    return given ? given->value : NULL;
}

char *argument_joined(const struct arguments *arguments, const char *name)
{
    char *text = sqlite3_mprintf("%s", "");
    const char *value;
    for (size_t at = 0; text && (value = argument_next(arguments, name, &at));)
        text = sqlite3_mprintf("%z%s,", text, value);
    return text;
}

bool argument_integer(const struct arguments *arguments, const char *name, int64_t min, int64_t max,
                      int64_t *value, struct error *error)
{
    const char *text = argument(arguments, name);
    if (!text)
        return true;
    char *end;
    errno = 0;
    const long long number = strtoll(text, &end, 10);
    if (errno || end == text || *end || number < min || number > max)
        return fail_usage(error,
                          "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                          name, min, max, text);
    *value = number;
    return true;
}

bool argument_choice(const struct arguments *arguments, const char *name, int *choice,
                     struct error *error)
{
    const struct given_option *given = last_given(arguments, name);
    if (!given)
        return true;
    const char *word = given->spec->argument;
    for (int index = 0; *word; index++) {
        const size_t length = strcspn(word, "|");
        if (length == strlen(given->value) && strncasecmp(word, given->value, length) == 0) {
            *choice = index;
            return true;
        }
        word += length + (word[length] == '|');
    }
    return fail_usage(error, "--%s takes %s, not '%s'", name, given->spec->argument, given->value);
}
