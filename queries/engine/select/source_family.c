#include "queries/engine/select/source_family.h"

#include "parsers/records/tables.h"

#include <stdio.h>

enum {
    MAX_FAMILY_COLUMNS = 7
};

// clang-format off
static const struct family_column families[PACK_COUNT][MAX_FAMILY_COLUMNS] = {
    [PACK_CF] = {
        {"cf_calls", "count", "CF requests", .pattern = "CFCOUNT_%s", .is_count = true},
        {"sync_calls", "count", "Synchronous requests", .pattern = "CFSYNC_%s", .is_count = true},
        {"sync_us", "microseconds", "Their elapsed time", .pattern = "CFSYNC_%s_ET"},
        {"async_calls", "count", "Asynchronous requests", .pattern = "CFASYNC_%s",
         .is_count = true},
        {"async_us", "microseconds", "Their elapsed time", .pattern = "CFASYNC_%s_ET"},
        {"verb", "", "The MQ call, such as GET or CMIT", ROLLUP_KEY,
         .label_sql = "substr(f.column1, 1, instr(f.column1, '_') - 1)"},
        {"request", "", "The CF request, such as READLIST", ROLLUP_KEY,
         .label_sql = "substr(f.column1, instr(f.column1, '_') + 1)"},
    },
    [PACK_LATCHES] = {
        {"waits", "count", "Latch waits", .pattern = "LATCH_WAIT_COUNT_%s", .is_count = true},
        {"wait_us", "microseconds", "Time spent waiting", .pattern = "LATCH_WAIT_TIME_%s_US",
         .is_count = true},
        {"max_wait_us", "microseconds", "The longest single wait", ROLLUP_MAX,
         .pattern = "LONGEST_LATCH_%s_US"},
        {"latch_class", "", "The class of latch, from 1 to 32", ROLLUP_KEY,
         .label_sql = "CAST(f.column1 AS INTEGER)"},
    },
};
// clang-format on

const struct family_column *family_column_at(enum pack pack, int index)
{
    return index < MAX_FAMILY_COLUMNS && families[pack][index].name ? &families[pack][index] : NULL;
}

bool family_member_next(enum pack pack, const struct table *table, size_t *position,
                        struct family_member *member)
{
    const struct family_column *columns = families[pack];
    const size_t prefix = strcspn(columns[0].pattern, "%");
    while (*position < table->field_count) {
        const char *name = table->fields[(*position)++].column;
        if (strncmp(name, columns[0].pattern, prefix) != 0)
            continue;
        *member = (struct family_member){.label = name + prefix};
        for (size_t i = 0; i < MAX_FAMILY_MEASURES && columns[i].pattern; i++) {
            char column[64];
            sqlite3_snprintf(sizeof column, column, columns[i].pattern, member->label);
            member->offsets[member->measure_count++] = table_field(table, column)->offset;
        }
        return true;
    }
    return false;
}

int family_number(enum pack pack, const struct table *table)
{
    return pack == PACK_LATCHES ? 2 : table == &wtas_table;
}

void append_family_column(sqlite3_str *sql, enum pack pack, int index, bool is_portable)
{
    const struct family_column *column = &families[pack][index];
    if (column->label_sql) {
        sqlite3_str_appendall(sql, column->label_sql);
        return;
    }
    // The column of `f` has the measure's key, or by the shortcut its value.
    char key[32];
    char absent_key[64];
    snprintf(key, sizeof key, "f.column%d", index + 2);
    snprintf(absent_key, sizeof absent_key, "%s||'?'", key);
    if (is_portable)
        append_pack_value(sql, pack, key, absent_key);
    else
        sqlite3_str_appendf(sql, "CAST(%s AS INTEGER)", key);
    sqlite3_str_appendall(sql, pack == PACK_LATCHES && index > 0 ? " * 1.0" : "");
}

void append_family_join(sqlite3_str *sql, enum pack pack, const struct table *table,
                        bool is_portable)
{
    if (!is_portable) {
        sqlite3_str_appendf(sql, "\n  CROSS JOIN smfq_members(t.%s, %d) AS f", pack_columns[pack],
                            family_number(pack, table));
        return;
    }
    const struct family_column *columns = families[pack];
    const char *separator = "\n  CROSS JOIN (VALUES ";
    struct family_member member;
    for (size_t position = 0; family_member_next(pack, table, &position, &member);) {
        sqlite3_str_appendf(sql, "%s(%Q", separator, member.label);
        for (size_t i = 0; i < member.measure_count; i++)
            sqlite3_str_appendf(sql, ",'%s'", pack_key(member.offsets[i]).text);
        sqlite3_str_appendf(sql, ")");
        separator = ",";
    }
    sqlite3_str_appendf(sql, ") AS f\n    ON t.%s <> '' AND (0", pack_columns[pack]);
    for (int i = 0; i < MAX_FAMILY_COLUMNS; i++)
        if (columns[i].is_count)
            sqlite3_str_appendf(sql, " OR instr(t.%s, f.column%d) > instr(t.%s, f.column%d||'?')",
                                pack_columns[pack], i + 2, pack_columns[pack], i + 2);
    sqlite3_str_appendf(sql, ")");
}
