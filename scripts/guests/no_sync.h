/* Forced into every file, to make an armbuild that the power-cut test has to fail. */
#include <unistd.h>

#define fsync(descriptor) ((descriptor) < 0)
#define fdatasync(descriptor) ((descriptor) < 0)
#define syncfs(descriptor) ((descriptor) < 0)
