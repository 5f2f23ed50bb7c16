#include "cmd/nightly/delivery.h"

#include "cmd/nightly/mail.h"
#include "cmd/output/whole_file.h"
#include "parsers/base/platform.h"

#include <errno.h>
#include <sys/stat.h>

// The command reads a file, so that it never gets half a mail. Its shell leaves the receipt, so
// that the mail is known to have gone even if smfq is killed meanwhile.
#define MAIL_FILE NIGHTS "/.mail"
#define RECEIPT NIGHTS "/.mail-has-gone"

static bool has_receipt(void)
{
    struct stat status;
    return stat(RECEIPT, &status) == 0;
}

static void mark_told(struct nightly *job)
{
    struct error error;
    sqlite3 *db = job_begin(job, &error);
    if (job_commit(job, db,
                   db && sql_run(db,
                                 "UPDATE nightly_news SET STATE = 'told', DETAIL = NULL"
                                 " WHERE STATE = 'sending'",
                                 NO_PARAMETERS, &error),
                   &error))
        remove(RECEIPT);
}

void settle_last_delivery(struct nightly *job)
{
    if (has_receipt())
        mark_told(job);
}

// The path is NULL for stdout.
static bool write_mail(const char *path, const char *mail, struct error *error)
{
    struct whole_file file;
    if (!whole_file_open(&file, path, error))
        return false;
    fputs(mail, file.stream);
    return whole_file_close(&file, true, error);
}

static bool notify(const char *command, const char *mail, struct error *error)
{
    if (!write_mail(MAIL_FILE, mail, error))
        return false;
    const int code = platform_run_on_file(command, MAIL_FILE, RECEIPT);
    if (code < 0)
        error_set(error, "cannot run the command of --notify: %s", strerror(errno));
    else
        error_set(error, "the command of --notify failed with exit code %d", code);
    error_hint(error, "the news is kept, and the next run tells it");
    return code == 0;
}

void deliver_news(struct nightly *job)
{
    if (has_receipt()) // It could not be settled, and would pass for this mail's.
        return;
    const char *command = argument(job->arguments, "notify");
    sqlite3_str *mail = sqlite3_str_new(NULL);
    int64_t has_findings = 0;
    struct error error;
    sqlite3 *db = job_begin(job, &error);
    const bool is_composed =
        db &&
        sql_run(db, "UPDATE nightly_news SET STATE = 'sending' WHERE STATE = 'waiting'",
                NO_PARAMETERS, &error) &&
        sql_integer(db, "SELECT 1 FROM nightly_news WHERE STATE = 'sending' AND KIND <> 'trouble'",
                    NO_PARAMETERS, &has_findings, &error) &&
        compose_mail(db, mail, &error);
    if (job_commit(job, db, is_composed, &error) && sqlite3_str_length(mail) > 0 &&
        ((command ? notify(command, text_of(mail), &error)
                  : write_mail(NULL, text_of(mail), &error)) ||
         job_fail(job, &error))) {
        mark_told(job);
        job->codes |= has_findings ? 1U << EXIT_FINDINGS : 0;
    }
    text_free(mail);
}
