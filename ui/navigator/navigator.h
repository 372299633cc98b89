#pragma once

#include <QWidget>

class QLineEdit;
class QListWidget;

namespace flowbench::ui {

class Panel;
class Workbench;

/// The bundle's jobs, pipelines and scenario files. It only asks for them, since opening one may lose edits.
class Navigator : public QWidget {
    Q_OBJECT

public:
    explicit Navigator(Workbench &bench);

    /// Marks the job and the scenario that are open.
    void markOpenItems();
    [[nodiscard]] QSize sizeHint() const override { return {200, 400}; }

signals:
    void jobRequested(const QString &key);
    void pipelineRequested(const QString &key);
    void scenarioRequested(const QString &path);

private:
    struct Section {
        QWidget *heading = nullptr;
        Panel *panel = nullptr;
        QListWidget *list = nullptr;
        QStringList entries; ///< Keys or paths.
        QString hint;
    };

    Section addSection(const QString &objectName, const QString &title, const QString &hint,
                       void (Navigator::*request)(const QString &));
    static void listKeys(Section &section, const QStringList &keys, const QString &iconName);
    void refresh();
    void applyFilter();

    Workbench &m_bench;
    QLineEdit *m_filter;
    Section m_jobs;
    Section m_pipelines;
    Section m_scenarios;
};

} // namespace flowbench::ui
