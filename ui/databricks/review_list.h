#pragma once

#include "core/databricks/preflight/review.h"

#include <QScrollArea>

class QBoxLayout;

namespace flowbench::ui {

/// Lists why Databricks cannot run a scenario, and what the run can touch, each with a link to its source.
class ReviewList : public QScrollArea {
    Q_OBJECT

public:
    ReviewList();

    /// `review` must have been made from the scenario with the `switchedOff` effects removed.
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

    QString m_lastSwitch; ///< The name of the last clicked check box, which regains the focus after a rebuild.
};

} // namespace flowbench::ui
