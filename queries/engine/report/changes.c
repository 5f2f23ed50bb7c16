#include "queries/engine/report/changes.h"

#define BASELINE "baseline_"
#define RATE "_per_sec"

// A comparison's own score ranks its rows, but stops at 200 and so cannot rank reports. Here a
// measure scores by the factor that it moved, and by how much of its report the row is.
static const char largest_text[] =
    "-- What changed most, across all the reports?\n"
    "-- subject Overview\n"
    "-- rank score\n"
    "-- key report The report, whose own sheet has the rest. It has at most three rows here,\n"
    "--   and of a group's members only the one that changed most.\n"
    "-- key object What the row is about.\n"
    "-- column measure The report's main level or main count, whichever changed more.\n"
    "-- column baseline The measure in the baseline window.\n"
    "-- column current The measure in the current window.\n"
    "-- column ratio Current over baseline.\n"
    "-- column seen_in Both windows, or only one.\n"
    "-- column score The factor by which the measure rose or fell, less 1, times the row's share\n"
    "--   of its report. From or to zero, a count has a factor of 10 and a level one of 2.\n"
    "-- column qsg The group of what the row is about, if it has one.\n"
    "-- column qmgr Its queue manager, if it has one.\n"
    "-- show measure baseline current ratio seen_in score\n"
    "WITH best AS (\n"
    "  SELECT *, max(share * (coalesce(1.0 * max(abs(old), abs(new)) / min(abs(old), abs(new)),\n"
    "                                  iif(old <> new, factor_from_zero, 1)) - 1)) AS score\n"
    "  FROM temp.changes GROUP BY report, position)\n"
    "SELECT report, object, measure, old AS baseline, new AS \"current\",\n"
    "  round(1.0 * new / old, 4) AS ratio, seen_in, round(score, 2) AS score, qsg, qmgr\n"
    "FROM (SELECT *, row_number() OVER (PARTITION BY report ORDER BY score DESC, position)\n"
    "      AS place FROM (SELECT *, max(score) FROM best\n"
    "        GROUP BY report, measure, qsg, iif(qsg <> '' AND qmgr <> '', replace(object, qmgr, "
    "''),\n"
    "                                           object))) AS placed\n"
    "WHERE place <= 3 AND round(score, 2) > 0\n"
    "ORDER BY placed.score DESC, report, place";

bool changes_begin(sqlite3 *db, struct error *error)
{
    return sql_run(db,
                   "CREATE TEMP TABLE changes (report, position, object, measure, old, new,"
                   " seen_in, factor_from_zero, share, qsg, qmgr)",
                   NO_PARAMETERS, error);
}

// The keys in a row of words. A number means little without its key's name: "pool 3".
static void append_object(sqlite3_str *sql, const struct report *comparison)
{
    sqlite3_str_appendall(sql, "trim(''");
    for (size_t i = 0; i < comparison->column_count; i++) {
        const char *key = comparison->columns[i].name;
        if (comparison->columns[i].role == REPORT_KEY)
            sqlite3_str_appendf(sql,
                                " || coalesce(iif(typeof(\"%w\") = 'text', ' ', ' %q ')"
                                " || nullif(\"%w\", ''), '')",
                                key, key, key);
    }
    sqlite3_str_appendall(sql, ")");
}

// A comparison shows its headline level and then its main count, where it has them.
struct main_measures {
    const char *level, *count;
};

static struct main_measures find_main_measures(const struct report *report,
                                               const struct report *comparison)
{
    struct main_measures found = {0};
    for (size_t i = 0; i < comparison->column_count; i++) {
        const struct report_column *column = &comparison->columns[i];
        if (column->is_minor || column->role == REPORT_KEY ||
            strncmp(column->name, BASELINE, strlen(BASELINE)) != 0)
            continue;
        const char *measure = column->name + strlen(BASELINE);
        char counted[128];
        sqlite3_snprintf(sizeof counted, counted, "%.*s", (int)(strlen(measure) - strlen(RATE)),
                         measure);
        const struct report_column *own =
            sqlite3_strglob("*" RATE, measure) == 0 ? report_column(report, counted) : NULL;
        *(own && own->role == REPORT_COUNT ? &found.count : &found.level) = measure;
    }
    return found;
}

static void append_share(sqlite3_str *sql, const char *measure, const char *whole)
{
    char *before = sqlite3_mprintf("coalesce(abs(\"" BASELINE "%w\"), 0)", measure);
    char *after = sqlite3_mprintf("coalesce(abs(\"current_%w\"), 0)", measure);
    sqlite3_str_appendf(sql, "1.0 * max(%s, %s) / max(%s(%s) OVER (), %s(%s) OVER ())", before,
                        after, whole, before, whole, after);
    sqlite3_free(before);
    sqlite3_free(after);
}

static void append_offer(sqlite3_str *sql, size_t number, const struct report *comparison,
                         const char *measure, const char *count)
{
    sqlite3_str_appendf(sql, "INSERT INTO temp.changes SELECT %Q, rowid, ", comparison->file.name);
    append_object(sql, comparison);
    sqlite3_str_appendf(sql, ", %Q, \"" BASELINE "%w\", \"current_%w\", seen_in, %d, ", measure,
                        measure, measure, measure == count ? 10 : 2);
    // Where nothing was counted, the largest level stands for the whole.
    sqlite3_str_appendall(sql, "coalesce(");
    append_share(sql, count ? count : measure, count ? "total" : "max");
    sqlite3_str_appendall(sql, ", ");
    append_share(sql, measure, "max");
    sqlite3_str_appendf(sql, "), %s, %s FROM temp.kept_%lld;",
                        report_column(comparison, "qsg") ? "qsg" : "NULL",
                        report_column(comparison, "qmgr") ? "qmgr" : "NULL", (long long)number);
}

bool changes_keep(sqlite3 *db, size_t number, const struct report *report,
                  const struct report *comparison, int64_t top, struct error *error)
{
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendf(sql, "CREATE TEMP TABLE kept_%lld AS SELECT * FROM (\n%s\n) LIMIT %lld;",
                        (long long)number, comparison->file.body, (long long)top);
    const struct main_measures measures = find_main_measures(report, comparison);
    if (measures.level)
        append_offer(sql, number, comparison, measures.level, measures.count);
    if (measures.count)
        append_offer(sql, number, comparison, measures.count, measures.count);
    return sql_run_built(db, sql, NO_PARAMETERS, error);
}

sqlite3_stmt *changes_kept(sqlite3 *db, size_t number, struct error *error)
{
    char select[64];
    sqlite3_snprintf(sizeof select, select, "SELECT * FROM temp.kept_%lld ORDER BY rowid",
                     (long long)number);
    return sql_prepare(db, select, NO_PARAMETERS, error);
}

const struct report *changes_report(struct library *library, struct error *error)
{
    static const char name[] = "largest-changes";
    return library_add(library, name, largest_text, error) ? library_find(library, name) : NULL;
}
