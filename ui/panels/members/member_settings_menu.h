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
    /// Adds a submenu. Its title shows the current value, even if that value is not among the choices.
    template <class Value>
    void addSetting(const QString& title, Value MemberSettings::* setting,
                    std::optional<Value> command::ConfigureMembers::* change, const std::vector<Value>& choices,
                    const std::function<QString(Value)>& nameOf);

    WindowModel& m_model;
};

} // namespace minikafka::ui
