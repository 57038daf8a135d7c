// What a learner can do with their work: hand it in, export it as a file, or forget it.
#pragma once

#include "ui/model/window_model.h"

#include <QSettings>

namespace minikafka::ui {

/// It shows nothing itself. Its actions go in the Lessons menu.
class OwnWork final : public QWidget {
public:
    OwnWork(WindowModel& model, QSettings& settings, QWidget* window);

    /// For a button. Unlike the menu item, it asks nothing once it knows where the teacher is.
    [[nodiscard]] QAction* handInAction() const { return m_handIn; }

private:
    void handIn();
    void askWhereToHandIn(const QString& problem);
    Result<void> send(const QString& name, const QString& address, const QString& code);
    void askToExport();
    void askToForget();
    void showSnapshot();

    WindowModel& m_model;
    QSettings& m_settings;
    QAction* m_menuItem;
    QAction* m_handIn = new QAction(this);
    /// The last that was sent. It is not stored: on another day, that address may be somebody else's.
    std::optional<HandInRequest> m_request;
    int m_outcomes = 0;
    QString m_code; ///< As it was last typed.
};

} // namespace minikafka::ui
