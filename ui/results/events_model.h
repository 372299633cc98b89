#pragma once

#include "core/results/record/pipeline_update.h"

#include <QAbstractTableModel>

namespace flowbench::ui {

/// The events of a pipeline's update that match a filter. While the update runs, only new events are filtered.
class EventsModel : public QAbstractTableModel {
public:
    struct Filter {
        QStringList levels; ///< Empty for all.
        QString dataset;    ///< A full name; empty for all.

        bool operator==(const Filter &) const = default;
    };

    using QAbstractTableModel::QAbstractTableModel;

    void present(const PipelineUpdate &update, const Filter &filter);
    [[nodiscard]] QJsonObject eventAt(int row) const { return m_events.value(m_shown.value(row, -1)); }

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString m_updateId;
    Filter m_filter;
    QList<QJsonObject> m_events;
    QList<qsizetype> m_shown;
};

} // namespace flowbench::ui
