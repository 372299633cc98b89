#pragma once

#include "core/common/base/yaml.h"

#include <QTableWidget>

namespace flowbench::ui {

/// Edits a list of rows, each a map. An empty cell is null, and the empty row at the end adds one.
class RowGrid : public QTableWidget {
    Q_OBJECT

public:
    RowGrid();

    void setRows(const yaml::Node &rows);

signals:
    void edited(const flowbench::yaml::Node &rows);

private:
    void addCommand(const QString &text, const QKeySequence &key, const std::function<void()> &change);
    void paste();
    void announce();

    QStringList m_columns;
};

} // namespace flowbench::ui
