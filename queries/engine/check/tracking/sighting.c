#include "queries/engine/check/tracking/sighting.h"

#include "queries/engine/check/tracking/acknowledgement.h"
#include "queries/engine/check/tracking/work.h"

// Records that are missing for this long are news each time: a transfer has been lost.
#define LONG_ABSENCE_US (6 * HOUR_US)

#define SIGHTING_SQL                                                                              \
    "SELECT AS_OF, SEVERITY, QMGR, FILTERS, strftime('%s', BEGAN), strftime('%s', FIRST_SEEN),"   \
    " strftime('%s', LAST_SEEN), EVIDENCE, HOURS"                                                 \
    " FROM finding_sightings LEFT JOIN finding_sizes USING (FINDING_ID, AS_OF) WHERE FINDING_ID " \
    "= ?1"

sqlite3_stmt *own_sighting(struct tracker *tracker, const char *id)
{
    return tracker_run(tracker, SIGHTING_SQL " AND AS_OF = ?2", id, NO_PARAMETERS);
}

sqlite3_stmt *previous_sighting(struct tracker *tracker, const char *id)
{
    return tracker_run(tracker, SIGHTING_SQL " AND AS_OF < ?2 ORDER BY AS_OF DESC LIMIT 1", id,
                       NO_PARAMETERS);
}

bool saw_it(sqlite3_stmt *sighting)
{
    return sighting && *sql_text(sighting, SIGHTING_SEVERITY);
}

int64_t sighting_time(sqlite3_stmt *sighting, int column)
{
    return sqlite3_column_int64(sighting, column) * SECOND_US;
}

bool can_overrule(const struct tracker *tracker, const struct finding *finding,
                  sqlite3_stmt *sighting)
{
    const struct check_request *request = tracker->request;
    const struct outcome *outcome =
        &tracker->results->outcomes[finding->rule - request->rulebook->rules];
    return outcome_has_judged(outcome, tracker->results->survey,
                              sql_text(sighting, SIGHTING_MEMBERS)) &&
           (selection_holds_whole(request->selection, finding) ||
            strcmp(sql_text(sighting, SIGHTING_FILTERS), tracker->night.filters) == 0);
}

void read_since(struct tracker *tracker, struct finding *finding)
{
    sqlite3_stmt *first = tracker_run(
        tracker,
        "SELECT strftime('%s', SINCE), UTC_OFFSET_MINUTES FROM finding_sightings"
        " WHERE FINDING_ID = ?1 AND AS_OF <= ?2 AND AS_OF > coalesce((SELECT max(AS_OF)"
        " FROM finding_sightings WHERE FINDING_ID = ?1 AND AS_OF < ?2 AND SEVERITY IS NULL), '')"
        " ORDER BY AS_OF LIMIT 1",
        finding->id, NO_PARAMETERS);
    const bool is_known = first && sqlite3_column_type(first, 0) != SQLITE_NULL;
    finding->since = is_known ? sighting_time(first, 0) : finding->history.began;
    finding->since_offset_minutes = is_known && sqlite3_column_type(first, 1) != SQLITE_NULL
                                        ? sqlite3_column_int(first, 1)
                                        : UNKNOWN_OFFSET;
}

void drop_sighting(struct tracker *tracker, const char *id)
{
    tracker_run(tracker, "DELETE FROM finding_sightings WHERE FINDING_ID = ?1 AND AS_OF = ?2", id,
                NO_PARAMETERS);
    tracker_run(tracker, "DELETE FROM finding_sizes WHERE FINDING_ID = ?1 AND AS_OF = ?2", id,
                NO_PARAMETERS);
}

void store_clear(struct tracker *tracker, const char *id, const char *members, const char *as_of)
{
    tracker_run(tracker,
                "INSERT INTO finding_sightings (FINDING_ID, AS_OF, QMGR, FILTERS)"
                " VALUES (?1, ?3, ?4, ?5)",
                id,
                PARAMETERS(value_string(as_of), value_string(members),
                           value_string(tracker->night.filters)));
}

// All the findings of one id, added up.
struct bulk {
    uint32_t hours;
    double size, impacts[IMPACT_COUNT];
};

#define BULK_VALUES(bulk)                                                 \
    value_real((bulk)->size), value_real((bulk)->impacts[IMPACT_CPU_US]), \
        value_real((bulk)->impacts[IMPACT_WAIT_US]),                      \
        value_real((bulk)->impacts[IMPACT_FAILED_CALLS]),                 \
        value_real((bulk)->impacts[IMPACT_LOST_MESSAGES])

static void add_to_bulk(struct bulk *bulk, const struct finding *finding)
{
    for (size_t i = 0; i < finding->span_count; i++)
        bulk->hours |= hours_of(finding->spans[i]);
    bulk->size += finding->worst.size;
    for (size_t i = 0; i < IMPACT_COUNT; i++)
        bulk->impacts[i] += finding->impacts[i];
}

// It is measured against the check at which it was last news, or was acknowledged. Where those have
// no figures, the first that has stands in.
// clang-format off
static const char has_grown_sql[] =
    "SELECT 1 FROM (SELECT ?3 AS SIZE, ?4 AS EXTRA_CPU_US, ?5 AS EXTRA_WAIT_US,"
    "  ?6 AS FAILED_CALLS, ?7 AS LOST_MESSAGES) AS now, finding_sizes AS mark"
    " WHERE FINDING_ID = ?1 AND AS_OF = coalesce("
    "  (SELECT AS_OF FROM finding_sizes WHERE FINDING_ID = ?1 AND AS_OF <= ?2"
    "   AND (AS_OF < ?2 AND STATUS IN ('new', 'worse')"
    "    OR AS_OF = (SELECT AS_OF FROM finding_acks WHERE FINDING_ID = ?1))"
    "   ORDER BY AS_OF DESC LIMIT 1),"
    "  (SELECT min(AS_OF) FROM finding_sizes WHERE FINDING_ID = ?1 AND AS_OF < ?2))"
    " AND " OUTGROWS_SQL("now", "mark");

// The check just before counts however long ago it was.
static const char gravest_lately_sql[] =
    "SELECT SEVERITY FROM finding_sightings WHERE FINDING_ID = ?1 AND SEVERITY NOT NULL"
    " AND AS_OF < ?2 AND AS_OF >= min(date(?2, " REMEMBERED_SQL "),"
    "  (SELECT max(AS_OF) FROM tracked_checks WHERE AS_OF < ?2))"
    " ORDER BY " SEVERITY_RANK_SQL("SEVERITY") " DESC LIMIT 1";
// clang-format on

// Records that are still missing are missing for longer each night, which is no news.
static bool is_same_absence(const struct finding *finding, sqlite3_stmt *previous)
{
    return rule_tracks(finding->rule, "absence") && saw_it(previous) &&
           finding->worst.start < sighting_time(previous, SIGHTING_LAST_SEEN);
}

// A queue manager that rests at the same hours as on the night before has lost nothing.
static bool is_another_loss(const struct finding *finding, sqlite3_stmt *previous)
{
    const struct window time = {finding->worst.start, finding->worst.last_seen};
    const bool is_routine =
        saw_it(previous) && time.to - time.from < 18 * HOUR_US &&
        !(hours_of(time) & ~(uint32_t)sqlite3_column_int(previous, SIGHTING_HOURS));
    return rule_tracks(finding->rule, "absence") && time.to - time.from >= LONG_ABSENCE_US &&
           !is_same_absence(finding, previous) && !is_routine;
}

static enum status status_of(struct tracker *tracker, const struct finding *finding,
                             sqlite3_stmt *previous, bool has_grown)
{
    const enum severity severity = finding->worst.severity;
    sqlite3_stmt *lately = tracker_run(tracker, gravest_lately_sql, finding->id, NO_PARAMETERS);
    if (!lately || (severity == SEVERITY_CRITICAL && !saw_it(previous)))
        return STATUS_NEW;
    const char *known =
        severity == SEVERITY_CRITICAL ? sql_text(previous, SIGHTING_SEVERITY) : sql_text(lately, 0);
    if (has_grown || severity > severity_named(known))
        return STATUS_WORSE;
    return is_another_loss(finding, previous) ? STATUS_NEW : STATUS_ONGOING;
}

static struct value seconds(int64_t moment)
{
    return value_integer(moment / SECOND_US);
}

static void write_sighting(struct tracker *tracker, const struct finding *finding,
                           const struct bulk *bulk, bool ends_ack)
{
    const struct history *history = &finding->history;
    const int64_t since = finding->milder.intervals && finding->milder.began < history->began
                              ? finding->milder.began
                              : history->began;
    const int32_t offset = zone_offset(tracker->results->zones, finding, since);
    tracker_run(tracker,
                "REPLACE INTO finding_sightings VALUES (?1, ?2, ?3, ?4, ?5,"
                " datetime(?6, 'unixepoch'), datetime(?7, 'unixepoch'),"
                " datetime(?8, 'unixepoch'), datetime(?9, 'unixepoch'), ?10, ?11)",
                finding->id,
                PARAMETERS(value_string(severity_names[finding->worst.severity]),
                           value_string(finding->names[DIMENSION_QMGR]),
                           value_string(tracker->night.filters), seconds(since),
                           seconds(history->began), seconds(history->first_seen),
                           seconds(history->last_seen),
                           offset == UNKNOWN_OFFSET ? value_null() : value_integer(offset),
                           value_string(finding->evidence)));
    tracker_run(
        tracker,
        "REPLACE INTO finding_sizes VALUES (?1, ?2, NULL, ?3 AND EXISTS (SELECT 1"
        " FROM finding_acks WHERE FINDING_ID = ?1 AND AS_OF <= ?2), ?4, ?5, ?6, ?7, ?8, ?9)",
        finding->id,
        PARAMETERS(value_integer(ends_ack), value_integer(bulk->hours), BULK_VALUES(bulk)));
}

// A check with filters leaves alone what a wider one of the same night saw.
static bool may_replace(struct tracker *tracker, const struct finding *finding)
{
    sqlite3_stmt *own = own_sighting(tracker, finding->id);
    return !own || !*tracker->night.filters ||
           strcmp(sql_text(own, SIGHTING_FILTERS), tracker->night.filters) == 0 ||
           can_overrule(tracker, finding, own);
}

void store_seen(struct tracker *tracker, struct finding *const *findings, size_t count)
{
    const struct finding *gravest = findings[0];
    const char *id = gravest->id;
    struct bulk bulk = {0};
    for (size_t i = 0; i < count; i++)
        add_to_bulk(&bulk, findings[i]);
    sqlite3_stmt *previous = previous_sighting(tracker, id);
    // Late records may have made it outgrow the very figures that this run replaces.
    const bool has_grown =
        tracker_run(tracker,
                    "SELECT 1 FROM finding_sizes WHERE FINDING_ID = ?1 AND AS_OF = ?2 AND ENDS_ACK",
                    id, NO_PARAMETERS) ||
        (!is_same_absence(gravest, previous) &&
         tracker_run(tracker, has_grown_sql, id, PARAMETERS(BULK_VALUES(&bulk))));
    enum status status = status_of(tracker, gravest, previous, has_grown);
    const bool is_stored = may_replace(tracker, gravest);
    if (is_stored)
        write_sighting(tracker, gravest, &bulk, has_grown);
    sqlite3_stmt *ack = tracker_run(
        tracker,
        "SELECT NOTE FROM finding_acks AS ack WHERE FINDING_ID = ?1 AND " ACK_HOLDS_SQL("?2"), id,
        NO_PARAMETERS);
    status = ack ? STATUS_ACKNOWLEDGED : status;
    if (is_stored)
        tracker_run(tracker,
                    "UPDATE finding_sizes SET STATUS = ?3 WHERE FINDING_ID = ?1 AND AS_OF = ?2", id,
                    PARAMETERS(value_string(status_names[status])));
    for (size_t i = 0; tracker->ok && i < count; i++) {
        findings[i]->status = status;
        findings[i]->note = ack ? sqlite3_mprintf("%s", sql_text(ack, 0)) : NULL;
        tracker->ok = !ack || findings[i]->note || fail_memory(tracker->error);
        read_since(tracker, findings[i]);
    }
}
