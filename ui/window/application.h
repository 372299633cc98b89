#pragma once

#include <QStringList>

namespace flowbench::ui {

/// Those that the window speaks, such as `de`.
[[nodiscard]] QStringList languages();

/// Sets the style, icon and translations of the QApplication, which must exist. No `language` stands for the system's.
void prepareApplication(const QString &language);

} // namespace flowbench::ui
