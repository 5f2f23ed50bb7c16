#include "cmd/cli/connection.h"
#include "cmd/cli/message.h"
#include "cmd/cli/selecting.h"
#include "cmd/cli/suggest.h"
#include "cmd/export/report_views.h"
#include "cmd/export/scripts.h"
#include "cmd/export/table_list.h"
#include "queries/engine/select/source.h"

// In the order in which they appear, so that load.sh is there only when all else is.
enum script {
    SCRIPT_MANIFEST,
    SCRIPT_TABLES,
    SCRIPT_VIEWS,
    SCRIPT_LOAD,
    SCRIPT_SHELL,
    SCRIPT_COUNT,
};
static const char *const script_names[SCRIPT_COUNT] = {"manifest.csv", "tables.sql", "views.sql",
                                                       "load.sql", "load.sh"};

struct request {
    const char *path;
    enum store summaries; // STORE_ROWS for none.
    bool wants[TABLE_COUNT];
    enum dimension left_out_by[TABLE_COUNT];
};

static bool fail_table(const char *name, struct error *error)
{
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < TABLE_COUNT; i++)
        suggestion_consider(&suggestion, tables[i]->name);
    error_set_usage(error, "there is no table '%s'", name);
    if (suggestion.best)
        error_hint(error, "did you mean '%s'?", suggestion.best);
    else
        error_hint(error, "'smfq describe' lists the tables");
    return false;
}

static bool choose_tables(const struct arguments *arguments, const struct selection *selection,
                          struct request *request, struct error *error)
{
    const char *name;
    for (size_t at = 0; (name = argument_next(arguments, "table", &at));) {
        const struct table *table = table_named(name);
        if (!table)
            return fail_table(name, error);
        const enum dimension dimension = unfilterable_dimension(table, selection);
        if (dimension)
            return fail_usage(error, "%s cannot apply --%s: its rows name no %s", table->name,
                              dimension_names[dimension], dimension_names[dimension]);
        request->wants[table_index(table)] = true;
    }
    if (argument(arguments, "table"))
        return true;
    bool wants_any = false;
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        request->left_out_by[i] = unfilterable_dimension(tables[i], selection);
        request->wants[i] = !request->left_out_by[i];
        wants_any |= request->wants[i];
    }
    return wants_any || fail_usage(error, "no table can apply all of these filters");
}

static bool read_options(const struct arguments *arguments, struct request *request,
                         struct export_job *job, struct error *error)
{
    int engine = 0;
    int grain = -1;
    request->path = argument(arguments, "output");
    if (!request->path || !*request->path || strcmp(request->path, "-") == 0)
        return fail_usage(error, "export needs a folder to write to: -o DIR");
    if (!argument_choice(arguments, "dialect", &engine, error) ||
        !argument_choice(arguments, "summaries", &grain, error))
        return false;
    request->summaries = grain < 0 ? STORE_ROWS : grain == 0 ? STORE_HOURLY : STORE_DAILY;
    job->form = (struct export_form){engines[engine], argument(arguments, "gzip")};
    return selection_from(arguments, &job->selection, error) &&
           (grain < 0 || selection_is_aligned(&job->selection, grain == 0 ? 60 : 24 * 60) ||
            fail_usage(error, "with these summaries, --from and --to have to be whole %s",
                       grain == 0 ? "hours" : "days")) &&
           choose_tables(arguments, &job->selection, request, error);
}

static bool write_tables(struct export_job *job, const struct request *request,
                         sqlite3_str *const *scripts, struct export_counts *counts,
                         struct error *error)
{
    const struct engine *engine = job->form.engine;
    const struct table_list list = {request->wants, request->summaries, .counts = counts,
                                    .creating = scripts[SCRIPT_TABLES],
                                    .loading = scripts[SCRIPT_LOAD]};
    sqlite3_str_appendf(list.loading, "%s\n", engine->load_start);
    if (!export_tables(job, &list, error))
        return false;
    sqlite3_str_appendall(list.loading, engine->load_end);
    return folder_add_manifest(job->folder, script_names[SCRIPT_MANIFEST], &counts->bytes, error);
}

static bool write_files(struct export_job *job, const struct request *request,
                        struct export_counts *counts, struct error *error)
{
    for (enum script script = SCRIPT_MANIFEST; script < SCRIPT_COUNT; script++)
        if (!folder_may_write(job->folder, script_names[script], error))
            return false;
    sqlite3_str *scripts[SCRIPT_COUNT] = {NULL};
    for (enum script script = SCRIPT_TABLES; script < SCRIPT_COUNT; script++) {
        scripts[script] = sqlite3_str_new(NULL);
        if (script == SCRIPT_SHELL)
            append_shell_script(scripts[script], &job->form);
        else
            sqlite3_str_appendf(scripts[script], "-- Written by smfq " SMFQ_VERSION " for %s.\n\n",
                                job->form.engine->title);
    }
    bool ok = append_report_views(scripts[SCRIPT_VIEWS], job->form.engine, error) &&
              write_tables(job, request, scripts, counts, error);
    for (enum script script = SCRIPT_TABLES; script < SCRIPT_COUNT; script++) {
        char *text = sqlite3_str_finish(scripts[script]);
        ok = ok && (text || fail_memory(error)) &&
             folder_add_text(job->folder, script_names[script], text, error);
        sqlite3_free(text);
    }
    return ok;
}

static bool warn_of_coarser_days(const struct export_job *job, enum store summaries,
                                 struct error *error)
{
    char lost[LOST_DAYS_SIZE];
    if (!find_lost_days(job->connections.first, 1U << summaries, selection_window(&job->selection),
                        lost, error))
        return false;
    if (*lost)
        warn("%s; --summaries %s exports them", lost,
             summaries == STORE_ROWS ? "hourly or daily" : "daily");
    return true;
}

static void say_what_was_left_out(const struct request *request)
{
    for (enum dimension dimension = DIMENSION_QUEUE; dimension < FILTER_COUNT; dimension++) {
        sqlite3_str *names = sqlite3_str_new(NULL);
        for (size_t i = 0; i < TABLE_COUNT; i++)
            if (request->left_out_by[i] == dimension)
                sqlite3_str_appendf(names, " %s", tables[i]->name);
        char *text = sqlite3_str_finish(names);
        if (text)
            warn("left out the tables that cannot apply --%s:%s", dimension_names[dimension], text);
        sqlite3_free(text);
    }
}

static enum exit_code run_export(const struct arguments *arguments)
{
    struct error error;
    struct request request = {0};
    struct export_counts counts = {0};
    struct export_job job = {.progress = progress_start(0)};
    struct connections *connections = &job.connections;
    if (read_options(arguments, &request, &job, &error))
        connections->first = connect_to_read(arguments, &error);
    if (connections->first && connect_second(connections, &error) &&
        selection_settle(connections->first, &job.selection, &error))
        job.folder = folder_open(request.path, &error);
    bool ok = job.folder && warn_of_coarser_days(&job, request.summaries, &error) &&
              write_files(&job, &request, &counts, &error);
    progress_clear(&job.progress);
    ok = disconnect_both(*connections, ok, &error);
    if (!folder_close(job.folder, ok, &error))
        return exit_with(&error);

    say_what_was_left_out(&request);
    if (counts.rows == 0)
        note("no rows were selected, so %s has only the scripts; 'smfq info' shows what is loaded",
             request.path);
    else
        note("exported %s row%s of %d table%s (%s) for %s; to load them: sh %s/load.sh",
             grouped(counts.rows).text, plural(counts.rows), (int)counts.tables,
             plural(counts.tables), byte_size((double)counts.bytes).text, job.form.engine->title,
             request.path);
    return EXIT_DONE;
}

static const struct option_spec export_options[] = {
    {"output", 'o', "DIR", "The folder; an earlier export there is replaced"},
    {"dialect", 0, ENGINE_CHOICES, "The engine to feed (default: postgresql)"},
    {"gzip", 0, NULL, "Compress the CSV files"},
    {"table", 0, "NAME", "Only this table; repeats"},
    {"summaries", 0, "hourly|daily", "Also the summaries that prune has made, at this grain"},
    {0},
};

const struct command export_command = {
    .name = "export",
    .operands = "",
    .summary = "Write the tables as CSV, with scripts that load another engine",
    .details = "DIR/load.sh creates the tables and the headline reports' views, then loads the\n"
               "rows. Its arguments go to the engine's client. Exports of different databases\n"
               "combine, and a row that is loaded again is replaced. A table that cannot apply\n"
               "a filter is left out. The db2 dialect is for Db2 LUW, and is untested.\n",
    .examples = "smfq export -o day --from yesterday --to today && sh day/load.sh -d smf\n"
                "smfq export -o lake --dialect spark --gzip --table WQ --table WTID\n",
    .options = {export_options, time_options, filter_options},
    .run = run_export,
};
