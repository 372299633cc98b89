#include "core/databricks/preflight/refusals.h"

#include "core/databricks/preflight/code_scan.h"
#include "core/databricks/preflight/sql_writes.h"
#include "core/databricks/preflight/withheld_fields.h"
#include "core/model/scenario/scratch.h"
#include "core/model/scenario/values.h"

namespace flowbench::review {
namespace {

using yaml::Node;

/// No real schema's name, nor the one of local runs, which only `${scratch}` may stand for.
QString someScratch()
{
    return u"catalog_of_this_run.schema_of_this_run"_s;
}

class Refuser {
public:
    explicit Refuser(const Subject &subject) : m_subject(subject), m_scenario(subject.scenario) {}

    [[nodiscard]] QList<CopyProblem> all()
    {
        checkSandboxKeys();
        checkPipelines();
        checkSql();
        for (const RunStep &step : m_subject.copy.steps) {
            checkSeeds(step.field + JsonPath{u"given"_s});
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
        if (booleanOf(m_scenario.at({u"strict"_s})) == true)
            refuse({u"strict"_s}, Tr::tr("'strict' needs a sandbox: on Databricks the run sees every schema that is "
                                         "there. Leave it out; nothing that is missing is supplied there anyway."));
        if (m_subject.says(u"network"_s, u"deny"))
            refuse({u"network"_s}, Tr::tr("'network: deny' needs a sandbox: Flowbench cannot keep tasks on Databricks "
                                          "off the network. Leave it out, which still denies it locally."));
        if (m_scenario.at({u"now"_s}).hasValue())
            refuse({u"now"_s}, Tr::tr("'now' needs a sandbox: Flowbench cannot set the clock on Databricks. Leave it "
                                      "out, and give the job its date as a parameter."));
        if (!m_scenario.at({u"env"_s}).keys().isEmpty())
            refuse({u"env"_s},
                   Tr::tr("'env' is for local runs. On Databricks, set a cluster's spark_env_vars under 'patch'."));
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
        if (const Node schema = m_scenario.at({u"schema"_s});
            !copied.isEmpty() && schema.hasValue() && !isScratch(schema.text()))
            refuse({u"schema"_s}, Tr::tr("'schema' would have the copies of pipelines publish to '%1'. On Databricks "
                                         "they go only to the run's own schema: write schema: ${scratch}")
                                      .arg(schema.text()));
    }

    /// One pipeline owns a table, so removing the copy would drop it.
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

    void checkSeeds(const JsonPath &given)
    {
        const auto refuseSeed = [&](const QString &key, const QString &step, const QString &name, const QString &form) {
            const JsonPath field = given + JsonPath{key};
            refuse(field + JsonPath{step}, Tr::tr("'%1' would create '%2', and on Databricks nothing is seeded outside "
                                                  "the run's own schema. Write %3")
                                               .arg(field.join(u'.'), name, form));
        };
        const QStringList schemas = textsOf(m_scenario.at(given)[u"schemas"]);
        for (qsizetype index = 0; index < schemas.size(); ++index) {
            if (!isScratch(schemas[index]))
                refuseSeed(u"schemas"_s, QString::number(index), schemas[index], u"${scratch}"_s);
        }
        for (const QString &key : {u"volumes"_s, u"buckets"_s}) {
            for (const QString &name : textsOf(m_scenario.at(given)[key])) {
                if (!isScratch(withScratch(name, someScratch()).section(u'.', 0, 1)))
                    refuseSeed(key, {}, name, u"volumes: [${scratch}.NAME]"_s);
            }
        }
        for (const QString &table : m_scenario.at(given)[u"tables"].keys()) {
            const QString full = withScratch(table, someScratch());
            if (!isScratch(full.section(u'.', 0, 1)))
                refuseSeed(u"tables"_s, table, table, u"${scratch}."_s + full.section(u'.', -1));
        }
        for (const QString &target : m_scenario.at(given)[u"files"].keys()) {
            if (!givenFilePath(withScratch(target, someScratch()))
                     .startsWith(withScratch(u"/Volumes/${scratch}/"_s, someScratch())))
                refuseSeed(u"files"_s, target, target, u"/Volumes/${scratch}/VOLUME"_s);
        }
    }

    void checkSql()
    {
        QList<QStringList> sessions;
        QList<JsonPath> fields;
        for (const RunStep &step : m_subject.copy.steps) {
            const JsonPath given = step.field + JsonPath{u"given"_s, u"sql"_s};
            sessions.append(textsOf(withScratch(m_scenario.at(given), someScratch())));
            for (qsizetype index = 0; index < sessions.last().size(); ++index)
                fields.append(given + JsonPath{QString::number(index)});
            for (const auto &[name, query] : m_scenario.at(step.field + JsonPath{u"queries"_s}).entries()) {
                sessions.append(QStringList{withScratch(query.text(), someScratch())});
                fields.append(step.field + JsonPath{u"queries"_s, name.text()});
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

    /// What the local workspace plays the part of.
    void checkStandIns(const RunStep &step)
    {
        const auto refuseIfSet = [&](const QString &key, const QString &wayRound) {
            const JsonPath field = step.field + JsonPath{u"given"_s, key};
            if (!step.given[key].keys().isEmpty())
                refuse(
                    field,
                    Tr::tr("'%1' needs a sandbox: Flowbench creates none of these on Databricks.").arg(field.join(u'.'))
                        + u' ' + wayRound);
        };
        refuseIfSet(u"secrets"_s,
                    Tr::tr("Stub the tasks that read them, or leave it out and use the workspace's own."));
        refuseIfSet(u"alerts"_s, Tr::tr("Make the alert a resource of the bundle, or stub its task."));
        for (const ReachedTask &reached : m_subject.tasks) {
            const QString id = reached.kind[u"query"][u"query_id"].toString();
            if (step.given[u"saved_queries"].contains(id))
                refuse(
                    step.field + JsonPath{u"given"_s, u"saved_queries"_s, id},
                    Tr::tr(
                        "Task '%1' would run the workspace's saved query '%2' on Databricks, not the given one. Only "
                        "with saved_queries: inline, and in the scenario's own job, does the given text run there.")
                        .arg(reached.task.key, id));
        }
        const JsonPath validate = step.field + JsonPath{u"refresh"_s, u"validate_only"_s};
        if (booleanOf(m_scenario.at(validate)) == true && m_scenario.runsPipelineAlone())
            refuse(validate, Tr::tr("'%1' is for local runs: on Databricks a task starts the update, and cannot ask "
                                    "only for that. Leave it out, and the copy writes to ${scratch}.")
                                 .arg(validate.join(u'.')));
    }

    const Subject &m_subject;
    const Scenario &m_scenario;
    QList<CopyProblem> m_problems;
};

} // namespace

QList<CopyProblem> refusalsOf(const Subject &subject)
{
    return Refuser(subject).all();
}

} // namespace flowbench::review
