// A menu of settings, in sections. Each time it opens, it asks which choice of each section to tick.
#pragma once

#include <QMenu>

#include <functional>

namespace minikafka::ui {

class ChoiceMenu : public QMenu {
    Q_OBJECT

public:
    ChoiceMenu(const QString& title, QWidget* parent);

protected:
    void addHeading(const QString& text);
    QAction* addChoice(const QString& text, const std::function<void()>& choose, std::function<bool()> isChosen);

private:
    QActionGroup* m_section = nullptr;
};

} // namespace minikafka::ui
