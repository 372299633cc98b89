#pragma once

#include "core/results/history/history.h"
#include "ui/common/latest_work.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace flowbench::ui {

/// The kept runs that fit a filter. It is read in the background, and again whenever any process changes the history.
class RunList : public QObject {
    Q_OBJECT

public:
    RunList();

    /// Without a filter it reads nothing.
    void follow(const std::optional<RunFilter> &filter);

    [[nodiscard]] const QList<RunSummary> &runs() const { return m_content.runs; }
    /// By the whole history; 0 for a filter with a limit.
    [[nodiscard]] qint64 bytesUsed() const { return m_content.bytesUsed; }
    /// Why the history cannot be read.
    [[nodiscard]] const QString &fault() const { return m_content.fault; }

signals:
    void changed();

private:
    struct Content {
        QList<RunSummary> runs;
        qint64 bytesUsed = 0;
        QString fault;
    };

    void read();

    std::optional<RunFilter> m_filter;
    Content m_content;
    QFileSystemWatcher m_mark;
    QTimer m_settling;
    LatestWork m_reading;
};

} // namespace flowbench::ui
