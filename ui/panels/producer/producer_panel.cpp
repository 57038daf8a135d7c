#include "ui/panels/producer/producer_panel.h"

#include "ui/kit/dialogs.h"

namespace minikafka::ui {
namespace {

/// Adds a choice that is ticked while the setting that `change` names has that value.
void addChange(ChoiceMenu* menu, WindowModel& model, const QString& text, const command::ConfigureProducer& change)
{
    const auto isChosen = [&model, change] {
        const ProducerSettings& it = model.shown().producer.settings;
        return change.batchBytes == it.batchBytes || change.linger == it.linger || change.codec == it.codec
               || change.partition == it.partition || change.isIdempotent == it.isIdempotent;
    };
    menu->addChoice(text, [&model, change] { model.run(change); }, isChosen);
}

/// How large a batch gets, how long the producer waits to fill it, and how it is compressed.
QMenu* makeBatchingMenu(WindowModel& model, QWidget* parent)
{
    auto* menu = new ChoiceMenu("&Batching", parent);
    menu->addHeading("BATCH SIZE (batch.size)");
    addChange(menu, model, "One record in each", {.batchBytes = 0});
    addChange(menu, model, "Up to 200 bytes", {.batchBytes = 200});
    addChange(menu, model, "Up to 16 KiB, as in Kafka", {.batchBytes = 16'384});
    addChange(menu, model, "Up to 1 MiB", {.batchBytes = limits::maxMessageBytes});

    menu->addHeading("WAIT FOR MORE (linger.ms)");
    addChange(menu, model, "Send at once", {.linger = Milliseconds(0)});
    addChange(menu, model, "1 second", {.linger = Milliseconds(1'000)});
    addChange(menu, model, "5 seconds", {.linger = Milliseconds(5'000)});

    menu->addHeading("COMPRESSION (compression.type)");
    for (const Codec codec : {Codec::None, Codec::Gzip, Codec::Snappy, Codec::Lz4, Codec::Zstd})
        addChange(menu, model, toQt(nameOf(codec)), {.codec = codec});

    menu->addHeading("PARTITION");
    addChange(menu, model, "By the key's hash", {.partition = anyPartition});
    const auto ask = [&model, parent] {
        askNumber(parent, {"Name a partition", "Every record will go there, whatever its key.", "Use it"},
                  {0, model.partitionCount() - 1, model.selectedPartition()}, [&model](std::int64_t number) {
                      model.run(command::ConfigureProducer{.partition = static_cast<int>(number)});
                  });
    };
    menu->addChoice("One that I name…", ask,
                    [&model] { return model.shown().producer.settings.partition != anyPartition; });

    menu->addSeparator();
    QAction* flush = menu->addAction("Send what lingers", menu, [&model] { model.run(command::Flush{}); });
    QObject::connect(menu, &QMenu::aboutToShow, flush,
                     [&model, flush] { flush->setEnabled(model.shown().producer.lingering > 0); });
    return menu;
}

/// Which acknowledgement the producer waits for, and what it does when none comes.
QMenu* makeAcksMenu(WindowModel& model, QWidget* parent)
{
    auto* menu = new ChoiceMenu("&Acknowledgements", parent);
    const auto settings = [&model] { return model.shown().producer.settings; };
    const auto addAcks = [&](const QString& text, Acks acks) {
        const auto choose = [&model, settings, acks] {
            const bool mustGiveUp = acks != Acks::All && settings().isIdempotent; // Idempotence needs acks=all.
            model.run(command::ConfigureProducer{.acks = acks,
                                                 .isIdempotent = mustGiveUp ? std::optional(false) : std::nullopt});
        };
        menu->addChoice(text, choose, [settings, acks] { return settings().acks == acks; });
    };
    menu->addHeading("WAIT FOR (acks)");
    addAcks("0: nothing", Acks::None);
    addAcks("1: the leader", Acks::Leader);
    addAcks("all: the whole ISR", Acks::All);

    menu->addHeading("A RETRY IS (enable.idempotence)");
    addChange(menu, model, "Written again", {.isIdempotent = false});
    addChange(menu, model, "Recognised: idempotent", {.acks = Acks::All, .isIdempotent = true});

    menu->addSeparator();
    QAction* lose = menu->addAction("Lose the next acknowledgement", menu, [&model] { model.run(command::LoseAck{}); });
    QObject::connect(menu, &QMenu::aboutToShow, lose, [&model, settings, lose] {
        lose->setEnabled(!model.shown().producer.losesNextAck && settings().acks != Acks::None);
    });
    return menu;
}

} // namespace

ProducerPanel::ProducerPanel(WindowModel& model)
    : Card("Producer")
    , m_model(model)
    , m_batching(makeBatchingMenu(model, this))
    , m_acks(makeAcksMenu(model, this))
{
    addActions({makeStreamMenu()->menuAction(), m_batching->menuAction(), m_acks->menuAction()});
    arrange();
    m_samples->setChecked(true);
    showSample();
    showSnapshot();

    for (QLineEdit* field : {m_key, m_value}) {
        connect(field, &QLineEdit::returnPressed, m_produce, &QAction::trigger);
        connect(field, &QLineEdit::textEdited, this, [this] { m_samples->setChecked(false); });
        connect(field, &QLineEdit::editingFinished, this, &ProducerPanel::applyPace);
    }
    connect(&model, &WindowModel::stepOpened, this, [this] {
        m_stream = SampleStream::Orders;
        m_samples->setChecked(true);
    });

    connect(&model, &WindowModel::updated, this, &ProducerPanel::showSnapshot);
}

QMenu* ProducerPanel::makeStreamMenu()
{
    auto* menu = new ChoiceMenu("Sample st&ream", this);
    const auto add = [&](const QString& text, SampleStream stream) {
        const auto choose = [this, stream] {
            m_stream = stream;
            m_samples->setChecked(true);
            showSample();
            applyPace();
            Q_EMIT m_model.updated(); // This renames the check box after the stream.
        };
        menu->addChoice(text, choose, [this, stream] { return m_stream == stream; });
    };
    menu->addHeading("Make up");
    add("Orders", SampleStream::Orders);
    add("Page clicks", SampleStream::Clicks);
    add("Sensor readings", SampleStream::Sensors);
    return menu;
}

QPushButton* ProducerPanel::makeAcksButton(const char* role)
{
    QPushButton* button = menuButton(m_acks, "Acks", role);
    button->setToolTip("What the producer waits for, and whether it is idempotent");
    connect(&m_model, &WindowModel::updated, button,
            [this, button] { button->setText("acks=" + toQt(nameOf(m_model.shown().producer.settings.acks))); });
    return button;
}

void ProducerPanel::arrange()
{
    titleRow()->insertWidget(1, m_batchingButton);
    titleRow()->insertWidget(1, m_acksButton);
    extend(titleRow(), {m_keepBox, m_rate});

    m_key->setToolTip("The key. Records with the same key get the same colour.");
    m_value->setToolTip("The value. JSON is stored as typed, anything else as a string. null is no value at all.");
    for (QLineEdit* field : {m_key, m_value}) {
        field->setFont(Theme::monoFont(12));
        // The limit is above the largest record, so that the broker refuses a long paste and the field never cuts it
        // short.
        field->setMaxLength(static_cast<int>(2 * limits::maxMessageBytes));
        field->setMinimumWidth(70);
    }

    addRow({{m_key, 2}, {m_value, 5}});
    addRow({{m_produceButton, 3}, {m_tenButton, 2}, {m_hundredButton, 2}, stretcher(1), m_samplesBox});
}

void ProducerPanel::setNarrow(bool isNarrow)
{
    const bool showsBatches = m_model.hasSegments(); // A plain topic has no batches.
    const bool isTight = showsBatches && isNarrow;
    m_batchingButton->setVisible(showsBatches && !m_model.hasReplicas());
    m_acksButton->setVisible(m_model.hasReplicas());
    m_hundredButton->setVisible(showsBatches);
    m_tenButton->setHidden(isTight);
    m_keepBox->setText(isTight ? "Keep" : "Keep producing");
    const QString noun = m_stream == SampleStream::Clicks    ? "clicks"
                         : m_stream == SampleStream::Sensors ? "readings"
                                                             : "orders";
    m_samplesBox->setText(isTight ? "Samples" : "Sample " + noun);
    m_samples->setText("&Sample " + noun);
}

std::optional<RecordSource> ProducerPanel::source()
{
    if (m_samples->isChecked())
        return nextSamples();
    auto value = valueFromTyped(m_value->text().toStdString());
    if (!value) {
        Q_EMIT m_model.failed(toQt(value.error().message));
        return std::nullopt;
    }
    return Payload{m_key->text().isEmpty() ? std::nullopt : NullableBytes(m_key->text().toStdString()),
                   std::move(*value)};
}

Samples ProducerPanel::nextSamples() const
{
    const bool needsMoreKeys = m_stream == SampleStream::Orders && m_model.partitionCount() > 1;
    return {m_nextSample, needsMoreKeys ? SampleStream::Customers : m_stream};
}

void ProducerPanel::produce(std::int64_t count)
{
    auto records = source();
    if (!records)
        return;
    m_model.run(command::Produce{std::move(*records), count});
    m_nextSample += m_samples->isChecked() ? count : 0;
    showSample();
}

void ProducerPanel::applyPace()
{
    if (m_keep->isChecked()) {
        if (auto records = source())
            return m_model.run(command::KeepProducing{std::move(*records), m_rate->perSecond()});
        m_keep->setChecked(false);
    }
    if (m_model.isTopicUsable() && (m_model.shown().producingPerSecond > 0 || !m_model.isSettled()))
        m_model.run(command::KeepProducing{Samples{}, 0});
}

void ProducerPanel::showSample()
{
    if (!m_samples->isChecked())
        return;
    const Payload next = sampleOf(nextSamples());
    m_key->setText(toQt(next.key.value_or("")));
    m_value->setText(toQt(replaced(next.value.value_or(""), ":", ": ")));
}

void ProducerPanel::showSnapshot()
{
    const bool isWritable = m_model.isTopicUsable() && m_model.isUsersTopic();
    setEnabled(isWritable);
    for (QAction* action : actions())
        action->setEnabled(isWritable);
    for (const QMenu* menu : {m_batching, m_acks})
        menu->menuAction()->setVisible(m_model.features().hasProducerSettings);
    const int opened = m_model.commandFor(command::Produce{Samples{}}).partition;
    const int named = opened == anyPartition ? m_model.shown().producer.settings.partition : opened;
    m_produceButton->setText(named == anyPartition ? "Produce" : QString("To P%1").arg(named));
    if (!m_model.isSettled())
        return;
    const bool isTyping = m_key->hasFocus() || m_value->hasFocus();
    // After a sandbox goes back in time, the same click should produce the same sample record again.
    if (m_model.snapshot().sandbox && !isTyping)
        m_nextSample
            = (m_model.topic() ? m_model.topic()->info.total().logEndOffset : 0) + m_model.shown().producer.lingering;
    if (!isTyping)
        showSample();
    const int rate = m_model.shown().producingPerSecond;
    m_keep->setChecked(rate > 0);
    if (rate > 0)
        m_rate->setPerSecond(rate);
}

} // namespace minikafka::ui
