// The first page, which has to stand alone.
#include "cmd/check/sentences.h"
#include "cmd/review/sections.h"

#include <math.h>

enum {
    DAYS_TO_WARN = 365,
    DAYS_TO_HURRY = 30,
    MOST_NEXT_STEPS = 3,
};

// What is full, or fills first within so many days. May be NULL.
static const struct row *filling_within(const struct evidence *evidence, int days)
{
    const struct row *first = first_to_fill(&evidence->forecast);
    return first && !(number_in(first, "days_left") > days) ? first : NULL;
}

static const struct card *first_pressing(const struct briefing *briefing, enum standing least)
{
    for (size_t i = 0; i < briefing->card_count; i++)
        if (briefing->cards[i].standing >= least &&
            briefing->cards[i].finding->status < STATUS_ACKNOWLEDGED)
            return &briefing->cards[i];
    return NULL;
}

// The check judges only what has happened, so its "nothing" must not hide what is coming.
static void write_verdict(struct document *document, const struct evidence *evidence)
{
    struct briefing briefing = evidence->briefing;
    const struct row *first = filling_within(evidence, DAYS_TO_WARN);
    const bool is_calm = briefing.standing == STANDING_CLEAR ||
                         briefing.standing == STANDING_LITTLE_DATA ||
                         briefing.standing == STANDING_NOTE;
    const size_t too_small = count_with(&evidence->sizing, "verdict", "enlarge");
    if (is_calm && (first || too_small)) {
        ADD(document, briefing.standing == STANDING_LITTLE_DATA
                          ? "Too few rules could be checked to judge its health, and "
                          : "Nothing is failing now, but ");
        add_resource(document, first ? first : row_with(&evidence->sizing, "verdict", "enlarge"));
        const double days = first ? number_in(first, "days_left") : NAN;
        if (days > 0)
            ADD(document, " is forecast to fill in %s day%s.", roughly(days).text,
                plural((int64_t)days));
        else
            ADD(document, first ? " has reached its limit." : " has too little room to spare.");
        briefing.verdict = sqlite3_str_value(document->text);
        briefing.standing = STANDING_WARNING;
    }
    put_briefing(document, PASSAGE_VERDICT, briefing.verdict ? &briefing : &evidence->briefing);
    sqlite3_str_reset(document->text);
    cite_check(document);
}

static void add_card(struct document *document, const struct card *card)
{
    ADD(document, "%s. %s %s", card->place, card->finding->rule->file.question, card->when);
    const char *culprit = finding_application(card->finding);
    if (!*culprit || strcmp(culprit, card->finding->object) == 0)
        return;
    const struct blame *blame = card->finding->blame;
    for (int i = 0; i < (blame ? blame->count : 1); i++, culprit += strlen(culprit) + 1)
        ADD(document, "%s%s", i ? ", " : " Chiefly involved: ", culprit);
    ADD(document, ".");
}

// The sizing of what fills first, if that is to be enlarged, or else of what is most short.
static const struct row *first_to_enlarge(const struct evidence *evidence)
{
    const struct row *first = first_to_fill(&evidence->forecast);
    EACH_ROW (row, &evidence->sizing)
        if (first && row_has(row, "verdict", "enlarge") &&
            row_has(row, "qmgr", text_in(first, "qmgr").text) &&
            row_has(row, "resource", text_in(first, "resource").text) &&
            row_has(row, "object", text_in(first, "object").text))
            return row;
    return row_with(&evidence->sizing, "verdict", "enlarge");
}

// Findings of other rules go first, so that one trouble on many queue managers hides no other.
static void add_next_findings(struct document *document, const struct evidence *evidence,
                              const struct card *first)
{
    const struct findings *findings = &evidence->diagnosis->findings;
    const struct rule *rules[1 + MOST_NEXT_STEPS] = {first ? first->finding->rule : NULL};
    int64_t named = 0, others = 0;
    for (const struct finding *at = findings->items; at < findings->items + findings->count; at++) {
        if (at->cause || at->status >= STATUS_ACKNOWLEDGED || (first && at == first->finding))
            continue;
        bool is_left = named == MOST_NEXT_STEPS;
        for (size_t i = 0; i < COUNT_OF(rules); i++)
            is_left |= rules[i] == at->rule;
        others += is_left;
        if (is_left)
            continue;
        rules[++named] = at->rule;
        ADD(document, named == 1 ? "Look at " : "; ");
        append_place(document->text, at);
        ADD(document, " (%s)", at->rule->file.name);
    }
    if (others > 0)
        ADD(document, "%s %s more finding%s", named ? "; and" : "Look at", grouped(others).text,
            plural(others));
    ADD(document, "%s", named + others ? ". " : "");
}

static void add_next_resizings(struct document *document, const struct answer *sizing,
                               const struct row *first)
{
    int64_t count = 0;
    EACH_ROW (row, sizing) {
        if (row == first || !row_has(row, "verdict", "enlarge") || ++count > MOST_NEXT_STEPS)
            continue;
        ADD(document, count == 1 ? "Enlarge " : ", ");
        add_resource(document, row);
    }
    if (count > MOST_NEXT_STEPS)
        ADD(document, " and %s more", grouped(count - MOST_NEXT_STEPS).text);
    ADD(document, "%s", count ? ". " : "");
}

static void write_actions(struct document *document, const struct evidence *evidence)
{
    const struct row *small = first_to_enlarge(evidence);
    const enum standing least = !small                                    ? STANDING_SUSPECT
                                : filling_within(evidence, DAYS_TO_HURRY) ? STANDING_CRITICAL
                                                                          : STANDING_WARNING;
    const struct card *card = first_pressing(&evidence->briefing, least);
    if (card) {
        add_card(document, card);
        put(document, PASSAGE_FACT, "Look at this first", NULL);
        put(document, PASSAGE_FACT, "What to do", card->finding->advice);
        put(document, PASSAGE_COMMAND, "From", card->command);
    } else if (small) {
        add_resizing(document, small);
        put(document, PASSAGE_FACT, "What to do first", NULL);
        put(document, PASSAGE_COMMAND, "MQSC", text_in(small, "command").text);
        cite(document, &evidence->sizing);
    }
    add_next_findings(document, evidence, card);
    add_next_resizings(document, &evidence->sizing, card ? NULL : small);
    if (add_settings_to_review(document, "Review the configuration: ", &evidence->configuration))
        ADD(document, ".");
    if (sqlite3_str_length(document->text) == 0 && !card && !small)
        ADD(document, "Nothing that these records show.");
    put(document, PASSAGE_FACT, card || small ? "Then" : "What to do", NULL);
}

// Statistics name no service, so a service's chart is of its messages.
static void write_traffic(struct document *document)
{
    const bool is_of_service = argument(document->arguments, "service");
    const bool is_daily = strcmp(document->series_by, "day") == 0;
    if (output_format(document->output) != FORMAT_HTML)
        return;
    struct answer traffic = {0};
    ask(document,
        (struct question){is_of_service ? "service-cost" : "api-volume", document->series_by,
                          .is_per_all = !is_of_service},
        &traffic);
    if (traffic.count > 2) {
        show(document, &traffic,
             (struct extract){is_of_service ? "period service ^messages" : "period ^calls_per_sec",
                              .caption = is_daily ? "over each day." : "over each hour."});
        cite(document, &traffic);
    }
    answer_free(&traffic);
}

void write_summary(struct document *document, const struct evidence *evidence)
{
    start_section(document, "Summary");
    write_verdict(document, evidence);
    if (add_thin_cover(document, evidence))
        put(document, PASSAGE_FACT, "How far this holds", NULL);
    write_actions(document, evidence);
    add_outlook(document, &evidence->forecast);
    put(document, PASSAGE_FACT, "What fills first", NULL);
    cite(document, &evidence->forecast);
    add_growth(document, evidence);
    put(document, PASSAGE_FACT, "Growth", NULL);
    cite(document, &evidence->growth);
    add_peak(document, &evidence->peaks);
    put(document, PASSAGE_FACT, "Peak hour", NULL);
    cite(document, &evidence->peaks);
    write_traffic(document);
    write_scorecard(document, evidence, true);
}
