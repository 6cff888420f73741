#include "ui/widgets/field_names.h"

#include "core/base/parameter_error.h"
#include "ui/widgets/text.h"

#include <QRegularExpression>
#include <map>

namespace sparselens {
namespace {

/// A caption is the capitalised key, unless it is listed here.
QString getFieldCaption(const std::string& key) {
    static const std::map<std::string_view, const char*> captions{{"labels", "Row labels"},
                                                                  {"top", "First rows"},
                                                                  {"words", "Only words in"},
                                                                  {"where", "Only rows where"},
                                                                  {"member", "Part of the file"},
                                                                  {"label_member", "Array of labels"},
                                                                  {"label_column", "Column of labels"},
                                                                  {"text_column", "Label"},
                                                                  {"vector_column", "Vector"},
                                                                  {"image_column", "Picture"},
                                                                  {"word_column", "Rows have labels"},
                                                                  {"width", "Raw row width"},
                                                                  {"repeats", "Repeated labels"},
                                                                  {"metadata_key", "Matched by column"},
                                                                  {"rdm_kind", "Values"},
                                                                  {"data_member", "Sheet or array"},
                                                                  {"rdm_value_column", "RDM value column"},
                                                                  {"rdm_labels", "File of words"}};
    const auto listed = captions.find(key);
    return "“" + (listed != captions.end() ? QString(listed->second) : capitalise(toQString(key).replace('_', ' '))) +
           "”";
}

} // namespace

QString formatErrorForWindow(const std::exception& error) {
    const auto* parameterError = dynamic_cast<const ParameterError*>(&error);
    return toQString(parameterError ? parameterError->formatMessage(
                                          [](const std::string& key) { return getFieldCaption(key).toStdString(); })
                                    : error.what());
}

QString replaceOptionNames(QString warning) {
    static const QRegularExpression option("(?<=with )--([a-z-]+)( FILE)?");
    if (const QRegularExpressionMatch match = option.match(warning); match.hasMatch())
        warning.replace(match.capturedStart(), match.capturedLength(),
                        getFieldCaption(match.captured(1).replace('-', '_').toStdString()));
    return warning;
}

} // namespace sparselens
