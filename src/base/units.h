/* Sizes and durations, as people write and read them. */
#ifndef BASE_UNITS_H
#define BASE_UNITS_H

#include "base/error.h"

#include <stdint.h>
#include <time.h>

#define MIB_IN_KIB INT64_C(1024)
#define GIB_IN_KIB (1024 * MIB_IN_KIB)

/* Returned by value, so that `size_text(kib).text` needs no buffer. */
typedef struct {
    char text[32];
} ShortText;

/* "512M", "512 MB" and "0.5GiB" are the same: every unit is binary, as RAM is sold. */
bool size_parse(const char *text, int64_t *kib, Error *error);
ShortText size_text(int64_t kib);
/* "5h30m", "5h 30min", "1.5h" or "90s". */
bool duration_parse(const char *text, int64_t *ms, Error *error);
ShortText duration_text(int64_t ms);
bool count_parse(const char *text, int least, int most, int *count, Error *error);
int64_t time_as_ms(struct timespec time);
int64_t monotonic_ms(void);
int64_t unix_ms(void);

#endif
