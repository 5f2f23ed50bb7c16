#include "queries/engine/check/rule_run.h"

#include "parsers/base/array.h"
#include "parsers/base/span.h"
#include "schema/shape.h"

#include <math.h>
#include <stdlib.h>

// The columns of the statement around a rule's SELECT. The dimensions come first, by number.
enum {
    OBJECT = FINDING_NAME_COUNT,
    MEMBERS,
    EVIDENCE,
    TOPIC,
    CAUSES,
    ADVICE,
    REPORT,
    TEXT_COUNT,
    BLAME = TEXT_COUNT,
    FIRST_SEEN,
    LAST_SEEN,
    BEGAN,
    SECS,
    SEVERITY,
    SIZE,
    WITNESS,
    COUNTED_IN,
    FIRST_IMPACT,
};

enum {
    MOST_WITNESSES = 16
};

// The finding that the rows in hand are about.
struct draft {
    sqlite3_str *texts[TEXT_COUNT];
    struct hit *hits;
    size_t hit_count, hit_capacity;
    struct hit worst;
    const struct blame_measure *measure;
    const struct table *counted_in;
    // Two traces may tell of the same loss, so each one's rows are added up apart.
    double impacts[MOST_WITNESSES][IMPACT_COUNT];
};

struct run {
    const struct check_request *request;
    const struct survey *survey;
    const struct rule *rule;
    struct tunings tunings;
    struct tuning tuning; // The one in hand.
    struct draft draft;
    struct harvest *harvest;
};

// The column's name if the rule gives it, else `otherwise`.
static const char *given(const struct outline *own, const char *name, const char *otherwise)
{
    const char *column = own->columns;
    for (size_t i = 0; i < own->column_count; i++, column += strlen(column) + 1)
        if (sqlite3_stricmp(column, name) == 0)
            return name;
    return otherwise;
}

static bool check_columns(const char *rule, const struct outline *own, struct error *error)
{
    static const char *const needed[] = {"qsg", "qmgr", "object", "stamp", "size", "evidence"};
    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        if (given(own, needed[i], NULL))
            continue;
        error_set(error, "%s: its SELECT gives no column '%s'", rule, needed[i]);
        error_hint(error, "a rule gives qsg, qmgr, object, stamp, size and evidence");
        return false;
    }
    return true;
}

// Several readings of one object may trip together, and they make one finding.
static const char evidence_of_all_measures[] =
    "group_concat(evidence, '. ') OVER (PARTITION BY qsg, qmgr, object, witness, began"
    " ORDER BY size DESC, setting ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)";

// Puts the rule's columns in a fixed order and its rows in order of object and time. What lives in
// a structure belongs to the group, so its members do not tell objects apart.
static char *ordered_select(const struct select_request *request, const struct outline *own,
                            struct error *error)
{
    if (!check_columns(request->name, own, error))
        return NULL;
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendall(sql, "SELECT NULL");
    for (int i = DIMENSION_NONE + 1; i < FINDING_NAME_COUNT; i++)
        if (i == DIMENSION_QMGR)
            sqlite3_str_appendf(sql, ", iif(qsg <> '' AND %s <> '', '', qmgr)",
                                given(own, "structure", "''"));
        else
            sqlite3_str_appendf(sql, ", coalesce(%s, '')", given(own, dimension_names[i], "NULL"));
    sqlite3_str_appendf(
        sql,
        ", object, qmgr, %s, %s, %s, %s, %s, %s, strftime('%%s', stamp),"
        " strftime('%%s', %s), strftime('%%s', %s), round(%s), %s, size, %s, %s",
        given(own, "setting", NULL) && given(own, "witness", NULL) ? evidence_of_all_measures
                                                                   : "evidence",
        given(own, "measure", "NULL"), given(own, "causes", "NULL"), given(own, "advice", "NULL"),
        given(own, "report", "NULL"), given(own, "blame", "NULL"),
        given(own, "last_stamp", "stamp"), given(own, "began", "NULL"), given(own, "secs", "NULL"),
        given(own, "severity", "NULL"), given(own, "witness", "0"),
        given(own, "counted_in", "NULL"));
    for (int i = 0; i < IMPACT_COUNT; i++)
        sqlite3_str_appendf(sql, ", %s", given(own, impact_names[i], "0"));
    sqlite3_str_appendf(sql, " FROM (\n%s\n) ORDER BY", request->select);
    for (int i = DIMENSION_QSG; i <= OBJECT; i++)
        sqlite3_str_appendf(sql, " %d,", i + 1);
    sqlite3_str_appendall(sql, " stamp, qmgr");
    char *select = sqlite3_str_finish(sql);
    return select || fail_memory(error) ? select : NULL;
}

static bool is_null(sqlite3_stmt *row, int column)
{
    return sqlite3_column_type(row, column) == SQLITE_NULL;
}

// Without `began` a record is taken to end its interval, and without `secs` that to be a quarter of
// an hour.
static int64_t start_of(sqlite3_stmt *row, int64_t last_seen)
{
    if (!is_null(row, BEGAN))
        return sqlite3_column_int64(row, BEGAN) * SECOND_US;
    const double secs = is_null(row, SECS) ? TOTALS_MINUTES * 60 : sqlite3_column_double(row, SECS);
    return last_seen - (secs > 0 && secs <= 366 * 24 * 3600 ? (int64_t)secs * SECOND_US : 0);
}

static bool read_hit(const struct rule *rule, sqlite3_stmt *row, struct hit *hit,
                     struct error *error)
{
    const char *severity = *sql_text(row, SEVERITY) ? sql_text(row, SEVERITY) : rule->severities;
    if (severity_named(severity) == SEVERITY_COUNT)
        return fail(error, "%s: '%s' is no severity; there are critical, warning, note and suspect",
                    rule->file.name, severity);
    if (is_null(row, FIRST_SEEN) || is_null(row, LAST_SEEN))
        return fail(error, "%s: the stamp that it gives for %s is not a time", rule->file.name,
                    sql_text(row, OBJECT));
    *hit = (struct hit){
        .first_seen = sqlite3_column_int64(row, FIRST_SEEN) * SECOND_US,
        .last_seen = sqlite3_column_int64(row, LAST_SEEN) * SECOND_US,
        .severity = severity_named(severity),
        .size = sqlite3_column_double(row, SIZE),
    };
    const int64_t start = start_of(row, hit->last_seen);
    hit->start = start < hit->first_seen ? start : hit->first_seen;
    return true;
}

// The first, unless the row names another; none for a name that the header lacks.
static const struct blame_measure *measure_of(const struct rule *rule, sqlite3_stmt *row)
{
    for (size_t i = 0; i < rule->measure_count; i++)
        if (is_null(row, BLAME) || strcmp(rule->measures[i].noun, sql_text(row, BLAME)) == 0)
            return &rule->measures[i];
    return NULL;
}

static void set_text(struct draft *draft, int column, const char *text)
{
    sqlite3_str_reset(draft->texts[column]);
    sqlite3_str_appendall(draft->texts[column], text);
}

// Keeps the list in alphabetical order.
static bool add_member(struct draft *draft, const char *member)
{
    const char *list = text_of(draft->texts[MEMBERS]);
    const char *place = list;
    char other[MEMBER_SIZE];
    for (const char *at = place; member_next(&at, other) && strcmp(other, member) < 0;)
        place = at;
    const int before = (int)(place - list);
    char *longer = sqlite3_mprintf("%.*s%s%s%s%s", before, list, before ? "," : "", member,
                                   !before && *place ? "," : "", place);
    if (longer)
        set_text(draft, MEMBERS, longer);
    sqlite3_free(longer);
    return longer != NULL;
}

static bool add_hit(const struct rule *rule, struct draft *draft, sqlite3_stmt *row, struct hit hit)
{
    if (!ARRAY_RESERVE(draft->hits, draft->hit_capacity, draft->hit_count + 1))
        return false;
    const bool is_first = draft->hit_count == 0;
    draft->hits[draft->hit_count++] = hit;
    for (int i = 0; is_first && i <= MEMBERS; i++)
        set_text(draft, i, i < MEMBERS ? sql_text(row, i) : "");
    if (is_first)
        memset(draft->impacts, 0, sizeof draft->impacts);
    double *impacts = draft->impacts[(unsigned)sqlite3_column_int(row, WITNESS) % MOST_WITNESSES];
    for (int i = 0; i < IMPACT_COUNT; i++)
        impacts[i] += fmax(sqlite3_column_double(row, FIRST_IMPACT + i), 0);
    if (is_first || hit.severity > draft->worst.severity ||
        (hit.severity == draft->worst.severity && hit.size > draft->worst.size)) {
        draft->worst = hit;
        draft->counted_in =
            is_null(row, COUNTED_IN) ? NULL : table_named(sql_text(row, COUNTED_IN));
        draft->measure = measure_of(rule, row);
        for (int i = EVIDENCE; i < TEXT_COUNT; i++)
            set_text(draft, i, sql_text(row, i));
    }
    const char *members = sql_text(row, MEMBERS);
    for (char member[MEMBER_SIZE]; member_next(&members, member);)
        if (!has_member(text_of(draft->texts[MEMBERS]), member) && !add_member(draft, member))
            return false;
    return true;
}

static bool is_about(const struct draft *draft, sqlite3_stmt *row)
{
    for (int i = DIMENSION_QSG; i <= OBJECT; i++)
        if (strcmp(text_of(draft->texts[i]), sql_text(row, i)) != 0)
            return false;
    return true;
}

static bool reap(struct harvest *harvest, const struct finding *finding, const struct hit *hits,
                 size_t hit_count)
{
    if (!harvest->has_turn) {
        // Names take less than the finding itself, and each hit makes one span at most.
        const size_t size = 2 * sizeof *finding + strlen(finding->evidence) +
                            strlen(finding->advice) + hit_count * sizeof *finding->spans;
        const enum holding holding = job_hold(harvest->job, size);
        harvest->has_turn = holding == JOB_HAS_TURN;
        if (holding == JOB_IS_DROPPED ||
            (harvest->has_turn && !findings_move(harvest->all, &harvest->held)))
            return false;
    }
    harvest->count++;
    return findings_add(harvest_findings(harvest), finding, hits, hit_count);
}

// Keeps the finding if its object has the tuning in hand, and else sees that its own gets a turn.
static bool finish_draft(struct run *run)
{
    struct draft *draft = &run->draft;
    const size_t hit_count = draft->hit_count;
    if (hit_count == 0)
        return true;
    draft->hit_count = 0;
    for (int i = 0; i < TEXT_COUNT; i++)
        if (sqlite3_str_errcode(draft->texts[i]))
            return false;
    const char *report = text_of(draft->texts[REPORT]);
    struct finding finding = {
        .rule = run->rule,
        .object = text_of(draft->texts[OBJECT]),
        .worst = draft->worst,
        .evidence = text_of(draft->texts[EVIDENCE]),
        .topic = text_of(draft->texts[TOPIC]),
        .causes = text_of(draft->texts[CAUSES]),
        .advice = text_of(draft->texts[ADVICE]),
        .report = *report ? report : run->rule->report,
        .measure = draft->measure,
        .counted_in = draft->counted_in,
    };
    for (int i = 0; i < FINDING_NAME_COUNT; i++)
        finding.names[i] = text_of(draft->texts[i == DIMENSION_QMGR ? MEMBERS : i]);
    for (int witness = 0; witness < MOST_WITNESSES; witness++)
        for (int i = 0; i < IMPACT_COUNT; i++)
            finding.impacts[i] = fmax(finding.impacts[i], draft->impacts[witness][i]);
    const struct tuning own = tuning_for(run->request->rulebook, run->survey, &finding);
    return tunings_equal(&own, &run->tuning) ? reap(run->harvest, &finding, draft->hits, hit_count)
                                             : tunings_add(&run->tunings, &own);
}

static bool run_tuned(struct run *run, struct error *error)
{
    if (!rule_may_trip(run->request, run->rule, &run->tuning))
        return true;
    sqlite3_stmt *rows = rule_prepare_finished(run->request, run->rule, run->rule->file.body,
                                               ordered_select, &run->tuning, error);
    bool ok = true;
    for (struct hit hit; sql_next(rows, &ok, error);)
        ok = read_hit(run->rule, rows, &hit, error) &&
             (((is_about(&run->draft, rows) || finish_draft(run)) &&
               add_hit(run->rule, &run->draft, rows, hit)) ||
              fail_memory(error));
    if (!ok && rows && sqlite3_errcode(run->request->db) == SQLITE_ERROR)
        error_prefix(error, run->rule->file.name);
    sqlite3_finalize(rows);
    return ok && (finish_draft(run) || fail_memory(error));
}

bool rule_run(const struct check_request *request, const struct survey *survey,
              const struct rule *rule, struct harvest *harvest, struct error *error)
{
    struct run run = {.request = request, .survey = survey, .rule = rule, .harvest = harvest};
    bool ok = tunings_start(&run.tunings, request->rulebook, rule) || fail_memory(error);
    for (int i = 0; i < TEXT_COUNT; i++)
        run.draft.texts[i] = sqlite3_str_new(NULL);
    for (size_t i = 0; ok && i < run.tunings.count; i++) {
        run.tuning = run.tunings.items[i];
        ok = run_tuned(&run, error);
    }
    for (int i = 0; i < TEXT_COUNT; i++)
        text_free(run.draft.texts[i]);
    free(run.draft.hits);
    free(run.tunings.items);
    return ok;
}
