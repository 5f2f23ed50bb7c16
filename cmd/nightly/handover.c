#include "cmd/nightly/handover.h"

#include "cmd/nightly/folders.h"
#include "cmd/nightly/nights.h"

#include <errno.h>
#include <stdio.h>

// Each line is "ID: new" or "ID: worse".
static bool note_sent(sqlite3 *db, const char *path, int64_t day, struct error *error)
{
    FILE *file = fopen(path, "rb");
    bool ok = file || fail(error, "%s: %s", path, strerror(errno));
    for (char line[64]; ok && fgets(line, sizeof line, file);)
        ok = sql_run(
            db,
            "INSERT INTO nightly_news (NIGHT, KIND, TOPIC, STATE, SEVERITY)"
            " SELECT ?1, 'finding', FINDING_ID, 'told', SEVERITY FROM finding_sightings"
            " WHERE FINDING_ID = ?2 AND date(AS_OF) = ?1",
            PARAMETERS(value_string(day_text(day).text), value_text(line, strcspn(line, ":"))),
            error);
    if (file)
        fclose(file);
    return ok;
}

// That job looked back seven nights. Its newest is checked again, to learn how large its findings
// were.
static bool close_old_nights(sqlite3 *db, int64_t newest, struct error *error)
{
    return sql_run(db,
                   "UPDATE nightly_nights SET DUE = iif(NIGHT = ?1, 'check', NULL)"
                   " WHERE NIGHT = ?1 OR NIGHT < date(?1, '-6 days')",
                   PARAMETERS(value_string(day_text(newest).text)), error);
}

bool take_over_folder(sqlite3 *db, struct error *error)
{
    int64_t is_first_run = 0;
    int64_t newest = 0;
    struct names paths = {0};
    bool ok =
        sql_integer(db,
                    "SELECT 1 FROM tracked_checks"
                    " WHERE NOT EXISTS (SELECT 1 FROM nightly_nights) LIMIT 1",
                    NO_PARAMETERS, &is_first_run, error) &&
        (!is_first_run || (note_new_records(db, error) && list_entries(NIGHTS, &paths, error)));
    for (size_t i = 0; ok && i < paths.count; i++) {
        int64_t day;
        if (!day_of_entry(paths.items[i], &day))
            continue;
        const char *ending = paths.items[i] + strlen(NIGHTS "/") + DATE_LENGTH;
        if (strcmp(ending, ".sent") == 0) {
            ok = note_sent(db, paths.items[i], day, error);
        } else if (strcmp(ending, ".held") == 0) {
            ok = note_finished(db, day, error);
            newest = day;
        }
    }
    names_free(&paths);
    return ok && (!newest || close_old_nights(db, newest, error));
}
