"""Promote what will still matter and, weekly, prune and archive."""

from dataclasses import replace

from memoryd.core.plan import Policy, plan
from memoryd.curators import builtin
from memoryd.ops.transaction import Outcome, transaction
from memoryd.store.considered import Progress, read_backlog
from memoryd.store.successes import record_success
from memoryd.store.workspace import Workspace


def compact(
    workspace: Workspace,
    *,
    weekly: bool = False,
    dry_run: bool = False,
    fit: bool = False,
    progress: Progress | None = None,
) -> Outcome:
    with transaction(workspace, dry_run=dry_run) as current:
        backlog = read_backlog(workspace, current.history.fingerprints, progress=progress)
        curation = builtin.propose(backlog.blocks, current.draft().entries(), current.now.date())
        current.notices += backlog.notices + curation.notices
        snapshot = replace(current.snapshot, considered=backlog.notes)
        policy = Policy(current.budget, workspace.settings.archive_after_days, weekly, fit)
        outcome = current.apply(
            plan(snapshot, curation.proposals, policy, current.now),
            "compact" + " --weekly" * weekly + " --fit" * fit,
            curator="built-in",
            read=backlog.records,
        )
        if not dry_run:
            for job in ("daily", "weekly") if weekly else ("daily",):
                record_success(workspace, job, current.now)
        return outcome
