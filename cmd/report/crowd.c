#include "cmd/report/crowd.h"

#include "cmd/output/badness.h"
#include "cmd/output/rows.h"
#include "parsers/base/array.h"
#include "queries/engine/select/statement.h"

#include <stdlib.h>

static bool report_adds_up(const struct report *report)
{
    return sql_file_directive(&report->file, "merge");
}

// Whether an object's figures are the same without the others, which its share of them is not.
static bool stand_alone(const struct report *report, const char *dimension)
{
    char within[32];
    sqlite3_snprintf(sizeof within, within, "* in *%s*", dimension);
    for (size_t i = 0; i < report->file.directive_count; i++) {
        const struct directive *line = &report->file.directives[i];
        if (strcmp(line->word, "merge") == 0 && sqlite3_strglob("*share of*", line->text) == 0 &&
            sqlite3_strglob(within, line->text) != 0)
            return false;
    }
    return true;
}

// A report that makes its periods up, rather than taking them from sources, ignores --by total.
static bool can_be_totalled(const struct crowd *crowd, const struct selection *selection)
{
    return output_adds_up(crowd->output) && report_adds_up(crowd->report) &&
           report_selection(crowd->report, selection).by.grain > GRAIN_TOTAL &&
           select_names_a_source(crowd->report->file.body);
}

// Those that findings name go first, and are kept however many others there are.
static bool keep_whole(struct crowd *crowd, const struct judge *judge, const struct value *values,
                       size_t *suspect_count)
{
    struct wholes *wholes = &crowd->wholes;
    const bool is_suspect = names_suspect(judge, values);
    if (wholes->count - *suspect_count >= output_room(crowd->output, judge->sheet->column_count) &&
        !is_suspect) {
        wholes->lacks_objects = true;
        return true;
    }
    struct value *copy = row_copy(values, judge->sheet->column_count);
    if (!copy || !ARRAY_RESERVE(wholes->rows, crowd->capacity, wholes->count + 1)) {
        free(copy);
        return false;
    }
    struct value **place = wholes->rows + (is_suspect ? (*suspect_count)++ : wholes->count);
    memmove(place + 1, place,
            (size_t)(wholes->rows + wholes->count++ - place) * sizeof(struct value *));
    *place = copy;
    return true;
}

static bool read_wholes(struct crowd *crowd, struct selection selection, struct error *error)
{
    selection.by = (struct bucket){GRAIN_TOTAL, 0};
    selection.warn = NULL;
    sqlite3_stmt *statement =
        report_prepare(crowd->db, crowd->report, &selection, &(struct ordering){0}, error);
    struct results results = {0};
    bool ok = statement && results_of_report(&results, statement, crowd->report, &selection, error);
    const struct judge judge = judge_of(&results.sheet, output_suspects(crowd->output));
    for (size_t suspects = 0; ok && results_next(&results, statement, &ok, error);)
        ok = keep_whole(crowd, &judge, results.values, &suspects) || fail_memory(error);
    crowd->column = crowd->key ? sheet_find_column(&results.sheet, crowd->key->name) : 0;
    crowd->is_read = true;
    results_free(&results);
    sqlite3_finalize(statement);
    return ok;
}

// The column that names the objects of which a site may have thousands, or NULL.
static const struct report_column *key_of(const struct report *report)
{
    static const char *const names[] = {"queue", "channel", "application"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct report_column *key = report_column(report, names[i]);
        if (key && key->role == REPORT_KEY && key->is_plain)
            return stand_alone(report, names[i]) ? key : NULL;
    }
    return NULL;
}

// How many objects and periods the report's source has, at most.
static bool count_rows(const struct crowd *crowd, struct selection selection, bool by_period,
                       int64_t *count, struct error *error)
{
    const struct report *report = crowd->report;
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendf(sql, "SELECT count(*) FROM (SELECT %s", by_period ? "period" : "1");
    for (const struct report_column *at = report->columns;
         at < report->columns + report->column_count; at++)
        if (at->role == REPORT_KEY && at->is_plain && at->source == crowd->key->source &&
            at->figure->adds == ADD_KEY && strcmp(at->name, "period") != 0)
            sqlite3_str_appendf(sql, ", %s", at->figure->name);
    sqlite3_str_appendf(sql, " FROM %s)", crowd->key->source->name);
    selection.warn = NULL;
    sqlite3_stmt *row =
        select_prepare(crowd->db, report->file.name, text_of(sql), &selection, error);
    const bool ok = row && sql_repeat(row, NO_PARAMETERS, count, error);
    sqlite3_finalize(row);
    text_free(sql);
    return ok;
}

// The names of the first so many objects, as a JSON array.
static bool choose_names(struct crowd *crowd, size_t most, struct error *error)
{
    sqlite3_stmt *quote = sql_prepare(crowd->db, "SELECT json_quote(?1)", NO_PARAMETERS, error);
    sqlite3_str *names = sqlite3_str_new(NULL);
    bool ok = quote;
    for (size_t i = 0; ok && i < crowd->wholes.count && i < most; i++) {
        sqlite3_reset(quote);
        sql_bind(quote, 1, crowd->wholes.rows[i][crowd->column]);
        if (sql_next(quote, &ok, error))
            sqlite3_str_appendf(names, "%s%s", i ? "," : "", sql_text(quote, 0));
    }
    sqlite3_finalize(quote);
    crowd->names = sqlite3_mprintf("[%z]", sqlite3_str_finish(names));
    return ok && (crowd->names || fail_memory(error));
}

bool crowd_narrow(struct crowd *crowd, struct selection *selection, struct error *error)
{
    crowd->key = can_be_totalled(crowd, selection) ? key_of(crowd->report) : NULL;
    const double room = (double)output_room(crowd->output, crowd->report->column_count);
    int64_t rows = 0, objects = 1;
    if (!crowd->key || !count_rows(crowd, *selection, true, &rows, error))
        return !crowd->key;
    if ((double)rows <= 2 * room)
        return true;
    if (!count_rows(crowd, *selection, false, &objects, error) ||
        !read_wholes(crowd, *selection, error))
        return false;
    // A report that lists only some objects, such as queues with expiry, may fit after all.
    const double periods = (double)rows / (double)objects;
    if ((double)crowd->wholes.count * periods <= room)
        return true;
    if (!choose_names(crowd, (size_t)(room / periods) + 1, error))
        return false;
    selection->only.dimension = crowd->key->figure->name;
    selection->only.values = crowd->names;
    crowd->wholes.has_more_objects = true;
    return true;
}

bool crowd_complete(struct crowd *crowd, const struct selection *selection, struct results *results,
                    struct error *error)
{
    const size_t room = output_room(crowd->output, results->sheet.column_count);
    if (!crowd->wholes.has_more_objects &&
        ((size_t)results->row_count <= room || !can_be_totalled(crowd, selection)))
        return true;
    results->sheet.wholes = &crowd->wholes;
    return crowd->is_read || read_wholes(crowd, *selection, error);
}

void crowd_free(struct crowd *crowd)
{
    while (crowd->wholes.count > 0)
        free(crowd->wholes.rows[--crowd->wholes.count]);
    sqlite3_free(crowd->names);
    crowd->names = NULL;
    free(crowd->wholes.rows);
    crowd->wholes.rows = NULL;
}
