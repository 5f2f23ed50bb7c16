#include "queries/engine/check/tracking/absent.h"

#include "queries/engine/check/scope.h"
#include "queries/engine/check/tracking/acknowledgement.h"
#include "queries/engine/check/tracking/sighting.h"
#include "queries/engine/check/tracking/work.h"

#include <stdio.h>

// The hours are those of its run of nights. Format 2 kept none, so they also come from its times.
static struct habit habit_of(struct tracker *tracker, const char *id, sqlite3_stmt *sighting)
{
    struct habit habit = {sql_text(sighting, SIGHTING_AS_OF), sql_text(sighting, SIGHTING_MEMBERS),
                          0};
    for (sqlite3_stmt *row = tracker_run(
             tracker,
             "SELECT HOURS FROM finding_sightings LEFT JOIN finding_sizes USING (FINDING_ID, AS_OF)"
             " WHERE FINDING_ID = ?1 AND AS_OF BETWEEN date(?3, " REMEMBERED_SQL ") AND ?3"
             " ORDER BY AS_OF DESC",
             id, PARAMETERS(value_string(habit.as_of)));
         row && sqlite3_column_int(row, 0); row = tracker_next(tracker, row))
        habit.hours |= (uint32_t)sqlite3_column_int(row, 0);
    if (!habit.hours)
        habit.hours = hours_of((struct window){sighting_time(sighting, SIGHTING_BEGAN),
                                               sighting_time(sighting, SIGHTING_LAST_SEEN)});
    return habit;
}

static bool is_healthy(struct tracker *tracker, const struct finding *finding,
                       sqlite3_stmt *sighting, const char *as_of)
{
    return rule_tracks(finding->rule, "absence") ||
           was_at_work(tracker, finding, habit_of(tracker, finding->id, sighting), as_of);
}

static bool is_trace_still_off(const struct tracker *tracker, const struct finding *finding)
{
    const struct surveyed *qmgr =
        survey_find(tracker->results->survey, finding->names[DIMENSION_QMGR]);
    for (size_t i = 0; qmgr && rule_tracks(finding->rule, "absence") && i < TRACE_COUNT; i++)
        if (strcmp(traces[i]->name, finding->object) == 0)
            return !(qmgr->traces & trace_bit(traces[i]));
    return false;
}

// The copy in the list, or NULL if it is silenced.
static struct finding *add(struct tracker *tracker, const struct finding *draft,
                           struct findings *findings)
{
    if (!tracker->ok || draft->worst.severity == SEVERITY_COUNT ||
        is_silenced(tracker->request->rulebook, draft))
        return NULL;
    const size_t hit_count = draft->status == STATUS_RESOLVED ? 0 : 1;
    tracker->ok =
        findings_add(findings, draft, &draft->worst, hit_count) || fail_memory(tracker->error);
    struct finding *added = tracker->ok ? &findings->items[findings->count - 1] : NULL;
    if (added)
        memcpy(added->id, draft->id, FINDING_ID_SIZE);
    return added;
}

// As it was at its gravest, since it fades as its start leaves the rule's view.
static void carry_on(struct tracker *tracker, struct finding *draft, struct findings *findings)
{
    sqlite3_stmt *gravest = tracker_run(
        tracker,
        "SELECT SEVERITY, EVIDENCE FROM finding_sightings WHERE FINDING_ID = ?1 AND AS_OF < ?2"
        " AND BEGAN = datetime(?3, 'unixepoch')"
        " ORDER BY " SEVERITY_RANK_SQL("SEVERITY") " DESC, AS_OF LIMIT 1",
        draft->id, PARAMETERS(value_integer(draft->history.began / SECOND_US)));
    if (!gravest)
        return;
    const struct window checked = tracker->results->survey->extent.placed;
    draft->evidence = sql_text(gravest, 1);
    draft->worst = (struct hit){.start = draft->history.began,
                                .first_seen = checked.from,
                                .last_seen = checked.to,
                                .severity = severity_named(sql_text(gravest, 0))};
    struct finding *added = add(tracker, draft, findings);
    if (added)
        store_seen(tracker, &added, 1);
}

static void take_from_sighting(struct finding *draft, sqlite3_stmt *sighting)
{
    draft->worst.severity = severity_named(sql_text(sighting, SIGHTING_SEVERITY));
    draft->names[DIMENSION_QMGR] = sql_text(sighting, SIGHTING_MEMBERS);
    draft->evidence = sql_text(sighting, SIGHTING_EVIDENCE);
    draft->advice = draft->rule->advice;
    draft->report = draft->rule->report;
    draft->history.began = sighting_time(sighting, SIGHTING_BEGAN);
    draft->history.first_seen = sighting_time(sighting, SIGHTING_FIRST_SEEN);
    draft->history.last_seen = sighting_time(sighting, SIGHTING_LAST_SEEN);
}

void settle_absent(struct tracker *tracker, sqlite3_stmt *row, struct findings *findings)
{
    struct finding draft = stored_finding(tracker, row);
    if (!draft.rule)
        return;
    sqlite3_stmt *own = own_sighting(tracker, draft.id);
    if (own && !can_overrule(tracker, &draft, own))
        return;
    drop_sighting(tracker, draft.id);
    sqlite3_stmt *previous = previous_sighting(tracker, draft.id);
    if (!saw_it(previous) || !can_overrule(tracker, &draft, previous))
        return;
    take_from_sighting(&draft, previous);
    if (is_trace_still_off(tracker, &draft)) {
        carry_on(tracker, &draft, findings);
    } else if (is_healthy(tracker, &draft, previous, tracker->night.as_of)) {
        draft.status = STATUS_RESOLVED;
        store_clear(tracker, draft.id, draft.names[DIMENSION_QMGR], tracker->night.as_of);
        read_since(tracker, &draft);
        add(tracker, &draft, findings);
    }
}

// The next check after ?5 in which its rule judged all of its members, if none before that has a
// say on it.
static const char later_check_sql[] =
    "SELECT AS_OF FROM tracked_rules WHERE AS_OF > ?5 AND AS_OF < min(date(?2, '8 days'),"
    "  (SELECT coalesce(min(AS_OF), '9') FROM finding_sightings WHERE FINDING_ID = ?1 AND AS_OF > "
    "?2))"
    " AND instr(',' || ?3 || ',', ',' || QMGR || ',') AND instr(RULES, ' ' || ?4 || ' ')"
    " GROUP BY AS_OF HAVING count(*) > length(?3) - length(replace(?3, ',', '')) ORDER BY AS_OF";

void settle_later_nights(struct tracker *tracker, const struct finding *finding)
{
    const char *members = finding->names[DIMENSION_QMGR];
    char as_of[STAMP_SIZE];
    memcpy(as_of, tracker->night.as_of, STAMP_SIZE);
    for (sqlite3_stmt *later;
         (later =
              tracker_run(tracker, later_check_sql, finding->id,
                          PARAMETERS(value_string(members), value_string(finding->rule->file.name),
                                     value_string(as_of))));) {
        snprintf(as_of, sizeof as_of, "%s", sql_text(later, 0));
        sqlite3_stmt *own = own_sighting(tracker, finding->id);
        if (saw_it(own) && is_healthy(tracker, finding, own, as_of))
            store_clear(tracker, finding->id, members, as_of);
    }
}
