#include "ui/results/events_model.h"

#include "ui/common/icons.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

namespace flowbench::ui {

namespace {

enum Column { Time, Level, Message };

QString textOf(const QJsonObject &event, int column)
{
    if (column == Time)
        return QDateTime::fromString(event[u"timestamp"].toString(), Qt::ISODateWithMs)
            .toLocalTime()
            .toString(u"HH:mm:ss");
    if (column == Level)
        return eventLook(event[u"level"].toString()).word;
    const QString message = event[u"message"].toString();
    const QString cause = event[u"error"][u"exceptions"][0][u"message"].toString();
    return message.contains(cause) ? message : message + u' ' + cause;
}

/// Removes the catalog and schema from dataset names, since full names would crowd out the rest of the message.
QString withoutSchema(QString text, const QJsonObject &event)
{
    const QString schema = event[u"origin"][u"dataset_name"].toString().section(u'.', 0, -2);
    return schema.isEmpty() ? text : text.replace(u'\'' + schema + u'.', u"'"_s);
}

} // namespace

void EventsModel::present(const PipelineUpdate &update, const Filter &filter)
{
    if (update.id != m_updateId || filter != m_filter || update.events.size() < m_events.size()) {
        beginResetModel();
        m_updateId = update.id;
        m_filter = filter;
        m_events.clear();
        m_shown.clear();
        endResetModel();
    }
    QList<qsizetype> added;
    for (qsizetype index = m_events.size(); index < update.events.size(); ++index) {
        const QJsonObject &event = update.events[index];
        if ((filter.levels.isEmpty() || filter.levels.contains(event[u"level"].toString()))
            && (filter.dataset.isEmpty() || event[u"origin"][u"dataset_name"] == filter.dataset))
            added.append(index);
    }
    m_events = update.events;
    if (added.isEmpty())
        return;
    beginInsertRows({}, rowCount(), rowCount() + int(added.size()) - 1);
    m_shown += added;
    endInsertRows();
}

int EventsModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_shown.size());
}

int EventsModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : Message + 1;
}

QVariant EventsModel::data(const QModelIndex &index, int role) const
{
    const QJsonObject event = eventAt(index.row());
    const bool isLevel = index.column() == Level;
    const auto look = [&] { return eventLook(event[u"level"].toString()); };
    switch (role) {
    case Qt::DisplayRole:
        return oneLine(withoutSchema(textOf(event, index.column()), event));
    case Qt::EditRole:
        return textOf(event, index.column());
    case Qt::ToolTipRole:
        return plainToolTip(textOf(event, Message));
    case Qt::DecorationRole:
        return isLevel ? icon(look().icon, look().tone) : QVariant();
    case Qt::ForegroundRole:
        return isLevel ? toneColor(look().tone) : QVariant();
    default:
        return {};
    }
}

QVariant EventsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{Tr::tr("Time"), Tr::tr("Level"), Tr::tr("Event")}.value(section);
}

} // namespace flowbench::ui
