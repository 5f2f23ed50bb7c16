#include "cmd/review/document.h"

#include "cmd/check/shell_option.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void put(struct document *document, enum passage_kind kind, const char *label, const char *text)
{
    const struct passage passage = {kind, label, text ? text : text_of(document->text), NULL};
    document->ok = document->ok &&
                   (!sqlite3_str_errcode(document->text) || fail_memory(document->error)) &&
                   (!*passage.text || output_passage(document->output, &passage, document->error));
    if (!text)
        sqlite3_str_reset(document->text);
}

void put_briefing(struct document *document, enum passage_kind kind,
                  const struct briefing *briefing)
{
    const struct passage passage = {kind, .briefing = briefing};
    document->ok = document->ok && output_passage(document->output, &passage, document->error);
}

void start_section(struct document *document, const char *heading)
{
    ADD(document, "%d. %s", ++document->section_count, heading);
    put(document, PASSAGE_SECTION, NULL, NULL);
}

void say(struct document *document, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    sqlite3_str_vappendf(document->text, format, values);
    va_end(values);
    put(document, PASSAGE_PARAGRAPH, NULL, NULL);
}

void quote_row(struct document *document, const struct sheet *sheet, const struct value *values)
{
    document->ok = document->ok &&
                   (!sheet || output_begin(document->output, sheet, document->error)) &&
                   output_row(document->output, values, document->error);
}

void end_sheet(struct document *document)
{
    document->ok = document->ok && output_end(document->output, NULL, document->error);
}

void append_moment(sqlite3_str *out, const char *lead, int64_t moment)
{
    char stamp[STAMP_SIZE];
    format_stamp(moment, stamp);
    stamp[DATE_LENGTH] = 'T';
    const int length = moment % DAY_US == 0 ? DATE_LENGTH : moment % MINUTE_US == 0 ? 16 : 19;
    sqlite3_str_appendf(out, "%s%.*s", lead, length, stamp);
}

void append_selection(sqlite3_str *out, const struct document *document,
                      const struct selection *selection)
{
    if (selection->has_from)
        append_moment(out, " --from ", selection->from);
    if (selection->has_to)
        append_moment(out, " --to ", selection->to);
    static const char *const shifts[] = {"days", "hours"};
    for (size_t i = 0; i < COUNT_OF(shifts); i++)
        if (argument(document->arguments, shifts[i]))
            append_filter_option(out, shifts[i], argument(document->arguments, shifts[i]));
    for (size_t i = 0; i < selection->filter_count; i++)
        append_filter_option(out, dimension_names[selection->filters[i].dimension],
                             selection->filters[i].pattern);
    sqlite3_str_appendf(out, "%s%s", selection->utc ? " --utc" : "",
                        selection->written ? " --written" : "");
    if (argument(document->arguments, "db"))
        append_path_option(out, "db", argument(document->arguments, "db"));
}

struct number_text roughly(double number)
{
    struct number_text result = grouped(isfinite(number) ? llround(number) : 0);
    if (fabs(number) < 0.001 && number != 0)
        snprintf(result.text, sizeof result.text, "under 0.001");
    else if (!(fabs(number) >= 99.95))
        snprintf(result.text, sizeof result.text, "%.3g", number);
    return result;
}
