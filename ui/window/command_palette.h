#pragma once

#include <QDialog>
#include <QIcon>

#include <functional>

class QLineEdit;
class QListWidget;

namespace flowbench::ui {

/// Finds an entry by some of its words, and performs it. It deletes itself when it closes.
class CommandPalette : public QDialog {
    Q_OBJECT

public:
    struct Entry {
        QString text;
        QString kind; ///< Shown beside the text, and searched too.
        QString shortcut;
        QIcon icon;
        std::function<void()> perform;
    };

    CommandPalette(QList<Entry> entries, QWidget *window);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void filter();
    void performCurrent();

    QList<Entry> m_entries;
    QLineEdit *m_search;
    QListWidget *m_list;
};

} // namespace flowbench::ui
