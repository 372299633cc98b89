#include "ui/window/application.h"

#include "core/base/text.h"
#include "ui/common/flat_style.h"

#include <QApplication>
#include <QTranslator>

namespace flowbench::ui {

void prepareApplication()
{
    QApplication::setApplicationName(u"Flowbench"_s);
    QApplication::setStyle(new FlatStyle);
    QApplication::setWindowIcon(QIcon(u":/icons/flowbench.svg"_s));
    // English comes first, for its plurals; the user's language then overrides it.
    for (const QLocale &locale : {QLocale(QLocale::English), QLocale()}) {
        auto *translator = new QTranslator(QApplication::instance());
        if (translator->load(locale, u"flowbench"_s, u"_"_s, u":/translations"_s))
            QApplication::installTranslator(translator);
    }
}

} // namespace flowbench::ui
