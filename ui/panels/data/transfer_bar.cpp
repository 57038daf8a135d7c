#include "ui/panels/data/transfer_bar.h"

#include "ui/panels/data/import_dialog.h"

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

void TransferBar::askToImport()
{
    m_model.host().askForFile(
        this, "Import records", "Records (*.jsonl *.ndjson *.json *.csv *.tsv *.txt *.log)",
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
    m_model.host().askWhereToSave(this, "Export " + oneLine(topic), toQt(concat(topic, ".", suffix)),
                                  [=, this](const QString& file) {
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
