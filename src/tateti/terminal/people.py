"""`tateti people`, which lists those who have played under a name, or renames or removes one."""

import json
from contextlib import closing
from functools import partial

from tateti.command_line.options import PeopleOptions, value_of
from tateti.command_line.output import print_error, print_result
from tateti.errors import UsageError, quoted
from tateti.game.person import clean_name, name_key
from tateti.saving import people, state
from tateti.saving.storage import Storage, home_folder
from tateti.terminal.games import report_problems
from tateti.text.language import Translator


def run_people(options: PeopleOptions, translate: Translator) -> int:
    """Run the command, and return 1 if the library could not be read or written, or else 0."""
    if options.json + bool(options.rename) + (options.remove is not None) > 1:
        raise UsageError.because("people.one_option")
    with closing(Storage(home_folder())) as storage:
        storage.guard()
        records = storage.ask(people.records, None)
        done = None
        if records is not None and (options.rename or options.remove is not None):
            change, done = _change(options, [record.name for record in records], translate)
            storage.save(change)
        elif records is not None:
            _print_records(records, options.json, translate)
    is_whole = report_problems(storage, translate) and records is not None
    if done and not storage.failure:
        print_result(done)
    return 0 if is_whole else 1


def _print_records(records: list[people.Record], as_json: bool, translate: Translator) -> None:
    if not records and not as_json:
        print_error(translate("people.nobody"))
    for record in records:
        steps = [
            translate("people.step", rules=translate(f"rules.{rules}"), step=step)
            for rules, step in record.steps.items()
        ]
        sentences = [translate("people.record", **record._asdict()), *steps]
        print_result(json.dumps(record._asdict()) if as_json else " ".join(sentences))


def _change(
    options: PeopleOptions, names: list[str], translate: Translator
) -> tuple[state.Change, str]:
    """Return the change that the options ask for, and the sentence that says it was made."""
    with value_of("--rename" if options.rename else "--remove"):
        old, new = map(clean_name, options.rename or (options.remove or "", ""))
    if options.rename and not new:
        raise UsageError.because("people.no_new_name")
    known = {name_key(name): name for name in names}
    if name_key(old) not in known:
        raise UsageError.because("people.unknown", name=quoted(old))
    old = known.pop(name_key(old))
    kind = "joined" if name_key(new) in known else "renamed" if new else "removed"
    new = known.get(name_key(new), new)
    change = state.Change(partial(state.rename, old=old, new=new))
    return change, translate(f"people.{kind}", old=old, new=new)
