"""Run the built-in curator with what this machine has."""

import datetime as dt
from collections.abc import Sequence

from memoryd.core.blocks import Block
from memoryd.core.curation import curator
from memoryd.core.entries import Entry


def propose(blocks: Sequence[Block], entries: Sequence[Entry], today: dt.date) -> curator.Curation:
    return curator.curate(blocks, entries, today)


def explain(block: Block, note: Sequence[Block]) -> curator.Verdict:
    return curator.explain(block, note)
