#include "support/test_registry.h"
#include "ui/window/application.h"

#include <QApplication>

int main(int argc, char *argv[])
{
    const QApplication application(argc, argv);
    flowbench::ui::prepareApplication("en");
    return flowbench::test::runRegisteredTests(QApplication::arguments());
}
