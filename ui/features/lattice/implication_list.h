#pragma once

#include "ui/features/lattice/lattice_session.h"
#include "ui/widgets/empty_state.h"

namespace sparselens {

class ResultTableView;

/// The scene's Duquenne-Guigues basis, computed when it becomes visible. A row selects its premise's concept.
class ImplicationList : public EmptyState {
    Q_OBJECT
public:
    explicit ImplicationList(LatticeSession& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    ImplicationList(LatticeSession& session, ResultTableView* table);
    void ask();

    LatticeSession& session_;
    ResultTableView* table_;
    LatestTaskRunner query_;
    std::vector<Implication> implications_;
    bool isStale_ = true;
};

} // namespace sparselens
