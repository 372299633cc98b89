#pragma once

#include <QObject>
#include <QStringList>

namespace flowbench::ui {

/// What is selected in the job: a task's key, then the keys of iterations or child tasks inside it. An empty path
/// selects the job itself.
class Selection : public QObject {
    Q_OBJECT

public:
    [[nodiscard]] const QStringList &path() const { return m_path; }

    void select(const QStringList &path)
    {
        if (std::exchange(m_path, path) == path)
            return;
        emit changed();
        emit settled();
    }

    /// Clears the path without a signal. The caller emits changed() itself, once it has replaced the shown job too.
    void clearQuietly() { m_path.clear(); }

signals:
    void changed();
    /// Emitted after changed(), once every panel has handled that signal.
    void settled();

private:
    QStringList m_path;
};

} // namespace flowbench::ui
