#pragma once

#include "core/results/exports/export_draft.h"
#include "core/results/exports/python_code.h"

namespace flowbench {

/// A test for pytest-databricks-lakeflow, while it is being written.
struct PytestDraft {
    ExportDraft &draft;
    PyBlock body{4};
    QSet<QString> helpers;   ///< The files in `resources/exports` that the test needs, without their suffix.
    QStringList pluginStubs; ///< The tasks that the plugin's own stubs replace.
    QMap<QString, QStringList> capturedValues; ///< The keys of the task values to capture, by task.
    bool readsNotebooks = false;
    bool readsDbtResults = false;

    /// Returns a call on the `warehouse` fixture, and records that the test needs that fixture.
    [[nodiscard]] Py warehouse(const QString &method, const QList<Py> &arguments)
    {
        helpers.insert(u"warehouse"_s);
        return Py::call(u"warehouse."_s + method, arguments);
    }
};

/// Adds `name=value`, unless the value is missing or empty.
void passIfSet(QList<Py> &arguments, const QString &name, const yaml::Node &value, bool asText = true);
/// Returns the copy's arguments that change individual tasks. What the plugin cannot apply becomes an omission.
[[nodiscard]] QList<Py> taskControls(ExportDraft &draft);
/// Adds the statements that set up a step's `given` data.
void addGiven(PytestDraft &test, const StepSpec &step);
void addTeardown(PytestDraft &test);
/// Adds the assertions that check `run` against the step's `expect`.
void addAssertions(PytestDraft &test, const StepSpec &step);

} // namespace flowbench
