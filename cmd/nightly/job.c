#include "cmd/nightly/job.h"

#include "cmd/cli/connection.h"
#include "cmd/cli/interrupt.h"
#include "cmd/cli/message.h"
#include "parsers/base/span.h"

#include <assert.h>

struct day_text day_text(int64_t moment)
{
    struct day_text day = {{0}};
    format_date(moment, day.text);
    return day;
}

void step_give(struct step *step, const char *name, const char *value)
{
    struct arguments *arguments = &step->arguments;
    const struct option_spec *spec;
    for (size_t i = 0; value && (spec = command_option(arguments->command, i)); i++) {
        if (strcmp(spec->name, name) != 0)
            continue;
        assert(arguments->option_count < MOST_STEP_OPTIONS);
        step->options[arguments->option_count++] = (struct given_option){spec, value};
    }
}

void step_start(struct step *step, const struct nightly *job, const struct command *command)
{
    static const char *const shared[] = {"db", "rules", "rule-dir", "reports", "ccsid", "ams-type"};
    step->arguments = (struct arguments){.command = command, .options = step->options};
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        step_give(step, shared[i], argument(job->arguments, shared[i]));
}

enum exit_code step_run(struct nightly *job, const struct step *step,
                        enum exit_code (*run)(const struct arguments *arguments))
{
    sqlite3_str_reset(job->said);
    message_copy_warnings(job->said);
    enum exit_code code = (run ? run : step->arguments.command->run)(&step->arguments);
    message_copy_warnings(NULL);
    interrupt_deliver();
    code = code == EXIT_FINDINGS ? EXIT_DONE : code;
    job->codes |= 1U << code;
    return code;
}

bool job_fail(struct nightly *job, const struct error *error)
{
    job->codes |= 1U << exit_with(error);
    return false;
}

sqlite3 *job_begin(const struct nightly *job, struct error *error)
{
    sqlite3 *db = connect_database(job->arguments, ACCESS_EXISTING, error);
    if (!db || sql_run(db, "BEGIN IMMEDIATE", NO_PARAMETERS, error))
        return db;
    sqlite3_close(db);
    return NULL;
}

bool job_commit(struct nightly *job, sqlite3 *db, bool ok, struct error *error)
{
    ok = disconnect_both((struct connections){.first = db}, ok, error);
    interrupt_deliver();
    return ok || job_fail(job, error);
}

enum exit_code job_exit_code(const struct nightly *job)
{
    static const enum exit_code order[] = {EXIT_USAGE, EXIT_FAILED, EXIT_FINDINGS, EXIT_DAMAGED};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        if (job->codes & 1U << order[i])
            return order[i];
    return EXIT_DONE;
}
