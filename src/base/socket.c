#include "base/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static int open_socket(const char *directory, const char *name, bool listens)
{
    int place = open(directory, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (place < 0)
        return -1;
    /* An address holds only 107 bytes, so it goes through the directory's descriptor. */
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", place, name);
    const struct sockaddr *generic = (const struct sockaddr *)&address;
    if (listens)
        unlinkat(place, name, 0);
    int made = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | (listens ? SOCK_NONBLOCK : 0), 0);
    bool ready = listens ? bind(made, generic, sizeof address) == 0 && listen(made, SOMAXCONN) == 0
                         : connect(made, generic, sizeof address) == 0;
    int cause = errno;
    close(place);
    if (!ready)
        close(made);
    errno = cause;
    return ready ? made : -1;
}

int socket_listen(const char *directory, const char *name)
{
    return open_socket(directory, name, true);
}

int socket_connect(const char *directory, const char *name)
{
    return open_socket(directory, name, false);
}
