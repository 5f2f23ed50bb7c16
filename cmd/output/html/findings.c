#include "cmd/output/html/findings.h"

#include "cmd/cli/message.h"
#include "cmd/output/html/markup.h"
#include "cmd/output/html/scorecard.h"
#include "cmd/text/json.h"

enum {
    CARDS_IN_VIEW = 10,
    MOST_EPISODES = 100,
};

// [from, to] in seconds, at any severity. Of very many, the latest.
static void append_episodes(sqlite3_str *out, const struct finding *finding)
{
    const uint32_t first =
        finding->span_count > MOST_EPISODES ? finding->span_count - MOST_EPISODES : 0;
    sqlite3_str_appendall(out, ",\"episodes\":[");
    for (uint32_t i = first; i < finding->span_count; i++)
        sqlite3_str_appendf(out, "%s[%lld,%lld]", i > first ? "," : "",
                            (long long)(finding->spans[i].from / SECOND_US),
                            (long long)(finding->spans[i].to / SECOND_US));
    sqlite3_str_appendall(out, "]");
}

// The application that it names, or those that it blames, the foremost first.
static void append_culprits(sqlite3_str *out, const struct finding *finding)
{
    const char *name = finding_application(finding);
    const int count = finding->blame ? finding->blame->count : *name != '\0';
    sqlite3_str_appendall(out, ",\"culprits\":[");
    for (int i = 0; i < count; i++) {
        sqlite3_str_append(out, ",", i > 0);
        append_json_string(out, name);
        name += strlen(name) + 1;
    }
    sqlite3_str_appendall(out, "]");
}

// What scripts/findings.js needs to filter the card, draw its chart and link it to who did it.
static void append_card_data(sqlite3_str *out, const struct card *card)
{
    const struct finding *finding = card->finding;
    sqlite3_str_appendall(out, "<script type=\"application/json\">{\"names\":{\"object\":");
    append_json_string(out, finding->object);
    for (size_t i = DIMENSION_NONE + 1; i < FINDING_NAME_COUNT; i++)
        if (finding->names[i] && *finding->names[i])
            append_json_member(out, dimension_names[i], value_string(finding->names[i]));
    sqlite3_str_appendall(out, "}");
    append_json_member(out, "id", value_string(finding->id));
    append_json_member(out, "report", value_string(card->report));
    append_json_member(out, "plot", value_string(card->plot));
    append_json_member(out, "threshold", value_real(card->threshold));
    append_json_member(out, "began", value_integer(finding->history.began / SECOND_US));
    append_json_member(out, "lastSeen", value_integer(finding->history.last_seen / SECOND_US));
    append_episodes(out, finding);
    if (finding->span_count > 0)
        sqlite3_str_appendf(out, ",\"worstEpisode\":[%lld,%lld]",
                            (long long)(finding->history.worst_episode.from / SECOND_US),
                            (long long)(finding->history.worst_episode.to / SECOND_US));
    if (finding->milder.intervals > 0)
        append_json_member(out, "milder",
                           value_string(standing_name(
                               (enum standing)(STANDING_SUSPECT + (int)finding->milder.severity))));
    append_json_member(out, "isOpen", value_integer(finding->status < STATUS_ACKNOWLEDGED));
    const char *next = finding->rule->next ? finding->rule->next : "";
    append_json_member(out, "next", value_text(next, strcspn(next, " ")));
    append_culprits(out, finding);
    sqlite3_str_appendall(out, "}</script>");
}

static void start_card(sqlite3_str *out, const struct briefing *briefing, const struct card *card,
                       const struct card *cause)
{
    const struct rule *rule = card->finding->rule;
    const char *standing = standing_name(card->standing);
    append_filled(out, "<article id=\"$\" data-standing=\"$\"><div class=\"words\"><h3>",
                  anchor_of("finding", grouped(card - briefing->cards + 1).text).text, standing);
    const bool is_resolved = card->finding->status == STATUS_RESOLVED;
    if (!is_resolved)
        append_filled(out, "<span class=\"badge\">$</span> ", standing);
    append_element(out, "span", "status", status_names[card->finding->status]);
    append_filled(out, " $</h3>", rule->file.question);
    append_element(out, "p", "place", card->place);
    append_filled(out, "<p><span class=\"when\">$</span> $</p>", card->when, card->evidence);
    if (card_advises(card, cause)) {
        append_filled(out, "<p class=\"advice\"><strong>Fix:</strong> $</p>",
                      card->finding->advice);
        append_element(out, "code", "command", card->command);
        append_element(out, "code", "command", card->next_command);
        append_element(out, "code", "command", card->why_command);
    }
    append_filled(out, "<p class=\"links\"><span class=\"rule\">$ $</span></p></div>",
                  rule->file.name, card->memory);
    append_card_data(out, card);
}

// A cause with its symptoms inside it. Gives the card after them.
static const struct card *append_family(sqlite3_str *out, const struct briefing *briefing,
                                        const struct card *cause)
{
    const struct card *const end = briefing->cards + briefing->card_count, *card = cause + 1;
    start_card(out, briefing, cause, cause);
    for (; card < end && card->is_symptom; card++) {
        sqlite3_str_appendall(out,
                              card == cause + 1 ? "<p class=\"symptoms\">Its symptoms</p>" : "");
        start_card(out, briefing, card, cause);
        sqlite3_str_appendall(out, "</article>");
    }
    sqlite3_str_appendall(out, "</article>\n");
    return card;
}

// The cards that share a heading. Gives the card after them.
static const struct card *append_group(sqlite3_str *out, const struct briefing *briefing,
                                       const struct card *first)
{
    const struct card *card = first, *end = first;
    while (end < briefing->cards + briefing->card_count && end->heading == first->heading)
        end++;
    append_filled(out, "<div class=\"group\"><h2>$</h2>\n", first->heading);
    while (card < end && card - first < CARDS_IN_VIEW)
        card = append_family(out, briefing, card);
    if (card < end) {
        sqlite3_str_appendf(out, "<details><summary>%d more</summary>\n", (int)(end - card));
        while (card < end)
            card = append_family(out, briefing, card);
        sqlite3_str_appendall(out, "</details>");
    }
    sqlite3_str_appendall(out, "</div>\n");
    return card;
}

static void append_blind_spots(sqlite3_str *out, const struct briefing *briefing)
{
    sqlite3_str_appendall(out, "<section id=\"unchecked\"><h2>Not checked</h2><ul>");
    for (size_t i = 0; i < briefing->blind_spot_count; i++) {
        const struct blind_spot *spot = &briefing->blind_spots[i];
        append_filled(out, "<li>$", spot->reason);
        append_element(out, "p", "note", spot->remedy);
    }
    sqlite3_str_appendall(out, "</ul></section>\n");
}

void append_cards(sqlite3_str *out, const struct briefing *briefing)
{
    sqlite3_str_appendall(out, "<div id=\"findings\">");
    for (const struct card *card = briefing->cards; card < briefing->cards + briefing->card_count;)
        card = append_family(out, briefing, card);
    sqlite3_str_appendall(out, "</div>\n");
}

void append_verdict(sqlite3_str *out, const struct briefing *briefing)
{
    append_filled(out, "<p id=\"verdict\" data-standing=\"$\">$</p>\n",
                  standing_name(briefing->standing), briefing->verdict);
}

void append_briefing(sqlite3_str *out, const struct briefing *briefing,
                     const struct output_settings *settings)
{
    append_verdict(out, briefing);
    if (briefing->qmgr_count > 0)
        append_scorecard(out, briefing, settings);
    sqlite3_str_appendall(out, "<section id=\"findings\">");
    for (const struct card *card = briefing->cards; card < briefing->cards + briefing->card_count;)
        card = append_group(out, briefing, card);
    if (briefing->card_count < briefing->finding_count)
        append_filled(out,
                      "<p class=\"note more\">These are the first $ of $ findings. The "
                      "<a href=\"#report-findings\">list of findings</a> has more.</p>",
                      grouped((int64_t)briefing->card_count).text,
                      grouped((int64_t)briefing->finding_count).text);
    sqlite3_str_appendall(out, "</section>\n");
    if (!has_records(briefing))
        return;
    append_trace_grid(out, briefing);
    if (briefing->blind_spot_count > 0)
        append_blind_spots(out, briefing);
}
