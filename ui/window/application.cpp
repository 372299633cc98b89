#include "ui/window/application.h"

#include "core/common/base/text.h"
#include "ui/common/flat_style.h"

#include <QApplication>
#include <QDir>
#include <QIcon>
#include <QLibraryInfo>
#include <QTranslator>

namespace flowbench::ui {
namespace {

void translateWith(const QString &catalog)
{
    auto *translator = new QTranslator(QApplication::instance());
    if (translator->load(catalog))
        QApplication::installTranslator(translator);
}

QString systemLanguage()
{
    for (const QString &wanted : QLocale::system().uiLanguages()) {
        if (const QString language = wanted.section(u'-', 0, 0); languages().contains(language))
            return language;
    }
    return u"en"_s;
}

} // namespace

QStringList languages()
{
    QStringList found;
    for (const QFileInfo &catalog : QDir(u":/translations"_s).entryInfoList())
        found.append(catalog.baseName().section(u'_', 1));
    return found;
}

void prepareApplication(const QString &language)
{
    QApplication::setApplicationName(u"Flowbench"_s);
    QApplication::setDesktopFileName(u"app.flowbench.Flowbench"_s);
    QApplication::setStyle(new FlatStyle);
    QApplication::setWindowIcon(QIcon(u":/icons/flowbench.svg"_s));

    // English has a catalog too, for its plurals.
    const QString spoken = languages().contains(language) ? language : systemLanguage();
    translateWith(u":/translations/flowbench_"_s + spoken);
    translateWith(QLibraryInfo::path(QLibraryInfo::TranslationsPath) + u"/qtbase_"_s + spoken);
}

} // namespace flowbench::ui
