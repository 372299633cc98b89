#include "core/results/exports/export_draft.h"

#include "core/results/exports/python_code.h"
#include "core/results/exports/resource_text.h"

namespace flowbench {

QString airflowDag(ExportDraft &draft, const RequestBodies &bodies)
{
    QList<Py> run{Py::code(u"task_id=\"run_copy\""_s), Py::code(u"job_id=create.output"_s),
                  Py::code(u"json=literal(RUN_NOW)"_s),
                  Py::code(u"idempotency_token=\"{{ token(dag.dag_id, run_id, ti.try_number) }}\""_s)};
    if (draft.options.repairs) {
        run << Py::code(u"repair_run=True"_s) << Py::code(u"deferrable=True"_s);
        draft.remarks.append(Tr::tr("The run is deferred, and so needs a triggerer: otherwise the provider fails even "
                                    "after a repair that succeeds."));
    }
    draft.remarks.append(Tr::tr("The workspace and its token are those of the connection databricks_default. The copy "
                                "stays, and each run resets it."));
    PyBlock tasks(4);
    tasks.add(Py::call(u"create = DatabricksCreateJobsOperator"_s,
                       {Py::code(u"task_id=\"create_copy\""_s), Py::code(u"json=literal(SETTINGS)"_s)}));
    tasks.add(Py::call(u"DatabricksRunNowOperator"_s, run));
    PyBlock settings;
    settings.add(Py::of(bodies.create).after(u"SETTINGS = "_s));
    settings.add(Py::of(bodies.runNow).after(u"RUN_NOW = "_s));
    return resourceText(u"dag.py.in"_s, {{u"HEADER"_s, draft.header()},
                                         {u"SETTINGS"_s, settings.text()},
                                         {u"TASKS"_s, tasks.text()},
                                         {u"ID"_s, Py::text(u"flowbench_"_s + draft.identifier()).line()},
                                         {u"RETRIES"_s, QString::number(draft.options.retries)}});
}

} // namespace flowbench
