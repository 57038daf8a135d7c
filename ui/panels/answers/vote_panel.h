// The vote on stage: how many have answered while it is open, and then the bars. It never shows a name.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

class BarsView;

class VotePanel final : public QFrame {
public:
    /// The presenter's page has a panel of its own, which also shows the choices of a lesson's question.
    VotePanel(WindowModel& model, bool isPresented);

    /// Whether there is a vote to show. The stage needs the room while a lesson's solution runs.
    [[nodiscard]] static bool isWanted(const Snapshot& snapshot);
    /// For the presenter's page. A scale of 1 suits a screen that is 720 pixels high.
    void setScale(double scale);
    /// A clicker's key closes a vote in which somebody has answered. Returns whether it did.
    bool goForward();

private:
    QPushButton* makeActButton(const QString& text, const char* role, const QString& toolTip,
                               command::ActOnAnswers::Act act);
    void showSnapshot();

    WindowModel& m_model;
    bool m_isPresented;
    QLabel* m_question = withName(paragraph({}, "", Theme::font(15, QFont::DemiBold)), "Question");
    ElidedLabel* m_count = withName(new ElidedLabel({}, "step", Theme::font(14, QFont::DemiBold)), "Answered");
    ElidedLabel* m_note = withName(new ElidedLabel({}, "muted"), "About the vote");
    BarsView* m_bars;
    QPushButton* m_close;
    QPushButton* m_again;
    QPushButton* m_run = makeButton("Run it", "primary");
    QPushButton* m_clear;
};

/// Opens the dialog in which the teacher types a question.
void askTheClass(QWidget* parent, WindowModel& model);

} // namespace minikafka::ui
