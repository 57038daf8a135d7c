#include "ui/panels/cluster/cluster_dialog.h"

#include "ui/kit/dialogs.h"
#include "ui/kit/text.h"
#include "ui/kit/widgets.h"

#include <QFormLayout>
#include <QLineEdit>

namespace minikafka::ui {
namespace {

/// Each field is stored under the name of its Kafka property.
class ClusterForm final : public QWidget {
public:
    explicit ClusterForm(QSettings& settings) : m_settings(settings), m_form(new QFormLayout(this))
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
        addLine("Password", "sasl.password", "It is not remembered")->setEchoMode(QLineEdit::Password);
        addFile("Certificate", "ssl.truststore.location", "If this computer does not trust it",
                "Certificates (*.pem *.crt *.jks *.p12 *.pfx)");
        addLine("Its password", "ssl.truststore.password", "Only for a PKCS12 file")->setEchoMode(QLineEdit::Password);
        addFile("Properties", "file", "As for --command-config", "Properties (*.properties *.config *.conf)");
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
                          : properties.contains("file")
                              ? remote::readProperties(properties["file"])
                              : fail(ErrorCode::InvalidArgument, "Choose the properties file.");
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
        row.field->setAccessibleName(label);
        m_rows[name] = row;
        m_form->addRow(label, row.whole);
    }

    [[nodiscard]] QLineEdit* makeLine(const QString& name, const QString& hint) const
    {
        auto* line = new QLineEdit(m_settings.value("cluster/" + name).toString());
        line->setPlaceholderText(hint);
        return line;
    }

    QLineEdit* addLine(const QString& label, const QString& name, const QString& hint)
    {
        QLineEdit* line = makeLine(name, hint);
        addRow(label, name, {line, line});
        return line;
    }

    void addFile(const QString& label, const QString& name, const QString& hint, const QString& kinds)
    {
        QLineEdit* line = makeLine(name, hint);
        QPushButton* browse = withName(new QPushButton("Choose…"), "Choose " + label);
        browse->setAutoDefault(false);
        connect(browse, &QPushButton::clicked, this,
                [=, this] { askForFile(this, label, kinds, [line](const QString& path) { line->setText(path); }); });
        addRow(label, name, {line, layOut(new QWidget, makeRow({{line, 1}, browse}))});
    }

    void addChoice(const QString& label, const QString& name, const QList<std::pair<QString, QString>>& choices)
    {
        auto* box = new QComboBox;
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

    QSettings& m_settings;
    QFormLayout* m_form;
    std::map<QString, Row> m_rows;
};

} // namespace

void askForCluster(QWidget* parent, QSettings& settings,
                   const std::function<void(const remote::RemoteOptions&)>& answer)
{
    auto* form = new ClusterForm(settings);
    const Question question{"Connect to a Kafka cluster",
                            "The same window then shows a real Kafka. It only looks, until you allow writes. Your data "
                            "folder closes meanwhile.",
                            "Connect"};
    askWith(parent, question, form, [form, answer]() -> Result<void> {
        const auto read = form->read();
        if (!read)
            return fail(read.error());
        answer({*read});
        return {};
    });
}

} // namespace minikafka::ui
