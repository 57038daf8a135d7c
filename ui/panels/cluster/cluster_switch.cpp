#include "ui/panels/cluster/cluster_switch.h"

#include "core/adapters/librdkafka/remote_cluster.h"
#include "ui/kit/dialogs.h"
#include "ui/kit/tables.h"

#include <QFormLayout>
#include <QStandardItemModel>

namespace minikafka::ui {
namespace {

/// Asks where a real Kafka cluster is, and how to log in. It remembers all but the password.
/// Each field is stored under the name of its Kafka property.
class ClusterForm final : public QWidget {
public:
    ClusterForm(const Host& host, QSettings& settings) : m_host(host), m_settings(settings)
    {
        m_form->setContentsMargins({});
        setFocusProxy(addLine("Brokers", "bootstrap.servers", "localhost:9092"));
        addChoice("Security", "security.protocol",
                  {{"None", "PLAINTEXT"},
                   {"TLS", "SSL"},
                   {"A login, over TLS", "SASL_SSL"},
                   {"A login, unencrypted", "SASL_PLAINTEXT"},
                   {"As a properties file says", ""}});
        addChoice("Mechanism", "sasl.mechanism",
                  {{"PLAIN", "PLAIN"}, {"SCRAM-SHA-256", "SCRAM-SHA-256"}, {"SCRAM-SHA-512", "SCRAM-SHA-512"}});
        addLine("User", "sasl.username", {});
        addLine("Password", "sasl.password", "It is not remembered");
        addLine("Certificate", "ssl.truststore.location", "If this computer does not trust it",
                "Certificates (*.pem *.crt *.jks *.p12 *.pfx)");
        addLine("Its password", "ssl.truststore.password", "Only for a PKCS12 file");
        addLine("Properties", "file", "As for --command-config", "Properties (*.properties *.config *.conf)");
        showWhatApplies();
    }

    Result<remote::ClientSettings> read()
    {
        const std::string servers = valueOf("bootstrap.servers").toStdString();
        remote::Properties properties;
        for (const auto& [name, row] : m_rows) {
            if (!row.whole->isHidden() && !valueOf(name).isEmpty())
                properties[name.toStdString()] = valueOf(name).toStdString();
        }
        const auto read = properties.contains("security.protocol") ? properties
                          : properties.contains("file")            ? remote::readProperties(properties["file"])
                                                                   : refuse("Choose the properties file.");
        auto settings = read ? remote::settingsFrom(servers, *read) : fail(read.error());
        for (const auto& [name, row] : m_rows) {
            if (settings && !name.endsWith("password"))
                m_settings.setValue("cluster/" + name, valueOf(name));
        }
        return settings;
    }

private:
    struct Row {
        QWidget* field;
        QWidget* whole;
    };

    void addRow(const QString& label, const QString& name, Row row)
    {
        m_rows[name] = row;
        m_form->addRow(label, row.whole);
    }

    /// With `kinds`, which is a file filter, the line gets a button that chooses a file.
    QLineEdit* addLine(const QString& label, const QString& name, const QString& hint, const QString& kinds = {})
    {
        QLineEdit* line = makeField(label, hint);
        line->setText(m_settings.value("cluster/" + name).toString());
        if (name.endsWith("password"))
            line->setEchoMode(QLineEdit::Password);
        QWidget* whole = line;
        if (!kinds.isEmpty()) {
            QPushButton* browse = withName(new QPushButton("Choose…"), "Choose " + label);
            browse->setAutoDefault(false);
            connect(browse, &QPushButton::clicked, this, [=, this] {
                m_host.askForFile(this, label, kinds, [line](const QString& path) { line->setText(path); });
            });
            whole = layOut(new QWidget, makeRow({{line, 1}, browse}));
        }
        addRow(label, name, {line, whole});
        return line;
    }

    void addChoice(const QString& label, const QString& name, const QList<std::pair<QString, QString>>& choices)
    {
        auto* box = withName(new QComboBox, label);
        for (const auto& [text, value] : choices)
            box->addItem(text, value);
        box->setCurrentIndex(std::max(box->findData(m_settings.value("cluster/" + name, choices.front().second)), 0));
        connect(box, &QComboBox::currentIndexChanged, this, &ClusterForm::showWhatApplies);
        addRow(label, name, {box, box});
    }

    [[nodiscard]] QString valueOf(const QString& name) const
    {
        const QWidget* field = m_rows.at(name).field;
        if (const auto* line = qobject_cast<const QLineEdit*>(field))
            return name.endsWith("password") ? line->text() : line->text().trimmed();
        return qobject_cast<const QComboBox*>(field)->currentData().toString();
    }

    void showWhatApplies()
    {
        const QString protocol = valueOf("security.protocol");
        for (const auto& [name, row] : m_rows) {
            m_form->setRowVisible(row.whole, name.startsWith("sasl")  ? protocol.startsWith("SASL")
                                             : name.startsWith("ssl") ? protocol.endsWith("SSL")
                                                                      : name != "file" || protocol.isEmpty());
        }
    }

    const Host& m_host;
    QSettings& m_settings;
    QFormLayout* m_form = new QFormLayout(this);
    std::map<QString, Row> m_rows;
};

} // namespace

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
    auto* form = new ClusterForm(m_model.host(), m_settings);
    const Question question{"Connect to a Kafka cluster",
                            "The same window then shows a real Kafka. It only looks, until you allow writes. Your data "
                            "folder closes meanwhile.",
                            "Connect"};
    askWith(this, question, form, [this, form]() -> Result<void> {
        const auto client = form->read();
        if (!client)
            return fail(client.error());
        m_model.engine().connectTo({*client});
        return {};
    });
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
        problem += " The figures are from " + timeText(*state->lastHeard, "HH:mm:ss") + ".";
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
