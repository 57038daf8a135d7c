// What the lesson panel shows for one phase of one step. It is built afresh whenever any of that changes.
#pragma once

#include "core/teaching/inspect/snapshot.h"
#include "core/teaching/lessons/lesson.h"
#include "ui/kit/widgets.h"

namespace minikafka::ui {

struct PageContents {
    LessonState state;
    std::vector<std::string> picked; ///< What has been clicked or typed, but not yet tried.
    bool showsHint = false;
    std::string baseUrl;
    bool hasHttp = true;
    Shell shell = Shell::Bash;
    int pixels = 14;
    const Colours* colours = nullptr;

    bool operator==(const PageContents&) const = default;
};

class StepPage final : public QWidget {
    Q_OBJECT

public:
    explicit StepPage(PageContents contents);

    /// The page's height depends only on its width.
    [[nodiscard]] QSize minimumSizeHint() const override { return {0, 0}; }

Q_SIGNALS:
    void picked(const std::vector<std::string>& answer);
    void submitted();
    void pressed(const minikafka::Script& commands);

private:
    void addQuestion();
    void addTask();
    void addButtons();
    void addRequest(const HttpCall& call);
    void addGoals();
    void addGoal(const std::string& label, bool isMet);
    void addVerdict();
    void addProse(QBoxLayout* into, const std::string& markdown, bool isMuted = false);
    /// Adds a tinted box. `role` chooses the tint.
    QBoxLayout* addNote(const char* role);

    PageContents m_contents;
    const Colours& m_colours = *m_contents.colours;
    const LessonStep& m_step = m_contents.state.lesson->steps.at(m_contents.state.step);
    QBoxLayout* m_layout = makeColumn({}, m_contents.pixels / 2);
};

} // namespace minikafka::ui
