#include "cmd/text/width.h"

#include "cmd/text/utf8.h"
#include "parsers/base/platform.h"
#include "parsers/base/text_tables.h"

#include <stdlib.h>

static int compare_to_range(const void *key, const void *item)
{
    const uint32_t code = *(const uint32_t *)key;
    const struct width_range *range = item;
    return (code > range->last) - (code < range->first);
}

static int character_width(uint32_t code)
{
    const struct width_range *range =
        code < width_ranges[0].first
            ? NULL
            : bsearch(&code, width_ranges, width_range_count, sizeof *range, compare_to_range);
    return range ? range->columns : 1;
}

int width_of(const char *text, size_t length)
{
    int width = 0;
    for (const char *end = text + length; text < end;)
        width += character_width(next_character(&text, end));
    return width;
}

size_t line_length(const char *text, int width, char separator)
{
    const char *const end = text + strlen(text);
    const char *cut = NULL;
    for (const char *at = text; at < end;) {
        const char *start = at;
        const uint32_t code = next_character(&at, end);
        width -= character_width(code);
        if (code == (uint32_t)separator && (width >= 0 || separator == ' '))
            cut = separator == ' ' ? start : at;
        if (width < 0 && cut)
            return (size_t)(cut - text);
    }
    return (size_t)(end - text);
}

int stream_width(FILE *stream)
{
    if (stream != stdout)
        return 0;
    const char *columns = getenv("COLUMNS");
    const long given = columns ? strtol(columns, NULL, 10) : 0;
    return given > 0 && given <= INT16_MAX ? (int)given : platform_terminal_width(stdout);
}
