#include "ui/topics/topic_dialogs.h"

#include "core/text/text.h"
#include "ui/common/dialogs.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace minikafka::ui {
namespace {

/// Room for four sample orders, so that a class sees segments roll.
const TopicSettings& teachingSettings()
{
    static const TopicSettings settings{{"segment.bytes", "400"}};
    return settings;
}

/// A field for each setting, under Kafka's name for it. An empty one stands for the default.
class SettingsForm final : public QWidget {
public:
    SettingsForm(const TopicSettings& current, bool showsAll)
    {
        constexpr std::size_t firstFew = 6;
        const auto rules = showsAll ? settingRules() : settingRules().first(firstFew);
        const int rows = static_cast<int>(rules.size() + 1) / 2;
        const TopicSettings effective = withDefaults(current);
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins({});
        grid->setColumnMinimumWidth(2, 10);
        for (int index = 0; const SettingRule& rule : rules) {
            const std::string name(rule.name);
            QWidget* field = makeField(rule, toQt(effective.at(name)), current.contains(name));
            auto* label = new QLabel(toQt(name));
            label->setFont(Theme::monoFont(12));
            for (QWidget* part : {field, static_cast<QWidget*>(label)})
                part->setToolTip(plainToolTip(toQt(rule.summary)));
            field->setAccessibleName(toQt(name));
            field->setAccessibleDescription(toQt(rule.summary));
            field->setFixedWidth(134);
            grid->addWidget(label, index % rows, 3 * (index / rows));
            grid->addWidget(field, index % rows, (3 * (index / rows)) + 1);
            m_fields.emplace_back(name, field);
            ++index;
        }
    }

    /// What differs from `current`.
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
    static QWidget* makeField(const SettingRule& rule, const QString& value, bool isSet)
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
};

} // namespace

void askForNewTopic(QWidget* parent, WindowModel& model)
{
    auto* name = new QLineEdit;
    name->setAccessibleName("New topic");
    auto* asSegments = new QCheckBox("Store it as Kafka does, in segments");
    asSegments->setAccessibleName("Segments");
    auto* form = new SettingsForm(teachingSettings(), false);
    QObject::connect(asSegments, &QCheckBox::toggled, form, &QWidget::setVisible);

    auto* partitions = new QSpinBox;
    partitions->setAccessibleName("Partitions");
    partitions->setRange(1, limits::maxPartitionsInTopic);
    partitions->setButtonSymbols(QAbstractSpinBox::NoButtons);
    partitions->setFixedWidth(64);
    QObject::connect(partitions, &QSpinBox::valueChanged, asSegments, [asSegments](int count) {
        asSegments->setChecked(asSegments->isChecked() || count > 1); // A plain topic is one file.
        asSegments->setEnabled(count == 1);
    });
    auto* top = new QWidget;
    auto* row = new QHBoxLayout(top);
    row->setContentsMargins({});
    row->addWidget(name, 1);
    row->addWidget(new QLabel("Partitions"));
    row->addWidget(partitions);

    auto* fields = new QWidget;
    auto* column = new QVBoxLayout(fields);
    column->setContentsMargins({});
    column->setSpacing(10);
    for (QWidget* part : std::initializer_list<QWidget*>{top, asSegments, form})
        column->addWidget(part);
    form->hide();
    fields->setFocusProxy(name);

    const Question question{"New topic", "A topic is a named log, kept in a folder of its own.", "Create"};
    askWith(parent, question, fields, [=, &model]() -> Result<void> {
        const std::string topic = name->text().trimmed().toStdString();
        const auto& topics = model.snapshot().topics;
        if (std::any_of(topics.begin(), topics.end(), [&](const TopicInfo& it) { return it.name == topic; }))
            return fail(ErrorCode::InvalidArgument, "There is already a topic of that name.");
        if (auto valid = checkTopicName(topic); !valid)
            return valid;
        const auto settings = asSegments->isChecked() ? form->changesTo({}) : SettingChanges{};
        if (!settings)
            return fail(settings.error());
        const auto count = partitions->value() > 1 ? std::optional(partitions->value()) : std::nullopt;
        model.run(
            Command{command::CreateTopic{asSegments->isChecked() ? TopicOptions{TopicFormat::Segments, *settings, count}
                                                                 : TopicOptions{}},
                    topic});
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

void askForSettings(QWidget* parent, WindowModel& model)
{
    if (!model.topic())
        return;
    const TopicInfo topic = model.topic()->info;
    const QString name = oneLine(shortened(topic.name, 30));
    const Question question
        = topic.isSegmented() ? Question{"Settings of " + name,
                                         "The names and defaults are Kafka's, except that Kafka's retention.ms is 7 "
                                         "days. Point at a setting to read what it does.",
                                         "Apply"}
                              : Question{QString("Convert %1 to segments").arg(name),
                                         "Its records are copied into Kafka's own format, with their offsets, times "
                                         "and commits. The plain files are kept beside them, but there is no way back.",
                                         "Convert"};
    auto* form = new SettingsForm(topic.isSegmented() ? topic.settings : teachingSettings(), topic.isSegmented());
    askWith(parent, question, form, [=, &model]() -> Result<void> {
        const auto changes = form->changesTo(topic.settings);
        if (!changes)
            return fail(changes.error());
        if (!topic.isSegmented() || !changes->empty())
            model.run(
                Command{command::AlterTopic{
                            {topic.isSegmented() ? std::nullopt : std::optional(TopicFormat::Segments), *changes}},
                        topic.name});
        return {};
    });
}

} // namespace minikafka::ui
