#include "ui/results/notebook_view.h"

#include "ui/code/code_view.h"
#include "ui/common/wording.h"
#include "ui/results/log_view.h"
#include "ui/results/rows_view.h"

#include <QBoxLayout>
#include <QPainter>
#include <QScrollBar>

namespace flowbench::ui {
namespace {

void fitToLines(QPlainTextEdit &view, qsizetype lines)
{
    constexpr qsizetype mostLines = 14;
    const qreal lineHeight = std::ceil(QFontMetricsF(view.font()).height());
    const qreal margins = 2 * view.document()->documentMargin() + view.horizontalScrollBar()->sizeHint().height();
    view.setFixedHeight(int(lineHeight * qreal(std::min(lines, mostLines)) + margins) + 1);
}

/// Shows a cell's picture. It scales the picture down to fit, but never up.
class PictureView : public QWidget {
public:
    PictureView(const QString &png, qsizetype cell)
        : m_image(QImage::fromData(QByteArray::fromBase64(png.toLatin1()), "PNG"))
    {
        named(this, u"cellPicture"_s, Tr::tr("Picture of cell %1").arg(cell));
        QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        policy.setHeightForWidth(true);
        setSizePolicy(policy);
    }

    [[nodiscard]] int heightForWidth(int width) const override { return fitted(width).height(); }
    [[nodiscard]] QSize sizeHint() const override { return m_image.size(); }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        const QRect place({}, fitted(width()));
        painter.fillRect(place, Qt::white); // Plots have black text on a transparent background.
        painter.drawImage(place, m_image);
    }

private:
    [[nodiscard]] QSize fitted(int width) const
    {
        return m_image.size().scaled(std::min(width, m_image.width()), m_image.height(), Qt::KeepAspectRatio);
    }

    QImage m_image;
};

} // namespace

class CellView : public QWidget {
public:
    CellView(qsizetype number, NotebookView::TableHook onTable)
        : m_number(number), m_onTable(std::move(onTable)),
          m_title(new TextLabel({}, Tone::Muted, TextLabel::Overflow::Elide)),
          m_source(named(new CodeView, u"cellSource"_s, Tr::tr("Source of cell %1").arg(number))),
          m_printed(named(new LogView, u"cellOutput"_s, Tr::tr("Output of cell %1").arg(number))),
          m_error(new TextLabel({}, Tone::Bad)), m_output(new QWidget)
    {
        setObjectName(u"cell%1"_s.arg(number));
        m_title->setContentsMargins(10, 4, 10, 4);
        m_error->setObjectName(u"cellError"_s);
        m_error->setFont(codeFont());
        m_error->setMargin(8);
        m_printed->document()->setDocumentMargin(4);
        m_printed->setLineWrapMode(QPlainTextEdit::NoWrap);

        m_outputs = column(m_output);
        m_outputs->setAlignment(Qt::AlignTop);
        m_outputs->addWidget(m_printed);
        m_outputs->addWidget(m_error);
        QBoxLayout *halves = row(nullptr, 9);
        for (QWidget *half : {static_cast<QWidget *>(m_source), m_output}) {
            half->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
            halves->addWidget(half, 1, Qt::AlignTop);
        }
        QBoxLayout *layout = column(this);
        layout->addWidget(m_title);
        layout->addLayout(halves);
    }

    void setCell(const Cell &cell)
    {
        if (cell == m_cell)
            return;
        m_cell = cell;
        m_title->setText(joinWithDots(
            {Tr::tr("Cell %1").arg(m_number), cell.title, cell.language, cell.error ? Tr::tr("failed") : QString()}));
        m_title->setTone(cell.error ? Tone::Bad : Tone::Muted);
        m_source->setCode(cell.source, cell.language, std::max(cell.line, 1));
        // An error without a file has only the line on which its cell starts, so no line is marked.
        m_source->markLine(cell.error && !cell.error->file.isEmpty() && cell.line > 0 ? cell.error->line : 0,
                           Tone::Bad);
        fitToLines(*m_source, m_source->blockCount());
        m_printed->setLog(cell.printed);
        m_printed->setHidden(cell.printed.isEmpty());
        fitToLines(*m_printed, m_printed->blockCount());
        m_error->setTextOrHide(cell.error ? errorText(*cell.error).left(2000) : QString());
        showTables(cell.tables);
        showImages(cell.images);
        m_output->setHidden(cell.printed.isEmpty() && cell.tables.isEmpty() && cell.images.isEmpty() && !cell.error);
        update();
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.fillRect(m_title->geometry(), tint(m_cell && m_cell->error ? Tone::Bad : Tone::Muted, 0.09F));
        if (m_output->isVisible())
            painter.fillRect(width() / 2, m_title->height(), 1, height(), borderColor());
    }

private:
    void showTables(const QList<RowSet> &tables)
    {
        while (m_tables.size() > tables.size())
            delete m_tables.takeLast();
        for (qsizetype i = 0; i < tables.size(); ++i) {
            if (i == m_tables.size()) {
                m_tables.append(new RowsView);
                m_onTable(*m_tables.last(),
                          {u"cells"_s, QString::number(m_number - 1), u"tables"_s, QString::number(i), u"rows"_s});
                m_outputs->insertWidget(m_outputs->indexOf(m_error), m_tables.last());
            }
            m_tables[i]->setRows(tables[i]);
            m_tables[i]->setFixedHeight(m_tables[i]->heightForRows(7));
        }
    }

    void showImages(const QStringList &images)
    {
        if (images == m_images)
            return;
        m_images = images;
        qDeleteAll(m_output->findChildren<QWidget *>(u"cellPicture"_s));
        for (const QString &png : images)
            m_outputs->insertWidget(m_outputs->indexOf(m_error), new PictureView(png, m_number));
    }

    qsizetype m_number;
    NotebookView::TableHook m_onTable;
    QStringList m_images;
    std::optional<Cell> m_cell;
    TextLabel *m_title;
    CodeView *m_source;
    LogView *m_printed;
    TextLabel *m_error;
    QWidget *m_output;
    QBoxLayout *m_outputs;
    QList<RowsView *> m_tables;
};

NotebookView::NotebookView(TableHook onTable) : m_onTable(std::move(onTable)), m_layout(column(new QWidget))
{
    m_layout->addStretch(1);
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setWidget(m_layout->parentWidget());
    widget()->setBackgroundRole(QPalette::Base);
    // The cells get their positions only once they are laid out, which changes the scroll range.
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, &NotebookView::scrollToFailure, Qt::QueuedConnection);
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { m_pinned = false; });
}

void NotebookView::setCells(const QList<Cell> &cells)
{
    while (m_views.size() > cells.size())
        delete m_views.takeLast();
    qsizetype failed = -1;
    for (qsizetype i = 0; i < cells.size(); ++i) {
        if (i == m_views.size()) {
            m_views.append(new CellView(i + 1, m_onTable));
            m_layout->insertWidget(int(i), m_views.last());
        }
        m_views[i]->setCell(cells[i]);
        if (cells[i].error)
            failed = i;
    }
    if (std::exchange(m_failedCell, failed) != failed) {
        m_pinned = failed >= 0;
        QMetaObject::invokeMethod(this, &NotebookView::scrollToFailure, Qt::QueuedConnection);
    }
}

void NotebookView::scrollToFailure()
{
    if (m_pinned)
        verticalScrollBar()->setValue(m_views[m_failedCell]->y());
}

} // namespace flowbench::ui
