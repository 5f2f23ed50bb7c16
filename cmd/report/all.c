#include "cmd/report/all.h"

#include "cmd/check/check.h"
#include "cmd/cli/connection.h"
#include "cmd/cli/message.h"
#include "cmd/cli/selecting.h"
#include "cmd/report/accounts.h"
#include "cmd/report/crowd.h"
#include "cmd/report/held_sheet.h"
#include "queries/engine/memo/memo.h"
#include "queries/engine/select/statement.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    MOST_DAYS_BY_HOUR = 10
};

struct night {
    struct connections connections;
    const struct library *library;
    struct selection selection;
    struct ordering ordering;
    struct bucket series_by; // For time series, unless --by is given.
    struct output *output;
    struct held_sheet *sheets; // One for each report.
    struct crowd *crowds;      // Likewise.
    struct accounts accounts;
    atomic_size_t left_out;
};

// Whether all of the selected time is still kept at that grain. If not, `refusal` says what is.
static bool is_kept_by(sqlite3 *db, const struct selection *selected, struct bucket by,
                       struct error *refusal)
{
    struct selection selection = selection_of_systems(selected);
    selection.has_from = !selection.has_at;
    selection.by = by;
    selection.warn = NULL;
    sqlite3_stmt *probe = select_prepare(
        db, "A complete report", "SELECT period FROM selected_coverage", &selection, refusal);
    sqlite3_finalize(probe);
    return probe || !refusal->needs_detail;
}

struct bucket series_grain(sqlite3 *db, const struct selection *selection,
                           const struct extent *extent, bool skips_gaps)
{
    static const struct bucket hour = {GRAIN_MINUTES, 60}, day = {GRAIN_DAY, 0};
    struct error refusal;
    const bool is_short = extent->length <= MOST_DAYS_BY_HOUR * DAY_US ||
                          (skips_gaps && extent->day_count <= MOST_DAYS_BY_HOUR);
    return is_short && is_kept_by(db, selection, hour, &refusal) ? hour : day;
}

// Chooses the grain from the span of the selected records, and says what that span is.
static bool survey(struct night *night, enum format format, sqlite3_str *description,
                   struct error *error)
{
    sqlite3 *db = night->connections.first;
    struct extent extent;
    struct error refusal;
    if (!extent_of(db, &night->selection, &extent, error))
        return false;
    night->series_by = series_grain(db, &night->selection, &extent, format == FORMAT_HTML);
    if (*extent.first_stamp)
        sqlite3_str_appendf(description, "Records from %s to %s%s.", extent.first_stamp,
                            extent.last_stamp, night->selection.utc ? " UTC" : "");
    else
        sqlite3_str_appendall(description, "No record is selected.");
    if (!is_kept_by(db, &night->selection, (struct bucket){GRAIN_INTERVAL, 0}, &refusal))
        sqlite3_str_appendf(description, " %s.", refusal.message);
    return true;
}

void append_choices(sqlite3_str *description, const struct arguments *arguments)
{
    const struct option_spec *const groups[] = {time_options,   span_options,   calendar_options,
                                                filter_options, bucket_options, grouping_options};
    const char *lead = " Options:";
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        for (const struct option_spec *spec = groups[i]; spec->name; spec++) {
            const char *value;
            for (size_t at = 0; (value = argument_next(arguments, spec->name, &at)); lead = "")
                sqlite3_str_appendf(description, "%s --%s%s%s", lead, spec->name, *value ? " " : "",
                                    value);
        }
    }
}

// Whether its periods would be put to use: charted, or added up over the time that a reader picks.
static bool wants_periods(const struct report *report)
{
    for (size_t i = 0; i < report->column_count; i++)
        if (report->columns[i].is_charted)
            return true;
    return sql_file_directive(&report->file, "merge");
}

void keep_what_applies(struct selection *selection, const struct report *report)
{
    selection->per_qsg &= report_can_merge(report, selection);
    if (!report_column(report, "queue"))
        selection->fold_count = 0;
}

// Buckets, merging and folding hold for the reports that have what they act on.
static struct selection selection_for(const struct night *night, const struct report *report)
{
    struct selection own = night->selection;
    if (!report_column(report, "period"))
        own.by = (struct bucket){GRAIN_DEFAULT, 0};
    else if (own.by.grain == GRAIN_DEFAULT)
        own.by = wants_periods(report) ? night->series_by : report->by;
    keep_what_applies(&own, report);
    return own;
}

static struct selection usual_series(const struct night *night)
{
    struct selection series = night->selection;
    series.by = series.by.grain == GRAIN_DEFAULT ? night->series_by : series.by;
    return series;
}

// Whether a report's selection has the periods and the queue managers that most have.
static bool is_usual_series(const struct night *night, const struct selection *own)
{
    const struct selection usual = usual_series(night);
    return own->by.grain == usual.by.grain && own->by.minutes == usual.by.minutes &&
           own->per_qsg == usual.per_qsg;
}

// The report keeps its place and its headings, with the reason that is in `error`.
static bool leave_out(sqlite3 *db, const struct report *report, struct held_sheet *sheet,
                      struct error *error)
{
    // A time that no summary holds, since the report may have been refused for lack of detail.
    const struct selection never = {.has_from = true,
                                    .from = moment_of_date((struct date){9000, 1, 1})};
    error_prefix(error, "left out");
    snprintf(sheet->remark, sizeof sheet->remark, "%s", error->message);
    sqlite3_stmt *statement = report_prepare(db, report, &never, &(struct ordering){0}, error);
    if (!statement && error->is_usage) // It takes no filter at all.
        statement =
            report_prepare(db, report, &(struct selection){0}, &(struct ordering){0}, error);
    const bool ok =
        statement && results_describe(&sheet->results, statement, report->file.name, report, error);
    sqlite3_finalize(statement);
    return ok;
}

static bool run_report(void *context, size_t index, sqlite3 *db, struct job *job,
                       struct error *error)
{
    struct night *night = context;
    const struct report *report = &night->library->reports[index];
    struct held_sheet *sheet = &night->sheets[index];
    struct selection selection = selection_for(night, report);
    struct ordering ordering = night->ordering;
    selection.warn = selection.warn ? job_warn : NULL;
    sheet->output = night->output;
    // Charts need every row of a time series; of anything else, a sheet keeps only the first.
    if (report_selection(report, &selection).by.grain <= GRAIN_TOTAL && ordering.top == 0)
        ordering.top = 1 + (output_adds_up(night->output)
                                ? (int64_t)output_room(night->output, report->column_count)
                                : MOST_ROWS_AMONG_MANY);
    struct crowd *crowd = &night->crowds[index];
    *crowd = (struct crowd){db, report, .output = night->output};
    sqlite3_stmt *statement = crowd_narrow(crowd, &selection, error)
                                  ? report_prepare(db, report, &selection, &ordering, error)
                                  : NULL;
    if (!statement) {
        night->left_out++;
        return error->is_usage && leave_out(db, report, sheet, error);
    }
    const bool ok = results_of_report(&sheet->results, statement, report, &selection, error) &&
                    held_sheet_fill(sheet, statement, job, error) &&
                    crowd_complete(crowd, &selection, &sheet->results, error) &&
                    (sheet->results.row_count > 0 ||
                     explain_empty_report(db, report, &selection, sheet->remark, error));
    if (is_usual_series(night, &selection))
        sheet->results.sheet.observed = account_for(&night->accounts, report);
    if (!ok && sqlite3_errcode(db) == SQLITE_ERROR)
        error_prefix(error, report->file.name);
    sqlite3_finalize(statement);
    return ok;
}

// It may read the findings that this run has stored and not yet committed, or a baseline's tables.
static bool reads_the_check(void *context, size_t index)
{
    const struct report *report = &((struct night *)context)->library->reports[index];
    return report->is_users || !select_names_a_source(report->file.body);
}

static bool finish_sheet(void *context, size_t index, struct error *error)
{
    struct held_sheet *sheet = &((struct night *)context)->sheets[index];
    const bool ok = held_sheet_finish(sheet, error);
    held_sheet_free(sheet);
    crowd_free(&((struct night *)context)->crowds[index]);
    return ok;
}

static bool prepare_to_add_up(struct night *night, struct error *error)
{
    sqlite3 *db = night->connections.first;
    bool ok = true;
    for (size_t i = 0; ok && i < night->library->count; i++) {
        const struct report *report = &night->library->reports[i];
        const struct selection own = selection_for(night, report);
        ok = !is_usual_series(night, &own) ||
             accounts_add(&night->accounts, db, report, &own, error);
    }
    return ok;
}

static bool write_reports(struct night *night, struct error *error)
{
    const struct job_list list = {night->library->count, night,
                                  reads_the_check,       run_report,
                                  finish_sheet,          night->selection.warn};
    night->selection.memo = memo_open();
    const bool ok = (!output_adds_up(night->output) || prepare_to_add_up(night, error)) &&
                    jobs_run(night->connections, &list, error);
    memo_close(night->selection.memo);
    return ok;
}

static bool write_all(struct night *night, const struct arguments *arguments,
                      struct output_settings settings, struct error *error)
{
    sqlite3_str *description = sqlite3_str_new(NULL);
    bool ok = survey(night, settings.format, description, error);
    if (night->selection.by.grain == GRAIN_DEFAULT)
        sqlite3_str_appendf(description, " Time series are by %s.",
                            night->series_by.grain == GRAIN_DAY ? "day" : "hour");
    append_choices(description, arguments);
    settings.many_sheets = true;
    settings.title = "IBM MQ for z/OS report";
    settings.description = sqlite3_str_value(description);
    night->output = ok ? output_open(&settings, error) : NULL;
    ok = night->output &&
         write_findings(night->connections, arguments, &night->selection, night->output, error) &&
         write_reports(night, error);
    ok = output_close(night->output, ok, error);
    sqlite3_free(sqlite3_str_finish(description));
    return ok;
}

static bool check_usage(const struct arguments *arguments, enum format format, struct error *error)
{
    if (arguments->operand_count > 0)
        return fail_usage(error, "give either --all or the name of a report");
    if (argument(arguments, "sort") || argument(arguments, "sql"))
        return fail_usage(error, "--%s is for one report, not for --all",
                          argument(arguments, "sql") ? "sql" : "sort");
    return format == FORMAT_XLSX || format == FORMAT_HTML ||
           fail_usage(error,
                      "--all writes a workbook or a page: give -o FILE.xlsx or -o FILE.html");
}

bool report_all(const struct arguments *arguments, const struct library *library,
                const struct output_settings *settings, struct error *error)
{
    struct night night = {.library = library};
    if (!check_usage(arguments, settings->format, error) ||
        !selection_from(arguments, &night.selection, error) ||
        !ordering_from(arguments, &night.ordering, error))
        return false;
    night.sheets = calloc(library->count + 1, sizeof *night.sheets);
    night.crowds = calloc(library->count + 1, sizeof *night.crowds);
    bool ok = ((night.sheets && night.crowds) || fail_memory(error)) &&
              connect_to_check(arguments, &night.connections, error) &&
              selection_settle(night.connections.first, &night.selection, error) &&
              write_all(&night, arguments, *settings, error);
    ok = disconnect_both(night.connections, ok, error);
    for (size_t i = 0; night.sheets && night.crowds && i < library->count; i++) {
        held_sheet_free(&night.sheets[i]);
        crowd_free(&night.crowds[i]);
    }
    accounts_free(&night.accounts);
    free(night.crowds);
    free(night.sheets);
    if (ok && settings->path)
        note("wrote %zu reports to %s", library->count - night.left_out, settings->path);
    if (ok && night.left_out > 0)
        warn("left out %zu that cannot apply the filters or need more detail; the file names them",
             night.left_out);
    return ok;
}
