"""Shows a value in its richest form."""

import sys

from posteriori.kernel import say
from posteriori.kernel.output import outputs, reprs
from pycore.base.display import Displayable

LONGEST_REPR = 10_000


def display(result: object) -> None:
    """HTML that an object offers is never used."""
    channel = outputs.channel
    pandas, matplotlib = sys.modules.get("pandas"), sys.modules.get("matplotlib.artist")
    if pandas and isinstance(result, pandas.DataFrame | pandas.Series):
        from posteriori.kernel.output import frames

        if channel.admit_rich_output():
            channel.emit(frames.as_table(result))
    elif isinstance(result, Displayable):
        if channel.admit_rich_output():
            for position, output in enumerate(result._outputs_()):
                if position == 0 or channel.admit_rich_output():
                    channel.emit(output)
    elif matplotlib and isinstance(result, matplotlib.Artist):
        from posteriori.kernel.output import figures

        figures.display_artist(result)
    elif not channel.text_is_cut:
        text = result if isinstance(result, str) else reprs.beginning(result, LONGEST_REPR)
        channel.write(text[:LONGEST_REPR] + "\n", "stdout")
        if len(text) > LONGEST_REPR:
            channel.notice(say("outputs.long_value", shown=LONGEST_REPR))
