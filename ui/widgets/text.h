#pragma once

#include <QString>

#include <QRegularExpression>
#include <filesystem>
#include <string_view>

namespace sparselens {

/// Bytes that are not UTF-8 become U+FFFD.
inline QString toQString(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), qsizetype(utf8.size()));
}

inline QString toDisplayPath(const std::filesystem::path& path) {
    return toQString(path.string());
}

inline std::filesystem::path getPath(const QString& text) {
    return text.toStdString();
}

inline QString capitalise(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

/// A message of the core as a sentence.
inline QString formatSentence(const QString& message) {
    return capitalise(message) + (message.endsWith('.') ? "" : ".");
}

/// A name to suggest for a file, without its extension.
inline QString makeFileStem(QString name) {
    return name.replace(QRegularExpression(R"(\W+)"), "-");
}

/// Tooltips auto-detect markup. This one displays the text literally.
inline QString escapeToolTip(const QString& text) {
    return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

/// In menus and on buttons an ampersand marks a shortcut.
inline QString escapeCaption(QString text) {
    return text.replace('&', "&&");
}

} // namespace sparselens
