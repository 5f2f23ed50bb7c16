#include "cmd/report/results.h"

#include "parsers/records/decode.h"
#include "queries/engine/model/model.h"
#include "queries/engine/select/emptiness.h"

#include <stdio.h>
#include <stdlib.h>

static struct column describe_column(const char *name, const struct report *report)
{
    static const enum column_role roles[] = {
        [REPORT_VALUE] = ROLE_VALUE,
        [REPORT_KEY] = ROLE_KEY,
        [REPORT_COUNT] = ROLE_COUNT,
    };
    const struct report_column *documented = report ? report_column(report, name) : NULL;
    if (!documented) // --per lpar adds that column.
        return (struct column){.name = name,
                               .role = report && report_merges_members(report) &&
                                               strcmp(name, "lpar") == 0
                                           ? ROLE_KEY
                                           : ROLE_VALUE};
    return (struct column){
        .name = name,
        .meaning = documented->meaning,
        .role = roles[documented->role],
        .is_minor = documented->is_minor,
        .is_failure = documented->is_plain && documented->figure->kind == FIGURE_FAILURE,
        .is_charted = documented->is_charted,
    };
}

bool results_describe(struct results *results, sqlite3_stmt *statement, const char *name,
                      const struct report *report, struct error *error)
{
    const size_t count = (size_t)sqlite3_column_count(statement);
    *results = (struct results){
        .sheet = {.name = name, .column_count = count},
        .columns = calloc(count + 1, sizeof *results->columns),
        .values = calloc(count + 1, sizeof *results->values),
        .hex = calloc(count + 1, sizeof *results->hex),
    };
    if (!results->columns || !results->values || !results->hex)
        return fail_memory(error);
    results->sheet.columns = results->columns;
    // Names are copied because SQLite frees its own if it has to prepare the statement again.
    for (size_t i = 0; i < count; i++) {
        char *column = sqlite3_mprintf("%s", sqlite3_column_name(statement, (int)i));
        if (!column)
            return fail_memory(error);
        results->columns[i] = describe_column(column, report);
    }
    if (report) {
        results->sheet.title = report->file.question;
        results->sheet.subject = report->subject;
        results->sheet.header = &report->file;
        results->sheet.ranked_by = report->ranked_by;
        results->sheet.lowest_is_worst = report->lowest_is_worst;
    }
    return true;
}

// A blob's text is kept in `hex`, which is the column's own, since a row may have several.
static bool read_cell(sqlite3_stmt *statement, int index, struct value *value, char **hex)
{
    const bool is_blob = sqlite3_column_type(statement, index) == SQLITE_BLOB;
    *value = sql_column(statement, index);
    if (!is_blob)
        return true;
    free(*hex);
    *hex = malloc(2 * (size_t)value->length + 1);
    if (*hex)
        format_hex(*hex, (struct span){(const uint8_t *)value->text, value->length});
    *value = value_text(*hex, 2 * (size_t)value->length);
    return *hex;
}

bool results_next(struct results *results, sqlite3_stmt *statement, bool *ok, struct error *error)
{
    if (!sql_next(statement, ok, error))
        return false;
    for (size_t i = 0; *ok && i < results->sheet.column_count; i++)
        *ok = read_cell(statement, (int)i, &results->values[i], &results->hex[i]) ||
              fail_memory(error);
    results->row_count++;
    return *ok;
}

// The first step comes before the header, so that a statement that fails prints nothing.
bool results_write(struct results *results, sqlite3_stmt *statement, struct output *output,
                   struct error *error)
{
    bool ok = true;
    bool has_row = results_next(results, statement, &ok, error);
    ok = ok && output_begin(output, &results->sheet, error);
    for (; ok && has_row; has_row = results_next(results, statement, &ok, error))
        ok = output_row(output, results->values, error);
    return ok;
}

void results_free(struct results *results)
{
    for (size_t i = 0; results->columns && i < results->sheet.column_count; i++)
        sqlite3_free((char *)results->columns[i].name);
    for (size_t i = 0; results->hex && i < results->sheet.column_count; i++)
        free(results->hex[i]);
    free(results->hex);
    free(results->columns);
    free(results->values);
}

static int64_t period_secs(struct bucket by)
{
    switch (by.grain) {
    case GRAIN_MINUTES:
        return by.minutes * MINUTE_US / SECOND_US;
    case GRAIN_DAY:
        return DAY_US / SECOND_US;
    case GRAIN_WEEK:
        return 7 * DAY_US / SECOND_US;
    case GRAIN_MONTH:
        return 31 * DAY_US / SECOND_US;
    case GRAIN_INTERVAL:
        return PERIOD_UNKNOWN;
    default:
        return 0;
    }
}

bool results_of_report(struct results *results, sqlite3_stmt *statement,
                       const struct report *report, const struct selection *selection,
                       struct error *error)
{
    const bool ok = results_describe(results, statement, report->file.name, report, error);
    results->sheet.period_secs = period_secs(report_selection(report, selection).by);
    return ok;
}

bool explain_empty_report(sqlite3 *db, const struct report *report,
                          const struct selection *selection, char reason[512], struct error *error)
{
    const char *own = sql_file_directive(&report->file, "empty");
    const char *absent = sql_file_directive(&report->file, "absent");
    const struct selection used = report_selection(report, selection);
    struct emptiness emptiness;
    const bool ok = explain_emptiness(db, report->file.body, &used, &emptiness, error);
    if (emptiness.kind == HAS_DATA)
        sqlite3_snprintf(sizeof emptiness.reason, reason, "%s",
                         own ? own : "no record meets its conditions");
    else if (emptiness.kind == NO_RECORDS && absent)
        sqlite3_snprintf(sizeof emptiness.reason, reason, "%s; %s", absent, emptiness.reason);
    else
        memcpy(reason, emptiness.reason, sizeof emptiness.reason);
    return ok;
}
