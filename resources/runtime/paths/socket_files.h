#pragma once

#include <sys/socket.h>

typedef int AddressCall(int socket, __CONST_SOCKADDR_ARG address, socklen_t size);

/// Calls `bind` or `connect` with the real file behind the address, if that names one.
__attribute__((visibility("hidden"))) int callWithRealFile(AddressCall *call, int socket,
                                                           const struct sockaddr *address, socklen_t size);
