#include "cmd/check/check.h"
#include "cmd/cli/connection.h"
#include "cmd/cli/message.h"
#include "cmd/cli/selecting.h"
#include "cmd/report/all.h"
#include "cmd/report/help.h"
#include "cmd/report/library.h"
#include "cmd/report/measuring.h"
#include "cmd/report/mistakes.h"
#include "cmd/report/printing.h"
#include "queries/engine/check/shortfall.h"
#include "queries/engine/memo/memo.h"

#include <sys/stat.h>

static bool print_sql(sqlite3_stmt *statement, struct error *error)
{
    char *sql = sqlite3_expanded_sql(statement);
    if (!sql)
        return fail_memory(error);
    printf("%s;\n", sql);
    sqlite3_free(sql);
    return true;
}

// --sql needs only the tables' definitions, so it works before anything is loaded.
static sqlite3 *connect_for(const struct arguments *arguments, struct error *error)
{
    struct stat status;
    if (argument(arguments, "sql") && stat(database_path(arguments), &status) != 0)
        return connect_blank_database(error);
    return connect_to_read(arguments, error);
}

static bool run_one(const struct arguments *arguments, struct library *library,
                    const struct output_settings *settings, struct error *error)
{
    const bool is_named = arguments->operand_count > 0;
    const struct report *report =
        is_named ? library_choose(library, arguments->operands[0], error) : NULL;
    if (is_named && !report)
        return false;
    if (report && argument(arguments, "help")) {
        explain_report(report);
        return true;
    }
    for (const struct option_spec *spec = rule_options; spec->name; spec++)
        if (argument(arguments, spec->name))
            return fail_usage(error, "--%s is for the findings of --all", spec->name);
    struct selection selection;
    struct ordering ordering;
    if (!selection_from(arguments, &selection, error) ||
        !ordering_from(arguments, &ordering, error))
        return false;
    selection.is_portable = argument(arguments, "sql");
    sqlite3 *db = connect_for(arguments, error);
    if (!db || !selection_settle(db, &selection, error))
        report = NULL;
    else if (!is_named)
        report = measuring_report(db, arguments, &selection, library, error);
    // Sorting every row into its hour is most of such a report's work.
    if (report && report->reads.grain == GRAIN_MINUTES && !selection.is_portable)
        selection.memo = memo_open();
    sqlite3_stmt *statement =
        report ? report_prepare(db, report, &selection, &ordering, error) : NULL;
    if (statement)
        report_show_chosen(report, &ordering);
    else if (report)
        suggest_source_column(db, report, error);
    const bool ok =
        statement &&
        (argument(arguments, "sql") ? print_sql(statement, error)
                                    : print_report(statement, report, &selection, settings, error));
    sqlite3_finalize(statement);
    if (ok && !argument(arguments, "sql"))
        warn_of_partial_accounting(db, report->file.body, &selection);
    sqlite3_close(db);
    memo_close(selection.memo);
    return ok;
}

static enum exit_code run_report(const struct arguments *arguments)
{
    struct error error;
    struct library library;
    struct output_settings settings;
    const bool ok = library_from(arguments, &library, &error) &&
                    check_measuring(arguments, &error) &&
                    output_settings_from(arguments, &settings, &error) &&
                    (argument(arguments, "all") ? report_all(arguments, &library, &settings, &error)
                     : arguments->operand_count == 0 && !argument(arguments, "measure")
                         ? list_reports(&library, &settings, &error)
                         : run_one(arguments, &library, &settings, &error));
    library_free(&library);
    return ok ? EXIT_DONE : exit_with(&error);
}

static const struct option_spec report_options[] = {
    {"all", 0, NULL, "Write the findings and every report to one .xlsx or .html"},
    {"only", 0, "NAME,...", "With --all, only these reports; repeats"},
    {"sql", 0, NULL, "Print the statement instead of running it"},
    {0},
};

const struct command report_command = {
    .name = "report",
    .operands = "[NAME]",
    .summary = "Run a report; with no name, list them",
    .details = "NAME is a report or the path of a .sql file in the same form.\n"
               "'smfq report NAME --help' explains its columns and the trace that it needs.\n"
               "--all starts with the findings of 'smfq check', to which --rules, --rule-dir,\n"
               "--baseline, --track and --only-new apply.\n",
    .examples = "smfq report valid-gets\n"
                "smfq report cf-gets --per qsg --by hour --queue 'PAY.*'\n"
                "smfq report buffer-pools --from yesterday --to today -o pools.xlsx\n"
                "smfq report --measure cpu_us,messages --group user,queue --by day\n"
                "smfq report --all -o night.html\n",
    .options = {report_options, measure_options, time_options, span_options, calendar_options,
                filter_options, bucket_options, grouping_options, output_options, library_options,
                rule_options},
    .max_operands = 1,
    .explains_operand = true,
    .run = run_report,
};
