#pragma once

#include <QList>
#include <QTextStream>

#include <algorithm>

inline void report(const char *what, QList<double> times, int target)
{
    std::ranges::sort(times);
    QTextStream(stdout) << QString::asprintf("%s: %.1f ms (%.1f to %.1f); target %d ms\n", what,
                                             times[times.size() / 2], times.first(), times.last(), target);
}
