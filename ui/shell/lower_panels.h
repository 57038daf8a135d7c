// Decides which panel gets the one place below the log: the charts, the segment files, the replicas' log ends or the
// protocol. The others become tabs. Its actions let the user choose, and it remembers the choice.
#pragma once

#include "ui/shell/panels.h"

#include <QScrollArea>
#include <QTabWidget>

namespace minikafka::ui {

class LowerPanels final : public QObject {
public:
    LowerPanels(const Panels& panels, QBoxLayout& below, QTabWidget& tabs);

    /// While presenting, the segment files and the protocol go into `area`. Otherwise it is null.
    void presentIn(QBoxLayout* area) { m_presented = area; }
    void arrange();
    [[nodiscard]] QList<QAction*> actions() const { return {m_chartsBelow, m_filesBelow}; }

private:
    QAction* addChoice(const QString& text, const QString& setting);
    void placeFiles(bool isBelow);
    /// Places a panel below the log, or in a tab, or hides it. Returns whether it has moved.
    bool place(QWidget& panel, const QString& name, bool isWanted, bool isBelow);

    const Panels& m_panels;
    QBoxLayout& m_below;
    QTabWidget& m_tabs;
    QBoxLayout* m_presented = nullptr;
    QScrollArea* m_diskTab = new QScrollArea(m_panels.window); ///< Holds the segment files while they are a tab.
    QAction* m_chartsBelow = addChoice("Charts &below the log, if there is room", "window/chartsBelow");
    QAction* m_filesBelow = addChoice("Segment files below the log, in their place", "window/filesBelow");
};

} // namespace minikafka::ui
