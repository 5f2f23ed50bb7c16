#include "schema/load/ledger.h"

#include "parsers/base/array.h"
#include "parsers/records/tables.h"

#include <stdlib.h>

static bool write_notice(struct ledger *ledger, struct notice *notice, struct error *error)
{
    const struct notice pending = *notice;
    notice->records = 0;
    return pending.records == 0 ||
           sql_run(ledger->db,
                   "INSERT INTO notices VALUES (?1, ?2, ?3, coalesce(?4 || ' ', '') || ?5, ?6)"
                   " ON CONFLICT DO UPDATE SET RECORDS = RECORDS + ?6",
                   PARAMETERS(value_integer(ledger->dump_id), value_integer(pending.type),
                              value_integer(pending.subtype),
                              value_string(pending.table ? pending.table->name : NULL),
                              value_string(pending.reason), value_integer(pending.records)),
                   error);
}

static bool add_notice(struct ledger *ledger, const struct record *record,
                       const struct table *table, const char *reason, struct error *error)
{
    const size_t hash = (size_t)record->type * 31 + (size_t)(record->subtype + 1) * 7 +
                        (table ? table_index(table) : 0);
    struct notice *notice = &ledger->notices[hash % COUNT_OF(ledger->notices)];
    if (notice->type != record->type || notice->subtype != record->subtype ||
        notice->reason != reason || notice->table != table) {
        if (!write_notice(ledger, notice, error))
            return false;
        *notice = (struct notice){record->type, record->subtype, reason, table, 0};
    }
    notice->records++;
    return true;
}

bool ledger_note(struct ledger *ledger, const struct record *record, const char *reason,
                 struct error *error)
{
    return add_notice(ledger, record, NULL, reason, error);
}

bool ledger_count(struct ledger *ledger, const struct record *record, struct error *error)
{
    static const char *const reasons[] = {
        [RECORD_OTHER_TYPE] = "not an MQ record",
        [RECORD_UNKNOWN_SUBTYPE] = "unknown subtype",
        [RECORD_OTHER_PRODUCT] = "not the layout of AMS or z/OS Connect: another product's",
    };
    ledger->tally.read++;
    if (record->status != RECORD_DECODABLE) {
        const bool is_marker =
            record->type == DUMP_HEADER_TYPE || record->type == DUMP_TRAILER_TYPE;
        ledger->tally.passed_over++;
        return add_notice(ledger, record, NULL,
                          is_marker ? "dump header or trailer" : reasons[record->status], error);
    }
    for (size_t i = 0; i < record->part_count; i++)
        if (record->parts[i].length > record->parts[i].table->known_length &&
            !add_notice(ledger, record, record->parts[i].table,
                        "section is longer than this smfq knows; its known fields are loaded",
                        error))
            return false;
    return true;
}

static void end_range(struct ledger *ledger)
{
    if (!ledger->repeated)
        ledger->repeated = sqlite3_str_new(NULL);
    if (ledger->last_repeated)
        sqlite3_str_appendf(ledger->repeated, ",[%lld,%lld]", (long long)ledger->first_repeated,
                            (long long)ledger->last_repeated);
    ledger->first_repeated = ledger->last_repeated = 0;
}

void ledger_repeat(struct ledger *ledger, int64_t record_id)
{
    ledger->tally.duplicates++;
    if (record_id >= ledger->first_repeated && record_id <= ledger->last_repeated)
        return;
    if (!ledger->last_repeated || record_id != ledger->last_repeated + 1) {
        end_range(ledger);
        ledger->first_repeated = record_id;
    }
    ledger->last_repeated = record_id;
}

bool ledger_unplaced(struct ledger *ledger, int64_t day, struct error *error)
{
    size_t at = ledger->unplaced_count;
    while (at > 0 && ledger->unplaced[at - 1].day != day)
        at--;
    if (at == 0) {
        if (!ARRAY_RESERVE(ledger->unplaced, ledger->unplaced_capacity, ledger->unplaced_count + 1))
            return fail_memory(error);
        at = ++ledger->unplaced_count;
        ledger->unplaced[at - 1] = (struct unplaced_day){.day = day};
    }
    ledger->unplaced[at - 1].records++;
    ledger->tally.unplaced++;
    return true;
}

// They are duplicates after all if the release that summarised them had loaded this very dump, and
// had not itself skipped any of it on a guess.
static const char was_loaded_sql[] =
    "UPDATE dumps AS new SET DUPLICATES = DUPLICATES + UNPLACED, UNPLACED = 0"
    " WHERE DUMP_ID = ?1 AND EXISTS (SELECT 1 FROM dumps AS old"
    "  WHERE old.REPEATED IS NULL AND old.TAKEN_BACK_AT IS NULL AND " IS_SAME_DUMP_SQL(
        "old",
        "new") "  AND NOT EXISTS (SELECT 1 FROM notices"
               "   WHERE DUMP_ID = old.DUMP_ID AND REASON GLOB 'skipped, since summaries*'))";

static const char unplaced_sql[] =
    "INSERT INTO problems SELECT ?1, NULL, NULL, printf('%,d record%s could not be placed: an older"
    " smfq summarised %s without noting which records it had; to reload that day, run ''smfq prune"
    " --day %s'' and load all of its dumps again', ?3, iif(?3 = 1, '', 's'), day, day)"
    " FROM dumps, (SELECT date(?2 * 86400, 'unixepoch') AS day)"
    " WHERE DUMP_ID = ?1 AND UNPLACED > 0";

static bool account_for_unplaced(struct ledger *ledger, struct error *error)
{
    const struct value id = value_integer(ledger->dump_id);
    bool ok =
        ledger->unplaced_count == 0 || sql_run(ledger->db, was_loaded_sql, PARAMETERS(id), error);
    for (size_t i = 0; ok && i < ledger->unplaced_count; i++)
        ok = sql_run(ledger->db, unplaced_sql,
                     PARAMETERS(id, value_integer(ledger->unplaced[i].day),
                                value_integer(ledger->unplaced[i].records)),
                     error);
    ledger->unplaced_count = 0;
    return ok;
}

bool ledger_end_dump(struct ledger *ledger, struct error *error)
{
    const struct tally tally = ledger->tally;
    for (size_t i = 0; i < COUNT_OF(ledger->notices); i++)
        if (!write_notice(ledger, &ledger->notices[i], error))
            return false;
    ledger->tally = (struct tally){0};
    end_range(ledger);
    const bool ok =
        (!sqlite3_str_errcode(ledger->repeated) || fail_memory(error)) &&
        sql_run(ledger->db,
                "UPDATE dumps SET (RECORDS_READ, RECORDS_STORED, DUPLICATES, PASSED_OVER, UNPLACED,"
                " REPEATED) = (?2, ?3, ?4, ?5, ?6, '[' || substr(?7, 2) || ']') WHERE DUMP_ID = ?1",
                PARAMETERS(value_integer(ledger->dump_id), value_integer(tally.read),
                           value_integer(tally.stored), value_integer(tally.duplicates),
                           value_integer(tally.passed_over), value_integer(tally.unplaced),
                           value_string(text_of(ledger->repeated))),
                error);
    sqlite3_str_reset(ledger->repeated);
    return ok && account_for_unplaced(ledger, error);
}

void ledger_close(struct ledger *ledger)
{
    text_free(ledger->repeated);
    free(ledger->unplaced);
}

bool ledger_begin_dump(struct ledger *ledger, const char *name, const char *form,
                       struct error *error)
{
    if (!ledger_end_dump(ledger, error) ||
        !sql_run(ledger->db,
                 "INSERT INTO dumps (LOADED_AT, NAME, FORM)"
                 " VALUES (datetime('now', 'localtime'), ?1, ?2)",
                 PARAMETERS(value_string(name), value_string(form)), error))
        return false;
    ledger->dump_id = sqlite3_last_insert_rowid(ledger->db);
    return true;
}

bool ledger_damage(struct ledger *ledger, uint64_t offset, uint64_t length, const char *reason,
                   struct error *error)
{
    return sql_run(ledger->db, "INSERT INTO problems VALUES (?1, ?2, ?3, ?4)",
                   PARAMETERS(value_integer(ledger->dump_id), value_integer((int64_t)offset),
                              value_integer((int64_t)length), value_string(reason)),
                   error);
}
