#include "ui/debug/debug_pane.h"

#include "core/results/record/wire_json.h"
#include "ui/common/icons.h"
#include "ui/common/wording.h"
#include "ui/debug/debugger.h"
#include "ui/results/rows_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QTreeWidget>

namespace flowbench::ui {

namespace {

constexpr int referenceRole = Qt::UserRole;
constexpr int expressionRole = Qt::UserRole + 1;

/// Whether `name` is one of the globals that IPython and Databricks put in every notebook.
bool isProvided(const QString &name)
{
    static const QStringList names = u"In Out exit quit spark sc sqlContext dbutils display"_s.split(u' ');
    return names.contains(name);
}

} // namespace

DebugPane::DebugPane(Debugger &debugger)
    : m_debugger(debugger), m_stack(named(new QComboBox, u"stackBox"_s, tr("Call stack"))),
      m_tabs(named(new QTabWidget, u"debugTabs"_s, tr("The stopped task"))),
      m_variables(named(new QTreeWidget, u"variablesTree"_s, tr("Variables"))),
      m_rows(named(new RowsView, u"frameRows"_s, tr("Rows of the data frame"))),
      m_expression(named(new QLineEdit, u"expressionEdit"_s, tr("Python to evaluate"))),
      m_answer(named(new TextLabel({}, Tone::Plain, TextLabel::Overflow::Elide), u"answerLabel"_s, tr("Answer")))
{
    setObjectName(u"debugPane"_s);
    m_stack->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_variables->setHeaderLabels({tr("Name"), tr("Type"), tr("Value")});
    m_variables->setFrameShape(QFrame::NoFrame);
    m_variables->setUniformRowHeights(true);
    m_variables->setHeaderHidden(true);
    m_variables->setIndentation(14);
    m_variables->setColumnWidth(0, 150);
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_variables, tr("Variables"));
    m_tabs->addTab(m_rows, tr("Rows"));
    m_expression->setFont(codeFont());
    m_expression->setPlaceholderText(tr("Python; Enter evaluates it"));
    m_answer->setFont(codeFont());
    m_answer->setContentsMargins(8, 0, 8, 4);

    auto *corner = new QWidget;
    QBoxLayout *controls = row(corner, 2);
    m_stack->setMinimumContentsLength(20);
    controls->addWidget(m_stack, 1);
    const auto addStep = [&](const QString &command, const QString &text, const QString &iconName,
                             const QKeySequence &key) {
        auto *action = new QAction(icon(iconName, Tone::Accent), text, this);
        action->setObjectName(command + u"Action"_s);
        action->setShortcut(key);
        action->setToolTip(tr("%1 (%2)").arg(action->iconText(), key.toString(QKeySequence::NativeText)));
        connect(action, &QAction::triggered, this, [this, command] { m_debugger.resume(command); });
        auto *button = named(new QToolButton, command + u"Button"_s, action->iconText());
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        controls->addWidget(button);
        m_steps.append(action);
    };
    addStep(u"continue"_s, tr("&Continue"), u"run"_s, Qt::Key_F8);
    addStep(u"next"_s, tr("Step &Over"), u"step_over"_s, Qt::Key_F10);
    addStep(u"stepIn"_s, tr("Step &Into"), u"step_into"_s, Qt::Key_F11);
    addStep(u"stepOut"_s, tr("Step O&ut"), u"step_out"_s, Qt::SHIFT | Qt::Key_F11);
    m_tabs->setCornerWidget(corner);

    auto *rowsButton =
        named(new QPushButton(tr("Show Rows")), u"showRowsButton"_s, tr("Show the rows of the expression"));
    QBoxLayout *prompt = row();
    prompt->setContentsMargins(6, 4, 6, 4);
    prompt->addWidget(m_expression, 1);
    prompt->addWidget(rowsButton);
    QBoxLayout *layout = column(this);
    layout->addWidget(m_tabs, 1);
    layout->addLayout(prompt);
    layout->addWidget(m_answer);

    connect(&debugger, &Debugger::stopChanged, this, &DebugPane::refresh);
    connect(m_stack, &QComboBox::activated, &debugger, &Debugger::chooseFrame);
    connect(m_expression, &QLineEdit::returnPressed, this, &DebugPane::evaluate);
    connect(rowsButton, &QPushButton::clicked, this, &DebugPane::showRows);
    connect(m_variables, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem *item) {
        if (item)
            m_expression->setText(item->data(0, expressionRole).toString());
    });
    connect(m_variables, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem *item) {
        if (const int reference = item->data(0, referenceRole).toInt(); reference != 0)
            listVariables(reference, item);
        item->setData(0, referenceRole, 0);
    });
    refresh();
}

void DebugPane::refresh()
{
    const Debugger::Stop *stop = m_debugger.stop();
    setEnabled(stop != nullptr);
    for (QAction *action : std::as_const(m_steps))
        action->setEnabled(stop != nullptr);
    if (!stop)
        return;
    m_stack->clear();
    for (const Debugger::Frame &frame : stop->frames)
        m_stack->addItem(joinWithDots({u"%1:%2"_s.arg(QFileInfo(frame.path).fileName(), QString::number(frame.line)),
                                       frame.name == u"<module>" ? QString() : frame.name}));
    m_stack->setCurrentIndex(int(stop->chosen));
    m_tabs->setTabVisible(1, false);
    showAnswer(stop->error, true);
    listScope();
}

void DebugPane::listScope()
{
    m_debugger.ask(u"scopes"_s, {}, [this](const Result<QJsonObject> &body) {
        ++m_listing;
        m_variables->clear();
        listVariables(body.value_or(QJsonObject()).value(u"scopes")[0][u"variablesReference"].toInt(),
                      m_variables->invisibleRootItem());
    });
}

void DebugPane::listVariables(int reference, QTreeWidgetItem *parent)
{
    m_debugger.ask(u"variables"_s, {{u"variablesReference"_s, reference}},
                   [this, parent, listing = m_listing](const Result<QJsonObject> &body) {
                       for (const QJsonValue variable : listing == m_listing
                                                            ? body.value_or(QJsonObject()).value(u"variables").toArray()
                                                            : QJsonArray()) {
                           const QString name = variable[u"name"].toString();
                           if (parent == m_variables->invisibleRootItem() && isProvided(name))
                               continue;
                           auto *item = new QTreeWidgetItem(
                               parent, {name, variable[u"type"].toString(), oneLine(variable[u"value"].toString())});
                           item->setToolTip(2, plainToolTip(variable[u"value"].toString().left(2000)));
                           item->setData(0, referenceRole, variable[u"variablesReference"].toInt());
                           item->setData(0, expressionRole, variable[u"evaluateName"].toString(name));
                           if (variable[u"variablesReference"].toInt() != 0)
                               item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
                       }
                   });
}

void DebugPane::evaluate()
{
    m_debugger.ask(u"evaluate"_s, {{u"expression"_s, m_expression->text()}, {u"context"_s, u"repl"_s}},
                   [this](const Result<QJsonObject> &body) {
                       showAnswer(body ? body->value(u"result").toString() : body.error().message, !body);
                       listScope(); // The expression may have set a variable.
                   });
}

void DebugPane::showRows()
{
    const QString expression =
        u"__import__('flowbench_runtime.debugging').debugging.rows_of((%1\n))"_s.arg(m_expression->text());
    showAnswer(tr("Reading the rows…"), false);
    // debugpy shortens a result unless the context is "clipboard".
    m_debugger.ask(
        u"evaluate"_s,
        {{u"expression"_s, expression},
         {u"context"_s, u"clipboard"_s},
         {u"format"_s, QJsonObject{{u"rawString"_s, true}}}},
        [this](const Result<QJsonObject> &body) {
            const Result<QJsonValue> table = body.and_then(
                [](const QJsonObject &answer) { return parseJson(answer[u"result"].toString().toUtf8()); });
            showAnswer(table ? QString() : body ? body->value(u"result").toString() : body.error().message, true);
            m_tabs->setTabVisible(1, table.has_value());
            if (table) {
                m_rows->setRows(readPlainTable(*table));
                m_tabs->setCurrentWidget(m_rows);
            }
        });
}

void DebugPane::showAnswer(const QString &text, bool isError)
{
    // Only the last line of a traceback is shown, since it names the error.
    m_answer->setTextOrHide(oneLine(text.startsWith(u"Traceback") ? text.trimmed().section(u'\n', -1) : text));
    m_answer->setToolTip(plainToolTip(text.left(4000)));
    m_answer->setTone(isError ? Tone::Bad : Tone::Plain);
}

} // namespace flowbench::ui
