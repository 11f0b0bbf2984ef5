"""Put files through the pipeline, several pages at once, without keeping the pages."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from .core.errors import TengxieError, explained
from .core.parallel import in_order
from .document.model import Document, Page
from .imaging.scans import Scan
from .inputs import Input, is_saved_document, load_pages, path_of
from .pipeline import Content, Pipeline, Started, lending_pages, with_corrections

_NO_DOCUMENT = Document()


@dataclass(frozen=True)
class _Job:
    page: Page
    scan: Scan | None = None  # for a picture;
    document: Document = _NO_DOCUMENT  # or the saved document that holds the page


@dataclass(frozen=True)
class Batch:
    pipeline: Pipeline
    content: Content
    password: str | None = None
    with_pictures: bool = True
    regions: Sequence[Sequence[float]] = ()  # the only parts to read, in shares of each picture
    inspect: Callable[[Page, Scan, Started], None] | None = None  # shown each page that is read

    def _jobs(self, sources: Iterable[Input]) -> Iterator[_Job | TengxieError]:
        for source in sources:
            try:
                pages = load_pages(source, self.password, self.with_pictures)
                if is_saved_document(source):
                    document = Document(tuple(page for page, _ in pages))
                    yield from (_Job(page, None, document) for page in document.pages)
                else:
                    yield from (_Job(page, scan) for page, scan in pages)
            except Exception as error:
                yield explained(error, path_of(source))

    def _start(self, job: _Job | TengxieError) -> tuple[_Job, Started] | TengxieError:
        if isinstance(job, TengxieError):
            return job
        page, content = job.page, self.content
        if not page.unread:
            return job, Started(page)
        if job.document.pages and content is Content.WRITING:  # as the window would have gone on
            content = Content.EITHER
        try:
            scan = job.scan or Scan.of_page(page)
            if self.regions:
                regions = tuple(scan.box.share(*each) for each in self.regions)
                page = replace(page, framing=replace(page.framing, regions=regions))
            started = self.pipeline.start(page, job.document, content, scan)
            return replace(job, scan=scan if self.inspect else None), started
        except Exception as error:
            return explained(error, page.source)

    def _finish(self, job: _Job, started: Started, before: Sequence[Page]) -> list[Page]:
        if not job.page.unread:
            return [job.page]
        fresh, *more = self.pipeline.finish(started, before)
        page = with_corrections(job.page, fresh)
        if self.inspect and job.scan:
            self.inspect(page, job.scan, started)
        return [page, *more]

    def read(self, sources: Iterable[Input]) -> Iterator[Page | TengxieError]:
        """In order. A bad file or page fails alone, and its error takes its place."""
        before: list[Page] = []
        for future in in_order(self._start, self._jobs(sources)):
            if isinstance(outcome := future.result(), TengxieError):
                yield outcome
                continue
            try:
                page, *more = self._finish(*outcome, before)
            except Exception as error:
                yield explained(error, outcome[0].page.source)
            else:
                before = [*lending_pages(page, before), page]
                yield from (page, *more)
