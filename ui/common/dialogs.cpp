#include "ui/common/dialogs.h"

#include <QFileDialog>

namespace flowbench::ui {

QMessageBox::StandardButton ask(QWidget *parent, QMessageBox::Icon icon, const QString &text,
                                QMessageBox::StandardButtons buttons, QMessageBox::StandardButton byDefault)
{
    QMessageBox box(icon, QCoreApplication::applicationName(), {}, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    box.setDefaultButton(byDefault);
    return QMessageBox::StandardButton(box.exec());
}

void reportFailure(QWidget *parent, const QString &what, const Error &error)
{
    const QString cause = error.location.file.isEmpty() ? error.message : error.text();
    ask(parent, QMessageBox::Warning, what + u"\n\n"_s + cause, QMessageBox::Ok);
}

QString askForSavePath(QWidget *parent, const QString &title, const QString &proposal, const QString &filter,
                       const QString &suffix)
{
    return askForSavePath(parent, title, proposal, {{filter, suffix}});
}

QString askForSavePath(QWidget *parent, const QString &title, const QString &proposal,
                       const QList<std::pair<QString, QString>> &kinds)
{
    QStringList filters;
    for (const auto &[filter, ending] : kinds)
        filters.append(filter);
    QFileDialog dialog(parent, title, proposal, filters.join(u";;"));
    QString suffix = kinds.first().second;
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString &filter) {
        dialog.setDefaultSuffix(suffix = kinds.value(filters.indexOf(filter), kinds.first()).second);
    });
    const QString chosen = dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
    if (chosen.isEmpty()
        || std::ranges::any_of(kinds, [&](const auto &kind) { return chosen.endsWith(u'.' + kind.second); }))
        return chosen;
    // The dialog adds no suffix to a name with a dot, so it has not asked about replacing the file with the suffix.
    const QString ending = u'.' + suffix.section(u'.', -1);
    const QString path = (chosen.endsWith(ending) ? chosen.chopped(ending.size()) : chosen) + u'.' + suffix;
    const bool mayWrite = !QFileInfo::exists(path)
                          || ask(parent, QMessageBox::Question, Tr::tr("%1 exists. Replace it?").arg(path),
                                 QMessageBox::Yes | QMessageBox::No)
                                 == QMessageBox::Yes;
    return mayWrite ? path : QString();
}

} // namespace flowbench::ui
