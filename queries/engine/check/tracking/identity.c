#include "queries/engine/check/tracking/identity.h"

#include "parsers/records/tables.h"
#include "queries/engine/check/tracking/acknowledgement.h"
#include "schema/rollup/dynamic.h"

#include <stdio.h>

// Puts in `id` the stored finding that it stands for; false if there is none.
static bool look_up(struct tracker *tracker, char id[FINDING_ID_SIZE])
{
    sqlite3_stmt *row = tracker_run(
        tracker, "SELECT FINDING_ID FROM tracked_findings WHERE FINDING_ID = " FINDING_ID_SQL("?1"),
        id, NO_PARAMETERS);
    if (row)
        snprintf(id, FINDING_ID_SIZE, "%s", sql_text(row, 0));
    return row;
}

// ?1 takes over the history of ?2. A night on which either tripped is not clear.
static const char merge_sql[] =
    "DELETE FROM finding_sightings WHERE FINDING_ID = ?1 AND SEVERITY IS NULL AND AS_OF IN"
    " (SELECT AS_OF FROM finding_sightings WHERE FINDING_ID = ?2 AND SEVERITY NOT NULL);"
    "UPDATE OR IGNORE finding_sightings SET FINDING_ID = ?1 WHERE FINDING_ID = ?2;"
    "UPDATE OR IGNORE finding_sizes SET FINDING_ID = ?1 WHERE FINDING_ID = ?2;"
    "UPDATE OR IGNORE finding_acks SET FINDING_ID = ?1 WHERE FINDING_ID = ?2;"
    "UPDATE finding_aliases SET FINDING_ID = ?1 WHERE FINDING_ID = ?2;"
    "DELETE FROM finding_sightings WHERE FINDING_ID = ?2;"
    "DELETE FROM finding_sizes WHERE FINDING_ID = ?2;"
    "DELETE FROM finding_acks WHERE FINDING_ID = ?2;"
    "DELETE FROM tracked_findings WHERE FINDING_ID = ?2;"
    "REPLACE INTO finding_aliases VALUES (?2, ?1)";

// The stored finding `id` is now at the place of `moved`.
static void move(struct tracker *tracker, const char *id, const struct finding *moved)
{
    char there[FINDING_ID_SIZE];
    finding_make_id(moved, there);
    if (!look_up(tracker, there))
        tracker_run(tracker, "REPLACE INTO finding_aliases VALUES (?3, ?1)", id,
                    PARAMETERS(value_string(there)));
    else if (strcmp(there, id) != 0)
        tracker->ok = sql_run(tracker->request->db, merge_sql,
                              PARAMETERS(value_string(there), value_string(id)), tracker->error);
    tracker_run(tracker,
                "UPDATE tracked_findings SET OBJECT = ?3, QSG = ?4, QUEUE = ?5"
                " WHERE FINDING_ID = ?1",
                id,
                PARAMETERS(value_string(moved->object), value_string(moved->names[DIMENSION_QSG]),
                           value_string(moved->names[DIMENSION_QUEUE])));
}

// Those whose group none of their members has ever been in. The first of several that become one
// keeps its id, so the acknowledged come first, and then the oldest.
static const char strays_sql[] =
    "SELECT * FROM (SELECT f.*, (SELECT QMGR FROM finding_sightings"
    "   WHERE FINDING_ID = f.FINDING_ID ORDER BY AS_OF DESC LIMIT 1) AS members"
    "  FROM tracked_findings AS f) AS f"
    " WHERE (SELECT max(m.QSG = f.QSG) FROM qsg_membership AS m"
    "  WHERE instr(',' || members || ',', ',' || m.QMGR || ',')) = 0"
    " ORDER BY FINDING_ID NOT IN (SELECT FINDING_ID FROM finding_acks),"
    " (SELECT min(AS_OF) FROM finding_sightings WHERE FINDING_ID = f.FINDING_ID), members";

void regroup_findings(struct tracker *tracker)
{
    for (sqlite3_stmt *row = tracker_run(tracker, strays_sql, "", NO_PARAMETERS); row;
         row = tracker_next(tracker, row)) {
        struct finding finding = stored_finding(tracker, row);
        const char *members = sql_text(row, sqlite3_column_count(row) - 1);
        char first[MEMBER_SIZE];
        member_next(&(const char *){members}, first);
        const struct surveyed *qmgr = survey_find(tracker->results->survey, first);
        if (!finding.rule || !qmgr || strcmp(qmgr->qsg, finding.names[DIMENSION_QSG]) == 0)
            continue;
        finding.names[DIMENSION_QSG] = qmgr->qsg;
        finding.names[DIMENSION_QMGR] = members;
        move(tracker, finding.id, &finding);
    }
}

// What --fold dynamic calls the queue ?1 at the moment ?2.
static sqlite3_stmt *prepare_folding(struct tracker *tracker)
{
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendall(sql, "SELECT coalesce(" MODEL_SQL ", ");
    append_folded_name(sql, table_field(&wq_table, "BASE_NAME"), "t");
    sqlite3_str_appendall(sql, ") FROM (SELECT ?1 AS BASE_NAME, ?2 AS BEGAN_US) AS t");
    return sql_prepare_built(tracker->request->db, sql, tracker->error);
}

static void identify(struct tracker *tracker, struct finding *finding, const char *model)
{
    struct finding place = *finding;
    const char **names = place.names;
    if (strcmp(model, names[DIMENSION_QUEUE]) != 0) {
        place.object = strcmp(place.object, names[DIMENSION_QUEUE]) == 0 ? model : place.object;
        names[DIMENSION_QUEUE] = model;
        if (look_up(tracker, finding->id))
            move(tracker, finding->id, &place);
        finding_make_id(&place, finding->id);
    }
    if (!look_up(tracker, finding->id) && !finding->is_hidden)
        tracker_run(
            tracker,
            "INSERT INTO tracked_findings VALUES (?1, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)",
            finding->id,
            PARAMETERS(
                value_string(place.rule->file.name), value_string(place.object),
                value_string(names[DIMENSION_QSG]), value_string(names[DIMENSION_QUEUE]),
                value_string(names[DIMENSION_STRUCTURE]), value_string(names[DIMENSION_CHANNEL]),
                value_string(names[DIMENSION_APPLICATION]), value_string(names[DIMENSION_POOL]),
                value_string(names[DIMENSION_PAGESET])));
}

void identify_findings(struct tracker *tracker, struct findings *findings)
{
    sqlite3_stmt *folding = tracker->ok ? prepare_folding(tracker) : NULL;
    tracker->ok = folding != NULL;
    for (size_t i = 0; tracker->ok && i < findings->count; i++) {
        struct finding *finding = &findings->items[i];
        sqlite3_reset(folding);
        sql_bind(folding, 1, value_string(finding->names[DIMENSION_QUEUE]));
        sql_bind(folding, 2, value_integer(finding->worst.start));
        if (tracker_next(tracker, folding))
            identify(tracker, finding, sql_text(folding, 0));
    }
    sqlite3_finalize(folding);
}
