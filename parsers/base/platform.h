// Every call that differs between operating systems, written in platform_posix.c and in
// platform_windows*.c. The rest of the program keeps to C11, pthreads, getopt and the POSIX calls
// that platform_windows.h lists.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

extern const bool platform_shell_expands_wildcards;
extern const char platform_separators[]; // Of the folders in a path. The first is the usual one.
extern const char platform_temporary_variable[]; // It names the folder of temporary files.

// Makes stdin and stdout binary, and turns a closed pipe or a file size limit into a failed
// write rather than a signal.
void platform_start(void);

bool platform_is_terminal(FILE *stream);

// In columns; 0 if unknown.
int platform_terminal_width(FILE *stream);

// Whether the write that just failed was to a pipe whose reader, such as `head`, has seen enough.
bool platform_reader_has_gone(const FILE *stream);

// The errno for what sqlite3_system_errno() gives.
int platform_errno_of(int system_error);

// The path as a library that opens files by itself must be given it, if it is long.
const char *platform_library_path(const char *path, char buffer[FILENAME_MAX]);
#define LIBRARY_PATH(path) platform_library_path(path, (char[FILENAME_MAX]){0})

// The file's own path, with links followed, for free(); NULL with errno set on failure.
char *platform_real_path(const char *path);
bool platform_is_same_file(const char *first, const char *second);

// Creates an empty file in the system's temporary folder; false with errno set on failure.
bool platform_temporary_file(char path[FILENAME_MAX]);

// Seconds on a clock that never goes back.
double platform_seconds(void);

// These set errno when they fail. A folder that exists already is fine.
bool platform_make_folder(const char *path);
bool platform_replace_file(const char *from, const char *to);

// Moves a file or folder, to another disk too; false with errno set on failure.
bool platform_move(const char *from, const char *to);

// Makes the file if need be, and keeps it locked until the program ends. It does not wait: errno is
// EAGAIN if another process has it. The program's standard input is given up.
bool platform_hold_lock(const char *path);

// Has the system's shell run a command on the file `input`, and make the file `receipt` if that
// succeeds. The shell does so even if this program is killed, and on POSIX holds its lock until
// then. The two paths need no quotes. Gives the exit code, or -1 with errno set.
int platform_run_on_file(const char *command, const char *input, const char *receipt);

// The time in the user's zone; false if it is out of range.
bool platform_local_time(time_t seconds, struct tm *local);

// Whether the disk has room for the file to be that long.
bool platform_can_grow_to(const char *path, int64_t size);

// Starts moving what has been written to the file onto the disk, without waiting, so that a later
// sync has less to wait for. Only Linux can.
void platform_write_behind(FILE *file);

// Shared locks on bytes of a file, which end with the process. Locking does not wait: errno is
// EAGAIN if another process has them for itself. A process's own lock may not count as locked.
bool platform_lock_bytes(FILE *file, uint32_t offset, uint32_t length);
void platform_unlock_bytes(FILE *file, uint32_t offset, uint32_t length);
bool platform_is_byte_locked(FILE *file, uint32_t offset);

// Ctrl-C, kill and the loss of the terminal, except those that the program was told to ignore.
void platform_catch_interrupts(void (*handler)(int));

// These three are safe in a handler.
void platform_interrupt_after(unsigned seconds, void (*handler)(int));
void platform_discard_writes(int descriptor);
_Noreturn void platform_end_by_signal(int number);
