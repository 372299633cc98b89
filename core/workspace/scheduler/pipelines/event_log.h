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

    /// Appends the event, and assigns its id, time and sequence number.
    void append(QJsonObject event);

    /// Returns a page of events. `filter` has the syntax of the REST API. Without `start`, returns the first page.
    [[nodiscard]] Result<Page> page(const QString &filter, bool oldestFirst, qsizetype size,
                                    std::optional<qsizetype> start) const;

    /// Returns the update's events, oldest first.
    [[nodiscard]] QJsonArray eventsOf(const QString &updateId) const;
    /// Adds an event that already has its id, time and sequence number, such as one saved before a restart.
    void restore(const QJsonObject &event);

private:
    struct Entry {
        QJsonObject event;
        TextMap fields; ///< The fields that a filter can name.
    };

    QList<Entry> m_entries;
    qint64 m_lastMs = 0;
    qint64 m_lastNumber = 0;
};

} // namespace flowbench
