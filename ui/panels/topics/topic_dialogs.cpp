#include "ui/panels/topics/topic_dialogs.h"

#include <QGridLayout>
#include <QSpinBox>

namespace minikafka::ui {
namespace {

/// Room for four sample orders, so that a class sees segments roll.
TopicSettings teachingSettings()
{
    return {{"segment.bytes", "400"}};
}

/// A field for each setting, under Kafka's name for it. An empty field means the default.
class SettingsForm final : public QWidget {
public:
    SettingsForm(const TopicSettings& current, bool showsAll)
    {
        constexpr std::size_t firstFew = 6;
        std::vector<SettingRule> rules;
        std::vector<SettingRule> ofReplication;
        for (const SettingRule& rule : settingRules()) {
            if (rule.name == "min.insync.replicas" || rule.name == "unclean.leader.election.enable")
                ofReplication.push_back(rule);
            else if (showsAll || rules.size() < firstFew)
                rules.push_back(rule);
        }
        const int others = static_cast<int>(rules.size());
        const int rows = (others + 1) / 2;
        rules.insert(rules.end(), ofReplication.begin(), ofReplication.end());
        const TopicSettings effective = withDefaults(current);
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins({});
        grid->setColumnMinimumWidth(2, 10);
        for (int index = 0; const SettingRule& rule : rules) {
            const std::string name(rule.name);
            QWidget* field = makeEditor(rule, toQt(effective.at(name)), current.contains(name));
            auto* label = new QLabel(toQt(name));
            label->setFont(Theme::monoFont(12));
            for (QWidget* part : {field, static_cast<QWidget*>(label)})
                part->setToolTip(plainToolTip(toQt(rule.summary)));
            field->setAccessibleName(toQt(name));
            field->setAccessibleDescription(toQt(rule.summary));
            field->setFixedWidth(134);
            const int row = index < others ? index % rows : rows; // Replication has the last row.
            const int column = 3 * (index < others ? index / rows : index - others);
            grid->addWidget(label, row, column);
            grid->addWidget(field, row, column + 1);
            if (index >= others)
                m_ofReplication << label << field;
            m_fields.emplace_back(name, field);
            ++index;
        }
        setShowsReplication(showsAll);
    }

    void setShowsReplication(bool shows)
    {
        for (QWidget* part : m_ofReplication)
            part->setVisible(shows);
    }

    /// The settings whose fields differ from `current`.
    Result<SettingChanges> changesTo(const TopicSettings& current) const
    {
        SettingChanges changes;
        for (const auto& [name, field] : m_fields) {
            const auto* box = qobject_cast<QComboBox*>(field);
            const QString typed = !box                      ? qobject_cast<QLineEdit*>(field)->text().trimmed()
                                  : box->currentIndex() > 0 ? box->currentText()
                                                            : "";
            if (auto added = addSetting(changes, name, typed.isEmpty() ? "default" : typed.toStdString()); !added)
                return fail(added.error());
        }
        std::erase_if(changes, [&](const auto& it) {
            return current.contains(it.first) ? it.second == current.at(it.first) : !it.second;
        });
        const auto together = withChanges(current, changes);
        return together ? Result<SettingChanges>(changes) : fail(together.error());
    }

private:
    static QWidget* makeEditor(const SettingRule& rule, const QString& value, bool isSet)
    {
        if (rule.kind == SettingRule::Kind::Choice) {
            auto* box = new ElidedComboBox;
            box->addItems(toQt(rule.choices).split('|')); // The default comes first.
            box->setCurrentText(value);
            return box;
        }
        auto* edit = new QLineEdit(isSet ? value : QString());
        const QString usual = isSet ? toQt(rule.defaultValue) : value;
        edit->setPlaceholderText(usual == QString::number(INT64_MAX) ? "never" : usual == "-1" ? "-1 (never)" : usual);
        return edit;
    }

    std::vector<std::pair<std::string, QWidget*>> m_fields;
    QList<QWidget*> m_ofReplication;
};

} // namespace

void askForNewTopic(QWidget* parent, WindowModel& model)
{
    const bool hasFormats = model.features().hasFiles;
    auto* name = makeField("New topic", "name");
    auto* asSegments = withName(new QCheckBox("Store it as Kafka does, in segments"), "Segments");
    auto* form = new SettingsForm(teachingSettings(), false);
    QObject::connect(asSegments, &QCheckBox::toggled, form, &QWidget::setVisible);

    QBoxLayout* row = makeRow({{name, 1}});
    name->setMinimumWidth(150);
    const auto addCount = [row](const QString& label, int most) {
        auto* box = withName(new QSpinBox, label);
        box->setRange(1, most);
        box->setButtonSymbols(QAbstractSpinBox::NoButtons);
        box->setFixedWidth(52);
        extend(row, {new QLabel(label), box});
        return box;
    };
    QSpinBox* partitions = addCount("Partitions", limits::maxPartitionsInTopic);
    QSpinBox* replicas = addCount("Replication factor", model.features().maxReplicas);
    replicas->setToolTip(QString("How many brokers hold a replica of each partition")
                         + (hasFormats ? ": up to 5" : ""));
    replicas->setValue(hasFormats ? 1 : 3);
    for (QSpinBox* box : hasFormats ? QList{partitions, replicas} : QList<QSpinBox*>()) {
        QObject::connect(box, &QSpinBox::valueChanged, asSegments, [=] {
            const bool needsSegments = partitions->value() > 1 || replicas->value() > 1; // A plain topic is one file.
            asSegments->setChecked(asSegments->isChecked() || needsSegments);
            asSegments->setEnabled(!needsSegments);
            form->setShowsReplication(replicas->value() > 1);
        });
    }

    QWidget* fields = layOut(new QWidget, makeColumn({layOut(new QWidget, row), asSegments, form}, 10));
    form->hide();
    asSegments->setHidden(!hasFormats);
    fields->setFocusProxy(name);

    const Question question{"New topic",
                            hasFormats ? "A topic is a named log, kept in a folder of its own."
                                       : "It is made on the real cluster, with that cluster's settings.",
                            "Create"};
    askWith(parent, question, fields, [=, &model]() -> Result<void> {
        const std::string topic = name->text().trimmed().toStdString();
        if (hasTopic(model.snapshot(), topic))
            return refuse("There is already a topic of that name.");
        if (auto valid = checkTopicName(topic); !valid)
            return valid;
        const auto settings = asSegments->isChecked() ? form->changesTo({}) : SettingChanges{};
        if (!settings)
            return fail(settings.error());
        const auto countIn
            = [](const QSpinBox* box) { return box->value() > 1 ? std::optional(box->value()) : std::nullopt; };
        TopicOptions options;
        if (asSegments->isChecked())
            options = {TopicFormat::Segments, *settings, countIn(partitions), countIn(replicas)};
        else if (!hasFormats)
            options = {{}, {}, countIn(partitions), replicas->value()};
        model.run(Command{command::CreateTopic{options}, topic});
        model.selectTopic(topic);
        return {};
    });
}

void askForMorePartitions(QWidget* parent, WindowModel& model)
{
    const int count = model.partitionCount();
    const Question question{"Add partitions",
                            QString("How many should it have? It has %1, and can never have fewer again. Old records "
                                    "stay where they are, but most keys will go somewhere else from now on.")
                                .arg(count),
                            "Add"};
    askNumber(parent, question, {count + 1, limits::maxPartitionsInTopic, count + 1},
              [&model, topic = model.topicName()](std::int64_t wanted) {
                  model.run(Command{command::AlterTopic{{{}, {}, static_cast<int>(wanted)}}, topic});
              });
}

void askForMoreReplicas(QWidget* parent, WindowModel& model)
{
    const int count = model.topic()->info.replicaCount();
    const Question question{"Add replicas",
                            QString("What should the replication factor be? It is %1. Each new replica lives on "
                                    "another broker, starts empty, and fetches from the leader.")
                                .arg(count),
                            "Add"};
    askNumber(parent, question, {count + 1, maxBrokers, std::max(count + 1, 3)},
              [&model, topic = model.topicName()](std::int64_t wanted) {
                  model.run(Command{command::AlterTopic{{{}, {}, {}, static_cast<int>(wanted)}}, topic});
              });
}

void askForSettings(QWidget* parent, WindowModel& model)
{
    if (!model.topic())
        return;
    const TopicInfo topic = model.topic()->info;
    const QString name = oneLine(shortened(topic.name, 30));
    const Question question
        = topic.isSegmented()
              ? Question{"Settings of " + name,
                         "The names are Kafka's. So are the defaults, except for retention.ms, and for "
                         "index.interval.bytes in small segments. Point at a setting to read what it does.",
                         "Apply"}
              : Question{QString("Convert %1 to segments").arg(name),
                         "Its records are copied into Kafka's own format, with their offsets, times "
                         "and commits. The plain files are kept beside them, but there is no way back.",
                         "Convert"};
    auto* form = new SettingsForm(topic.isSegmented() ? topic.settings : teachingSettings(), topic.isSegmented());
    const auto format = topic.isSegmented() ? std::nullopt : std::optional(TopicFormat::Segments);
    askWith(parent, question, form, [=, &model]() -> Result<void> {
        const auto changes = form->changesTo(topic.settings);
        if (!changes)
            return fail(changes.error());
        if (format || !changes->empty())
            model.run(Command{command::AlterTopic{{format, *changes}}, topic.name});
        return {};
    });
}

} // namespace minikafka::ui
