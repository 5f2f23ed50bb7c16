#include "cmd/export/engines.h"

#include <ctype.h>

#define POSTGRESQL_LOAD(source)                                                   \
    "CREATE TEMPORARY TABLE incoming AS SELECT {columns} FROM {table} LIMIT 0;\n" \
    "\\copy incoming FROM " source " (FORMAT csv, HEADER, ENCODING 'UTF8')\n"     \
    "ANALYZE incoming ({key});\n"                                                 \
    "DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM incoming);\n"        \
    "INSERT INTO {table} ({columns}) SELECT * FROM incoming;\n"                   \
    "DROP TABLE incoming;\n"

static const struct engine postgresql = {
    .title = "PostgreSQL",
    .quote = '"',
    .folds_to_lower_case = true,
    .types = {"uuid", "integer", "bigint", "date", "time", "text COLLATE \"C\"",
              "text COLLATE \"C\""},
    .null = "",
    .create_table = "CREATE TABLE IF NOT EXISTS {table} ({definitions},\n"
                    "  PRIMARY KEY ({key})\n"
                    ");\n"
                    "CREATE INDEX IF NOT EXISTS {index} ON {table} ({date});\n",
    .load_start = "\\set ON_ERROR_STOP on\n"
                  "BEGIN;\n",
    .load_table = POSTGRESQL_LOAD("'{data}'"),
    .load_gzip_table = POSTGRESQL_LOAD("PROGRAM 'gzip -dc {data}'"),
    .load_end = "COMMIT;\n",
    .run = "# The lock makes loads that run at the same time take turns.\n"
           "cd \"$data\"\n"
           "psql --no-psqlrc --quiet --set ON_ERROR_STOP=on \"$@\" \\\n"
           "    -c 'SET client_min_messages = warning' \\\n"
           "    -c \"DO 'BEGIN PERFORM pg_advisory_lock(115, 116); END'\" \\\n"
           "    -f tables.sql -f views.sql -f load.sql\n",
    .fraction_type = "numeric",
    .measure_type = "bigint",
    .keeps_view_types = true,
    .orders_views = true,
};

// LOAD DATA LOCAL makes a mere warning of a value that does not fit; the constraint makes it fail.
static const struct engine mysql = {
    .title = "MySQL or MariaDB",
    .quote = '`',
    .types = {"CHAR(32) CHARACTER SET ascii", "INTEGER", "BIGINT", "DATE", "TIME(6)", "VARCHAR(%d)",
              "MEDIUMTEXT"},
    .units_per_character = 1,
    .null = "NULL",
    .create_table =
        "CREATE TABLE IF NOT EXISTS {table} ({definitions},\n"
        "  PRIMARY KEY ({key}),\n"
        "  INDEX {index} ({date})\n"
        ") ENGINE InnoDB ROW_FORMAT DYNAMIC CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;\n",
    .load_start = "CREATE TEMPORARY TABLE loaded (warnings INTEGER,\n"
                  "  CONSTRAINT every_value_must_load_unaltered CHECK (warnings = 0));\n"
                  "START TRANSACTION;\n",
    .load_table = "LOAD DATA LOCAL INFILE '{data}' REPLACE INTO TABLE {table}\n"
                  "  CHARACTER SET utf8mb4\n"
                  "  FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '\"' ESCAPED BY ''\n"
                  "  IGNORE 1 LINES ({columns});\n"
                  "GET DIAGNOSTICS @warnings = NUMBER;\n"
                  "INSERT INTO loaded VALUES (@warnings);\n",
    .load_end = "COMMIT;\n",
    .run = "cat \"$here/tables.sql\" \"$here/views.sql\" \"$here/load.sql\" >\"$work/all.sql\"\n"
           "cd \"$data\"\n"
           "\"$(command -v mariadb || echo mysql)\" \"$@\" --local-infile=1 --show-warnings \\\n"
           "    --default-character-set=utf8mb4 --init-command='SET sql_notes = 0' \\\n"
           "    <\"$work/all.sql\"\n",
    .fraction_type = "DECIMAL(24,20)",
    .orders_views = true,
};

// Db2's TIME has no fraction of a second, and its VARCHAR counts bytes.
static const struct engine db2 = {
    .title = "Db2 for Linux, UNIX and Windows",
    .quote = '"',
    .types = {"CHAR(32)", "INTEGER", "BIGINT", "DATE", "CHAR(15)", "VARCHAR(%d)", "CLOB(128K)"},
    .units_per_character = 3,
    .null = "",
    .create_table = "CREATE TABLE IF NOT EXISTS {table} ({definitions},\n"
                    "  PRIMARY KEY ({key})\n"
                    ") ORGANIZE BY ROW;\n",
    .load_start = "",
    .load_table = "IMPORT FROM {data} OF DEL MODIFIED BY codepage=1208 keepblanks SKIPCOUNT 1\n"
                  "  INSERT_UPDATE INTO {table} ({columns});\n",
    .load_end = "",
    .run =
        "# Status 2 is a warning: harmless for a table that exists, but not for a rejected row.\n"
        "cd \"$data\"\n"
        "db2 CONNECT TO \"$@\"\n"
        "db2 -stf \"$here/tables.sql\" || [ $? -le 2 ]\n"
        "db2 -stf \"$here/views.sql\" || [ $? -le 2 ]\n"
        "db2 -stf \"$here/load.sql\"\n"
        "db2 TERMINATE\n",
    .fraction_type = "DECFLOAT",
    .measure_type = "DECIMAL(19,0)",
};

// Spark replaces whole partitions, so their rows that are not incoming are written again. Its
// nullValue is a tab, which no text holds: left empty, it would turn "" into NULL too.
static const struct engine spark = {
    .title = "Spark",
    .quote = '`',
    .types = {"STRING", "INT", "BIGINT", "DATE", "STRING", "STRING", "STRING"},
    .null = "",
    .is_partitioned = true,
    .create_table = "CREATE TABLE IF NOT EXISTS {table} ({definitions}\n"
                    ") USING parquet PARTITIONED BY ({date}, {qmgr});\n",
    .load_start = "SET spark.sql.sources.partitionOverwriteMode = dynamic;\n",
    .load_table =
        "CREATE OR REPLACE TEMPORARY VIEW incoming ({definitions}\n"
        ") USING csv OPTIONS (path \"${export}/{data}\", recursiveFileLookup true,\n"
        "  header true, enforceSchema false, escape '\"', nullValue '\\t', mode 'FAILFAST');\n"
        "INSERT OVERWRITE TABLE {table} ({columns})\n"
        "SELECT * FROM incoming\n"
        "UNION ALL\n"
        "SELECT {columns}\n"
        "FROM {table} AS held LEFT ANTI JOIN incoming USING ({key})\n"
        "WHERE {date} BETWEEN DATE '{first_date}' AND DATE '{last_date}'\n"
        "  AND EXISTS (SELECT 1 FROM incoming AS part WHERE part.{date} = held.{date}\n"
        "              AND part.{qmgr} = coalesce(held.{qmgr}, ''));\n",
    .load_end = "",
    .run = "# On a cluster, SMFQ_EXPORT_URL says where the executors find a copy of this folder.\n"
           "cat \"$here/tables.sql\" \"$here/views.sql\" \"$here/load.sql\" >\"$work/all.sql\"\n"
           "spark-sql \"$@\" --define \"export=${SMFQ_EXPORT_URL:-file:$data}\" -f "
           "\"$work/all.sql\"\n",
    .fraction_type = "DOUBLE",
    .measure_type = "DECIMAL(19,0)",
    .orders_views = true,
};

const struct engine *const engines[4] = {&postgresql, &mysql, &db2, &spark};

void append_name(sqlite3_str *sql, const struct engine *engine, const char *name)
{
    sqlite3_str_appendchar(sql, 1, engine->quote);
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        sqlite3_str_appendchar(sql, 1,
                               (char)(engine->folds_to_lower_case ? tolower(*at) : toupper(*at)));
    sqlite3_str_appendchar(sql, 1, engine->quote);
}
