#include "ui/shell/dialogs/step_dialog.h"

#include "ui/widgets/field_names.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QScreen>

namespace sparselens {

StepDialog::StepDialog(QWidget* parent, const QString& title, const QString& verb)
    : QDialog(parent), body_(new QVBoxLayout), error_(makePlainLabel({}, TextRole::Heading)) {
    setWindowTitle(title);
    error_->setObjectName("error");
    error_->hide();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(verb);
    acceptButton_ = buttons->button(QDialogButtonBox::Ok);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 12);
    layout->setSpacing(10);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addStrut(36 * fontMetrics().height());
    layout->addLayout(body_);
    layout->addWidget(error_);
    layout->addWidget(buttons);
}

void StepDialog::accept() {
    try {
        submit();
        QDialog::accept();
    } catch (const Error& error) {
        showError(formatErrorForWindow(error));
    }
}

void StepDialog::resizeEvent(QResizeEvent* event) {
    QDialog::resizeEvent(event);
    // Fields that appear must not push the buttons off the screen.
    const QRect availableSpace = screen()->availableGeometry();
    if (const int below = frameGeometry().bottom() - availableSpace.bottom(); isVisible() && below > 0)
        move(x(), std::max(availableSpace.top(), y() - below));
}

void StepDialog::setAcceptEnabled(bool isEnabled) {
    acceptButton_->setEnabled(isEnabled);
}

void StepDialog::showError(const QString& message) {
    error_->setText("⚠ " + capitalise(message));
    error_->show();
}

} // namespace sparselens
