"""Runs that follow one another."""

from collections.abc import Mapping
from typing import Any

from sard._arrays import Feeds, take_all
from sard._core import Arguments, Error, Names, call, create, ffi, lib, listed, name_list, text
from sard._session import Session


class Stream:
    """Runs a session step by step, and keeps a decoder's cache or a recurrent state in between.

    `carry` maps each output to the input that it feeds in the next run. By default "presentX" feeds
    "past_key_valuesX" or "pastX", unless X has ".encoder." in it. Where the output is the input
    with more joined on behind, it grows in place. A stream takes one call at a time.
    """

    def __init__(self, session: Session, carry: Mapping[str, str] | None = None) -> None:
        if not isinstance(session, Session):
            raise Error(f"a stream needs a sard.Session, not {type(session).__name__}")
        if carry is not None and not (isinstance(carry, Mapping) and carry):
            raise Error(f"carry must be a dict from outputs to inputs, not {carry!r}")
        self._session = session
        arguments = Arguments()
        pairs = [tuple(map(arguments.string, pair)) for pair in (carry or {}).items()]
        carries = arguments.array("sard_carry", pairs)
        self._handle = create("stream", lib.sard_stream_new, session._handle, *carries)
        self._outputs = [text(name) for name in listed(lib.sard_stream_output, self._handle)]

    @property
    def carry(self) -> dict[str, str]:
        """Each carried output, and the input that it feeds."""
        pairs = listed(lib.sard_stream_carry, self._handle)
        return {text(pair.output): text(pair.input) for pair in pairs}

    def run(self, feeds: Feeds | None = None, outputs: Names = None) -> dict[str, Any]:
        """Take a step, and give the outputs that are not carried, or the values named.

        A feed for a carried input takes the place of the state's value. With neither, it starts as
        zeros, or empty if it grows. A run that fails leaves the state as it was.
        """
        names = self._outputs if outputs is None else name_list(outputs)
        results = self._session._fetcher.run(
            lib.sard_stream_run, self._handle, feeds, names or self._outputs
        )
        return results if names else {}

    def state(self, inputs: Names = None) -> dict[str, Any]:
        """Copies of what the next run would feed to the carried inputs. Empty before the first."""
        state = {}
        for name in self.carry.values() if inputs is None else name_list(inputs):
            value = ffi.new("sard_tensor **")
            call(lib.sard_stream_state, self._handle, Arguments().string(name), value)
            if value[0]:
                state.update(take_all([name], [value[0]]))
        return state

    def reset(self) -> None:
        """Free the state, so that the next run is a first one."""
        call(lib.sard_stream_reset, self._handle)

    def __repr__(self) -> str:
        return f"<sard.Stream of {self._session!r}>"
