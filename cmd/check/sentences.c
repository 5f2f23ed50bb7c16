#include "cmd/check/sentences.h"

#include "cmd/check/wording.h"
#include "cmd/cli/message.h"

static void append_list(sqlite3_str *out, const char *members)
{
    const char *separator = "";
    for (char member[MEMBER_SIZE]; member_next(&members, member); separator = ", ")
        sqlite3_str_appendf(out, "%s%s", separator, member);
}

void append_when(sqlite3_str *out, const struct finding *finding)
{
    const struct history *history = &finding->history;
    sqlite3_str_appendf(out, history->duration_secs > 0 ? "Seen from " : "Seen at ");
    append_minute(out, history->began);
    if (history->episodes > 1) {
        sqlite3_str_appendf(out, " to ");
        append_minute(out, history->last_seen);
        sqlite3_str_appendf(out, ", %s times", grouped(history->episodes).text);
    }
    if (history->duration_secs > 0) {
        sqlite3_str_appendf(out, ", for %s", time_span(1e6 * (double)history->duration_secs).text);
    }
    sqlite3_str_appendf(out, history->episodes > 1 ? " in all." : ".");
    if (finding_impact(finding) > 0)
        sqlite3_str_appendall(out, " ");
    append_impact(out, finding);
}

void append_place(sqlite3_str *out, const struct finding *finding)
{
    const char *structure = finding->names[DIMENSION_STRUCTURE];
    const char *qsg = finding->names[DIMENSION_QSG];
    sqlite3_str_appendf(out, "%s", finding->object);
    if (strcmp(finding->object, finding->names[DIMENSION_QMGR]) == 0 &&
        !*finding->names[DIMENSION_QUEUE] && !*finding->names[DIMENSION_APPLICATION] &&
        !*finding->names[DIMENSION_CHANNEL] && !*structure)
        return;
    if (*structure && *finding->names[DIMENSION_QUEUE])
        sqlite3_str_appendf(out, " in structure %s", structure);
    sqlite3_str_appendf(out, " on ");
    append_list(out, finding->names[DIMENSION_QMGR]);
    if (*qsg && *structure)
        sqlite3_str_appendf(out, " (%s)", qsg);
}

void append_status(sqlite3_str *out, const struct finding *finding)
{
    sqlite3_str_appendf(out, "%s: %s", finding->id, status_names[finding->status]);
    if (finding->status == STATUS_NEW)
        return;
    sqlite3_str_appendf(out, finding->status == STATUS_ONGOING ? " since " : "; it began on ");
    append_minute(out, finding->since);
}

static bool share_a_reason(const struct outcome *one, const struct outcome *other)
{
    return other->reason && strcmp(one->reason, other->reason) == 0 &&
           sqlite3_stricmp(one->unchecked_qmgrs, other->unchecked_qmgrs) == 0;
}

bool append_unchecked(sqlite3_str *out, const struct diagnosis *diagnosis,
                      const struct outcome *outcome, bool names_rules)
{
    if (!outcome->reason)
        return false;
    for (const struct outcome *other = diagnosis->outcomes; other < outcome; other++)
        if (share_a_reason(outcome, other))
            return false;
    sqlite3_str_appendf(out, "%s", outcome->reason);
    if (outcome->unchecked_qmgrs) {
        sqlite3_str_appendall(out, strpbrk(outcome->reason, ",.") ? " (" : " from ");
        append_list(out, outcome->unchecked_qmgrs);
        sqlite3_str_appendall(out, strpbrk(outcome->reason, ",.") ? ")" : "");
    }
    int count = 0;
    for (const struct outcome *other = outcome;
         other < diagnosis->outcomes + diagnosis->outcome_count; other++) {
        if (!share_a_reason(outcome, other))
            continue;
        if (names_rules)
            sqlite3_str_appendf(out, "%s%s", count ? ", " : ": ", other->rule->file.name);
        count++;
    }
    if (!names_rules)
        sqlite3_str_appendf(out, ": %d rule%s", count, plural(count));
    return true;
}

void append_tally(sqlite3_str *out, const struct diagnosis *diagnosis)
{
    const char *separator = "";
    for (enum severity severity = SEVERITY_COUNT; severity-- > 0;) {
        const int64_t count = count_findings(diagnosis, severity);
        const bool is_noun = severity == SEVERITY_WARNING || severity == SEVERITY_NOTE;
        if (count == 0)
            continue;
        sqlite3_str_appendf(out, "%s%s %s%s", separator, grouped(count).text,
                            severity_names[severity], is_noun ? plural(count) : "");
        separator = ", ";
    }
    if (!*separator)
        sqlite3_str_appendall(out, diagnosis->only_new ? "nothing new"
                                   : diagnosis->status_counts[STATUS_ACKNOWLEDGED]
                                       ? "no open findings"
                                       : "no findings");
    if (diagnosis->silenced_count > 0)
        sqlite3_str_appendf(out, " (%s silenced)", grouped(diagnosis->silenced_count).text);
    separator = "; ";
    for (enum status status = STATUS_NEW; status < STATUS_COUNT; status++) {
        if (diagnosis->status_counts[status] == 0)
            continue;
        sqlite3_str_appendf(out, "%s%s %s", separator,
                            grouped(diagnosis->status_counts[status]).text, status_names[status]);
        separator = ", ";
    }
}
