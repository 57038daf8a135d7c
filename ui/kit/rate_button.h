// Chooses how many records a second a client handles under "Keep producing" or "Keep consuming".
#pragma once

#include <QActionGroup>
#include <QPushButton>

namespace minikafka::ui {

class RateButton final : public QPushButton {
    Q_OBJECT

public:
    explicit RateButton(const QString& accessibleName);

    [[nodiscard]] int perSecond() const { return m_perSecond; }
    void setPerSecond(int perSecond);

Q_SIGNALS:
    void chosen();

private:
    QActionGroup* m_rates = new QActionGroup(this);
    int m_perSecond = 0;
};

} // namespace minikafka::ui
