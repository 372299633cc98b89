#include "core/databricks/preflight/refusals.h"

#include "core/databricks/preflight/code_scan.h"
#include "core/databricks/preflight/sql_writes.h"
#include "core/databricks/preflight/withheld_fields.h"
#include "core/model/scenario/scenario_keys.h"
#include "core/model/scenario/scratch.h"
#include "core/model/scenario/values.h"

namespace flowbench::preflight {
namespace {

/// A placeholder that matches neither a real schema nor the local scratch schema, so only `${scratch}` yields it.
QString someScratch()
{
    return u"catalog_of_this_run.schema_of_this_run"_s;
}

class PortabilityChecker {
public:
    explicit PortabilityChecker(const ReviewInput &subject) : m_subject(subject), m_scenario(subject.scenario) {}

    [[nodiscard]] QList<CopyProblem> all()
    {
        checkSandboxKeys();
        checkPipelines();
        checkSql();
        for (const StepSpec &step : m_subject.spec.steps) {
            checkSeeds(step.field + JsonPath{u"given"_s}, step.given);
            checkStandIns(step);
        }
        for (const JobFault &fault : expectedOf(m_subject).withheld)
            refuse(fault.path, fault.message);
        std::ranges::stable_sort(m_problems, {}, [](const CopyProblem &problem) {
            return std::pair(problem.diagnostic.location.file, problem.diagnostic.location.line);
        });
        return m_problems;
    }

private:
    void refuse(const JsonPath &field, const QString &message)
    {
        add({{Diagnostic::Level::Error, message, m_scenario.locate(field), u"portable"_s}, field});
    }

    void add(const CopyProblem &problem)
    {
        if (std::ranges::none_of(m_problems,
                                 [&](const CopyProblem &known) { return known.diagnostic == problem.diagnostic; }))
            m_problems.append(problem);
    }

    [[nodiscard]] static bool isScratch(const QString &schema)
    {
        return withScratch(schema, someScratch()) == someScratch();
    }

    void checkSandboxKeys()
    {
        for (const JobFault &fault : unsupportedKeys(m_scenario, &ScenarioKey::onDatabricks))
            refuse(fault.path, fault.message);
        for (const QString &key : {u"schedule"_s, u"trigger"_s, u"triggers"_s, u"continuous"_s}) {
            if (m_subject.copy.settings.contains(key))
                refuse({u"patch"_s, key}, Tr::tr("With 'patch.%1' the copy would start by itself on Databricks. Leave "
                                                 "it out; 'trigger' gives values to the job's references.")
                                              .arg(key));
        }
    }

    void checkPipelines()
    {
        QSet<QString> copied;
        for (const ReachedTask &reached : m_subject.tasks) {
            if (!m_subject.copiesPipelineOf(reached) || copied.contains(reached.resourceKey))
                continue;
            copied.insert(reached.resourceKey);
            checkDatasets(reached);
            if (isInHiveMetastore(reached.resource)) {
                const JsonPath field{m_scenario.own.contains(u"schema") ? u"schema"_s : u"pipelines"_s};
                add({{Diagnostic::Level::Error,
                      Tr::tr("The pipeline '%1' is in the Hive metastore, so a copy of it cannot publish to "
                             "${scratch}. Give it a catalog, stub its task, or set pipelines: deployed.")
                          .arg(reached.resourceKey),
                      m_scenario.locate(field), u"portable"_s},
                     field});
            }
        }
        if (const std::optional<QString> schema = m_subject.spec.schema;
            !copied.isEmpty() && schema && !isScratch(*schema))
            refuse({u"schema"_s}, Tr::tr("'schema' would have the copies of pipelines publish to '%1'. On Databricks "
                                         "they go only to the run's own schema: write schema: ${scratch}")
                                      .arg(*schema));
    }

    /// Refuses datasets outside scratch: a table belongs to one pipeline, so removing the copy would drop it.
    void checkDatasets(const ReachedTask &reached)
    {
        for (const DataName &dataset : datasetsOutsideScratch(m_subject, reached)) {
            const QString fact = dataset.name.contains(unknownText)
                                     ? Tr::tr("Flowbench cannot tell that the pipeline '%1' defines only datasets in "
                                              "${scratch}: the name at %2 is '%3'.")
                                     : Tr::tr("The pipeline '%1' defines '%3' at %2, which is outside ${scratch}.");
            add({{Diagnostic::Level::Error,
                  fact.arg(reached.resourceKey, dataset.location.text(), dataset.name) + u' '
                      + Tr::tr("A copy would own that real table, and cleaning up would drop it. Write the name "
                               "without its catalog and schema, take them from 'configuration', stub the task, or set "
                               "pipelines: deployed."),
                  m_scenario.locate({u"pipelines"_s}), u"portable"_s},
                 {u"pipelines"_s}});
        }
    }

    void checkSeeds(const JsonPath &given, const GivenSpec &spec)
    {
        const auto refuseSeed = [&](const QString &key, const QString &step, const QString &name, const QString &form) {
            const JsonPath field = given + JsonPath{key};
            refuse(field + JsonPath{step}, Tr::tr("'%1' would create '%2', and on Databricks nothing is seeded outside "
                                                  "the run's own schema. Write %3")
                                               .arg(field.join(u'.'), name, form));
        };
        const QStringList &schemas = spec.schemas;
        for (qsizetype index = 0; index < schemas.size(); ++index) {
            if (!isScratch(schemas[index]))
                refuseSeed(u"schemas"_s, QString::number(index), schemas[index], u"${scratch}"_s);
        }
        for (const auto &[key, names] : {std::pair(u"volumes"_s, spec.volumes), {u"buckets"_s, spec.buckets}}) {
            for (const QString &name : names) {
                if (!isScratch(withScratch(name, someScratch()).section(u'.', 0, 1)))
                    refuseSeed(key, {}, name, u"volumes: [${scratch}.NAME]"_s);
            }
        }
        for (const GivenTable &table : spec.tables) {
            const QString full = withScratch(table.name, someScratch());
            if (!isScratch(full.section(u'.', 0, 1)))
                refuseSeed(u"tables"_s, table.name, table.name, u"${scratch}."_s + full.section(u'.', -1));
        }
        for (const auto &[target, source] : spec.files) {
            if (!givenFilePath(withScratch(target, someScratch()))
                     .startsWith(withScratch(u"/Volumes/${scratch}/"_s, someScratch())))
                refuseSeed(u"files"_s, target, target, u"/Volumes/${scratch}/VOLUME"_s);
        }
    }

    void checkSql()
    {
        QList<QStringList> sessions;
        QList<JsonPath> fields;
        Scenario placed = m_scenario;
        placed.placement.scratch = someScratch();
        for (const ScenarioSpec spec = ScenarioSpec::read(placed.expanded()); const StepSpec &step : spec.steps) {
            const JsonPath given = step.field + JsonPath{u"given"_s, u"sql"_s};
            sessions.append(step.given.sql);
            for (qsizetype index = 0; index < sessions.last().size(); ++index)
                fields.append(given + JsonPath{QString::number(index)});
            for (const auto &[name, query] : step.queries.asKeyValueRange()) {
                sessions.append(QStringList{query});
                fields.append(step.field + JsonPath{u"queries"_s, name});
            }
        }
        for (const QList<SqlWrite> &writes : writesOutside(someScratch(), sessions)) {
            const JsonPath field = fields.takeFirst();
            for (const SqlWrite &write : writes) {
                const QString target = withoutScratch(write.target, someScratch())
                                           .replace(someScratch().section(u'.', 0, 0), u"${scratch.catalog}"_s);
                refuse(field, refusalFor(write.kind).arg(field.join(u'.'), target));
            }
        }
    }

    [[nodiscard]] static QString refusalFor(SqlWrite::Kind kind)
    {
        if (kind == SqlWrite::Kind::Unreadable)
            return Tr::tr(
                "'%1' cannot be read, so it may change something outside the run's own schema on Databricks. %2");
        return kind == SqlWrite::Kind::Known
                   ? Tr::tr("'%1' would change '%2', and on Databricks nothing is seeded outside the run's "
                            "own schema. Write the name as ${scratch}.NAME")
                   : Tr::tr("'%1' has %2, which may change something outside the run's own schema on "
                            "Databricks. Use plain statements on ${scratch}, or a job under given.jobs.");
    }

    /// Refuses what only the local workspace can simulate: given saved queries and `validate_only`.
    void checkStandIns(const StepSpec &step)
    {
        for (const ReachedTask &reached : m_subject.tasks) {
            const QString id = reached.kindSettings[u"query"][u"query_id"].toString();
            if (step.given.savedQueries.contains(id))
                refuse(
                    step.field + JsonPath{u"given"_s, u"saved_queries"_s, id},
                    Tr::tr(
                        "Task '%1' would run the workspace's saved query '%2' on Databricks, not the given one. Only "
                        "with saved_queries: inline, and in the scenario's own job, does the given text run there.")
                        .arg(reached.task.key, id));
        }
        const JsonPath validate = step.field + JsonPath{u"refresh"_s, u"validate_only"_s};
        if (booleanOf(step.refresh[u"validate_only"]) == true && m_scenario.runsPipelineAlone())
            refuse(validate, Tr::tr("'%1' is for local runs: on Databricks a task starts the update, and cannot ask "
                                    "only for that. Leave it out, and the copy writes to ${scratch}.")
                                 .arg(validate.join(u'.')));
    }

    const ReviewInput &m_subject;
    const Scenario &m_scenario;
    QList<CopyProblem> m_problems;
};

} // namespace

QList<CopyProblem> refusalsOf(const ReviewInput &subject)
{
    return PortabilityChecker(subject).all();
}

} // namespace flowbench::preflight
