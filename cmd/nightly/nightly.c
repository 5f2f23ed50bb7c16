#include "cmd/check/check.h"
#include "cmd/check/text.h"
#include "cmd/cli/connection.h"
#include "cmd/cli/message.h"
#include "cmd/nightly/delivery.h"
#include "cmd/nightly/folders.h"
#include "cmd/nightly/handover.h"
#include "cmd/nightly/nights.h"
#include "cmd/nightly/shrinkage.h"
#include "queries/engine/check/scope.h"
#include "queries/engine/check/tracking/night.h"

#include <stdlib.h>
#include <sys/stat.h>

extern const struct command load_command, check_command, report_command, prune_command;

// Days; 0 for ever.
struct keeping {
    int64_t detail, hourly, dumps, pages;
};

// What the last step said becomes news, so that a job that does less than it should says so.
static bool post_trouble(struct nightly *job, int64_t night, const char *what, const char *name,
                         const char *version)
{
    struct error error;
    char *headline = sqlite3_mprintf("%s%s", what, name);
    char *topic = sqlite3_mprintf("%s%s %s", what, name, version);
    sqlite3 *db = job_begin(job, &error);
    const bool ok = db && ((headline && topic) || fail_memory(&error)) &&
                    post_notice(db,
                                (struct notice){"trouble", day_text(night).text, topic, headline,
                                                text_of(job->said)},
                                &error);
    sqlite3_free(headline);
    sqlite3_free(topic);
    return job_commit(job, db, ok, &error);
}

static bool is_arriving(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending && (strcmp(ending, ".part") == 0 || strcmp(ending, ".tmp") == 0);
}

// A dump stays until its trouble is posted. One that fails stays for good, and is tried again.
static void load_dump(struct nightly *job, char *path)
{
    struct stat status = {0};
    if (is_arriving(path) ||
        (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)))
        return;
    char version[48];
    snprintf(version, sizeof version, "%lld %lld", (long long)status.st_size,
             (long long)status.st_mtime);
    struct step step;
    step_start(&step, job, &load_command);
    step.arguments.operands = &path;
    step.arguments.operand_count = 1;
    const enum exit_code code = step_run(job, &step, NULL);
    const bool is_posted =
        code == EXIT_DONE ||
        post_trouble(job, job->last_night,
                     code == EXIT_DAMAGED ? "not all records could be loaded from "
                                          : "a dump cannot be loaded: ",
                     path, version);
    struct error error;
    if (is_posted && (code == EXIT_DONE || code == EXIT_DAMAGED) && !shelve(path, &error))
        job_fail(job, &error);
}

static void load_incoming(struct nightly *job)
{
    struct names paths = {0};
    struct error error;
    const bool is_listed = list_entries(INCOMING, &paths, &error) || job_fail(job, &error);
    for (size_t i = 0; is_listed && i < paths.count; i++)
        load_dump(job, paths.items[i]);
    names_free(&paths);
}

// A command on one night, with the text of its options.
struct night_step {
    struct step step;
    struct day_text from, to;
    char output[64];
};

static struct step *on_night(struct night_step *own, const struct nightly *job,
                             const struct command *command, int64_t day, const char *ending)
{
    struct step *step = &own->step;
    struct stat status;
    own->from = day_text(day);
    own->to = day_text(day + DAY_US);
    snprintf(own->output, sizeof own->output, NIGHTS "/%s.%s", own->from.text, ending);
    step_start(step, job, command);
    if (!argument(job->arguments, "rules") && stat("rules.csv", &status) == 0)
        step_give(step, "rules", "rules.csv");
    step_give(step, "from", own->from.text);
    step_give(step, "to", own->to.text);
    step_give(step, "track", "");
    step_give(step, "baseline", "auto");
    step_give(step, "output", own->output);
    return step;
}

// Such a night stays due. One that lacks records is done, and the lack is its news.
static bool are_all_rules_off(const struct rulebook *rulebook)
{
    for (size_t i = 0; i < rulebook->count; i++)
        if (!is_silenced_everywhere(rulebook, &rulebook->rules[i]))
            return false;
    return true;
}

static bool keep_news(const struct check_request *request, const struct diagnosis *diagnosis,
                      const struct arguments *arguments, struct error *error)
{
    const int64_t day = request->selection->from;
    struct checked_night night = {request->db, diagnosis, arguments, day, day_text(day), ""};
    const struct output_settings text = {.path = argument(arguments, "output"), .wide = true};
    return (!are_all_rules_off(request->rulebook) || check_has_run(diagnosis, error)) &&
           night_place(night.db, request->selection, night.as_of, error) &&
           note_checked(night.db, day, night.as_of, error) && post_findings(&night, error) &&
           post_lost_rules(&night, error) && print_diagnosis(diagnosis, arguments, &text, error);
}

static enum exit_code check_and_keep_news(const struct arguments *arguments)
{
    struct error error;
    return check_for(arguments, keep_news, &error) ? EXIT_DONE : exit_with(&error);
}

static bool check_night(struct nightly *job, int64_t day)
{
    struct night_step own;
    struct step *step = on_night(&own, job, &check_command, day, "txt");
    step_give(step, "only-new", "");
    if (step_run(job, step, check_and_keep_news) == EXIT_DONE)
        return true;
    post_trouble(job, day, "a night could not be checked: ", own.from.text, "");
    return false;
}

static bool write_page(struct nightly *job, int64_t day)
{
    struct night_step own;
    struct step *step = on_night(&own, job, &report_command, day, "html");
    step_give(step, "all", "");
    if (step_run(job, step, NULL) == EXIT_DONE)
        return true;
    post_trouble(job, job->last_night, "pages cannot be written", "", "");
    return false;
}

// The oldest first. One that fails stays due, and the others go on.
static bool work_through_nights(struct nightly *job, int64_t first_page)
{
    struct due_night night = {0};
    for (bool is_done = false;;) {
        struct error error;
        sqlite3 *db = job_begin(job, &error);
        const bool ok = db &&
                        (night.day || (post_suspects(db, job->last_night, &error) &&
                                       note_due_nights(db, job->last_night, &error))) &&
                        (!is_done || note_finished(db, night.day, &error)) &&
                        next_due_night(db, job->last_night, &night, &error);
        if (!job_commit(job, db, ok, &error) || !night.day)
            return ok;
        is_done = (!night.needs_check || check_night(job, night.day)) &&
                  (night.day < first_page || write_page(job, night.day));
    }
}

// An option, or else the variable of that name. NULL if neither is given.
static const char *setting(const struct arguments *arguments, const char *name,
                           const char *variable)
{
    const char *value = argument(arguments, name) ? argument(arguments, name) : getenv(variable);
    return value && *value ? value : NULL;
}

static void write_metrics(struct nightly *job)
{
    const char *path = setting(job->arguments, "metrics", "SMFQ_METRICS");
    struct night_step own;
    struct step *step = on_night(&own, job, &check_command, job->last_night, "prom");
    step_give(step, "format", "prometheus");
    step_give(step, "output", path);
    if (path && step_run(job, step, NULL) != EXIT_DONE)
        post_trouble(job, job->last_night, "metrics cannot be written", "", "");
}

static void summarise(struct nightly *job, struct keeping keeping)
{
    struct error error;
    sqlite3 *db = job_begin(job, &error);
    if (!job_commit(job, db, db && spare_unchecked(db, &keeping.detail, &error), &error))
        return;
    char detail[24];
    char hourly[24];
    snprintf(detail, sizeof detail, "%lld", (long long)keeping.detail);
    snprintf(hourly, sizeof hourly, "%lld",
             (long long)(keeping.hourly > keeping.detail ? keeping.hourly : keeping.detail));
    struct step step;
    step_start(&step, job, &prune_command);
    step_give(&step, "keep-detail", detail);
    step_give(&step, "keep-hourly", hourly);
    if (step_run(job, &step, NULL) != EXIT_DONE)
        post_trouble(job, job->last_night, "old data cannot be summarised", "", "");
}

static bool resume(struct nightly *job)
{
    struct stat status;
    struct error error;
    if (stat(database_path(job->arguments), &status) != 0)
        return true;
    // A run that was killed while it made the database has left an empty one.
    sqlite3 *made = connect_database(job->arguments, ACCESS_CREATE, &error);
    if (!made)
        return job_fail(job, &error);
    sqlite3_close(made);
    settle_last_delivery(job);
    sqlite3 *db = job_begin(job, &error);
    return job_commit(job, db, db && take_over_folder(db, &error), &error);
}

static int64_t first_kept(int64_t last, int64_t days)
{
    return days ? last - (days - 1) * DAY_US : 0;
}

static void run_job(struct nightly *job, struct keeping keeping, int64_t yesterday)
{
    const int64_t first_page = first_kept(job->last_night, keeping.pages);
    if (!resume(job))
        return;
    load_incoming(job);
    if (!work_through_nights(job, first_page))
        return;
    write_metrics(job);
    summarise(job, keeping);
    deliver_news(job);
    struct error error;
    if (!clear_before(LOADED, first_kept(yesterday, keeping.dumps), &error) ||
        !clear_before(NIGHTS, first_page, &error))
        job_fail(job, &error);
}

static bool read_days(const struct arguments *arguments, const char *name, const char *variable,
                      int64_t *days, struct error *error)
{
    struct step step = {{.command = arguments->command, .options = step.options}, {{0}}};
    step_give(&step, name, setting(arguments, name, variable));
    const bool ok = argument_integer(&step.arguments, name, 1, 100000, days, error);
    if (!ok && !argument(arguments, name))
        error_prefix(error, variable);
    return ok;
}

static bool read_options(struct nightly *job, struct keeping *keeping, struct error *error)
{
    const struct arguments *arguments = job->arguments;
    const char *day = arguments->operand_count ? arguments->operands[0] : "yesterday";
    const char *command = argument(arguments, "notify");
    if (!moment_parse(day, false, &job->last_night, error) || job->last_night % DAY_US != 0)
        return fail_usage(error, "nightly takes a day, such as 2025-03-04, and not '%s'", day);
    if (command && !command[strspn(command, " \t\n")])
        return fail_usage(error, "--notify needs a command");
    return read_days(arguments, "keep-detail", "SMFQ_KEEP_DETAIL", &keeping->detail, error) &&
           read_days(arguments, "keep-hourly", "SMFQ_KEEP_HOURLY", &keeping->hourly, error) &&
           read_days(arguments, "keep-dumps", "SMFQ_KEEP_DUMPS", &keeping->dumps, error) &&
           read_days(arguments, "keep-pages", "SMFQ_KEEP_PAGES", &keeping->pages, error);
}

static enum exit_code run_nightly(const struct arguments *arguments)
{
    struct nightly job = {.arguments = arguments};
    struct keeping keeping = {.detail = 35, .hourly = 400};
    int64_t yesterday;
    struct error error;
    if (!read_options(&job, &keeping, &error) ||
        !moment_parse("yesterday", false, &yesterday, &error) || !take_folders(&error))
        return exit_with(&error);
    job.said = sqlite3_str_new(NULL);
    run_job(&job, keeping, yesterday);
    text_free(job.said);
    return job_exit_code(&job);
}

static const struct option_spec nightly_options[] = {
    {"notify", 0, "COMMAND", "Give the news to this on its standard input (default: print it)"},
    {"metrics", 0, "FILE", "A .prom file to write for Prometheus"},
    {"keep-detail", 0, "DAYS", "Keep the records of this many days (default: 35)"},
    {"keep-hourly", 0, "DAYS", "Keep this many days by hour (default: 400)"},
    {"keep-dumps", 0, "DAYS", "Delete dumps this long after loading them (default: never)"},
    {"keep-pages", 0, "DAYS", "Keep the pages of this many nights (default: all)"},
    {"rules", 0, "FILE", "Thresholds and silences (default: rules.csv, if it is there)"},
    {"rule-dir", 0, "DIR", "Your own .sql rules (default: $SMFQ_RULE_DIR)"},
    {"reports", 0, "DIR", "Your own .sql reports (default: $SMFQ_REPORTS)"},
    {"ccsid", 0, "N", "EBCDIC code page of text (default: 500)"},
    {"ams-type", 0, "N", "SMF type of AMS audit records (default: 180)"},
    {0},
};

const struct command nightly_command = {
    .name = "nightly",
    .operands = "[DAY]",
    .summary = "Load, check and summarise, and tell what is new",
    .details = "It loads the dumps in incoming/ and moves them to loaded/, checks each night up\n"
               "to DAY (yesterday) that has new records, and writes its page in nights/. The\n"
               "first line of the news is its subject. If COMMAND fails, the next run tells the\n"
               "news again. SMFQ_METRICS, SMFQ_KEEP_DETAIL and so on stand for those options.\n",
    .examples = "smfq nightly\n"
                "smfq nightly --notify 'read -r subject; mail -s \"$subject\" mq-team'\n"
                "smfq nightly 2025-03-04 --keep-dumps 60 --keep-pages 400\n",
    .options = {nightly_options},
    .max_operands = 1,
    .run = run_nightly,
};
