"""From decoded characters to lines and paragraphs."""

from tengxie.engine.document.model import Alignment
from tengxie.engine.layout.paragraphs import Extent, alignment_of, flows_on, margins_of


def test_extents_tell_titles_indents_and_wrapped_lines():
    spans = [(400, 600), (80, 1000), (0, 1000), (0, 300), (700, 1000)]
    extents = [Extent(*span, 40) for span in spans]
    assert flows_on(extents) == [False, True, True, False]
    assert [alignment_of(extents[at], margins_of(extents)) for at in (0, 1, 4)] == [
        (Alignment.CENTRE, 0),
        (Alignment.LEFT, 2),
        (Alignment.RIGHT, 0),
    ]
