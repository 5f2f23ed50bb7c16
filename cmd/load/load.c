#include "cmd/cli/connection.h"
#include "cmd/cli/interrupt.h"
#include "cmd/cli/message.h"
#include "cmd/cli/progress.h"
#include "cmd/cli/reading.h"
#include "cmd/load/calendar.h"
#include "cmd/load/limits.h"
#include "cmd/load/qsg_map.h"
#include "cmd/load/service_map.h"
#include "cmd/load/summary.h"
#include "parsers/base/ebcdic.h"
#include "parsers/base/platform.h"
#include "queries/engine/report/views.h"

#include <errno.h>
#include <sys/stat.h>

struct run {
    sqlite3 *db;
    struct view_drafts *drafts;
    struct load_options options;
    struct input_files files;
    bool as_json;
    struct json_summary summary;
    struct progress progress;
    struct split_watch split_watch;
    const char *path; // Of the file being read.
    const char *db_path;
    uint64_t bytes_done; // In the files before it.
    bool has_dumps, has_failed, is_damaged;
};

static bool on_progress(void *context, uint64_t bytes_read)
{
    struct run *run = context;
    progress_show(&run->progress, run->path, run->bytes_done + bytes_read);
    return !interrupt_is_pending();
}

static int wait_without_progress(void *context, int attempts)
{
    progress_clear(&((struct run *)context)->progress);
    return wait_for_turn(NULL, attempts);
}

static void on_skipped(void *context, const char *name, const char *reason)
{
    progress_clear(&((struct run *)context)->progress);
    warn("%s: passed over: %s", name, reason);
}

static void on_abandoned(void *context)
{
    struct run *run = context;
    progress_clear(&run->progress);
    warn("%s: interrupted; nothing of this file was kept, and earlier loads are whole", run->path);
    disconnect_if_interrupted(run->db);
}

// A file or folder that fails does not stop the others. `failure` is NULL for one that did not.
static void account_for(struct run *run, const char *path, const struct load_result *result,
                        const struct error *failure)
{
    struct error error;
    run->bytes_done += result->bytes_read;
    run->has_dumps |= result->first_dump_id != 0;
    if (failure)
        exit_with(failure);
    bool is_damaged = false;
    const bool told =
        (failure || tell_of_load(run->db, result, &is_damaged, &error)) &&
        (!run->as_json || json_summary_add(&run->summary, run->db, path, result, failure, &error));
    if (!told)
        exit_with(&error);
    run->has_failed |= failure || !told;
    run->is_damaged |= is_damaged;
    watch_for_split(&run->split_watch, &run->options.input, path,
                    result->bytes_read > 0 &&
                        (failure || is_damaged || result->first_dump_id == 0));
}

static void on_failed(void *context, const char *name, const char *reason)
{
    struct run *run = context;
    struct error failure;
    progress_clear(&run->progress);
    error_set(&failure, "%s: %s", name, reason);
    account_for(run, name, &(struct load_result){0}, &failure);
}

// Closing a second descriptor for the database would drop SQLite's locks.
static const char *piece_of_database(const struct run *run, const char *path)
{
    const struct input_options *input = &run->options.input;
    for (size_t i = 0; i < input->later_piece_count; i++)
        if (belongs_to_database(input->later_pieces[i], run->db_path))
            return input->later_pieces[i];
    return belongs_to_database(path, run->db_path) ? path : NULL;
}

// Any later command makes them if this cannot.
static void finish_views(struct run *run)
{
    struct error error;
    if (run->drafts && !views_finish_drafting(run->db, run->drafts, warn_once, &error))
        warn("the reports' views were not made: %s", error.message);
    run->drafts = NULL;
}

static void load_one(struct run *run, const struct input_file *file)
{
    const struct load_listener listener = {run, on_progress, on_skipped, on_failed, on_abandoned};
    struct load_result result = {0};
    struct error failure;
    const char *database = piece_of_database(run, file->path);
    if (database) {
        run->progress.total -= file->size;
        error_set(&failure, "%s: it is the database, not a dump", database);
        if (!file->in_folder)
            account_for(run, file->path, &result, &failure);
        return;
    }
    run->path = file->path;
    run->options.input.may_skip = !run->options.strict && file->in_folder;
    const bool loaded = load_file(run->db, file->path, &run->options, &listener, &result, &failure);
    progress_clear(&run->progress);
    finish_views(run);
    struct error left_to_the_next_load;
    sharing_start(run->db, wait_for_turn, &left_to_the_next_load);
    disconnect_if_interrupted(run->db);
    account_for(run, file->path, &result, loaded ? NULL : &failure);
}

static enum exit_code load_all(struct run *run, const struct arguments *arguments)
{
    struct error error;
    run->db_path = database_path(arguments);
    sqlite3_busy_handler(run->db, wait_without_progress, run);
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (!input_files_add(&run->files, arguments->operands[i], &error))
            account_for(run, arguments->operands[i], &(struct load_result){0}, &error);
    run->progress = progress_start(input_files_size(&run->files));
    for (size_t i = 0; i + run->options.input.later_piece_count < run->files.count; i++)
        load_one(run, &run->files.items[i]);

    const double seconds = platform_seconds() - run->progress.started;
    if (run->files.count > 0 && !run->has_failed && !run->has_dumps) {
        warn("%s: none of its files is an SMF dump", arguments->operands[0]);
        run->has_failed = true;
    } else if (run->files.count > 0 && !run->has_failed) {
        note("%s read into %s in %.1f s", byte_size((double)run->bytes_done).text, run->db_path,
             seconds);
    }
    const enum exit_code code = run->has_failed   ? EXIT_FAILED
                                : run->is_damaged ? EXIT_DAMAGED
                                                  : EXIT_DONE;
    if (run->as_json && !json_summary_print(&run->summary, run->db, (int)code, seconds, &error))
        return exit_with(&error);
    return code;
}

static const struct {
    const char *option;
    bool (*load)(sqlite3 *db, const char *path, struct error *error);
} typed_files[] = {
    {"qsg-map", load_qsg_map},
    {"service-map", load_service_map},
    {"calendar", load_calendar},
    {"limits", load_limits},
};

static bool has_typed_file(const struct arguments *arguments)
{
    for (size_t i = 0; i < COUNT_OF(typed_files); i++)
        if (argument(arguments, typed_files[i].option))
            return true;
    return false;
}

static bool read_options(const struct arguments *arguments, struct run *run, struct error *error)
{
    int64_t ccsid = DEFAULT_CCSID;
    int format = 0;
    struct codepage codepage;
    if (arguments->operand_count == 0 && !has_typed_file(arguments))
        return fail_usage(error, "load needs a dump, a folder of dumps, or - for stdin");
    if (!input_options_from(arguments, &run->options.input, error) ||
        !argument_integer(arguments, "ccsid", 1, 65535, &ccsid, error) ||
        !codepage_init(&codepage, (int)ccsid, error) ||
        !argument_choice(arguments, "format", &format, error))
        return false;
    run->options.ccsid = (int)ccsid;
    run->options.strict = argument(arguments, "strict");
    run->as_json = format == 1;
    return true;
}

// A mistyped name should not leave a new, empty database behind.
static bool check_lone_file(const struct arguments *arguments, bool as_json, struct error *error)
{
    struct stat status;
    const char *path = arguments->operand_count == 1 && !as_json ? arguments->operands[0] : "-";
    return strcmp(path, "-") == 0 || stat(path, &status) == 0 ||
           fail(error, "%s: %s", path, strerror(errno));
}

static bool load_typed_files(sqlite3 *db, const struct arguments *arguments, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(typed_files); i++) {
        const char *path = argument(arguments, typed_files[i].option);
        if (path && !typed_files[i].load(db, path, error))
            return false;
    }
    return true;
}

static enum exit_code run_load(const struct arguments *arguments)
{
    struct run run = {0};
    struct error error;
    if (read_options(arguments, &run, &error) && check_lone_file(arguments, run.as_json, &error))
        run.db = connect_to_load(arguments, &run.drafts, &error);
    const enum exit_code code = run.db && load_typed_files(run.db, arguments, &error)
                                    ? load_all(&run, arguments)
                                    : exit_with(&error);
    finish_views(&run);
    sqlite3_close(run.db);
    input_files_free(&run.files);
    return code;
}

static const struct option_spec load_options[] = {
    {"strict", 0, NULL, "Keep nothing of a damaged file, and exit 1"},
    {"ccsid", 0, "N", "EBCDIC code page of text (default: 500)"},
    {"ams-type", 0, "N", "SMF type of AMS audit records (default: 180)"},
    {"qsg-map", 0, "FILE", "CSV of qmgr,qsg and optionally lpar,from,to"},
    {"service-map", 0, "FILE", "CSV of service and application, queue or the like"},
    {"calendar", 0, "FILE", "CSV of date,kind and optionally to,qmgr,note"},
    {"limits", 0, "FILE", "CSV of resource,object,limit and optionally qmgr"},
    {"format", 0, "text|json", "With json, also print a summary on stdout"},
    {0},
};

const struct command load_command = {
    .name = "load",
    .operands = "DUMP...",
    .summary = "Decode SMF dumps into the database",
    .details = "A dump is a file, a folder of them, or - for stdin. Its framing and any\n"
               "compression or archive are recognised. Records that the database already holds\n"
               "are skipped, so a load is safe to repeat. Each file is kept whole or not at all.\n"
               "Damage is skipped, recorded and gives exit code 3.\n",
    .examples = "smfq load monday.smf\n"
                "smfq load --db prod.db incoming/\n"
                "smfq load --join week.smf.001 week.smf.002\n"
                "smfq load --format json - < monday.smf.gz\n"
                "smfq load --qsg-map groups.csv --service-map services.csv\n"
                "smfq load --calendar calendar.csv --limits limits.csv\n",
    .options = {load_options, reading_options},
    .max_operands = -1,
    .run = run_load,
};
