#include "ui/panels/share/share_dialog.h"

#include "core/base/text/text.h"
#include "ui/kit/tables.h"
#include "ui/kit/text.h"
#include "ui/panels/share/guest_model.h"
#include "ui/panels/share/signs.h"
#include "ui/panels/share/topic_picker.h"

#include <QHeaderView>
#include <QShortcut>

namespace minikafka::ui {

ShareDialog::ShareDialog(WindowModel& model, QAction* freeze, QAction* stop, QWidget* window)
    : QDialog(window)
    , m_model(model)
    , m_qr(new QrSign)
    , m_address(new TextSign("Address", ""))
    , m_code(new TextSign("Join code", "step"))
    , m_addresses(new QComboBox)
    , m_summary(new ElidedLabel({}, "muted"))
    , m_guests(new GuestModel(model.theme(), this))
    , m_topics(new TopicPicker)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Share with class");
    const QSize room = window->size() - QSize(64, 88);
    const auto caption = [&](const QString& text) {
        auto* label = new ElidedLabel(text, "muted");
        label->setFont(Theme::font(std::max(15.0, room.height() / 30.0), QFont::Medium));
        return label;
    };
    m_addresses->setAccessibleName("Network");
    m_addresses->setToolTip("This computer is on several networks. Show its address on the one that the class uses.");
    m_addresses->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    auto* top = new QHBoxLayout;
    top->addWidget(caption("On the same network, scan or open"), 1);
    top->addWidget(m_addresses);
    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    words->addLayout(top);
    words->addWidget(m_address, 3);
    words->addSpacing(6);
    words->addWidget(caption("Join code"));
    words->addWidget(m_code, 5);
    words->addSpacing(8);
    words->addWidget(makeGuestTable(), 8);
    auto* left = new QVBoxLayout;
    left->setSpacing(10);
    left->addWidget(m_qr, 3);
    left->addWidget(m_topics, 2);
    auto* signs = new QHBoxLayout;
    signs->setSpacing(24);
    signs->addLayout(left, 9);
    signs->addLayout(words, 11);
    m_qr->setHidden(qrCodeOf("?").isNull());

    auto* close = new QPushButton("Back to the stage");
    close->setAccessibleName(close->text());
    close->setToolTip("Sharing stays on");
    setRole(close, "primary");
    close->setDefault(true);
    auto* bottom = new QHBoxLayout;
    bottom->setSpacing(12);
    bottom->addWidget(m_summary, 1);
    bottom->addWidget(checkBoxFor(freeze, "Freeze all writes"));
    bottom->addWidget(buttonFor(stop, "Stop sharing"));
    bottom->addWidget(close);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(20, 18, 20, 16);
    layout->setSpacing(12);
    layout->addLayout(signs, 1);
    layout->addLayout(bottom);

    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_addresses, &QComboBox::activated, this, &ShareDialog::showAddress);
    connect(m_topics, &TopicPicker::toggled, this, [this](const QString& topic, bool isShared) {
        const auto act = isShared ? command::Share::Act::ShareTopic : command::Share::Act::UnshareTopic;
        m_model.run(Command{command::Share{act, topic.toStdString()}, {}});
    });
    connect(&model, &WindowModel::updated, this, &ShareDialog::showSnapshot);
    showSnapshot();
    resize(room);
    close->setFocus();
}

QWidget* ShareDialog::makeGuestTable()
{
    QTableView* table = makeTable("Guests", m_guests);
    table->horizontalHeader()->setSectionResizeMode(GuestModel::Name, QHeaderView::Stretch);
    for (int column = GuestModel::Address; const int width : {116, 74, 72, 64, 62})
        table->setColumnWidth(column++, width);
    const auto toggle = [this](const QModelIndex& index) {
        if (!index.isValid())
            return;
        const http::GuestInfo& guest = m_guests->guestAt(index.row());
        const auto act = guest.isMuted ? command::Share::Act::Unmute : command::Share::Act::Mute;
        m_model.run(Command{command::Share{act, concat(guest.id)}, {}});
    };
    connect(table, &QTableView::clicked, this, [toggle](const QModelIndex& index) {
        if (index.column() == GuestModel::Mute)
            toggle(index);
    });
    connect(new QShortcut(Qt::Key_Space, table, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated, this,
            [=] { toggle(table->currentIndex()); });
    return table;
}

void ShareDialog::showSnapshot()
{
    const auto before = std::exchange(m_shown, m_model.snapshot().share);
    if (before == m_shown)
        return;
    if (!m_shown->isOn())
        return reject();
    if (!before || before->addresses != m_shown->addresses) {
        const QString chosen = m_addresses->currentText();
        m_addresses->clear();
        for (const std::string& address : m_shown->addresses)
            m_addresses->addItem(toQt(address));
        m_addresses->setCurrentText(chosen);
        m_addresses->setVisible(m_addresses->count() > 1);
    }
    showAddress();
    m_topics->setVisible(m_shown->topics.has_value());
    if (m_shown->topics && (!before || before->topics != m_shown->topics))
        m_topics->setTopics(*m_shown->topics);
    m_guests->setGuests(m_shown->guests);
    const auto here = std::ranges::count_if(m_shown->guests, &http::GuestInfo::isConnected);
    m_summary->setText(
        m_shown->guests.empty()
            ? "Nobody has joined yet. If nobody can, a firewall or the Wi-Fi may be keeping devices apart."
            : toQt(concat(counted(here, "guest"), " here · ", byteSize(m_shown->usedBytes), " of ",
                          byteSize(m_shown->quotaBytes), " stored")));
}

void ShareDialog::showAddress()
{
    const QString address = m_addresses->currentText();
    m_address->setText(address.isEmpty() ? "This computer is on no network" : address);
    m_code->setText(toQt(m_shown->code));
    m_qr->setText(address.isEmpty() ? QString() : QString("http://%1/?code=%2").arg(address, m_code->text()));
}

} // namespace minikafka::ui
