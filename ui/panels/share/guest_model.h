// A row for each guest, in the order of their joining, so that none moves from under the teacher's pointer.
#pragma once

#include "core/adapters/http/guest.h"
#include "ui/kit/theme.h"

#include <QAbstractTableModel>

namespace minikafka::ui {

class GuestModel final : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Name, Address, Requests, Stored, Standing, Mute, ColumnCount };

    GuestModel(const Theme& theme, QObject* parent) : QAbstractTableModel(parent), m_theme(theme) {}

    void setGuests(std::vector<http::GuestInfo> guests);
    [[nodiscard]] const http::GuestInfo& guestAt(int row) const { return m_guests.at(static_cast<std::size_t>(row)); }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    [[nodiscard]] static QString textOf(const http::GuestInfo& guest, int column);

    const Theme& m_theme;
    std::vector<http::GuestInfo> m_guests;
};

} // namespace minikafka::ui
