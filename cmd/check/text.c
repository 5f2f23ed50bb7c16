#include "cmd/check/text.h"

#include "cmd/check/sentences.h"
#include "cmd/check/wording.h"
#include "cmd/cli/message.h"
#include "cmd/output/whole_file.h"
#include "cmd/text/utf8.h"
#include "cmd/text/width.h"
#include "schema/sql.h"

#include <stdlib.h>

enum {
    WIDEST = 100,  // Longer lines are hard to read.
    MARGIN = 10,   // Where a finding's text starts, past its severity.
    LABEL = 6,     // "Fix:  "
    MOST_ALIKE = 3 // Findings of one rule, severity and status that are shown without --wide.
};

#define BOLD "\033[1m"
#define DIM "\033[2m"

struct page {
    FILE *stream;
    int width;
    bool has_colour, is_wide;
    const struct arguments *arguments;
    sqlite3_str *text; // The paragraph in the making.
};

#define SAY(page, ...) sqlite3_str_appendf((page)->text, __VA_ARGS__)

static void print_styled(const struct page *page, const char *style, const char *text, int length)
{
    const bool is_styled = page->has_colour && *style;
    fprintf(page->stream, "%s%.*s%s", is_styled ? style : "", length, text,
            is_styled ? "\033[0m" : "");
}

static void print_label(const struct page *page, int indent, const char *style, const char *label,
                        int width)
{
    fprintf(page->stream, "%*s", indent, "");
    print_styled(page, style, label, (int)strlen(label));
    fprintf(page->stream, "%*s", width ? width - (int)strlen(label) : 0, "");
}

// Ends the paragraph, whose first line has been started up to `indent`. A width of 0 is no limit.
static void print_paragraph(const struct page *page, int indent, int width, const char *style)
{
    const struct value raw = value_string(text_of(page->text));
    sqlite3_str *printable = sqlite3_str_new(NULL);
    append_printable(printable, &raw);
    for (const char *rest = text_of(printable); *rest;) {
        const size_t length = width ? line_length(rest, width - indent, ' ') : strlen(rest);
        print_styled(page, style, rest, (int)length);
        rest += length + strspn(rest + length, " ");
        fprintf(page->stream, "\n%*s", *rest ? indent : 0, "");
    }
    text_free(printable);
    sqlite3_str_reset(page->text);
}

static void print_indented(const struct page *page, int indent, const char *style)
{
    fprintf(page->stream, "%*s", indent, "");
    print_paragraph(page, indent, page->width, style);
}

static void print_fix(const struct page *page, int indent, const char *advice)
{
    print_label(page, indent, DIM, "Fix:", LABEL);
    SAY(page, "%s", advice);
    print_paragraph(page, indent + LABEL, page->width, "");
}

// On one line whatever its length, so that it can be copied.
static void print_command(const struct page *page, int indent, const char *label)
{
    if (sqlite3_str_length(page->text) == 0)
        return;
    print_label(page, indent, DIM, label, LABEL);
    print_paragraph(page, 0, 0, "");
}

static void print_heading(const struct page *page, int indent, const struct finding *finding)
{
    static const char *const styles[SEVERITY_COUNT] = {"\033[35m", "\033[36m", "\033[1;33m",
                                                       "\033[1;31m"};
    static const char *const labels[SEVERITY_COUNT] = {"suspect", "note", "WARNING", "CRITICAL"};
    const enum severity severity = finding->worst.severity;
    if (finding->status == STATUS_RESOLVED)
        print_label(page, indent, "\033[32m", "resolved", MARGIN);
    else if (finding->status == STATUS_ACKNOWLEDGED)
        print_label(page, indent, DIM, severity_names[severity], MARGIN);
    else
        print_label(page, indent, styles[severity], labels[severity], MARGIN);
    // A symptom is where its cause is, so its heading is shorter.
    SAY(page, "%s: ", finding->rule->file.name);
    if (finding->cause)
        SAY(page, "%s", finding->object);
    else
        append_place(page->text, finding);
    print_paragraph(page, indent + MARGIN, page->width, BOLD);
    if (finding->status == STATUS_UNTRACKED)
        return;
    append_status(page->text, finding);
    print_indented(page, indent + MARGIN, finding->status <= STATUS_WORSE ? BOLD : DIM);
}

static void print_finding(const struct page *page, const struct finding *finding, bool is_brief)
{
    const int indent = finding->cause ? 2 * MARGIN : MARGIN;
    print_heading(page, indent - MARGIN, finding);
    if (!finding->cause && finding->status < STATUS_ACKNOWLEDGED)
        SAY(page, "%s ", finding->rule->file.question);
    if (finding->status != STATUS_RESOLVED) {
        append_when(page->text, finding);
        SAY(page, " ");
    }
    append_evidence(page->text, finding);
    print_indented(page, indent, "");
    if (is_brief || finding->status == STATUS_RESOLVED)
        return;
    print_fix(page, indent, finding->advice);
    append_command(page->text, finding, page->arguments);
    print_command(page, indent, "See:");
    append_next_command(page->text, finding, page->arguments);
    print_command(page, indent, "Then:");
    append_why_command(page->text, finding, page->arguments);
    print_command(page, indent, "Why:");
}

// A finding and the symptoms that follow it.
struct group {
    const struct finding *cause, *end;
    bool is_critical;
};

static struct group group_at(const struct finding *cause, const struct finding *limit)
{
    struct group group = {cause, cause, false};
    do
        group.is_critical |= finding_urgency(group.end) == SEVERITY_CRITICAL;
    while (++group.end < limit && group.end->cause);
    return group;
}

// A symptom goes without advice, unless it is worse than its cause.
static void print_group(const struct page *page, struct group group)
{
    fputc('\n', page->stream);
    print_finding(page, group.cause, !page->is_wide && group.cause->status == STATUS_ACKNOWLEDGED);
    if (group.cause + 1 < group.end) {
        SAY(page, "Its symptoms:");
        print_indented(page, MARGIN, DIM);
    }
    for (const struct finding *symptom = group.cause + 1; symptom < group.end; symptom++)
        print_finding(page, symptom,
                      !page->is_wide && finding_urgency(symptom) <= finding_urgency(group.cause));
}

// Fails only for lack of memory.
static bool print_findings(const struct page *page, const struct diagnosis *diagnosis)
{
    const struct findings *findings = &diagnosis->findings;
    int(*alike)[SEVERITY_COUNT][STATUS_COUNT] = calloc(diagnosis->outcome_count + 1, sizeof *alike);
    if (!alike)
        return false;
    int64_t hidden = 0;
    for (size_t i = 0; i < findings->count;) {
        const struct finding *cause = &findings->items[i];
        const struct group group = group_at(cause, findings->items + findings->count);
        const int before =
            alike[cause->rule - diagnosis->rulebook->rules][cause->worst.severity][cause->status]++;
        if (page->is_wide || group.is_critical || before < MOST_ALIKE)
            print_group(page, group);
        else
            hidden += group.end - group.cause;
        i += (size_t)(group.end - group.cause);
    }
    if (hidden > 0) {
        SAY(page, "%s more of the same kinds, each smaller; --wide shows all.",
            grouped(hidden).text);
        fputc('\n', page->stream);
        print_indented(page, 0, "");
    }
    free(alike);
    return true;
}

static void print_clear(const struct page *page, const struct diagnosis *diagnosis, bool in_part)
{
    int count = 0;
    for (const struct outcome *outcome = diagnosis->outcomes;
         outcome < diagnosis->outcomes + diagnosis->outcome_count; outcome++) {
        if (outcome->verdict != VERDICT_CLEAR || in_part != (outcome->reason != NULL))
            continue;
        if (page->is_wide)
            SAY(page, "%s%s", count ? ", " : "", outcome->rule->file.name);
        count++;
    }
    if (count == 0)
        return;
    if (!page->is_wide)
        SAY(page, "%d rule%s; --wide names them", count, plural(count));
    fputc('\n', page->stream);
    if (in_part) {
        print_label(page, 0, BOLD, "Clear where checked", 0);
        fputc('\n', page->stream);
    }
    print_label(page, 0, BOLD, in_part ? "" : "Clear", MARGIN);
    print_paragraph(page, MARGIN, page->width, "");
}

static void print_reason(const struct page *page, const struct diagnosis *diagnosis,
                         const struct outcome *outcome)
{
    if (!append_unchecked(page->text, diagnosis, outcome, page->is_wide))
        return;
    fputs("  ", page->stream);
    print_paragraph(page, MARGIN, page->width, "");
    if (*outcome->remedy)
        print_fix(page, MARGIN, outcome->remedy);
}

static void print_unchecked(const struct page *page, const struct diagnosis *diagnosis)
{
    bool has_title = false;
    for (size_t i = 0; i < diagnosis->outcome_count; i++) {
        if (!diagnosis->outcomes[i].reason)
            continue;
        if (!has_title) {
            fputc('\n', page->stream);
            SAY(page, "Not checked");
            print_indented(page, 0, BOLD);
        }
        has_title = true;
        print_reason(page, diagnosis, &diagnosis->outcomes[i]);
    }
}

static void print_title(const struct page *page, const struct diagnosis *diagnosis)
{
    const struct survey *survey = &diagnosis->survey;
    if (survey->count == 0)
        SAY(page, "There are no records to check%s", diagnosis->findings.count ? ": " : ".");
    else
        SAY(page, "%s queue manager%s, %.16s to %.16s%s: ", grouped((int64_t)survey->count).text,
            plural((int64_t)survey->count), survey->extent.first_stamp, survey->extent.last_stamp,
            argument(page->arguments, "utc") ? " UTC" : "");
    if (survey->count > 0 || diagnosis->findings.count > 0)
        append_tally(page->text, diagnosis);
    print_indented(page, 0, BOLD);
}

bool print_diagnosis(const struct diagnosis *diagnosis, const struct arguments *arguments,
                     const struct output_settings *settings, struct error *error)
{
    struct whole_file file;
    if (!whole_file_open(&file, settings->path, error))
        return false;
    const int width = stream_width(file.stream);
    const struct page page = {
        .stream = file.stream,
        .width = width > 0 && width < WIDEST ? width : WIDEST,
        .has_colour = wants_colour(file.stream),
        .is_wide = settings->wide,
        .arguments = arguments,
        .text = sqlite3_str_new(NULL),
    };
    print_title(&page, diagnosis);
    bool ok = print_findings(&page, diagnosis);
    if (!diagnosis->only_new) {
        print_clear(&page, diagnosis, false);
        print_clear(&page, diagnosis, true);
        print_unchecked(&page, diagnosis);
    }
    ok = ((ok && sqlite3_str_errcode(page.text) == SQLITE_OK) || fail_memory(error)) &&
         whole_file_check(&file, error);
    text_free(page.text);
    return whole_file_close(&file, ok, error);
}
