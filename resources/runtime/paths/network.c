// Keeps a task from reaching other machines, unless FLOWBENCH_NETWORK is "allow". It notes each refused host in the
// file that FLOWBENCH_REFUSED_HOSTS names, since most clients report only that they could not connect.

#define _GNU_SOURCE
#include "next.h"
#include "socket_files.h"

#include <arpa/inet.h>
#include <errno.h>
#include <limits.h>
#include <netdb.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static bool isGuarded(void)
{
    const char *setting = getenv("FLOWBENCH_NETWORK");
    return !setting || strcmp(setting, "allow") != 0;
}

static void noteRefusal(const char *host)
{
    const char *path = getenv("FLOWBENCH_REFUSED_HOSTS");
    FILE *log = path ? fopen(path, "ae") : NULL;
    if (log) {
        (void)fprintf(log, "%s\n", host);
        (void)fclose(log);
    }
}

static bool isLocalIPv4(const unsigned char *bytes)
{
    return bytes[0] == IN_LOOPBACKNET || (bytes[0] | bytes[1] | bytes[2] | bytes[3]) == 0;
}

static bool isLocalAddress(int family, const void *address)
{
    const struct in6_addr *six = address;
    if (family == AF_INET)
        return isLocalIPv4(address);
    return IN6_IS_ADDR_LOOPBACK(six) || IN6_IS_ADDR_UNSPECIFIED(six)
           || (IN6_IS_ADDR_V4MAPPED(six) && isLocalIPv4(six->s6_addr + 12));
}

static bool isLocalName(const char *host)
{
    struct in6_addr address;
    if (inet_pton(AF_INET, host, &address) == 1)
        return isLocalAddress(AF_INET, &address);
    if (inet_pton(AF_INET6, host, &address) == 1)
        return isLocalAddress(AF_INET6, &address);
    char own[HOST_NAME_MAX + 1] = "";
    gethostname(own, HOST_NAME_MAX);
    return !*host || strcasecmp(host, "localhost") == 0 || strcasecmp(host, own) == 0;
}

/// Returns whether the host is blocked, and logs it if so. Python calls this too, to raise a clearer error.
int flowbench_refuses_host(const char *host)
{
    if (!host || !isGuarded() || isLocalName(host))
        return false;
    noteRefusal(host);
    return true;
}

static bool refusesAddress(const struct sockaddr *to)
{
    if (!to || (to->sa_family != AF_INET && to->sa_family != AF_INET6))
        return false;
    const void *address = to->sa_family == AF_INET ? (const void *)&((const struct sockaddr_in *)to)->sin_addr
                                                   : (const void *)&((const struct sockaddr_in6 *)to)->sin6_addr;
    if (isLocalAddress(to->sa_family, address) || !isGuarded())
        return false;
    char text[INET6_ADDRSTRLEN];
    noteRefusal(inet_ntop(to->sa_family, address, text, sizeof text));
    errno = ENETUNREACH;
    return true;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's own names are reserved ones.
int getaddrinfo(const char *host, const char *service, const struct addrinfo *hints, struct addrinfo **found)
{
    NEXT(getaddrinfo);
    return flowbench_refuses_host(host) ? EAI_NONAME : next(host, service, hints, found);
}

struct hostent *gethostbyname(const char *host)
{
    NEXT(gethostbyname);
    if (!flowbench_refuses_host(host))
        return next(host);
    h_errno = HOST_NOT_FOUND;
    return NULL;
}

int connect(int socket, __CONST_SOCKADDR_ARG to, socklen_t size)
{
    NEXT(connect);
    return refusesAddress(to.__sockaddr__) ? -1 : callWithRealFile(next, socket, to.__sockaddr__, size);
}

ssize_t sendto(int socket, const void *data, size_t length, int flags, __CONST_SOCKADDR_ARG to, socklen_t size)
{
    NEXT(sendto);
    return refusesAddress(to.__sockaddr__) ? -1 : next(socket, data, length, flags, to, size);
}

ssize_t sendmsg(int socket, const struct msghdr *message, int flags)
{
    NEXT(sendmsg);
    return refusesAddress(message->msg_name) ? -1 : next(socket, message, flags);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
