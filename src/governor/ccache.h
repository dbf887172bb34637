/* Compiles through ccache. It is added as a job starts, so Ninja sees the same command either way. */
#ifndef ARMBUILD_GOVERNOR_CCACHE_H
#define ARMBUILD_GOVERNOR_CCACHE_H

#include "state/jobs.h"

typedef struct {
    const char *base_directory; /* paths below it do not count, so work directories share. NULL: no ccache */
    const char *directory;      /* NULL: the user's own */
    Strings compilers;
} Ccache;

/* CMake's unity sources include their files by absolute paths, which no other work directory has. */
bool ccache_relocate_unity_sources(const Ccache *ccache, const JobTable *jobs, Error *error);

/* The shell command for an attempt at that job. ccache writes what it did to `report_path`. */
const char *ccache_command(Arena *arena, const Ccache *ccache, const Job *job, const char *command,
                           const char *report_path);
bool ccache_reports_a_hit(const char *report);

#endif
