#include "ui/navigator/client_run_items.h"

#include "ui/common/icons.h"
#include "ui/common/widgets.h"
#include "ui/history/run_wording.h"

#include <QListWidget>

namespace flowbench::ui {

void listClientRuns(QListWidget &list, const QList<ListedRun> &runs)
{
    const auto idAt = [&list](int row) { return list.item(row)->data(Qt::UserRole).toLongLong(); };
    for (int row = list.count() - 1; row >= 0; --row) {
        if (std::ranges::find(runs, idAt(row), &ListedRun::id) == runs.end())
            delete list.item(row);
    }
    for (int row = 0; row < runs.size(); ++row) {
        const ListedRun &run = runs[row];
        if (row == list.count() || idAt(row) != run.id)
            list.insertItem(row, QString());
        const Appearance look = stateLook(run.state);
        QListWidgetItem *item = list.item(row);
        item->setData(Qt::UserRole, QString::number(run.id));
        item->setIcon(icon(look.icon, look.tone));
        item->setText(joinWithDots({timestampText(run.startedMs), oneLine(run.name)}));
        item->setData(Qt::AccessibleDescriptionRole, look.word);
        item->setToolTip(plainToolTip(joinWithDots({run.name, look.word, Tr::tr("run %1").arg(run.id)})));
    }
    while (list.count() > runs.size())
        delete list.item(list.count() - 1);
}

} // namespace flowbench::ui
