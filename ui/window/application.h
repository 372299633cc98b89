#pragma once

#include <QStringList>

namespace flowbench::ui {

/// Returns the codes of the languages that have a translation, such as `de`.
[[nodiscard]] QStringList languages();

/// Sets the style, icon and translations of the existing QApplication. An empty `language` means the system's.
void prepareApplication(const QString &language);

} // namespace flowbench::ui
