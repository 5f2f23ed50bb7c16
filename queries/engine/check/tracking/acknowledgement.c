#include "queries/engine/check/tracking/acknowledgement.h"

#define TYPED_ID_SQL FINDING_ID_SQL("lower(?1)")
#define LAST_SIGHTING_SQL(id)                                                 \
    " FROM finding_sightings WHERE FINDING_ID = " id " AND SEVERITY NOT NULL" \
    " ORDER BY AS_OF DESC LIMIT 1"

static bool describe(sqlite3 *db, const char *id, sqlite3_str *what, struct error *error)
{
    sqlite3_stmt *row =
        sql_prepare(db,
                    "SELECT RULE, OBJECT, QMGR FROM (SELECT QMGR" LAST_SIGHTING_SQL(
                        TYPED_ID_SQL) "), tracked_findings WHERE FINDING_ID = " TYPED_ID_SQL,
                    PARAMETERS(value_string(id)), error);
    bool ok = true;
    const bool is_there = sql_next(row, &ok, error);
    if (is_there)
        sqlite3_str_appendf(what, "%s: %s on %s", sql_text(row, 0), sql_text(row, 1),
                            sql_text(row, 2));
    sqlite3_finalize(row);
    if (ok && !is_there) {
        error_set(error, "there is no finding '%s'", id);
        error_hint(error, "'smfq check --track' gives findings their ids, and"
                          " 'smfq report findings' lists them");
    }
    return is_there;
}

// It would not hold even for a rerun of the finding's last night.
static bool check_until(sqlite3 *db, const char *id, const char *until, struct error *error)
{
    int64_t is_past = 0;
    if (!sql_integer(db, "SELECT AS_OF >= ?2" LAST_SIGHTING_SQL(TYPED_ID_SQL),
                     PARAMETERS(value_string(id), value_string(until)), &is_past, error))
        return false;
    if (is_past) {
        error_set_usage(error, "--until has passed: %s has been seen since %s", id, until);
        error_hint(error, "--until is exclusive, and goes by the time of the data");
    }
    return !is_past;
}

bool acknowledge(sqlite3 *db, const char *id, const struct acknowledgement *acknowledgement,
                 sqlite3_str *what, struct error *error)
{
    return describe(db, id, what, error) && check_until(db, id, acknowledgement->until, error) &&
           sql_run(db,
                   "UPDATE finding_sizes SET ENDS_ACK = 0 WHERE FINDING_ID = " TYPED_ID_SQL ";"
                   "REPLACE INTO finding_acks SELECT FINDING_ID, SEVERITY, AS_OF, ?2, ?3, ?4,"
                   " datetime('now', 'localtime')" LAST_SIGHTING_SQL(TYPED_ID_SQL),
                   PARAMETERS(value_string(id), value_string(acknowledgement->until),
                              value_string(acknowledgement->note),
                              value_string(acknowledgement->who)),
                   error);
}

bool unacknowledge(sqlite3 *db, const char *id, sqlite3_str *what, struct error *error)
{
    if (!sql_run(db, "DELETE FROM finding_acks WHERE FINDING_ID = " TYPED_ID_SQL,
                 PARAMETERS(value_string(id)), error))
        return false;
    if (sqlite3_changes(db) == 0)
        return describe(db, id, what, error) && fail(error, "%s is not acknowledged", id);
    struct error ignored; // A rerun may have taken its only sighting away.
    describe(db, id, what, &ignored);
    return true;
}

// clang-format off
static const char list_sql[] =
    "SELECT FINDING_ID AS finding_id,"
    " CASE WHEN " ACK_HOLDS_SQL("newest") " THEN 'holds' WHEN newest >= UNTIL THEN 'expired'"
    " ELSE 'got worse' END AS state, RULE AS rule,"
    " (SELECT QMGR" LAST_SIGHTING_SQL("ack.FINDING_ID") ") AS qmgr, OBJECT AS object,"
    " SEVERITY AS severity, replace(UNTIL, ' 00:00:00', '') AS until, WHO AS who,"
    " MADE_AT AS made_at, NOTE AS note"
    " FROM finding_acks AS ack JOIN tracked_findings USING (FINDING_ID),"
    " (SELECT max(AS_OF) AS newest FROM tracked_checks)"
    " ORDER BY state <> 'holds', made_at DESC, finding_id";
// clang-format on

sqlite3_stmt *acknowledgements_list(sqlite3 *db, struct error *error)
{
    return sql_prepare(db, list_sql, NO_PARAMETERS, error);
}
