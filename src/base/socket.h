/* Unix sockets that keep message boundaries, in a directory whose path may be of any length. Needs libc
 * alone. */
#ifndef BASE_SOCKET_H
#define BASE_SOCKET_H

/* Both return a descriptor, or -1 with errno. A listener does not block. */
int socket_listen(const char *directory, const char *name);
int socket_connect(const char *directory, const char *name);

#endif
