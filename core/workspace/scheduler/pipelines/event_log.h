#pragma once

#include "core/common/base/result.h"

#include <QJsonArray>
#include <QJsonObject>

namespace flowbench {

/// The events of all updates of one pipeline.
class EventLog {
public:
    struct Page {
        QList<QJsonObject> events;
        std::optional<qsizetype> next; ///< Where the following page starts.
    };

    /// Gives the event its id, time and sequence number.
    void append(QJsonObject event);

    /// `filter` is that of the REST call. Without a `start`, the page is the first.
    [[nodiscard]] Result<Page> page(const QString &filter, bool oldestFirst, qsizetype size,
                                    std::optional<qsizetype> start) const;

    /// Oldest first.
    [[nodiscard]] QJsonArray eventsOf(const QString &updateId) const;
    /// Takes an event that was appended before a restart.
    void restore(const QJsonObject &event);

private:
    struct Entry {
        QJsonObject event;
        TextMap fields; ///< Those that a filter can name.
    };

    QList<Entry> m_entries;
    qint64 m_lastMs = 0;
    qint64 m_lastNumber = 0;
};

} // namespace flowbench
