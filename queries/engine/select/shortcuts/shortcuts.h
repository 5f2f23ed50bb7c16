// Sources are written in core SQL for views and for --sql, which any client has to run. When smfq
// runs one itself, the steps that are dear for each row are these functions instead. Each gives
// exactly what its SQL does:
//
//   smfq_unpacked(pack, offset)                     append_stored_field()
//   smfq_datetime(second), smfq_date(second)        datetime() and date() with 'unixepoch'
//   smfq_group(0, lpar, qmgr, date, time)           MEMBERSHIP_SQL
//   smfq_members(pack, family)                      append_family_join()
//   smfq_pieces(is_cut, span, began, ended, at, length, from, to)    append_pieces_start()
//   smfq_grouped(memo, number)                      append_grouping()
//   smfq_whole(0, count, key...)                    with_whole_counts()
#pragma once

#include "schema/sql.h"

bool shortcuts_register(sqlite3 *db, struct error *error);
