// One page that works offline. Each sheet goes out as soon as it ends, as data for the scripts.
#include "cmd/cli/message.h"
#include "cmd/output/html/data.h"
#include "cmd/output/html/findings.h"
#include "cmd/output/html/markup.h"
#include "cmd/output/html/members.h"
#include "cmd/output/html/scorecard.h"
#include "cmd/output/html/waterfall.h"
#include "cmd/output/writer.h"
#include "cmd/text/number.h"
#include "parsers/base/embedded.h"
#include "schema/sql.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    PREVIEW_ROWS = 50,
};

extern const struct embedded_set page_files;
enum {
    FILE_STYLE,
    FILE_SCRIPT,
};

struct page {
    bool has_head;
    struct members members;
    struct anchor subject, report; // Of the sheet before.
    // The time that the page covers, by the periods of its finest time series.
    struct window span;
    int64_t finest_secs;
    // Of the current sheet:
    struct excerpt excerpt;
    struct merge *merges;
    bool adds_up;
    size_t qmgr_column, qsg_column;
};

static void forget_sheet(struct page *page)
{
    excerpt_free(&page->excerpt);
    free(page->merges);
    page->merges = NULL;
}

static bool begin(struct output *output, struct error *error)
{
    struct page *page = output->state;
    const struct sheet *sheet = output->sheet;
    forget_sheet(page);
    page->qmgr_column = sheet_find_column(sheet, "qmgr");
    page->qsg_column = sheet_find_column(sheet, "qsg");
    page->merges = calloc(sheet->column_count, sizeof *page->merges);
    if (!page->merges)
        return fail_memory(error);
    const char *unclear = NULL;
    page->adds_up = merges_read(sheet, page->merges, &unclear) && output_adds_up(output);
    if (unclear && output_adds_up(output))
        warn("%s: cannot follow 'merge %s', so the page will not add its periods up", sheet->name,
             unclear);
    excerpt_start(&page->excerpt, judge_of(sheet, &output->suspects),
                  output_room(output, sheet->column_count));
    return true;
}

static bool row(struct output *output, const struct value *values, struct error *error)
{
    struct page *page = output->state;
    const struct value qmgr =
        page->qmgr_column == NO_COLUMN ? value_null() : values[page->qmgr_column];
    const struct value qsg =
        page->qsg_column == NO_COLUMN ? value_null() : values[page->qsg_column];
    return (members_add(&page->members, qmgr, qsg) || fail_memory(error)) &&
           excerpt_add(&page->excerpt, values, error);
}

// From the start of a time series' first period to the start of its last; else empty, with `from`
// after `to`.
static struct window starts_of(const struct excerpt *excerpt)
{
    struct window starts = {INT64_MAX, INT64_MIN};
    int64_t moment;
    for (size_t i = 0; is_time_series(&excerpt->judge) && i < excerpt->rows.count; i++) {
        if (!moment_of_value(&excerpt->rows.rows[i][excerpt->judge.period_column], &moment))
            continue;
        starts.from = moment < starts.from ? moment : starts.from;
        starts.to = moment > starts.to ? moment : starts.to;
    }
    return starts;
}

static void widen_span(struct page *page, struct window starts, int64_t period_secs)
{
    const int64_t secs = period_secs == PERIOD_UNKNOWN ? HOUR_US / SECOND_US : period_secs;
    if (starts.from > starts.to || (page->finest_secs && secs > page->finest_secs))
        return;
    const struct window own = {starts.from, starts.to + secs * SECOND_US};
    if (secs != page->finest_secs)
        page->span = own;
    page->finest_secs = secs;
    page->span.from = own.from < page->span.from ? own.from : page->span.from;
    page->span.to = own.to > page->span.to ? own.to : page->span.to;
}

struct dates {
    char text[2 * STAMP_SIZE];
};

static struct dates dates_of(struct window starts)
{
    struct dates dates = {""};
    if (starts.from <= starts.to)
        format_date(starts.from, dates.text);
    if (starts.from <= starts.to && starts.from / DAY_US != starts.to / DAY_US) {
        memcpy(dates.text + DATE_LENGTH, " to ", sizeof " to ");
        format_date(starts.to, dates.text + strlen(dates.text));
    }
    return dates;
}

static void append_head(sqlite3_str *out, const struct output_settings *settings,
                        const struct sheet *first, const char *dates)
{
    const char *title = settings->title ? settings->title : "IBM MQ for z/OS report";
    const char *name = first && !settings->many_sheets ? first->name : "";
    append_filled(out,
                  "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                  "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
                  "<link rel=\"icon\" href=\"data:,\"><title>$$$$$</title>\n",
                  dates, *dates ? ": " : "", title, *name ? ", " : "", name);
    sqlite3_str_appendf(out, "<style>\n%s</style></head>\n<body%s><header>",
                        page_files.files[FILE_STYLE].text,
                        settings->is_document ? " class=\"document\"" : "");
    if (first && first->briefing)
        sqlite3_str_appendall(out, "<a class=\"skip\" href=\"#findings\">Skip to the findings</a>");
    if (!settings->is_document)
        sqlite3_str_appendall(out, "<a class=\"skip\" href=\"#reports\">Skip to the reports</a>");
    append_filled(out, "<h1>$ <span class=\"dates\">$</span></h1>", title, dates);
    append_element(out, "p", "note", settings->description);
    sqlite3_str_appendall(out, "</header>\n<main>");
    if (first && first->briefing)
        append_briefing(out, first->briefing, settings);
    sqlite3_str_appendall(out, "<section id=\"reports\">");
}

// For where scripts do not run. They replace it.
static void append_preview(sqlite3_str *out, const struct excerpt *excerpt, size_t most_rows)
{
    const struct sheet *sheet = excerpt->judge.sheet;
    const size_t count = excerpt->rows.count < most_rows ? excerpt->rows.count : most_rows;
    if (count == 0)
        return;
    sqlite3_str_appendall(out, "<div class=\"scroller\"><table class=\"rows\"><tr>");
    for (size_t i = 0; i < sheet->column_count; i++)
        append_filled(out, "<th>$", sheet->columns[i].name);
    for (size_t row = 0; row < count; row++) {
        for (size_t i = 0; i < sheet->column_count; i++) {
            sqlite3_str_appendall(out, i ? "<td>" : "\n<tr><td>");
            append_html(out, &excerpt->rows.rows[row][i]);
        }
    }
    sqlite3_str_appendall(out, "</table></div>");
}

static void append_remark(sqlite3_str *out, const char *remark)
{
    if (!remark || !*remark)
        return;
    sqlite3_str_appendf(out, "<p class=\"note remark\">%c", toupper((unsigned char)*remark));
    append_filled(out, "$</p>", remark + 1);
}

// The statements of one query share a name, so all but the first are numbered.
static struct anchor id_of_sheet(struct output *output)
{
    struct page *page = output->state;
    const struct anchor id = anchor_of("report", output->sheet->name);
    const bool is_repeat = strcmp(id.text, page->report.text) == 0;
    page->report = id;
    return is_repeat ? anchor_of(id.text, grouped((int64_t)output->sheet_count + 1).text) : id;
}

// Ends the report's element.
static bool append_data(sqlite3_str *out, const struct output *output)
{
    const struct page *page = output->state;
    sqlite3_str_appendall(out, "<script type=\"application/json\" class=\"description\">");
    append_description(out, &page->excerpt, page->adds_up ? page->merges : NULL,
                       output->settings.is_top_only);
    sqlite3_str_appendall(out, "</script>\n");
    // Unpacking goes on after the page has loaded, and a document may be printed at that moment.
    const bool ok = append_rows(out, &page->excerpt, !output->settings.is_document);
    sqlite3_str_appendall(out, "</details>\n");
    return ok;
}

static bool append_report(sqlite3_str *out, struct output *output, const char *remark)
{
    struct page *page = output->state;
    const struct sheet *sheet = output->sheet;
    const struct anchor subject = anchor_of("subject", sheet->subject);
    if (sheet->subject && strcmp(subject.text, page->subject.text) != 0)
        append_filled(out, "<h2 id=\"$\">$</h2>\n", subject.text, sheet->subject);
    page->subject = subject;
    const char *title = sheet->title && *sheet->title ? sheet->title : sheet->name;
    if (output->row_count == 0) {
        append_filled(out,
                      "<div class=\"report empty\" id=\"$\"><p>$ <span class=\"rule\">$</span></p>",
                      id_of_sheet(output).text, title, sheet->name);
        append_remark(out, remark ? remark : "no rows.");
        sqlite3_str_appendall(out, "</div>\n");
        return true;
    }
    const bool leads = !sheet->briefing && (!output->settings.many_sheets || !output->sheet_count);
    append_filled(out,
                  "<details class=\"report\" id=\"$\"$><summary>$ <span class=\"rule\">$</span>"
                  "</summary><div class=\"body\">",
                  id_of_sheet(output).text,
                  leads || sheet_directive(sheet, "draw", "summary") ? " open" : "", title,
                  sheet->name);
    sqlite3_str_appendall(out, "<p class=\"note\">Open this file in a browser that runs scripts "
                               "to see the whole report.</p>");
    append_preview(out, &page->excerpt, leads ? PREVIEW_ROWS : 0);
    sqlite3_str_appendall(out, "</div>");
    append_remark(out, remark);
    return append_data(out, output);
}

// A document says what a sheet is in its own words, so the sheet has no title to click.
static bool append_exhibit(sqlite3_str *out, struct output *output)
{
    const struct page *page = output->state;
    const struct sheet *sheet = output->sheet;
    const bool is_for_card = sheet->use == SHEET_FOR_CARD;
    append_filled(
        out, "<details class=\"report\" id=\"$\" $><summary hidden>$</summary><div class=\"body\">",
        is_for_card ? anchor_of("rows", sheet->subject).text : id_of_sheet(output).text,
        is_for_card ? "hidden" : "open", sheet->title);
    append_preview(out, &page->excerpt, sheet->use == SHEET_LISTED ? PREVIEW_ROWS : 0);
    sqlite3_str_appendall(out, "</div>");
    return append_data(out, output);
}

// True only once. A document's head comes with its title.
static bool lacks_head(struct output *output)
{
    struct page *page = output->state;
    const bool had_head = page->has_head || output->settings.is_document;
    page->has_head = true;
    return !had_head;
}

// Frees the text.
static bool write_out(struct output *output, sqlite3_str *text, bool ok, struct error *error)
{
    ok = ok && !sqlite3_str_errcode(text);
    fputs(text_of(text), output->file.stream);
    text_free(text);
    return ok || fail_memory(error);
}

static bool end(struct output *output, const char *remark, struct error *error)
{
    struct page *page = output->state;
    if (!excerpt_finish(&page->excerpt, error))
        return false;
    sqlite3_str *out = sqlite3_str_new(NULL);
    const struct briefing *briefing = output->sheet->briefing;
    const struct window starts = starts_of(&page->excerpt);
    widen_span(page, starts, output->sheet->period_secs);
    if (lacks_head(output))
        append_head(out, &output->settings, output->sheet,
                    briefing ? briefing->dates : dates_of(starts).text);
    const bool ok = output->settings.is_document ? append_exhibit(out, output)
                                                 : append_report(out, output, remark);
    forget_sheet(page);
    return write_out(output, out, ok, error);
}

static bool passage(struct output *output, const struct passage *passage, struct error *error)
{
    struct output_settings settings = output->settings;
    sqlite3_str *out = sqlite3_str_new(NULL);
    if (lacks_head(output))
        append_head(out, &settings, NULL, "");
    switch (passage->kind) {
    case PASSAGE_TITLE:
        settings.title = passage->text;
        append_head(out, &settings, NULL, passage->label);
        break;
    case PASSAGE_SECTION:
        append_filled(out, "<h2>$</h2>\n", passage->text);
        break;
    case PASSAGE_HEADING:
        append_filled(out, "<h3>$</h3>\n", passage->text);
        break;
    case PASSAGE_PARAGRAPH:
        append_filled(out, "<p>$</p>\n", passage->text);
        break;
    case PASSAGE_WATERFALL:
        append_waterfall(out, (const struct waterfall *)passage);
        break;
    case PASSAGE_FACT:
        append_filled(out, "<p class=\"fact\"><strong>$:</strong> $</p>\n", passage->label,
                      passage->text);
        break;
    case PASSAGE_COMMAND:
        append_filled(out, "<code class=\"command\" data-label=\"$\">$</code>\n", passage->label,
                      passage->text);
        break;
    case PASSAGE_VERDICT:
        append_verdict(out, passage->briefing);
        break;
    case PASSAGE_SCORECARD:
        append_scorecard(out, passage->briefing, &settings);
        break;
    case PASSAGE_CARDS:
        append_cards(out, passage->briefing);
        break;
    }
    return write_out(output, out, true, error);
}

static bool finish(struct output *output, struct error *error)
{
    const struct page *page = output->state;
    sqlite3_str *out = sqlite3_str_new(NULL);
    if (lacks_head(output))
        append_head(out, &output->settings, NULL, "");
    sqlite3_str_appendall(
        out, "</section></main>\n<footer class=\"note\">Written by smfq " SMFQ_VERSION
             ".</footer>\n<script type=\"application/json\" id=\"page\">{\"members\":");
    append_members(out, &page->members);
    if (page->finest_secs)
        sqlite3_str_appendf(out, ",\"span\":{\"from\":%lld,\"to\":%lld}",
                            (long long)(page->span.from / SECOND_US),
                            (long long)(page->span.to / SECOND_US));
    sqlite3_str_appendf(out, "}</script>\n<script type=\"module\">\n%s</script>\n</body></html>\n",
                        page_files.files[FILE_SCRIPT].text);
    return write_out(output, out, true, error);
}

static void release(struct output *output)
{
    struct page *page = output->state;
    forget_sheet(page);
    members_free(&page->members);
}

const struct writer html_writer = {
    .state_size = sizeof(struct page),
    .begin = begin,
    .row = row,
    .end = end,
    .passage = passage,
    .finish = finish,
    .release = release,
};
