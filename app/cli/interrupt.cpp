#include "interrupt.h"

#include <csignal>
#include <semaphore.h>
#include <thread>

namespace flowbench::cli {
namespace {

sem_t signalled;

std::stop_token listenForSignals()
{
    std::stop_source source;
    ::sem_init(&signalled, 0, 0);
    // Stop callbacks are not safe inside a signal handler, so a thread runs them.
    std::thread([source]() mutable {
        while (::sem_wait(&signalled) != 0) {
        }
        source.request_stop();
    }).detach();
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        std::signal(number, [](int) { ::sem_post(&signalled); });
    // A closed pipe, as in `| head`, must not cut the clean-up short.
    std::signal(SIGPIPE, SIG_IGN);
    return source.get_token();
}

} // namespace

std::stop_token interruptToken()
{
    static const std::stop_token token = listenForSignals();
    return token;
}

} // namespace flowbench::cli
