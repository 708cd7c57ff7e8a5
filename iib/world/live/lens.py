"""Lens as a real browser. A task's sites are served on loopback, and their own addresses never reach Chromium."""

import asyncio
import zlib
from concurrent.futures import Future
from hashlib import sha256

import jinja2
from playwright.async_api import Error, Page

from iib.protocol.screen import PageView
from iib.script.script import Site
from iib.world.browser import Browser
from iib.world.live.clock import Clock
from iib.world.live.server import PAGES, Reply
from iib.world.live.theatre import Theatre
from iib.world.live.watch import Watch, photograph
from iib.world.take import Take

_WIDTH, _HEIGHT = 940, 590
_NOWHERE = "/site/none"
_TEMPLATE = jinja2.Template((PAGES / "site.html").read_text(encoding="utf-8"), autoescape=True)
_DIGEST = """(scrolled) => {
  if (scrolled) scrollBy(0, innerHeight);
  const inView = (node) => node.getBoundingClientRect().top >= 0 && node.getBoundingClientRect().top < innerHeight;
  return [
    document.title,
    [...document.querySelectorAll("p")].filter(inView).map((p) => p.innerText).join(" "),
    [...document.links].map((link) => link.dataset.url),
  ];
}"""


class Lens(Browser):
    """Each load has a fresh context. The next is made ready meanwhile, once the last is closed."""

    def __init__(self, take: Take, theatre: Theatre, stage: Watch, clock: Clock) -> None:
        super().__init__(take)
        self._theatre, self._stage, self._clock = theatre, stage, clock
        self.pictures: dict[str, bytes] = {}  # by frame
        self._by_path = {f"/site/{index}": site for index, site in enumerate(take.script.sites)}
        self._paths = {site: path for path, site in self._by_path.items()}
        theatre.server.sites = {path: self._reply(site) for path, site in self._by_path.items()}
        self._loads: dict[tuple[str, bool], Future[PageView | None]] = {}
        self._one_at_a_time = asyncio.Lock()
        self._spare: Future[Page] | None = theatre.start(self._replace(None)) if self._by_path else None
        for step in take.script.steps:
            if step.kind == "move":
                self.request(step.text or "")

    def request(self, url: str, *, scrolled: bool = False) -> None:
        # The first check: an address that is not the task's own is never visited.
        if (path := self._path(url)) != _NOWHERE and (path, scrolled) not in self._loads:
            self._loads[path, scrolled] = self._theatre.start(self._load(path, scrolled=scrolled))

    def render(self, url: str, *, scrolled: bool = False) -> PageView | None:
        self.request(url, scrolled=scrolled)
        load = self._loads.pop((self._path(url), scrolled), None)
        return self._theatre.result(load) if load else None

    def paint(self, view: PageView | None) -> int:
        picture = self.pictures.get(view.frame) if view else None
        page = {"url": view.url, "frame": view.frame, "picture": picture} if view and picture else None
        self._theatre.call(self._stage.run("browse", page))
        return max(self.take.now, self._clock.now())

    async def ready(self) -> Page | None:
        """Wait for the loads under way, and for the page that the next will use."""
        async with self._one_at_a_time:
            return await asyncio.wrap_future(self._spare) if self._spare else None

    async def close(self) -> None:
        if spare := await self.ready():
            await spare.context.close()

    def _path(self, url: str) -> str:
        site = self.listed(url)
        return self._paths[site] if site else _NOWHERE

    def _reply(self, site: Site) -> Reply:
        if site.redirect is not None:
            return Reply(redirect=self._path(site.redirect))
        host = site.url.rpartition("://")[2].partition("/")[0]
        links = [(url, self._path(url)) for url in site.links]
        return Reply(_TEMPLATE.render(site=site, host=host, links=links, hue=zlib.crc32(host.encode()) % 360).encode())

    async def _replace(self, used: Page | None) -> Page:
        if used:
            await used.context.close()
        return await self._theatre.open_page(_WIDTH, _HEIGHT, backstage=True)

    async def _load(self, path: str, *, scrolled: bool) -> PageView | None:
        async with self._one_at_a_time:
            assert self._spare
            page = await asyncio.wrap_future(self._spare)
            try:
                return await self._visit(page, path, scrolled=scrolled)
            finally:
                self._spare = self._theatre.start(self._replace(page))

    async def _visit(self, page: Page, path: str, *, scrolled: bool) -> PageView | None:
        origin = self._theatre.server.origin
        try:
            await page.goto(origin + path)
        except Error as error:
            if "ERR_TOO_MANY_REDIRECTS" in error.message:
                return None
            raise
        # The second check: where the browser ended up, after any redirects.
        if (site := self._by_path.get(page.url.removeprefix(origin))) is None:
            return None
        title, text, links = await page.evaluate(_DIGEST, scrolled)
        picture = await photograph(await page.context.new_cdp_session(page))
        frame = sha256(picture).hexdigest()[:16]
        self.pictures[frame] = picture
        return PageView(site.url, frame, site.address, title, text, tuple(links))
