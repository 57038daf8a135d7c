#include "ui/stage/replicas/reassign_dialog.h"

#include "ui/kit/text.h"

#include <QCheckBox>
#include <QComboBox>

namespace minikafka::ui {

void askToReassign(QWidget* parent, WindowModel& model)
{
    if (!model.topic())
        return;
    const TopicInfo topic = model.topic()->info;
    auto* partitions = withName(new QComboBox, "Partition");
    for (const PartitionInfo& it : topic.partitions)
        partitions->addItem(toQt(concat("P", it.partition, ", now on ", brokersText(BrokerSet(it.replicas)))));
    QBoxLayout* row = makeRow({}, 14);
    std::vector<QCheckBox*> boxes;
    for (const BrokerInfo& broker : model.snapshot().brokers.brokers) {
        const QString name = QString("Broker %1").arg(broker.id);
        row->addWidget(
            boxes.emplace_back(withName(new QCheckBox(broker.isStopped ? name + " (stopped)" : name), name)));
    }
    row->addStretch();

    const auto chosen = [=] { return topic.partitions.at(static_cast<std::size_t>(partitions->currentIndex())); };
    const auto tick = [=] {
        const BrokerSet brokers = BrokerSet(chosen().replicas) - chosen().removing;
        for (int id = 1; QCheckBox * box : boxes)
            box->setChecked(brokers.contains(id++));
    };
    QObject::connect(partitions, &QComboBox::currentIndexChanged, partitions, tick);
    tick();

    const Question question{
        "Reassign a partition of " + oneLine(shortened(topic.name, 30)),
        "Tick the brokers that should hold it. A new replica first fetches the whole log. An old "
        "one is deleted only when the new ones are in the ISR. For one more broker, choose Brokers > Add a broker.",
        "Reassign"};
    askWith(parent, question, layOut(new QWidget, makeColumn({partitions, row}, 10)), [=, &model]() -> Result<void> {
        BrokerSet ticked;
        for (int id = 1; id <= std::ssize(boxes); ++id) {
            if (boxes[static_cast<std::size_t>(id - 1)]->isChecked())
                ticked.add(id);
        }
        // The brokers that stay keep their order, so the preferred leader changes only if it goes.
        Assignment target = chosen().replicas;
        std::erase_if(target, [&](int broker) { return !ticked.contains(broker); });
        std::ranges::copy((ticked - BrokerSet(target)).list(), std::back_inserter(target));
        if (target.empty() || target == chosen().replicas)
            return refuse(target.empty() ? "Tick at least one broker."
                                         : "It is on those brokers already. Change a tick.");
        model.run(Command{command::Reassign{target}, topic.name, {}, chosen().partition});
        return {};
    });
}

} // namespace minikafka::ui
