#pragma once

#include "core/common/base/result.h"

#include <QMessageBox>

namespace flowbench::ui {

/// A message box that reads none of its text as markup. It blocks until a button is pressed.
QMessageBox::StandardButton ask(QWidget *parent, QMessageBox::Icon icon, const QString &text,
                                QMessageBox::StandardButtons buttons,
                                QMessageBox::StandardButton byDefault = QMessageBox::NoButton);

void reportFailure(QWidget *parent, const QString &what, const Error &error);

/// Empty when cancelled. The path always ends in `suffix`, and replacing a file was confirmed.
[[nodiscard]] QString askForSavePath(QWidget *parent, const QString &title, const QString &proposal,
                                     const QString &filter, const QString &suffix);
/// Likewise with a choice of filters, each with its suffix. A suffix that was typed beats the chosen filter's.
[[nodiscard]] QString askForSavePath(QWidget *parent, const QString &title, const QString &proposal,
                                     const QList<std::pair<QString, QString>> &kinds);

} // namespace flowbench::ui
