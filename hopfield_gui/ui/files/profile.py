"""Where settings and recovery files are kept."""

from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QSettings, QStandardPaths, QTemporaryDir

_NAME = "hopfield-gui"


class Profile:
    """All in one folder. Unless it is given one, it has a temporary folder and leaves no trace."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder

    @staticmethod
    def of_user() -> "Profile":
        QCoreApplication.setOrganizationName(_NAME)
        QCoreApplication.setApplicationName(_NAME)
        place = QStandardPaths.StandardLocation.AppLocalDataLocation
        return _UserProfile(Path(QStandardPaths.writableLocation(place)))

    @property
    def folder(self) -> Path:
        return self._folder or Path(self._temporary.path())

    def settings(self) -> QSettings:
        """Use it and let it go: that writes it out, and the next sees what other copies wrote."""
        return QSettings(str(self.folder / "settings.ini"), QSettings.Format.IniFormat)

    @cached_property
    def _temporary(self) -> QTemporaryDir:
        return QTemporaryDir()


class _UserProfile(Profile):
    def settings(self) -> QSettings:
        return QSettings()
