#include "ui/state/run_list.h"

namespace flowbench::ui {

RunList::RunList()
{
    m_debounceTimer.setSingleShot(true);
    m_debounceTimer.setInterval(200);
    connect(&m_debounceTimer, &QTimer::timeout, this, &RunList::read);
    connect(&m_mark, &QFileSystemWatcher::fileChanged, this, [this] {
        if (!m_debounceTimer.isActive())
            m_debounceTimer.start();
    });
}

void RunList::follow(const std::optional<RunFilter> &filter)
{
    if (std::exchange(m_filter, filter) != filter)
        read();
}

void RunList::read()
{
    if (!m_filter)
        return;
    const auto work = [filter = *m_filter](const std::stop_token &) {
        const Result<Content> content = History::open().and_then([&](History history) {
            return history.list(filter).map([&](const QList<RunSummary> &runs) {
                return Content{runs, filter.limit < 0 ? history.bytesUsed().value_or(0) : 0};
            });
        });
        return content ? *content : Content{.fault = content.error().message};
    };
    m_reading.start(work, [this](const Content &content) {
        m_content = content;
        // The history is read once more, to catch changes made before its change mark was watched.
        if (m_mark.files().isEmpty() && content.fault.isEmpty() && m_mark.addPath(History::changeMark()))
            m_debounceTimer.start();
        emit changed();
    });
}

} // namespace flowbench::ui
