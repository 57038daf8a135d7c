// The window's usual page: topics and lessons on the left, the stage and its controls in the middle, and tabs on the
// right.
#pragma once

#include "ui/shell/panels.h"

#include <QSplitter>
#include <QTabWidget>

namespace minikafka::ui {

class PanelsPage final : public QWidget {
public:
    explicit PanelsPage(const Panels& panels);

    [[nodiscard]] QSplitter& splitter() const { return *m_splitter; }
    [[nodiscard]] QList<QAction*> belowActions() const { return {m_chartsBelow, m_filesBelow}; }
    /// Shows the tab with this index or, if that tab is hidden, the last tab.
    void showTab(int tab) const { m_tabs->setCurrentIndex(m_tabs->isTabVisible(tab) ? tab : m_tabs->count() - 1); }

    /// Arranges the panels for the window's size, the topic on stage and the cluster's features.
    void adapt();
    /// While the lab is open, it takes the place of the stage and its controls.
    void placeLab();
    /// Moves the stage, and what belongs above it, to the presenter's page. A null `area` brings them back.
    void lendStage(QBoxLayout* area);

private:
    void adaptToFeatures();
    // These are in lower_panels.cpp.
    QAction* addChoice(const QString& text, const QString& setting);
    void arrangeLower();
    void placeFiles(bool isBelow);
    /// Places a panel below the log, or in a tab, or hides it. Returns whether it has moved.
    bool place(QWidget& panel, const QString& name, bool isWanted, bool isBelow);

    const Panels& m_panels;
    QTabWidget* m_tabs;
    QSplitter* m_splitter = new QSplitter;
    QBoxLayout* m_clients = makeRow();
    QBoxLayout* m_centre = makeColumn({}, panelGap); ///< The stage, the clients, and the panel below them.
    QBoxLayout* m_middle = makeColumn({}, panelGap); ///< The banner, and then either the lab or `m_centre`.
    QBoxLayout* m_presented = nullptr;               ///< While presenting, the segment files and the protocol go here.
    QScrollArea* m_diskTab = new QScrollArea(m_panels.window); ///< Holds the segment files while they are a tab.
    QAction* m_chartsBelow = addChoice("Charts &below the log, if there is room", "window/chartsBelow");
    QAction* m_filesBelow = addChoice("Segment files below the log", "window/filesBelow");
    QWidget* m_left = new QWidget;
    QWidget* m_side = new QWidget;
};

} // namespace minikafka::ui
