#include "cmd/cli/message.h"

#include "cmd/cli/interrupt.h"
#include "parsers/base/platform.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static bool is_quiet;
static sqlite3_str *warnings;

void message_set_quiet(bool quiet)
{
    is_quiet = quiet;
}

bool message_is_quiet(void)
{
    return is_quiet;
}

void message_copy_warnings(sqlite3_str *copy)
{
    warnings = copy;
}

static void print_line(sqlite3_str *copy, const char *format, va_list arguments)
{
    char line[2048];
    vsnprintf(line, sizeof line, format, arguments);
    for (char *at = line; *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7f)
            *at = '?';
    fflush(stdout); // Keeps the two streams in order when they share a terminal or a log.
    fprintf(stderr, "smfq: %s\n", line);
    fflush(stderr);
    if (copy)
        sqlite3_str_appendf(copy, "%s\n", line);
}

void note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!is_quiet)
        print_line(NULL, format, arguments);
    va_end(arguments);
}

void warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(warnings, format, arguments);
    va_end(arguments);
}

void warn_once(const char *message)
{
    static char said[8192];
    if (strstr(said, message))
        return;
    snprintf(said + strlen(said), sizeof said - strlen(said), "%s\n", message);
    warn("%s", message);
}

enum exit_code exit_with(const struct error *error)
{
    if (interrupt_is_pending()) // The error is only its echo.
        return EXIT_FAILED;
    if (error->message[0]) // A closed pipe has none.
        warn("%s", error->message);
    if (error->hint[0])
        warn("%s", error->hint);
    return error->is_usage ? EXIT_USAGE : EXIT_FAILED;
}

bool wants_colour(FILE *stream)
{
    const char *no_color = getenv("NO_COLOR");
    return platform_is_terminal(stream) && !(no_color && *no_color);
}
