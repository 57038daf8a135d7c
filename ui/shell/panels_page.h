// The window's usual page: topics and lessons on the left, the stage and its controls in the middle, and tabs on the
// right.
#pragma once

#include "ui/shell/lower_panels.h"

#include <QSplitter>

namespace minikafka::ui {

class PanelsPage final : public QWidget {
public:
    explicit PanelsPage(const Panels& panels);

    [[nodiscard]] QSplitter& splitter() const { return *m_splitter; }
    [[nodiscard]] const LowerPanels& lower() const { return *m_lower; }
    /// Shows the tab with this index or, if that tab is hidden, the last tab.
    void showTab(int tab) const { m_tabs->setCurrentIndex(m_tabs->isTabVisible(tab) ? tab : m_tabs->count() - 1); }

    /// Arranges the panels for the window's size, the topic on stage and the cluster's features.
    void adapt();
    /// While the lab is open, it takes the place of the stage and its controls.
    void placeLab();
    /// Moves the stage, and what belongs above it, to the presenter's page. A null `place` brings them back.
    void lendStage(QBoxLayout* place);

private:
    void adaptToFeatures();

    const Panels& m_panels;
    QTabWidget* m_tabs;
    QSplitter* m_splitter = new QSplitter;
    QBoxLayout* m_clients = makeRow();
    QBoxLayout* m_centre = makeColumn({}, panelGap); ///< The stage, the clients, and the panel below them.
    QBoxLayout* m_middle = makeColumn({}, panelGap); ///< The banner, and then either the lab or `m_centre`.
    LowerPanels* m_lower = new LowerPanels(m_panels, *m_centre, *m_tabs);
    QWidget* m_left = new QWidget;
    QWidget* m_side = new QWidget;
};

} // namespace minikafka::ui
