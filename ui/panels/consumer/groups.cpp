#include "ui/panels/consumer/groups.h"

#include "ui/kit/dialogs.h"

#include <QDateTime>

namespace minikafka::ui {
namespace {

QString suggestGroup(const WindowModel& model)
{
    for (const char* name : {"analytics", "billing", "shipping", "audit"}) {
        if (!model.findLane(name) && (name != firstGroupName || !model.hasBoard()))
            return name;
    }
    return {};
}

void askForGroupName(QWidget* parent, WindowModel& model, const Question& question, const QString& suggestion,
                     const Command::Action& create)
{
    askText(parent, question, suggestion, [&model, create, topic = model.topicName()](const std::string& name) {
        if (name.empty())
            return Result<void>(refuse("Type a name for the group."));
        if (model.findLane(name))
            return Result<void>(refuse("This topic already has a group of that name."));
        auto valid = checkGroupName(name);
        if (valid) {
            model.run(Command{create, topic, name});
            model.selectGroup(name);
        }
        return valid;
    });
}

} // namespace

QComboBox* makeGroupBox(WindowModel& model)
{
    auto* box = withName(new ElidedComboBox, "Group");
    box->setPlaceholderText("no group yet");
    const auto listed = std::make_shared<std::vector<std::string>>();
    QObject::connect(box, &QComboBox::activated, box, [&model, listed](int index) {
        model.selectGroup(std::string(listed->at(static_cast<std::size_t>(index))));
    });
    QObject::connect(&model, &WindowModel::updated, box, [&model, listed, box] {
        const auto& lanes = model.shown().lanes;
        if (!std::ranges::equal(lanes, *listed, {}, &Lane::group)) {
            listed->clear();
            QStringList names;
            for (const Lane& lane : lanes)
                names << groupName(listed->emplace_back(lane.group));
            box->clear();
            box->addItems(names);
        }
        const int index = model.lane() ? static_cast<int>(model.lane() - lanes.data()) : -1;
        if (box->currentIndex() != index)
            box->setCurrentIndex(index);
    });
    return box;
}

QComboBox* makeMemberBox(WindowModel& model, const QString& noun)
{
    auto* box = withName(new ElidedComboBox, noun.left(1).toUpper() + noun.mid(1));
    box->setToolTip(QString("The %1 that the buttons below act on. A click on its card chooses it too.").arg(noun));
    const auto listed = std::make_shared<QStringList>();
    QObject::connect(box, &QComboBox::activated, box,
                     [&model, listed](int index) { model.selectMember(listed->at(index).toStdString()); });
    QObject::connect(&model, &WindowModel::updated, box, [&model, listed, box, noun] {
        QStringList names;
        for (std::size_t index = 0; model.group() && index < model.group()->members.size(); ++index) {
            if (const MemberCard& member = model.group()->members[index]; member.isOwn)
                names << toQt(member.name);
        }
        if (std::exchange(*listed, names) != names) {
            box->clear();
            box->addItems(names);
        }
        const bool hasOthers = model.group() && std::ranges::any_of(model.group()->members, [](const MemberCard& it) {
                                   return !it.isByHand && !(it.isWorker && it.isInTrouble());
                               });
        const bool isService = hasOthers && std::ranges::count(model.snapshot().services, model.group()->group) > 0;
        const char* others = isService ? "only a service" : "only outside clients";
        box->setPlaceholderText(!names.isEmpty() ? "choose one" : hasOthers ? others : "no " + noun);
        const int index = model.member() ? static_cast<int>(names.indexOf(toQt(model.member()->name))) : -1;
        if (box->currentIndex() != index)
            box->setCurrentIndex(index);
    });
    return box;
}

std::string groupToUse(const WindowModel& model)
{
    if (model.lane())
        return model.lane()->group;
    // A group's name means the same group on all topics. A name of its own keeps these members from disturbing a
    // consumer of another topic.
    constexpr std::size_t longest = 40;
    return model.partitionCount() > 1 ? model.topicName().substr(0, longest) + "-readers" : std::string(firstGroupName);
}

void askForNewGroup(QWidget* parent, WindowModel& model)
{
    const Question question{"New group", "Each group reads the whole log at its own pace, and has a commit of its own.",
                            "Create"};
    askForGroupName(parent, model, question, suggestGroup(model), command::CreateGroup{});
}

void askForNewShareGroup(QWidget* parent, WindowModel& model)
{
    const Question question{"New share group",
                            "A share group reads the same log as a queue. Each record goes to one of its workers, "
                            "which accepts, releases or rejects it.",
                            "Create"};
    askForGroupName(parent, model, question, model.findLane("workers") ? "" : "workers", command::CreateShareGroup{});
}

void askToDeleteGroup(QWidget* parent, WindowModel& model)
{
    const Lane* lane = model.lane();
    if (!lane)
        return;
    const Question question{
        QString("Delete group %1?").arg(groupName(shortened(lane->group, 40))),
        QString(lane->isQueue ? "What it has done" : "Its commit")
            + " on this topic is forgotten, so it would start again at the oldest record. No record is deleted.",
        "Delete"};
    askToDestroy(parent, question, [&model, command = Command{command::DeleteGroup{}, model.topicName(), lane->group}] {
        model.run(command);
    });
}

void askToRewind(QWidget* parent, WindowModel& model, command::Rewind::To to)
{
    using To = command::Rewind::To;
    const Lane* lane = model.lane();
    if (!lane)
        return;
    const Command blank = model.commandFor(command::Rewind{to, 0}, lane->group);
    const auto rewind = [&model, to, blank](std::int64_t amount) {
        model.run(Command{command::Rewind{to, amount}, blank.topic, blank.group, blank.partition});
    };
    const bool isOnAll = model.partitionCount() > 1 && blank.partition == anyPartition;
    const PartitionInfo partition = model.partition();
    const Offset from = std::clamp(lane->committed.value_or(lane->consumer.position.value_or(0)),
                                   partition.logStartOffset, partition.highWatermark);
    const auto selected = model.topic()->selected;

    if (to == To::Start) {
        rewind(0);
    } else if (to == To::Back) {
        const QString text = isOnAll ? "How many offsets back on each partition? Each stops at its oldest record."
                                     : QString("How many offsets back from its %1, %2? It stops at the oldest record.")
                                           .arg(lane->isQueue     ? "start offset"
                                                : lane->committed ? "commit"
                                                                  : "position",
                                                number(from));
        askNumber(parent, {"Rewind by", text, "Rewind"}, {0, std::max<Offset>(partition.highWatermark, 1'000'000), 3},
                  rewind);
    } else if (to == To::Offset) {
        const QString text = QString("The next record that the group should read%1, from %2 to %3.")
                                 .arg(blank.partition == anyPartition ? "" : QString(" in P%1").arg(blank.partition),
                                      number(partition.logStartOffset), number(partition.highWatermark));
        askNumber(parent, {"Rewind to an offset", text, "Rewind"},
                  {partition.logStartOffset, partition.highWatermark, selected ? selected->offset : from}, rewind);
    } else {
        constexpr TimestampMs aMinute = 60'000;
        askTime(parent,
                {"Rewind to a time",
                 "The group goes to the first record stamped at this local time or later. To start from a record's "
                 "own time, select it on the strip first.",
                 "Rewind"},
                selected ? selected->timestamp : QDateTime::currentMSecsSinceEpoch() - aMinute, rewind);
    }
}

void actOnSelectedMember(WindowModel& model, command::ActOnMember::Act act, std::optional<Milliseconds> processing)
{
    using Act = command::ActOnMember::Act;
    if (const MemberCard* member = model.member()) {
        const std::string name = member->name;
        const bool saysWorker = member->isWorker && (act == Act::Stop || act == Act::Crash);
        model.run(command::ActOnMember{act, name, processing, saysWorker}, groupToUse(model));
        model.selectMember(name);
    }
}

void fillSlowMenu(QMenu* menu, WindowModel& model, std::initializer_list<Milliseconds> times)
{
    using Act = command::ActOnMember::Act;
    for (const Milliseconds time : times)
        menu->addAction(toQt(durationText(time.count())) + " for each record", menu,
                        [&model, time] { actOnSelectedMember(model, Act::Slow, time); });
    menu->addAction("As quick as the others", menu, [&model] { actOnSelectedMember(model, Act::Slow); });
}

} // namespace minikafka::ui
