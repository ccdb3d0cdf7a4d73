"""Hold each loaded file within its budget, at the cost of memoryd's own entries only."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from memoryd.core.document import Size
from memoryd.core.draft import Draft
from memoryd.core.entries import Entry
from memoryd.core.sections import Sections
from memoryd.core.words import counted, slug
from memoryd.core.worth import worth

# With more of the budget than this taken by the owner's text, too little is left to choose within.
CROWDED_SHARE = 0.8


def roomy(budget: Size) -> Size:
    return Size(int(budget.chars * CROWDED_SHARE), int(budget.lines * CROWDED_SHARE))


def owners_size(draft: Draft, path: str) -> Size:
    own = {entry.id for entry in draft.current() if not entry.owner and not entry.pinned}
    return draft.preview(path, without=own).size


def fit_offer(path: str, size: Size, budget: Size) -> str:
    return (
        f"Your own text in {path} takes {size.chars:,} of {budget.chars:,} characters and "
        f"{size.lines:,} of {budget.lines:,} lines, so new entries go to topic files in contexts/. "
        "`memoryd compact --fit` makes room by moving whole sections there."
    )


def hold_budget(draft: Draft, budget: Size, spare: Collection[str] = ()) -> None:
    curated = draft.snapshot.curated
    owners = owners_size(draft, curated)
    if owners.within(roomy(budget)):
        _demote_excess(draft, curated, budget, spare)
    else:
        _overflow_to_topics(draft, budget, spare)
        if not draft.preview(curated).size.within(budget) or draft.documents.keys() != {curated}:
            draft.notices.append(fit_offer(curated, owners, budget))
    for path in sorted({entry.file for entry in draft.current() if not entry.owner} - {curated}):
        # However long the owner made a context, memoryd keeps a little room in it.
        owners, margin = owners_size(draft, path), roomy(budget)
        allowed = Size(
            budget.chars + max(0, owners.chars - margin.chars),
            budget.lines + max(0, owners.lines - margin.lines),
        )
        _demote_excess(draft, path, allowed, spare)


def _demote_excess(draft: Draft, path: str, budget: Size, spare: Collection[str]) -> None:
    for entry in _excess(draft, path, budget, spare):
        draft.retire(entry, "demote", f"the least valuable entry when {path} passed its budget")


def _overflow_to_topics(draft: Draft, budget: Size, spare: Collection[str]) -> None:
    curated = draft.snapshot.curated
    # What corrects one of the owner's lines keeps that line's place.
    heirs = {draft.latest(e).id for e in draft.ledger.entries.values() if e.owner and e.replaced_by}
    sections: dict[str, Sections] = {}
    excess = 0
    for entry in _excess(draft, curated, budget, {*spare, *heirs}):
        path = draft.context_file(slug(entry.section) or "facts")
        if path not in sections:
            sections[path] = Sections(draft.document(path))
        section = sections[path].placed(replace(entry, section=entry.section or "Facts")).section
        draft.move(entry, path, section, f"{curated} has no room")
        excess += 1
    if excess:
        draft.notices.append(f"{counted(excess, 'entry', 'entries')} went to contexts/.")
        draft.settle()


def _excess(draft: Draft, path: str, budget: Size, spare: Collection[str]) -> Iterator[Entry]:
    """The least valuable entries, until the file fits. The caller takes each one out."""
    movable = [
        e for e in draft.current() if e.file == path and not (e.owner or e.pinned or e.id in spare)
    ]
    movable.sort(key=lambda entry: (worth(entry, draft.today), entry.date), reverse=True)
    while movable and not (size := draft.preview(path).size).within(budget):
        batch = []
        while movable and not size.within(budget):
            batch.append(movable.pop())
            size = Size(size.chars - len(batch[-1].text) - len("- \n"), size.lines - 1)
        yield from sorted(batch, key=lambda entry: entry.date)
