#include "ui/panels/cluster/cluster_switch.h"

#include "core/base/text/text.h"
#include "ui/kit/dialogs.h"
#include "ui/kit/tables.h"
#include "ui/kit/text.h"
#include "ui/panels/cluster/cluster_dialog.h"

#include <QDateTime>
#include <QHeaderView>
#include <QStandardItemModel>

namespace minikafka::ui {

using Phase = remote::RemoteState::Phase;

ClusterSwitch::ClusterSwitch(WindowModel& model, Banner& banner, QSettings& settings)
    : m_model(model)
    , m_banner(banner)
    , m_settings(settings)
{
    addCommand(this, "&Connect to a Kafka cluster…", {}, {}, [this] {
        askToConnect();
    })->setVisible(model.engine().features().realCluster);
    m_writes = addToggle(this, "Allow &writes", {}, [this] { flipWrites(); });
    m_leave = addCommand(this, "Disconnect, and go &back to the data folder", {}, {}, [this] { Q_EMIT left(); });
    setAccessibleName("Writes switch");
    setFocusPolicy(Qt::TabFocus);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(this, &QPushButton::clicked, this, &ClusterSwitch::flipWrites);
    connect(&model, &WindowModel::updated, this, &ClusterSwitch::showSnapshot);
    connect(&model, &WindowModel::writesWanted, this, &ClusterSwitch::flipWrites);
    showSnapshot();
}

void ClusterSwitch::askToConnect()
{
    askForCluster(this, m_settings,
                  [this](const remote::RemoteOptions& options) { m_model.engine().connectTo(options); });
}

void ClusterSwitch::flipWrites()
{
    const auto& state = m_model.snapshot().remote;
    if (!state)
        return;
    m_writes->setChecked(state->allowsWrites); // Undoes the click. A snapshot will bring the change.
    if (state->allowsWrites)
        return m_model.engine().allowWrites(false);
    const Question question{"Allow writes to this cluster?",
                            "The buttons, the console and HTTP can then produce, commit, create and delete on "
                                + oneLine(shortened(state->servers, 80))
                                + ". It is a real Kafka, so none of that can be undone.",
                            "Allow writes"};
    askToProceed(this, question, [this] {
        m_banner.withdraw(Notice::Kind::Refusal);
        m_model.engine().allowWrites(true);
    });
}

void ClusterSwitch::askToReset(const std::shared_ptr<const ResetPlan>& plan)
{
    auto* rows = new QStandardItemModel(0, 4);
    rows->setHorizontalHeaderLabels({"Partition", "Old offset", "New offset", "New lag"});
    for (const ResetPlan::Move& it : plan->moves)
        rows->appendRow({new QStandardItem(QString::number(it.partition)),
                         new QStandardItem(it.from ? number(*it.from) : "no commit"), new QStandardItem(number(it.to)),
                         new QStandardItem(number(std::max<Offset>(it.end - it.to, 0)))});
    QTableView* table = makeTable("Offsets", rows);
    rows->setParent(table);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->setFixedHeight(34 + (24 * std::min(rows->rowCount(), 8)));
    const Question question{"Reset " + groupName(shortened(plan->group, 40)) + "?",
                            "Its consumers of " + oneLine(shortened(plan->topic, 60))
                                + " will go on from the new offsets. Kafka does not keep the old ones.",
                            "Reset"};
    const auto confirm = [plan](Classroom& room) {
        if (Session* session = room.sessionOnStage())
            session->confirmReset(plan);
    };
    askToDestroy(this, question, [this, confirm] { m_model.inClassroom(confirm); }, table);
}

void ClusterSwitch::showSnapshot()
{
    const auto& state = m_model.snapshot().remote;
    m_writes->setVisible(state.has_value());
    m_leave->setVisible(state.has_value());
    showProblem();
    showUnusedProperties();
    if (!state)
        return;
    m_writes->setChecked(state->allowsWrites);
    const char* rights = state->allowsWrites ? "Writes allowed" : "Read-only";
    setText(state->phase == Phase::Connecting ? "Connecting…"
            : state->isStale()                ? QString("Stale · ") + rights
                                              : rights);
    setToolTip(plainToolTip(oneLine(state->servers)
                            + (state->allowsWrites ? ". Click to make it read-only." : ". Click to allow writes.")));
    setRole(this, state->allowsWrites || state->phase == Phase::Disconnected ? "frozen" : "shared");
    if (const auto& plan = m_model.snapshot().proposedReset; plan && std::exchange(m_asked, plan) != plan)
        askToReset(plan);
}

void ClusterSwitch::showProblem()
{
    const auto& state = m_model.snapshot().remote;
    QString problem = state ? oneLine(state->problem) : QString();
    if (state && state->isStale())
        problem
            += " The figures are from " + QDateTime::fromMSecsSinceEpoch(*state->lastHeard).toString("HH:mm:ss") + ".";
    if (std::exchange(m_problem, problem) == problem)
        return;
    if (problem.isEmpty()) {
        m_banner.withdraw(Notice::Kind::Refusal); // A refusal would still say that the cluster does not answer.
        return m_banner.withdraw(Notice::Kind::Cluster);
    }
    Notice notice{Notice::Kind::Cluster, problem};
    if (!state->lastHeard)
        notice.remedies = {{"Change…", [this] { askToConnect(); }}, {"Disconnect", [this] { Q_EMIT left(); }}};
    m_banner.post(std::move(notice));
}

/// Lists the properties that were ignored. It does so once for each connection, as soon as the banner shows no problem.
void ClusterSwitch::showUnusedProperties()
{
    const auto& state = m_model.snapshot().remote;
    const QString unused = state && state->lastHeard ? oneLine(state->unusedNotice) : QString();
    if (!m_problem.isEmpty() || std::exchange(m_unused, unused) == unused)
        return;
    if (unused.isEmpty())
        m_banner.withdraw(Notice::Kind::Cluster);
    else
        m_banner.post({Notice::Kind::Cluster, unused});
}

} // namespace minikafka::ui
