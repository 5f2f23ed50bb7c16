// Rules that ran on the nights before and now cannot. Their silence is no sign of health.
#pragma once

#include "cmd/nightly/news.h"

bool post_lost_rules(const struct checked_night *night, struct error *error);

// Of the records that have come since their nights were last noted.
bool post_suspects(sqlite3 *db, int64_t night, struct error *error);
