"""amai! in the set-up guide: what to print, and how a first turn goes."""

from functools import cache

from engine.amai.rules.content import Content
from engine.errors import known
from engine.i18n.messages import _
from firmware.table.guide import Guide, Handout
from kit.amai.plan import MARKERS, PLAYING_AREA
from kit.amai.prints import OWN_SYSTEMS, bench_picture, printers
from kit.paper import SHEETS
from vision.advice import PER_MM, MatAdviser


def guide(content: Content) -> Guide:
    def pdf(file: str, paper: str) -> bytes:
        files = printers(content, paper)
        known(file, files, "file")
        return files[file]()

    def handouts(cards: str, paper: str) -> list[Handout]:
        files = printers(content, paper)
        return [handout for handout in _handouts(cards, paper) if handout.file in files]

    @cache  # drawing the bench is slow, and most runs never ask for advice
    def adviser() -> MatAdviser:
        return MatAdviser(MARKERS, PLAYING_AREA, bench_picture(PER_MM))

    return Guide(handouts, pdf, lambda image: adviser()(image), stickers=True)


def _handouts(cards: str, paper: str) -> list[Handout]:
    tiles = _("Cut each sheet along its top and left lines, and glue it on its neighbours' flaps.")
    whole = _("Have it printed on one matt A2 sheet. The other files are for A4.")
    cut = _("Print on both sides, and cut the cards out.")
    stick = _("Print on labels or plain paper. Stick each in the middle of the front of the card that it names.")
    printed = [
        Handout("cards-blue.pdf", _("Specialisations"), cut),
        Handout("cards-purple.pdf", _("Features, Conditions and Events"), cut),
        Handout("cards-large.pdf", _("Cheat sheets and AI systems"), cut),
    ]
    return [
        Handout("bench.pdf", _("The bench"), tiles if paper in SHEETS else whole),
        *([Handout("boxed-stickers.pdf", _("Stickers for the cards"), stick)] if cards == "boxed" else printed),
        Handout(OWN_SYSTEMS, _("Your own AI systems"), cut),
    ]
