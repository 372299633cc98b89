#include "core/common/base/version.h"
#include "ui/window/application.h"
#include "ui/window/main_window.h"

#include <QApplication>

#include <cstdlib>

int main(int argc, char *argv[])
{
    const QApplication application(argc, argv);
    QApplication::setApplicationVersion(flowbench::flowbenchVersion());
    flowbench::ui::prepareApplication(flowbench::ui::Settings().language());

    flowbench::ui::MainWindow window;
    QObject::connect(&window, &flowbench::ui::MainWindow::abandoned, &window, [] { std::_Exit(EXIT_FAILURE); });
    if (const QString path = QApplication::arguments().value(1); !path.isEmpty())
        window.workbench().open(path);
    window.show();
    return QApplication::exec();
}
