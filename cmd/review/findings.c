// The findings: the first as cards with their charts, and the others as a list.
#include "cmd/check/sentences.h"
#include "cmd/check/shell_option.h"
#include "cmd/check/wording.h"
#include "cmd/review/sections.h"

enum {
    MOST_CAUSES = 8,
    MOST_SYMPTOMS = 5, // Of each.
    MOST_LISTED = 30,
    MOST_SCORED_IN_SUMMARY = 12, // Queue managers.
    LEAD_UP_DAYS = 2,
    MOST_DAYS_BY_HOUR = 7,
    MOST_SHOWN = MOST_CAUSES * (1 + MOST_SYMPTOMS),
};

void cite_check(struct document *document)
{
    static const char *const options[] = {"rules", "rule-dir", "baseline"};
    ADD(document, "smfq check");
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (argument(document->arguments, options[i]))
            append_path_option(document->text, options[i],
                               argument(document->arguments, options[i]));
    append_selection(document->text, document, document->selection);
    put(document, PASSAGE_COMMAND, "From", NULL);
}

static size_t count_causes(const struct briefing *shown, const struct rule *rule)
{
    size_t count = 0;
    for (size_t i = 0; i < shown->card_count; i++)
        count += !shown->cards[i].is_symptom && (!rule || shown->cards[i].finding->rule == rule);
    return count;
}

// One rule's findings share their advice, so where there are many the gravest speaks for the rest.
static void choose_cards(const struct briefing *all, struct briefing *shown)
{
    const bool has_many = count_causes(all, NULL) > MOST_CAUSES;
    size_t room = 0; // For the cards of the family in hand.
    for (const struct card *card = all->cards; card < all->cards + all->card_count; card++) {
        if (!card->is_symptom)
            room = count_causes(shown, NULL) < MOST_CAUSES &&
                           !(has_many && count_causes(shown, card->finding->rule))
                       ? 1 + MOST_SYMPTOMS
                       : 0;
        if (room == 0)
            continue;
        room--;
        shown->cards[shown->card_count++] = *card;
    }
}

// Days would blur a short incident, so that is shown by hour, with the days that led up to it.
static struct selection around(const struct finding *finding, struct selection selection)
{
    const int64_t from = (finding->history.began / DAY_US - LEAD_UP_DAYS) * DAY_US;
    const int64_t to = (finding->history.last_seen / DAY_US + 2) * DAY_US;
    selection.from = selection.has_from && selection.from > from ? selection.from : from;
    selection.to = selection.has_to && selection.to < to ? selection.to : to;
    selection.has_from = selection.has_to = true;
    return selection;
}

// Its object's rows over time, from which the page draws the card's chart.
static void write_chart_rows(struct document *document, const struct card *card)
{
    const struct report *report = library_find(document->library, card->report);
    if (!report || !report_column(report, "period") || !card->plot)
        return;
    const struct finding *finding = card->finding;
    struct selection selection = selection_of_systems(document->selection);
    const char *qmgr = finding->names[DIMENSION_QMGR];
    if (*qmgr && !strchr(qmgr, ',') && selection.filter_count < MAX_PATTERNS)
        selection.filters[selection.filter_count++] = (struct filter){DIMENSION_QMGR, qmgr};
    for (enum dimension kind = DIMENSION_QUEUE; kind < (int)FINDING_NAME_COUNT; kind++) {
        const char *name = finding->names[kind];
        const bool is_only_blamed =
            kind == DIMENSION_APPLICATION && strcmp(name, finding->object) != 0;
        if (*name && !is_only_blamed && report_column(report, dimension_names[kind]) &&
            selection.filter_count < MAX_PATTERNS)
            selection.filters[selection.filter_count++] = (struct filter){kind, name};
    }
    struct answer answer = {0};
    if (finding->history.last_seen - finding->history.began <= MOST_DAYS_BY_HOUR * DAY_US)
        ask_over(document, (struct question){card->report, .by = "hour"},
                 around(finding, selection), &answer);
    if (answer.count == 0) {
        answer_free(&answer);
        ask_over(document, (struct question){card->report, .by = document->series_by}, selection,
                 &answer);
    }
    answer.results.sheet.use = SHEET_FOR_CARD;
    answer.results.sheet.subject = finding->id;
    EACH_ROW (row, &answer)
        quote_row(document, row == answer.rows ? row->sheet : NULL, row->values);
    if (answer.count > 0)
        end_sheet(document);
    answer_free(&answer);
}

static bool has_card(const struct briefing *shown, const struct finding *finding)
{
    for (size_t i = 0; i < shown->card_count; i++)
        if (shown->cards[i].finding == finding)
            return true;
    return false;
}

// A symptom is listed only if it is graver than its cause.
static void list_others(struct document *document, const struct findings *findings,
                        const struct briefing *shown)
{
    int64_t count = 0;
    for (const struct finding *at = findings->items, *cause = at;
         at < findings->items + findings->count; at++) {
        cause = at->cause ? cause : at;
        if (has_card(shown, at) || at->status == STATUS_RESOLVED ||
            (at != cause && at->worst.severity <= cause->worst.severity) || ++count > MOST_LISTED)
            continue;
        if (count == 1)
            put(document, PASSAGE_HEADING, NULL, "Other findings");
        append_place(document->text, at);
        ADD(document, ". %s ", at->rule->file.question);
        append_when(document->text, at);
        put(document, PASSAGE_FACT, standing_name(standing_of(at)), NULL);
    }
    if (count == 0)
        return;
    if (count > MOST_LISTED)
        ADD(document, "These are the first %d of %s. ", MOST_LISTED, grouped(count).text);
    say(document, "The check gives the evidence for each, and all their symptoms.");
    cite_check(document);
}

void write_scorecard(struct document *document, const struct evidence *evidence, bool is_summary)
{
    if (is_summary == (evidence->briefing.qmgr_count <= MOST_SCORED_IN_SUMMARY))
        put_briefing(document, PASSAGE_SCORECARD, &evidence->briefing);
}

void write_finding_section(struct document *document, const struct evidence *evidence)
{
    const struct diagnosis *diagnosis = evidence->diagnosis;
    start_section(document, "Findings");
    write_scorecard(document, evidence, false);
    if (diagnosis->findings.count == 0) {
        say(document, "None, from the %s rules that could be checked.",
            grouped(count_outcomes(diagnosis, VERDICT_CLEAR) +
                    count_outcomes(diagnosis, VERDICT_TRIPPED))
                .text);
        return;
    }
    struct card cards[MOST_SHOWN];
    struct briefing shown = {.cards = cards};
    choose_cards(&evidence->briefing, &shown);
    put_briefing(document, PASSAGE_CARDS, &shown);
    for (size_t i = 0; i < shown.card_count; i++)
        if (!cards[i].is_symptom && output_format(document->output) == FORMAT_HTML)
            write_chart_rows(document, &cards[i]);
    list_others(document, &diagnosis->findings, &shown);
}
