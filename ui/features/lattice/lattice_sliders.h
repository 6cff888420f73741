#pragma once

#include "ui/features/lattice/lattice_session.h"

#include <QWidget>

class QBoxLayout;

namespace sparselens {

/// The sliders for top k, threshold and support. They redraw while they are dragged.
class LatticeSliders : public QWidget {
    Q_OBJECT
public:
    explicit LatticeSliders(LatticeSession& session);

private:
    struct Reading;

    /// `read` returns no value while the slider does not apply.
    void
    addSlider(const QString& name, const QString& help,
              const std::function<std::optional<Reading>(const LatticeSettings&, const PreparedLatticeContext&)>& read,
              const std::function<void(LatticeSettings&, const PreparedLatticeContext&, int)>& write);

    LatticeSession& session_;
    QBoxLayout* layout_;
};

} // namespace sparselens
