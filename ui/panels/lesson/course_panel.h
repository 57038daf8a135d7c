// The list of lessons, with a mark for each that is done. Its actions are the Lessons menu's.
#pragma once

#include "ui/model/window_model.h"

#include <QListWidget>
#include <QSettings>

namespace minikafka::ui {

class CoursePanel final : public QWidget {
public:
    CoursePanel(WindowModel& model, QSettings& settings);

    /// Fills the Lessons menu.
    void fillMenu(QMenu* menu, QAction* lab) const;
    /// `name` is the name of a built-in lesson, or the path of a file.
    void openLesson(const std::string& name);
    [[nodiscard]] QAction* leaveAction() const { return m_leave; }
    /// A card that offers the first lesson, until any is opened or it is turned down. The caller places it.
    [[nodiscard]] QWidget* offer() const { return m_offer; }

private:
    void addMenuActions();
    QWidget* makeOffer();
    void withdrawOffer();
    void askToExport();
    void showSnapshot();

    WindowModel& m_model;
    QSettings& m_settings;
    QListWidget* m_list = new QListWidget;
    QWidget* m_offer = makeOffer();
    QAction* m_leave = nullptr;
};

} // namespace minikafka::ui
