#pragma once

#include "core/results/exports/export_draft.h"
#include "core/results/exports/python_code.h"

namespace flowbench {

/// A test for pytest-databricks-lakeflow, while it is being written.
struct PytestDraft {
    ExportDraft &draft;
    PyBlock body{4};
    QSet<QString> helpers;   ///< The files of `resources/exports` that it needs, without their suffix.
    QStringList pluginStubs; ///< The tasks that the plugin's own stubs replace.
    QMap<QString, QStringList> capturedValues; ///< By task.
    bool readsNotebooks = false;
    bool readsDbtResults = false;

    /// A call of the `warehouse` fixture.
    [[nodiscard]] Py warehouse(const QString &method, const QList<Py> &arguments)
    {
        helpers.insert(u"warehouse"_s);
        return Py::call(u"warehouse."_s + method, arguments);
    }
};

/// Adds `name=value`, unless the value is missing or empty.
void passIfSet(QList<Py> &arguments, const QString &name, const yaml::Node &value, bool asText = true);
/// The arguments of the copy that change single tasks. What the plugin cannot apply is omitted.
[[nodiscard]] QList<Py> taskControls(ExportDraft &draft);
/// The statements that give a step its data.
void addGiven(PytestDraft &test, const StepSpec &step);
void addTeardown(PytestDraft &test);
/// Those that hold `run` to the step's `expect`.
void addAssertions(PytestDraft &test, const StepSpec &step);

} // namespace flowbench
