#include "queries/engine/select/store.h"

#include <stdio.h>

unsigned store_bit_of(const char *name)
{
    static const char *const prefixes[] = {
        [STORE_ROWS] = "",
        [STORE_TOTALS] = "packed_",
        [STORE_HOURLY] = "hourly_",
        [STORE_DAILY] = "daily_",
    };
    for (enum store store = STORE_ROWS; store <= STORE_DAILY; store++) {
        const size_t length = strlen(prefixes[store]);
        if (sqlite3_strnicmp(name, prefixes[store], (int)length) == 0 &&
            (store == STORE_TOTALS || table_named(name + length) ||
             sqlite3_stricmp(name + length, coverage_table.name) == 0))
            return 1U << store;
    }
    return 0;
}

bool find_lost_days(sqlite3 *db, unsigned store_bits, struct window window,
                    char text[LOST_DAYS_SIZE], struct error *error)
{
    const bool has_hours = store_bits >> STORE_HOURLY;
    *text = '\0';
    if (!store_bits || store_bits >> STORE_DAILY)
        return true;
    sqlite3_stmt *days = sql_prepare(
        db,
        "SELECT min(DATE), max(DATE) FROM summarised"
        " WHERE DATE >= date(?1 / 1000000, 'unixepoch') AND 1000000 * strftime('%s', DATE) < ?2"
        " AND (NOT ?3 OR DATE < (SELECT SINCE FROM horizons WHERE GRAIN = 'hourly'))",
        PARAMETERS(value_integer(window.from), value_integer(window.to), value_integer(has_hours)),
        error);
    bool ok = true;
    if (sql_next(days, &ok, error) && *sql_text(days, 0))
        snprintf(text, LOST_DAYS_SIZE, "from %s to %s only %ssummaries are kept", sql_text(days, 0),
                 sql_text(days, 1), has_hours ? "daily " : "");
    sqlite3_finalize(days);
    return ok;
}
