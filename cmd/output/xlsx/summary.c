#include "cmd/output/xlsx/summary.h"

#include "cmd/cli/message.h"
#include "cmd/output/xlsx/charts.h"
#include "cmd/text/width.h"
#include "schema/sql.h"

#include <math.h>

enum {
    COLUMNS = 1 + TOPIC_COUNT,
    COLUMN_WIDTH = 16,
    MOST_QMGRS = 20,
    MOST_LISTED = 8,
    ROWS_PER_CHART = 15,
};

struct pen {
    struct summary *summary;
    struct book *book;
    lxw_format *standings[STANDING_COUNT];
    sqlite3_str *text; // Of the next cell.
};

#define SAY(pen, ...) sqlite3_str_appendf((pen)->text, __VA_ARGS__)

static bool add_standings(struct pen *pen)
{
    static const lxw_color_t colours[STANDING_COUNT][2] = {
        {0x1d6b3f, 0xe7f5ec}, {0x52606e, 0xeceff3}, {0x52606e, 0xeceff3}, {0x52606e, 0xeceff3},
        {0x6b3fa0, 0xefe7f9}, {0x1d5f9e, 0xe2eefa}, {0x8a5200, 0xfff1d6}, {0xb3202f, 0xfde7e9},
    };
    for (size_t i = 0; i < STANDING_COUNT; i++) {
        lxw_format *format = pen->standings[i] = workbook_add_format(pen->book->workbook);
        if (!format)
            return false;
        format_set_font_color(format, colours[i][0]);
        format_set_bg_color(format, colours[i][1]);
        format_set_border(format, LXW_BORDER_THIN);
        format_set_border_color(format, LXW_COLOR_WHITE);
        format_set_align(format, LXW_ALIGN_VERTICAL_CENTER);
        format_set_text_wrap(format);
        if (i != STANDING_CLEAR)
            format_set_bold(format);
    }
    return true;
}

static void write_cell(struct pen *pen, size_t column, lxw_format *format)
{
    const struct place place = {pen->summary->sheet, pen->summary->row, column};
    book_write_text(pen->book, place, value_string(text_of(pen->text)), format);
    sqlite3_str_reset(pen->text);
}

// From that column to the last, and as tall as it needs. It ends the row.
static void write_paragraph(struct pen *pen, size_t column, lxw_format *format)
{
    lxw_worksheet *sheet = pen->summary->sheet;
    const lxw_row_t row = (lxw_row_t)pen->summary->row;
    const int width = width_of(text_of(pen->text), (size_t)sqlite3_str_length(pen->text));
    const double lines = ceil(1.05 * width / (double)((COLUMNS - column) * COLUMN_WIDTH));
    worksheet_set_row(sheet, row, LXW_DEF_ROW_HEIGHT * fmin(lines, 20) + 6, NULL);
    worksheet_merge_range(sheet, row, (lxw_col_t)column, row, COLUMNS - 1, "", format);
    write_cell(pen, column, format);
    pen->summary->row++;
}

static void write_scorecard(struct pen *pen, const struct briefing *briefing)
{
    for (size_t i = 0; i < COLUMNS; i++) {
        SAY(pen, "%s", i ? briefing->topics[i - 1].name : "Queue manager");
        write_cell(pen, i, pen->book->heading);
    }
    pen->summary->row++;
    for (size_t i = 0; i < briefing->qmgr_count && i < MOST_QMGRS; i++, pen->summary->row++) {
        SAY(pen, "%s", briefing->qmgrs[i].name);
        write_cell(pen, 0, pen->book->text);
        for (size_t topic = 0; topic < TOPIC_COUNT; topic++) {
            const struct score *score = &briefing->qmgrs[i].scores[topic];
            SAY(pen, "%s", standing_name(score->standing));
            if (score->findings > 0)
                SAY(pen, " (%d)", score->findings);
            else if (score->checked_rules > 0 && score->checked_rules < score->rules)
                SAY(pen, " (%d of %d)", score->checked_rules, score->rules);
            write_cell(pen, 1 + topic, pen->standings[score->standing]);
        }
    }
    SAY(pen, "In brackets: the number of findings, or how many of the rules could be checked.");
    if (briefing->qmgr_count > MOST_QMGRS)
        SAY(pen, " These are the worst %d of %d queue managers.", MOST_QMGRS,
            (int)briefing->qmgr_count);
    write_paragraph(pen, 0, pen->book->remark);
}

static void write_findings(struct pen *pen, const struct briefing *briefing)
{
    for (size_t i = 0; i < briefing->card_count && i < MOST_LISTED; i++) {
        const struct card *card = &briefing->cards[i];
        const char *status = status_names[card->finding->status];
        SAY(pen, "%s%s%s", standing_name(card->standing), status ? ", " : "", status);
        write_cell(pen, 0, pen->standings[card->standing]);
        SAY(pen, "%s%s Where: %s. %s %s", card->is_symptom ? "Symptom: " : "",
            card->finding->rule->file.question, card->place, card->when, card->evidence);
        write_paragraph(pen, 1, pen->book->prose);
        if (i == 0 && card->finding->status != STATUS_RESOLVED) {
            SAY(pen, "Fix: %s", card->finding->advice);
            write_paragraph(pen, 1, pen->book->prose);
        }
    }
    if (briefing->finding_count > MOST_LISTED)
        SAY(pen, "These are the first %d of %s findings. ", MOST_LISTED,
            grouped((int64_t)briefing->finding_count).text);
    SAY(pen, "The sheet findings says what to change and what was not checked. The sheet contents "
             "lists the reports.");
    write_paragraph(pen, 0, pen->book->remark);
}

static size_t place_among_wanted(const struct summary *summary, const char *report)
{
    size_t place = 0;
    while (place < summary->wanted_count && strcmp(summary->wanted[place], report) != 0)
        place++;
    return place;
}

static void want_charts(struct summary *summary, const struct briefing *briefing)
{
    for (size_t i = 0; i < briefing->card_count; i++) {
        const char *report = briefing->cards[i].report;
        const size_t place = place_among_wanted(summary, report);
        if (place == summary->wanted_count && place < SUMMARY_FINDINGS_CHARTS)
            snprintf(summary->wanted[summary->wanted_count++], sizeof *summary->wanted, "%s",
                     report);
    }
}

void summary_write(struct summary *summary, struct book *book,
                   const struct output_settings *settings, const struct briefing *briefing)
{
    struct pen pen = {.summary = summary, .book = book};
    summary->sheet = book_add_sheet(book, "Summary", "");
    if (!summary->sheet)
        return;
    if (!add_standings(&pen)) {
        book->failure = LXW_ERROR_MEMORY_MALLOC_FAILED;
        return;
    }
    worksheet_set_portrait(summary->sheet);
    worksheet_fit_to_pages(summary->sheet, 1, 1);
    worksheet_gridlines(summary->sheet, LXW_HIDE_ALL_GRIDLINES);
    worksheet_set_column(summary->sheet, 0, COLUMNS - 1, COLUMN_WIDTH, NULL);
    pen.text = sqlite3_str_new(NULL);
    SAY(&pen, "%s: %s", settings->title, briefing->dates);
    write_paragraph(&pen, 0, book->title);
    SAY(&pen, "%s", settings->description);
    write_paragraph(&pen, 0, book->remark);
    SAY(&pen, "%s", briefing->verdict);
    const bool is_alarm = briefing->standing == STANDING_NO_DATA;
    write_paragraph(&pen, 0, pen.standings[is_alarm ? STANDING_CRITICAL : briefing->standing]);
    summary->row++;
    if (briefing->qmgr_count > 0)
        write_scorecard(&pen, briefing);
    write_findings(&pen, briefing);
    text_free(pen.text);
    want_charts(summary, briefing);
}

void summary_offer_chart(struct summary *summary, struct book *book, const lxw_worksheet *source,
                         const struct series *series)
{
    const struct sheet *report = series->sheet;
    size_t place = place_among_wanted(summary, report->name);
    if (place == summary->wanted_count) {
        place += summary->other_count;
        if (place == SUMMARY_CHARTS || !sheet_directive(report, "draw", "summary"))
            return;
        summary->other_count++;
    }
    char title[160];
    snprintf(title, sizeof title, "%s (%s)", report->title ? report->title : report->name,
             report->columns[series->charts[0]].name);
    const struct place corner = {summary->sheet, summary->row + place / 2 * ROWS_PER_CHART,
                                 place % 2 * COLUMNS / 2};
    add_chart(book, source, series,
              (struct chart_plan){.corner = corner, .title = title, .is_small = true});
}
