#pragma once

#include "ui/shell/workspace/workspace.h"

#include <QDialog>

class QBoxLayout;
class QLabel;

namespace sparselens {

/// A dialog that submits a step. Validation errors are displayed inline, and the dialog stays open.
class StepDialog : public QDialog {
    Q_OBJECT
public:
    StepDialog(QWidget* parent, const QString& title, const QString& verb);

    void accept() override;

protected:
    /// The layout for the fields.
    QBoxLayout& getBody() { return *body_; }
    void setAcceptEnabled(bool isEnabled);
    void showError(const QString& message);
    /// Submits the step, or throws Error.
    virtual void submit() = 0;

private:
    void resizeEvent(QResizeEvent* event) override;

    QBoxLayout* body_;
    QLabel* error_;
    QWidget* acceptButton_ = nullptr;
};

} // namespace sparselens
