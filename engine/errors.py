"""Failures that a user can act on. The window translates `template`; scripts get English."""


class TengxieError(Exception):
    template = "{name}"

    def __init__(self, name: object, **details: object) -> None:
        self.details = {"name": name, **details}
        super().__init__(self.template.format(**self.details))


class CannotOpenError(TengxieError):
    template = "{name} cannot be opened ({cause}). Check that it is still there."


class NotAPictureError(TengxieError):
    template = "{name} is not a picture that can be read. Choose a photo, a scan or a PDF."


class DamagedPictureError(TengxieError):
    template = "{name} is empty, damaged or cut short. Copy it or take the photo again."


class PictureTooLargeError(TengxieError):
    template = "{name} has more than {limit} million pixels. Scan it at a lower resolution."


class TooMuchInkError(TengxieError):
    template = "{name} has marks for more than {limit} characters. Photograph a part of it."


class FileTooLargeError(TengxieError):
    template = "{name} holds more than {limit} MB. Split it into parts."


class TooManyPagesError(TengxieError):
    template = "{name} has more than {limit} pages. Split it into parts."


class PasswordError(TengxieError):
    template = "{name} is locked. It needs the right password."


class DamagedFileError(TengxieError):
    template = "{name} is damaged and cannot be opened. Use another copy of it."


class TooNewError(TengxieError):
    template = "{name} was saved by a newer Tengxie. Update the program to open it."


class MissingGlyphError(TengxieError):
    template = "The font for printing lacks {name}. Export to Word and print from there."


class EmptyFolderError(TengxieError):
    template = "{name} holds no pictures."


class ModelError(TengxieError):
    template = "The model {name} is missing, damaged or too new. Install Tengxie again."


class CannotWriteError(TengxieError):
    template = "{name} could not be written ({cause}). Choose another place."


class CannotPrintError(TengxieError):
    template = "The printer {name} did not answer. Check that it is connected and switched on."


class WouldOverwriteError(TengxieError):
    template = "{name} is one of the files being read. Choose another name."


class CancelledError(Exception):
    """Raised by a progress callback to stop the work that called it."""
