#include "ui/panels/share/share_button.h"

#include "ui/kit/item_models.h"
#include "ui/kit/tables.h"
#include "ui/panels/share/signs.h"

#include <QListWidget>
#include <QShortcut>

namespace minikafka::ui {
namespace {

using Act = command::Share::Act;

enum class GuestColumn { Name, Address, Requests, Stored, Status, Mute };

QString guestText(const http::GuestInfo& guest, GuestColumn column)
{
    switch (column) {
    case GuestColumn::Name: return guest.name.empty() ? "(by code)" : oneLine(guest.name);
    case GuestColumn::Address: return toQt(guest.address);
    case GuestColumn::Requests: return number(guest.requests);
    case GuestColumn::Stored: return toQt(byteSize(guest.bytes));
    case GuestColumn::Mute: return guest.isMuted ? "Unmute" : "Mute";
    default: return guest.isMuted ? "muted" : guest.isTooFast ? "too fast" : guest.isConnected() ? "here" : "away";
    }
}

QVariant guestCell(const Theme* theme, const http::GuestInfo& guest, int index, int role)
{
    const auto column = static_cast<GuestColumn>(index);
    const Colours& colours = theme->colours();
    if (role == Qt::DisplayRole)
        return guestText(guest, column);
    if (role == Qt::ToolTipRole && guest.name.empty() && column == GuestColumn::Name)
        return plainToolTip("Everybody at this address who gives just the join code, as curl does");
    if (role != Qt::ForegroundRole)
        return {};
    if (column == GuestColumn::Status && guest.isConnected())
        return guest.isMuted ? colours.danger : guest.isTooFast ? colours.warning : colours.good;
    if (column == GuestColumn::Mute)
        return colours.link;
    return column == GuestColumn::Name && guest.isConnected() ? colours.text : colours.muted;
}

/// The topics of a real cluster, each with a box that the teacher ticks to let guests use it.
class TopicPicker final : public QWidget {
public:
    explicit TopicPicker(WindowModel& model)
    {
        setObjectName("topicPicker");
        m_filter->setFixedWidth(130);
        m_list->setObjectName("rows");
        m_list->setToolTip("Guests use a ticked topic with your credentials. They do not see the others.");
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_list->setUniformItemSizes(true);

        layOut(this, makeColumn({makeRow({{m_title, 1}, m_filter}), m_list}));

        connect(m_filter, &QLineEdit::textChanged, this, &TopicPicker::applyFilter);
        connect(m_list, &QListWidget::itemChanged, this, [&model](const QListWidgetItem* item) {
            const auto act = item->checkState() == Qt::Checked ? Act::ShareTopic : Act::UnshareTopic;
            model.run(Command{command::Share{act, item->text().toStdString()}, {}});
        });
    }

    /// Each topic, and whether it is shared.
    void setTopics(const std::map<std::string, bool>& topics)
    {
        const QSignalBlocker quiet(m_list);
        while (m_list->count() > std::ssize(topics))
            delete m_list->takeItem(m_list->count() - 1);
        // Rows are reused, so the list keeps its scroll position.
        for (int row = 0; const auto& [name, isShared] : topics) {
            if (row == m_list->count())
                m_list->addItem(QString());
            QListWidgetItem* item = m_list->item(row++);
            item->setText(toQt(name));
            item->setCheckState(isShared ? Qt::Checked : Qt::Unchecked);
        }
        const auto shared = std::ranges::count_if(topics, [](const auto& topic) { return topic.second; });
        m_title->setText(shared == 0 ? "Real cluster: guests get no topic until you tick one"
                                     : toQt(concat("Real cluster: guests can use ", counted(shared, "topic"))));
        applyFilter();
    }

private:
    void applyFilter()
    {
        for (int row = 0; row < m_list->count(); ++row)
            m_list->setRowHidden(row,
                                 !m_list->item(row)->text().contains(m_filter->text().trimmed(), Qt::CaseInsensitive));
    }

    ElidedLabel* m_title = withName(new ElidedLabel, "Shared topics");
    QLineEdit* m_filter = makeField("Find a topic", "Find a topic");
    QListWidget* m_list = withName(new QListWidget, "Topics for guests");
};

/// The screen that a class joins from: the address, the code and a QR code, with the guests below them.
class ShareDialog final : public Dialog {
public:
    ShareDialog(WindowModel& model, QAction* freeze, QAction* stop, QWidget* window)
        : Dialog("Share with class", window)
        , m_model(model)
    {
        const QSize room = window->size() - QSize(64, 88);
        const QFont large = Theme::font(std::max(15.0, room.height() / 30.0), QFont::Medium);
        m_addresses->setToolTip(
            "This computer is on several networks. Show its address on the one that the class uses.");
        m_addresses->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        QLayout* top
            = makeRow({{new ElidedLabel("On the same network, scan or open", "muted", large), 1}, m_addresses});
        auto* codeCaption = new ElidedLabel("Join code", "muted", large);
        QLayout* words = makeColumn(
            {top, {m_address, 3}, spacer(6), codeCaption, {m_code, 5}, m_kafka, spacer(8), {makeGuestTable(), 8}}, 2);
        QLayout* signs = makeRow({{makeColumn({{m_qr, 3}, {m_topics, 2}}, 10), 9}, {words, 11}}, 24);

        QPushButton* close = makeDialogButton("Back to the stage", "primary");
        close->setToolTip("Sharing stays on");
        close->setDefault(true);
        QLayout* bottom = makeRow(
            {{m_summary, 1}, checkBoxFor(freeze, "Freeze all writes"), buttonFor(stop, "Stop sharing"), close}, 12);
        layOut(this, makeColumn({{signs, 1}, bottom}, 12), margins);
        m_qr->setHidden(qrCodeOf("?").isNull());

        connect(close, &QPushButton::clicked, this, &QDialog::reject);
        connect(m_addresses, &QComboBox::activated, this, &ShareDialog::showAddress);

        connect(&model, &WindowModel::updated, this, &ShareDialog::showSnapshot);
        showSnapshot();
        resize(room);
        close->setFocus();
    }

private:
    QWidget* makeGuestTable()
    {
        QTableView* table = makeTable("Guests", m_guests);
        table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
        for (int column = 1; const int width : {116, 74, 72, 64, 62})
            table->setColumnWidth(column++, width);
        const auto toggle = [this](const QModelIndex& index) {
            if (!index.isValid())
                return;
            const http::GuestInfo& guest = m_guests->rowAt(index.row());
            const auto act = guest.isMuted ? Act::Unmute : Act::Mute;
            m_model.run(Command{command::Share{act, concat(guest.id)}, {}});
        };
        connect(table, &QTableView::clicked, this, [toggle](const QModelIndex& index) {
            if (static_cast<GuestColumn>(index.column()) == GuestColumn::Mute)
                toggle(index);
        });
        connect(new QShortcut(Qt::Key_Space, table, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated, this,
                [=] { toggle(table->currentIndex()); });
        return table;
    }

    void showSnapshot()
    {
        const PortState& kafka = m_model.snapshot().kafka;
        m_kafka->setVisible(!kafka.networkAddress.empty());
        m_kafka->setText(QString("Kafka clients: port %1, SASL/PLAIN with your name and this code").arg(kafka.port));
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
        m_guests->setRows(m_shown->guests);
        const auto here = std::ranges::count_if(m_shown->guests, &http::GuestInfo::isConnected);
        m_summary->setText(
            m_shown->guests.empty()
                ? "Nobody has joined yet. If nobody can, a firewall or the Wi-Fi may be keeping devices apart."
                : toQt(concat(counted(here, "guest"), " here · ", byteSize(m_shown->usedBytes), " of ",
                              byteSize(m_shown->quotaBytes), " stored")));
    }

    void showAddress()
    {
        const QString address = m_addresses->currentText();
        m_address->setText(address.isEmpty() ? "This computer is on no network" : address);
        m_code->setText(toQt(m_shown->code));
        m_qr->setText(address.isEmpty() ? QString() : QString("http://%1/?code=%2").arg(address, m_code->text()));
    }

    WindowModel& m_model;
    std::shared_ptr<const ShareState> m_shown;
    QrSign* m_qr = new QrSign;
    TextSign* m_address = new TextSign("Address", "");
    TextSign* m_code = new TextSign("Join code", "step");
    QComboBox* m_addresses = withName(new QComboBox, "Network");
    ElidedLabel* m_kafka = withName(new ElidedLabel({}, "muted", Theme::font(15)), "Kafka login");
    ElidedLabel* m_summary = new ElidedLabel({}, "muted");
    /// In the order of joining, so no row moves away from under the mouse.
    RowTable<http::GuestInfo>* m_guests = new RowTable<http::GuestInfo>(
        {"Guest", "Address", "Requests", "Stored", "", ""}, std::bind_front(guestCell, &m_model.theme()), this);
    TopicPicker* m_topics = new TopicPicker(m_model);
};

} // namespace

ShareButton::ShareButton(WindowModel& model) : m_model(model)
{
    addCommand(this, "S&hare with class…", {"Ctrl+Shift+H"}, {}, [this] { Q_EMIT wanted(); });
    m_freeze = addToggle(this, "&Freeze all writes", "Guests can read, but cannot produce, commit, join or create",
                         [this] { act(m_model.snapshot().share->isFrozen ? Act::Unfreeze : Act::Freeze); });
    m_stop = addCommand(this, "S&top sharing", {}, "Drops the guests. The next code will be another.",
                        [this] { act(Act::Stop); });
    setAccessibleName("Share with class");
    setToolTip("Lets students on this network use the same log, from a browser or with curl");
    setFocusPolicy(Qt::TabFocus);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(this, &QPushButton::clicked, this, &ShareButton::wanted);
    connect(&model, &WindowModel::updated, this, &ShareButton::showSnapshot);
    showSnapshot();
}

void ShareButton::share(int port)
{
    if (!m_model.snapshot().http.isOn)
        m_model.engine().startPort(PortKind::Http, port);
    m_wantsDialog = true;
    if (m_model.snapshot().share->isOn())
        showSnapshot();
    else
        act(Act::Start);
}

void ShareButton::showSnapshot()
{
    const ShareState& state = *m_model.snapshot().share;
    const auto here = std::ranges::count_if(state.guests, &http::GuestInfo::isConnected);
    setText(!state.isOn() ? "Share" : toQt(concat(state.code, " · ", state.isFrozen ? "frozen" : concat(here))));
    setRole(this, !state.isOn() ? "" : state.isFrozen ? "frozen" : "shared");
    m_freeze->setEnabled(state.isOn());
    m_stop->setEnabled(state.isOn());
    if (!m_model.isSettled())
        return;
    m_freeze->setChecked(state.isFrozen);
    if (std::exchange(m_wantsDialog, false) && state.isOn() && !m_dialog) {
        m_dialog = new ShareDialog(m_model, m_freeze, m_stop, window());
        m_dialog->open();
    }
}

} // namespace minikafka::ui
