#include "core/databricks/auth/waiting.h"

#include <QTimer>

namespace flowbench {

void waitIn(QEventLoop &loop, const WaitLimits &patience, const std::stop_token &stop)
{
    QTimer timer;
    QObject::connect(&timer, &QTimer::timeout, &loop, &QEventLoop::quit);
    timer.start(patience.limit);
    const std::stop_callback onStop(
        stop, [&] { QMetaObject::invokeMethod(&timer, [&] { timer.start(patience.grace); }, Qt::QueuedConnection); });
    loop.exec();
}

} // namespace flowbench
