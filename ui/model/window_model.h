// What the panels share, and the window's link to the engine: snapshots come in here, and commands go out. A panel
// reads the model when `updated` is emitted, and acts by sending a command through it.
#pragma once

#include "ui/kit/theme.h"
#include "ui/model/selection_model.h"

namespace minikafka::ui {

class WindowModel final : public SelectionModel {
    Q_OBJECT

public:
    WindowModel(Engine& engine, Theme& theme);

    [[nodiscard]] Theme& theme() const { return m_theme; }
    /// Groups get their colours in order of appearance, and keep them.
    [[nodiscard]] QColor colourOf(const std::string& group);

    /// Presenter mode has larger type, and fewer controls.
    [[nodiscard]] bool isPresented() const { return m_isPresented; }
    void setPresented(bool isPresented) { m_isPresented = isPresented; }

    /// Makes a command for the topic on stage. It names the open partition, or the selected one if it needs one.
    [[nodiscard]] Command commandFor(Command::Action action, std::string group = {}) const;
    /// Sends the command that commandFor() makes.
    void run(Command::Action action, std::string group = {}) { run(commandFor(std::move(action), std::move(group))); }
    void run(Command command) { m_lastCommand = engine().run(std::move(command)); }
    /// Runs a job that cannot fail on the engine's thread. For a job that can fail, use Engine::inClassroom().
    void inClassroom(std::function<void(Classroom&)> job);
    [[nodiscard]] bool isSettled() const override { return snapshot().commandsDone >= m_lastCommand; }

    /// The topic on stage or, while a sandbox is open, the topic that was on stage before it.
    [[nodiscard]] std::string workspaceTopic() const { return m_isInSandbox ? m_workspaceTopic : topicName(); }
    /// The URL of the broker on stage: "http://127.0.0.1:8000", followed by "/lesson" for a sandbox.
    [[nodiscard]] std::string baseUrl() const;

Q_SIGNALS:
    /// Another data folder, cluster or sandbox is on stage. Panels should forget what they showed.
    void folderChanged();
    /// The sandbox has gone back in time. All of its Activity will arrive again.
    void wentBack();
    void stepOpened(const minikafka::StepFocus& focus);
    /// Another topic, or none, is on stage. `updated` follows.
    void topicChanged();
    /// The snapshot shows another partition of the same topic. `updated` follows.
    void partitionChanged();
    void activityArrived(const std::vector<minikafka::ActivityEntry>& entries);
    void replied(const minikafka::ConsoleReply& reply);

    // Panels emit these three too.
    /// What the user asked for could not be done. The banner shows why.
    void failed(const QString& why);
    void saved(const QString& confirmation);
    /// The user should be asked whether to allow writes to a real cluster.
    void writesWanted();

private:
    void receive(const SnapshotPtr& latest);
    void enterStage(const Snapshot& latest);
    void followActions(const Snapshot& latest);
    void adopt(const SnapshotPtr& latest);

    Theme& m_theme;
    std::map<std::string, int> m_colours;
    std::set<std::string> m_kafkaGroups;   ///< The groups in which a Kafka client has read.
    std::pair<int, std::uint64_t> m_stage; ///< Identifies the data folder, and the broker that is on stage.
    std::optional<Offset> m_foundOffset;   ///< A record to reveal as soon as its partition is on stage.
    std::uint64_t m_replay = 0;
    bool m_hasNewStage = false;
    bool m_isInSandbox = false;
    bool m_isPresented = false;
    std::string m_workspaceTopic;
    std::uint64_t m_lastCommand = 0;
};

} // namespace minikafka::ui
