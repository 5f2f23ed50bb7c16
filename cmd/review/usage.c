// Who uses what: by service, or else by application, or by connection where only class 1 is on.
#include "cmd/review/sections.h"

enum {
    MOST_USERS = 10
};

static void write_users(struct document *document, const struct answer *users, const char *key,
                        const char *columns)
{
    if (users->sum > 0 && users->count > 1)
        say(document,
            "The MQ calls that accounting recorded took %s of CPU time. %s used the most, with "
            "%s%%.",
            time_span(users->sum).text, text_in(users->rows, key).text,
            roughly(100 * number_in(users->rows, "cpu_us") / users->sum).text);
    show(document, users, (struct extract){.columns = columns});
    cite(document, users);
}

static struct question costs_of(const char *report, bool is_per_all)
{
    return (struct question){report, .sort = "cpu_us", .is_per_all = is_per_all,
                             .most_rows = MOST_USERS, .summed = "cpu_us"};
}

// A list of one service, or of unmapped work alone, would say nothing.
void write_usage(struct document *document)
{
    struct answer services = {0}, applications = {0}, connections = {0};
    start_section(document, "Who uses what");
    ask(document, costs_of("service-cost", false), &services);
    if (services.count <= 1)
        ask(document, costs_of("application-cost", true), &applications);
    if (services.count <= 1 && applications.count == 0)
        ask(document, costs_of("chargeback", true), &connections);
    if (services.count > 1)
        write_users(document, &services, "service",
                    "service ^cpu_us cpu_share_pct messages message_bytes cpu_per_message_us");
    else if (applications.count > 0)
        write_users(document, &applications, "application",
                    "application appl_type ^cpu_us cpu_share_pct messages cpu_per_message_us");
    else if (connections.count > 0)
        write_users(document, &connections, "connection_name",
                    "connection_name appl_type ^cpu_us cpu_share_pct puts gets");
    else
        say(document, "Not known: %s.", applications.why_empty);
    answer_free(&services);
    answer_free(&applications);
    answer_free(&connections);
}
