// Rules that ran on the nights before and now cannot. Their silence is no sign of health.
#pragma once

#include "cmd/nightly/news.h"

bool post_lost_rules(const struct checked_night *night, struct error *error);
