// Findings that someone has said they know of.
#pragma once

#include "schema/sql.h"

#define SEVERITY_RANK_SQL(column) "instr('suspect note warning critical', " column ")"

// The id that a finding goes by, given any that it has had.
#define FINDING_ID_SQL(id) \
    "coalesce((SELECT FINDING_ID FROM finding_aliases WHERE ALIAS = " id "), " id ")"

// Whether the row `ack` of finding_acks holds for the check as of that time: its date has not come,
// and the finding is not worse, nor has been since.
// clang-format off
#define ACK_HOLDS_SQL(as_of)                                                                       \
    "(ack.UNTIL IS NULL OR " as_of " < ack.UNTIL) AND NOT EXISTS (SELECT 1"                        \
    " FROM finding_sightings AS s LEFT JOIN finding_sizes USING (FINDING_ID, AS_OF)"               \
    " WHERE s.FINDING_ID = ack.FINDING_ID AND s.AS_OF BETWEEN min(ack.AS_OF, " as_of ") AND " as_of\
    " AND (ENDS_ACK OR " SEVERITY_RANK_SQL("s.SEVERITY") " > " SEVERITY_RANK_SQL("ack.SEVERITY") "))"
// clang-format on

struct acknowledgement {
    const char *until, *note, *who; // Any may be NULL. `until` is a stamp.
};

// These two take an id in any letter case, and describe the finding in `what`. An id that is not
// there is an error.
bool acknowledge(sqlite3 *db, const char *id, const struct acknowledgement *acknowledgement,
                 sqlite3_str *what, struct error *error);
bool unacknowledge(sqlite3 *db, const char *id, sqlite3_str *what, struct error *error);

// Every acknowledgement, with whether it still holds. Ready to step.
sqlite3_stmt *acknowledgements_list(sqlite3 *db, struct error *error);
