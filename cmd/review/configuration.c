// The settings that depart from IBM's advice, each said once for all the queue managers that have
// it.
#include "cmd/review/sections.h"

#include <ctype.h>

enum {
    MOST_VARIANTS = 3
};

static bool is_alike(const struct row *one, const struct row *other, const char *also)
{
    return row_has(other, "verdict", "review") &&
           row_has(other, "setting", text_in(one, "setting").text) &&
           (!also || row_has(other, also, text_in(one, also).text));
}

// Whether it is the first to be reviewed of those that have its setting, and maybe one more cell.
static bool leads(const struct answer *configuration, const struct row *row, const char *also)
{
    EACH_ROW (other, configuration)
        if (is_alike(row, other, also))
            return other == row;
    return false;
}

static bool is_to_review(const struct row *row)
{
    return row_has(row, "verdict", "review");
}

static bool is_unknown(const struct row *row)
{
    return row_has(row, "verdict", "unknown");
}

size_t add_settings_to_review(struct document *document, const char *lead,
                              const struct answer *configuration)
{
    return add_distinct(document, lead, configuration, "setting", is_to_review);
}

// "MQ01, MQ02: one copy of the log."
static void add_variant(struct document *document, const struct answer *configuration,
                        const struct row *first)
{
    EACH_ROW (row, configuration)
        if (is_alike(first, row, "found"))
            ADD(document, "%s%s", row == first ? "On " : ", ", text_in(row, "qmgr").text);
    const struct cell_text found = text_in(first, "found");
    const size_t length = strlen(found.text);
    ADD(document, ": %s%s ", found.text, length && found.text[length - 1] == '.' ? "" : ".");
}

static void write_setting(struct document *document, const struct answer *configuration,
                          const struct row *first)
{
    int variants = 0;
    EACH_ROW (row, configuration)
        if (is_alike(first, row, NULL) && leads(configuration, row, "found") &&
            ++variants <= MOST_VARIANTS)
            add_variant(document, configuration, row);
    if (variants > MOST_VARIANTS)
        ADD(document, "Others differ in detail. ");
    ADD(document, "%s", text_in(first, "advice").text);
    struct cell_text label = text_in(first, "setting");
    if (islower((unsigned char)label.text[1]))
        *label.text = (char)toupper((unsigned char)*label.text);
    put(document, PASSAGE_FACT, label.text, NULL);
}

void write_configuration(struct document *document, const struct evidence *evidence)
{
    const struct answer *configuration = &evidence->configuration;
    start_section(document, "Configuration");
    if (configuration->count == 0) {
        say(document, "Not known: %s.", configuration->why_empty);
        return;
    }
    EACH_ROW (row, configuration)
        if (is_to_review(row) && leads(configuration, row, NULL))
            write_setting(document, configuration, row);
    if (row_with(configuration, "verdict", "ok"))
        ADD(document, "No %ssetting that the records show departs from IBM's advice. ",
            row_with(configuration, "verdict", "review") ? "other " : "");
    if (add_distinct(document, "The records do not show these for every queue manager: ",
                     configuration, "setting", is_unknown))
        ADD(document, ".");
    put(document, PASSAGE_PARAGRAPH, NULL, NULL);
    cite(document, configuration);
}
