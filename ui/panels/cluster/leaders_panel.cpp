#include "ui/panels/cluster/leaders_panel.h"

#include "core/base/text/text.h"
#include "ui/kit/tables.h"
#include "ui/kit/text.h"
#include "ui/kit/widgets.h"

#include <QHeaderView>

namespace minikafka::ui {

class LeadersPanel::Rows final : public QAbstractTableModel {
public:
    using Assignments = std::vector<std::shared_ptr<const PartitionAssignment>>;

    Rows(const Theme& theme, QObject* parent) : QAbstractTableModel(parent), m_theme(theme) {}

    void set(Assignments assignments)
    {
        if (assignments == m_assignments)
            return;
        const bool resets = assignments.size() != m_assignments.size();
        if (resets)
            beginResetModel();
        m_assignments = std::move(assignments);
        if (resets)
            endResetModel();
        else
            Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_assignments.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(titles.size());
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return role == Qt::DisplayRole && orientation == Qt::Horizontal ? titles.at(static_cast<std::size_t>(section))
                                                                        : QVariant();
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        const PartitionAssignment& it = *m_assignments.at(static_cast<std::size_t>(index.row()));
        if (role == Qt::ToolTipRole)
            return plainToolTip(toQt(it.text()));
        if (role == Qt::ForegroundRole && (!it.leader || it.inSync.size() < it.replicas.size()))
            return it.leader ? m_theme.colours().warning : m_theme.colours().danger;
        if (role != Qt::DisplayRole)
            return {};
        const std::array texts{concat("P", index.row()), it.leader ? concat(*it.leader) : "none", idsText(it.inSync),
                               idsText(it.replicas)};
        return toQt(texts.at(static_cast<std::size_t>(index.column())));
    }

private:
    static constexpr std::array titles{"", "Leader", "In sync", "Replicas"};
    const Theme& m_theme;
    Assignments m_assignments;
};

LeadersPanel::LeadersPanel(WindowModel& model, QWidget* parent)
    : QWidget(parent)
    , m_model(model)
    , m_rows(new Rows(model.theme(), this))
    , m_brokers(paragraph({}, "muted"))
{
    QTableView* table = makeTable("Leaders", m_rows);
    table->setColumnWidth(0, 44);
    table->setColumnWidth(1, 52);
    for (const int column : {2, 3})
        table->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);
    m_brokers->setAccessibleName("Brokers");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 8, 0, 0);
    layout->addWidget(m_brokers);
    layout->addWidget(table, 1);
    connect(table, &QTableView::activated, this,
            [this](const QModelIndex& index) { m_model.openPartition(index.row()); });
    connect(&model, &WindowModel::updated, this, &LeadersPanel::showSnapshot);
}

void LeadersPanel::showEvent(QShowEvent* /*event*/)
{
    showSnapshot();
}

void LeadersPanel::showSnapshot()
{
    if (!isVisible() || !m_model.remote())
        return;
    constexpr std::size_t listed = 5;
    const auto& brokers = m_model.remote()->brokers;
    QStringList lines;
    for (const auto& [id, address] : std::span(brokers).first(std::min(brokers.size(), listed)))
        lines << oneLine(concat("Broker ", id, " at ", shortened(address, 60)));
    if (brokers.size() > listed)
        lines << QString("and %1 more").arg(brokers.size() - listed);
    m_brokers->setText(lines.join('\n'));
    Rows::Assignments assignments;
    for (const PartitionInfo& it :
         m_model.topic() ? std::span(m_model.topic()->info.partitions) : std::span<const PartitionInfo>())
        assignments.push_back(it.assignment);
    m_rows->set(std::move(assignments));
}

} // namespace minikafka::ui
