/* A file that the command line names, checked before anything waits on it or builds for it. */
#ifndef CLI_GIVEN_FILE_H
#define CLI_GIVEN_FILE_H

#include "base/error.h"

/* A regular file that can be read. A pipe would block, and has its content only once. */
bool given_file_check(const char *path, Error *error);
bool given_file_or_directory_check(const char *path, Error *error);
/* False for what starts as a zip archive, and lacks the directory at its end. Any other file passes. */
bool given_zip_is_whole(const char *path);

#endif
