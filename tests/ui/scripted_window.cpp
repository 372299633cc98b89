// Usage: scripted_window MODE [PATH]. It prints a line for each thing that it has done.
//   bare    shows an empty Qt window, and prints "drawn"
//   launch  opens PATH, and prints "drawn" once its graph is
//   edit    opens the scenario PATH, and renames it without saving
//   work    opens the scenario PATH, then renames, saves and runs it, again and again

#include "core/model/scenario/scenario.h"
#include "ui/graph/graph_view.h"
#include "ui/window/application.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QTextStream>
#include <QTimer>
#include <QUuid>

using namespace flowbench;

namespace {

void say(const QString &line)
{
    QTextStream(stdout) << line << Qt::endl;
}

QString rename(ui::ScenarioDocument &document)
{
    const QString name = "n" + QUuid::createUuid().toString(QUuid::Id128);
    document.edit("Rename", [&](Scenario &scenario) { scenario.set({"name"}, yaml::Node::scalar(name)); });
    return name;
}

void workOn(ui::Workbench &bench)
{
    const auto round = [&bench] {
        const QString name = rename(bench.document());
        say("saving " + name);
        say((bench.document().saveAs(bench.document().path()) ? QString("saved ") : QString("unsaved ")) + name);
        bench.launcher().run();
    };
    QObject::connect(&bench.runs(), &ui::RunController::finished, &bench, [&bench, round] {
        const std::optional<RunRecord> &record = bench.runs().record();
        say(record ? QString("ran %1 %2").arg(record->id, record->passed ? QString("passed") : QString("failed"))
                   : QString("lost"));
        QTimer::singleShot(0, &bench, round);
    });
    round();
}

} // namespace

int main(int argc, char *argv[])
{
    const QApplication application(argc, argv);
    const QString mode = QApplication::arguments().value(1);
    if (mode == "bare") {
        QMainWindow window;
        window.resize(1440, 900);
        window.show();
        QTimer::singleShot(0, &window, [&] {
            window.repaint();
            say("drawn");
        });
        return QApplication::exec();
    }
    ui::prepareApplication("en");
    ui::MainWindow window;
    ui::Workbench &bench = window.workbench();
    bench.open(QApplication::arguments().value(2));
    window.show();
    const auto begin = [&] {
        window.repaint();
        say("drawn");
        if (mode == "edit")
            say("edited " + rename(bench.document()));
        else if (mode == "work")
            workOn(bench);
    };
    QObject::connect(&window.findChild<ui::GraphView *>("graphView")->graph(), &ui::GraphScene::layoutFinished, &window,
                     begin, Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
    return QApplication::exec();
}
