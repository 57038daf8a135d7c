// The Help menu.
#include "ui/kit/dialogs.h"
#include "ui/shell/header_bar.h"

#include <QCoreApplication>
#include <QFormLayout>

namespace minikafka::ui {
namespace {

void addGlossary(QMenu* menu, const QString& title, const QKeySequence& shortcut,
                 const std::vector<std::pair<const char*, const char*>>& rows)
{
    menu->addAction(title, shortcut, menu, [=] {
        auto* table = new QWidget;
        auto* form = new QFormLayout(table);
        form->setContentsMargins({});
        form->setHorizontalSpacing(18);
        form->setVerticalSpacing(9);
        for (const auto& [term, meaning] : rows) {
            auto* name = new QLabel(term);
            name->setFont(Theme::font(13, QFont::DemiBold));
            form->addRow(name, new QLabel(meaning));
        }
        showInformation(menu->parentWidget(), QString(title).remove('&'), table);
    });
}

} // namespace

void fillHelpMenu(QMenu* menu)
{
    addGlossary(
        menu, "&Reading the picture", QKeySequence("F1"),
        {{"Cell", "One record: its offset, key and value. Its colour goes by its key; among replicas, by its epoch."},
         {"High watermark", "Where reading stops. With one replica, the next record gets that offset."},
         {"Solid flag", "The group's committed offset. The broker keeps it on disk."},
         {"Hollow flag", "The consumer's position. A crash forgets it."},
         {"Ring", "What the group has read but not committed: a crash repeats it."},
         {"Lag", "The high watermark minus the committed offset."},
         {"Tick, ×2, never", "In a group's lane: how often the group has processed that record."},
         {"Total", "The sum of the amounts that a group has processed."},
         {"P0, P1…", "A topic's partitions. Click one to open it."},
         {"Card and wire", "A member of the group, and a partition that it owns."},
         {"waits", "A fetch that the broker holds until the next append."},
         {"Log end", "How far one replica has got. The watermark is the lowest in the ISR."},
         {"ISR", "The in-sync replicas: those that keep up with the leader, and may take its place."},
         {"Epoch", "One leader's time in office. Each election begins a new one."}});
    addGlossary(menu, "&Mouse and keys on the log", {},
                {{"Drag a flag", "Reset the commit, or seek. Esc cancels."},
                 {"Drag, or the wheel", "Scroll. With Ctrl, the wheel zooms."},
                 {"Click a lane", "Choose that group, and show it in the charts."},
                 {"Up, Down", "Step from the records to each flag in turn."},
                 {"Left, Right", "Move that flag, or select the next record."},
                 {"Page Up, Page Down", "The same, a screenful at a time."},
                 {"Home, End", "The same, all the way."}});
    menu->addSeparator();
    menu->addAction("&About Mini Kafka", menu, [menu] {
        showInformation(
            menu->parentWidget(), "Mini Kafka " + QCoreApplication::applicationVersion(),
            paragraph(QString("It teaches Kafka by running a real broker and drawing it. Built with Qt %1.\n\n"
                              "Free software under the GNU General Public License, version 3, with no warranty.\n\n"
                              "Not affiliated with Apache Kafka or the Apache Software Foundation.")
                          .arg(qVersion())));
    });
}

void showWhereDesktopAppIs(QMenu* menu)
{
    const QString home = QCoreApplication::organizationDomain();
    QLabel* text = paragraph(
        "A browser tab cannot open a port for curl or a Kafka client, connect to a real cluster, or time a real disk. "
        "The desktop app does all three, and opens a data folder that you download here.\n\n"
        + (home.isEmpty() ? "Get it from whoever gave you this link." : "Get it at " + home));
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    showInformation(menu->parentWidget(), "The desktop app", text);
}

} // namespace minikafka::ui
