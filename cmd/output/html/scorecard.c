#include "cmd/output/html/scorecard.h"

#include "cmd/cli/message.h"
#include "cmd/output/html/markup.h"

static void start_grid(sqlite3_str *out, const char *id, const char *title)
{
    append_filled(
        out,
        "<section id=\"$\"><h2 id=\"$-title\">$</h2><div class=\"scroller\" tabindex=\"0\" "
        "role=\"group\" aria-labelledby=\"$-title\"><table class=\"grid\"><thead><tr>"
        "<th scope=\"col\">Queue manager</th>",
        id, id, title, id);
}

static void start_row(sqlite3_str *out, const struct scored_qmgr *qmgr)
{
    append_filled(out, "\n<tr data-qmgr=\"$\"><th scope=\"row\">$</th>", qmgr->name, qmgr->name);
}

// Empty in a document, which is not for clicking.
static struct anchor evidence_for(const struct briefing *briefing, const struct score *score,
                                  size_t topic, const struct output_settings *settings)
{
    if (settings->is_document)
        return (struct anchor){""};
    for (size_t i = 0; score->worst && i < briefing->card_count; i++)
        if (briefing->cards[i].finding == score->worst)
            return anchor_of("finding", grouped((int64_t)i + 1).text);
    if (score->findings > 0)
        return anchor_of("report", "findings");
    if (score->standing == STANDING_CLEAR && settings->many_sheets)
        return anchor_of("subject", briefing->topics[topic].subjects[0]);
    if (score->standing == STANDING_INAPPLICABLE && has_records(briefing))
        return (struct anchor){"unchecked"};
    return has_records(briefing) ? (struct anchor){"traces"} : (struct anchor){"verdict"};
}

static void append_score(sqlite3_str *out, const struct score *score, struct anchor evidence)
{
    const char *standing = standing_name(score->standing);
    append_filled(out,
                  *evidence.text ? "<td data-standing=\"$\"><a href=\"#$\">"
                                 : "<td data-standing=\"$\"><a>",
                  standing, evidence.text);
    append_html_string(out, standing);
    if (score->findings > 0)
        sqlite3_str_appendf(out, " <small>%d finding%s</small>", score->findings,
                            plural(score->findings));
    else if (score->checked_rules > 0 && score->checked_rules < score->rules)
        sqlite3_str_appendf(out, " <small>%d of %d rules</small>", score->checked_rules,
                            score->rules);
    sqlite3_str_appendall(out, "</a></td>");
}

void append_scorecard(sqlite3_str *out, const struct briefing *briefing,
                      const struct output_settings *settings)
{
    start_grid(out, "scorecard", "Scorecard");
    for (size_t topic = 0; topic < TOPIC_COUNT; topic++)
        append_filled(out, "<th scope=\"col\">$</th>", briefing->topics[topic].name);
    sqlite3_str_appendall(out, "</tr></thead><tbody>");
    for (size_t i = 0; i < briefing->qmgr_count; i++) {
        start_row(out, &briefing->qmgrs[i]);
        for (size_t topic = 0; topic < TOPIC_COUNT; topic++) {
            const struct score *score = &briefing->qmgrs[i].scores[topic];
            append_score(out, score, evidence_for(briefing, score, topic, settings));
        }
    }
    sqlite3_str_appendall(out, "</tbody></table></div></section>\n");
}

// Of one that wrote nothing, it is not known which traces were on.
static bool wrote_records(const struct scored_qmgr *qmgr)
{
    bool any = false;
    for (size_t trace = 0; trace < TRACE_COUNT; trace++)
        any |= qmgr->is_traced[trace];
    return any;
}

bool has_records(const struct briefing *briefing)
{
    bool any = false;
    for (size_t i = 0; i < briefing->qmgr_count; i++)
        any |= wrote_records(&briefing->qmgrs[i]);
    return any;
}

static void append_trace_commands(sqlite3_str *out, const struct briefing *briefing)
{
    for (size_t trace = 0; trace < TRACE_COUNT; trace++) {
        bool is_off = false;
        for (size_t i = 0; i < briefing->qmgr_count; i++)
            is_off |= wrote_records(&briefing->qmgrs[i]) && !briefing->qmgrs[i].is_traced[trace];
        if (is_off && is_of_mq(traces[trace]))
            append_filled(out, "<p class=\"note\">To start $: <code>$</code></p>",
                          traces[trace]->name, traces[trace]->start);
    }
}

void append_trace_grid(sqlite3_str *out, const struct briefing *briefing)
{
    start_grid(out, "traces", "Which traces wrote records?");
    for (size_t trace = 0; trace < TRACE_COUNT; trace++)
        if (is_of_mq(traces[trace]))
            append_filled(out, "<th scope=\"col\">$</th>", traces[trace]->name);
    sqlite3_str_appendall(out, "</tr></thead><tbody>");
    for (size_t i = 0; i < briefing->qmgr_count; i++) {
        const struct scored_qmgr *qmgr = &briefing->qmgrs[i];
        start_row(out, qmgr);
        for (size_t trace = 0; trace < TRACE_COUNT; trace++)
            if (is_of_mq(traces[trace]))
                append_filled(out, "<td data-standing=\"$\">$</td>",
                              qmgr->is_traced[trace] ? "Clear" : "No data",
                              qmgr->is_traced[trace] ? "On"
                              : wrote_records(qmgr)  ? "Off"
                                                     : "Unknown");
    }
    sqlite3_str_appendall(out, "</tbody></table></div>");
    append_trace_commands(out, briefing);
    sqlite3_str_appendall(out, "</section>\n");
}
