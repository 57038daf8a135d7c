// The settings of the selected group's members, each under Kafka's name for it.
#pragma once

#include "ui/model/window_model.h"

#include <QMenu>

namespace minikafka::ui {

class MemberSettingsMenu final : public QMenu {
    Q_OBJECT

public:
    MemberSettingsMenu(WindowModel& model, QWidget* parent);

private:
    /// A submenu, whose title tells the value in force, even one that is not among its choices.
    template <class Value>
    void addSetting(const QString& title, Value MemberSettings::* setting,
                    std::optional<Value> command::ConfigureMembers::* change, const std::vector<Value>& choices,
                    const std::function<QString(Value)>& nameOf);

    WindowModel& m_model;
};

} // namespace minikafka::ui
