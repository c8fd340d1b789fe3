/* picolibc takes a conversion that it lacks, such as %Lf, for another one, and then misreads every
   later argument. The linker sends all of the printf and scanf families through here, so that the
   program stops instead. */
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "linux_call.h"

static void say(const char *text, size_t size) {
    linux_call(LINUX_WRITE, 2, (long)text, (long)size, 0, 0);
}

static _Noreturn void refuse(const char *family, const char *first, const char *last) {
    static const char lacks[] = " has no ";
    static const char advice[] =
        " in picolibc. Use another conversion, such as %f with a double.\n";
    say(family, strlen(family));
    say(lacks, sizeof lacks - 1);
    say(first, (size_t)(last - first) + (*last != '\0'));
    say(advice, sizeof advice - 1);
    _Exit(EXIT_FAILURE);
}

/* Flags, widths, precisions and positions are all written with characters from ' ' to '9'. */
static bool precedes_length(char c) {
    return c >= ' ' && c <= '9' && c != '%';
}

static bool is_length(char c) {
    return c == 'l' || c == 'h' || c == 'z' || c == 'j' || c == 't' || c == 'L';
}

/* Whether every supported picolibc has it. `length` runs up to `conversion`. */
static bool is_served(const char *length, const char *conversion, bool scanning) {
    const bool plain = length == conversion;
    const bool plain_or_l = plain || (length + 1 == conversion && *length == 'l');
    switch (*conversion) {
    case 'd':
    case 'i':
    case 'o':
    case 'u':
    case 'x':
    case 'X':
        return true;
    case 'e':
    case 'E':
    case 'f':
    case 'F':
    case 'g':
    case 'G':
        return plain_or_l;
    case 'a':
    case 'A':
        return plain_or_l && !scanning;
    case 'c':
        return scanning ? plain : plain_or_l;
    case 's':
    case 'p':
    case '%':
        return plain;
    case '[':
        return plain && scanning;
    case 'n':
        return scanning;
    default:
        return false;
    }
}

/* The last character of scanf's set, in which a ] that comes first is a member. */
static const char *end_of_set(const char *at) {
    at += at[1] == '^';
    at += at[1] == ']';
    while (at[1] != '\0' && *++at != ']')
        continue;
    return at;
}

static void check(const char *at, bool scanning) {
    for (; *at != '\0'; at++) {
        if (*at != '%')
            continue;
        const char *const start = at++;
        while (precedes_length(*at))
            at++;
        const char *const length = at;
        while (is_length(*at))
            at++;
        if (!is_served(length, at, scanning))
            refuse(scanning ? "scanf" : "printf", start, at);
        if (*at == '[')
            at = end_of_set(at);
    }
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
int __real_vfprintf(FILE *stream, const char *format, va_list arguments);
int __real_vfscanf(FILE *stream, const char *format, va_list arguments);

int __wrap_vfprintf(FILE *stream, const char *format, va_list arguments) {
    check(format, false);
    return __real_vfprintf(stream, format, arguments);
}

int __wrap_vfscanf(FILE *stream, const char *format, va_list arguments) {
    check(format, true);
    return __real_vfscanf(stream, format, arguments);
}
/* NOLINTEND(bugprone-reserved-identifier) */
