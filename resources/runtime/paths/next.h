#pragma once

#include <dlfcn.h>

/// Declares `next`: the C library's own function of that name.
#define NEXT(name)                                                                                                     \
    static __typeof__(name) *next;                                                                                     \
    if (!next)                                                                                                         \
    next = (__typeof__(name) *)dlsym(RTLD_NEXT, #name)
