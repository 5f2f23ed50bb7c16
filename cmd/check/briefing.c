#include "cmd/check/briefing.h"

#include "cmd/check/scoring.h"
#include "cmd/check/sentences.h"
#include "cmd/check/wording.h"
#include "cmd/cli/message.h"
#include "queries/engine/check/scope.h"

#include <math.h>
#include <stdlib.h>

// Takes the text so far, for sqlite3_free(). A lack of memory shows in the text's error code.
static char *taken(sqlite3_str *text, bool *ok)
{
    char *copy = sqlite3_mprintf("%s", text_of(text));
    *ok = *ok && copy && !sqlite3_str_errcode(text);
    sqlite3_str_reset(text);
    return copy;
}

// A rule's header may say "plot COLUMN THRESHOLD".
static void read_plot(const struct diagnosis *diagnosis, struct card *card, sqlite3_str *text,
                      bool *ok)
{
    const struct rule *rule = card->finding->rule;
    const char *words = sql_file_directive(&rule->file, "plot");
    card->threshold = NAN;
    if (!words)
        return;
    const size_t length = strcspn(words, " \t");
    const char *name = words + length + strspn(words + length, " \t");
    sqlite3_str_append(text, words, (int)length);
    card->plot = taken(text, ok);
    for (size_t i = 0; i < rule->threshold_count; i++) {
        if (strcmp(rule->thresholds[i].name, name) != 0)
            continue;
        const struct value *value = threshold_for(diagnosis->rulebook, &diagnosis->survey,
                                                  &rule->thresholds[i], card->finding);
        card->threshold = value->type == VALUE_REAL ? value->real : NAN;
    }
}

static void add_card(const struct diagnosis *diagnosis, const struct arguments *arguments,
                     struct card *card, sqlite3_str *text, bool *ok)
{
    const struct finding *finding = card->finding;
    card->standing = finding->status == STATUS_RESOLVED ? STANDING_CLEAR : standing_of(finding);
    append_place(text, finding);
    card->place = taken(text, ok);
    if (finding->status != STATUS_RESOLVED)
        append_when(text, finding);
    card->when = taken(text, ok);
    if (finding->status != STATUS_UNTRACKED)
        append_status(text, finding);
    card->memory = taken(text, ok);
    append_evidence(text, finding);
    const bool repeats_culprit = card->is_symptom && strcmp(finding_application(card[-1].finding),
                                                            finding_application(finding)) == 0;
    if (finding->culprit_kind && !repeats_culprit)
        sqlite3_str_appendf(text, " %s is %s.", finding_application(finding),
                            finding->culprit_kind);
    card->evidence = taken(text, ok);
    append_command(text, finding, arguments);
    card->command = taken(text, ok);
    append_next_command(text, finding, arguments);
    card->next_command = taken(text, ok);
    append_why_command(text, finding, arguments);
    card->why_command = taken(text, ok);
    sqlite3_str_append(text, finding->report, (int)strcspn(finding->report, " "));
    card->report = taken(text, ok);
    read_plot(diagnosis, card, text, ok);
}

// A cause and its symptoms stay together, under the heading of the most pressing among them.
static void add_cards(const struct diagnosis *diagnosis, const struct arguments *arguments,
                      struct briefing *briefing, sqlite3_str *text, bool *ok)
{
    static const char *const headings[STATUS_COUNT] = {
        [STATUS_UNTRACKED] = "Findings",  [STATUS_NEW] = "New or worse",
        [STATUS_ONGOING] = "Seen before", [STATUS_ACKNOWLEDGED] = "Acknowledged",
        [STATUS_RESOLVED] = "Resolved",
    };
    const struct finding *const items = diagnosis->findings.items;
    const size_t count = briefing->finding_count = diagnosis->findings.count;
    for (enum status wanted = 0; wanted < STATUS_COUNT; wanted++) {
        for (size_t first = 0, end = 0; first < count; first = end) {
            enum status status = STATUS_COUNT;
            for (; end == first || (end < count && items[end].cause); end++)
                status = items[end].status < status ? items[end].status : status;
            if ((status == STATUS_WORSE ? STATUS_NEW : status) != wanted)
                continue;
            for (size_t i = first; i < end && briefing->card_count < MOST_CARDS; i++) {
                struct card *card = &briefing->cards[briefing->card_count++];
                *card = (struct card){
                    .finding = &items[i], .heading = headings[wanted], .is_symptom = i > first};
                add_card(diagnosis, arguments, card, text, ok);
            }
        }
    }
}

static void add_blind_spots(const struct diagnosis *diagnosis, struct briefing *briefing,
                            sqlite3_str *text, bool *ok)
{
    for (size_t i = 0; i < diagnosis->outcome_count; i++) {
        if (!append_unchecked(text, diagnosis, &diagnosis->outcomes[i], true))
            continue;
        briefing->blind_spots[briefing->blind_spot_count++] =
            (struct blind_spot){taken(text, ok), diagnosis->outcomes[i].remedy};
    }
}

// "2025-03-03 to 2025-03-04", or the one date. A night with no data goes by its --from.
static void set_dates(struct briefing *briefing, const struct survey *survey,
                      const struct arguments *arguments)
{
    const char *from = argument(arguments, "from");
    char start[STAMP_SIZE] = "";
    int64_t moment;
    struct error ignored;
    if (from && moment_parse(from, argument(arguments, "utc"), &moment, &ignored))
        format_stamp(moment, start);
    if (survey->count == 0)
        snprintf(briefing->dates, sizeof briefing->dates, "No data%s%.10s", *start ? " from " : "",
                 start);
    else if (strncmp(survey->extent.first_stamp, survey->extent.last_stamp, DATE_LENGTH) == 0)
        snprintf(briefing->dates, sizeof briefing->dates, "%.10s", survey->extent.first_stamp);
    else
        snprintf(briefing->dates, sizeof briefing->dates, "%.10s to %.10s",
                 survey->extent.first_stamp, survey->extent.last_stamp);
}

static const struct finding *gravest(const struct findings *findings)
{
    const struct finding *worst = NULL;
    for (size_t i = 0; i < findings->count; i++)
        if (findings->items[i].status < STATUS_ACKNOWLEDGED &&
            (!worst || findings->items[i].worst.severity > worst->worst.severity))
            worst = &findings->items[i];
    return worst;
}

static enum standing append_verdict(sqlite3_str *out, const struct diagnosis *diagnosis)
{
    static const char *const leads[SEVERITY_COUNT] = {
        "Some of the data cannot be trusted", "Nothing is urgent", "Something needs attention",
        "Something needs attention now"};
    const struct finding *worst = gravest(&diagnosis->findings);
    int64_t inapplicable = 0;
    for (size_t i = 0; i < diagnosis->outcome_count; i++)
        inapplicable += diagnosis->outcomes[i].is_inapplicable;
    const int64_t unchecked = count_outcomes(diagnosis, VERDICT_NOT_CHECKED) - inapplicable;
    const int64_t rules = count_rules_asked(diagnosis) - inapplicable;
    if (diagnosis->survey.count == 0) {
        const struct extent *whole = &diagnosis->survey.whole;
        sqlite3_str_appendall(out, "No data in this selection");
        if (*whole->first_stamp)
            sqlite3_str_appendf(out, ": the database holds %.16s to %.16s", whole->first_stamp,
                                whole->last_stamp);
        sqlite3_str_appendall(out, ". Nothing is known of its health, or of its traces.");
        return STANDING_NO_DATA;
    }
    if (!worst && unchecked == rules) {
        sqlite3_str_appendall(out, "No data: the records let none of the rules be checked.");
        return STANDING_NO_DATA;
    }
    if (!worst) {
        const bool is_thin = 2 * unchecked > rules;
        sqlite3_str_appendf(out, "%s: %lld of %lld rules could be checked, with ",
                            is_thin ? "Too little data to tell" : "Nothing to report",
                            (long long)(rules - unchecked), (long long)rules);
        append_tally(out, diagnosis);
        sqlite3_str_appendall(out, ".");
        return is_thin ? STANDING_LITTLE_DATA : STANDING_CLEAR;
    }
    sqlite3_str_appendf(out, "%s: ", leads[worst->worst.severity]);
    append_tally(out, diagnosis);
    sqlite3_str_appendf(out, "; start with %s", worst->object);
    if (strcmp(worst->object, worst->names[DIMENSION_QMGR]) != 0 && *worst->names[DIMENSION_QMGR])
        sqlite3_str_appendf(
            out, finding_is_shared(worst) ? " in %s" : " on %s",
            worst->names[finding_is_shared(worst) ? DIMENSION_QSG : DIMENSION_QMGR]);
    sqlite3_str_appendall(out, ".");
    return standing_of(worst);
}

// The title has all the dates, so the verdict must not seem to cover those that were pruned.
static void append_later_start(sqlite3_str *out, const struct diagnosis *diagnosis)
{
    int64_t start = 0;
    for (size_t i = 0; i < diagnosis->outcome_count; i++)
        if (diagnosis->outcomes[i].later_start > start)
            start = diagnosis->outcomes[i].later_start;
    if (start == 0)
        return;
    char day[STAMP_SIZE];
    format_stamp(start, day);
    sqlite3_str_appendf(
        out, " Before %.10s only summaries are kept, which most rules cannot check.", day);
}

bool briefing_make(const struct diagnosis *diagnosis, const struct arguments *arguments,
                   struct briefing *briefing, struct error *error)
{
    *briefing = (struct briefing){
        .cards = calloc(MOST_CARDS, sizeof *briefing->cards),
        .blind_spots = calloc(diagnosis->outcome_count + 1, sizeof *briefing->blind_spots),
    };
    if (!briefing->cards || !briefing->blind_spots)
        return fail_memory(error);
    bool ok = true;
    sqlite3_str *text = sqlite3_str_new(NULL);
    set_dates(briefing, &diagnosis->survey, arguments);
    briefing->standing = append_verdict(text, diagnosis);
    append_later_start(text, diagnosis);
    briefing->verdict = taken(text, &ok);
    add_cards(diagnosis, arguments, briefing, text, &ok);
    add_blind_spots(diagnosis, briefing, text, &ok);
    text_free(text);
    struct scores scores = {0};
    ok = (ok || fail_memory(error)) && score_qmgrs(diagnosis, &scores, error);
    briefing->topics = scores.topics;
    briefing->qmgrs = scores.qmgrs;
    briefing->qmgr_count = scores.qmgr_count;
    return ok;
}

void briefing_free(struct briefing *briefing)
{
    for (size_t i = 0; i < briefing->card_count; i++) {
        const struct card *card = &briefing->cards[i];
        char *const texts[] = {card->place,       card->when,    card->memory,
                               card->evidence,    card->command, card->next_command,
                               card->why_command, card->report,  card->plot};
        for (size_t j = 0; j < COUNT_OF(texts); j++)
            sqlite3_free(texts[j]);
    }
    for (size_t i = 0; i < briefing->blind_spot_count; i++)
        sqlite3_free(briefing->blind_spots[i].reason);
    sqlite3_free(briefing->verdict);
    free(briefing->cards);
    free(briefing->blind_spots);
    free(briefing->qmgrs);
}
