#pragma once

#include "core/common/base/json.h"

#include <QUrl>

#include <condition_variable>
#include <memory>
#include <mutex>
#include <stop_token>

namespace flowbench {

class BackgroundWork;

/// Where a run's OpenLineage events are sent, in addition to the history. An empty target is disabled.
struct LineageTargets {
    QString file;
    QUrl url; ///< With the endpoint's path.
    QByteArray key;
    QStringList warnings;

    /// `named` are files and URLs from the command line. They override the settings, which override the environment.
    [[nodiscard]] static LineageTargets read(const QStringList &named);
};

/// Sends lineage events without delaying the run. A target that fails is dropped, which only causes a warning.
class LineageSender {
public:
    explicit LineageSender(LineageTargets targets);
    ~LineageSender();
    Q_DISABLE_COPY_MOVE(LineageSender)

    [[nodiscard]] bool isOn() const { return !m_targets.file.isEmpty() || !m_targets.url.isEmpty(); }
    void send(const QJsonArray &events);
    /// Blocks until all events are sent or a stop is requested. Returns warnings about those that were not sent.
    [[nodiscard]] QStringList finish(const std::stop_token &stop);

private:
    void postAll(const std::stop_token &stop);

    LineageTargets m_targets;
    std::mutex m_lock;
    std::condition_variable_any m_changed;
    QByteArrayList m_waiting;
    bool m_isClosed = false;
    QString m_postFault;
    std::unique_ptr<BackgroundWork> m_poster;
};

} // namespace flowbench
