#include "cmd/output/prose.h"

#include "cmd/output/briefing.h"
#include "cmd/text/utf8.h"
#include "cmd/text/width.h"
#include "schema/sql.h"

#include <ctype.h>

enum {
    WIDEST_DOCUMENT = 100
};

struct writing {
    sqlite3_str *out;
    bool is_markdown;
    int width;
};

int document_width(const struct output *output)
{
    const int width = stream_width(output->file.stream);
    return width > 0 && width < WIDEST_DOCUMENT ? width : WIDEST_DOCUMENT;
}

void write_fence(const struct output *output)
{
    if (output->settings.is_markdown)
        fputs("~~~~~~~~\n", output->file.stream);
}

// Whether Markdown could take the character at `at` for markup.
static bool is_markup(const char *text, const char *at)
{
    const size_t digits = strspn(text, "0123456789");
    const bool is_in_word =
        at > text && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);
    return strchr("\\`*[]<>&~|", *at) || (*at == '_' && !is_in_word) ||
           (at == text && strchr("#+-=", *at)) ||
           (digits > 0 && at == text + digits && strchr(".)", *at) && at[1] == ' ');
}

static void append_plain(const struct writing *writing, sqlite3_str *out, const char *text)
{
    const struct value value = value_string(text);
    sqlite3_str *printable = sqlite3_str_new(NULL);
    append_printable(printable, &value);
    const char *const start = text_of(printable) + strspn(text_of(printable), " ");
    for (const char *at = start; *at; at++) {
        sqlite3_str_append(out, "\\", writing->is_markdown && is_markup(start, at));
        sqlite3_str_append(out, at, 1);
    }
    text_free(printable);
}

// Markdown wraps when it is shown, so there a paragraph is one line.
static void append_paragraph(const struct writing *writing, const char *label, const char *text)
{
    sqlite3_str *whole = sqlite3_str_new(NULL);
    if (label) {
        sqlite3_str_appendall(whole, writing->is_markdown ? "**" : "");
        append_plain(writing, whole, label);
        sqlite3_str_appendall(whole, writing->is_markdown ? ":** " : ": ");
    }
    append_plain(writing, whole, text);
    for (const char *rest = text_of(whole); *rest; rest += strspn(rest, " ")) {
        const size_t length =
            writing->is_markdown ? strlen(rest) : line_length(rest, writing->width, ' ');
        sqlite3_str_appendf(writing->out, "\n%.*s", (int)length, rest);
        rest += length;
    }
    sqlite3_str_appendall(writing->out, "\n");
    text_free(whole);
}

static void append_heading(const struct writing *writing, int level, const char *text)
{
    sqlite3_str *out = writing->out;
    sqlite3_str_appendall(out, level == 1 ? "" : "\n");
    if (writing->is_markdown)
        sqlite3_str_appendf(out, "%.*s ", level, "###");
    append_plain(writing, out, text);
    sqlite3_str_appendall(out, "\n");
    if (writing->is_markdown)
        return;
    const int width = width_of(text, strlen(text));
    sqlite3_str_appendchar(out, width < writing->width ? width : writing->width, "#=-"[level - 1]);
    sqlite3_str_appendall(out, "\n");
}

// On one line whatever its length. Indented, it is code to Markdown too.
static void append_command(const struct writing *writing, const char *command)
{
    const struct value value = value_string(command);
    if (!*command)
        return;
    sqlite3_str_appendall(writing->out, writing->is_markdown ? "\n    " : "    ");
    append_printable(writing->out, &value);
    sqlite3_str_appendall(writing->out, "\n");
}

static void append_card(const struct writing *writing, const struct card *card,
                        const struct card *cause)
{
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendf(text, "%s: %s", standing_name(card->standing),
                        card->finding->rule->file.question);
    if (card == cause) {
        append_heading(writing, 3, text_of(text));
        sqlite3_str_reset(text);
    }
    sqlite3_str_appendf(text, " %s. %s %s", card->place, card->when, card->evidence);
    append_paragraph(writing, card == cause ? NULL : "Symptom", text_of(text));
    text_free(text);
    if (!card_advises(card, cause))
        return;
    append_paragraph(writing, "Fix", card->finding->advice);
    append_command(writing, card->command);
    append_command(writing, card->next_command);
    append_command(writing, card->why_command);
}

static void append_cards(const struct writing *writing, const struct briefing *briefing)
{
    for (const struct card *card = briefing->cards, *cause = card;
         card < briefing->cards + briefing->card_count; card++) {
        cause = card->is_symptom ? cause : card;
        append_card(writing, card, cause);
    }
}

static void append_passage(const struct writing *writing, const struct passage *passage)
{
    switch (passage->kind) {
    case PASSAGE_TITLE:
        append_heading(writing, 1, passage->text);
        break;
    case PASSAGE_SECTION:
    case PASSAGE_HEADING:
        append_heading(writing, passage->kind == PASSAGE_SECTION ? 2 : 3, passage->text);
        break;
    case PASSAGE_PARAGRAPH:
    case PASSAGE_FACT:
        append_paragraph(writing, passage->label, passage->text);
        break;
    case PASSAGE_COMMAND:
        append_command(writing, passage->text);
        break;
    case PASSAGE_VERDICT:
        append_paragraph(writing, NULL, passage->briefing->verdict);
        break;
    case PASSAGE_CARDS:
        append_cards(writing, passage->briefing);
        break;
    case PASSAGE_WATERFALL:
    case PASSAGE_SCORECARD:
        break;
    }
}

bool write_text_passage(struct output *output, const struct passage *passage, struct error *error)
{
    const struct writing writing = {sqlite3_str_new(NULL), output->settings.is_markdown,
                                    document_width(output)};
    append_passage(&writing, passage);
    if (passage->kind == PASSAGE_TITLE)
        append_paragraph(&writing, NULL, output->settings.description);
    const bool ok = !sqlite3_str_errcode(writing.out);
    fputs(text_of(writing.out), output->file.stream);
    text_free(writing.out);
    return ok || fail_memory(error);
}
