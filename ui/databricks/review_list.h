#pragma once

#include "core/databricks/preflight/review.h"

#include <QScrollArea>

class QBoxLayout;

namespace flowbench::ui {

/// What Databricks refuses of a scenario, and what its run can touch, each with its place.
class ReviewList : public QScrollArea {
    Q_OBJECT

public:
    ReviewList();

    /// `review` is of the scenario without the effects that are switched off.
    void present(const Review &review, const QList<Effect> &switchedOff);

signals:
    void switchedOff(const flowbench::Effect &effect);
    void switchedOn(qsizetype index);
    void linkFollowed(const flowbench::SourceLocation &location);

private:
    struct Row {
        Effect effect;
        qsizetype offIndex = -1;
    };

    void addHeading(QBoxLayout &layout, const QString &text);
    void addRefusal(QBoxLayout &layout, const Diagnostic &refusal, qsizetype number);
    void addEffect(QBoxLayout &layout, const Row &entry, qsizetype number);

    QString m_lastSwitch; ///< It gets the focus back.
};

} // namespace flowbench::ui
