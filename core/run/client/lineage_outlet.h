#pragma once

#include "core/common/base/json.h"

#include <QUrl>

#include <condition_variable>
#include <memory>
#include <mutex>
#include <stop_token>

namespace flowbench {

class BackgroundWork;

/// Where a run's OpenLineage events go, besides the kept run. What is empty is off.
struct LineageTargets {
    QString file;
    QUrl url; ///< With the endpoint's path.
    QByteArray key;
    QStringList warnings;

    /// `named` are files and addresses from the command line, which beat the settings and then the environment.
    [[nodiscard]] static LineageTargets read(const QStringList &named);
};

/// Passes events on without holding up the run. A target that fails is given up, and nothing else comes of that.
class LineageOutlet {
public:
    explicit LineageOutlet(LineageTargets targets);
    ~LineageOutlet();
    Q_DISABLE_COPY_MOVE(LineageOutlet)

    [[nodiscard]] bool isOn() const { return !m_targets.file.isEmpty() || !m_targets.url.isEmpty(); }
    void send(const QJsonArray &events);
    /// Waits until all is sent, or for a stop request, and gives warnings of what was not.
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
