// The step that has each day's figure for every level of the model that may run out.
//
// Such a level says "resource NAME, UNIT" and perhaps ", DIMENSION", which tells its objects apart.
// Its "limit" is a figure or a number in the same unit. "limit typed" is for one that only --limits
// gives, and that is of no interest without. A level with no limit is only for sizing.
#pragma once

#include <sqlite3.h>

#define DAILY_LEVELS "daily_levels"

// Its columns are report_period, period, period_step, qsg, qmgr, member, resource, object, unit,
// level, capacity, limit_kind ('recorded', 'typed' or 'none') and reach, the days from its first
// record to its last.
void append_daily_levels(sqlite3_str *sql);
