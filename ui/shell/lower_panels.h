// There is room for one panel under the log: the charts, or for a topic of segments its files, or for one with
// replicas their log ends. What does not go there becomes a tab.
// Its actions let the user choose, and it remembers the choice.
#pragma once

#include <QObject>

class QAction;
class QBoxLayout;
class QScrollArea;
class QSettings;
class QTabWidget;

namespace minikafka::ui {

class ChartsPanel;
class DiskPanel;
class ProtocolPanel;
class ReplicationPanel;

class LowerPanels final : public QObject {
    Q_OBJECT

public:
    /// `fileTexts` is the tab that `disk` replaces when it cannot go below.
    LowerPanels(ChartsPanel& charts, QWidget& fileTexts, DiskPanel& disk, ReplicationPanel& replication,
                ProtocolPanel& protocol, QSettings& settings, QWidget* window);

    /// While the lab is open, the Files panel must not show beside it.
    void setCovered(bool isCovered);
    void attach(QBoxLayout& below, QTabWidget& tabs);
    /// While there is such a place, the files of a topic of segments go there, and nowhere else.
    void presentIn(QBoxLayout* place) { m_presented = place; }
    /// Under the board, it is the charts that belong.
    void arrange(int windowHeight, bool hasSegments, bool showsBoard = false);
    [[nodiscard]] QList<QAction*> actions() const { return {m_chartsBelow, m_filesBelow}; }

private:
    QAction* addChoice(const QString& text, const QString& setting, QSettings& settings);
    void placeFiles(bool isBelow);
    void placeCharts(bool isBelow);
    /// For a panel that is not always wanted. Returns whether it has moved.
    bool place(QWidget& panel, const QString& name, bool isWanted, bool isBelow);

    ChartsPanel& m_charts;
    QWidget& m_fileTexts;
    DiskPanel& m_disk;
    ReplicationPanel& m_replication;
    ProtocolPanel& m_protocol;
    QScrollArea* m_diskTab;
    QAction* m_chartsBelow;
    QAction* m_filesBelow;
    QBoxLayout* m_below = nullptr;
    QBoxLayout* m_presented = nullptr;
    QTabWidget* m_tabs = nullptr;
    int m_windowHeight = 0;
    bool m_hasSegments = false;
    bool m_showsBoard = false;
    bool m_isCovered = false;
};

} // namespace minikafka::ui
