// Decides what is on stage: the workspace, or a sandbox with or without a lesson. The window's commands go to what is
// on stage. Behind a sandbox, the workspace keeps running, with its ports and its clients.
#pragma once

#include "core/runtime/class_votes.h"
#include "core/runtime/course_shelf.h"
#include "core/runtime/work_sender.h"
#include "core/runtime/workspace.h"
#include "core/teaching/lessons/tutor.h"

namespace minikafka {

class Classroom {
public:
    Classroom(Workspace& workspace, std::function<void()> changed);
    ~Classroom();

    Result<void> keepProgressIn(const Path& file) { return m_progress.open(file); }
    Result<void> forgetProgress();
    Result<void> exportWork(const Path& file, const std::string& student);
    /// The next snapshots say how it went.
    void handIn(const HandInRequest& request);

    /// Makes a folder of lessons the course that the window lists.
    Result<void> openCourse(const Path& folder);
    [[nodiscard]] CourseShelf& shelf() { return m_shelf; }
    [[nodiscard]] ClassWork& classWork() { return m_workspace.classWork(); }
    /// Saves the report once all work has been marked.
    void exportMarks(http::Inbox::Report kind, const Path& file);

    /// If one of these four fails, the stage stays as it is. `name` is as for findLesson(), or the folder of a course.
    Result<void> openLesson(const std::string& name);
    Result<void> openSandbox(Script start);
    /// A sandbox whose timeline is that script, ready to be stepped through.
    Result<void> openScript(const Path& file);
    /// A sandbox that has played the script of a link to its end. `letters` come from link().
    Result<void> openLink(const std::string& letters);
    void leave();

    /// These do nothing unless a lesson is open.
    void goToStep(std::size_t index);
    Result<void> predict(const std::vector<std::string>& answer);
    void showSolution();
    [[nodiscard]] const LessonStep* openStep() const { return m_tutor ? &m_tutor->step() : nullptr; }

    void perform(const Command& command, bool isTyped, Reply<std::string> reply);
    Result<void> saveScript(const Path& file);
    /// Drafts a lesson from what was done on stage. Its title is the name of the file.
    Result<void> saveLesson(const Path& file, const std::string& topicOnStage);
    /// The script of what is on stage, packed for a link. It fails if openLink() would.
    Result<RecordedScript> link(const std::string& topicOnStage);
    /// If `outcome` is an error, the next snapshot carries it.
    void report(const Result<void>& outcome);
    /// The next snapshot carries this good news.
    void confirm(std::string sentence) { m_confirmation = std::move(sentence); }

    [[nodiscard]] Transfers& transfers() { return m_workspace.transfers(); }
    [[nodiscard]] Session* sessionOnStage() { return m_sandbox ? m_sandbox->session() : m_workspace.session(); }
    [[nodiscard]] Snapshot snapshot(const std::vector<WindowView>& views);

private:
    [[nodiscard]] std::unique_ptr<Sandbox> makeSandbox() const;
    /// A new sandbox that has played `script`, without the commands that could reach anything outside it.
    [[nodiscard]] Result<std::unique_ptr<Sandbox>> sandboxAfter(Result<Script> script) const;
    Result<RecordedScript> scriptOfStage(const std::string& topicOnStage);
    void putOnStage(std::unique_ptr<Sandbox> sandbox);
    Result<void> save(const Path& file, std::string_view text, std::string_view what);
    void watchLessonFile();
    /// Sharing and transfers belong to the workspace, whatever is on stage.
    void reachOutside(const Command& command, bool isTyped, Reply<std::string> reply);
    /// Runs the experiment, and then calls `next`, unless the stage or the lesson step has changed meanwhile.
    void measure(const command::Measure& request, std::function<void()> next, Reply<std::string> reply);
    void showSolutionFrom(std::size_t line);

    Workspace& m_workspace;
    std::function<void()> m_changed;
    Progress m_progress{m_workspace.disk()};
    CourseShelf m_shelf{m_workspace.disk(), m_workspace.clock(), [this] {
                            classWork().addLessons(m_shelf.course()->lessons);
                            m_changed();
                        }};
    LessonVote m_vote{m_workspace.votes()};
    WorkSender m_sender{m_workspace.platform(), m_changed};
    std::unique_ptr<Sandbox> m_sandbox;
    std::unique_ptr<Tutor> m_tutor;
    std::uint64_t m_stageNumber = 0;
    std::int64_t m_workspaceRequests = 0;
    std::vector<std::string> m_failures;
    std::string m_confirmation;
    Timer m_watchTimer;
};

} // namespace minikafka
