#include "schema/history/correction.h"

#include "schema/load/row.h"

#include <stdlib.h>

// An old pack read "|1716=4000|2784?". With a plan, its values have yet to be corrected.
static void repack(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    const struct row_plan *plan = sqlite3_user_data(context);
    const char *text = (const char *)sqlite3_value_text(arguments[0]);
    if (!text)
        return;
    sqlite3_str *pack = sqlite3_str_new(NULL);
    for (char *end; *text == '|'; text = end) {
        const uint16_t offset = (uint16_t)strtol(text + 1, &end, 10);
        const struct field *field = plan ? row_plan_packed_at(plan, offset) : NULL;
        const bool is_absent = *end != '=';
        end += *end != '\0';
        int64_t number = is_absent ? 0 : strtoll(end, &end, 10);
        number = field ? field_corrected(field, number) : number;
        if (is_absent || number != 0)
            sqlite3_str_appendf(pack, is_absent ? "%s?" : "%s%lld", pack_key(offset).text,
                                (long long)number);
    }
    if (sqlite3_str_errcode(pack))
        sqlite3_result_error_nomem(context);
    else
        sqlite3_result_text(context, text_of(pack), -1, SQLITE_TRANSIENT);
    text_free(pack);
}

// Format 1 held MQ 10's latch times as they were written.
bool add_repacking_functions(sqlite3 *db, int64_t old_version, struct error *error)
{
    struct row_plan *plan = old_version == 1 ? malloc(sizeof *plan) : NULL;
    if (old_version == 1 && !plan)
        return fail_memory(error);
    if (plan)
        row_plan_init(plan, &wtas_table);
    return (sqlite3_create_function_v2(db, "repacked_WTAS", 1, SQLITE_UTF8, plan, repack, NULL,
                                       NULL, free) == SQLITE_OK &&
            sqlite3_create_function(db, "repacked_WQ", 1, SQLITE_UTF8, NULL, repack, NULL, NULL) ==
                SQLITE_OK) ||
           fail_sql(db, error);
}
