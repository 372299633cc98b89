#pragma once

#include <QPlainTextEdit>

namespace flowbench::ui {

/// A view of a growing log. It scrolls to the end unless the user has scrolled away from it.
class LogView : public QPlainTextEdit {
public:
    LogView();

    void setLog(const QString &text);

private:
    QString m_shown;
    bool m_following = true;
};

} // namespace flowbench::ui
