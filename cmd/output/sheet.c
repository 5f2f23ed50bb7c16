#include "cmd/output/sheet.h"

#include "cmd/text/number.h"
#include "parsers/base/amounts.h"
#include "queries/engine/model/model.h"
#include "queries/engine/sql/sql_file.h"

#include <math.h>

size_t sheet_find_column(const struct sheet *sheet, const char *name)
{
    for (size_t i = 0; name && i < sheet->column_count; i++)
        if (strcmp(sheet->columns[i].name, name) == 0)
            return i;
    return NO_COLUMN;
}

size_t sheet_rank_column(const struct sheet *sheet)
{
    size_t column = sheet_find_column(sheet, sheet->ranked_by);
    for (size_t i = 0; column == NO_COLUMN && i < sheet->column_count; i++)
        if (sheet->columns[i].is_charted)
            column = i;
    return column;
}

const char *sheet_directive(const struct sheet *sheet, const char *word, const char *second)
{
    const size_t length = strlen(second);
    for (size_t i = 0; sheet->header && i < sheet->header->directive_count; i++) {
        const struct directive *directive = &sheet->header->directives[i];
        if (strcmp(directive->word, word) == 0 && strcspn(directive->text, " \t") == length &&
            strncmp(directive->text, second, length) == 0)
            return directive->text + length + strspn(directive->text + length, " \t");
    }
    return NULL;
}

void append_with_unit(sqlite3_str *out, const struct column *column, const struct value *value,
                      int decimals)
{
    const struct unit *unit = unit_of(column->name);
    const double number = value_as_real(value);
    if (isfinite(number) && (unit->microseconds > 0 || (unit->bytes > 0 && fabs(number) >= 1000))) {
        sqlite3_str_appendf(out, "%s%s%s", number < 0 ? "-" : "",
                            (unit->bytes > 0 ? byte_size(fabs(number) * unit->bytes)
                                             : time_span(fabs(number) * unit->microseconds))
                                .text,
                            strstr(unit->suffix, "_per_sec") ? "/s" : "");
        return;
    }
    append_for_people(out, value, decimals);
    sqlite3_str_appendall(out, unit->symbol);
}

const char *column_unit(const struct column *column)
{
    return unit_of(column->name)->symbol;
}
