"""What the guided check says about each kind of finding."""

from ...engine.fields.findings import Finding, Topic
from ..common.language import tr
from ..common.ledger_wording import column_title


def describe(finding: Finding) -> str:
    sentences = {
        Topic.DOUBTFUL: tr("Is this character “{0}”?"),
        Topic.LEFT_OUT: tr("This ink was left out of the text. Is that right?"),
        Topic.AMOUNT: tr("Check this amount against the picture: {0}"),
        Topic.DATE: tr("Check this date against the picture: {0}"),
        Topic.NAME: tr("Check this name against the picture: {0}"),
        Topic.AMOUNTS_DISAGREE: tr("The amount in words and the figure differ: {0}"),
        Topic.MALFORMED_AMOUNT: tr("This is not a proper amount: {0}"),
        Topic.IMPOSSIBLE_DATE: tr("There is no such date: {0}"),
        Topic.ENDS_BEFORE_START: tr("The period ends before it starts: {0}"),
        Topic.BAD_IDENTITY_NUMBER: tr("This ID number has a wrong or missing digit: {0}"),
        Topic.BAD_PHONE_NUMBER: tr("This phone number has too many or too few digits: {0}"),
        Topic.NAME_READ_TWO_WAYS: tr("These may be one name, read in two ways: {0}"),
    }
    if finding.topic is Topic.FIELD:
        missing = tr("{0}: none was found. Type it, or confirm that there is none.")
        pattern = tr("{0}: is it {1}?") if finding.spots else missing
        return pattern.format(column_title(finding.column or ""), *finding.quotes)
    if finding.topic is Topic.DOUBTFUL and not any(finding.quotes):
        return tr("Nothing could be read here. Type it if you can.")
    return "⚠ " * finding.topic.is_problem + sentences[finding.topic].format(
        " / ".join(finding.quotes)
    )
