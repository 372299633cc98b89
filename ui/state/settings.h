#pragma once

#include "ui/common/theme.h"

#include <QSettings>

namespace flowbench::ui {

/// What the window remembers between launches, in the home folder.
class Settings {
public:
    Settings();

    /// Their roots, newest first.
    [[nodiscard]] QStringList recentBundles() const;
    void addRecentBundle(const QString &root);

    [[nodiscard]] Theme theme() const;
    void setTheme(Theme theme);
    /// Such as `de`; empty for the system's.
    [[nodiscard]] QString language() const;
    void setLanguage(const QString &language);

    [[nodiscard]] QByteArray geometry() const;
    [[nodiscard]] QByteArray dockLayout() const;
    void setGeometry(const QByteArray &geometry);
    void setDockLayout(const QByteArray &layout);

private:
    QSettings m_file;
};

} // namespace flowbench::ui
