#pragma once

#include "tests/support/test.h"

#include <QProcess>
#include <nlohmann/json.hpp>

namespace sparselens::test {

struct ProgramRun {
    int status = -1; ///< Also if it crashed.
    QString output;
    QString errors;

    [[nodiscard]] nlohmann::json parseJson() const { return nlohmann::json::parse(output.toStdString()); }
};

/// Starts the built program without a display, and in a locale that has decimal commas. A `launcher` is a
/// command that runs it, such as mpirun.
inline void startProgram(QProcess& process, const std::vector<std::string>& arguments,
                         const QStringList& launcher = {}) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(variable);
    environment.insert("LC_ALL", "de_DE.UTF-8");
    process.setProcessEnvironment(environment);
    QStringList words = launcher + QStringList{qEnvironmentVariable("SPARSELENS_PROGRAM")};
    for (const std::string& argument : arguments)
        words << QString::fromStdString(argument);
    process.start(words.front(), words.mid(1));
}

inline ProgramRun runProgram(const std::vector<std::string>& arguments, const QStringList& launcher = {}) {
    QProcess process;
    startProgram(process, arguments, launcher);
    const bool ended = process.waitForFinished(280'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

/// For arguments that are separated by spaces and contain none.
inline ProgramRun runCommandLine(const QString& commandLine) {
    std::vector<std::string> arguments;
    for (const QString& argument : commandLine.split(' '))
        arguments.push_back(argument.toStdString());
    return runProgram(arguments);
}

} // namespace sparselens::test
