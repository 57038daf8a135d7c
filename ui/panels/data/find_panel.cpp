#include "ui/panels/data/find_panel.h"

#include <QShortcut>

namespace minikafka::ui {

FindPanel::FindPanel(WindowModel& model) : Card("Find"), m_model(model)
{
    QPushButton* close = withName(new QPushButton("×"), "Close Find");
    setRole(close, "quiet");
    extend(titleRow(), {m_byKey, close});
    m_field->setMinimumWidth(70);
    m_go->setMinimumWidth(64);
    addRow({{m_field, 1}, m_go});
    m_progress->setTextVisible(false);
    m_progress->setFixedHeight(14);
    m_table->horizontalHeader()->hide();
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->setFont(Theme::monoFont(12));
    m_table->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    m_table->setMinimumHeight(50);
    extend(body(), {m_status, m_progress, {m_table, 1}});
    hide();

    connect(close, &QPushButton::clicked, this, &FindPanel::dismiss);
    connect(new QShortcut(Qt::Key_Escape, this, nullptr, nullptr, Qt::WidgetWithChildrenShortcut),
            &QShortcut::activated, this, &FindPanel::dismiss);
    connect(m_field, &QLineEdit::returnPressed, this, &FindPanel::search);
    connect(m_byKey, &QCheckBox::clicked, this, &FindPanel::search);
    connect(m_go, &QPushButton::clicked, this, [this] {
        if (m_model.snapshot().transfers.search.isRunning)
            m_model.inClassroom([](Classroom& room) { room.transfers().stopSearch(); });
        else
            search();
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& it) { jumpTo(it.row()); });
    connect(m_table, &QTableView::clicked, this, [this](const QModelIndex& it) { jumpTo(it.row()); });
    connect(&model, &WindowModel::updated, this, &FindPanel::showSnapshot);
    for (const auto signal : {&WindowModel::folderChanged, &WindowModel::wentBack})
        connect(&model, signal, this, [this] { m_outdated = m_model.snapshot().transfers.search.number; });
}

void FindPanel::open()
{
    show();
    showSnapshot();
    m_field->setFocus();
    m_field->selectAll();
}

void FindPanel::dismiss()
{
    m_model.inClassroom([](Classroom& room) { room.transfers().stopSearch(); });
    window()->setFocus(); // Otherwise hiding the panel would pass the focus to some button.
    hide();
}

void FindPanel::search()
{
    const std::string typed = m_field->text().toStdString();
    if (!typed.empty() && m_model.topic())
        m_model.run(Command{command::Search{m_byKey->isChecked() ? transfer::Query{typed} : transfer::Query{{}, typed}},
                            m_model.topicName()});
    showSnapshot();
}

void FindPanel::jumpTo(int row)
{
    if (!m_hits || row < 0 || row >= std::ssize(*m_hits))
        return;
    m_wanted = m_hits->at(static_cast<std::size_t>(row));
    m_model.selectTopic(m_model.snapshot().transfers.search.topic);
    showSnapshot();
}

void FindPanel::showSnapshot()
{
    m_open->setEnabled(m_model.topic() != nullptr);
    if (isHidden())
        return;
    const transfer::JobState& job = m_model.snapshot().transfers.search;
    if (std::exchange(m_search, job.number) != job.number)
        showHits(nullptr);
    const bool isCurrent = job.number != m_outdated;
    showHits(isCurrent ? m_model.snapshot().transfers.hits : nullptr);

    m_field->setPlaceholderText((m_byKey->isChecked() ? "A key in " : "Any text in ") + oneLine(m_model.topicName()));
    m_go->setText(job.isRunning ? "Stop" : "Find");
    m_progress->setVisible(job.isRunning);
    m_progress->setValue(static_cast<int>(job.progress.share * 100));
    m_status->setText(!isCurrent      ? "Kafka has no index of contents, so this reads every record."
                      : job.isRunning ? oneLine(concat("Read ", counted(job.progress.records, "record"), "…"))
                                      : oneLine(concat(shortened(job.topic, 30), ": ", job.outcome)));

    if (!m_wanted || m_model.topicName() != job.topic)
        return;
    const transfer::Hit hit = *std::exchange(m_wanted, std::nullopt); // The calls below emit `updated` again.
    if (m_model.hasBoard() && (m_model.showsBoard() || m_model.selectedPartition() != hit.partition))
        m_model.openPartition(hit.partition);
    if (m_model.topic()->partition != hit.partition) {
        m_wanted = hit.partition < m_model.partitionCount() ? std::optional(hit) : std::nullopt;
        return;
    }
    m_model.revealRecord(hit.offset);
    Q_EMIT m_model.recordChosen();
}

void FindPanel::showHits(const std::shared_ptr<const std::vector<transfer::Hit>>& hits)
{
    if (std::exchange(m_hits, hits) == hits)
        return;
    if (!hits)
        return m_rows->setRowCount(0);
    int width = m_rows->rowCount() == 0 ? 0 : m_table->columnWidth(0);
    for (const transfer::Hit& hit : std::span(*hits).subspan(static_cast<std::size_t>(m_rows->rowCount()))) {
        const QString place
            = toQt(concat(m_model.partitionCount() > 1 ? concat("P", hit.partition, " ") : "", hit.offset));
        auto* text = new QStandardItem(oneLine(concat(hit.key, hit.key.empty() ? "" : " ", hit.value)));
        text->setToolTip(plainToolTip(text->text()));
        m_rows->appendRow({new QStandardItem(place), text});
        width = std::max(width, m_table->fontMetrics().horizontalAdvance(place) + 14);
    }
    m_table->setColumnWidth(0, width);
}

} // namespace minikafka::ui
