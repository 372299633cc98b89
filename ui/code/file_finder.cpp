#include "ui/code/file_finder.h"

#include "core/model/bundle/synced_files.h"
#include "ui/common/icons.h"
#include "ui/common/widgets.h"
#include "ui/state/navigation.h"
#include "ui/state/shown_run.h"

#include <QCompleter>
#include <QDir>
#include <QFocusEvent>
#include <QStringListModel>

namespace flowbench::ui {

FileFinder::FileFinder(Navigation &navigation, ShownRun &shown)
    : m_navigation(navigation), m_shown(shown), m_files(new QStringListModel(this))
{
    named(this, u"fileFinder"_s, tr("Open another file"));
    setPlaceholderText(accessibleName());
    addAction(icon(u"search"_s, Tone::Muted), LeadingPosition);
    auto *paths = new QCompleter(m_files, this);
    paths->setFilterMode(Qt::MatchContains);
    paths->setCaseSensitivity(Qt::CaseInsensitive);
    setCompleter(paths);
    const auto open = [this](const QString &path) {
        clear();
        m_navigation.showSource({path});
    };
    connect(paths, qOverload<const QString &>(&QCompleter::activated), this, open, Qt::QueuedConnection);
}

void FileFinder::focusInEvent(QFocusEvent *event)
{
    QLineEdit::focusInEvent(event);
    if (event->reason() == Qt::PopupFocusReason)
        return;
    const KeptRun *run = m_shown.keptRun();
    const auto list = [bundle = m_shown.plan().bundle, kept = run ? std::optional(run->origin.codeDigests.keys())
                                                                  : std::nullopt](const std::stop_token &stop) {
        QStringList files = kept ? *kept : syncedFiles(bundle, stop);
        for (QString &file : files)
            file = QDir(bundle.root).relativeFilePath(QDir(bundle.syncRoot).filePath(file));
        return files;
    };
    m_listing.start(list, [this](const QStringList &files) {
        m_files->setStringList(files);
        if (hasFocus() && !text().isEmpty())
            completer()->complete();
    });
}

} // namespace flowbench::ui
