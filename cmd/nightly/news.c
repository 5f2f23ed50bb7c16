#include "cmd/nightly/news.h"

#include "cmd/check/sentences.h"
#include "cmd/check/wording.h"
#include "cmd/text/utf8.h"
#include "queries/engine/check/tracking/acknowledgement.h"
#include "queries/engine/check/tracking/sighting.h"

// In these two, ?1 is the finding, ?2 the check, ?3 its night and ?4 the severity.
// A night may be checked again, or after those that followed it. What was news then or since is no
// news now, unless this is worse, or is critical and has been clear in between.
// clang-format off
static const char is_known_sql[] =
    "SELECT max(" SEVERITY_RANK_SQL("told.SEVERITY") " >= " SEVERITY_RANK_SQL("?4")
    "  AND " OUTGROWS_SQL("now", "told") " IS NOT 1)"
    " FROM finding_sizes AS now, nightly_news AS told"
    " WHERE FINDING_ID = ?1 AND AS_OF = ?2 AND TOPIC = ?1"
    " AND ?3 BETWEEN date(NIGHT, " REMEMBERED_SQL ") AND NIGHT"
    " AND (?4 <> 'critical' OR NOT EXISTS (SELECT 1 FROM finding_sightings WHERE FINDING_ID = ?1"
    "  AND SEVERITY IS NULL AND AS_OF BETWEEN ?2 AND NIGHT))";

static const char add_finding_sql[] =
    "INSERT INTO nightly_news SELECT NULL, ?3, 'finding', ?1, 'waiting', ?4, ?5, ?6, ?7, ?8,"
    " SIZE, EXTRA_CPU_US, EXTRA_WAIT_US, FAILED_CALLS, LOST_MESSAGES"
    " FROM finding_sizes WHERE FINDING_ID = ?1 AND AS_OF = ?2";

static const char was_sql[] =
    "SELECT date(AS_OF), EVIDENCE FROM finding_sightings"
    " LEFT JOIN finding_sizes USING (FINDING_ID, AS_OF)"
    " WHERE FINDING_ID = ?1 AND AS_OF < ?2 AND SEVERITY NOT NULL"
    " ORDER BY STATUS IN ('new', 'worse') DESC, AS_OF DESC LIMIT 1";
// clang-format on

// A mail's text in the making. Names may hold anything, so it is made safe line by line.
struct writing {
    sqlite3_str *line, *text;
};

// The line gets the label, unless it is empty.
static void end_line(struct writing *writing, const char *label)
{
    const struct value line = value_string(text_of(writing->line));
    if (line.length > 0) {
        sqlite3_str_appendall(writing->text, label);
        append_printable(writing->text, &line);
        sqlite3_str_appendall(writing->text, "\n");
    }
    sqlite3_str_reset(writing->line);
}

static bool say_what_it_was(const struct checked_night *night, const struct finding *finding,
                            struct writing *writing, struct error *error)
{
    bool ok = true;
    sqlite3_stmt *row =
        sql_prepare(night->db, was_sql,
                    PARAMETERS(value_string(finding->id), value_string(night->as_of)), error);
    if (sql_next(row, &ok, error))
        sqlite3_str_appendf(writing->line, "%s: %s.", sql_text(row, 0), sql_text(row, 1));
    sqlite3_finalize(row);
    end_line(writing, "On ");
    return ok;
}

// What it is, what it cost and what to do come first. Lines are not wrapped: a phone does that.
static bool describe(const struct checked_night *night, const struct finding *finding,
                     struct writing *writing, struct error *error)
{
    sqlite3_str *line = writing->line;
    sqlite3_str_appendf(line, "%s ", finding->rule->file.question);
    append_when(line, finding);
    if (finding->cause)
        sqlite3_str_appendf(line, " It is a symptom of %s.", finding->cause->file.name);
    end_line(writing, "");
    sqlite3_str_appendall(line, finding->advice);
    end_line(writing, "Fix: ");
    append_evidence(line, finding);
    end_line(writing, "");
    if (finding->status == STATUS_WORSE && !say_what_it_was(night, finding, writing, error))
        return false;
    append_command(line, finding, night->arguments);
    end_line(writing, "See: ");
    append_status(line, finding);
    end_line(writing, "Finding ");
    return true;
}

static void append_headline(sqlite3_str *out, const struct finding *finding, bool is_brief)
{
    sqlite3_str_appendf(
        out, "%s, %s: %s: ", finding->worst.severity == SEVERITY_CRITICAL ? "CRITICAL" : "WARNING",
        status_names[finding->status], finding->rule->file.name);
    append_place(out, finding);
    if (is_brief)
        sqlite3_str_appendf(out, ", a symptom of %s", finding->cause->file.name);
}

static void append_subject(sqlite3_str *out, const struct finding *finding)
{
    sqlite3_str_appendf(out, "%s%s %s: %s", severity_names[finding->worst.severity],
                        finding->status == STATUS_WORSE ? ", worse," : "", finding->rule->file.name,
                        finding->object);
    const char *home = finding->names[finding_is_shared(finding) ? DIMENSION_QSG : DIMENSION_QMGR];
    if (*home && strcmp(home, finding->object) != 0)
        sqlite3_str_appendf(out, " on %s", home);
}

static bool post(const struct checked_night *night, const struct finding *finding, bool is_brief,
                 sqlite3_stmt *insert, struct error *error)
{
    sqlite3_str *subject = sqlite3_str_new(NULL);
    sqlite3_str *headline = sqlite3_str_new(NULL);
    struct writing detail = {sqlite3_str_new(NULL), sqlite3_str_new(NULL)};
    append_subject(subject, finding);
    append_headline(headline, finding, is_brief);
    const bool ok =
        (is_brief || describe(night, finding, &detail, error)) &&
        sql_repeat(insert,
                   PARAMETERS(value_string(finding->id), value_string(night->as_of),
                              value_string(night->day.text),
                              value_string(severity_names[finding->worst.severity]),
                              value_string(text_of(subject)), value_string(text_of(headline)),
                              value_string(is_brief ? NULL : text_of(detail.text)),
                              value_real(finding_impact(finding))),
                   NULL, error);
    text_free(subject);
    text_free(headline);
    text_free(detail.line);
    text_free(detail.text);
    return ok;
}

// Unsent news that late records have disproved, such as a silence.
static const char withdraw_sql[] =
    "DELETE FROM nightly_news WHERE NIGHT = ?1 AND KIND = 'finding' AND STATE <> 'told'"
    " AND NOT EXISTS (SELECT 1 FROM finding_sightings WHERE AS_OF = ?2"
    "  AND FINDING_ID = " FINDING_ID_SQL("TOPIC") " AND SEVERITY IN ('warning', 'critical'))";

bool post_findings(const struct checked_night *night, struct error *error)
{
    const struct findings *findings = &night->diagnosis->findings;
    const struct value day = value_string(night->day.text);
    const struct value as_of = value_string(night->as_of);
    sqlite3_stmt *known = sql_prepare(night->db, is_known_sql, NO_PARAMETERS, error);
    sqlite3_stmt *insert =
        known ? sql_prepare(night->db, add_finding_sql, NO_PARAMETERS, error) : NULL;
    bool ok = insert && sql_run(night->db, withdraw_sql, PARAMETERS(day, as_of), error);
    int posted_cause = -1; // The severity of the last finding that is no symptom, if it was posted.
    for (const struct finding *finding = findings->items;
         ok && finding < findings->items + findings->count; finding++) {
        const enum severity severity = finding->worst.severity;
        int64_t is_known = finding->status > STATUS_WORSE || severity < SEVERITY_WARNING;
        ok = is_known || sql_repeat(known,
                                    PARAMETERS(value_string(finding->id), as_of, day,
                                               value_string(severity_names[severity])),
                                    &is_known, error);
        if (!finding->cause)
            posted_cause = is_known ? -1 : (int)severity;
        if (ok && !is_known)
            ok = post(night, finding, finding->cause && (int)severity <= posted_cause, insert,
                      error);
    }
    sqlite3_finalize(known);
    sqlite3_finalize(insert);
    return ok;
}

bool post_notice(sqlite3 *db, struct notice notice, struct error *error)
{
    return sql_run(
        db,
        "INSERT INTO nightly_news (NIGHT, KIND, TOPIC, STATE, SEVERITY, SUBJECT, HEADLINE, DETAIL)"
        " SELECT ?1, ?2, ?3, 'waiting', 'warning', ?4, upper(substr(?4, 1, 1)) || substr(?4, 2), ?5"
        " WHERE NOT EXISTS (SELECT 1 FROM nightly_news"
        "  WHERE TOPIC = ?3 AND NIGHT >= date(?1, " REMEMBERED_SQL "))",
        PARAMETERS(value_string(notice.night), value_string(notice.kind),
                   value_string(notice.topic), value_string(notice.headline),
                   value_string(notice.detail)),
        error);
}
