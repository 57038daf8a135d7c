// The selected consumer's settings: when it commits, where it crashes, and what it does with duplicates and bad
// records.
#pragma once

#include "ui/common/window_model.h"

#include <QMenu>

namespace minikafka::ui {

class BehaviourMenu final : public QMenu {
    Q_OBJECT

public:
    /// `group` says whose settings they are.
    BehaviourMenu(WindowModel& model, std::function<std::string()> group, QWidget* parent);

private:
    void addHeading(const QString& text);
    QAction* addChoice(const QString& text, const std::function<void()>& choose,
                       std::function<bool(const ConsumerSettings&)> isChosen);
    void addCrashChoice(CrashPoint::When when, const QString& word);
    void change(const command::Configure& change);
    void showSettings();

    WindowModel& m_model;
    std::function<std::string()> m_group;
    QActionGroup* m_section = nullptr;
    QAction* m_timer = nullptr;
    std::vector<std::pair<QAction*, std::function<bool(const ConsumerSettings&)>>> m_choices;
};

} // namespace minikafka::ui
