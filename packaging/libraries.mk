# Builds the static libraries that Debian does not ship for a target, from its source packages.
# scripts/cross runs it in an empty folder, with CC, HOST (a GNU triplet), SOURCES and PREFIX.

AR = $(HOST)-ar
CFLAGS = -O2 -w -ffunction-sections -fdata-sections -D_FILE_OFFSET_BITS=64
CPPFLAGS = -I$(PREFIX)/include
LIB = $(PREFIX)/lib
HERE := $(dir $(MAKEFILE_LIST))

objects = $(patsubst $(SOURCES)/%.c,objects/%.o,$(wildcard $(addprefix $(SOURCES)/,$1)))

.PHONY: linux windows
linux: $(LIB)/libxlsxwriter.a $(LIB)/libarchive_utf8.a
windows: $(addprefix $(LIB)/,libsqlite3.a libarchive.a libxlsxwriter.a libcsv.a)
windows: CFLAGS += -D__USE_MINGW_ANSI_STDIO

objects/%.o: $(SOURCES)/%.c
	mkdir -p $(@D)
	$(CC) $(CFLAGS) $(CPPFLAGS) -c $< -o $@

$(LIB)/%.a:
	cp -R $(addprefix $(SOURCES)/,$(HEADERS)) $(PREFIX)/include
	$(AR) rcs $@ $^

$(LIB)/libarchive_utf8.a: $(HERE)libarchive_utf8.c
	$(CC) $(CFLAGS) -c $< -o utf8.o
	$(AR) rcs $@ utf8.o

$(LIB)/libcsv.a: HEADERS = libcsv/csv.h
$(LIB)/libcsv.a: $(call objects,libcsv/libcsv.c)

$(LIB)/libbz2.a: HEADERS = bzip2/bzlib.h
$(LIB)/libbz2.a: $(patsubst %,objects/bzip2/%.o,blocksort bzlib compress crctable decompress \
	huffman randtable)

$(LIB)/libzstd.a: HEADERS = libzstd/lib/zstd.h libzstd/lib/zstd_errors.h
$(LIB)/libzstd.a: $(call objects,libzstd/lib/common/*.c libzstd/lib/decompress/*.c)
objects/libzstd/%.o: CPPFLAGS += -DZSTD_DISABLE_ASM

$(LIB)/libxlsxwriter.a: HEADERS = libxlsxwriter/include/*
$(LIB)/libxlsxwriter.a: $(call objects,$(addprefix libxlsxwriter/,src/*.c third_party/md5/md5.c \
	third_party/tmpfileplus/tmpfileplus.c third_party/minizip/ioapi.c third_party/minizip/zip.c))
objects/libxlsxwriter/%.o: CPPFLAGS += -I$(SOURCES)/libxlsxwriter/include -DNOCRYPT -DNOUNCRYPT

# With the options of Debian's own build that change what SQL can say, less full text and R-trees.
$(LIB)/libsqlite3.a:
	mkdir -p sqlite3
	$(MAKE) -C sqlite3 -f $(SOURCES)/sqlite3/Makefile.linux-gcc TOP=$(SOURCES)/sqlite3 sqlite3.c
	$(CC) $(CFLAGS) -DSQLITE_ENABLE_MATH_FUNCTIONS -DSQLITE_ENABLE_COLUMN_METADATA \
		-DSQLITE_ENABLE_DBSTAT_VTAB -DSQLITE_ENABLE_STMTVTAB -DSQLITE_SOUNDEX -DSQLITE_USE_URI \
		-DSQLITE_LIKE_DOESNT_MATCH_BLOBS -DSQLITE_MAX_VARIABLE_NUMBER=250000 \
		-DSQLITE_SECURE_DELETE -DSQLITE_WIN32_MAX_PATH_CHARS=8192 \
		-c sqlite3/sqlite3.c -o sqlite3/sqlite3.o
	cp sqlite3/sqlite3.h $(PREFIX)/include
	$(AR) rcs $@ sqlite3/sqlite3.o

$(LIB)/liblzma.a:
	mkdir -p xz
	cd xz && $(SOURCES)/xz-utils/configure --quiet --host=$(HOST) --prefix=$(PREFIX) CC=$(CC) \
		CFLAGS='$(CFLAGS)' --disable-shared --disable-dependency-tracking --disable-encoders \
		--disable-threads --disable-nls
	$(MAKE) -C xz/src/liblzma install >/dev/null

# Only what reads the kinds of archive that smfq takes.
$(LIB)/libarchive.a: HEADERS = libarchive/libarchive/archive.h libarchive/libarchive/archive_entry.h
$(LIB)/libarchive.a: $(call objects,$(patsubst %,libarchive/libarchive/archive_%.c,acl check_magic \
	cryptor entry entry_sparse entry_xattr hmac options ppmd7 ppmd8 random rb read \
	read_add_passphrase read_open_memory read_set_options string string_sprintf util virtual windows \
	read_support_filter_compress \
	$(addprefix read_support_format_,7zip empty raw tar zip)))
objects/libarchive/%.o: CPPFLAGS += -I$(SOURCES)/libarchive -I$(HERE) -DLIBARCHIVE_STATIC \
	-DPLATFORM_CONFIG_H='"libarchive_windows.h"'
$(call objects,libarchive/libarchive/*.c): | $(addprefix $(LIB)/,liblzma.a libbz2.a libzstd.a)
