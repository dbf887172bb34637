#include "base/units.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define LARGEST_SIZE_KIB (GIB_IN_KIB * 1024 * 1024)

bool size_parse(const char *text, int64_t *kib, Error *error)
{
    static const char prefixes[] = "KMGT";
    const char *number_end = text + strspn(text, "0123456789.");
    char *parsed_end;
    double value = strtod(text, &parsed_end);
    if (*number_end == ',')
        return fail(error, STATUS_USAGE, "the comma in '%s' is ambiguous; write 1.5G or 1536M", text);
    const char *unit = number_end + strspn(number_end, " ");
    bool is_number = number_end > text && parsed_end == number_end;
    if (is_number && !*unit && value > 0)
        return fail(error, STATUS_USAGE, "the size '%s' has no unit; did you mean %s%c?", text, text,
                    value < 64 ? 'G' : 'M');
    const char *prefix = strchr(prefixes, *unit ? toupper((unsigned char)*unit) : 'K');
    const char *rest = *unit ? unit + 1 : unit;
    if (!is_number || !prefix || (*rest && strcasecmp(rest, "B") != 0 && strcasecmp(rest, "iB") != 0))
        return fail(error, STATUS_USAGE, "'%s' is not a size; write one like 512M or 1.5G", text);
    value *= (double)(INT64_C(1) << 10 * (prefix - prefixes));
    if (value > (double)LARGEST_SIZE_KIB)
        return fail(error, STATUS_USAGE, "the size '%s' is past the limit of 1024T", text);
    *kib = (int64_t)value;
    return true;
}

ShortText size_text(int64_t kib)
{
    ShortText size;
    if (kib >= 2 * GIB_IN_KIB)
        snprintf(size.text, sizeof size.text, "%.1f GiB", (double)kib / (double)GIB_IN_KIB);
    else
        snprintf(size.text, sizeof size.text, "%" PRId64 " MiB", (kib + MIB_IN_KIB / 2) / MIB_IN_KIB);
    return size;
}

static int64_t unit_ms(const char *unit, size_t length)
{
    static const struct {
        const char *name;
        int seconds;
    } units[] = {{"seconds", 1},  {"secs", 1},   {"minutes", 60}, {"mins", 60},
                 {"hours", 3600}, {"hrs", 3600}, {"days", 86400}};
    for (size_t i = 0; length && i < sizeof units / sizeof *units; i++)
        if (strncasecmp(unit, units[i].name, length) == 0)
            return units[i].seconds * INT64_C(1000);
    return 0;
}

bool duration_parse(const char *text, int64_t *ms, Error *error)
{
    const double year_ms = 365 * 86400e3;
    double total_ms = 0;
    for (const char *at = text; *at; at += strspn(at, " ")) {
        char *end;
        double value = strtod(at, &end);
        const char *unit = end + strspn(end, " ");
        size_t length = strcspn(unit, "0123456789. ");
        if (end == at || end != at + strspn(at, "0123456789.") || !unit_ms(unit, length))
            return fail(error, STATUS_USAGE,
                        "'%s' is not a duration; write one with units, like 5h30m or 90s", text);
        total_ms += value * (double)unit_ms(unit, length);
        at = unit + length;
    }
    if (total_ms < 1000 || total_ms > year_ms)
        return fail(error, STATUS_USAGE, "'%s' is not between a second and a year", text);
    *ms = (int64_t)total_ms;
    return true;
}

ShortText duration_text(int64_t ms)
{
    ShortText duration;
    int64_t s = (ms + 500) / 1000;
    if (s >= 48 * INT64_C(3600))
        snprintf(duration.text, sizeof duration.text, "%" PRId64 "d%02dh", s / 86400, (int)(s / 3600 % 24));
    else if (s >= 3600)
        snprintf(duration.text, sizeof duration.text, "%dh%02dm", (int)(s / 3600), (int)(s / 60 % 60));
    else if (s >= 60)
        snprintf(duration.text, sizeof duration.text, "%dm%02ds", (int)(s / 60), (int)(s % 60));
    else
        snprintf(duration.text, sizeof duration.text, "%ds", (int)s);
    return duration;
}

bool count_parse(const char *text, int least, int most, int *count, Error *error)
{
    char *end;
    long value = strtol(text, &end, 10);
    if (end == text || *end || value < least || value > most)
        return fail(error, STATUS_USAGE, "'%s' is not a whole number from %d to %d", text, least, most);
    *count = (int)value;
    return true;
}

int64_t time_as_ms(struct timespec time)
{
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static int64_t read_ms(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return time_as_ms(now);
}

int64_t monotonic_ms(void)
{
    return read_ms(CLOCK_MONOTONIC);
}

int64_t unix_ms(void)
{
    return read_ms(CLOCK_REALTIME);
}
