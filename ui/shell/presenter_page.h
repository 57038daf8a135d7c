// What the window shows while presenting: the stage, one line of narration, and the main buttons, all large enough to
// read from the back of a room. A clicker's two keys step back and forward.
#pragma once

#include "ui/shell/narration_line.h"
#include "ui/shell/panels.h"
#include "ui/shell/presenter_lesson.h"

namespace minikafka::ui {

class PresenterPage final : public QWidget {
public:
    explicit PresenterPage(const Panels& panels);

    /// Where the banner and the stage go while the window presents.
    [[nodiscard]] QBoxLayout* stageArea() const { return m_stageArea; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addButtons();
    void addClickerKeys();
    void showSnapshot();

    const Panels& m_panels;
    WindowModel& m_model;
    QBoxLayout* m_stageArea = makeColumn();
    PresenterLesson* m_lesson = new PresenterLesson(m_model);
    NarrationLine* m_narration = new NarrationLine(m_model);
    ElidedLabel* m_nextLine = withName(new ElidedLabel({}, "muted"), "Next line");
    QWidget* m_buttons = new QWidget;
    QBoxLayout* m_buttonRow = makeRow({}, 10);
    ElidedLabel* m_status = new ElidedLabel({}, "muted");
    QPushButton* m_acks = nullptr;
    QList<QPushButton*> m_consumerButtons;
    QList<QPushButton*> m_memberButtons;
    QList<QPushButton*> m_timeButtons;
};

} // namespace minikafka::ui
