// Reading reports' files, and keeping them by name.
#include "parsers/base/array.h"
#include "queries/engine/report/inherit.h"
#include "queries/engine/steps/steps.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

const char *const report_words[] = {
    [REPORT_VALUE] = "column",
    [REPORT_KEY] = "key",
    [REPORT_COUNT] = "count",
    "subject",
    "needs",
    "by",
    "rank",
    "show",
    "chart",
    "grows",
    "shortlist",
    "adds",
    "draw",
    "merge",
    "who",
    "empty",
    "absent",
    "suggest",
    "reads",
    "history",
    "mixes",
    "per",
    NULL,
};

static void read_columns(struct report *report)
{
    for (size_t i = 0; i < report->file.directive_count; i++) {
        struct directive *directive = &report->file.directives[i];
        if (strcmp(directive->word, "rank") == 0) {
            report->ranked_by = directive_take_word(directive);
            report->lowest_is_worst = strcasecmp(directive->text, "lowest") == 0;
        }
        for (enum report_role role = REPORT_VALUE; role <= REPORT_COUNT; role++) {
            if (directive->word != report_words[role])
                continue;
            const char *name = directive_take_word(directive);
            report->columns[report->column_count++] = (struct report_column){
                .name = name,
                .meaning = directive->text,
                .role = role,
            };
        }
    }
}

static void complete_columns(struct report *report)
{
    const char *shown = sql_file_directive(&report->file, "show");
    const char *charted = sql_file_directive(&report->file, "chart");
    const char *growing = sql_file_directive(&report->file, "grows");
    for (struct report_column *at = report->columns; at < report->columns + report->column_count;
         at++) {
        const struct figure *common = *at->meaning ? NULL : model_common_figure(at->name);
        at->meaning = common ? common->meaning : at->meaning;
        at->is_minor = shown && at->role != REPORT_KEY && !sql_uses(shown, at->name);
        at->is_charted = charted && sql_uses(charted, at->name);
        at->grows = at->role == REPORT_COUNT || (growing && sql_uses(growing, at->name)) ||
                    (at->role == REPORT_VALUE && at->is_plain && figure_is_count(at->figure));
    }
}

static bool report_parse(const char *name, const char *text, struct report *report,
                         struct error *error)
{
    *report = (struct report){.by = {GRAIN_TOTAL, 0}};
    if (!sql_file_parse(name, text, report_words, &report->file, error) ||
        !steps_include(&report->file, error))
        return false;
    const char *subject = sql_file_directive(&report->file, "subject");
    const char *by = sql_file_directive(&report->file, "by");
    report->subject = subject ? subject : "Your own";
    report->columns = calloc(report->file.directive_count + 1, sizeof *report->columns);
    if (!report->columns)
        return fail_memory(error);
    read_columns(report);
    if (!inherit_columns(report, error))
        return false;
    complete_columns(report);
    if (by && !bucket_parse(by, &report->by, error))
        return fail(error, "%s: its header says 'by %s', which is no value of --by", name, by);
    if (report_says(report, "reads", "hour"))
        report->reads = (struct bucket){GRAIN_MINUTES, 60};
    if (report_says(report, "reads", "day") || report_says(report, "reads", "day or finer"))
        report->reads = (struct bucket){GRAIN_DAY, 0};
    return true;
}

static void report_free(struct report *report)
{
    for (size_t i = 0; i < report->column_count; i++) {
        sqlite3_free(report->columns[i].own_name);
        sqlite3_free(report->columns[i].merge);
    }
    sql_file_free(&report->file);
    free(report->columns);
}

bool library_add(struct library *library, const char *name, const char *text, struct error *error)
{
    if (!ARRAY_RESERVE(library->reports, library->capacity, library->count + 1))
        return fail_memory(error);
    struct report *reports = library->reports;
    struct report report;
    if (!report_parse(name, text, &report, error)) {
        report_free(&report);
        return false;
    }
    const struct report *replaced = library_find(library, name);
    const size_t index = replaced ? (size_t)(replaced - reports) : library->count++;
    if (replaced)
        report_free(&reports[index]);
    reports[index] = report;
    return true;
}

bool library_add_set(struct library *library, const struct embedded_set *set, struct error *error)
{
    for (size_t i = 0; i < set->count; i++)
        if (!library_add(library, set->files[i].name, set->files[i].text, error))
            return false;
    return true;
}

void library_free(struct library *library)
{
    for (size_t i = 0; i < library->count; i++)
        report_free(&library->reports[i]);
    free(library->reports);
}

void library_remove(struct library *library, const char *name)
{
    const struct report *found = library_find(library, name);
    if (!found)
        return;
    const size_t index = (size_t)(found - library->reports);
    report_free(&library->reports[index]);
    memmove(&library->reports[index], found + 1, (--library->count - index) * sizeof *found);
}

static int folded(char c)
{
    return c == '_' ? '-' : tolower((unsigned char)c);
}

const struct report *library_find(const struct library *library, const char *name)
{
    for (size_t i = 0; i < library->count; i++) {
        const char *own = library->reports[i].file.name;
        size_t at = 0;
        while (own[at] && folded(own[at]) == folded(name[at]))
            at++;
        if (!own[at] && !name[at])
            return &library->reports[i];
    }
    return NULL;
}
