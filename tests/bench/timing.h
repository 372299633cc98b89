#pragma once

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QList>
#include <QTextStream>
#include <QTimer>

#include <algorithm>
#include <functional>

/// The milliseconds from `act` to the end of the painting after `isDone`.
inline double timeUntil(const std::function<void()> &act, const std::function<bool()> &isDone)
{
    QTimer wakeUp;
    wakeUp.start(5);
    QElapsedTimer timer;
    timer.start();
    act();
    while (!isDone())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    for (int turn = 0; turn < 3; ++turn)
        QCoreApplication::processEvents();
    return double(timer.nsecsElapsed()) / 1e6;
}

inline void report(const char *what, QList<double> times, int target)
{
    std::ranges::sort(times);
    QTextStream(stdout) << QString::asprintf("%s: %.1f ms (%.1f to %.1f); target %d ms\n", what,
                                             times[times.size() / 2], times.first(), times.last(), target);
}
