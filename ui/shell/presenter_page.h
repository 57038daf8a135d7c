// What the window shows while presenting: the stage, one line of narration, and the main buttons, all in type that can
// be read from the back of a room. A clicker's two keys step back and forward.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>

namespace minikafka::ui {

class LabPanel;
class PresenterLesson;

struct PresenterActions {
    QAction* produce;
    QAction* consume;
    QAction* commit;
    QMenu* rewind;
    QAction* crash;
    QAction* step;
    QAction* back;
    QAction* leave;
    QList<QAction*> more; ///< What a lesson or a class may ask for, but has no button here.
};

class PresenterPage final : public QWidget {
    Q_OBJECT

public:
    PresenterPage(WindowModel& model, const PresenterActions& actions, QWidget* parent = nullptr);

    /// Where the window puts the banner and the stage while it presents.
    [[nodiscard]] QBoxLayout* stageArea() const { return m_stageArea; }
    /// While it is open, the clicker works the lab, and the stage's buttons are gone.
    void setLab(LabPanel* lab) { m_lab = lab; }
    void setShowsLab(bool showsLab);
    /// They take the place of the consumer's while the board is on stage.
    void addMemberButtons(const QList<QPushButton*>& buttons);
    /// These take the place of Rewind and Crash while the copies are.
    void addCopyButtons(const QList<QPushButton*>& buttons);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addClickerKeys(const PresenterActions& actions);
    void take(std::vector<ActivityEntry> entries);
    void say(Narration narration);
    void tellOfLosses();
    void showSnapshot();
    void showNarration();

    WindowModel& m_model;
    QBoxLayout* m_stageArea;
    PresenterLesson* m_lesson;
    QLabel* m_narration;
    ElidedLabel* m_nextLine;
    QWidget* m_buttons;
    ElidedLabel* m_status;
    QPushButton* m_rewind;
    QList<QPushButton*> m_consumerButtons;
    QList<QPushButton*> m_memberButtons;
    QList<QPushButton*> m_copyButtons;
    LabPanel* m_lab = nullptr;
    Narration m_told;
    QElapsedTimer m_sinceTold;
    std::optional<std::int64_t> m_lost; ///< Acknowledged records of the topic on stage.
    QDeadlineTimer m_lossShown;
};

} // namespace minikafka::ui
