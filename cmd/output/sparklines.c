#include "cmd/output/sparklines.h"

#include "cmd/text/number.h"
#include "cmd/text/width.h"
#include "schema/sql.h"

#include <math.h>

enum {
    LEVELS = 8,
    MOST_MARKS = 48,
    FEWEST_MARKS = 8,
    ROOM_FOR_LABEL = 44,
};

static void write_marks(FILE *stream, const struct series *series, size_t chart, size_t line,
                        double top)
{
    static const char *const marks[LEVELS] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    for (size_t slot = 0; slot < series->slot_count; slot++) {
        const double value = series_value(series, chart, line, slot);
        const long level = value > 0 ? lround(value / top * (LEVELS - 1)) : 0;
        fputs(isnan(value) ? " " : marks[level], stream);
    }
}

static void write_chart(FILE *stream, const struct series *series, size_t chart, int width)
{
    const struct column *column = &series->sheet->columns[series->charts[chart]];
    double top = 0;
    for (size_t line = 0; line < series->line_count; line++)
        for (size_t slot = 0; slot < series->slot_count; slot++)
            top = fmax(top, series_value(series, chart, line, slot));
    if (top == 0)
        return;
    const struct value highest = value_real(top);
    sqlite3_str *scale = sqlite3_str_new(NULL);
    append_with_unit(scale, column, &highest, decimals_to_show(&highest));
    fprintf(stream, "\n%s over time, from 0 to %s\n", column->name, text_of(scale));
    text_free(scale);
    for (size_t line = 0; line < series->line_count; line++) {
        const char *label = series->lines[line].label;
        const bool fits =
            width == 0 || (int)series->slot_count + 2 + width_of(label, strlen(label)) <= width;
        write_marks(stream, series, chart, line, top);
        fprintf(stream, "%s%s\n", fits ? "  " : "\n  ", label);
    }
}

bool write_sparklines(FILE *stream, struct series *series, int width, struct error *error)
{
    const int room = width ? width - ROOM_FOR_LABEL : MOST_MARKS;
    if (room < FEWEST_MARKS)
        return true;
    if (!series_finish(series, room < MOST_MARKS ? (size_t)room : MOST_MARKS, error))
        return false;
    for (size_t chart = 0; series->slot_count > 0 && chart < series->chart_count; chart++)
        write_chart(stream, series, chart, width);
    return true;
}
