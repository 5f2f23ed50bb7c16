#include "cmd/report/crowd.h"

#include "cmd/output/badness.h"
#include "cmd/output/rows.h"
#include "parsers/base/array.h"
#include "queries/engine/select/statement.h"

#include <stdlib.h>

bool census_take(sqlite3 *db, const struct selection *selection, struct census *census,
                 struct error *error)
{
    static const char *const sources[CROWD_SOURCES] = {"selected_queues", "selected_qqst"};
    struct selection own = *selection;
    own.warn = NULL;
    bool ok = true;
    *census = (struct census){0};
    for (size_t i = 0; ok && i < CROWD_SOURCES; i++) {
        char select[256];
        sqlite3_snprintf(sizeof select, select,
                         "SELECT total(periods), count(*) FROM (SELECT count(DISTINCT period) AS "
                         "periods FROM %s GROUP BY qsg, qmgr, queue)",
                         sources[i]);
        select_traces(select, &census->sources[i].trace, 1);
        sqlite3_stmt *row = select_prepare(db, "queues", select, &own, error);
        ok = row || error->is_usage;
        if (row && sql_next(row, &ok, error)) {
            census->sources[i].rows = sqlite3_column_int64(row, 0);
            census->sources[i].queues = sqlite3_column_int64(row, 1);
        }
        sqlite3_finalize(row);
    }
    return ok;
}

static bool report_adds_up(const struct report *report)
{
    return sql_file_directive(&report->file, "merge");
}

// Whether a queue's figures are the same without the other queues, which its share of them is not.
static bool queues_stand_alone(const struct report *report)
{
    for (size_t i = 0; i < report->file.directive_count; i++) {
        const struct directive *line = &report->file.directives[i];
        if (strcmp(line->word, "merge") == 0 && sqlite3_strglob("*share of*", line->text) == 0 &&
            sqlite3_strglob("* in *queue*", line->text) != 0)
            return false;
    }
    return !report->is_users;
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

// Also gives the place of the column `queue`.
static bool read_wholes(struct crowd *crowd, struct selection selection, size_t *queue_column,
                        struct error *error)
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
    *queue_column = sheet_find_column(&results.sheet, "queue");
    crowd->is_read = true;
    results_free(&results);
    sqlite3_finalize(statement);
    return ok;
}

// The mean number of periods of a queue, if the report's rows would not fit twice over; else 0.
static double periods_if_crowded(const struct crowd *crowd, const struct census *census)
{
    const struct trace *needed[TRACE_COUNT];
    const size_t room = output_room(crowd->output, crowd->report->column_count);
    for (size_t i = select_traces(crowd->report->file.body, needed, TRACE_COUNT); i-- > 0;)
        for (size_t j = 0; j < CROWD_SOURCES; j++)
            if (census->sources[j].trace == needed[i] &&
                census->sources[j].rows > 2 * (int64_t)room)
                return (double)census->sources[j].rows / (double)census->sources[j].queues;
    return 0;
}

static bool is_named(const struct crowd *crowd, const struct value *queue)
{
    for (size_t i = 0; i < crowd->name_count; i++) {
        const struct value name = value_string(crowd->names[i]);
        if (values_equal(&name, queue))
            return true;
    }
    return false;
}

// The names of the first `most_objects`. One with a * could match what the user has filtered out.
static bool choose_names(struct crowd *crowd, size_t column, size_t most_objects, size_t most_names)
{
    for (size_t i = 0;
         i < crowd->wholes.count && i < most_objects && crowd->name_count < most_names; i++) {
        const struct value *queue = &crowd->wholes.rows[i][column];
        if (queue->type != VALUE_TEXT || queue->length == 0 ||
            memchr(queue->text, '*', queue->length) || is_named(crowd, queue))
            continue;
        crowd->names[crowd->name_count] = sqlite3_mprintf("%.*s", (int)queue->length, queue->text);
        if (!crowd->names[crowd->name_count++])
            return false;
    }
    return true;
}

bool crowd_narrow(struct crowd *crowd, const struct census *census, struct selection *selection,
                  struct error *error)
{
    const struct report_column *queue = report_column(crowd->report, "queue");
    if (!queue || queue->role != REPORT_KEY || selection->fold_count > 0 ||
        !can_be_totalled(crowd, selection) || !queues_stand_alone(crowd->report))
        return true;
    const double periods = periods_if_crowded(crowd, census);
    size_t column, kept = 0;
    if (periods == 0)
        return true;
    const double room = (double)output_room(crowd->output, crowd->report->column_count);
    if (!read_wholes(crowd, *selection, &column, error) ||
        !(choose_names(crowd, column, (size_t)(room / periods),
                       MAX_PATTERNS - selection->filter_count) ||
          fail_memory(error)))
        return false;
    // A report that lists only some queues, such as those with expiry, may fit after all.
    if ((double)crowd->wholes.count * periods <= room || crowd->name_count == 0)
        return true;
    for (size_t i = 0; i < selection->filter_count; i++)
        if (selection->filters[i].dimension != DIMENSION_QUEUE)
            selection->filters[kept++] = selection->filters[i];
    for (size_t i = 0; i < crowd->name_count; i++)
        selection->filters[kept++] = (struct filter){DIMENSION_QUEUE, crowd->names[i]};
    selection->filter_count = kept;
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
    return crowd->is_read || read_wholes(crowd, *selection, &(size_t){0}, error);
}

void crowd_free(struct crowd *crowd)
{
    while (crowd->wholes.count > 0)
        free(crowd->wholes.rows[--crowd->wholes.count]);
    while (crowd->name_count > 0)
        sqlite3_free(crowd->names[--crowd->name_count]);
    free(crowd->wholes.rows);
    crowd->wholes.rows = NULL;
}
