// One run of the nightly job, and the other commands that it runs as its steps.
#pragma once

#include "cmd/cli/arguments.h"
#include "parsers/base/clock.h"
#include "schema/sql.h"

#define INCOMING "incoming"
#define LOADED "loaded"
#define NIGHTS "nights"

struct day_text {
    char text[DATE_LENGTH + 1];
};

struct day_text day_text(int64_t moment);

struct nightly {
    const struct arguments *arguments;
    int64_t last_night; // A midnight.
    unsigned codes;     // A bit for each exit code that a step has given.
    sqlite3_str *said;  // The warnings of the last step.
};

enum {
    MOST_STEP_OPTIONS = 16
};

// The options of a step. They borrow their text.
struct step {
    struct arguments arguments;
    struct given_option options[MOST_STEP_OPTIONS];
};

// With those of the job's options that say which database, rules and reports to use.
void step_start(struct step *step, const struct nightly *job, const struct command *command);

// An option that the command lacks, or whose value is NULL, is left out.
void step_give(struct step *step, const char *name, const char *value);

// Runs the step's own command, or `run` if that is not NULL. Findings are no failure.
enum exit_code step_run(struct nightly *job, const struct step *step,
                        enum exit_code (*run)(const struct arguments *arguments));

// Prints the error, counts its exit code, and gives false.
bool job_fail(struct nightly *job, const struct error *error);

// Between steps the job holds the database only for a transaction. Call job_commit() whether or
// not this gives NULL; it reports a failure, and gives whether all went well.
sqlite3 *job_begin(const struct nightly *job, struct error *error);
bool job_commit(struct nightly *job, sqlite3 *db, bool ok, struct error *error);

// A failure matters more than a finding, and a finding more than damage.
enum exit_code job_exit_code(const struct nightly *job);
