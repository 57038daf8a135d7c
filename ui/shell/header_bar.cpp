#include "ui/shell/header_bar.h"

namespace minikafka::ui {

HeaderBar::HeaderBar(const Panels& panels, const PanelsPage& page) : m_panels(panels)
{
    setObjectName("headerBar");
    auto* icon = new QLabel;
    icon->setPixmap(Theme::appIcon().pixmap(QSize(24, 24), devicePixelRatio()));
    m_appName->setFont(Theme::font(16, QFont::Bold));
    m_clusterName->setMaximumWidth(260);
    QBoxLayout* row
        = makeRow({icon, m_appName, spacer(panelGap), makeMenuBar(panels, page), stretcher(), m_clusterName}, panelGap);
    extend(row,
           {spacer(2), panels.topics->picker(), panels.cluster, panels.http, panels.kafka, panels.share, m_present});
    layOut(this, row, {14, 7, panelGap, 7});
}

void HeaderBar::adapt()
{
    const ClusterFeatures& features = m_panels.model.features();
    const Features& platform = m_panels.model.engine().features();
    const int room = m_panels.window->width();
    const bool isNarrow = room < narrowWidth;
    m_appName->setVisible(!isNarrow);
    m_present->setVisible(!isNarrow);
    m_panels.topics->picker()->setVisible(isNarrow);
    m_panels.cluster->setVisible(features.hasWriteSwitch);
    m_panels.kafka->setVisible(platform.kafkaPort && features.hasKafkaPort && room >= 1240);

    // The join code and the write switch each need room. The HTTP switch is the first to give it up.
    const bool isShared = m_panels.model.snapshot().share->isOn();
    const int extras = (isShared ? 1 : 0) + (features.hasWriteSwitch ? 1 : 0);
    const bool httpFits = room >= 1270 || extras == 0 || (extras == 1 && !isNarrow && room < 1240);
    m_panels.http->setVisible(platform.httpPort && httpFits);
    m_panels.share->setVisible(platform.httpPort && (isShared || !isNarrow));
    m_clusterName->setVisible(room >= (isShared ? 1400 : 1270));
    m_clusterName->setText(clusterName());
}

QString HeaderBar::clusterName() const
{
    const Snapshot& snapshot = m_panels.model.snapshot();
    if (snapshot.sandbox)
        return "Sandbox";
    if (snapshot.remote)
        return oneLine(snapshot.remote->servers).section(',', 0, 0);
    const QString folder = oneLine(Path(snapshot.folder.path).filename().string());
    const bool hasBrokersMenu = snapshot.brokers.brokers.size() > 1;
    return folder.isEmpty() || (hasBrokersMenu && m_panels.window->width() < 1400) ? folder : "Folder: " + folder;
}

} // namespace minikafka::ui
