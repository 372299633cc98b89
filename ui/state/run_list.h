#pragma once

#include "core/results/history/history.h"
#include "ui/common/latest_work.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace flowbench::ui {

/// The history's runs that match a filter. They are read in the background, and again whenever any process changes it.
class RunList : public QObject {
    Q_OBJECT

public:
    RunList();

    /// Sets the filter and reads the matching runs. With std::nullopt, it stops reading.
    void follow(const std::optional<RunFilter> &filter);

    [[nodiscard]] const QList<RunSummary> &runs() const { return m_content.runs; }
    /// Returns the disk space that the whole history uses, or 0 if the filter has a limit.
    [[nodiscard]] qint64 bytesUsed() const { return m_content.bytesUsed; }
    /// Returns the reason why the history cannot be read, or an empty string.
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
    QTimer m_debounceTimer;
    LatestWork m_reading;
};

} // namespace flowbench::ui
