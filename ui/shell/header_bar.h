// The bar along the top of the window: the menus, the name of the data folder or cluster, and the switches.
#pragma once

#include "ui/shell/panels_page.h"

#include <QMenuBar>

namespace minikafka::ui {

class HeaderBar final : public QFrame {
public:
    HeaderBar(const Panels& panels, const PanelsPage& page);

    /// Shows what the cluster offers, as far as the window's width allows.
    void adapt();

private:
    [[nodiscard]] QString clusterName() const;

    const Panels& m_panels;
    QLabel* m_appName = new QLabel("Mini Kafka");
    ElidedLabel* m_clusterName = withName(new ElidedLabel({}, "muted", Theme::font(12)), "Data folder");
    QPushButton* m_present = buttonFor(m_panels.present, "Present");
};

// These are in menus.cpp and help.cpp.
[[nodiscard]] QMenuBar* makeMenuBar(const Panels& panels, const PanelsPage& page);
void fillHelpMenu(QMenu* menu);
void showWhereDesktopAppIs(QMenu* menu);

} // namespace minikafka::ui
