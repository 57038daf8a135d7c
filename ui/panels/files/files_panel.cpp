#include "ui/panels/files/files_panel.h"

#include "ui/kit/tables.h"

#include <QDesktopServices>
#include <QScrollBar>
#include <QUrl>

namespace minikafka::ui {
namespace {

/// Lines wrap in this narrow panel. Highlighting the start of each shows that there is one line for each record.
qsizetype markRecordStart(const QString& line, const Colours& colours, QTextCharFormat& format)
{
    format.setBackground(colours.selection);
    return line.startsWith("{\"offset\"") ? line.indexOf(',') : 0;
}

} // namespace

FilesPanel::FilesPanel(WindowModel& model) : m_model(model)
{
    QBoxLayout* column = makeColumn();
    for (Pane& pane : m_panes) {
        const bool isLog = &pane == m_panes.data();
        pane.name = new ElidedLabel(isLog ? "log.jsonl" : "offsets.json", "", Theme::font(13, QFont::DemiBold));
        pane.size = new ElidedLabel({}, "muted", Theme::font(12));
        pane.text = makeTextPane(pane.name->text(), model.theme(), markRecordStart);
        pane.text->setPlaceholderText("This file is empty.");

        extend(column, {makeRow({{pane.name, 1}, pane.size}), {pane.text, isLog ? 3 : 1}});
    }
    if (model.host().page()) // No file manager can show the browser's storage.
        removeAction(m_open);
    else
        m_buttons->addWidget(buttonFor(m_open, "Open folder"));
    layOut(this, extend(column, {m_buttons}));

    connect(&model, &WindowModel::updated, this, &FilesPanel::showSnapshot);
}

void FilesPanel::addSettingsButton(QAction* action)
{
    QPushButton* button = withName(buttonFor(action, "Convert…"), "Convert or change settings");
    m_buttons->addWidget(button);
    connect(&m_model, &WindowModel::updated, button,
            [this, button] { button->setText(m_model.hasSegments() ? "Settings…" : "Convert…"); });
}

void FilesPanel::showSnapshot()
{
    const TopicSnapshot* topic = m_model.topic();
    m_open->setEnabled(topic != nullptr);
    m_open->setToolTip(topic ? toQt(topic->folder) : QString());
    m_throttle.request();
}

void FilesPanel::showFiles()
{
    const TopicSnapshot* topic = m_model.topic();
    if (topic && topic->files.empty())
        return;

    for (std::size_t i = 0; i < m_panes.size(); ++i) {
        Pane& pane = m_panes.at(i);
        const FileExcerpt file = topic && i < topic->files.size() ? topic->files[i] : FileExcerpt{};
        if (std::exchange(pane.shown, file) == file)
            continue;
        pane.name->setText(oneLine(file.name));
        pane.size->setText(
            file.name.empty() ? "" : toQt(concat(file.isWhole ? "" : "the end of ", byteSize(file.sizeBytes))));
        pane.text->setVisible(!topic || !file.name.empty());
        QScrollBar* bar = pane.text->verticalScrollBar();
        const int place = bar->value();
        const bool wasAtEnd = place == bar->maximum();
        // The list of files has no room for all twenty digits of a segment's name.
        pane.text->setPlainText(file.name.ends_with('/')
                                    ? toQt(file.text).replace(" 000000000000", " …").chopped(file.text.empty() ? 0 : 1)
                                    : toQt(trimmed(file.text)));
        if (wasAtEnd)
            pane.text->moveCursor(QTextCursor::End);
        bar->setValue(wasAtEnd ? bar->maximum() : place);
        m_throttle.beginPause();
    }
}

void FilesPanel::openFolder()
{
    const QString folder = m_model.topic() ? toQt(m_model.topic()->folder) : QString();
    if (!QDesktopServices::openUrl(QUrl::fromLocalFile(folder)))
        Q_EMIT m_model.failed("No file manager could be started. The files are in " + folder);
}

} // namespace minikafka::ui
