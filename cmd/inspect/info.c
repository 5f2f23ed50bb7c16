#include "queries/engine/report/info.h"
#include "cmd/cli/connection.h"
#include "cmd/cli/message.h"
#include "cmd/report/results.h"
#include "queries/engine/select/statement.h"
#include "schema/rollup/verify.h"

enum {
    ROWS_IN_OVERVIEW = 30
};

static bool write_section(sqlite3 *db, const struct report *section, struct output *output,
                          const struct output_settings *settings, struct error *error)
{
    static const struct selection everything;
    const char *name = section->file.name;
    const bool is_overview = settings->many_sheets && settings->format == FORMAT_TABLE;
    const bool names_section = settings->many_sheets && settings->format != FORMAT_TABLE;
    char *select = sqlite3_mprintf(names_section ? "SELECT %Q AS section, * FROM (%s) LIMIT %d"
                                                 : "SELECT %.0s* FROM (%s) LIMIT %d",
                                   name, section->file.body, is_overview ? ROWS_IN_OVERVIEW : -1);
    sqlite3_stmt *statement = select ? select_prepare(db, name, select, &everything, error) : NULL;
    struct results results = {0};
    bool ok = (select || fail_memory(error)) && statement &&
              results_describe(&results, statement, name, section, error) &&
              results_write(&results, statement, output, error);
    char remark[128] = "";
    if (results.row_count == 0)
        snprintf(remark, sizeof remark, "none");
    else if (is_overview && results.row_count == ROWS_IN_OVERVIEW && strcmp(name, "tables") != 0)
        snprintf(remark, sizeof remark, "'smfq info %s' lists them all", name);
    ok = ok && output_end(output, *remark ? remark : NULL, error);
    results_free(&results);
    sqlite3_finalize(statement);
    sqlite3_free(select);
    return ok;
}

static bool write_info(sqlite3 *db, const struct library *sections, const struct report *chosen,
                       const struct output_settings *settings, struct error *error)
{
    struct output *output = info_prepare(db, error) ? output_open(settings, error) : NULL;
    bool ok = output;
    for (size_t i = 0; ok && i < sections->count; i++)
        if (!chosen || chosen == &sections->reports[i])
            ok = write_section(db, &sections->reports[i], output, settings, error);
    return output_close(output, ok, error);
}

static enum exit_code run_info(const struct arguments *arguments)
{
    struct error error;
    struct library sections = {0};
    struct output_settings settings;
    const struct report *chosen = NULL;
    bool ok =
        info_sections(&sections, &error) && output_settings_from(arguments, &settings, &error);
    if (ok && arguments->operand_count > 0) {
        chosen = library_find(&sections, arguments->operands[0]);
        ok = chosen || fail_usage(&error, "info has no section '%s'; 'smfq info --help' lists them",
                                  arguments->operands[0]);
    } else if (ok) {
        // Several sections make no one CSV file, so a pipe gets the text too unless told otherwise.
        settings.many_sheets = true;
        if (!argument(arguments, "format") && !settings.path)
            settings.format = FORMAT_TABLE;
    }
    sqlite3 *db = ok ? connect_to_read(arguments, &error) : NULL;
    const bool verifies = argument(arguments, "verify");
    ok = db && (!verifies || verify_database(db, warn_once, &error)) &&
         write_info(db, &sections, chosen, &settings, &error);
    if (ok && verifies)
        note("verified: the file is sound, and its totals agree with its rows");
    sqlite3_close(db);
    library_free(&sections);
    return ok ? EXIT_DONE : exit_with(&error);
}

static const struct option_spec info_options[] = {
    {"verify", 0, NULL, "First check the file and its totals, and look for doubled records"},
    {0},
};

const struct command info_command = {
    .name = "info",
    .operands = "[SECTION]",
    .summary = "What the database holds, its loads and their problems",
    .details =
        "The sections are database, systems, tables, traces, loads, problems, notices and\n"
        "history. Name one to get all of its rows, as a table, CSV or JSON like any report.\n",
    .examples = "smfq info\n"
                "smfq info problems --format json\n",
    .options = {info_options, output_options},
    .max_operands = 1,
    .run = run_info,
};
