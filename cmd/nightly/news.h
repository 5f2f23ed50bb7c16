// What is worth a mail. It waits in the database until one has gone.
#pragma once

#include "cmd/nightly/job.h"
#include "queries/engine/check/diagnosis.h"

// A check that has just been tracked, and whose transaction is still open.
struct checked_night {
    sqlite3 *db;
    const struct diagnosis *diagnosis;
    const struct arguments *arguments;
    int64_t from;
    struct day_text day;
    char as_of[STAMP_SIZE];
};

// Warnings and critical findings that are new or worse, and have not been told.
bool post_findings(const struct checked_night *night, struct error *error);

struct notice {
    const char *kind, *night, *topic; // As in nightly_news.
    const char *headline, *detail;    // Each line of the detail ends in a newline.
};

// Unless its topic has been news lately.
bool post_notice(sqlite3 *db, struct notice notice, struct error *error);
