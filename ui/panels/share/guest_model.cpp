#include "ui/panels/share/guest_model.h"

#include "core/base/text/text.h"
#include "ui/kit/text.h"

namespace minikafka::ui {

void GuestModel::setGuests(std::vector<http::GuestInfo> guests)
{
    const int before = rowCount();
    const int after = static_cast<int>(guests.size());
    if (after > before)
        beginInsertRows({}, before, after - 1);
    else if (after < before)
        beginRemoveRows({}, after, before - 1);
    m_guests = std::move(guests);
    if (after > before)
        endInsertRows();
    else if (after < before)
        endRemoveRows();
    if (after > 0)
        Q_EMIT dataChanged(index(0, 0), index(after - 1, ColumnCount - 1));
}

int GuestModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_guests.size());
}

int GuestModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QString GuestModel::textOf(const http::GuestInfo& guest, int column)
{
    switch (column) {
    case Name: return guest.name.empty() ? "(by code)" : oneLine(guest.name);
    case Address: return toQt(guest.address);
    case Requests: return number(guest.requests);
    case Stored: return toQt(byteSize(guest.bytes));
    case Mute: return guest.isMuted ? "Unmute" : "Mute";
    default: return guest.isMuted ? "muted" : guest.isTooFast ? "too fast" : guest.isConnected() ? "here" : "away";
    }
}

QVariant GuestModel::data(const QModelIndex& index, int role) const
{
    const http::GuestInfo& guest = guestAt(index.row());
    const Colours& colours = m_theme.colours();
    if (role == Qt::DisplayRole)
        return textOf(guest, index.column());
    if (role == Qt::ToolTipRole && guest.name.empty() && index.column() == Name)
        return plainToolTip("Everybody at this address who gives just the join code, as curl does");
    if (role != Qt::ForegroundRole)
        return {};
    if (index.column() == Standing && guest.isConnected())
        return guest.isMuted ? colours.danger : guest.isTooFast ? colours.warning : colours.good;
    return index.column() == Mute                          ? colours.link
           : index.column() == Name && guest.isConnected() ? colours.text
                                                           : colours.muted;
}

QVariant GuestModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    constexpr std::array titles{"Guest", "Address", "Requests", "Stored", "", ""};
    return role == Qt::DisplayRole && orientation == Qt::Horizontal ? titles.at(static_cast<std::size_t>(section))
                                                                    : QVariant();
}

} // namespace minikafka::ui
