#include "cmd/nightly/shrinkage.h"

#include "cmd/cli/message.h"
#include "cmd/nightly/nights.h"
#include "queries/engine/check/scope.h"
#include "queries/engine/check/tracking/tracker.h"

#include <stdio.h>

enum {
    MOST_NAMED = 6
};

// In these, ?1 is the night, ?2 its check and ?3 a queue manager. Four nights back, so that a long
// weekend hides nothing.
#define LATELY_SQL "date(?1, '-4 days')"

// clang-format off
static const char next_qmgr_sql[] =
    "SELECT min(QMGR) FROM nightly_nights JOIN tracked_rules USING (AS_OF)"
    " WHERE NIGHT BETWEEN " LATELY_SQL " AND ?1 AND QMGR > ?3";

// Each rule that ran lately and has not now, and whether it had not a week before either.
static const char lost_sql[] =
    "WITH ran AS (SELECT NIGHT, coalesce(RULES, '') AS rules FROM nightly_nights AS n"
    "  LEFT JOIN tracked_rules AS r ON r.AS_OF = n.AS_OF AND QMGR = ?3"
    "  WHERE NIGHT <= ?1 AND n.AS_OF NOT NULL AND NIGHT >= (SELECT min(NIGHT) FROM nightly_nights"
    "   JOIN tracked_rules USING (AS_OF) WHERE QMGR = ?3)),"
    " lost AS (SELECT DISTINCT value AS rule"
    "  FROM ran, json_each('[' || replace(json_quote(trim(rules)), ' ', '\",\"') || ']')"
    "  WHERE NIGHT >= min(" LATELY_SQL ", (SELECT max(NIGHT) FROM ran WHERE NIGHT < ?1)) AND value <> '')"
    " SELECT rule, max(NIGHT < ?1) FROM lost, ran"
    " WHERE NIGHT IN (?1, date(?1, '-7 days')) AND NOT instr(rules, ' ' || rule || ' ')"
    " GROUP BY rule HAVING max(NIGHT = ?1) ORDER BY rule";

// ?4 lists the rules on missing records.
static const char is_explained_sql[] =
    "SELECT " IS_DAY_OFF_SQL("?1", "?3")
    " OR EXISTS (SELECT 1 FROM calendar_days WHERE KIND = 'outage' AND DATE = ?1 AND ?3 GLOB QMGR)"
    " OR EXISTS (SELECT 1 FROM tracked_findings JOIN finding_sightings USING (FINDING_ID)"
    "  WHERE instr(?4, ' ' || RULE || ' ') AND AS_OF BETWEEN " LATELY_SQL " AND ?2 AND QMGR = ?3"
    "  AND SEVERITY IN ('warning', 'critical') AND SINCE >= date(" LATELY_SQL ", '-1 day'))"
    " OR (SELECT min(IS_IDLE) FROM coverage WHERE TABLE_NAME = 'QMST' AND QMGR = ?3"
    "  AND BEGAN_US + ENDED_US BETWEEN 2 * ?5 AND 2 * (?5 + 86400000000) - 1)";
// clang-format on

// Whether records may be missing without that being news: it was a day of rest, or a finding has
// said so.
static bool is_lack_explained(const struct checked_night *night, const char *qmgr,
                              int64_t *is_explained, struct error *error)
{
    const struct rulebook *rulebook = night->diagnosis->rulebook;
    sqlite3_str *rules = sqlite3_str_new(NULL);
    for (size_t i = 0; i < rulebook->count; i++)
        if (rule_tracks(&rulebook->rules[i], "absence"))
            sqlite3_str_appendf(rules, " %s ", rulebook->rules[i].file.name);
    const bool ok = sql_integer(
        night->db, is_explained_sql,
        PARAMETERS(value_string(night->day.text), value_string(night->as_of), value_string(qmgr),
                   value_string(text_of(rules)), value_integer(night->from)),
        is_explained, error);
    text_free(rules);
    return ok;
}

struct loss {
    sqlite3_str *rules, *named, *reasons;
    int64_t count;
};

// `remedy` may be NULL.
static void add_loss(struct loss *loss, const char *rule, const char *why, const char *remedy)
{
    const bool has_remedy = remedy && *remedy;
    char *reason =
        sqlite3_mprintf("%s.%s%s\n", why, has_remedy ? " Fix: " : "", has_remedy ? remedy : "");
    if (reason && !strstr(text_of(loss->reasons), reason))
        sqlite3_str_appendall(loss->reasons, reason);
    sqlite3_free(reason);
    sqlite3_str_appendf(loss->rules, " %s", rule);
    if (loss->count++ < MOST_NAMED)
        sqlite3_str_appendf(loss->named, "%s%s", loss->count > 1 ? ", " : "", rule);
}

// A baseline comes and goes with the holidays and lost nights of earlier weeks.
static bool find_losses(const struct checked_night *night, const char *qmgr, bool is_summarised,
                        struct loss *loss, struct error *error)
{
    const struct rulebook *rulebook = night->diagnosis->rulebook;
    int64_t is_explained = 0;
    bool ok = is_lack_explained(night, qmgr, &is_explained, error);
    sqlite3_stmt *rows =
        ok ? sql_prepare(night->db, lost_sql,
                         PARAMETERS(value_string(night->day.text), value_string(night->as_of),
                                    value_string(qmgr)),
                         error)
           : NULL;
    while (sql_next(rows, &ok, error)) {
        const struct rule *rule = rulebook_find(rulebook, sql_text(rows, 0));
        if (!rule) {
            add_loss(loss, sql_text(rows, 0), "The rule's file is gone", NULL);
            continue;
        }
        const struct outcome *outcome = &night->diagnosis->outcomes[rule - rulebook->rules];
        const bool is_usual = !is_summarised && (is_explained || sqlite3_column_int(rows, 1));
        if (!is_silenced_everywhere(rulebook, rule) && (rule->needs_baseline || is_usual))
            continue;
        if (outcome->reason && survey_find(&night->diagnosis->survey, qmgr))
            add_loss(loss, rule->file.name, outcome->reason, outcome->remedy);
        else
            add_loss(loss, rule->file.name, "It has no records", "Check that its dump has come");
    }
    sqlite3_finalize(rows);
    return ok;
}

static bool post_loss(const struct checked_night *night, const char *qmgr, bool is_summarised,
                      const struct loss *loss, struct error *error)
{
    char *topic = sqlite3_mprintf("%s %s:%s", qmgr, is_summarised ? night->day.text : "",
                                  text_of(loss->rules));
    char *headline = sqlite3_mprintf("checking has shrunk: %s rule%s cannot run on %s",
                                     grouped(loss->count).text, plural(loss->count), qmgr);
    char *detail =
        sqlite3_mprintf("%sNot checked on %s: %s%s.\n", text_of(loss->reasons), night->day.text,
                        text_of(loss->named), loss->count > MOST_NAMED ? " and more" : "");
    const bool ok =
        ((topic && headline && detail) || fail_memory(error)) &&
        post_notice(night->db, (struct notice){"rules", night->day.text, topic, headline, detail},
                    error);
    sqlite3_free(topic);
    sqlite3_free(headline);
    sqlite3_free(detail);
    return ok;
}

// Empty after the last.
static bool next_qmgr(const struct checked_night *night, char qmgr[MEMBER_SIZE],
                      struct error *error)
{
    bool ok = true;
    sqlite3_stmt *row = sql_prepare(
        night->db, next_qmgr_sql,
        PARAMETERS(value_string(night->day.text), value_null(), value_string(qmgr)), error);
    if (sql_next(row, &ok, error))
        snprintf(qmgr, MEMBER_SIZE, "%s", sql_text(row, 0));
    sqlite3_finalize(row);
    return ok;
}

bool post_lost_rules(const struct checked_night *night, struct error *error)
{
    char qmgr[MEMBER_SIZE] = "";
    int64_t horizon;
    bool ok = read_horizon(night->db, "detail", &horizon, error) && next_qmgr(night, qmgr, error);
    while (ok && *qmgr) {
        const bool is_summarised = night->from < horizon;
        struct loss loss = {sqlite3_str_new(NULL), sqlite3_str_new(NULL), sqlite3_str_new(NULL), 0};
        ok = find_losses(night, qmgr, is_summarised, &loss, error) &&
             (loss.count == 0 || post_loss(night, qmgr, is_summarised, &loss, error)) &&
             next_qmgr(night, qmgr, error);
        text_free(loss.rules);
        text_free(loss.named);
        text_free(loss.reasons);
    }
    return ok;
}

// It is news again when there are about ten times as many.
bool post_suspects(sqlite3 *db, int64_t night, struct error *error)
{
    int64_t count = 0;
    if (!sql_integer(db, "SELECT count(*) FROM records WHERE SPAN_US IS NULL AND " IS_NEW_SQL,
                     NO_PARAMETERS, &count, error))
        return false;
    char topic[32];
    char headline[128];
    snprintf(topic, sizeof topic, "suspects %zu", strlen(grouped(count).text));
    snprintf(headline, sizeof headline, "checking has shrunk: %s record%s cannot be placed in time",
             grouped(count).text, plural(count));
    return count == 0 ||
           post_notice(db,
                       (struct notice){"rules", day_text(night).text, topic, headline,
                                       "No rule sees a record whose time cannot be true.\n"
                                       "See: smfq report suspects\n"},
                       error);
}
