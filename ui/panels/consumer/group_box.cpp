#include "ui/panels/consumer/group_box.h"

#include "ui/kit/text.h"

namespace minikafka::ui {

QComboBox* makeGroupBox(WindowModel& model)
{
    auto* box = new ElidedComboBox;
    box->setAccessibleName("Group");
    box->setPlaceholderText("no group yet");
    const auto listed = std::make_shared<std::vector<std::string>>();
    QObject::connect(box, &QComboBox::activated, box, [&model, listed](int index) {
        model.selectGroup(std::string(listed->at(static_cast<std::size_t>(index))));
    });
    QObject::connect(&model, &WindowModel::updated, box, [&model, listed, box] {
        const auto& lanes = model.shown().lanes;
        const auto isListed = [](const Lane& lane, const std::string& name) { return lane.group == name; };
        if (!std::equal(lanes.begin(), lanes.end(), listed->begin(), listed->end(), isListed)) {
            listed->clear();
            QStringList names;
            for (const Lane& lane : lanes) {
                listed->push_back(lane.group);
                names << groupName(lane.group);
            }
            box->clear();
            box->addItems(names);
        }
        const int index = model.lane() ? static_cast<int>(model.lane() - lanes.data()) : -1;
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

} // namespace minikafka::ui
