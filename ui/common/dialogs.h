#pragma once

#include "core/common/base/result.h"

#include <QMessageBox>

namespace flowbench::ui {

/// A message box that reads none of its text as markup. It blocks until a button is pressed.
QMessageBox::StandardButton ask(QWidget *parent, QMessageBox::Icon icon, const QString &text,
                                QMessageBox::StandardButtons buttons,
                                QMessageBox::StandardButton byDefault = QMessageBox::NoButton);

void reportFailure(QWidget *parent, const QString &what, const Error &error);

/// Returns a path that ends in `suffix`, or an empty one if the user cancels. Replacing a file needs confirmation.
[[nodiscard]] QString askForSavePath(QWidget *parent, const QString &title, const QString &proposal,
                                     const QString &filter, const QString &suffix);
/// This overload offers several pairs of filter and suffix. A typed suffix wins over that of the chosen filter.
[[nodiscard]] QString askForSavePath(QWidget *parent, const QString &title, const QString &proposal,
                                     const QList<std::pair<QString, QString>> &kinds);

} // namespace flowbench::ui
