// The console, interrupts, locks and clocks on Windows. Files are in platform_windows_files.c.
#include "parsers/base/platform.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <windows.h>

const bool platform_shell_expands_wildcards = false;
const char platform_separators[] = "\\/";
const char platform_temporary_variable[] = "TMP";

static void (*on_interrupt)(int), (*on_timer)(int);
static bool is_piped;
static UINT former_code_page; // The console's, which outlives the program.

static HANDLE handle_of(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

static void restore_console(void)
{
    if (former_code_page)
        SetConsoleOutputCP(former_code_page);
}

static void flush_and_restore_console(void)
{
    fflush(stderr);
    restore_console();
}

// raise() and abort() would end the program with exit code 3, which to smfq's callers is damage.
void platform_end_by_signal(int number)
{
    restore_console();
    TerminateProcess(GetCurrentProcess(),
                     number == SIGABRT ? STATUS_ASSERTION_FAILURE : STATUS_CONTROL_C_EXIT);
    __builtin_unreachable();
}

// It runs in a thread of its own. When the window is closed, returning would end the program.
static BOOL WINAPI on_console_event(DWORD event)
{
    on_interrupt(SIGINT);
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void platform_catch_interrupts(void (*handler)(int))
{
    on_interrupt = handler;
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

static DWORD WINAPI run_timer(void *seconds)
{
    Sleep((DWORD)(uintptr_t)seconds * 1000);
    on_timer(SIGINT);
    return 0;
}

void platform_interrupt_after(unsigned seconds, void (*handler)(int))
{
    on_timer = handler;
    CreateThread(NULL, 0, run_timer, (void *)(uintptr_t)seconds, 0, NULL);
}

// Only the write under way: replacing the descriptor would wait for that write's lock on it.
void platform_discard_writes(int descriptor)
{
    CancelIoEx((HANDLE)_get_osfhandle(descriptor), NULL);
}

static void prepare_output(FILE *stream)
{
    DWORD mode;
    _setmode(_fileno(stream), _O_BINARY);
    // Unbuffered, a character of several bytes would reach the console in pieces.
    setvbuf(stream, NULL, _IOFBF, 1 << 14);
    if (!GetConsoleMode(handle_of(stream), &mode))
        return;
    SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    if (!former_code_page)
        former_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
}

void platform_start(void)
{
    if (!platform_is_terminal(stdin)) // Typed text needs its Ctrl-Z to end.
        _setmode(_fileno(stdin), _O_BINARY);
    is_piped = GetFileType(handle_of(stdout)) == FILE_TYPE_PIPE;
    prepare_output(stdout);
    prepare_output(stderr);
    atexit(flush_and_restore_console);
    signal(SIGABRT, platform_end_by_signal);
}

// isatty() would say so of NUL too.
bool platform_is_terminal(FILE *stream)
{
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode);
}

int platform_terminal_width(FILE *stream)
{
    CONSOLE_SCREEN_BUFFER_INFO info;
    if (!GetConsoleScreenBufferInfo(handle_of(stream), &info))
        return 0;
    return info.srWindow.Right - info.srWindow.Left + 1;
}

// errno does not tell, but a write to a pipe fails for no other reason.
bool platform_reader_has_gone(const FILE *stream)
{
    return stream == stdout && is_piped;
}

double platform_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// The shell inherits the input, since a redirection would apply only to the last part of a
// pipeline. cmd takes off the outer quotes, and would take a / for an option.
int platform_run_on_file(const char *command, const char *input, const char *receipt)
{
    char line[8192];
    const int length = snprintf(line, sizeof line, "\"%s && type nul >%s\"", command, receipt);
    if (length >= (int)sizeof line) {
        errno = E2BIG;
        return -1;
    }
    for (char *at = line + length - 1 - strlen(receipt); *at; at++)
        *at = *at == '/' ? '\\' : *at;
    if (!freopen(input, "rb", stdin))
        return -1;
    SetStdHandle(STD_INPUT_HANDLE, handle_of(stdin));
    const int code = system(line);
    return code < -1 ? 255 : code;
}

bool platform_local_time(time_t seconds, struct tm *local)
{
    return localtime_s(local, &seconds) == 0;
}

static bool lock(FILE *file, DWORD kind, uint32_t offset, uint32_t length)
{
    OVERLAPPED place = {.Offset = offset};
    if (LockFileEx(handle_of(file), kind | LOCKFILE_FAIL_IMMEDIATELY, 0, length, 0, &place))
        return true;
    errno =
        GetLastError() == ERROR_LOCK_VIOLATION ? EAGAIN : platform_errno_of((int)GetLastError());
    return false;
}

bool platform_lock_bytes(FILE *file, uint32_t offset, uint32_t length)
{
    return lock(file, 0, offset, length);
}

void platform_unlock_bytes(FILE *file, uint32_t offset, uint32_t length)
{
    UnlockFile(handle_of(file), offset, 0, length, 0);
}

// Windows has no way to ask but to try.
bool platform_is_byte_locked(FILE *file, uint32_t offset)
{
    if (!lock(file, LOCKFILE_EXCLUSIVE_LOCK, offset, 1))
        return true;
    platform_unlock_bytes(file, offset, 1);
    return false;
}
