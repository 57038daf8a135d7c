#include "ui/panels/producer/batching_menu.h"

#include "ui/kit/dialogs.h"
#include "ui/kit/text.h"

namespace minikafka::ui {

BatchingMenu::BatchingMenu(WindowModel& model, QWidget* parent) : ChoiceMenu("&Batching", parent)
{
    const auto add = [&](const QString& text, const command::ConfigureProducer& change) {
        addChoice(
            text, [&model, change] { model.run(change); },
            [&model, change] {
                const ProducerSettings& it = model.snapshot().producer.settings;
                return change.batchBytes == it.batchBytes || change.linger == it.linger || change.codec == it.codec;
            });
    };
    addHeading("BATCH SIZE (batch.size)");
    add("One record in each", {.batchBytes = 0});
    add("Up to 200 bytes", {.batchBytes = 200});
    add("Up to 16 KiB, as in Kafka", {.batchBytes = 16'384});
    add("Up to 1 MiB", {.batchBytes = limits::maxMessageBytes});

    addHeading("WAIT FOR MORE (linger.ms)");
    add("Send at once", {.linger = Milliseconds(0)});
    add("1 second", {.linger = Milliseconds(1'000)});
    add("5 seconds", {.linger = Milliseconds(5'000)});

    addHeading("COMPRESSION (compression.type)");
    for (const Codec codec : {Codec::None, Codec::Gzip, Codec::Snappy, Codec::Lz4, Codec::Zstd})
        add(toQt(nameOf(codec)), {.codec = codec});

    addHeading("PARTITION");
    const auto named = [&model] { return model.snapshot().producer.settings.partition; };
    addChoice(
        "By the key's hash", [&model] { model.run(command::ConfigureProducer{.partition = anyPartition}); },
        [named] { return named() == anyPartition; });
    addChoice(
        "One that I name…",
        [&model, parent] {
            askNumber(parent, {"Name a partition", "Every record will go there, whatever its key.", "Use it"},
                      {0, model.partitionCount() - 1, model.selectedPartition()}, [&model](std::int64_t number) {
                          model.run(command::ConfigureProducer{.partition = static_cast<int>(number)});
                      });
        },
        [named] { return named() != anyPartition; });

    addSeparator();
    QAction* flush = addAction("Send what lingers", this, [&model] { model.run(command::Flush{}); });
    connect(this, &QMenu::aboutToShow, flush,
            [&model, flush] { flush->setEnabled(model.snapshot().producer.lingering > 0); });
}

} // namespace minikafka::ui
