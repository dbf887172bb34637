/* Whole files and directories. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/text.h"

#include <stdint.h>
#include <stdio.h>

void close_descriptor(const int *descriptor);
void close_stream(FILE **stream);
#define SCOPED_FD __attribute__((cleanup(close_descriptor))) int
#define SCOPED_STREAM __attribute__((cleanup(close_stream))) FILE

bool file_exists(const char *path);
/* -1 if there is no such file. */
int64_t file_size(const char *path);
bool directory_exists(const char *path);
/* The names in a directory, sorted. False, with errno, if it cannot be read. */
bool directory_list(Arena *arena, const char *path, Strings *names);
bool directory_make(const char *path, Error *error);

/* Terminated by a NUL that `length` (which may be NULL) leaves out. NULL, with errno, on failure. */
char *file_read(Arena *arena, const char *path, size_t *length);
/* The lines that are not empty; none if the file cannot be read. */
Strings file_read_lines(Arena *arena, const char *path);
/* A row of NUL-terminated strings; none if the file cannot be read. */
Strings file_read_strings(Arena *arena, const char *path);
/* False also if it cannot be read. */
bool file_contains(const char *path, const char *bytes, size_t length);
/* For the small files of /proc and /sys: allocates nothing, and cuts off what does not fit. */
bool file_read_into(const char *path, char *text, size_t size);
/* The number that such a file starts with, or -1. */
int64_t file_read_number(const char *path);
/* The number after `key` in text made of "key: number" or "key number" lines, or -1. */
int64_t keyed_number(const char *text, const char *key);

bool write_all(int descriptor, const void *bytes, size_t length);
/* In place and not synced: for scratch files and kernel settings. */
bool file_write(const char *path, const char *text, Error *error);
/* The same, for a row of NUL-terminated strings. */
bool file_write_strings(const char *path, Strings strings, Error *error);
/* After a power cut the file holds the old text or the new. */
bool file_replace(const char *path, const char *text, Error *error);
bool file_replace_bytes(const char *path, const char *bytes, size_t length, Error *error);
/* Puts a finished draft on the disk, and then in the place of `path`. */
bool file_publish(const char *draft, const char *path, Error *error);

/* Keeps the permissions, and gives the copy the present time. */
bool file_copy(const char *from, const char *to, Error *error);
/* Puts a file's content and name on the disk. A missing file is no error. */
bool file_sync(const char *path, Error *error);
/* Puts everything on the disk that was written to the file system that holds `path`. */
bool file_system_sync(const char *path, Error *error);

#endif
