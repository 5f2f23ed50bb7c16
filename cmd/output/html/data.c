#include "cmd/output/html/data.h"

#include "cmd/output/rows.h"
#include "cmd/text/json.h"
#include "cmd/text/number.h"
#include "queries/engine/sql/sql_file.h"
#include "schema/sql.h"

#include <stdlib.h>
#include <zlib.h>

#define LARGEST_EXACT_IN_SCRIPTS (INT64_C(1) << 53)

enum {
    LONGEST_UNPACKED = 64 * 1024,
    PACKING_LEVEL = 3, // Higher ones take twice the time to save a tenth.
};

static void append_flag(sqlite3_str *out, const char *name, bool is_set)
{
    if (is_set)
        sqlite3_str_appendf(out, ",\"%s\":true", name);
}

// A column that is subtracted has the complement of its index.
static void append_terms(sqlite3_str *out, const char *name, const struct terms *terms)
{
    sqlite3_str_appendf(out, ",\"%s\":[", name);
    for (size_t i = 0; i < terms->count; i++)
        sqlite3_str_appendf(out, "%s%d", i ? "," : "",
                            terms->is_subtracted[i] ? ~(int)terms->columns[i]
                                                    : (int)terms->columns[i]);
    sqlite3_str_appendall(out, "]");
}

static void append_column(sqlite3_str *out, const struct column *column, const struct merge *merge)
{
    sqlite3_str_appendall(out, "{\"name\":");
    append_json_string(out, column->name);
    append_json_member(out, "meaning", value_string(column->meaning));
    append_json_member(out, "unit", value_string(column_unit(column)));
    append_flag(out, "isKey", column->role == ROLE_KEY);
    append_flag(out, "isCount", column->role == ROLE_COUNT);
    append_flag(out, "isMinor", column->is_minor);
    append_flag(out, "isFailure", column->is_failure);
    append_flag(out, "isCharted", column->is_charted);
    if (merge && merge->kind != MERGE_NONE)
        append_json_member(out, "merge", value_string(merge_names[merge->kind]));
    if (merge && merge->kind >= MERGE_MEAN) {
        append_json_member(out, "factor", value_real(merge->factor));
        append_terms(out, "over", &merge->over);
        append_terms(out, "under", &merge->under);
    }
    sqlite3_str_appendall(out, "}");
}

static void append_directives(sqlite3_str *out, const struct sql_file *header, const char *word)
{
    sqlite3_str_appendf(out, ",\"%s\":[", word);
    for (size_t i = 0, count = 0; header && i < header->directive_count; i++) {
        if (strcmp(header->directives[i].word, word) != 0)
            continue;
        sqlite3_str_appendall(out, count++ ? "," : "");
        append_json_string(out, header->directives[i].text);
    }
    sqlite3_str_appendall(out, "]");
}

void append_description(sqlite3_str *out, const struct excerpt *excerpt, const struct merge *merges,
                        bool is_top_only)
{
    const struct judge *judge = &excerpt->judge;
    const struct sheet *sheet = judge->sheet;
    sqlite3_str_appendall(out, "{\"name\":");
    append_json_string(out, sheet->name);
    append_json_member(out, "title", value_string(sheet->title));
    append_json_member(out, "criterion", value_string(judge_criterion(judge).text));
    if (judge->rank_column != NO_COLUMN)
        append_json_member(out, "rank", value_integer((int64_t)judge->rank_column));
    if (is_time_series(judge))
        append_json_member(out, "periodSecs", value_integer(sheet->period_secs));
    append_flag(out, "lowestIsWorst", sheet->lowest_is_worst);
    append_flag(out, "isDocumented", sheet->title);
    append_flag(out, "isOnlyCharted", sheet->use == SHEET_CHARTED);
    append_flag(out, "isTopOnly", is_top_only);
    append_flag(out, "merges", merges);
    append_flag(out, "isCut",
                excerpt->rows.count < excerpt->row_count ||
                    (sheet->wholes && sheet->wholes->has_more_objects));
    append_flag(out, "lacksObjects", sheet->wholes && sheet->wholes->lacks_objects);
    append_directives(out, sheet->header, "draw");
    append_directives(out, sheet->header, "who");
    sqlite3_str_appendall(out, ",\"columns\":[");
    for (size_t i = 0; i < sheet->column_count; i++) {
        sqlite3_str_appendall(out, i ? "," : "");
        append_column(out, &sheet->columns[i], merges ? &merges[i] : NULL);
    }
    sqlite3_str_appendall(out, "]}");
}

// An integer that a script would round goes as text.
static void append_cell(sqlite3_str *out, const struct value *value)
{
    const bool is_quoted =
        value->type == VALUE_INTEGER &&
        (value->integer > LARGEST_EXACT_IN_SCRIPTS || value->integer < -LARGEST_EXACT_IN_SCRIPTS);
    sqlite3_str_append(out, "\"", is_quoted);
    append_json(out, value);
    sqlite3_str_append(out, "\"", is_quoted);
}

// {"values":[each once],"indexes":[where each row has its value]}
static bool append_indexed(sqlite3_str *out, const struct row_list *list, size_t column)
{
    struct tally distinct = {.limit = list->count};
    bool ok = true;
    for (size_t i = 0; ok && i < list->count; i++)
        ok = tally_add(&distinct, value_hash(&list->rows[i][column], 0), 0);
    tally_finish(&distinct);
    sqlite3_str *indexes = sqlite3_str_new(NULL);
    sqlite3_str_appendall(out, "{\"values\":[");
    for (size_t i = 0, count = 0; ok && i < list->count; i++) {
        struct tallied *value = tally_find(&distinct, value_hash(&list->rows[i][column], 0));
        if (value->row_count++ == 0) {
            sqlite3_str_append(out, ",", count > 0);
            append_cell(out, &list->rows[i][column]);
            value->position = count++;
        }
        const struct value index = value_integer((int64_t)value->position);
        sqlite3_str_append(indexes, ",", i > 0);
        append_number(indexes, &index);
    }
    ok = ok && !sqlite3_str_errcode(indexes);
    sqlite3_str_appendf(out, "],\"indexes\":[%z]}", sqlite3_str_finish(indexes));
    tally_free(&distinct);
    return ok;
}

// A column is null if it is empty throughout, indexed if it has text, and otherwise an array.
static bool append_cells(sqlite3_str *out, const struct row_list *list, size_t column)
{
    bool has_any = false;
    for (size_t i = 0; i < list->count; i++) {
        if (list->rows[i][column].type == VALUE_TEXT)
            return append_indexed(out, list, column);
        has_any |= list->rows[i][column].type != VALUE_NULL;
    }
    for (size_t i = 0; has_any && i < list->count; i++) {
        sqlite3_str_appendchar(out, 1, i ? ',' : '[');
        append_cell(out, &list->rows[i][column]);
    }
    sqlite3_str_appendall(out, has_any ? "]" : "null");
    return true;
}

static bool append_list(sqlite3_str *out, const char *opening, struct value **rows, size_t count,
                        size_t column_count)
{
    const struct row_list list = {rows, count, 0};
    bool ok = true;
    sqlite3_str_appendf(out, "%s{\"count\":%lld,\"columns\":[", opening, (long long)count);
    for (size_t column = 0; ok && column < column_count; column++) {
        sqlite3_str_append(out, ",", column > 0);
        ok = append_cells(out, &list, column);
    }
    sqlite3_str_appendall(out, "]}");
    return ok;
}

// [rows, wholes, observed]
static bool append_lists(sqlite3_str *out, const struct excerpt *excerpt)
{
    const struct sheet *sheet = excerpt->judge.sheet;
    const struct wholes wholes = sheet->wholes ? *sheet->wholes : (struct wholes){0};
    const struct observed_time time =
        sheet->observed ? *sheet->observed : (struct observed_time){0};
    const bool ok =
        append_list(out, "[", excerpt->rows.rows, excerpt->rows.count, sheet->column_count) &&
        append_list(out, ",", wholes.rows, wholes.count, sheet->column_count) &&
        append_list(out, ",", time.rows, time.count, OBSERVED_COLUMN_COUNT);
    sqlite3_str_appendall(out, "]");
    return ok;
}

static void append_base64(sqlite3_str *out, const uint8_t *bytes, size_t count)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < count; at += 3) {
        const size_t taken = count - at < 3 ? count - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < taken; i++)
            bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        const char group[] = {digits[bits >> 18], digits[bits >> 12 & 63], digits[bits >> 6 & 63],
                              digits[bits & 63]};
        sqlite3_str_append(out, group, (int)taken + 1);
    }
}

static bool append_packed(sqlite3_str *out, const char *text, uLong length)
{
    uLong size = compressBound(length);
    uint8_t *bytes = malloc(size);
    const bool ok =
        bytes && compress2(bytes, &size, (const Bytef *)text, length, PACKING_LEVEL) == Z_OK;
    if (ok)
        append_base64(out, bytes, size);
    free(bytes);
    return ok;
}

bool append_rows(sqlite3_str *out, const struct excerpt *excerpt, bool may_pack)
{
    sqlite3_str *json = sqlite3_str_new(NULL);
    bool ok = append_lists(json, excerpt) && !sqlite3_str_errcode(json);
    const int length = sqlite3_str_length(json);
    const bool packs = may_pack && length > LONGEST_UNPACKED;
    sqlite3_str_appendf(out, "<script type=\"text/plain\" class=\"rows%s\">",
                        packs ? " packed" : "");
    if (packs)
        ok = ok && append_packed(out, text_of(json), (uLong)length);
    else
        sqlite3_str_appendall(out, text_of(json));
    sqlite3_str_appendall(out, "</script>");
    text_free(json);
    return ok;
}
