#include "ui/panels/data/transfer_bar.h"

#include "ui/panels/data/import_dialog.h"

#include <QDropEvent>
#include <QMimeData>

namespace minikafka::ui {

TransferBar::TransferBar(WindowModel& model, Banner& banner) : m_model(model), m_banner(banner)
{
    setObjectName("offer");
    m_progress->setAlignment(Qt::AlignCenter);
    m_progress->setFixedSize(220, 22);
    QPushButton* cancel = withName(makeButton("Cancel", "small"), "Cancel the transfer");
    layOut(this, makeRow({{m_doing, 1}, m_progress, cancel}), {12, 5, 6, 5});
    hide();

    connect(cancel, &QPushButton::clicked, this, [this] { m_model.run(Command{command::StopTransfer{}, {}}); });
    connect(&model, &WindowModel::updated, this, &TransferBar::showSnapshot);
}

void TransferBar::acceptDrops(QWidget* target, const TopicsPanel* topics)
{
    m_topics = topics;
    m_hint = withName(new QLabel(target), "Drop hint");
    m_hint->setObjectName("dropHint");
    m_hint->setTextFormat(Qt::PlainText);
    m_hint->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_hint->hide();
    target->setAcceptDrops(true);
    target->installEventFilter(this);
}

bool TransferBar::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::DragLeave || type == QEvent::Drop)
        m_hint->hide();
    if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop)
        return false;
    auto* drop = static_cast<QDropEvent*>(event);
    const QList<QUrl> urls = drop->mimeData()->urls();
    if (urls.isEmpty() || !urls.front().isLocalFile())
        return false;

    const QPoint point = drop->position().toPoint();
    const std::string topic = m_topics->topicAt(m_hint->window()->mapToGlobal(point))
                                  .value_or(m_model.isUsersTopic() ? m_model.topicName() : "");
    drop->setDropAction(Qt::CopyAction); // After a move, the file manager would delete the file.
    drop->accept();
    if (type == QEvent::Drop && urls.size() == 1) {
        // Queued, so that the program that the file came from need not wait for our dialog.
        QMetaObject::invokeMethod(
            this, [this, topic, file = urls.front().toLocalFile()] { offerImport(file, topic); }, Qt::QueuedConnection);
    } else if (type != QEvent::Drop) {
        m_hint->setText(urls.size() > 1 ? "One file at a time"
                        : topic.empty() ? "Import into a new topic"
                                        : "Import into " + oneLine(shortened(topic, 40)));
        m_hint->adjustSize();
        m_hint->move(std::min(point.x() + 24, m_hint->window()->width() - m_hint->width()),
                     std::max(point.y() - 48, 0));
        m_hint->show();
        m_hint->raise();
    }
    return true;
}

void TransferBar::askToImport()
{
    askForFile(this, "Import records", "Records (*.jsonl *.ndjson *.json *.csv *.tsv *.txt *.log)",
               [this](const QString& file) { offerImport(file, m_model.isUsersTopic() ? m_model.topicName() : ""); });
}

void TransferBar::offerImport(const QString& file, const std::string& topic)
{
    if (m_model.snapshot().sandbox)
        m_banner.post({Notice::Kind::Refusal,
                       "A file goes into " + m_model.behindSandbox() + ", and a sandbox is on stage.",
                       {{"Show " + m_model.behindSandbox().replace("your", "the"),
                         [this] { m_model.inClassroom(&Classroom::leave); }}}});
    else
        (new ImportDialog(m_model, file, topic, window()))->open();
}

void TransferBar::askToExport(const char* suffix, transfer::Format format)
{
    const std::string topic = m_model.topicName();
    askWhereToSave(this, "Export " + oneLine(topic), toQt(concat(topic, ".", suffix)), [=, this](const QString& file) {
        m_model.run(Command{command::Export{file.toStdString(), format, true}, topic});
    });
}

void TransferBar::showSnapshot()
{
    const transfer::JobState& job = m_model.snapshot().transfers.file;
    m_import->setEnabled(!job.isRunning && m_model.features().isOpen);
    for (QAction* action : m_exports)
        action->setEnabled(!job.isRunning && m_model.isTopicUsable());

    constexpr int blinkMs = 150; // A small file is done sooner, so the stage need not move for the bar.
    if (!job.isRunning)
        m_running.invalidate();
    else if (!m_running.isValid())
        m_running.start();
    setVisible(job.isRunning && m_running.hasExpired(blinkMs));
    m_doing->setText(oneLine(concat(job.progress.doing, " · ", counted(job.progress.records, "record"))));
    m_progress->setValue(static_cast<int>(job.progress.share * 100));

    if (job.progress.hasAppended && !m_model.snapshot().sandbox && std::exchange(m_followed, job.number) != job.number)
        m_model.selectTopic(job.topic);
    if (!job.isRunning && std::exchange(m_reported, job.number) != job.number)
        m_banner.post({Notice::Kind::Refusal, oneLine(job.outcome), {}, !job.hasFailed});
}

} // namespace minikafka::ui
