#include "cmd/nightly/nights.h"

// A record belongs to the night that holds the middle of its time, as in a check.
bool note_new_records(sqlite3 *db, struct error *error)
{
    return sql_run(db,
                   "INSERT INTO nightly_nights"
                   " SELECT date(day * 86400, 'unixepoch'), 'check', dump, NULL FROM"
                   " (SELECT (BEGAN_US + ENDED_US) / 2 / 86400000000 AS day, max(DUMP_ID) AS dump"
                   "  FROM records WHERE SPAN_US NOT NULL AND " IS_NEW_SQL
                   "  GROUP BY day) WHERE true"
                   " ON CONFLICT DO UPDATE SET DUE = 'check', LAST_DUMP_ID = excluded.LAST_DUMP_ID",
                   NO_PARAMETERS, error);
}

bool note_due_nights(sqlite3 *db, int64_t last_night, struct error *error)
{
    return note_new_records(db, error) &&
           sql_run(
               db,
               "INSERT OR IGNORE INTO nightly_nights (NIGHT, DUE)"
               " SELECT date(NIGHT, '1 day'), 'check' FROM nightly_nights"
               " WHERE LAST_DUMP_ID NOT NULL AND NIGHT < ?1 AND (DUE NOT NULL OR AS_OF NOT NULL)"
               " UNION SELECT ?1, 'check'",
               PARAMETERS(value_string(day_text(last_night).text)), error);
}

bool next_due_night(sqlite3 *db, int64_t last_night, struct due_night *night, struct error *error)
{
    const struct day_text ends[] = {day_text(night->day), day_text(last_night)};
    sqlite3_stmt *row =
        sql_prepare(db,
                    "SELECT strftime('%s', NIGHT), DUE = 'check' FROM nightly_nights"
                    " WHERE NIGHT > ?1 AND NIGHT <= ?2 AND DUE NOT NULL ORDER BY NIGHT",
                    PARAMETERS(value_string(ends[0].text), value_string(ends[1].text)), error);
    bool ok = true;
    *night = (struct due_night){0};
    if (sql_next(row, &ok, error))
        *night = (struct due_night){sqlite3_column_int64(row, 0) * SECOND_US,
                                    sqlite3_column_int(row, 1)};
    sqlite3_finalize(row);
    return ok;
}

bool note_checked(sqlite3 *db, int64_t day, const char *as_of, struct error *error)
{
    return sql_run(db, "UPDATE nightly_nights SET DUE = 'page', AS_OF = ?2 WHERE NIGHT = ?1",
                   PARAMETERS(value_string(day_text(day).text), value_string(as_of)), error);
}

bool note_finished(sqlite3 *db, int64_t day, struct error *error)
{
    return sql_run(
        db, "INSERT INTO nightly_nights (NIGHT) VALUES (?1) ON CONFLICT DO UPDATE SET DUE = NULL",
        PARAMETERS(value_string(day_text(day).text)), error);
}

// As in prune, days count back from the newest that is not in the future.
bool spare_unchecked(sqlite3 *db, int64_t *days, struct error *error)
{
    return sql_integer(
        db,
        "SELECT max(?1, 1 + julianday(max(NIGHT))"
        " - julianday(min(NIGHT) FILTER (WHERE DUE = 'check'))) FROM nightly_nights"
        " WHERE LAST_DUMP_ID NOT NULL AND NIGHT <= date('now', 'localtime', '1 day')",
        PARAMETERS(value_integer(*days)), days, error);
}
