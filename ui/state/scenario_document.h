#pragma once

#include "core/model/scenario/scenario_file.h"

#include <QUndoStack>

namespace flowbench::ui {

using ScenarioChange = std::function<void(Scenario &)>;

/// The scenario being edited, with its file's text and its history.
class ScenarioDocument : public QObject {
    Q_OBJECT

public:
    ScenarioDocument();

    [[nodiscard]] const Scenario &scenario() const { return m_content.file.scenario; }
    [[nodiscard]] const QByteArray &text() const { return m_content.file.text; }
    /// Why typed text is no scenario. scenario() is then the last one that was.
    [[nodiscard]] const std::optional<Error> &fault() const { return m_content.fault; }

    /// Empty until it is saved.
    [[nodiscard]] const QString &path() const { return m_path; }
    /// The name by which the scenario's places and fault() refer to the text.
    [[nodiscard]] QString fileName() const;
    [[nodiscard]] bool isModified() const { return !m_history.isClean(); }
    [[nodiscard]] QUndoStack &history() { return m_history; }

    /// These two forget the history.
    void startNew(const Scenario &scenario);
    void open(const ScenarioFile &file, const QString &path);
    /// Relative paths are rewritten to name the same files from there.
    [[nodiscard]] Result<> saveAs(const QString &path);
    /// What its folder's `flowbench.yml` files say. That is no edit.
    void setDefaults(const yaml::Node &defaults);

    /// Edits in a row with the same `field` are one step, until finishStep().
    void edit(const QString &description, const ScenarioChange &change, const QString &field = {});
    void editText(const QByteArray &text);
    void finishStep() { ++m_step; }

signals:
    void changed();
    /// Another scenario took this one's place, or it got another path.
    void replaced();

private:
    struct Content {
        ScenarioFile file;
        std::optional<Error> fault;
    };
    class Edit;

    [[nodiscard]] Content contentFor(Scenario scenario, QByteArray text) const;
    void replace(const Scenario &scenario, const QByteArray &text);

    Content m_content;
    QString m_path;
    QString m_folder;
    yaml::Node m_defaults;
    int m_step = 0;
    QUndoStack m_history;
};

} // namespace flowbench::ui
